#include "package/icpc/import_groups.h"

#include "config/values.h"
#include "package/icpc/legacy_verdicts.h"
#include "results/score.h"

typedef struct {
    Group group;
    bool is_legacy;
    ScoreRule scores; /* For its cases. */
    double full_points;
} GroupPoints;

/* The upper end of its `range`, or 0. */
static double range_top(const Node *range)
{
    AUTO(Strings) ends = node_words(range);
    double top = 0;

    return ends.count == 2 && parse_decimal(str(ends.items[1]), &top) && top > 0 ? top : 0;
}

static bool read_legacy_points(Package *package, const char *folder, double members,
                               GroupPoints *value, Error *err)
{
    const Node *accept, *reject, *flags, *on_reject, *grading, *range;
    Group *group = &value->group;
    double each = 1, lost = 0;

    if (!group_setting(package, folder, "accept_score", true, &accept, err) ||
        !group_setting(package, folder, "reject_score", true, &reject, err) ||
        !group_setting(package, folder, "grader_flags", true, &flags, err) ||
        !group_setting(package, folder, "on_reject", true, &on_reject, err) ||
        !group_setting(package, folder, "grading", true, &grading, err) ||
        !group_setting(package, folder, "range", true, &range, err) ||
        (accept && !field_number(accept, &each, NULL, err)) ||
        (reject && !field_number(reject, &lost, NULL, err)))
        return false;
    bool averages = node_has_word(flags, "avg"),
         is_scored = package->checker_scores && strcmp(folder, "data/sample") != 0;
    value->is_legacy = true;
    group->per_case = !node_has_word(flags, "min");
    group->stops_at_failure =
        group->per_case && members > 1 && !node_has_word(on_reject, "continue");
    double summed = group->per_case && !averages && !node_has_word(flags, "max") ? members : 1;
    group->points = is_scored && range_top(range) > 0 ? range_top(range)
                                                      : (is_scored ? MAX(each, 1) : each) * summed;
    value->scores = is_scored ? SCORES_UNBOUNDED : SCORES_UNSTATED;
    value->full_points = is_scored ? group->points / summed : 0;
    if (lost > 0 || node_has_word(flags, "max") || node_has_word(grading, "custom") ||
        (averages && group->stops_at_failure))
        LEAVE_OUT(package->imported,
                  "%s: a reject_score, `max`, custom graders and an `avg` that breaks off are not "
                  "supported, so its score may differ",
                  folder);
    return true;
}

static bool read_points(Package *package, const char *folder, double members, GroupPoints *value,
                        Error *err)
{
    const Node *points, *aggregation, *nested, *legacy;
    bool is_secret = !strcmp(folder, "data/secret");
    Group *group = &value->group;

    if (!group_setting(package, folder, "max_score", false, &points, err) ||
        !group_setting(package, folder, "score_aggregation", false, &aggregation, err) ||
        !group_setting(package, folder, "scoring", false, &nested, err) ||
        !group_setting(package, folder, "accept_score grader_flags", true, &legacy, err))
        return false;
    /* Packages in the 2023 draft have the keys of either neighbour, or a mapping of their own. */
    points = points ? points : node_get(nested, "score");
    aggregation = aggregation ? aggregation : node_get(nested, "aggregation");
    if (package->format == PACKAGE_LEGACY || (legacy && !points))
        return read_legacy_points(package, folder, members, value, err);
    group->points = is_secret ? FULL_SCORE : 0;
    group->per_case = aggregation ? node_has_word(aggregation, "sum") : is_secret;
    bool is_scored =
        package->custom_checker && (group->per_case || node_has_word(aggregation, "min"));
    bool is_unbounded = points ? node_has_word(points, "unbounded") : !is_secret;
    if (!strcmp(folder, "data/sample"))
        return true;
    if (is_unbounded && !is_scored)
        LEAVE_OUT(package->imported,
                  "%s: a group with no max_score and no scores from a validator scores nothing",
                  folder);
    else if (is_unbounded)
        group->points = group->per_case ? members : 1;
    else if (points && !field_number(points, &group->points, NULL, err))
        return false;
    if (is_unbounded && is_scored)
        LEAVE_OUT(
            package->imported,
            "%s: its score is unbounded, so reports show %g as its most, and scores may pass that",
            folder, group->points);
    value->scores = !package->custom_checker ? SCORES_UNSTATED
                    : !is_scored             ? SCORES_NONE
                    : is_unbounded           ? SCORES_UNBOUNDED
                                             : SCORES_BOUNDED;
    value->full_points = is_scored ? group->points / (group->per_case ? members : 1) : 0;
    return true;
}

/* The cases of the groups that it and `secret` require, and of those that they require in turn. */
static bool add_required(Package *package, const char *group, Strings *cases, Error *err)
{
    AUTO(Strings) groups = {0};

    strings_add(&groups, group);
    for (size_t i = 0; i < groups.count; i++) {
        AUTO(Text) folder = path_join("data", groups.items[i]);
        const Node *further, *inherited;
        if (!group_setting(package, folder, "require_pass", false, &further, err) ||
            !group_setting(package, "data/secret", "require_pass", false, &inherited, err))
            return false;
        AUTO(Strings) names = node_words(further);
        AUTO(Strings) more = node_words(inherited);
        strings_add_all(&names, &more);
        FOR_EACH (name, &names) {
            AUTO(Strings) members = package_cases_below(package, *name);
            if (!members.count && strcmp(*name, "sample") != 0)
                return node_error(further ? further : inherited, err,
                                  "require_pass names %s, which has no case", *name);
            if (strings_contain(&groups, *name))
                continue;
            strings_add(&groups, *name);
            strings_add_all(cases, &members);
        }
    }
    return true;
}

/* Its own cases are left out where failing one costs all its points anyway. */
static bool read_requirements(Package *package, const char *folder, GroupPoints *value, Error *err)
{
    AUTO(Strings) own = package_cases_below(package, folder);
    bool requires_own = value->scores <= SCORES_NONE;
    AUTO(Strings) required = {0};
    AUTO(Strings) one_of = {0};
    AUTO(Strings) ordered = {0};
    Strings names = {0};

    if (!add_required(package, folder, &required, err) ||
        (value->is_legacy && !legacy_requirements(package, folder, &required, &one_of, err)))
        return false;
    FOR_EACH (name, &own)
        requires_own &= strings_contain(&required, *name);
    value->group.per_case &= !requires_own;
    value->group.stops_at_failure &= !requires_own;
    bool is_all_or_nothing = !value->group.per_case;
    FOR_EACH (name, &package->cases)
        if (strings_contain(&required, *name) && !(is_all_or_nothing && path_within(*name, folder)))
            strings_add(&ordered, *name);
    for (size_t i = 0; i < one_of.count && !is_all_or_nothing; i++)
        strings_add(&names, path_below(one_of.items[i], "secret"));
    value->group.required = imported_case_patterns(package->imported, &package->cases, &ordered);
    value->group.required_groups = strings_keep(&package->imported->arena, names);
    return true;
}

static bool add_group(Package *package, const char *group, Error *err)
{
    AUTO(Text) folder = path_join("data", group);
    AUTO(Strings) members = package_cases_below(package, group);
    Imported *imported = package->imported;
    GroupPoints value = {0};

    if (!members.count || !read_points(package, folder, (double)members.count, &value, err))
        return !members.count;
    if (!strcmp(group, "sample") && value.group.points <= 0)
        return true;
    value.group.name = imported_keep(imported, path_below(group, "secret"));
    value.group.cases = imported_case_patterns(imported, &package->cases, &members);
    for (size_t i = 0; i < package->cases.count; i++) {
        if (path_within(package->cases.items[i], group)) {
            package->case_settings[i].scores = value.scores;
            package->case_settings[i].full_points = value.full_points;
        }
    }
    if (!read_requirements(package, group, &value, err))
        return false;
    PUSH(&imported->problem.groups, value.group);
    return true;
}

static bool has_settings_below(const Package *package, const char *folder)
{
    FOR_EACH (entry, &package->files->entries)
        if (path_within(entry->name, folder) &&
            text_ends_with(path_below(entry->name, folder), "/testdata.yaml"))
            return true;
    return false;
}

/* The groups whose points add up to this one's: itself, if it has none. */
static bool find_groups(Package *package, const char *group, Strings *groups, Error *err)
{
    AUTO(Text) parent = path_join("data", group);
    AUTO(Strings) children = contents_list(package->files, parent);
    const Node *flags;
    bool has_loose_cases = false;
    size_t before = groups->count;

    if (!group_setting(package, parent, "score_aggregation grader_flags", true, &flags, err))
        return false;
    for (size_t i = 0; i < children.count && !node_has_word(flags, "pass-fail"); i++) {
        char *const *child = &children.items[i];
        AUTO(Text) folder = path_join(parent, *child);
        AUTO(Text) settings = path_join(folder, "test_group.yaml");
        has_loose_cases |= text_ends_with(*child, ".in");
        if (contents_find(package->files, folder) || text_ends_with(folder, ".files") ||
            (package->format == PACKAGE_2025 && !contents_find(package->files, settings)))
            continue;
        if (!has_settings_below(package, folder))
            strings_add(groups, path_below(folder, "data"));
        else if (!find_groups(package, path_below(folder, "data"), groups, err))
            return false;
    }

    if (groups->count == before)
        strings_add(groups, group);
    else if (has_loose_cases || node_has_word(flags, "min") || node_has_word(flags, "max") ||
             node_has_word(flags, "avg"))
        LEAVE_OUT(package->imported,
                  "%s: only a sum of its groups is supported, so scores may differ", parent);

    return true;
}

bool import_groups(Package *package, Error *err)
{
    Groups *made = &package->imported->problem.groups;
    AUTO(Strings) groups = {0};
    const Node *flags;

    if (!find_groups(package, "secret", &groups, err) ||
        !group_setting(package, "data", "grader_flags", false, &flags, err) ||
        (!node_has_word(flags, "ignore_sample") && !add_group(package, "sample", err)))
        return false;
    FOR_EACH (group, &groups)
        if (!add_group(package, *group, err))
            return false;
    /* A folder that is split into groups of its own is none. */
    FOR_EACH (group, made)
        FOR_EACH (name, &group->required_groups)
            if (!groups_find(made, *name))
                group->required_groups.count = 0;
    return true;
}
