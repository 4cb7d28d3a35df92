#include "search/engine/homes.h"

#include "grade/results/score.h"

#include <sys/stat.h>

char *new_case_name_in(Str prefix, Origin origin)
{
    return text_format("%.*s%s-00000000", STR_ARGS(prefix), ORIGINS[origin]);
}

static bool validators_tell_cases_apart(const Problem *problem)
{
    FOR_EACH (override, &problem->overrides)
        if (override->settings.validator_arguments.count ||
            override->settings.named_arguments.count)
            return true;
    return false;
}

/* The shortest start of the case's name that gives a new case its settings, and points if it has
 * any. It is the case's whole folder, or goes on to a dash. */
static bool find_prefix(const Problem *problem, const char *name, Origin origin, Str *prefix)
{
    CaseSettings own = problem_case_settings(problem, name);

    for (const char *end = path_name(name); end; end = strchr(end, '-'), end += end != NULL) {
        *prefix = (Str){name, (size_t)(end - name)};
        AUTO(Text) joined = new_case_name_in(*prefix, origin);
        CaseSettings settings = problem_case_settings(problem, joined);
        if (case_settings_equal(&settings, &own) && !case_is_public(&problem->groups, joined) &&
            (!case_is_unscored(problem, joined) || case_is_unscored(problem, name)))
            return true;
    }
    return false;
}

static void add_home_of(Homes *homes, const Problem *problem, const CaseSet *cases,
                        const char *name, Origin origin)
{
    AUTO(Text) path = case_path(cases, name, ".in");
    struct stat status;
    size_t at = 0;
    Str prefix;

    if (!find_prefix(problem, name, origin, &prefix) || stat(path, &status) != 0)
        return;
    while (at < homes->count && !str_is(prefix, homes->items[at].prefix))
        at++;
    if (at == homes->count)
        PUSH(homes, (Home){str_copy(prefix), problem_case_settings(problem, name), 0});
    homes->items[at].largest = MAX(homes->items[at].largest, (size_t)status.st_size);
}

/* Of a solution that passes the samples, and of the rest either the new case alone or all but that.
 */
static double score_with(const Scheme *scheme, bool passes_stored, bool passes_new)
{
    AUTO(Arena) arena = {0};
    Outcome *outcomes = arena_allocate(&arena, scheme->cases.count, sizeof *outcomes);

    for (size_t i = 0; i < scheme->cases.count; i++) {
        bool passes = i + 1 == scheme->cases.count
                          ? passes_new
                          : passes_stored || case_is_sample(scheme->cases.items[i]);
        outcomes[i] = (Outcome){passes ? VERDICT_AC : VERDICT_WA, .score = passes};
    }
    return scheme_score(scheme, outcomes);
}

/* Failing the new case must cost points, and passing it must earn none: it is small and easy for
 * every solution but the one that it was found for. */
static bool only_takes_points(const Problem *problem, const CaseSet *cases, const char *name)
{
    Strings names = {0}, more = {0};

    if (!problem_is_scored(problem))
        return true;
    FOR_EACH (item, &cases->cases)
        strings_add(&names, item->name);
    strings_add_all(&more, &names);
    strings_add(&more, name);
    AUTO(Scheme) before = scheme_of(problem->groups, problem->graders, names);
    AUTO(Scheme) after = scheme_of(problem->groups, problem->graders, more);
    double most = score_with(&after, true, true);
    return most == score_with(&before, true, true) && score_with(&after, true, false) < most &&
           score_with(&after, false, true) <= score_with(&after, false, false);
}

/* Whether each group that would count the case has one with its settings, if it has any. */
static bool suits_its_groups(const Problem *problem, const CaseSet *cases, const char *name)
{
    CaseSettings settings = problem_case_settings(problem, name);

    FOR_EACH (group, &problem->groups) {
        bool has_cases = false, has_its_like = false;
        if (!name_matches(&group->cases, name))
            continue;
        for (size_t i = 0; cases && i < cases->cases.count && !has_its_like; i++) {
            CaseSettings own = problem_case_settings(problem, cases->cases.items[i].name);
            bool is_member = name_matches(&group->cases, cases->cases.items[i].name);
            has_cases |= is_member;
            has_its_like = is_member && case_settings_equal(&own, &settings);
        }
        if (has_cases && !has_its_like)
            return false;
    }
    return true;
}

static int widest_first(const void *a, const void *b)
{
    const Home *first = a, *second = b;

    if (first->largest != second->largest)
        return first->largest > second->largest ? -1 : 1;
    return case_name_order(second->prefix, first->prefix);
}

/* Of those with the same settings, the widest stays. */
static void keep_fit_homes(Homes *homes, const Problem *problem, const CaseSet *cases,
                           Origin origin)
{
    size_t kept = 0;

    SORT(homes, widest_first);
    FOR_EACH (home, homes) {
        AUTO(Text) name = new_case_name_in(str(home->prefix), origin);
        bool is_fit = true;
        for (size_t i = 0; i < kept; i++)
            is_fit &= !case_settings_equal(&homes->items[i].settings, &home->settings);
        if (is_fit && suits_its_groups(problem, cases, name) &&
            only_takes_points(problem, cases, name))
            homes->items[kept++] = *home;
        else
            free(home->prefix);
    }
    homes->count = kept;
}

void homes_find(Homes *homes, const Problem *problem, const CaseSet *cases, Origin origin)
{
    AUTO(Text) top_name = new_case_name_in(str(""), origin);
    CaseSettings top = problem_case_settings(problem, top_name);
    bool top_suits = suits_its_groups(problem, cases, top_name);
    bool prefers_a_group =
        !top_suits || (case_is_unscored(problem, top_name) && validators_tell_cases_apart(problem));

    for (size_t i = 0; cases && i < cases->cases.count; i++) {
        const char *name = cases->cases.items[i].name;
        CaseSettings own = problem_case_settings(problem, name);
        if (case_is_public(&problem->groups, name))
            continue;
        if (!prefers_a_group && case_settings_equal(&own, &top)) {
            homes_free(homes);
            break;
        }
        add_home_of(homes, problem, cases, name, origin);
    }
    if (cases)
        keep_fit_homes(homes, problem, cases, origin);
    if (!homes->count && top_suits)
        PUSH(homes, (Home){text_copy(""), .settings = top});
}

void homes_free(Homes *homes)
{
    FOR_EACH (home, homes)
        free(home->prefix);
    free(homes->items);
    *homes = (Homes){0};
}
