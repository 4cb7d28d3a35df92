/* objdump and addr2line, which run in the sandbox. */
#pragma once

#include "base/blob.h"
#include "run/toolchain/host.h"
#include "run/toolchain/source.h"

/* The first word names the tool. It may read the folder. */
bool binutils_run(Host *host, const Language *language, const char *folder, const Strings *words,
                  Blob *output, Error *err);
/* The same, with that text as its standard input. */
bool binutils_filter(Host *host, const Language *language, const char *folder, const Strings *words,
                     Str input, Blob *output, Error *err);
/* From the PATH:LINE that they print, which may be followed by a remark. False for a file that is
 * not the source's, and for a place without a line. */
bool binutils_read_place(const Source *source, Str text, int *file, int *line);
