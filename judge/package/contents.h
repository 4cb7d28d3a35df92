/* The files of one package that is being read, in any format. */
#pragma once

#include "base/text.h"
#include "package/imported.h"
#include "workspace/archive/archive.h"

typedef struct {
    char *path;          /* For messages. */
    char *id;            /* Its folder's name. */
    const char *scratch; /* For files that the import makes. */
    Entries entries;     /* Files only, sorted, and named from the package's root. */
    Entries refused;     /* Those that are never read. */
    char *problem_list,
        *language_list; /* Its contest's problems.yaml and languages.yaml, or NULL. */
    Imported *imported; /* What is made of it. */
} Contents;

const Entry *contents_find(const Contents *contents, const char *name);
/* The names of the files and folders directly inside the folder; "" is the root. */
Strings contents_list(const Contents *contents, const char *folder);
/* Fails if the file, or a folder above it, is refused. */
bool contents_require_readable(const Contents *contents, const char *name, Error *err);
/* Names what is refused, in the warnings. */
void contents_name_refused(const Contents *contents);
/* Adds a file that holds the text, or replaces one. With no text, the entry has no location. */
bool contents_put(Contents *contents, const char *name, const Buf *text, Error *err);
/* The same with another entry's file. */
void contents_alias(Contents *contents, const char *name, const char *location);
/* Imports the text as KIND/NAME/to. */
bool contents_write(Contents *contents, const char *kind, const char *to, const Buf *text,
                    Error *err);
/* Imports a file, or a folder with all that is in it, as KIND/NAME/to. */
void contents_take(const Contents *contents, const char *from, const char *kind, const char *to);
/* The package's files that a file or a folder includes, directly or not, and that lie outside it.
 */
Strings contents_includes(const Contents *contents, const char *program);
/* Imports it and those, under their own paths. Returns its path in the workspace. */
char *contents_take_program(const Contents *contents, const char *program, const char *kind);
/* Whether the start of the file, which may be NULL, has the text. */
bool entry_contains(const Entry *entry, const char *part, bool in_first_line);
void contents_free(Contents *contents);
DEFINE_AUTO(Contents, contents_free)
