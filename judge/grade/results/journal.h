/* The result store: results, recorded as they finish. Each program has a file in the cache, named
 * after its source, its toolchain, the limits and the checker. A line is one JSON object with a
 * "key"; the last line with a key counts, and one that a kill cut short is passed over. */
#pragma once

#include "base/json.h"
#include "run/problem/roles.h"

/* The checker must have been prepared. */
char *journal_path(Roles *roles, const Program *program);

/* An object that maps each key to its line. It is empty if nothing was recorded. */
json_t *journal_read(const char *path);
/* Takes the object. */
void journal_add(Buf *lines, const char *key, json_t *object);
/* A journal only saves time, so a failure to write it is no error. */
void journal_write(const char *path, Str lines);
/* Empties a journal that has grown far beyond what so many cases need. */
void journal_trim(const char *path, size_t case_count);
