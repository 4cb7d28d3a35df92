#include "results/score.h"

#include <math.h>

bool scheme_open(Scheme *scheme, const Problem *problem, const CaseSet *cases, bool some,
                 Error *err)
{
    *scheme = (Scheme){&problem->groups, cases->cases.count,
                       allocate(cases->cases.count, sizeof(uint64_t))};
    for (size_t group = 0; group < problem->groups.count; group++) {
        const Group *entry = &problem->groups.items[group];
        bool used = some;
        for (size_t i = 0; i < cases->cases.count; i++) {
            bool member = name_matches(&entry->cases, cases->cases.items[i].name);
            scheme->members[i] |= (uint64_t)member << group;
            used |= member;
        }
        if (!used)
            return error_usage(err, "%s: no case in %s is in the group %s", entry->place,
                               cases->folder, entry->name);
    }
    return true;
}

/* To a millionth, so that thirds add up to a whole. */
static double rounded(double points)
{
    return round(points * 1e6) / 1e6;
}

double scheme_group_points(const Scheme *scheme, size_t group, const Outcome *outcomes)
{
    const Group *entry = &scheme->groups->items[group];
    size_t count = 0, passed = 0;

    for (size_t i = 0; i < scheme->case_count; i++) {
        bool member = scheme->members[i] >> group & 1;
        count += member;
        passed += member && outcomes[i].verdict == VERDICT_AC;
    }
    if (!count || (!entry->per_case && passed < count))
        return 0;
    return entry->points * (double)passed / (double)count;
}

double scheme_score(const Scheme *scheme, const Outcome *outcomes)
{
    double score = scheme->groups->count ? 0 : FULL_SCORE;

    for (size_t i = 0; i < scheme->case_count && !scheme->groups->count; i++)
        score = outcomes[i].verdict == VERDICT_AC ? score : 0;
    for (size_t group = 0; group < scheme->groups->count; group++)
        score += scheme_group_points(scheme, group, outcomes);
    return rounded(score);
}

double scheme_most(const Scheme *scheme)
{
    double most = scheme->groups->count ? 0 : FULL_SCORE;

    FOR_EACH (group, scheme->groups)
        most += group->points;
    return rounded(most);
}

void scheme_free(Scheme *scheme)
{
    free(scheme->members);
}

bool case_is_public(const Problem *problem, const char *name)
{
    FOR_EACH (group, &problem->groups)
        if (group->public && name_matches(&group->cases, name))
            return true;
    return case_is_sample(name);
}

bool case_is_unscored(const Problem *problem, const char *name)
{
    FOR_EACH (group, &problem->groups)
        if (name_matches(&group->cases, name))
            return false;
    return problem->groups.count && !case_is_sample(name);
}

char *describe_unscored(const Problem *problem, const CaseSet *cases)
{
    const char *first = NULL;
    size_t count = 0;

    FOR_EACH (item, &cases->cases)
        if (case_is_unscored(problem, item->name) && !count++)
            first = item->name;
    if (count > 1)
        return text_format("%s and %zu more are in no group, so failing them costs no points",
                           first, count - 1);
    return count ? text_format("%s is in no group, so failing it costs no points", first) : NULL;
}
