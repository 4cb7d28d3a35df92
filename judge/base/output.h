/* A file that is written bit by bit and appears all at once. */
#pragma once

#include "base/error.h"

#include <stdio.h>

typedef struct {
    FILE *stream;
    char *path, *temporary; /* No temporary for a pipe or a device. */
} Output;

bool output_open(Output *output, const char *path, Error *err);
bool output_commit(Output *output, Error *err);
/* Without a commit, the old file stays. */
void output_close(Output *output);
DEFINE_AUTO(Output, output_close)
