#include "package/icpc/import_groups.h"

#include "results/score.h"

typedef struct {
    Package *package;
    const Strings *cases;
} Grouping;

typedef struct {
    double points;
    bool per_case;
    Strings required; /* Groups that must be passed first. */
} GroupPoints;

static Strings cases_below(const Grouping *grouping, const char *group)
{
    Strings members = {0};

    FOR_EACH (name, grouping->cases)
        if (path_within(*name, group) && strcmp(*name, group) != 0)
            strings_add(&members, *name);
    return members;
}

static bool has_flag(const Node *flags, const char *flag)
{
    AUTO(Strings) words = node_words(flags);
    return strings_contain(&words, flag);
}

static bool read_legacy_points(Grouping *grouping, const char *folder, size_t members,
                               GroupPoints *value, Error *err)
{
    Package *package = grouping->package;
    const Node *accept, *reject, *flags, *on_reject, *grading;
    double each = 1, lost = 0;

    if (!group_setting(package, folder, "accept_score", true, &accept, err) ||
        !group_setting(package, folder, "reject_score", true, &reject, err) ||
        !group_setting(package, folder, "grader_flags", true, &flags, err) ||
        !group_setting(package, folder, "on_reject", true, &on_reject, err) ||
        !group_setting(package, folder, "grading", true, &grading, err) ||
        (accept && !field_number(accept, &each, NULL, err)) ||
        (reject && !field_number(reject, &lost, NULL, err)))
        return false;
    value->per_case = !has_flag(flags, "min");
    value->points = value->per_case && !has_flag(flags, "avg") && !has_flag(flags, "max")
                        ? each * (double)members
                        : each;
    if (lost > 0 || has_flag(flags, "max") || has_flag(grading, "custom"))
        LEAVE_OUT(package->imported,
                  "%s: a reject_score, `max` and custom graders are not supported, so its score "
                  "may differ",
                  folder);
    else if (value->per_case && each > 0 && members > 1 && !has_flag(on_reject, "continue"))
        LEAVE_OUT(package->imported,
                  "%s: `on_reject: break` is not supported, so cases after a failure score too",
                  folder);
    return true;
}

static bool read_points(Grouping *grouping, const char *folder, size_t members, GroupPoints *value,
                        Error *err)
{
    Package *package = grouping->package;
    const Node *points, *aggregation, *nested, *required, *legacy;
    bool is_secret = !strcmp(folder, "data/secret");

    if (!group_setting(package, folder, "max_score", false, &points, err) ||
        !group_setting(package, folder, "score_aggregation", false, &aggregation, err) ||
        !group_setting(package, folder, "scoring", false, &nested, err) ||
        !group_setting(package, folder, "require_pass", false, &required, err) ||
        !group_setting(package, folder, "accept_score grader_flags", true, &legacy, err))
        return false;
    /* Packages in the 2023 draft have the keys of either neighbour, or a mapping of their own. */
    points = points ? points : node_get(nested, "score");
    aggregation = aggregation ? aggregation : node_get(nested, "aggregation");
    if (package->format == PACKAGE_LEGACY || (legacy && !points))
        return read_legacy_points(grouping, folder, members, value, err);
    value->points = is_secret ? FULL_SCORE : 0;
    value->per_case = aggregation ? has_flag(aggregation, "sum") : is_secret;
    value->required = node_words(required);
    if (!strcmp(folder, "data/sample"))
        return true;
    if (points ? has_flag(points, "unbounded") : !is_secret) {
        LEAVE_OUT(package->imported,
                  "%s: a group without a max_score is not supported, and scores nothing", folder);
        return true;
    }
    return !points || field_number(points, &value->points, NULL, err);
}

/* The cases of the required groups, and of those that they require in turn. */
static bool add_required(Grouping *grouping, Strings *required, Strings *members, Error *err)
{
    for (size_t i = 0; i < required->count; i++) {
        AUTO(Text) folder = path_join("data", required->items[i]);
        AUTO(Strings) cases = cases_below(grouping, required->items[i]);
        const Node *further;
        if (!group_setting(grouping->package, folder, "require_pass", false, &further, err))
            return false;
        AUTO(Strings) names = node_words(further);
        FOR_EACH (name, &names)
            if (!strings_contain(required, *name))
                strings_add(required, *name);
        strings_add_all(members, &cases);
    }
    return true;
}

static bool add_group(Grouping *grouping, const char *group, Error *err)
{
    AUTO(Text) folder = path_join("data", group);
    AUTO(Strings) members = cases_below(grouping, group);
    Imported *imported = grouping->package->imported;
    GroupPoints value = {0};
    bool read = !members.count || read_points(grouping, folder, members.count, &value, err);
    AUTO(Strings) required = value.required;

    if (!read || !members.count || (!strcmp(group, "sample") && value.points <= 0))
        return read;
    if (value.per_case && required.count)
        LEAVE_OUT(
            grouping->package->imported,
            "%s: require_pass is not supported together with `sum`, so its score may be too high",
            folder);
    if (!value.per_case && !add_required(grouping, &required, &members, err))
        return false;
    PUSH(&imported->problem.groups,
         (Group){imported_keep(imported, path_below(group, "secret")),
                 imported_case_patterns(imported, grouping->cases, &members), value.points,
                 .per_case = value.per_case});
    return true;
}

static bool has_settings_below(const Package *package, const char *folder)
{
    FOR_EACH (entry, &package->entries)
        if (path_within(entry->name, folder) &&
            text_ends_with(path_below(entry->name, folder), "/testdata.yaml"))
            return true;
    return false;
}

/* The groups whose points add up to this one's: itself, if it has none. */
static bool find_groups(Package *package, const char *group, Strings *groups, Error *err)
{
    AUTO(Text) parent = path_join("data", group);
    AUTO(Strings) children = package_list(package, parent);
    const Node *flags, *on_reject, *legacy;
    bool has_loose_cases = false;
    size_t before = groups->count;

    FOR_EACH (child, &children) {
        AUTO(Text) folder = path_join(parent, *child);
        AUTO(Text) settings = path_join(folder, "test_group.yaml");
        has_loose_cases |= text_ends_with(*child, ".in");
        if (package_find(package, folder) ||
            (package->format == PACKAGE_2025 && !package_find(package, settings)))
            continue;
        if (!has_settings_below(package, folder))
            strings_add(groups, path_below(folder, "data"));
        else if (!find_groups(package, path_below(folder, "data"), groups, err))
            return false;
    }
    if (!group_setting(package, parent, "score_aggregation grader_flags", true, &flags, err) ||
        !group_setting(package, parent, "on_reject", true, &on_reject, err) ||
        !group_setting(package, parent, "accept_score grader_flags", true, &legacy, err))
        return false;
    if (groups->count == before)
        strings_add(groups, group);
    else if (has_loose_cases || has_flag(flags, "min") || has_flag(flags, "max") ||
             has_flag(flags, "avg") || has_flag(flags, "pass-fail"))
        LEAVE_OUT(package->imported,
                  "%s: only a sum of its groups is supported, so scores may differ", parent);
    else if (groups->count > before + 1 && (package->format == PACKAGE_LEGACY || legacy) &&
             !has_flag(on_reject, "continue"))
        LEAVE_OUT(package->imported,
                  "%s: `on_reject: break` is not supported, so groups after a failure score too",
                  parent);
    return true;
}

bool import_groups(Package *package, const Strings *cases, Error *err)
{
    Grouping grouping = {package, cases};
    AUTO(Strings) groups = {0};
    const Node *flags;

    if (!find_groups(package, "secret", &groups, err) ||
        !group_setting(package, "data", "grader_flags", false, &flags, err) ||
        (!has_flag(flags, "ignore_sample") && !add_group(&grouping, "sample", err)))
        return false;
    FOR_EACH (group, &groups)
        if (!add_group(&grouping, *group, err))
            return false;
    if (package->custom_checker && package->format != PACKAGE_LEGACY)
        LEAVE_OUT(package->imported,
                  "if the output validator gives partial scores, those are not read: an "
                  "accepted case gets its full points");
    return true;
}
