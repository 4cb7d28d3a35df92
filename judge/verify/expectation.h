/* Holding a solution's result against a rule under `expect`. */
#pragma once

#include "grade/results/result.h"
#include "grade/results/score.h"
#include "workspace/config/judging.h"

/* How it breaks the rule, or NULL. */
char *expectation_violation(const Expectation *rule, const Scheme *scheme,
                            const SubmissionResult *result);
/* Whether the rule speaks of that group alone. */
bool expectation_is_about(const Expectation *rule, const Scheme *scheme, size_t group);
/* Whether a rule may speak of solutions in that folder below the submissions folder. */
bool expectations_cover_folder(const Expectations *rules, const char *folder);
