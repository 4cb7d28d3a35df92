/* The ways in which a right output is changed for a checker. */
#pragma once

#include "verify/checker_cases.h"
#include "verify/damage.h"

typedef enum {
    /* Rubbish. */
    OUTPUT_EMPTY,
    OUTPUT_WORDS,
    OUTPUT_BYTES,
    OUTPUT_LONG_LINE,
    OUTPUT_EXTRA_WORD,
    OUTPUT_EXTRA_NUMBER,
    OUTPUT_CUT_LAST,
    OUTPUT_ONLY_FIRST,
    OUTPUT_CUT_FIRST,
    OUTPUT_FIRST_WORD,
    OUTPUT_LAST_WORD,
    /* At each place of a number. */
    OUTPUT_WORD,
    OUTPUT_NAN,
    OUTPUT_HUGE,

    OUTPUT_FAR_ABOVE,
    OUTPUT_FAR_BELOW,
    OUTPUT_ABOVE, /* By 1, or a fraction by `step`. */
    OUTPUT_BELOW,
    /* Of the whole again. */
    OUTPUT_DENIAL,
    OUTPUT_NO_DENIAL,
    OUTPUT_OF_NEXT,
    OUTPUT_OF_PREVIOUS,
    OUTPUT_ONE_ITEM,
    OUTPUT_REPEATED,
    OUTPUT_ASCENDING,
    OUTPUT_DESCENDING,
    OUTPUT_ALL_ABOVE,
    OUTPUT_ALL_BELOW,
    /* These are still right. */
    OUTPUT_NO_LINE_FEED,
    OUTPUT_TRAILING_SPACE,
    OUTPUT_DAMAGE_COUNT
} OutputDamage;

typedef struct {
    OutputDamage damage;
    Place place;
    double step; /* A share of the number, or of 1 if that is more. */
} OutputChange;

static inline bool damage_has_place(OutputDamage damage)
{
    return damage >= OUTPUT_WORD && damage <= OUTPUT_BELOW;
}

/* Whether the output may be read as claiming a better value than the jury's. */
static inline bool damage_may_claim(OutputDamage damage)
{
    return damage >= OUTPUT_HUGE || damage == OUTPUT_CUT_FIRST;
}

/* Such as "a word for the first number". */
char *output_change_title(OutputChange change);
/* False if that case's output does not lend itself to it. */
bool output_change_apply(OutputChange change, const RightCases *cases, size_t index, Buf *out);
/* Whether it has each number from 0 or from 1 up once. */
bool line_is_permutation(Str line);
/* Whether a number has a point, and so is not meant exactly. */
bool number_is_fraction(Str number);
