#include "package/icpc/export_groups.h"

#include "package/imported.h"

#include <math.h>

enum { LARGEST_FACTOR = 1000 };

int export_point_factor(const Export *export)
{
    for (int factor = 1; factor < LARGEST_FACTOR && !export->legacy; factor++) {
        bool is_whole = true;
        FOR_EACH (group, &export->verified.scheme.groups)
            is_whole &= fabs(group->points * factor - round(group->points * factor)) < 1e-5;
        if (is_whole)
            return factor;
    }
    return export->legacy ? 1 : LARGEST_FACTOR;
}

static json_int_t whole_points(const Export *export, const Group *group)
{
    return llround(group->points * export_point_factor(export));
}

/* Those of its first case, with the checker's own full mark filled in. */
static CaseSettings scoring_of(const Export *export, size_t group)
{
    const Scheme *scheme = &export->verified.scheme;
    const Problem *problem = export->roles->problem;
    size_t first = 0;

    while (!(scheme->members[first] >> group & 1))
        first++;
    CaseSettings settings = problem_case_settings(problem, scheme->cases.items[first]);
    settings.full_points = settings.full_points > 0 ? settings.full_points
                                                    : problem->programs[ROLE_CHECKER].full_points;
    settings.scores =
        !settings.scores && settings.full_points > 0 ? SCORES_BOUNDED : settings.scores;
    return settings;
}

static bool is_pass_fail(const Export *export, size_t group)
{
    return !export->verified.scheme.groups.items[group].per_case &&
           scoring_of(export, group).scores <= SCORES_NONE;
}

/* Adds the folder if the group requires all of its cases, and marks those. */
static void try_requirement(const Scheme *scheme, size_t group, const char *folder,
                            const Strings *patterns, bool *covered, json_t *names)
{
    for (int pass = 0; pass < 2; pass++) {
        bool is_new = false;
        for (size_t i = 0; i < scheme->cases.count; i++) {
            if (patterns ? !name_matches(patterns, scheme->cases.items[i])
                         : !case_is_sample(scheme->cases.items[i]))
                continue;
            if (!(scheme->required_by[i] >> group & 1))
                return;
            is_new |= !covered[i];
            covered[i] |= pass;
        }
        if (pass && is_new)
            json_array_append_new(names, json_text(folder));
    }
}

static bool all_require_samples(const Scheme *scheme)
{
    for (size_t i = 0; i < scheme->cases.count; i++)
        for (size_t group = 0; group < scheme->groups.count; group++)
            if (case_is_sample(scheme->cases.items[i]) && !(scheme->required_by[i] >> group & 1))
                return false;
    return true;
}

/* A lone group that fails leaves no accepted one, and so no score. */
static bool legacy_requires(const Scheme *scheme, size_t index)
{
    return case_is_sample(scheme->cases.items[index])
               ? all_require_samples(scheme)
               : scheme->groups.count == 1 && scheme->members[index];
}

/* The format can require the samples, and groups that pass or fail and sort earlier. The legacy one
 * can require the samples for all groups at once. */
static bool add_requirements(Export *export, size_t group, bool *chosen, json_t *settings,
                             Error *err)
{
    const Scheme *scheme = &export->verified.scheme;
    const Group *entry = &scheme->groups.items[group];
    bool *covered = arena_allocate(&export->verified.arena, scheme->cases.count, sizeof(bool));
    AUTO(Text) own = package_file_name(entry->name);
    AUTO(Json) names = json_array();

    for (size_t other = 0; other < scheme->groups.count && !export->legacy; other++) {
        AUTO(Text) name = package_file_name(scheme->groups.items[other].name);
        AUTO(Text) folder = path_join("secret", name);
        if (!other)
            try_requirement(scheme, group, "sample", NULL, covered, names);
        if (strcmp(name, own) < 0 && is_pass_fail(export, other) &&
            !scheme->groups.items[other].required.count)
            try_requirement(scheme, group, folder, &scheme->groups.items[other].cases, covered,
                            names);
    }
    for (size_t i = 0; i < scheme->cases.count; i++) {
        if (!(scheme->required_by[i] >> group & 1) || covered[i] ||
            (export->legacy && legacy_requires(scheme, i)))
            continue;
        if (!is_pass_fail(export, group))
            return error_usage(err,
                               "%s: the format has no way to say that the group %s requires %s",
                               entry->place, entry->name, scheme->cases.items[i]);
        chosen[i] = true;
    }
    if (json_array_size(names))
        json_put(settings, "require_pass", json_incref(names));
    return true;
}

static json_t *legacy_settings(const Group *group, double count, bool is_scored, bool averages,
                               bool accepts_any)
{
    /* A result that is not accepted has no score there. */
    AUTO(Text) flags = text_format("%s%s",
                                   !group->per_case ? "min"
                                   : averages       ? "avg"
                                                    : "sum",
                                   accepts_any ? " accept_if_any_accepted" : "");
    json_t *settings = json_pack(
        "{sssoss}", "on_reject", group->per_case && !group->stops_at_failure ? "continue" : "break",
        "accept_score",
        json_amount(group->per_case && !averages ? group->points / count : group->points),
        "grader_flags", flags);

    if (is_scored)
        json_put(settings, "range", json_sprintf("0 %.15g", group->points));
    return settings;
}

bool export_group(Export *export, size_t group, bool *chosen, json_t **settings, Error *err)
{
    const Scheme *scheme = &export->verified.scheme;
    const Group *entry = &scheme->groups.items[group];
    CaseSettings scoring = scoring_of(export, group);
    bool is_scored = scoring.scores > SCORES_NONE,
         is_unbounded = scoring.scores == SCORES_UNBOUNDED;
    bool accepts_any = entry->per_case && !entry->required_groups.count;
    double count = 0;

    for (size_t i = 0; i < scheme->cases.count; i++) {
        count += chosen[i] = scheme->members[i] >> group & 1;
        accepts_any &= !(chosen[i] && (scheme->required_by[i] >> group & 1));
    }
    bool averages = export->legacy && is_scored && scoring.full_points == entry->points;
    double ceiling =
        (export->legacy || is_unbounded ? entry->points : (double)whole_points(export, entry)) /
        (entry->per_case && !averages ? count : 1);
    *settings = export->legacy ? legacy_settings(entry, count, is_scored, averages, accepts_any)
                               : json_pack("{soss}", "max_score",
                                           is_unbounded ? json_text("unbounded")
                                                        : json_integer(whole_points(export, entry)),
                                           "score_aggregation",
                                           entry->per_case ? "sum"
                                           : is_scored     ? "min"
                                                           : "pass-fail");
    if (is_scored &&
        ((export->legacy && !is_unbounded) || fabs(ceiling - scoring.full_points) > 1e-6 * ceiling))
        return error_usage(
            err, "%s: this format would read the checker's scores for the group %s differently",
            entry->place, entry->name);
    if (!export->legacy && entry->stops_at_failure)
        return error_usage(err, "%s: only the legacy format has `stop_at_failure`", entry->place);
    if (!export->legacy && entry->required_groups.count)
        LEAVE_OUT(export, "`require_one_of` is left out, so the group %s may score more",
                  entry->name);
    return add_requirements(export, group, chosen, *settings, err);
}

json_t *export_unscored_settings(const Export *export)
{
    return export->legacy ? legacy_settings(&(Group){0}, 1, false, false, false)
                          : json_pack("{siss}", "max_score", 0, "score_aggregation", "pass-fail");
}

json_t *export_secret_settings(const Export *export)
{
    const Groups *groups = &export->verified.scheme.groups;
    json_int_t total = 0;

    if (export->legacy)
        return json_pack("{ssss}", "on_reject", "continue", "grader_flags",
                         "first_error accept_if_any_accepted");
    for (size_t group = 0; group < groups->count; group++) {
        if (scoring_of(export, group).scores == SCORES_UNBOUNDED)
            return json_pack("{ss}", "max_score", "unbounded");
        total += whole_points(export, &groups->items[group]);
    }
    return json_pack("{sI}", "max_score", total);
}

json_t *export_root_settings(const Export *export)
{
    return json_pack("{ssss}", "on_reject",
                     all_require_samples(&export->verified.scheme) ? "break" : "continue",
                     "grader_flags", "ignore_sample");
}
