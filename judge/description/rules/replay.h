/* Going through an input's lines in order, while their effects change the multisets. */
#pragma once

#include "description/evaluate.h"
#include "description/rules/multiset.h"
#include "description/violation.h"

typedef struct {
    int multiset;
    Key key;
    int64_t copies; /* That it had before. */
} Change;

typedef struct {
    Evaluator evaluator;
    Multiset multisets[MOST_MULTISETS];
    ARRAY(Change) changes; /* Since the count was last set to 0. */
} Replay;

/* The replay may not be moved afterwards. */
void replay_start(Replay *replay, const Instance *instance);
void replay_free(Replay *replay);
DEFINE_AUTO(Replay, replay_free)
/* Makes the row current, and empties the multisets that start with it. */
void replay_enter(Replay *replay, int scope, int row);
/* The rows that a line's rule or effect is for: an array's elements, or just the current one. */
Span replay_rows(const Replay *replay, const Step *step, int scope);
/* In the current row. */
bool replay_holds(Replay *replay, const Expression *test);
/* Carries out the line's effects. Stops at one that closes a forbidden cycle, and returns it. */
const Effect *replay_effects(Replay *replay, const Step *step);
/* Takes back all but so many changes. */
void replay_undo(Replay *replay, size_t kept);

/* Whether the instance keeps the rules about multisets. It may be the start of an input. Adds the
 * first violation or, with `all`, that of each test; `violations` may be NULL. */
bool replay_check(const Instance *instance, bool all, Violations *violations);
/* The same for just so many of its lines, counting those that have a step. */
bool replay_check_lines(const Instance *instance, int64_t lines);
