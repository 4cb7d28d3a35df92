/* A finished grading run: all that its reports need, and so all that a shard holds. */
#pragma once

#include "grade/results/assessment.h"

typedef struct {
    int64_t index, count; /* 0 for a whole run. */
    Digest run;           /* Equal for the shards of one run. */
} Shard;

typedef struct {
    char *problem, *noun;
    char *command; /* That grades a path, for a shell: "gauntlet grade sum". */
    const ProblemKind *kind;
    bool has_checker;
    int64_t time_limit, memory_limit;
    Strings layers;
    Scheme scheme;
    Assessments assessments;
    int64_t time; /* That it took; 0 if that is not known. */
    Shard shard;
    Arena arena;    /* Has the groups that were read from a shard. */
    json_t *inputs; /* By name, what the failed cases give a program, in short. */
    json_t *extras; /* By name, the arguments and the files' names of those that have some. */
    bool skips_diagnosis;
    bool lacks_marks; /* Cases that count were left out. */
} Grading;

/* Of one class, for several problems. */
typedef ARRAY(Grading) Gradings;

/* As in `grade --json`, without the assessments. */
json_t *grading_store_header(const Grading *grading);
/* From a shard, whose number it leaves out. False if it is damaged. */
bool grading_load_header(Grading *grading, const json_t *root);
/* What every report must say of the points that a bundle cannot give, or NULL. */
char *grading_describe_withheld(const Grading *grading);
void grading_free(Grading *grading);
DEFINE_AUTO(Grading, grading_free)

void gradings_free(Gradings *list);
DEFINE_AUTO(Gradings, gradings_free)
