/* What was handed in: one program, and whose it is. */
#pragma once

#include "run/toolchain/source.h"
#include "workspace/config/rules.h"

typedef struct {
    char *name, *id; /* NULL if the submission is nobody's in particular. */
    char *prefix;    /* How the names of their files start, in the class's zip or folder. */
    bool late;
    bool best_only; /* Of their programs, only the best is reported. */
} Student;

typedef struct {
    char *path;    /* As it is shown. */
    char *operand; /* The path that leads `grade` to it again. */
    Student student;
    Strings notes;         /* On files that were refused or left out. */
    char *ungraded_rivals; /* Names the student's programs that were too many to grade; or NULL. */

    /* Its files. One that is read from a shard has none. */
    char *location;          /* Not the same as the path if it came out of a zip. */
    Strings helpers;         /* Where the other files of a student's program are. */
    size_t fewer_helpers[4]; /* If it does not compile, it is tried with the first so many. */
    const ProgramRules *rules;
    const Language *language;
    const OwnSetup *setup; /* The command line's, if that names it or its class; else NULL. */
    Access access;
    char *absence; /* Why there is nothing to grade, and so no language; else NULL. */
} Submission;

typedef ARRAY(Submission) Submissions;

void student_free(Student *student);
DEFINE_AUTO(Student, student_free)

Submission submission_at(const char *location, const Language *language, const ProgramRules *rules);
/* Of its files, without its student and its notes. */
Submission submission_copy(const Submission *submission);
/* Sets the path and the operand. */
void submission_show_as(Submission *submission, const char *path);
/* The student's name, or else the path. */
const char *submission_title(const Submission *submission);
/* A student's submissions are neighbours in every list. One that is nobody's stands alone. */
bool same_student(const Submission *a, const Submission *b);
/* Whether it is not the user's own, and yet would count as that if its operand were graded alone.
 */
bool submission_would_pass_as_own(const Submission *submission);
/* With what the problem's rules add. */
bool submission_source(const Submission *submission, Source *source, Error *err);
void submission_free(Submission *submission);
void submissions_free(Submissions *list);
DEFINE_AUTO(Submissions, submissions_free)
