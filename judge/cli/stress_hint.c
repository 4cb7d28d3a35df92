#include "cli/stress_hint.h"

#include "report/terminal.h"
#include "run/trial/tolerance.h"

/* Six decimals are the usual print, and a tolerance of 1e-6 the usual rule. */
#define SUGGESTED "1e-6"

bool outputs_need_tolerance(const Problem *problem, const Blob *a, const Blob *b)
{
    double tolerance = strtod(SUGGESTED, NULL);
    Str rest = blob_head(a), other_rest = blob_head(b), token, other;
    bool differs = false;

    if (problem->comparison.floats || problem_has(problem, ROLE_CHECKER) ||
        rest.length < (size_t)a->size || other_rest.length < (size_t)b->size)
        return false;
    while (str_token(&rest, &token)) {
        if (!str_token(&other_rest, &other))
            return false;
        if (str_equal(token, other))
            continue;
        /* Two large integers are near each other too. */
        if ((!str_contains(token, ".") && !str_contains(other, ".")) ||
            !tolerance_is_met(token, other, tolerance, tolerance))
            return false;
        differs = true;
    }
    return differs && !str_token(&other_rest, &other);
}

void say_tolerance_hint(void)
{
    say("The outputs differ only in the last digits of decimals. If the problem allows an error, "
        "give it, as in --tolerance " SUGGESTED "\n");
}
