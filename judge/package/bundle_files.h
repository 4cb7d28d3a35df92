/* Which of the teacher's files a bundle needs. A folder under `build` may hold much else. */
#pragma once

#include "run/problem/roles.h"
#include "workspace/cases/cases.h"

typedef struct {
    char *name, *path; /* As in TeacherFiles. */
    Blob contents;
    bool is_named; /* Under `with`, and not just in a folder there. */
    bool is_data, is_needed;
} GivenFile;

typedef ARRAY(GivenFile) GivenFiles;

/* Gives all that are under `with`. `cases` are the public ones, and `reference` may have no files.
 */
bool given_files_choose(GivenFiles *files, Roles *roles, const CaseSet *cases,
                        const Source *reference, Error *err);
/* The names of the files that a checker or an interactor needs. Where a language links its sources,
 * that is all of them; else those that config.yaml or a needed one names. */
void program_files_choose(const Source *source, const ProgramSpec *spec, const Languages *known,
                          Strings *needed);
void given_files_free(GivenFiles *files);
DEFINE_AUTO(GivenFiles, given_files_free)
