/* Grades as a Slurm job array, a shard to each task. */
#pragma once

#include "grade/grading/grading.h"

typedef struct {
    Strings command; /* Grades, once it is given --shard and --out. */
    const Strings *sbatch_options;
    size_t shards;  /* 0 to go by the number of submissions. */
    int processors; /* For each. */
} SlurmOptions;

/* A shard that dies is submitted again. Any failure, Ctrl-C too, cancels what is left. */
bool slurm_grade(const Host *host, SlurmOptions options, size_t submissions, Grading *grading,
                 Error *err);
