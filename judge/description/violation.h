/* A rule that an instance breaks, and where. */
#pragma once

#include "description/evaluate.h"
#include "description/model.h"

typedef struct {
    int scope, row;   /* Where. */
    Mask variables;   /* Those involved. */
    const Rule *rule; /* Or NULL, and then: */
    const char *text, *cause;
    Place place;
} Violation;

typedef ARRAY(Violation) Violations;

/* A check of one instance that is under way. */
typedef struct {
    const Instance *instance;
    Evaluator evaluator;
    bool all, holds;
    Violations *violations; /* May be NULL. */
} RuleChecker;

/* Returns whether to look for more of this rule. */
static inline bool report_violation(RuleChecker *checker, Violation violation)
{
    checker->holds = false;
    if (checker->violations)
        PUSH(checker->violations, violation);
    return checker->all;
}
