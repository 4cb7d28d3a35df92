/* A precompiled header, shared by all programs that have one compiler and one set of flags. */
#pragma once

#include "base/hash.h"
#include "run/toolchain/host.h"
#include "run/toolchain/source.h"

/* The file that holds the header's #include, beside its precompiled form. */
#define PRECOMPILED_NAME "precompiled.h"

/* Whether the header comes before anything else in every file that is compiled, so that including
 * it earlier changes nothing. */
bool precompile_suits(const Source *source, const Language *language);

/* Fills the folder: for a compiler, with PRECOMPILED_NAME and its .gch. */
typedef bool HeaderBuilder(void *context, const char *folder, Error *err);

/* The folder in the cache that has them, or NULL. Unless `at_once`, it is built when it is wanted
 * for the second time, since that takes longer than one ordinary compile. */
char *precompile_find(Host *host, const Digest *key, bool at_once, HeaderBuilder *build,
                      void *context);
