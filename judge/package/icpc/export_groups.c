#include "package/icpc/export_groups.h"

#include "package/imported.h"
#include "run/problem/checker.h"
#include "run/problem/load_case.h"

#include <math.h>

enum { LARGEST_FACTOR = 1000 };

static bool are_whole(const Export *export, int factor)
{
    FOR_EACH (group, &export->verified.scheme.groups)
        if (fabs(group->points * factor - round(group->points * factor)) >= 1e-5)
            return false;
    return true;
}

int export_point_factor(const Export *export)
{
    int factor = 1;

    while (!export->legacy && factor < LARGEST_FACTOR && !are_whole(export, factor))
        factor++;
    return factor;
}

char *export_group_folder(const char *name)
{
    AUTO(Text) safe = package_file_name(name);

    return path_join("secret", safe);
}

json_t *export_grader(Export *export, Grader grader, const char *folder)
{
    grader.folder = arena_keep(&export->verified.arena, text_copy(folder));
    grader.gives_scores = true;
    grader.ignores_sample &= !*folder;
    PUSH(&export->graders, grader);
    return grader_json(&grader);
}

static json_int_t whole_points(const Export *export, const Group *group)
{
    return llround(group->points * export_point_factor(export));
}

/* The case's, with the checker's own full mark filled in. The adapter gives shares. */
static CaseSettings case_scoring(const Export *export, size_t index)
{
    const Problem *problem = export->roles->problem;
    CaseSettings own = problem_case_settings(problem, export->verified.scheme.cases.items[index]);
    double full =
        own.full_points > 0 ? own.full_points : problem->programs[ROLE_CHECKER].full_points;

    if (export->adapts_checker)
        return (CaseSettings){.scores = export->has_part_marks ? SCORES_BOUNDED : SCORES_NONE};
    return (CaseSettings){.scores = !own.scores && full > 0 ? SCORES_BOUNDED : own.scores,
                          .full_points = full};
}

/* That of its first case. */
static CaseSettings scoring_of(const Export *export, size_t group)
{
    size_t first = 0;

    while (!(export->verified.scheme.members[first] >> group & 1))
        first++;
    return case_scoring(export, first);
}

static bool has_unscored(const Scheme *scheme)
{
    for (size_t i = 0; i < scheme->cases.count; i++)
        if (!scheme->members[i] && !case_is_sample(scheme->cases.items[i]))
            return true;
    return false;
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
static bool is_lone_and_required(const Scheme *scheme)
{
    for (size_t i = 0; i < scheme->cases.count; i++)
        if (scheme->members[i] && !scheme->required_by[i])
            return false;
    return scheme->groups.count == 1 && !has_unscored(scheme);
}

static bool legacy_requires(const Scheme *scheme, size_t index)
{
    return case_is_sample(scheme->cases.items[index]) ? all_require_samples(scheme)
                                                      : is_lone_and_required(scheme);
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

static Grader legacy_grader(const Group *group, double count, bool averages)
{
    Grader grader = DEFAULT_GRADER;

    grader.combine = !group->per_case ? COMBINE_MIN : averages ? COMBINE_AVG : COMBINE_SUM;
    grader.continues = group->per_case && !group->stops_at_failure;
    grader.accept_score = grader.combine == COMBINE_SUM ? group->points / count : group->points;
    return grader;
}

/* A legacy result has no score unless some group is accepted. That is `require_one_of` if each
 * group that can score without passing names all groups. */
static bool has_legacy_choice(const Scheme *scheme)
{
    FOR_EACH (group, &scheme->groups) {
        FOR_EACH (other, &scheme->groups)
            if ((group->per_case || group->required_groups.count) &&
                !strings_contain(&group->required_groups, other->name))
                return false;
    }
    return !has_unscored(scheme);
}

static bool check_group(const Export *export, size_t group, double ceiling, Error *err)
{
    const Scheme *scheme = &export->verified.scheme;
    const Group *entry = &scheme->groups.items[group];
    CaseSettings scoring = scoring_of(export, group);
    bool is_scored = scoring.scores > SCORES_NONE,
         is_unbounded = scoring.scores == SCORES_UNBOUNDED;
    bool differs = is_scored && (export->adapts_checker
                                     ? export->legacy
                                     : (export->legacy && !is_unbounded) ||
                                           fabs(ceiling - scoring.full_points) > 1e-6 * ceiling);

    for (size_t i = 0; i < scheme->cases.count; i++) {
        CaseSettings own = case_scoring(export, i);
        differs |= (scheme->members[i] >> group & 1) && (is_scored || own.scores > SCORES_NONE) &&
                   !case_settings_judge_alike(&own, &scoring);
    }
    if (differs || (is_unbounded && export_point_factor(export) > 1))
        return error_usage(
            err, "%s: this format would read the checker's scores for the group %s differently",
            entry->place, entry->name);
    if (!export->legacy && entry->stops_at_failure)
        return error_usage(err, "%s: only the legacy format has `stop_at_failure`", entry->place);
    return !entry->required_groups.count || (export->legacy && has_legacy_choice(scheme)) ||
           error_usage(err,
                       "%s: this format has no way to say the `require_one_of` of the group %s",
                       entry->place, entry->name);
}

bool export_group(Export *export, size_t group, bool *chosen, json_t **settings, Error *err)
{
    const Scheme *scheme = &export->verified.scheme;
    const Group *entry = &scheme->groups.items[group];
    CaseSettings scoring = scoring_of(export, group);
    bool is_scored = scoring.scores > SCORES_NONE,
         is_unbounded = scoring.scores == SCORES_UNBOUNDED;
    AUTO(Text) folder = export_group_folder(entry->name);
    double count = 0;

    for (size_t i = 0; i < scheme->cases.count; i++)
        count += chosen[i] = scheme->members[i] >> group & 1;
    bool averages = export->legacy && is_scored && scoring.full_points == entry->points &&
                    !entry->stops_at_failure;
    double ceiling =
        (export->legacy || is_unbounded ? entry->points : (double)whole_points(export, entry)) /
        (entry->per_case && !averages ? count : 1);
    if (export->legacy) {
        Grader grader = legacy_grader(entry, count, averages);
        grader.accepts_any =
            entry->per_case && !entry->required_groups.count && !is_lone_and_required(scheme);
        *settings = export_grader(export, grader, folder);
    } else {
        const char *whole = is_scored ? "min" : "pass-fail";
        *settings = json_pack("{soss}", "max_score",
                              is_unbounded ? json_text("unbounded")
                                           : json_integer(whole_points(export, entry)),
                              "score_aggregation", entry->per_case ? "sum" : whole);
    }
    return check_group(export, group, ceiling, err) &&
           add_requirements(export, group, chosen, *settings, err);
}

json_t *export_unscored_settings(Export *export, const char *folder)
{
    Grader grader = DEFAULT_GRADER;

    grader.accept_score = 0;
    return export->legacy ? export_grader(export, grader, folder)
                          : json_pack("{siss}", "max_score", 0, "score_aggregation", "pass-fail");
}

json_t *export_secret_settings(Export *export)
{
    const Groups *groups = &export->verified.scheme.groups;
    Grader grader = DEFAULT_GRADER;
    json_int_t total = 0;

    grader.continues = grader.accepts_any = true;
    grader.pick = PICK_FIRST_ERROR;
    if (export->legacy)
        return export_grader(export, grader, "secret");
    for (size_t group = 0; group < groups->count; group++) {
        if (scoring_of(export, group).scores == SCORES_UNBOUNDED)
            return json_pack("{ss}", "max_score", "unbounded");
        total += whole_points(export, &groups->items[group]);
    }
    return json_pack("{sI}", "max_score", total);
}

/* Required samples are added to the total, and are worth nothing. */
json_t *export_root_settings(Export *export)
{
    Grader grader = DEFAULT_GRADER;

    grader.continues = grader.ignores_sample = !all_require_samples(&export->verified.scheme);
    return export_grader(export, grader, "");
}

/* A score on a sample is passed over here, so only a run shows whether the checker writes one. */
static bool sample_suits_legacy(const Export *export, size_t index)
{
    const Problem *problem = export->roles->problem;
    const CaseSet *cases = &export->verified.cases;
    AUTO(Ruling) ruling = {0};
    AUTO(Case) item = {0};
    Error objection;

    if (!problem_has(problem, ROLE_CHECKER) || !problem->kind->has_output ||
        !case_load(export->roles, cases, &cases->cases.items[index], &item, &objection))
        return true;
    item.settings.scores = export_validator_scores(export) ? SCORES_UNBOUNDED : SCORES_NONE;
    return roles_check(export->roles, &item, &item.answer, &ruling, &objection);
}

/* In the legacy format, the validator gives the score of every case or of none. */
static bool check_legacy_case(const Export *export, size_t index, Error *err)
{
    const Scheme *scheme = &export->verified.scheme;
    const char *name = scheme->cases.items[index];
    CaseSettings scoring = case_scoring(export, index);
    bool is_scored = scoring.scores > SCORES_NONE, agrees;

    if (scheme->group_nodes) {
        AUTO(Text) folder = path_parent(name);
        agrees = is_scored == export_validator_scores(export) &&
                 (!is_scored ||
                  (scoring.scores == SCORES_UNBOUNDED &&
                   scoring.full_points == graders_find(&scheme->graders, folder)->accept_score));
    } else if (scheme->members[index]) {
        agrees = is_scored || !export_validator_scores(export);
    } else {
        agrees = !export_validator_scores(export) ||
                 (case_is_sample(name) && !all_require_samples(scheme));
    }
    if (agrees && scoring.scores == SCORES_UNSTATED && problem_is_scored(export->roles->problem) &&
        case_is_sample(name))
        agrees = sample_suits_legacy(export, index);
    return agrees ||
           error_usage(err,
                       "%s: the legacy format would read the checker's score for %s differently",
                       export->roles->problem->name, name);
}

bool export_validator_scores(const Export *export)
{
    FOR_EACH (override, &export->roles->problem->overrides)
        if (override->settings.scores == SCORES_UNBOUNDED && !export->adapts_checker)
            return true;
    return false;
}

bool export_check_points(const Export *export, Error *err)
{
    const Scheme *scheme = &export->verified.scheme;
    const Problem *problem = export->roles->problem;

    if (scheme->group_nodes && !export->legacy)
        return error_usage(err,
                           "%s: only the legacy format can score as its `graders` do; add --legacy",
                           problem->name);
    if (!export->legacy && !are_whole(export, export_point_factor(export)))
        return error_usage(
            err, "%s: the format has only whole points, and no factor up to %d makes these whole",
            problem->name, LARGEST_FACTOR);
    for (size_t i = 0; i < scheme->cases.count; i++) {
        const char *name = scheme->cases.items[i];
        if (scheme->group_nodes && !case_is_in_tree(name))
            return error_usage(
                err, "%s: its `graders` have no place for %s; move that case below secret/",
                problem->name, name);
        if (!problem_is_scored(problem) && !export->adapts_checker &&
            case_scoring(export, i).scores > SCORES_NONE)
            return error_usage(err, "%s: a package takes a checker's scores only in `groups`",
                               problem->name);
        if (export->legacy && !check_legacy_case(export, i, err))
            return false;
    }
    return true;
}
