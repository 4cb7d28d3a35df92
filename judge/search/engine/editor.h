/* Inputs that are derived from another: by the problem's editor program, or else on the structure
 * that its description gives. Where that is a guess, or there is none, the text itself is edited
 * too. Only those by a description of its own are sure to be valid. */
#pragma once

#include "base/blob.h"
#include "description/edit/vary.h"
#include "description/generate/fill_plan.h"
#include "search/engine/oracle.h"
#include "workspace/config/problem.h"

typedef enum {
    EDIT_SIMPLIFY, /* Smaller ones, in a fixed order, boldest first. */
    EDIT_MIRROR,   /* The same puzzle presented otherwise, with the same answer. */
    EDIT_VARY,     /* Nearby ones, at random. */
} EditKind;

enum { MOST_MIRRORS = 8 }; /* The symmetries of a grid. */

static inline bool problem_edits(const Problem *problem)
{
    return problem->described || problem->is_guessed || problem_has(problem, ROLE_EDITOR);
}

/* Whether edited inputs may be used for more than showing: it can tell which of them are valid. */
static inline bool oracle_edits(const Oracle *oracle)
{
    return problem_edits(oracle->problem) && oracle_knows_validity(oracle);
}

/* Adds up to `count` of them, from number `start` on; to vary, `start` is a seed instead. A
 * simplification that does not work out is NULL. A problem that cannot edit gives none. */
bool editor_edit(Oracle *oracle, EditKind kind, const Blob *input, int64_t start, int64_t count,
                 Strings *edited, Error *err);
/* The same by a description. An input that it does not accept gives none. */
void editor_edit_structure(const FillPlan *plan, EditKind kind, Str input, int64_t start,
                           int64_t count, Strings *edited);

/* Validators may allow more than was meant. So an input that fits a guessed description only gets
 * edits that fit it too, and any other gets none unless they are strict. */
typedef struct {
    const FillPlan *plan; /* Or NULL. */
    bool has_strict_validators;
} Guess;

/* The same by a guess: on the structure, and as plain text. */
void editor_edit_by_guess(Guess guess, EditKind kind, Str input, int64_t start, int64_t count,
                          Strings *edited);

/* Makes a few random edits. Only those by a description follow the hints. */
bool editor_vary(Oracle *oracle, Blob *input, KitRandom *random, const Hints *hints, Error *err);
