#include "description/infer/spare_rules.h"

/* @ and $ stand for names. */
static const char *const OF_A_SCALAR[] = {"@ % 2 == 0",      "@ % 2 == 1", "@ != 0",
                                          "power_of_two(@)", "prime(@)",   NULL};
static const char *const OF_TWO_SCALARS[] = {
    "@ != $",     "@ <= $",    "@ < $", "$ <= @", "$ < @", "$ >= @ - 1", "$ <= @ * (@ - 1) / 2",
    "$ <= @ * @", "@ * $ > 1", NULL};
static const char *const OF_AN_ARRAY[] = {
    "@ != 0",           "@[i - 1] != @",    "distinct(@)",   "nondecreasing(@)",
    "nonincreasing(@)", "increasing(@)",    "decreasing(@)", "permutation(@)",
    "@ != i",           "@ <= i",           "@ < i",         "@ > i",
    "@[1] == 0",        "@[1] == 1",        "@ % 2 == 0",    "each_occurs(@, 2)",
    "symmetric(@)",     "diagonal(@) == 0", "parents(@)",    NULL};
static const char *const OF_TWO_ARRAYS[] = {"@ != $", "@ <= $", "@ < $", "$ <= @", "$ < @", NULL};
static const char *const OF_A_PAIR[] = {"distinct(@, $)",
                                        "all_different(@, $)",
                                        "$[i - 1] <= @",
                                        "$[i - 1] < @",
                                        "disjoint(@, $, \"touching\")",
                                        "disjoint(@, $)",
                                        "no_multiple_edges(@, $)",
                                        "connected(@, $)",
                                        "digraph(@, $)\nacyclic(@, $)",
                                        "acyclic(@, $)",
                                        "bipartite(@, $)",
                                        "max_degree(@, $, 2)",
                                        "polygon(@, $)",
                                        "convex(@, $)",
                                        "convex(@, $, \"clockwise\")",
                                        NULL};
static const char *const OF_A_STRING[] = {"distinct(@)",         "balanced(@)",  "@[1] != \"0\"",
                                          "distinct_letters(@)", "symmetric(@)", NULL};

static const char *const OF_AN_ARRAY_AND_A_SCALAR[] = {"@ != $",      "@ <= $",      "@ < $",
                                                       "$ <= @",      "$ < @",       "@ <= 2 * $",
                                                       "sum(@) <= $", "sum(@) >= $", NULL};

static void add_spares(Draft *draft, const char *const *patterns, const Variable *a,
                       const Variable *b)
{
    for (; *patterns; patterns++) {
        AUTO(Text) half = text_replace(*patterns, "@", a->name);
        draft_add_rule(draft, text_replace(half, "$", b->name), RULE_SPARE, NONE);
    }
}

/* There is one in an input, or in each of its tests. */
static bool is_scalar(const Description *description, const Variable *variable)
{
    for (int i = variable->scope + 1; i < description->scope_count; i++)
        if (description->scopes[i].parent == variable->scope &&
            description->scopes[i].kind == SCOPE_REPEAT)
            return true;
    return variable->scope == ROOT;
}

static void add_relations(Draft *draft, const Description *description, const Variable *first,
                          const Variable *second)
{
    bool are_scalars = is_scalar(description, first) && is_scalar(description, second);

    if (first->scope == second->scope) {
        add_spares(draft, are_scalars ? OF_TWO_SCALARS : OF_TWO_ARRAYS, first, second);
        if (first + 1 == second && first->scope != ROOT)
            add_spares(draft, OF_A_PAIR, first, second);
    } else if (scope_within(description, second->scope, first->scope)) {
        add_spares(draft, OF_AN_ARRAY_AND_A_SCALAR, second, first);
    } else if (scope_within(description, first->scope, second->scope)) {
        add_spares(draft, OF_AN_ARRAY_AND_A_SCALAR, first, second);
    }
}

void draft_add_spares(Draft *draft, const Description *description)
{
    const Variable *variables = description->variables;

    for (const Variable *each = variables; each < variables + description->variable_count; each++) {
        if (each->kind == VARIABLE_LETTER)
            add_spares(draft, OF_A_STRING, each, each);
        if (each->kind != VARIABLE_NUMBER)
            continue;
        add_spares(draft, is_scalar(description, each) ? OF_A_SCALAR : OF_AN_ARRAY, each, each);
        for (const Variable *earlier = variables; earlier < each; earlier++)
            if (earlier->kind == VARIABLE_NUMBER)
                add_relations(draft, description, earlier, each);
    }
}
