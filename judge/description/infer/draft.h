/* An inferred description in parts, so that each bound and each rule can be put to the test. */
#pragma once

#include "base/error.h"
#include "description/infer/examples.h"
#include "description/model.h"

typedef struct {
    char name[8];
    Interval bounds; /* At first those that were seen. */
    bool is_length;  /* They are those of the string's length. */
    bool is_size, is_decimal;
    bool is_single;    /* An input has just one such value. */
    bool is_held_back; /* Some value could not be asked about, for the other bounds and rules. */
} DraftRange;

typedef enum {
    RULE_FIXED,     /* It is not in doubt. */
    RULE_GUESSED,   /* It holds in the examples. */
    RULE_CONFIRMED, /* And what breaks it is not valid. */
    RULE_SPARE,     /* Not in force, and not yet compared with the examples. */
    RULE_REFUTED,
} RuleState;

typedef struct {
    char *text;
    RuleState state;
    int limits; /* The range whose upper bound it stands in for, or NONE. */
} DraftRule;

/* Such as sum(n) or n * m. Without it, the bounds may allow far larger inputs than any that was
 * seen. */
typedef struct {
    char *expression;
    Wide most;
} DraftTotal;

typedef struct {
    Buf start; /* The layout, the line `where`, and any rules that are not in question. */
    ARRAY(DraftRange) ranges;
    ARRAY(DraftRule) rules; /* Of spare ones that say much the same, the weakest comes first. */
    ARRAY(DraftTotal) totals;
    bool omits_totals;
    /* Set before it is inferred. Words with a form of their own, such as F#4 or 12:30, are never
     * drawn from their letters, so they are taken from the examples. */
    bool has_vocabularies;
} Draft;

/* The layout is one that all the examples follow. The rest is from the first `own` of them. */
bool draft_infer(const Examples *examples, size_t own, Draft *draft, Error *err);
/* It takes over the text, unless it has that rule already. */
void draft_add_rule(Draft *draft, char *text, RuleState state, int limits);
void draft_print(const Draft *draft, Buf *out);
/* With more rules. NULL if that is no description. */
const Description *draft_parse(const Draft *draft, const char *more, Arena *arena);
void draft_free(Draft *draft);
DEFINE_AUTO(Draft, draft_free)
