#include "results/score.h"

#include "cases/names.h"

#include <math.h>

Scheme scheme_of(Groups groups, Strings case_names)
{
    Scheme scheme = {groups, case_names, allocate(case_names.count, sizeof(uint64_t)),
                     allocate(case_names.count, sizeof(uint64_t))};

    for (size_t group = 0; group < groups.count; group++) {
        for (size_t i = 0; i < case_names.count; i++) {
            const Group *entry = &groups.items[group];
            scheme.members[i] |= (uint64_t)name_matches(&entry->cases, case_names.items[i])
                                 << group;
            scheme.required_by[i] |= (uint64_t)name_matches(&entry->required, case_names.items[i])
                                     << group;
        }
    }
    return scheme;
}

bool scheme_open(Scheme *scheme, const Problem *problem, const CaseSet *cases, bool some,
                 Error *err)
{
    static char *all[] = {"*"};
    static Group each_test = {"tests", {all, 1, 0}, FULL_SCORE, .per_case = true};
    bool has_tests = false;
    Strings names = {0};
    uint64_t used = 0;

    FOR_EACH (item, &cases->cases)
        strings_add(&names, item->name);
    FOR_EACH (item, &cases->cases)
        has_tests |= item->test > 0;
    *scheme = scheme_of(
        has_tests && !problem->groups.count ? (Groups){&each_test, 1, 0} : problem->groups, names);
    for (size_t i = 0; i < names.count; i++)
        used |= scheme->members[i];
    FOR_EACH (group, &problem->groups)
        if (!some && !(used >> (group - problem->groups.items) & 1))
            return error_usage(err, "%s: no case in %s is in the group %s", group->place,
                               cases->folder, group->name);
    return true;
}

/* To a millionth, so that thirds add up to a whole. */
static double rounded(double points)
{
    return round(points * 1e6) / 1e6;
}

static bool all_pass(const Scheme *scheme, const uint64_t *bits, size_t group,
                     const Outcome *outcomes)
{
    for (size_t i = 0; i < scheme->cases.count; i++)
        if ((bits[i] >> group & 1) && outcomes[i].verdict != VERDICT_AC)
            return false;
    return true;
}

static bool may_score(const Scheme *scheme, size_t group, const Outcome *outcomes)
{
    const Strings *names = &scheme->groups.items[group].required_groups;
    bool has_one = !names->count;

    for (size_t other = 0; other < scheme->groups.count && !has_one; other++)
        has_one = strings_contain(names, scheme->groups.items[other].name) &&
                  all_pass(scheme, scheme->members, other, outcomes);
    return has_one && all_pass(scheme, scheme->required_by, group, outcomes);
}

double scheme_group_points(const Scheme *scheme, size_t group, const Outcome *outcomes)
{
    const Group *entry = &scheme->groups.items[group];
    double count = 0, sum = 0, least = INFINITY;
    bool stopped = false;

    for (size_t i = 0; i < scheme->cases.count; i++) {
        if (!(scheme->members[i] >> group & 1))
            continue;
        count++;
        sum += stopped ? 0 : outcomes[i].score;
        least = MIN(least, outcomes[i].score);
        stopped |= entry->stops_at_failure && outcomes[i].verdict != VERDICT_AC;
    }
    if (!count || !may_score(scheme, group, outcomes))
        return 0;
    return entry->per_case ? entry->points * sum / count : entry->points * least;
}

double scheme_score(const Scheme *scheme, const Outcome *outcomes)
{
    double score = scheme->groups.count ? 0 : FULL_SCORE;

    for (size_t i = 0; i < scheme->cases.count && !scheme->groups.count; i++)
        score = MIN(score, FULL_SCORE * outcomes[i].score);
    for (size_t group = 0; group < scheme->groups.count; group++)
        score += scheme_group_points(scheme, group, outcomes);
    return rounded(score);
}

double scheme_most(const Scheme *scheme)
{
    double most = scheme->groups.count ? 0 : FULL_SCORE;

    FOR_EACH (group, &scheme->groups)
        most += group->points;
    return rounded(most);
}

void scheme_free(Scheme *scheme)
{
    strings_free(&scheme->cases);
    free(scheme->members);
    free(scheme->required_by);
}

bool case_is_public(const Groups *groups, const char *name)
{
    FOR_EACH (group, groups)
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
