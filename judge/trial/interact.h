/* A program and an interactive checker, each in its own box and under its own limits. */
#pragma once

#include "trial/trial.h"

typedef struct {
    bool right;
    bool came_first; /* The checker ended while the program still ran. */
} Ruling;

/* Leaves the program's facts in the trial's runner, and the checker's reason in its message. */
bool interact(Trial *trial, const Blob *input, const Blob *answer, Ruling *ruling, Error *err);
