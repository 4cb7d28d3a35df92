/* Inputs at the edge of an answer: pairs that differ by one in one number, and have different
 * outputs. That is where rounding and an off-by-one show. */
#pragma once

#include "gauntlet/kit.h"
#include "search/engine/new_inputs.h"
#include "search/engine/subject.h"

typedef struct {
    NewInputs *inputs; /* It must take edits. */
    InputSource starts;
    Subject *solver; /* Its outputs only steer. Its caller closes it, also in a worker. */
    const Budget *budget;

    KitRandom random;
    Evaluation current, twin; /* Where the walk is, and an input that is yet to be given. */
    int steps, barren_steps;
} Edges;

/* Set the first four fields before, and do not move it afterwards. */
InputSource edges_source(Edges *edges);
void edges_close(Edges *edges);
