/* A changed copy of a program, built once and thrown away. */
#pragma once

#include "base/error.h"
#include "base/text.h"
#include "run/toolchain/build.h"
#include "run/toolchain/host.h"

typedef struct {
    TempFolder folder;
    Program program;
    Buf log; /* All that the compiler said. */
} Variant;

/* With that text in the one file, and the flags added. The program has no folder if it does not
 * compile. */
bool variant_build(Variant *variant, Host *host, const Source *source, int file, Str text,
                   const Strings *flags, Error *err);
void variant_free(Variant *variant);
DEFINE_AUTO(Variant, variant_free)
