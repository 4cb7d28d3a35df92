/* A box: for each variable, the few values that it may have. An input is in the box if all its
 * values are. */
#pragma once

#include "description/generate/plan.h"
#include "description/instance.h"

/* For a number past 64 bits, these are distances from its origin. */
typedef struct {
    Interval range;
    Numbers list;    /* Sorted. If it is empty, the domain is the whole range. */
    bool is_limited; /* Else the rules and the other domains leave it no more. */
    bool is_size;
    bool starts_lowest; /* It has all values that the variable may have, up to its greatest. */
} Domain;

typedef struct {
    const Description *description;
    Domain *domains; /* For each variable. */
} InputBox;

/* How many values each kind of variable gets. */
typedef struct {
    int64_t tests, sizes, values;
    int64_t ends; /* Further values from each end of a range. */
} BoxDials;

/* What all boxes of a description are cut from. */
typedef struct {
    const FillPlan *plan;
    Description *certain;            /* With only the rules that may narrow a range. */
    Interval ranges[MOST_VARIABLES]; /* No valid input is outside them. */
    int tests;                       /* The variable that counts them, or NONE. */
} BoxMaker;

void box_maker_open(BoxMaker *maker, const FillPlan *plan);
void box_maker_close(BoxMaker *maker);
/* False, with no box, if the rules show that it would have no valid input. */
bool input_box_make(const BoxMaker *maker, BoxDials dials, InputBox *box);
void input_box_free(InputBox *box);
DEFINE_AUTO(InputBox, input_box_free)

/* Whether it has every valid input. */
bool input_box_is_whole(const InputBox *box);
/* It may miss that one box holds the other, and never errs the other way. */
bool input_box_holds(const InputBox *outer, const InputBox *inner);
bool input_box_has(const InputBox *box, const Instance *instance);

/* Of a number past 64 bits: the value in its range that is nearest to 0. */
Str big_origin(const Variable *variable);

static inline Wide domain_count(const Domain *domain)
{
    return domain->list.count ? (Wide)domain->list.count
                              : MAX(domain->range.high - domain->range.low + 1, 0);
}

static inline int64_t domain_value(const Domain *domain, int64_t index)
{
    return domain->list.count ? domain->list.items[index] : (int64_t)(domain->range.low + index);
}

static inline bool domain_has(const Domain *domain, Wide value)
{
    return value >= domain->range.low && value <= domain->range.high &&
           (!domain->list.count || numbers_contain(&domain->list, value));
}
