#include "description/generate/mend/tally.h"

#include "description/arithmetic.h"

/* The n rows that an aggregate has within one outer row get a tree of 2n nodes: the terms are nodes
 * n to 2n - 1, node i joins nodes 2i and 2i + 1, and so node 1 has the result. Node 0 says whether
 * the tree is built. The trees of all outer rows lie side by side in one array. */
enum { NODE_IS_BUILT, NODE_RESULT };

void tallies_clear(Tallies *tallies)
{
    FOR_EACH (aggregate, &tallies->tallied)
        free(tallies->trees[(*aggregate)->id]);
    free(tallies->trees);
    free(tallies->tallied.items);
    evaluator_free(&tallies->evaluator);
    *tallies = (Tallies){.evaluator.instance = tallies->evaluator.instance};
}

static Wide of_no_rows(const Expression *aggregate)
{
    if (aggregate->op == OP_PRODUCT)
        return 1;
    return aggregate->op == OP_SUM ? 0 : aggregate->op == OP_LEAST ? UNBOUNDED : -UNBOUNDED;
}

static Wide join_children(const Expression *aggregate, const Wide *tree, size_t node)
{
    Wide left = tree[2 * node], right = tree[2 * node + 1];

    if (aggregate->op == OP_SUM)
        return wide_clamp(left + right, EVERYTHING);
    if (aggregate->op == OP_PRODUCT)
        return wide_multiply(left, right);
    return aggregate->op == OP_LEAST ? MIN(left, right) : MAX(left, right);
}

bool tallied_term(Tallies *tallies, const Expression *aggregate, int row, Wide *term)
{
    Evaluator *evaluator = &tallies->evaluator;
    bool was_missing = evaluator->is_missing;

    evaluator->rows[aggregate->over] = row;
    evaluator->is_missing = false;
    *term = tallied_value(tallies, aggregate->a);
    bool is_there = !evaluator->is_missing;
    evaluator->is_missing = was_missing;
    *term = is_there ? *term : of_no_rows(aggregate);
    return is_there;
}

static Wide *tree_of(Tallies *tallies, const Expression *aggregate, Span rows)
{
    const Instance *instance = tallies->evaluator.instance;

    if (!tallies->trees)
        tallies->trees = allocate((size_t)instance->description->expression_count, sizeof(Wide *));
    if (!tallies->trees[aggregate->id]) {
        tallies->trees[aggregate->id] =
            allocate(2 * (size_t)instance_count(instance, aggregate->over), sizeof(Wide));
        size_t at = tallies->tallied.count;
        PUSH(&tallies->tallied, aggregate);
        for (; at && tallies->tallied.items[at - 1]->id > aggregate->id; at--)
            tallies->tallied.items[at] = tallies->tallied.items[at - 1];
        tallies->tallied.items[at] = aggregate;
    }
    return tallies->trees[aggregate->id] + 2 * (size_t)rows.first;
}

static Wide aggregate_value(Tallies *tallies, const Expression *aggregate)
{
    Span rows = tallied_rows(tallies, aggregate);
    size_t count = (size_t)(rows.end - rows.first);

    if (!count)
        return of_no_rows(aggregate);
    Wide *tree = tree_of(tallies, aggregate, rows);
    if (tree[NODE_IS_BUILT])
        return tree[NODE_RESULT];
    int held = tallies->evaluator.rows[aggregate->over];
    for (size_t i = 0; i < count; i++)
        tallied_term(tallies, aggregate, rows.first + (int)i, &tree[count + i]);
    tallies->evaluator.rows[aggregate->over] = held;
    for (size_t node = count - 1; node; node--)
        tree[node] = join_children(aggregate, tree, node);
    tree[NODE_IS_BUILT] = true;
    return tree[NODE_RESULT];
}

Wide tallied_value(Tallies *tallies, const Expression *expression)
{
    if (expression->op >= OP_ADD) {
        Wide a = tallied_value(tallies, expression->a);
        return wide_apply(expression->op, a,
                          expression->b ? tallied_value(tallies, expression->b) : 0);
    }
    if (expression->op == OP_HASH)
        evaluator_forget(&tallies->evaluator, expression);
    else if (is_aggregate(expression))
        return aggregate_value(tallies, expression);
    return evaluate(&tallies->evaluator, expression);
}

static void update_terms(Tallies *tallies, const Expression *aggregate, int reach)
{
    Span rows = tallied_rows(tallies, aggregate);
    Wide *tree = tree_of(tallies, aggregate, rows);
    int changed = tallies->evaluator.rows[aggregate->over];

    for (int row = MAX(changed - reach, rows.first);
         row < MIN(changed + reach + 1, rows.end) && tree[NODE_IS_BUILT]; row++) {
        size_t node = (size_t)(rows.end - rows.first) + (size_t)(row - rows.first);
        Wide value;
        tallied_term(tallies, aggregate, row, &value);
        while (tree[node] != value) {
            tree[node] = value;
            if (!(node /= 2))
                break;
            value = join_children(aggregate, tree, node);
        }
    }
    tallies->evaluator.rows[aggregate->over] = changed;
}

/* Of all the aggregate's trees within the current row of the scope. */
static void discard_trees(Tallies *tallies, const Expression *aggregate, int scope)
{
    const Instance *instance = tallies->evaluator.instance;
    Span outer = instance_within(instance, aggregate->scope, scope, tallies->evaluator.rows[scope]);

    for (int row = outer.first; row < outer.end; row++) {
        Span rows = instance_children(instance, aggregate->over, row);
        if (rows.first < rows.end)
            tree_of(tallies, aggregate, rows)[NODE_IS_BUILT] = false;
    }
}

void tallies_update(Tallies *tallies, int variable, int reach)
{
    const Description *description = tallies->evaluator.instance->description;
    int scope = description->variables[variable].scope;

    for (size_t i = 0; i < tallies->tallied.count; i++) {
        const Expression *aggregate = tallies->tallied.items[i];
        if (!(aggregate->a->variables >> variable & 1))
            continue;
        if (scope_within(description, scope, aggregate->over))
            update_terms(tallies, aggregate,
                         aggregate->is_positional && scope == aggregate->over ? reach : 0);
        else if (scope_within(description, aggregate->over, scope))
            discard_trees(tallies, aggregate, scope);
    }
}
