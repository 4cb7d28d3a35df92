/* From a source to its built program. */
#pragma once

#include "run/toolchain/host.h"
#include "run/toolchain/source.h"

typedef enum { BUILD_PLAIN, BUILD_SANITIZED, BUILD_COVERAGE } BuildKind;

/* Among the results, where several were on offer: the standard that the source compiled in. */
#define STANDARD_FILE "gauntlet-standard"

/* Empty if the language has no such build. */
static inline const Strings *compile_pattern(const Language *language, BuildKind kind)
{
    return kind == BUILD_PLAIN       ? &language->compile
           : kind == BUILD_SANITIZED ? &language->sanitize
                                     : &language->coverage;
}

/* Leaves the results in `folder`, or a complaint. `lasting` tells a complaint that any
 * later attempt would repeat from one that depends on the limits and the load. `log` gets all that
 * the compiler says, and may be NULL. */
bool compile_source(Host *host, const Source *source, BuildKind kind, const char *folder,
                    Buf *complaint, bool *lasting, Buf *log, Error *err);
/* What a plain build runs first. */
Strings compile_command(Host *host, const Source *source);
/* Of all that the built program depends on. */
Digest compile_key(Host *host, const Source *source, BuildKind kind);
