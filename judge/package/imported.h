/* A problem that was read from a package, in terms that belong to no package format. */
#pragma once

#include "workspace/config/problem.h"

typedef struct {
    const char *kind, *path; /* As for draft_copy. */
    const char *location;
} ImportedFile;

/* A file of a self-test that a generator is still to write. */
typedef struct {
    const char *path; /* Below reference/NAME. */
    PlanEntry line;   /* The file is its input or, if it has one, its `answer_file`. */
} PlannedFile;

/* How to derive a time limit from the slowest run. */
typedef struct {
    double multiplier, resolution;
    Expectations timed; /* The runs that count, by their solutions and cases. */
} TimeRule;

typedef struct {
    const char *origin; /* The package's path, for messages. */
    Arena arena;        /* Has every text and list of words below. */
    /* Its paths are those of the workspace. Its time limit is 0 if the rule is to give one. */
    Problem problem;
    TimeRule time_rule;
    ARRAY(ImportedFile) files;
    bool lacks_files; /* Some inputs or answers are still to be made. */
    Strings logged;   /* Cases whose answer is the interactor's log of the main solution. */
    const char *main_solution; /* Below the submissions folder. */
    enum { PYTHON_PLAIN, PYTHON_PYPY_IF_HERE, PYTHON_PYPY } python;
    Strings left_out;  /* What gauntlet cannot use, and what else the user must know, each in a
                          sentence. */
    Strings unchecked; /* Those of them that bear on verdicts, and that leave no other trace. */
    ARRAY(PlannedFile) planned_files;
} Imported;

#define LEAVE_OUT(holder, ...) PUSH(&(holder)->left_out, text_format(__VA_ARGS__))

/* The same for a thing that `verify` is to go on naming. Takes the reason. */
void imported_leave_unchecked(Imported *imported, const char *thing, char *reason);

const char *imported_keep(Imported *imported, const char *text);
void imported_add_file(Imported *imported, const char *kind, const char *path,
                       const char *location);
/* For `export` alone, which puts it at that path of the package. */
void imported_keep_file(Imported *imported, const char *path, const char *location);
/* The shortest patterns for the chosen ones of all cases, both in order. */
Strings imported_case_patterns(Imported *imported, const Strings *all, const Strings *chosen);
/* A pattern for just that name. */
char *name_as_pattern(const char *name);
void imported_add_validator(Imported *imported, ProgramSpec spec);
/* One for each distinct setting of the cases, whose names are in order. */
void imported_add_overrides(Imported *imported, const Strings *cases, CaseSettings *settings);
/* A list of that one text, which it takes. */
Strings imported_list_of(Imported *imported, char *text);
void imported_free(Imported *imported);
DEFINE_AUTO(Imported, imported_free)
