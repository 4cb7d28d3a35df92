/* A changed copy of a program, built once and thrown away. */
#pragma once

#include "run/toolchain/build.h"

typedef struct {
    TempFolder folder;
    Program program;
    Buf log; /* All that the compiler said. */
} Variant;

/* With the flags added. The program has no folder if it does not compile. */
bool variant_build(Variant *variant, Host *host, const Source *source, const Strings *flags,
                   Error *err);
/* Hands it over from a worker, which keeps nothing. */
void variant_pack(Variant *variant, Buf *message);
void variant_unpack(Variant *variant, Str *message);
void variant_free(Variant *variant);
DEFINE_AUTO(Variant, variant_free)
