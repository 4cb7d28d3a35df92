/* A lane that edits an input step by step, and keeps each edit that does not lower its height.
 * Level steps cross plateaus. Only the summit of each climb goes on to the search's objectives, so
 * the height may be far cheaper to measure than those. */
#pragma once

#include "gauntlet/kit.h"
#include "search/engine/search.h"

typedef struct {
    Search *search;
    /* Where a climb starts. It is handed the last summit, and may leave that. */
    InputSource start;
    Objective height; /* An infinite one ends the climb. */
    int steps;
    int64_t seed;

    Evaluation current;
    Score current_height;
    int steps_left;
    int64_t end;
    bool is_under_way; /* Else the latest input was a summit. */
} Climb;

Lane climb_lane(Climb *climb, int share, int64_t head_start);
void climb_free(Climb *climb);
