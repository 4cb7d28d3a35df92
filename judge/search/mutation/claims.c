#include "search/mutation/claims.h"

#include "search/engine/filed.h"

#define SLACK 1e-5

static double ruled_score(const Expectation *rule, const Scheme *scheme, const Outcome *outcomes)
{
    double score = rule->groups.count ? 0 : scheme_score(scheme, outcomes);

    for (size_t group = 0; group < scheme->groups.count; group++)
        if (strings_contain(&rule->groups, scheme->groups.items[group].name))
            score += scheme_group_points(scheme, group, outcomes);
    return score;
}

static bool fails_a_ruled_case(const Expectation *rule, const Scheme *scheme,
                               const Outcome *outcomes)
{
    for (size_t i = 0; i < scheme->cases.count; i++)
        if (verdict_fails(outcomes[i].verdict) &&
            (!rule->cases.count || name_matches(&rule->cases, scheme->cases.items[i])))
            return true;
    return false;
}

static bool has_too_little(const Expectation *rule, const Scheme *scheme, const Outcome *outcomes)
{
    return (rule->has_score && ruled_score(rule, scheme, outcomes) < rule->score[0] - SLACK) ||
           (rule->partial && !rule->overall.count && scheme_score(scheme, outcomes) <= 0) ||
           (strings_equal(&rule->permitted, STRINGS("AC")) &&
            fails_a_ruled_case(rule, scheme, outcomes)) ||
           (strings_equal(&rule->overall, STRINGS("AC")) &&
            scheme_overall_verdict(scheme, outcomes) != VERDICT_AC);
}

/* By how much; 1 for a failure that is missing. */
static double excess_of(const Expectation *rule, const Scheme *scheme, const Outcome *outcomes)
{
    double excess = rule->has_score ? ruled_score(rule, scheme, outcomes) - rule->score[1] : 0;
    bool lacks_failure = rule->cases.count && rule->required.count &&
                         !strings_contain(&rule->required, "AC") &&
                         !fails_a_ruled_case(rule, scheme, outcomes);

    return (excess > SLACK ? excess : 0) + lacks_failure;
}

static double total_excess(const Problem *problem, const char *name, const Scheme *scheme,
                           const Outcome *outcomes)
{
    double excess = verdict_fails(filed_verdict(problem, name)) &&
                    filed_gets_away(problem, name, scheme, outcomes);

    FOR_EACH (rule, &problem->expectations)
        if (name_matches(&rule->solutions, name))
            excess += excess_of(rule, scheme, outcomes);
    return excess;
}

bool claims_are_exceeded(const Problem *problem, const char *name, const Scheme *scheme,
                         const Outcome *outcomes)
{
    return total_excess(problem, name, scheme, outcomes) > 0;
}

size_t claims_count_debts(const Problem *problem, const char *name, const Scheme *scheme,
                          const Outcome *outcomes)
{
    size_t debts = 0;

    FOR_EACH (rule, &problem->expectations)
        debts += name_matches(&rule->solutions, name) && has_too_little(rule, scheme, outcomes);
    return debts;
}

/* Each place is given one failed case, in thought. A stake is due if no place can take it without a
 * new debt, and forbidden if one can and so lessens the excess. */
Claims claims_of(const Stakes *stakes, const char *name, const Outcome *outcomes, uint64_t held)
{
    const Problem *problem = stakes->problem;
    size_t debts = claims_count_debts(problem, name, &stakes->scheme, outcomes);
    double excess = total_excess(problem, name, &stakes->scheme, outcomes);
    Claims claims = {.due = held};

    FOR_EACH (place, &stakes->places) {
        const Scheme *scheme = &place->prospect.scheme;
        const Outcome *after = prospect_outcomes(&place->prospect, outcomes, &FAILED_OUTCOME);
        if (claims_count_debts(problem, name, scheme, after) > debts)
            continue;
        claims.due &= ~place->own;
        if (total_excess(problem, name, scheme, after) < excess)
            claims.forbidden |= place->own & held;
    }
    return claims;
}
