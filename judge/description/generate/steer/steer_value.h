/* New values for a line whose rule or effect does not work out. */
#pragma once

#include "description/generate/steer/steering.h"

/* The search for the values of one line, or of one element of its arrays. */
typedef struct {
    Steering *steering;
    const Step *step;
    Mask movable;
    int tries[ASK_COUNT];
    const Expression *last; /* The member that was last given a key, or NULL. */
    Question last_question;
} Proposals;

/* By the variable's bounds in the current row. */
Interval steer_range(Steering *steering, int variable);
int64_t steer_draw(Steering *steering, int variable, Interval range);
/* Changes values so that the answer about the member may be yes. Each call tries another way.
 * False if there is no hope. */
bool propose_key(Proposals *proposals, const Expression *member, Question question);
/* The same for any test that is false. */
bool propose_for_test(Proposals *proposals, const Expression *test);
/* Draws one of the variables anew, or gives them another key if they came from one. */
bool propose_other(Proposals *proposals, Mask variables);
/* Before any rule is tested: has the line name the members that the input's shapes ask for. */
void propose_by_shape(Proposals *proposals, int scope);
