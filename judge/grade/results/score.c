#include "grade/results/score.h"

#include "workspace/cases/names.h"

#include <math.h>

/* Whether its score is the sum of its children's, all of which are folders. */
static bool is_sum_of_folders(const CaseTree *tree, size_t node)
{
    size_t count = 0;

    FOR_EACH_CHILD (child, tree, node)
        if (tree->items[child].is_case || ++count == MOST_GROUPS)
            return false;
    return tree->items[node].grader->combine == COMBINE_SUM;
}

static void add_folder_group(Scheme *scheme, size_t node)
{
    const CaseNode *folder = &scheme->tree.items[node];
    const char *name = path_below(folder->name, "secret");
    Strings patterns = {0};

    for (size_t i = node; i < folder->end; i++)
        if (scheme->tree.items[i].is_case)
            scheme->members[scheme->tree.items[i].case_index] |= 1ULL << scheme->groups.count;
    PUSH(&patterns, path_join(folder->name, "*"));
    scheme->group_nodes[scheme->groups.count] = node;
    scheme->groups.items[scheme->groups.count++] =
        (Group){!node                         ? "all"
                : strcmp(name, "sample") != 0 ? name
                                              : folder->name,
                strings_keep(&scheme->arena, patterns), case_tree_most(&scheme->tree, node),
                .per_case = folder->grader->combine != COMBINE_MIN};
}

/* Reports show the folders whose scores add up to the total. */
static void group_by_folders(Scheme *scheme)
{
    const CaseTree *tree = &scheme->tree;
    bool ignores_sample = tree->items[0].grader->ignores_sample;

    scheme->groups = (Groups){arena_allocate(&scheme->arena, MOST_GROUPS, sizeof(Group)), 0, 0};
    scheme->group_nodes = arena_allocate(&scheme->arena, MOST_GROUPS, sizeof(size_t));
    if (tree->count == 1 || (!ignores_sample && !is_sum_of_folders(tree, 0))) {
        add_folder_group(scheme, 0);
        return;
    }
    FOR_EACH_CHILD (top, tree, 0) {
        bool is_last = tree->items[top].end == tree->count;
        if (is_last && is_sum_of_folders(tree, top)) {
            FOR_EACH_CHILD (child, tree, top)
                add_folder_group(scheme, child);
        } else if (is_last || !ignores_sample) {
            add_folder_group(scheme, top);
        }
    }
}

Scheme scheme_of(Groups groups, Graders graders, Strings case_names)
{
    Scheme scheme = {groups,
                     case_names,
                     allocate(case_names.count, sizeof(uint64_t)),
                     allocate(case_names.count, sizeof(uint64_t)),
                     graders,
                     .tree = case_tree_of(&graders, &case_names)};

    if (graders_give_scores(&graders)) {
        group_by_folders(&scheme);
        return scheme;
    }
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
    *scheme = scheme_of(has_tests && !problem->groups.count ? (Groups){&each_test, 1, 0}
                                                            : problem->groups,
                        problem->graders, names);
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

/* A result that is not accepted has no score. */
static double node_points(const Scheme *scheme, size_t node, const Outcome *outcomes)
{
    NodeResult *results = case_tree_grade(&scheme->tree, outcomes);
    double points = results[0].verdict == VERDICT_AC ? results[node].score : 0;

    free(results);
    return points;
}

double scheme_group_points(const Scheme *scheme, size_t group, const Outcome *outcomes)
{
    const Group *entry = &scheme->groups.items[group];
    double count = 0, sum = 0, least = INFINITY;
    bool stopped = false;

    if (scheme->group_nodes)
        return node_points(scheme, scheme->group_nodes[group], outcomes);
    for (size_t i = 0; i < scheme->cases.count; i++) {
        if (!(scheme->members[i] >> group & 1))
            continue;
        count++;
        sum += stopped ? 0 : outcomes[i].score;
        least = MIN(least, outcomes[i].score);
        stopped |= entry->stops_at_failure && outcomes[i].verdict != VERDICT_AC;
    }
    if (!count || entry->is_withheld || !may_score(scheme, group, outcomes))
        return 0;
    return entry->per_case ? entry->points * sum / count : entry->points * least;
}

double scheme_score(const Scheme *scheme, const Outcome *outcomes)
{
    double score = scheme->groups.count ? 0 : FULL_SCORE;

    if (scheme->group_nodes)
        return rounded(node_points(scheme, 0, outcomes));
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
    return rounded(scheme->group_nodes ? case_tree_most(&scheme->tree, 0) : most);
}

double scheme_withheld(const Scheme *scheme)
{
    double points = 0;

    FOR_EACH (group, &scheme->groups)
        points += group->is_withheld ? group->points : 0;
    return rounded(points);
}

Verdict scheme_overall_verdict(const Scheme *scheme, const Outcome *outcomes)
{
    NodeResult *results = case_tree_grade(&scheme->tree, outcomes);
    Verdict verdict = results[0].verdict;

    free(results);
    return verdict;
}

void scheme_free(Scheme *scheme)
{
    strings_free(&scheme->cases);
    free(scheme->members);
    free(scheme->required_by);
    case_tree_free(&scheme->tree);
    arena_free(&scheme->arena);
}

bool case_is_unscored(const Problem *problem, const char *name)
{
    if (graders_give_scores(&problem->graders))
        return !case_is_in_tree(name) && !case_is_sample(name);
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
