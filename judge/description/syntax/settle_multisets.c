#include "description/syntax/settle_multisets.h"

#include "description/expression.h"
#include "description/syntax/parse_expression.h"

/* Whether the step is, or has, a repetition within the scope, and no alternative is between. */
static bool repeats_within(const Description *description, const Step *step, int scope)
{
    for (int inner = scope + 1; inner < description->scope_count; inner++)
        if (description->scopes[inner].parent == scope &&
            description->scopes[inner].kind == SCOPE_REPEAT &&
            (scope_within(description, step->scope, inner) ||
             (description->scopes[inner].variables & step->variables)))
            return true;
    return false;
}

/* Take the innermost repetition around all the lines that use the multiset. If its rows are
 * queries, the multiset lasts through all of them. If they are tests, which have several such lines
 * and repeat some, each has its own. */
static int find_start(const Description *description, int multiset)
{
    int common = NONE, lines = 0;
    bool has_repetition = false;

    FOR_EACH (step, &description->steps) {
        if (!((*step)->multisets >> multiset & 1))
            continue;
        common = lines++ ? common : (*step)->scope;
        while (!scope_within(description, (*step)->scope, common))
            common = description->scopes[common].parent;
    }
    common = scope_repetition(description, MAX(common, ROOT));
    FOR_EACH (step, &description->steps)
        has_repetition |=
            ((*step)->multisets >> multiset & 1) && repeats_within(description, *step, common);
    return common == ROOT || (lines > 1 && has_repetition) ? common
                                                           : description->scopes[common].parent;
}

static bool is_undirected_edge(const Description *description, const Expression *member)
{
    int from = expression_variable(member->a), to = expression_variable(member->b);
    const Property *graph = from == NONE ? NULL : property_of(description, PROPERTY_GRAPH, from);

    return graph && to != NONE && graph == property_of(description, PROPERTY_GRAPH, to) &&
           !(graph->edges & EDGES_DIRECTED);
}

/* The most copies that the multiset's effects can add within one row of its scope. */
static const Expression *most_added(Description *description, int multiset)
{
    const Expression *total = NULL;

    FOR_EACH (step, &description->steps)
        FOR_EACH (effect, &(*step)->effects) {
            int repetition = scope_repetition(description, effect->scope),
                start = description->multisets[multiset].scope;
            if (effect->member->over != multiset || effect->step < 0)
                continue;
            if (effect->copies)
                return expression_number(description, INT64_MAX / 2, 0);
            if (repetition != start && description->scopes[repetition].parent != start)
                return expression_number(description, MOST_READ_VALUES, 0);
            const Expression *rows = repetition == start ? expression_number(description, 1, 0)
                                                         : description->scopes[repetition].count;
            total = total ? expression_apply(description, OP_ADD, total, rows) : rows;
        }
    return total && total->depth < DEEPEST_EXPRESSION
               ? total
               : expression_number(description, MOST_READ_VALUES, 0);
}

/* Every number needs bounds, and in 1 <= k <= size(S) the size stands for one. */
static void bound_by_size(Description *description, Rule rule)
{
    const Expression *test = rule.test, *size = test->b;
    Wide more = 0;

    if ((test->op != OP_LESS && test->op != OP_AT_MOST) || test->a->op != OP_VALUE)
        return;
    if ((size->op == OP_ADD || size->op == OP_SUBTRACT) && size->b->op == OP_NUMBER) {
        more = size->op == OP_ADD ? size->b->number : -size->b->number;
        size = size->a;
    }
    if (size->op != OP_MULTISET || (size->number != ASK_SIZE && size->number != ASK_COPIES))
        return;
    rule.test =
        expression_apply(description, test->op, test->a,
                         expression_apply(description, OP_ADD, most_added(description, size->over),
                                          expression_number(description, more, 0)));
    rule.is_implied = true;
    if (rule.test)
        ARENA_PUSH(description->arena, &description->rules, rule);
}

bool multisets_settle(Description *description, Error *err)
{
    FOR_EACH (step, &description->steps)
        FOR_EACH (effect, &(*step)->effects) {
            MultisetName *set = &description->multisets[effect->member->over];
            set->is_unordered |= set->has_forest || is_undirected_edge(description, effect->member);
            if (set->has_forest && !set->acyclic.text && effect->step <= 0)
                return description_error(
                    description, set->place, err,
                    "pairs leave %s, so connected(%s, ...) needs the rule acyclic(%s)", set->name,
                    set->name, set->name);
        }
    for (int i = 0; i < description->multiset_count; i++) {
        MultisetName *set = &description->multisets[i];
        set->scope = find_start(description, i);
        if (variable_named(description, set->name) != NONE)
            return description_error(
                description, set->place, err,
                "%s is a value of the input; a multiset needs a name of its own", set->name);
    }
    FOR_EACH (step, &description->steps)
        FOR_EACH (rule, &(*step)->before)
            bound_by_size(description, *rule);
    return true;
}
