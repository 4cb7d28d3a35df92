/* The search for the input on which a program takes longest, or the most memory. It needs no
 * reference. */
#pragma once

#include "search/engine/new_inputs.h"
#include "search/engine/subject.h"

typedef struct {
    int64_t seed, count;
    Budget budget;
    bool for_memory;
    const Source *source; /* For a coverage build; NULL to do without. */
} SlowOptions;

/* `worst` gets its ordinary run; it has no standing if no input was run. Any failure ends the
 * search, and is then the worst. */
bool slow_search(Oracle *oracle, Subject *subject, const SlowOptions *options, Evidence *evidence,
                 Evaluation *worst, Error *err);

typedef ARRAY(Subject *) Subjects;

/* The same for several programs, which share the cost of making the inputs, and with no other
 * build. The `inputs` are open; they also edit the worst so far. `worst` gets one for each subject,
 * also after an error. A subject's failure ends only its own part, and has not been confirmed. */
bool slow_search_several(NewInputs *inputs, const Subjects *subjects, const SlowOptions *options,
                         Evidence *evidence, Evaluations *worst, Error *err);
