/* A description to draw from that is not the problem's own: a narrower one, or a guess. */
#pragma once

#include "generate/mix.h"

typedef struct {
    Arena arena;
    Problem problem; /* It has nothing but that description and its default plan. */
    Mix mix;
} Drawing;

/* `more` has further rules, and may be NULL. NULL if that is no description. */
Drawing *drawing_open(const char *text, const char *more, int64_t seed);
/* Pairs of positions that no rule calls edges, as in `m times: u v w`, are drawn independently, and
 * never make a long path or a star. This is the description with such a rule; NULL if it has no
 * such pair. */
Drawing *drawing_open_as_graph(const FillPlan *plan, int64_t seed);
/* It may be NULL. */
void drawing_close(Drawing *drawing);
