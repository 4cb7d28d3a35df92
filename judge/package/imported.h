/* A problem that was read from a package, in terms that belong to no package format. */
#pragma once

#include "config/problem.h"

typedef struct {
    const char *kind, *path; /* As for draft_copy. */
    const char *location;
} ImportedFile;

/* How to derive a time limit from the slowest run. */
typedef struct {
    double multiplier, resolution;
    const char *failing_folders; /* Whose runs count too, unless they time out; between commas. */
} TimeRule;

typedef struct {
    const char *origin; /* The package's path, for messages. */
    Arena arena;        /* Has every text and list of words below. */
    /* Its paths are those of the workspace. Its time limit is 0 if the rule is to give one. */
    Problem problem;
    TimeRule time_rule;
    ARRAY(ImportedFile) files;
    Strings left_out; /* What gauntlet cannot use, each in a sentence. */
} Imported;

#define LEAVE_OUT(holder, ...) PUSH(&(holder)->left_out, text_format(__VA_ARGS__))

const char *imported_keep(Imported *imported, const char *text);
void imported_add_file(Imported *imported, const char *kind, const char *path,
                       const char *location);
/* The shortest patterns for the chosen ones of all cases, both in order. */
Strings imported_case_patterns(Imported *imported, const Strings *all, const Strings *chosen);
void imported_free(Imported *imported);
DEFINE_AUTO(Imported, imported_free)
