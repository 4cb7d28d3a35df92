/* A statement in a file, with the samples that its package keeps. */
#pragma once

#include "statement/reading/statement.h"

/* Gives the file its name and bytes, and adds the package's samples. The path "-" is standard
 * input. All of it lives in the arena. */
bool statement_file_load(const char *path, Arena *arena, StatementFile *file, Error *err);
