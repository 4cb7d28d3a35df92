/* Holding a solution's result against a rule under `expect`. */
#pragma once

#include "config/judging.h"
#include "results/result.h"
#include "results/score.h"

/* How it breaks the rule, or NULL. */
char *expectation_violation(const Expectation *rule, const Scheme *scheme,
                            const SubmissionResult *result);
/* Whether the rule speaks of that group alone. */
bool expectation_is_about(const Expectation *rule, const Scheme *scheme, size_t group);
