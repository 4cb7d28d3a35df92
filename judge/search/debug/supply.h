/* Fresh inputs for `debug`, from whatever there is: a description or a generator, a description
 * that is inferred from the known inputs, or those that a class has voted on. */
#pragma once

#include "search/debug/study.h"
#include "search/engine/nearby.h"

typedef struct {
    Oracle oracle;    /* For the searches that take its lanes. It has the inferred description. */
    bool generates;   /* The problem does, so there are inputs at its limits. */
    bool has_answers; /* There are inputs, and outputs on them can be judged. */
    bool is_doubtful; /* They may not be valid. */
    const Evaluations *voted; /* If not NULL, these are all its small inputs. */

    Arena arena;
    Problem inferred;
    CaseSettings settings;
    int64_t seed, reach;
    Stream stream;
    Nearby nearby;
    Evaluations centres; /* Inputs to stay near. */
    size_t first_centres;
    Distinct *seen;
    int64_t seen_count;
    int64_t refusals;  /* Of the reference, less a few for each doubtful input that it takes. */
    int64_t overspent; /* The time of slow inputs, less that of others. */
    int64_t drawn_at;  /* When the latest was made, if it came from the stream; else 0. */
} Supply;

/* It centres on the failing witnesses, or without witnesses on the stored cases, and gives none of
 * either again. `cases` and `witnesses` may be NULL. It may not be moved. */
bool supply_open(Supply *supply, const Oracle *oracle, const CaseSet *cases,
                 const Witnesses *witnesses, int64_t seed, Error *err);
/* The same for a study. Edited inputs try the numbers that the source spells out. */
bool supply_open_for(Supply *supply, const Study *study, const Source *source, int64_t seed,
                     Error *err);
/* Adds the lanes of small inputs, whose sizes reach about so far, to a local search. There may be
 * none. */
void supply_join(Supply *supply, Search *search, int64_t reach);
/* The same for the inputs at the limits: the largest sizes and values, in each shape. */
void supply_join_limits(Supply *supply, Search *search);
/* Gives a valid input its answer, if there can be one. It is not usable if it has been here before,
 * or the reference fails on it. */
bool supply_answer(Supply *supply, Evaluation *input, bool *is_usable, Error *err);
void supply_centre_on(Supply *supply, const Case *item);
void supply_close(Supply *supply);
DEFINE_AUTO(Supply, supply_close)

/* The program with a time limit that is ample for small inputs, and cheap to pass. */
Subject brief_subject(Roles *roles, const Program *program, int64_t usual_time);
Subject study_brief_subject(const Study *study);

static inline int64_t search_inputs_made(const Search *search)
{
    int64_t made = 0;

    FOR_EACH (lane, &search->lanes)
        made += lane->made;
    return made;
}

static inline void search_end_lanes(Search *search)
{
    FOR_EACH (lane, &search->lanes)
        lane->has_ended = true;
}
