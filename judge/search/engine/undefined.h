/* The search for undefined behaviour: a lane that runs inputs under the sanitizers, and its goals.
 */
#pragma once

#include "search/engine/guide.h"
#include "search/engine/shrink.h"

bool undefined_is_findable(const Oracle *oracle, const Language *language);

/* The lane's inputs are the guide's parents, the plan's inputs at the limits, and the stream's. */
typedef struct {
    Search *search;
    Stream *stream;
    Guide *guide; /* It need not be in use. */
    Instrumented sanitized;
    size_t parents, extremes; /* How many have had their turn. */
} Sanitizing;

/* Adds the lane, and MOST_UNDEFINED goals that each keep an input for another line. They must be
 * the search's only goals. */
void sanitizing_join(Sanitizing *self, int64_t repeats);
/* Adds the inputs that those have kept. */
void sanitizing_collect(const Sanitizing *self, Evaluations *found);

/* Gives the evaluation its objection, if there is one to its author's own code. If the sanitizers
 * cannot run, the notes say why. */
bool undefined_look(Instrumented *sanitized, Evaluation *evaluation, Evidence *notes, Error *err);
/* The same for the stored cases, until one gets an objection or the budget is spent. */
bool undefined_look_at_cases(Oracle *oracle, Instrumented *sanitized, const CaseSet *cases,
                             Budget budget, Evaluation *found, Evidence *notes, Error *err);
/* Shrinks an input while they object to the same line. */
bool undefined_shrink(Oracle *oracle, Instrumented *sanitized, Budget budget, Evaluation *found,
                      ShrinkEffort *effort, Error *err);
