/* Asks a real parser about a source: libclang for C and C++, and Python's own `ast`. Each runs in
 * the sandbox, under the compile limits. */
#pragma once

#include "run/syntax/tree.h"
#include "run/toolchain/host.h"

/* Of a language that has ABILITY_EDITS. */
Dialect dialect_of(const Language *language);
/* What the parser prints, for `listing_read`. The source must compile. The error says what to
 * install, if that is why. */
bool source_list(Host *host, const Source *source, Buf *listing, Error *err);
/* The source must outlive the tree. */
bool source_parse(Host *host, const Source *source, SyntaxTree *tree, Error *err);
