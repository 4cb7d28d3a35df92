/* What a problem asks of a program, beside right answers. */
#pragma once

#include "workspace/config/fields.h"
#include "workspace/config/language.h"

typedef struct {
    Strings languages; /* Empty for all. */
    Strings preferred; /* Variants that run the programs of their languages. */
    Strings files;     /* Patterns, for the file of a student's that answers the problem. */
    Strings with;      /* The teacher's files and folders, relative to the workspace. */
    Strings flags, libraries, forbidden;
    const char *
        include; /* A folder with more of the teacher's files, in one for each language; or NULL. */
    const char *input_file, *output_file; /* In the place of the standard streams; or NULL. */
    bool reference_may_print;             /* If it does not write that file. */
    bool fails_leaks;
    int status;                    /* Or STATUS_ANY. */
    const Strings *reference;      /* Its files and folders, relative to the workspace. */
    const char *workspace, *place; /* The place is that of `build`, or NULL. */
    const char *problem_place;
    const Languages *known;
} ProgramRules;

FieldReader field_build;     /* ProgramRules */
FieldReader field_forbid;    /* Strings */
FieldReader field_leaks;     /* bool */
FieldReader field_status;    /* int */
FieldReader field_file_name; /* const char * */

/* Whether the path's last part, or all of it, fits a pattern under `file`, in any letter case. */
bool rules_name_file(const ProgramRules *rules, const char *path);

/* Fails if a rule could not be enforced on a program in that language. */
bool rules_check_language(const ProgramRules *rules, const Language *language, Error *err);

/* The one in which a program of that language is run. */
const Language *rules_choose_language(const ProgramRules *rules, const Language *language);

/* Whether a run's working folder may have files that are not the case's. */
static inline bool rules_place_files(const ProgramRules *rules)
{
    return rules->input_file || rules->output_file || rules->include || rules->with.count;
}
