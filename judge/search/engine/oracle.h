/* The only part of a search that calls an input valid, and gives its answer. */
#pragma once

#include "run/problem/request.h"
#include "run/problem/validator.h"
#include "search/engine/evaluation.h"
#include "search/engine/homes.h"

/* A caller's further test of the inputs that the validators accept. */
typedef struct {
    bool (*admits)(void *context, Roles *roles, const Case *item, Buf *why_not);
    void (*rest)(void *context); /* Ends what this process started for it. */
    void *context;
} Screen;

typedef struct {
    Roles *roles;
    const Problem *problem;
    /* The problem's programs. A test puts functions of its own here. */
    typeof(roles_ask_validators) *ask_validators;
    typeof(roles_solve) *solve_if_quick, *solve;

    bool has_answers;  /* Outputs are judged: there is a reference, or none is needed. */
    bool checks_alone; /* By the checker, which is given an empty answer. */
    bool measures;     /* A valid input gets its features. */
    Homes homes;       /* Empty if every input keeps the settings that it comes with. */
    Screen screen;     /* Optional. */

    /* Since a search last took them. */
    int64_t rejected;
    size_t largest_rejected;
    Buf objection; /* To the largest. */
} Oracle;

/* Without homes, and it never lets a checker judge alone. */
Oracle oracle_of(Roles *roles);
/* For a search whose finds could be stored with that origin. The problem's programs must have been
 * prepared. `cases` may be NULL. */
bool oracle_open(Oracle *oracle, Roles *roles, const CaseSet *cases, Origin origin, Error *err);
/* Makes an input that is unchecked or promised valid or invalid, under the settings that it has. */
bool oracle_validate(Oracle *oracle, Evaluation *evaluation, Error *err);
/* The same, but an invalid one moves to the first home in which it is valid. It fails if a promise
 * is broken. */
bool oracle_admit(Oracle *oracle, Evaluation *evaluation, Error *err);
/* Does that for an input that was taken on trust. */
bool oracle_insist(Oracle *oracle, Evaluation *evaluation, Error *err);
/* A case that has its answer and is known to be valid, such as a stored one. `name` is borrowed. */
void oracle_adopt(const Oracle *oracle, const Case *item, const char *name, Evaluation *evaluation);
/* Makes a valid input a solved one. If the reference is why that fails, the standing says so. */
bool oracle_solve(Oracle *oracle, Evaluation *evaluation, Error *err);
/* The same by an ordinary run, also if a quick one has given the answer. That is then
 * cross-checked, and the latest run is forgotten if the answer has changed. */
bool oracle_confirm(Oracle *oracle, Evaluation *evaluation, Error *err);
/* As `oracle_solve`, but never in place, and however long the reference takes. */
bool oracle_solve_patiently(Oracle *oracle, Evaluation *evaluation, Error *err);
/* Whether it can tell that an edited input is valid. */
bool oracle_knows_validity(const Oracle *oracle);
void oracle_close(Oracle *oracle);
DEFINE_AUTO(Oracle, oracle_close)
