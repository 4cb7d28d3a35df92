/* For tests of descriptions. A function that cannot give what it promises fails the test. Plans and
 * texts live until the test ends. */
#pragma once

#include "description/generate/generate.h"
#include "search/engine/editor.h"

/* Messages call the description `d`. */
const FillPlan *plan_of(const char *description);
/* With more rules, as a subtask adds them. */
const FillPlan *plan_with(const char *description, const char *more);
/* Of a file in tests/fixtures/descriptions. */
const FillPlan *plan_of_fixture(const char *name);
/* Why the description does not parse. */
const char *refusal_of(const char *description);

bool accepts(const FillPlan *plan, const char *input);
/* Empty if the input is valid, and only then. */
const char *objection_to(const FillPlan *plan, const char *input);

char *text_of(const Instance *instance);
char *generated(const FillPlan *plan, Draw draw);
/* No rule may have made it smaller than the draw asks. */
char *generated_in_full(const FillPlan *plan, Draw draw);
/* Why no input can be generated. */
const char *failure_to_generate(const FillPlan *plan, Draw draw);

/* Those of `count` edits that work out and change the input. The caller frees them. */
Strings edits_of(const FillPlan *plan, EditKind kind, const char *input, int64_t start,
                 int64_t count);

/* Whether an imagined program fails on the input. */
typedef bool FailsOn(char *input, const void *context);
/* As the shrinker does, it takes each failing input that is shorter, or as long and earlier in the
 * alphabet, until none is left. `fails` sees every candidate; if it is NULL, they all fail. */
char *shrunk(const FillPlan *plan, const char *input, FailsOn *fails, const void *context);

/* Fails the test unless the input is valid. */
typedef void ExpectValid(char *input, const void *context);
/* Shows it an input for each seed, its edits, and what some of the inputs shrink to, which may have
 * `most_shrunk` characters. */
void expect_valid_throughout(const FillPlan *plan, int seeds, size_t most_shrunk,
                             ExpectValid *expect_valid, const void *context);
