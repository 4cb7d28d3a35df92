/* The commonest objective: a program fails an input. */
#pragma once

#include "search/engine/oracle.h"
#include "search/engine/subject.h"

#define VERDICT_BIT(verdict) (1U << (verdict))
#define LIMIT_VERDICTS \
    (VERDICT_BIT(VERDICT_TLE) | VERDICT_BIT(VERDICT_MLE) | VERDICT_BIT(VERDICT_OLE))
#define FAULT_VERDICTS (VERDICT_BIT(VERDICT_WA) | VERDICT_BIT(VERDICT_RE))
#define ANY_FAILURE (LIMIT_VERDICTS | FAULT_VERDICTS)

typedef struct {
    Oracle *oracle;
    Subject *subject;
    unsigned verdicts;       /* Those that count. */
    bool ignores_answers;    /* The reference is not asked. */
    const Numbers *excluded; /* The sorted `text_hash`es of inputs that do not count; or NULL. */
    bool needs_answer;       /* Nor does one that the reference is too slow for. */
    bool needs_certainty;    /* Nor does an output that may be right too. */
    int repeats; /* Further ordinary runs in which it must fail too, unless it times out. */
} Failure;

/* It scores 1 or 0, and is confirmed by ordinary runs of the reference and the subject. */
Objective failure_objective(Failure *failure);
/* Its two halves, for an objective that adds conditions. */
bool failure_score(void *failure, Evaluation *evaluation, Score *score, Error *err);
bool failure_confirm(void *failure, Evaluation *evaluation, Score *score, Error *err);
/* What a smaller input may fail with, in place of one with that verdict. */
unsigned verdicts_for_shrinking(const Oracle *oracle, Verdict verdict);
