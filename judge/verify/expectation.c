#include "verify/expectation.h"

static bool covers(const Expectation *rule, const char *name)
{
    return !rule->cases.count || name_matches(&rule->cases, name);
}

static char *verdict_violation(const Expectation *rule, const Scheme *scheme,
                               const SubmissionResult *result)
{
    AUTO(Text) required = strings_join(&rule->required, " or ");
    AUTO(Text) cases = strings_join(&rule->cases, ", ");
    bool met =
        !rule->required.count ||
        (!rule->cases.count && strings_contain(&rule->required, verdict_code(result->verdict)));

    if (result->verdict == VERDICT_CE && !strings_contain(&rule->permitted, "CE") &&
        !strings_contain(&rule->required, "CE"))
        return text_format("must compile: %s", result->message);
    for (size_t i = 0; i < scheme->cases.count; i++) {
        Verdict verdict = result->outcomes[i].verdict;
        if (verdict == VERDICT_SK || !covers(rule, scheme->cases.items[i]))
            continue;
        if (rule->permitted.count && !strings_contain(&rule->permitted, verdict_code(verdict)))
            return text_format("may not get %s, but does on %s", verdict_code(verdict),
                               scheme->cases.items[i]);
        met |= strings_contain(&rule->required, verdict_code(verdict));
    }
    return met ? NULL
               : text_format("must get %s on some case%s%s, but does not", required,
                             *cases ? " of " : "", cases);
}

/* A case that a search has added is in no folder, so it counts only if the graders accept. */
static char *overall_violation(const Expectation *rule, const Scheme *scheme,
                               const Outcome *outcomes)
{
    Verdict verdict = scheme_overall_verdict(scheme, outcomes);
    AUTO(Text) wanted = strings_join(&rule->overall, " or ");

    for (size_t i = 0; i < scheme->cases.count && !strings_contain(&rule->overall, "AC"); i++)
        if (verdict == VERDICT_AC && !case_is_in_tree(scheme->cases.items[i]) &&
            verdict_fails(outcomes[i].verdict))
            verdict = outcomes[i].verdict;
    return !rule->overall.count || strings_contain(&rule->overall, verdict_code(verdict))
               ? NULL
               : text_format("must get %s, but gets %s overall", wanted, verdict_code(verdict));
}

static char *score_violation(const Expectation *rule, const Scheme *scheme, const Outcome *outcomes)
{
    const double slack = 1e-5;
    double total = scheme_score(scheme, outcomes), score = rule->groups.count ? 0 : total;
    AUTO(Text) groups = strings_join(&rule->groups, ", ");
    AUTO(Text) range = text_format(" to %g", rule->score[1]);

    if (rule->partial && ((total <= 0 && !rule->overall.count) || total >= scheme_most(scheme)))
        return text_format("must score some of the points but not all, and scores %g", total);
    for (size_t group = 0; group < scheme->groups.count; group++)
        if (strings_contain(&rule->groups, scheme->groups.items[group].name))
            score += scheme_group_points(scheme, group, outcomes);
    if (!rule->has_score || (score >= rule->score[0] - slack && score <= rule->score[1] + slack))
        return NULL;
    return text_format("must score %g%s%s%s, but scores %g", rule->score[0],
                       rule->score[1] > rule->score[0] ? range : "", *groups ? " in " : "", groups,
                       score);
}

char *expectation_violation(const Expectation *rule, const Scheme *scheme,
                            const SubmissionResult *result)
{
    char *flaw = verdict_violation(rule, scheme, result);

    if (!flaw)
        flaw = overall_violation(rule, scheme, result->outcomes);
    if (!flaw && result->verdict != VERDICT_CE)
        flaw = case_tree_range_flaw(&scheme->tree, result->outcomes);
    return flaw ? flaw : score_violation(rule, scheme, result->outcomes);
}

bool expectation_is_about(const Expectation *rule, const Scheme *scheme, size_t group)
{
    bool is_within = rule->cases.count;

    for (size_t i = 0; i < scheme->cases.count && is_within; i++)
        is_within = (scheme->members[i] >> group & 1) || !covers(rule, scheme->cases.items[i]);
    return is_within || (rule->groups.count == 1 &&
                         !strcmp(rule->groups.items[0], scheme->groups.items[group].name));
}

bool expectations_cover_folder(const Expectations *rules, const char *folder)
{
    AUTO(Text) any = text_format("%s/*", folder);

    FOR_EACH (rule, rules) {
        if (name_matches(&rule->solutions, any))
            return true;
        FOR_EACH (pattern, &rule->solutions)
            if (path_within(*pattern, folder))
                return true;
    }
    return false;
}
