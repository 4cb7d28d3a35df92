/* What a new case can cost a program. A stake is a group's points or, where no group's limits
 * are known, passing the whole problem. Sets of stakes are bits. */
#pragma once

#include "grade/results/score.h"
#include "search/engine/homes.h"

/* The scoring of the stored cases together with some new ones. */
typedef struct {
    Scheme scheme;
    size_t stored;
    size_t *positions; /* In the scheme: of each stored case, and then of each new one. */
    Outcome *outcomes;
} Prospect;

Prospect prospect_of(const Problem *problem, const Strings *stored, const Strings *added);
/* In the scheme's order. They last until the next call. */
const Outcome *prospect_outcomes(const Prospect *prospect, const Outcome *stored,
                                 const Outcome *added);
void prospect_free(Prospect *prospect);
DEFINE_AUTO(Prospect, prospect_free)

#define PASSED_OUTCOME ((Outcome){VERDICT_AC, .score = 1})
#define FAILED_OUTCOME ((Outcome){.verdict = VERDICT_WA})

/* A home, and what a case there counts for. */
typedef struct {
    Home home;                 /* Borrowed. */
    const FillPlan *described; /* The description with its groups' rules, or NULL. */
    bool is_widest;
    char *case_name; /* Such as a new case gets. */
    uint64_t own;    /* The stakes whose limits it keeps, and that are sought there. */
    uint64_t reach;  /* Those, and the others that count or require the case. */
    Prospect prospect;
} Destination;

typedef struct {
    const Problem *problem;
    Scheme scheme;             /* Of the stored cases. */
    ARRAY(Destination) places; /* The widest first. */
    uint64_t all;              /* Those that some place is of. */
    uint64_t whole;            /* The only one, if no group can get a new case; else 0. */
    uint64_t *of_case;         /* For each stored case, those that failing it loses. */
    Strings groups;            /* Their names, by their bits. */
} Stakes;

/* It borrows the homes. The general ones serve where no group has one. */
Stakes stakes_of(const Problem *problem, const Strings *case_names, const GroupHomes *of_groups,
                 const Homes *general);
/* Those that a program with these outcomes on the stored cases has, and could lose. */
uint64_t stakes_held(const Stakes *stakes, const Outcome *outcomes);
/* The names of the groups among them. */
Strings stakes_names(const Stakes *stakes, uint64_t some);
void stakes_free(Stakes *stakes);
DEFINE_AUTO(Stakes, stakes_free)

/* The score of a program that does that on one new case there. */
double place_score(const Destination *place, const Outcome *stored, Outcome added);
