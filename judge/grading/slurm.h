/* Runs the shards of a grading run as a Slurm job array. */
#pragma once

#include "toolchain/host.h"

typedef struct {
    Strings command; /* Grades, once it is given --shard and --out. */
    const Strings *sbatch_options;
    size_t shards;
    int processors;     /* For each. */
    const char *folder; /* That the nodes can write. Shard K leaves K.json there. */
} SlurmRun;

/* A shard that dies is submitted again. Any failure, Ctrl-C too, cancels what is left. */
bool slurm_run(const Host *host, const SlurmRun *run, Error *err);
