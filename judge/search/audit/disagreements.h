/* The accepted solutions against each other on new inputs, with the sanitizers beside them. It is
 * one search, which goes on where it was after each finding and in each of its turns. */
#pragma once

#include "search/audit/sanitized.h"
#include "search/engine/edges.h"
#include "search/stress/lanes.h"
#include "search/stress/stress.h"

typedef struct {
    Inquiry *inquiry;
    Search search;
    Evidence evidence;
    Sanitized sanitized;
    Stress stress; /* What the lanes that `stress` has too are made of. */
    Lanes lanes;
    Edges edges[2]; /* From small inputs, and from large ones. */
    void (*leave_lanes)(void *lanes);
    void (*steer_count)(void *counting); /* NULL unless the count may end the search. */
    bool has_panel;                      /* Else only the sanitizers run, on the stored cases. */
    bool has_ended;                      /* It has nothing more to try, or cannot go on. */
    bool was_stuck;                      /* On one input, until the time was up. */
} Disagreements;

/* Set its first field first, and do not move it afterwards. */
bool disagreements_open(Disagreements *self, Error *err);
/* Adds holes as they are found. */
bool disagreements_search(Disagreements *self, Budget budget, Error *err);
/* At the end: what was tried, and what was not. */
void disagreements_conclude(Disagreements *self);
void disagreements_close(Disagreements *self);
DEFINE_AUTO(Disagreements, disagreements_close)
