#include "package/icpc/import_groups.h"

#include "grade/results/score.h"

#include <math.h>

typedef enum { AGGREGATE_PASS_FAIL, AGGREGATE_SUM, AGGREGATE_MIN, AGGREGATE_COUNT } Aggregation;

/* What `secret` or one of its groups says of its points. */
typedef struct {
    const char *name; /* Such as secret/g1. */
    Aggregation aggregation;
    double most; /* Infinite if it is unbounded. */
} Scoring;

typedef ARRAY(Scoring) Scorings;

static bool read_aggregation(const Node *node, Aggregation *aggregation, Error *err)
{
    static const char *const names[AGGREGATE_COUNT] = {"pass-fail", "sum", "min"};

    for (*aggregation = 0; *aggregation < AGGREGATE_COUNT; ++*aggregation)
        if (str_is(str(node->text), names[*aggregation]))
            return true;
    return node_error(node, err, "expected pass-fail, sum or min");
}

static bool read_scoring(Package *package, const char *name, Scoring *scoring, Error *err)
{
    AUTO(Text) folder = path_join("data", name);
    const Node *points, *aggregation, *nested, *older;
    bool is_secret = !strcmp(name, "secret");

    if (!group_setting(package, folder, "max_score", false, &points, err) ||
        !group_setting(package, folder, "score_aggregation", false, &aggregation, err) ||
        !group_setting(package, folder, "scoring", false, &nested, err) ||
        !group_setting(package, folder, "accept_score reject_score grader_flags grading", true,
                       &older, err))
        return false;
    if (older)
        return node_error(
            older, err,
            "this is the legacy format's grading, and the package is scored by max_score");
    /* An early form of the 2023 draft has a mapping of its own. */
    points = points ? points : node_get(nested, "score");
    aggregation = aggregation ? aggregation : node_get(nested, "aggregation");
    *scoring = (Scoring){imported_keep(package->imported, name),
                         is_secret ? AGGREGATE_SUM : AGGREGATE_PASS_FAIL,
                         is_secret && !points ? FULL_SCORE : INFINITY};
    return (!aggregation || read_aggregation(aggregation, &scoring->aggregation, err)) &&
           (!points || node_has_word(points, "unbounded") ||
            field_number(points, &scoring->most, NULL, err));
}

/* Whether the folder has settings of its own. In the draft, one with none is a group too. */
static bool is_group(const Package *package, const char *name)
{
    AUTO(Text) settings = text_format("data/%s/test_group.yaml", name);

    return package->format != PACKAGE_2025 || contents_find(package->files, settings);
}

static bool refuse_nested(const Package *package, const char *group, Error *err)
{
    AUTO(Text) folder = path_join("data", group);

    FOR_EACH (document, &package->documents)
        if (path_within(document->name, folder) &&
            strchr(path_below(document->name, folder), '/') &&
            (node_get(document->root, "max_score") || node_get(document->root, "scoring") ||
             node_get(document->root, "score_aggregation") ||
             node_get(document->root, "require_pass")))
            return node_error(document->root, err,
                              "only a folder directly in data/secret can be a group");
    return true;
}

static bool find_groups(Package *package, Scorings *groups, Error *err)
{
    AUTO(Strings) cases = package_cases_below(package, "secret");
    const char *loose = NULL;

    FOR_EACH (name, &cases) {
        const char *slash = strchr(path_below(*name, "secret"), '/');
        AUTO(Text) folder = slash ? str_copy((Str){*name, (size_t)(slash - *name)}) : NULL;
        Scoring scoring;
        if (groups->count && path_within(*name, groups->items[groups->count - 1].name))
            continue;
        if (folder && !refuse_nested(package, folder, err))
            return false;
        if (!folder || !is_group(package, folder))
            loose = *name;
        else if (read_scoring(package, folder, &scoring, err))
            PUSH(groups, scoring);
        else
            return false;
    }
    return !loose || !groups->count ||
           error_usage(err, "%s: data/secret has groups, and %s is in none of them",
                       package->files->path, loose);
}

/* Adds the cases of the groups that it and `secret` require, and of those that they require in
 * turn. */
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

/* Sets how the validator's scores are read for its cases, and gives the full mark of each. */
static bool settle_cases(Package *package, const Scoring *scoring, double *full, Error *err)
{
    AUTO(Strings) members = package_cases_below(package, scoring->name);
    bool is_scored = package->custom_checker && scoring->aggregation != AGGREGATE_PASS_FAIL;
    bool is_unbounded = isinf(scoring->most);

    if (is_unbounded && !is_scored)
        return error_usage(err,
                           "%s: data/%s needs a max_score, since no validator gives it a score",
                           package->files->path, scoring->name);
    if (is_unbounded)
        LEAVE_OUT(package->imported,
                  "data/%s: its score is unbounded, so reports show 1 for each case as its most, "
                  "and scores may pass that",
                  scoring->name);
    *full = is_unbounded ? 1
                         : scoring->most /
                               (scoring->aggregation == AGGREGATE_SUM ? (double)members.count : 1);
    for (size_t i = 0; i < package->cases.count && package->custom_checker; i++) {
        if (!path_within(package->cases.items[i], scoring->name))
            continue;
        package->case_settings[i].scores = !is_scored     ? SCORES_NONE
                                           : is_unbounded ? SCORES_UNBOUNDED
                                                          : SCORES_BOUNDED;
        package->case_settings[i].full_points = is_scored ? *full : 0;
    }
    return true;
}

static bool add_group(Package *package, const Scoring *scoring, const Strings *required, Error *err)
{
    Imported *imported = package->imported;
    AUTO(Strings) members = package_cases_below(package, scoring->name);
    AUTO(Strings) others = {0};
    bool sums = scoring->aggregation == AGGREGATE_SUM;
    double full;

    if (!settle_cases(package, scoring, &full, err))
        return false;
    FOR_EACH (name, &package->cases)
        if (strings_contain(required, *name) && !path_within(*name, scoring->name))
            strings_add(&others, *name);
    double points =
        isinf(scoring->most) ? full * (sums ? (double)members.count : 1) : scoring->most;
    PUSH(&imported->problem.groups,
         (Group){imported_keep(imported, path_below(scoring->name, "secret")),
                 imported_case_patterns(imported, &package->cases, &members), points, sums,
                 .required = imported_case_patterns(imported, &package->cases, &others)});
    return true;
}

static bool add_sum(Package *package, const Scoring *secret, const Scorings *groups, Error *err)
{
    double total = 0;

    FOR_EACH (group, groups) {
        AUTO(Strings) required = {0};
        if (!add_required(package, group->name, &required, err) ||
            !add_group(package, group, &required, err))
            return false;
        total += group->most;
    }
    return total <= secret->most + 1e-6 ||
           error_usage(err,
                       "%s: the groups in data/secret can score %g, and its max_score is only %g",
                       package->files->path, total, secret->most);
}

/* `secret` is one group. All that its own groups require counts for it. */
static bool add_whole(Package *package, const Scoring *secret, const Scorings *groups, Error *err)
{
    AUTO(Strings) required = {0};

    FOR_EACH (group, groups)
        if (!add_required(package, group->name, &required, err))
            return false;
    return add_required(package, "secret", &required, err) &&
           add_group(package, secret, &required, err);
}

/* The least of the groups' scores takes graders. A required group passes or fails, so failing it
 * makes the least 0 as it is. That leaves the samples, which the root can require. */
static bool add_least(Package *package, const Scoring *secret, const Scorings *groups, Error *err)
{
    Graders *graders = &package->imported->problem.graders;
    Grader plain = DEFAULT_GRADER;
    AUTO(Strings) required = {0};
    bool requires_samples = false;

    plain.continues = plain.gives_scores = true;
    FOR_EACH (group, groups) {
        Grader own = plain;
        if (!settle_cases(package, group, &own.accept_score, err) ||
            !add_required(package, group->name, &required, err))
            return false;
        own.folder = group->name;
        own.combine = group->aggregation == AGGREGATE_SUM ? COMBINE_SUM : COMBINE_MIN;
        PUSH(graders, own);
    }
    FOR_EACH (name, &required) {
        requires_samples |= path_within(*name, "sample");
        FOR_EACH (group, groups)
            if (path_within(*name, group->name) && group->aggregation != AGGREGATE_PASS_FAIL)
                return error_usage(err, "%s: data/%s is required, so it must be pass-fail",
                                   package->files->path, group->name);
    }
    Grader root = plain, least = plain;
    root.accept_score = 0;
    root.ignores_sample = !requires_samples;
    least.folder = secret->name;
    least.combine = COMBINE_MIN;
    least.pick = PICK_ALWAYS_ACCEPT;
    least.most = secret->most;
    PUSH(graders, least);
    PUSH(graders, root);
    return true;
}

bool import_groups(Package *package, Error *err)
{
    AUTO(Strings) cases = package_cases_below(package, "secret");
    Scorings groups = {0};
    Scoring secret;
    bool read = read_scoring(package, "secret", &secret, err) && find_groups(package, &groups, err);

    arena_keep(&package->arena, groups.items);
    if (!read)
        return false;
    if (!cases.count)
        return error_usage(err, "%s is scored, and has no case in data/secret",
                           package->files->path);
    if (!groups.count || secret.aggregation == AGGREGATE_PASS_FAIL)
        return add_whole(package, &secret, &groups, err);
    return (secret.aggregation == AGGREGATE_SUM ? add_sum : add_least)(package, &secret, &groups,
                                                                       err);
}
