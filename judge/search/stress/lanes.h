/* The lanes of a `stress` search, whether it is on one program or on a panel. */
#pragma once

#include "search/engine/counting.h"
#include "search/engine/nearby.h"
#include "search/engine/undefined.h"
#include "search/stress/stress_state.h"

/* The lanes that look inside one program. */
typedef struct {
    Guide guide;
    Sanitizing sanitizing;
    Objective own_watch; /* The guide's, where its lane has another. */
} Watched;

typedef struct {
    Stress *stress;
    Stream stream;
    ARRAY(Watched) watched;
    Nearby nearby;
    Objective nearby_watch;
    Counting counting;
    bool sanitizes;
} Lanes;

/* Adds them to the search, and sets its `leave`. A search that has lanes already gets only those
 * that are led by feedback. They may not be moved. */
bool lanes_open(Lanes *lanes, Stress *stress, const StressOptions *options, Search *search,
                Error *err);
/* After the search: adds an input for each line that the sanitizers have objected to. */
void lanes_collect_undefined(const Lanes *lanes, Evaluations *found);
void lanes_close(Lanes *lanes);
DEFINE_AUTO(Lanes, lanes_close)
