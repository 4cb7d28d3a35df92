/* "It is guaranteed that there is a solution", which validators seldom check and no reader of
 * statements can. On an input that has none, solutions rightly differ or crash. Such an input
 * mostly shows in the reference's answer: a 0, a -1, a word or a sentinel, unlike any stored
 * answer. */
#pragma once

#include "run/problem/roles.h"
#include "workspace/cases/case.h"
#include "workspace/cases/cases.h"

typedef struct {
    const char *sentence; /* NULL if there is none, and then every input keeps it. */
    /* One that says that the inputs are random, or NULL. No search's input is sure to keep it. */
    const char *of_randomness;
    const char *of_anything; /* The first that guarantees something, or NULL. */
    unsigned stored_looks;
    size_t most_digits; /* Of a stored answer's first number. */
} Guarantee;

/* Takes the first of each kind among the sentences, which it borrows, unless it has one. */
void guarantee_find(Guarantee *self, const Strings *sentences);
/* Notes how the stored answers start. Call it before the next. */
bool guarantee_study(Guarantee *self, const CaseSet *cases, Error *err);
/* For the reference's answer to an input. */
bool guarantee_doubts_answer(const Guarantee *self, Str answer);
/* It runs the reference, whose crash is a doubt too. */
bool guarantee_doubts_input(const Guarantee *self, Roles *roles, const Case *item);
