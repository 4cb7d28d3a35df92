#include "package/icpc/plain_groups.h"

#include "base/paths.h"

static size_t count_children(const CaseTree *tree, size_t node, bool cases)
{
    size_t count = 0;

    FOR_EACH_CHILD (child, tree, node)
        count += tree->items[child].is_case == cases;
    return count;
}

/* Whether it is accepted whenever one of its children is. */
static bool is_forgiving(const Grader *grader)
{
    return grader->pick == PICK_ALWAYS_ACCEPT || grader->accepts_any;
}

/* Whether the folder scores as a group does. Unless its verdict is of no account, it must also
 * score nothing when it is not accepted. */
static bool is_group(const CaseTree *tree, size_t node, bool verdict_counts)
{
    const Grader *grader = tree->items[node].grader;

    if (tree->items[node].is_case || count_children(tree, node, false) || grader->reject_score > 0)
        return false;
    return grader->combine == COMBINE_MIN || count_children(tree, node, true) == 1 ||
           (grader->combine != COMBINE_MAX && grader->continues &&
            (is_forgiving(grader) || !verdict_counts));
}

static bool is_sum_of_groups(const CaseTree *tree, size_t secret)
{
    const Grader *grader = tree->items[secret].grader;

    FOR_EACH_CHILD (child, tree, secret)
        if (!is_group(tree, child, grader->pick != PICK_ALWAYS_ACCEPT))
            return false;
    return grader->combine == COMBINE_SUM && grader->continues && is_forgiving(grader) &&
           count_children(tree, secret, false) <= MOST_GROUPS;
}

/* Whether the samples score nothing, and one failure among them costs all points. */
static bool are_samples_required(const CaseTree *tree)
{
    const Grader *root = tree->items[0].grader, *sample = tree->items[1].grader;

    if (is_forgiving(root) || is_forgiving(sample))
        return false;
    return root->ignores_sample ? !root->continues
                                : root->combine == COMBINE_SUM && sample->accept_score == 0;
}

/* Groups have no range to check. Their scores lie between those for passing nothing and all. */
static bool can_leave_range(const CaseTree *tree, size_t case_count)
{
    AUTO(Arena) arena = {0};
    Outcome *outcomes = arena_allocate(&arena, case_count, sizeof *outcomes);

    for (size_t i = 0; i < case_count; i++)
        outcomes[i] = (Outcome){VERDICT_AC, .score = 1};
    AUTO(Text) flaw = case_tree_range_flaw(tree, outcomes);
    bool can = flaw;
    FOR_EACH (node, tree)
        can |= node->grader->least > 0 || node->grader->reject_score > 0;
    return can;
}

static Strings patterns_for(Imported *imported, const char *folder, const Strings *cases)
{
    AUTO(Strings) members = {0};

    FOR_EACH (name, cases)
        if (path_below(*name, folder) != *name)
            strings_add(&members, *name);
    return imported_case_patterns(imported, cases, &members);
}

static void add_group(Imported *imported, const CaseTree *tree, size_t node, const Strings *cases,
                      Strings required)
{
    const CaseNode *folder = &tree->items[node];

    PUSH(&imported->problem.groups,
         (Group){imported_keep(imported, path_below(folder->name, "secret")),
                 patterns_for(imported, folder->name, cases), case_tree_most(tree, node),
                 .per_case = folder->grader->combine != COMBINE_MIN && folder->end > node + 2,
                 .required = required});
}

void plain_groups_find(Imported *imported, const CaseTree *tree, const Strings *cases)
{
    const Grader *root = tree->items[0].grader;
    bool has_samples = !strcmp(tree->items[1].name, "sample");
    size_t secret = has_samples ? tree->items[1].end : 1;
    Strings required = {0};

    if (secret == tree->count || can_leave_range(tree, cases->count))
        return;
    if (has_samples && !(root->ignores_sample && root->continues)) {
        if (count_children(tree, 1, false) || !are_samples_required(tree))
            return;
        required = patterns_for(imported, "sample", cases);
    }
    if (is_group(tree, secret, true)) {
        add_group(imported, tree, secret, cases, required);
    } else if (is_sum_of_groups(tree, secret)) {
        FOR_EACH_CHILD (child, tree, secret)
            add_group(imported, tree, child, cases, required);
    }
}
