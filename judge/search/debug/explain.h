/* Runs `debug` on failing submissions, and puts what it finds into their feedback. */
#pragma once

#include "search/debug/debug.h"

typedef struct {
    int64_t time;   /* For each submission. */
    bool gives_fix; /* To its author too. */
} ExplainOptions;

/* It gets an explanation, if only to say why there is none. `cases` may be NULL. */
void explain_submission(Roles *roles, const CaseSet *cases, Assessment *failing,
                        const DebugOptions *options);
bool explain_class(Roles *roles, const CaseSet *cases, Assessments *assessments,
                   ExplainOptions options, Error *err);
