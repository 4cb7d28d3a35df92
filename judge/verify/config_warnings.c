#include "verify/config_warnings.h"

#include "generate/as_planned.h"

static void check_patterns(const char *key, const Strings *patterns, const Strings *names,
                           const char *noun, Strings *warnings)
{
    FOR_EACH (pattern, patterns) {
        bool used = false;
        FOR_EACH (name, names)
            used = used || name_matches(&(Strings){pattern, 1, 0}, *name);
        if (!used)
            PUSH(warnings, text_format("\"%s\" under `%s` matches no %s", *pattern, key, noun));
    }
}

static void warn_of_untidy_cases(Verification *result)
{
    const char *first = NULL;
    size_t count = 0;

    for (size_t i = 0; i < result->cases.cases.count; i++)
        if (result->audits[i].tidied && !count++)
            first = result->cases.cases.items[i].name;
    if (count)
        PUSH(&result->warnings, text_format("the validator takes %zu input%s, such as %s, only "
                                            "once line ends and spaces are tidied",
                                            count, count == 1 ? "" : "s", first));
}

bool config_warnings_find(const Problem *problem, Verification *result, Error *err)
{
    AUTO(Text) unscored = describe_unscored(problem, &result->cases);
    AUTO(Text) strays = cases_describe_strays(&result->cases);
    AUTO(Strings) cases = {0};
    AUTO(Strings) features = {0};
    AUTO(Strings) files = {0};

    if (path_is_folder(problem->submissions) && !folder_walk(problem->submissions, &files, err))
        return false;
    FOR_EACH (solution, &result->solutions) /* Some are folders. */
        strings_add(&files, path_below(solution->submission.path, problem->submissions));
    FOR_EACH (item, &result->cases.cases)
        strings_add(&cases, item->name);
    FOR_EACH (spread, &result->spreads)
        strings_add(&features, spread->feature.name);
    if (problem_validates(problem))
        warn_of_untidy_cases(result);
    if (strays)
        strings_add(&result->warnings, strays);
    if (unscored)
        strings_add(&result->warnings, unscored);
    for (size_t i = 0; i <= problem->overrides.count; i++) {
        AUTO(Text) doubt = comparison_doubt(i ? &problem->overrides.items[i - 1].settings.comparison
                                              : &problem->comparison);
        if (doubt)
            strings_add(&result->warnings, doubt);
    }
    FOR_EACH (override, &problem->overrides)
        check_patterns("overrides", &override->cases, &cases, "case", &result->warnings);
    FOR_EACH (rule, &problem->expectations) {
        check_patterns("expect", &rule->solutions, &files, "solution", &result->warnings);
        check_patterns("expect", &rule->cases, &cases, "case", &result->warnings);
    }
    FOR_EACH (group, &problem->groups)
        check_patterns("require_pass", &group->required, &cases, "case", &result->warnings);
    check_patterns("no_output", &problem->no_output, &cases, "case", &result->warnings);
    check_patterns("maximize", &problem->maximize, &features, "feature", &result->warnings);
    if (!plan_compare(problem, &result->cases, &result->outdated, err))
        return false;
    if (result->outdated)
        strings_add(&result->warnings, result->outdated);
    return true;
}
