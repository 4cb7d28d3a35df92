/* From the author's files in a unit to their tokens, and to the text that libclang is to parse. */
#pragma once

#include "run/syntax/support/clang/model.h"

/* The parser's unit must be of the files as they were written. It says which are included where,
 * and what their conditions leave out. */
void preprocess_unit(Parser *parser);
/* Again, after tokens have been given stand-ins. */
void own_file_write_expanded(OwnFile *file);
/* In the parser's unit, or NULL. */
OwnFile *own_file_of(const Parser *parser, CXFile handle);
/* Looks the files up in the parser's unit. */
void own_files_find(Parser *parser);
