/* One search of `harden`: for inputs of one place that catch some suspects. */
#pragma once

#include "search/engine/new_inputs.h"
#include "search/mutation/finds.h"

typedef struct {
    const Destination *place;
    const Squad *squad;
    NewInputs *inputs; /* The place's. The first hunt that needs them opens them. */
    InputSizes sizes;
    int round; /* Each has other inputs. */
    Budget budget;
    int64_t count;
    double reserve; /* As in a Search. */
    /* The first of its place in its round is the one whose inputs are counted. In the widest place
     * it seeks the peaks too. */
    bool is_first;
    bool is_guided;
} Hunt;

bool hunt_run(Hardening *hardening, const Hunt *hunt, Error *err);
