/* Which programs a path holds. Every command that takes a folder asks here. */
#pragma once

#include "grade/submission/submission.h"
#include "run/problem/roles.h"
#include "run/toolchain/host.h"

typedef enum {
    AUTHORS_UNKNOWN, /* The folder is one program if its files make one. Else each entry stands
                        alone, because different people's files must not be built together. */
    AUTHORS_MANY,    /* Each entry stands alone. */
    AUTHORS_ONE, /* A project: each file where a program starts gives one, with the files it uses.
                  */
} Authors;

/* A folder may hold none. Unless it is `quiet`, what is no source gets a warning. */
bool programs_find(Submissions *list, const Roles *roles, const char *folder, Authors authors,
                   bool quiet, Error *err);
/* A source file, or a folder that holds at least one program. */
bool submissions_find(Submissions *list, const Roles *roles, const char *path, Error *err);
/* Gives those from `first` on the command line's flags and language. A class gets no paths. */
bool submissions_set_up(Submissions *list, size_t first, const OwnSetup *setup, bool is_class,
                        Error *err);
/* The one that an operand names, which is set up. */
bool submissions_find_one(Submissions *list, const Roles *roles, const char *path, Error *err);
/* Those in the problem's folders of these names, which are separated by commas. */
bool submissions_find_filed(Submissions *list, const Roles *roles, const char *folders, Error *err);

/* Whether it holds solutions by their verdicts, or is one of those folders. */
bool folder_is_filed(const char *folder);
