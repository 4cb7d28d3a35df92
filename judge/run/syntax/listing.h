/* What a parser prints: a tree as JSON.
 *
 *     {"nodes": [NODE...], "macro_uses": [USE...], "objection": "main.cpp:3: what"}
 *
 * The nodes come each before those within it. One has "kind", "file", "line" and "bytes", and may
 * have "parent", "place", "flags", "mark", "name", "type", "used_as" and "declaration". A use has
 * "file", "line", "bytes", "mark", "arguments" and "definition".
 *
 * Kinds, places, flags and sorts are the names in tree.h in lower case, without their first word. A
 * file is its name in the source, a node its index, bytes are [first, end], and a type is
 * [sort, bits, is_unsigned, name]. */
#pragma once

#include "run/syntax/tree.h"

/* The parser has read a user's text, so nothing that it prints is trusted. The source must outlive
 * the tree. */
bool listing_read(Str listing, const Source *source, Dialect dialect, SyntaxTree *tree, Error *err);
