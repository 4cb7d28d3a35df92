#include "grade/results/case_tree.h"

#include "base/paths.h"

#include <math.h>

bool case_is_in_tree(const char *name)
{
    return text_starts_with(name, "sample/") || text_starts_with(name, "secret/");
}

/* problemtools sorts each folder's files, in which a case is its answer. So "1-big" comes before
 * "1", and the folder "g1" before "g1-big". */
static char *sort_key(const char *name)
{
    AUTO(Text) file = text_format("%s.ans", name);

    return text_replace(file, "/", "\1");
}

int case_tree_order(const char *a, const char *b)
{
    AUTO(Text) first = sort_key(a);
    AUTO(Text) second = sort_key(b);

    return strcmp(first, second);
}

static int node_order(const void *a, const void *b)
{
    return case_tree_order(((const CaseNode *)a)->name, ((const CaseNode *)b)->name);
}

/* Takes the cases that are in the folder from the front of those that are left. */
static void add_folder(CaseTree *tree, const Graders *graders, Str folder, CaseTree *left)
{
    size_t own = tree->count, skipped = folder.length + (folder.length > 0);
    char *name = str_copy(folder);
    const Grader *grader = graders_find(graders, name);

    PUSH(tree, (CaseNode){name, .grader = grader});
    while (left->count && (!*name || path_below(left->items->name, name) != left->items->name)) {
        const CaseNode *next = left->items;
        const char *slash = strlen(next->name) < skipped ? NULL : strchr(next->name + skipped, '/');
        if (slash) {
            add_folder(tree, graders, (Str){next->name, (size_t)(slash - next->name)}, left);
            continue;
        }
        PUSH(tree,
             (CaseNode){text_copy(next->name), true, next->case_index, grader, tree->count + 1});
        left->items++;
        left->count--;
    }
    tree->items[own].end = tree->count;
}

CaseTree case_tree_of(const Graders *graders, const Strings *case_names)
{
    CaseTree tree = {0}, cases = {0};

    for (size_t i = 0; i < case_names->count; i++)
        if (case_is_in_tree(case_names->items[i]))
            PUSH(&cases, (CaseNode){case_names->items[i], .case_index = i});
    SORT(&cases, node_order);
    CaseTree left = cases;
    add_folder(&tree, graders, str(""), &left);
    free(cases.items);
    return tree;
}

/* What a folder's children have come to so far. */
typedef struct {
    double count, sum, least, most;
    Verdict first_error, worst_error;
    bool has_accepted;
} Tally;

/* problemtools sees too much memory as a crash. */
static int severity(Verdict verdict)
{
    static const int ranks[VERDICT_COUNT] = {
        [VERDICT_WA] = 1,  [VERDICT_OLE] = 2, [VERDICT_TLE] = 3,
        [VERDICT_MLE] = 4, [VERDICT_RE] = 4,  [VERDICT_JE] = 5};

    return ranks[verdict];
}

static void tally_add(Tally *tally, const CaseTree *tree, size_t folder, NodeResult child)
{
    if (!tally->count || (!folder && tree->items[folder].grader->ignores_sample))
        *tally = (Tally){0, 0, INFINITY, -INFINITY, VERDICT_AC, VERDICT_AC, false};
    tally->count++;
    tally->sum += child.score;
    tally->least = MIN(tally->least, child.score);
    tally->most = MAX(tally->most, child.score);
    tally->has_accepted |= child.verdict == VERDICT_AC;
    if (tally->first_error == VERDICT_AC)
        tally->first_error = child.verdict;
    if (severity(child.verdict) > severity(tally->worst_error))
        tally->worst_error = child.verdict;
}

static NodeResult tally_result(const Tally *tally, const Grader *grader)
{
    if (!tally->count)
        return (NodeResult){VERDICT_AC, 0};
    const double scores[COMBINE_COUNT] = {tally->sum, tally->sum / tally->count, tally->least,
                                          tally->most};
    const Verdict verdicts[PICK_COUNT] = {tally->worst_error, tally->first_error, VERDICT_AC};
    return (NodeResult){grader->accepts_any && tally->has_accepted ? VERDICT_AC
                                                                   : verdicts[grader->pick],
                        scores[grader->combine]};
}

static NodeResult case_result(const Grader *grader, const Outcome *outcome)
{
    if (outcome->verdict == VERDICT_SK || outcome->verdict == VERDICT_NONE)
        return (NodeResult){VERDICT_TLE, 0};
    return (NodeResult){outcome->verdict, outcome->verdict == VERDICT_AC || outcome->score > 0
                                              ? outcome->score * grader->accept_score
                                              : grader->reject_score};
}

static void grade_node(const CaseTree *tree, size_t index, const Outcome *outcomes,
                       NodeResult *results)
{
    const CaseNode *node = &tree->items[index];
    Tally tally = {0};

    FOR_EACH_CHILD (child, tree, index) {
        grade_node(tree, child, outcomes, results);
        tally_add(&tally, tree, index, results[child]);
        if (results[child].verdict != VERDICT_AC && !node->grader->continues)
            break;
    }
    results[index] = node->is_case ? case_result(node->grader, &outcomes[node->case_index])
                                   : tally_result(&tally, node->grader);
}

NodeResult *case_tree_grade(const CaseTree *tree, const Outcome *outcomes)
{
    NodeResult *results = allocate(tree->count, sizeof *results);

    grade_node(tree, 0, outcomes, results);
    return results;
}

double case_tree_most(const CaseTree *tree, size_t node)
{
    const Grader *grader = tree->items[node].grader;
    Tally tally = {0};

    if (tree->items[node].is_case)
        return grader->accept_score;
    FOR_EACH_CHILD (child, tree, node)
        tally_add(&tally, tree, node, (NodeResult){VERDICT_AC, case_tree_most(tree, child)});
    return MAX(0, MIN(tally_result(&tally, grader).score, grader->most));
}

char *case_tree_range_flaw(const CaseTree *tree, const Outcome *outcomes)
{
    const double slack = 1e-6; /* problemtools rounds each folder's score to this. */
    NodeResult *results = case_tree_grade(tree, outcomes);
    char *flaw = NULL;

    for (size_t i = 0; i < tree->count && !flaw; i++) {
        const CaseNode *node = &tree->items[i];
        if (!node->is_case && results[i].verdict != VERDICT_NONE &&
            (results[i].score < node->grader->least - slack ||
             results[i].score > node->grader->most + slack))
            flaw = text_format("scores %g in %s, whose range is %g to %g", results[i].score,
                               i ? node->name : "all", node->grader->least, node->grader->most);
    }
    free(results);
    return flaw;
}

bool case_tree_may_reach(const CaseTree *tree, size_t case_index, const Outcome *outcomes)
{
    for (size_t folder = 0; folder < tree->count; folder++) {
        bool has_broken_off = false;
        FOR_EACH_CHILD (child, tree, folder) {
            const CaseNode *node = &tree->items[child];
            if (node->is_case && node->case_index == case_index)
                return !has_broken_off;
            has_broken_off |= node->is_case && !node->grader->continues &&
                              node->case_index < case_index &&
                              verdict_fails(outcomes[node->case_index].verdict);
        }
    }
    return false;
}

void case_tree_free(CaseTree *tree)
{
    FOR_EACH (node, tree)
        free(node->name);
    free(tree->items);
}
