/* What all of a problem's stored inputs have in common. It tells damage from another valid input.
 */
#pragma once

#include "verify/probe_cases.h"

enum { SHAPE_LINES = 4, SHAPE_HEAD = 5 };
/* What is counted in an input: its lines, its tokens, and those of its last and its first lines. */
enum { SIZE_LINES, SIZE_TOKENS, SIZE_LAST_LINE, SIZE_LINE, SIZE_COUNT = SIZE_LINE + SHAPE_LINES };

/* A size is `factor` times the sum of one or two of the first tokens, plus `offset`. */
typedef struct {
    size_t size, first, second; /* The last two are equal if there is only one. */
    int64_t factor, offset;
} CountRule;

typedef struct {
    size_t inputs; /* Different ones. */
    bool has_blank, has_control_bytes, has_leading_zero;
    bool is_constant[SIZE_COUNT];
    size_t longest_number;              /* In digits before the point. */
    bool only_numbers, ends_in_numbers; /* The second is about the last line. */
    bool head_is_number[SHAPE_HEAD];    /* Of the first tokens. */
    bool line_is_numbers[SHAPE_LINES];
    ARRAY(CountRule) rules;
} InputShape;

/* Reads the cases whole. */
bool input_shape_survey(InputShape *shape, const Verification *result, const CaseIndices *cases,
                        Error *err);
/* Whether the stored inputs have a number wherever they have this token of the input. */
bool input_shape_wants_number(const InputShape *shape, Str input, Str token);
/* Whether it has more or less than its own first numbers announce. */
bool input_shape_is_miscounted(const InputShape *shape, Str input);
void input_shape_free(InputShape *shape);
DEFINE_AUTO(InputShape, input_shape_free)
