/* The cases on which a checker is probed, each with outputs that are known to be right. */
#pragma once

#include "verify/probe_cases.h"

enum { MOST_RIGHT_OUTPUTS = 3 };

typedef struct {
    const char *name; /* Borrowed. */
    Case item;
    /* Each is of another program, but for a stored answer that stands alone. An interactor's are
     * what the program said. The first is the one to damage: of the best, the shortest. */
    Blob outputs[MOST_RIGHT_OUTPUTS];
    size_t output_count; /* It may be 0. */
    double share;        /* That the first earns. */
} RightCase;

typedef ARRAY(RightCase) RightCases;

static inline Str right_output(const RightCase *right)
{
    return right->output_count ? blob_view(&right->outputs[0]) : str("");
}

/* The smallest first. One has a denial for its answer, if any small case has. */
bool right_cases_find(Roles *roles, const Verification *result, size_t count, RightCases *cases,
                      Error *err);
/* Up to `count` further cases of at most `largest` bytes, each with only its stored answer. */
bool right_cases_add_answers(Roles *roles, const Verification *result, size_t count,
                             int64_t largest, RightCases *cases, Error *err);
void right_cases_free(RightCases *cases);
/* Whether an output that earns this share is taken to be as good as the right one. */
bool right_case_is_matched(const RightCase *right, double share);

/* What it prints, or says to an interactor; on the first pass, if there are several. */
bool solution_output(Roles *roles, const Program *program, const Case *item, Blob *output,
                     Error *err);

/* Whether all it says is that there is no solution, in one of the usual words. */
bool output_is_denial(Str output);
/* As output_judge, but an interactor hears the output, and its ruling counts. `share` is 0 unless
 * the output is right; asking for another pass is not that. */
bool output_share(Roles *roles, const Case *item, const Blob *output, double *share, Error *err);
