/* Which of a program's files use which, and where it starts. */
#pragma once

#include "run/toolchain/source.h"

/* Whether the program could start in that file: it has a main function, or nobody
 * imports it. */
bool source_starts_in(const Source *source, size_t index);
/* Whether one file includes, imports or names the other, going by that file's stem. */
bool source_refers(const Source *source, size_t from, size_t to);
bool source_imports(const Source *source, const SourceFile *file, const char *module);
bool source_refers_to_folder(const Source *source, size_t from, size_t to);
/* Whether a namesake of `to` lies nearer, as v2/util.h does to v2/main.c than v1/util.h. */
bool source_is_shadowed(const Source *source, size_t from, size_t to);
