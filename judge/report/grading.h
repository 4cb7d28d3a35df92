/* The reports of a grading run, one file for each format. */
#pragma once

#include "base/json.h"
#include "results/score.h"
#include "submission/submission.h"

#include <stdio.h>

typedef struct {
    int64_t index, count; /* 0 for a whole run. */
    Digest run;           /* Equal for the shards of one run. */
} Shard;

typedef struct {
    const Problem *problem;
    const Strings *layers;
    const CaseSet *cases;
    const Scheme *scheme;
    const Submissions *submissions;
    const char *command; /* That grades a path, for a shell: "gauntlet grade sum". */
    int64_t time;
    Shard shard;
} Grading;

void grading_print_text(const Grading *grading);

typedef void GradingWriter(FILE *out, const Grading *grading);
GradingWriter grading_write_json, grading_write_csv, grading_write_junit, grading_write_html;
/* One note for each student. */
bool grading_write_feedback(const Grading *grading, const char *folder, Error *err);

/* grading_json.c: the parts that the page shares. */
struct json_t *grading_header_json(const Grading *grading);
struct json_t *grading_submission_json(const Grading *grading, const Submission *submission);

/* words.c */
void say_diagnosis(const char *indent, const Diagnosis *diagnosis, const char *noun);
void say_heading(const Problem *problem, const Strings *layers, size_t case_count);
/* The student's name, or else the path. */
const char *submission_title(const Submission *submission);
/* Whether a wrong answer's message leaves something to see in them. */
bool needs_both_texts(const Problem *problem, Str expected, Str printed);
/* One word for a POSIX shell. */
char *shell_quote(const char *word);
