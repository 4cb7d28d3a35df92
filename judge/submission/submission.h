/* A program to be judged, and all that is found out about it. */
#pragma once

#include "trial/trial.h"

#define NO_CASE SIZE_MAX

typedef struct {
    char *name, *hint; /* NULL if it is like no known wrong solution. */
    size_t compared, agreed;
    size_t both_wrong; /* Of those that agreed. */
    size_t excused; /* Left out: the known solution's own answer depends on its order of search. */
} Diagnosis;

/* A small input that it fails. The texts are NULL if there is none. */
typedef struct {
    char *input, *expected, *output, *message, *trace;
} Example;

typedef struct {
    char *name, *id; /* NULL if the submission is nobody's in particular. */
    char *prefix;    /* How the names of their files start, in the class's zip or folder. */
    bool late;
    bool best_only; /* Of their programs, only the best is reported. */
} Student;

typedef struct {
    char *path;              /* As it is shown. */
    char *location;          /* Where it is; not the same if it came out of a zip. */
    Strings helpers;         /* Where the other files of a student's program are. */
    size_t fewer_helpers[3]; /* If it does not compile, it is tried with the first so many. */
    size_t class_length;     /* Of the start of `path` that is its class's zip or folder. */
    size_t order;            /* Its place in the whole run, of which this may be a shard. */
    Student student;
    Strings notes;            /* On files that were refused or left out. */
    const Language *language; /* NULL if there is nothing to grade. */
    Program program;

    Verdict verdict;
    char *message;     /* About the first failure; NULL if there is none. */
    Outcome *outcomes; /* One for each case. */
    size_t passed, failed_case;
    char *input, *expected, *output; /* The start of each, at the first failure. */
    char *fault;                     /* Why the judge failed on some case, or NULL. */
    Diagnosis diagnosis;
    Example example;
    bool is_reviewed;  /* Those two came from its journal. */
    char *explanation; /* From the sanitizers. */
} Submission;

typedef ARRAY(Submission) Submissions;

/* discover.c. A folder is one submission if its files make one program, and else a collection. */
bool submissions_find(Submissions *list, const Host *host, const char *path, Error *err);
/* The same, but a folder may hold nothing, and what is no source goes unmentioned. */
bool submissions_find_quietly(Submissions *list, const Host *host, const char *folder, Error *err);
/* Whether it holds solutions by their verdicts, or is one of those folders. */
bool folder_is_filed(const char *folder);
bool is_source_name(const Languages *languages, const char *name);
/* Those in the problem's folder for that verdict. */
bool submissions_find_filed(Submissions *list, const Host *host, const Problem *problem,
                            const char *folder, Error *err);

/* submission.c */
void submissions_add(Submissions *list, const char *path, const Language *language);
bool submission_source(const Submission *submission, Source *source, Error *err);
/* Compiles on all cores. One that has no program afterwards has the verdict CE or JE. */
bool submissions_build(Submissions *list, Host *host, Error *err);
void submission_free(Submission *submission);
void submissions_free(Submissions *list);
DEFINE_AUTO(Submissions, submissions_free)
void diagnosis_free(Diagnosis *diagnosis);
DEFINE_AUTO(Diagnosis, diagnosis_free)
