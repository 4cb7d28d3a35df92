#include "package/icpc/import_graders.h"

#include "base/paths.h"
#include "grade/results/case_tree.h"
#include "package/icpc/plain_groups.h"

#include <math.h>

static bool refuse_custom(const Node *settings, Error *err)
{
    const Node *grading = node_get(settings, "grading");

    return !grading || str_is(str(grading->text), "default") ||
           node_error(grading, err,
                      "a custom grader is not supported, so the score cannot be computed");
}

/* What problem.yaml has under `grading` comes before the settings of any folder. */
static bool read_general(const Package *package, Grader *grader, Error *err)
{
    const Node *general = node_get(package->settings, "grading"),
               *on_reject = node_get(general, "on_reject");

    if (!grader_read_scores(general, grader, err))
        return false;
    if (node_has_word(on_reject, "first_error") || node_has_word(on_reject, "grade"))
        grader->continues = node_has_word(on_reject, "grade");
    else if (on_reject && !node_has_word(on_reject, "worst_error"))
        return node_error(on_reject, err, "expected first_error, worst_error or grade");
    return true;
}

/* In a problem without points, gauntlet accepts only what passes every case. */
static bool check_pass_fail(const Package *package, const Node *flags, const Grader *grader,
                            Error *err)
{
    AUTO(Strings) samples = package_cases_below(package, "sample");

    return package->scoring || !flags ||
           (grader->pick != PICK_ALWAYS_ACCEPT && !grader->accepts_any &&
            !(grader->ignores_sample && samples.count)) ||
           node_error(flags, err,
                      "these flags accept a submission that fails a case, which is supported only "
                      "with `type: scoring`");
}

/* The grader starts as that of the folder above. */
static bool read_folder(Package *package, const char *folder, Grader *grader, Error *err)
{
    static const char *const files[] = {"testdata.yaml", "test_group.yaml"};
    AUTO(Text) path = *folder ? path_join("data", folder) : text_copy("data");

    grader->folder = imported_keep(package->imported, folder);
    grader->ignores_sample = false;
    for (size_t i = 0; i < COUNT(files); i++) {
        AUTO(Text) name = path_join(path, files[i]);
        const Node *settings;
        if (!contents_find(package->files, name))
            continue;
        if (!package_read_yaml(package, name, &settings, err) || !refuse_custom(settings, err) ||
            !grader_read(settings, grader, err) ||
            !check_pass_fail(package, node_get(settings, "grader_flags"), grader, err))
            return false;
        if (grader->ignores_sample && *folder)
            return node_error(node_get(settings, "grader_flags"), err,
                              "ignore_sample is allowed only in data/testdata.yaml");
        if (node_get(settings, "require_pass"))
            return node_error(node_get(settings, "require_pass"), err,
                              "require_pass does not go with the legacy format's grading");
    }
    grader->gives_scores = package->scoring;
    return read_general(package, grader, err);
}

/* Adds a grader for the folder, and for each below it. */
static bool read_folders(Package *package, const CaseTree *tree, size_t node, Grader grader,
                         Graders *graders, Error *err)
{
    if (!read_folder(package, tree->items[node].name, &grader, err))
        return false;
    PUSH(graders, grader);
    FOR_EACH_CHILD (child, tree, node)
        if (!tree->items[child].is_case &&
            !read_folders(package, tree, child, grader, graders, err))
            return false;
    return true;
}

/* The validator's score stands as it is, so a case's full mark says only what reports show as the
 * most. The folder's range is the best hint at that. */
static double full_mark(const CaseTree *tree, size_t node)
{
    const Grader *grader = tree->items[node].grader;
    double children = 0;

    FOR_EACH_CHILD (child, tree, node)
        children++;
    if (isinf(grader->most) || grader->most <= 0)
        return MAX(grader->accept_score, 1);
    return grader->most / (grader->combine == COMBINE_SUM ? children : 1);
}

/* A legacy validator must write a score or must not. In the later formats it may. */
static void settle_validator_scores(Package *package, const CaseTree *tree, Graders *graders)
{
    Grader *grader = graders->items;

    for (size_t node = 0; node < tree->count; node++) {
        if (tree->items[node].is_case)
            continue;
        if (package->checker_scores)
            grader->accept_score = full_mark(tree, node);
        FOR_EACH_CHILD (child, tree, node) {
            if (!tree->items[child].is_case)
                continue;
            CaseSettings *settings = &package->case_settings[tree->items[child].case_index];
            settings->scores = package->checker_scores             ? SCORES_UNBOUNDED
                               : package->format == PACKAGE_LEGACY ? SCORES_NONE
                                                                   : SCORES_BOUNDED;
            settings->full_points = settings->scores == SCORES_NONE ? 0 : grader->accept_score;
        }
        grader++;
    }
}

/* Keeps those that differ from the nearest above them. Beside groups, they only pick a verdict. */
static void keep_graders(Problem *problem, const Graders *graders, bool give_scores)
{
    FOR_EACH (grader, graders) {
        Grader above = *graders_find(&problem->graders, grader->folder), own = *grader;
        own.gives_scores = give_scores;
        own.combine = give_scores ? own.combine : COMBINE_SUM;
        above.ignores_sample = false;
        AUTO(Json) inherited = grader_json(&above);
        AUTO(Json) wanted = grader_json(&own);
        if (!json_equal(inherited, wanted))
            PUSH(&problem->graders, own);
    }
}

bool import_graders(Package *package, Error *err)
{
    Problem *problem = &package->imported->problem;
    AUTO(CaseTree) folders = case_tree_of(&(Graders){0}, &package->cases);
    Graders graders = {0};
    bool read = read_folders(package, &folders, 0, DEFAULT_GRADER, &graders, err);

    arena_keep(&package->arena, graders.items);
    if (!read)
        return false;
    AUTO(CaseTree) tree = case_tree_of(&graders, &package->cases);
    bool validator_scores = package->scoring && package->custom_checker &&
                            (package->checker_scores || package->format != PACKAGE_LEGACY);
    if (package->scoring && package->custom_checker)
        settle_validator_scores(package, &tree, &graders);
    if (package->scoring && !validator_scores)
        plain_groups_find(package->imported, &tree, &package->cases);
    keep_graders(problem, &graders, package->scoring && !problem->groups.count);
    return true;
}
