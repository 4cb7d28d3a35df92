#include "description/rules/properties.h"

#include "description/bounds.h"
#include "description/expression.h"
#include "description/rules/check_plane.h"
#include "description/rules/check_routes.h"
#include "description/rules/check_rows.h"
#include "description/rules/number_class.h"
#include "description/rules/rule_brackets.h"
#include "description/rules/rule_class.h"
#include "description/rules/rule_degree.h"
#include "description/rules/rule_different.h"
#include "description/rules/rule_disjoint.h"
#include "description/rules/rule_independent.h"
#include "description/rules/rule_matrix.h"
#include "description/rules/rule_parents.h"
#include "description/rules/rule_part.h"
#include "description/rules/rule_sequence.h"
#include "description/syntax/operands.h"

/* From the least value that another rule gives. Without one, or in a range that is wider anyway and
 * does not start at 0, from 1. */
static bool prepare_permutation(Description *description, Property *property, Error *err)
{
    const Expression *value = property->operands[0],
                     *low = description->variables[value->variable].low;

    const Expression *high = description->variables[value->variable].high;

    if (description->scopes[property->scope].kind == SCOPE_BRANCH)
        return description_error(
            description, property->place, err,
            "a permutation is a whole array or repetition, and not some of its lines");
    if (!low || (high && high->op == OP_NUMBER &&
                 description->scopes[property->scope].count->op != OP_NUMBER &&
                 low->op == OP_NUMBER && low->number))
        low = expression_number(description, 1, 0);
    const Expression *end =
        expression_apply(description, OP_ADD, description->scopes[property->scope].count, low);
    const Expression *tests[] = {expression_apply(description, OP_AT_MOST, low, value),
                                 expression_apply(description, OP_LESS, value, end)};
    for (size_t i = 0; i < COUNT(tests); i++)
        ARENA_PUSH(description->arena, &description->rules,
                   (Rule){tests[i], property->text, property->place, false});
    return true;
}

/* The rules about the same edges become one. */
static bool merge_graph(Description *description, const Property *property)
{
    FOR_EACH (other, &description->properties) {
        if (property->kind != PROPERTY_GRAPH || other->kind != PROPERTY_GRAPH ||
            property_variables(other) != property_variables(property))
            continue;
        other->edges |= property->edges;
        other->text =
            arena_keep(description->arena, text_format("%s, %s", other->text, property->text));
        return true;
    }
    return false;
}

static bool prepare_graph(Description *description, Property *property, Error *err)
{
    const Variable *u = &description->variables[property->operands[0]->variable],
                   *v = &description->variables[property->operands[1]->variable];

    if (u == v || !u->low || !u->high || !v->low || !v->high || u->decimals || v->decimals)
        return description_error(description, property->place, err,
                                 "the vertices are the range that bounds both ends, so add a rule "
                                 "such as 1 <= %s, %s <= n",
                                 u->name, v->name);
    property->low = expressions_equal(u->low, v->low)
                        ? u->low
                        : expression_apply(description, OP_MIN, u->low, v->low);
    property->high = expressions_equal(u->high, v->high)
                         ? u->high
                         : expression_apply(description, OP_MAX, u->high, v->high);
    return true;
}

static const PropertyType *type_named(const char *name);

/* Makes the edges that a rule is about a graph, with these flags. */
static bool add_graph(Description *description, const Property *rule, unsigned edges, Error *err)
{
    Property graph = *rule;

    graph.type = type_named("graph");
    graph.kind = PROPERTY_GRAPH;
    graph.edges = edges;
    graph.value_count = 0;
    if (!prepare_graph(description, &graph, err))
        return false;
    if (!merge_graph(description, &graph))
        ARENA_PUSH(description->arena, &description->properties, graph);
    return true;
}

/* A route to or from all vertices makes its graph connected. */
static bool prepare_route(Description *description, Property *route, Error *err)
{
    unsigned edges = route->edges | (route->values[0] && route->values[1] ? 0 : EDGES_CONNECTED);

    for (int end = 0; end < 2; end++)
        if (route->values[end] && route->values[end]->decimals)
            return description_error(description, route->place, err, "a vertex is a whole number");
    route->edges = 0;
    return add_graph(description, route, edges, err);
}

static bool prepare_max_degree(Description *description, Property *property, Error *err)
{
    if (property->values[0]->decimals)
        return description_error(description, property->place, err, "a degree is a whole number");
    return add_graph(description, property, 0, err);
}

#define ORDER(name, way, strict)                                          \
    {                                                                     \
        name, {OPERAND_ARRAY}, "one name", check_order,                   \
            .imply = (strict) ? bounds_imply_distinct : NULL, .preset = { \
                .kind = PROPERTY_ORDER,                                   \
                .direction = (way),                                       \
                .is_strict = (strict)                                     \
            }                                                             \
    }
#define GRAPH(name, flags)                                                     \
    {                                                                          \
        name, {OPERAND_ARRAY, OPERAND_ARRAY}, "two names", check_graph,        \
            .prepare = prepare_graph, .imply = bounds_imply_graph, .preset = { \
                .kind = PROPERTY_GRAPH,                                        \
                .edges = (flags)                                               \
            }                                                                  \
    }
/* A polygon has two rows: without a direction, and with one. */
#define POLYGON_ROW(name, convex, strict, last_operand, ...)                             \
    {                                                                                    \
        name, {OPERAND_ARRAY, OPERAND_ARRAY, last_operand},                              \
            "two names, and perhaps a direction in quotes", check_polygon,               \
            .prepare = prepare_polygon, .imply = imply_polygon, .shapes = {__VA_ARGS__}, \
            .preset = {                                                                  \
                .is_convex = (convex),                                                   \
                .is_strict = (strict)                                                    \
            }                                                                            \
    }
#define POLYGON(name, convex, strict, ...)                           \
    POLYGON_ROW(name, convex, strict, OPERAND_LETTERS, __VA_ARGS__), \
        POLYGON_ROW(name, convex, strict, OPERAND_NONE, __VA_ARGS__)
#define DISJOINT(...)                                                             \
    {                                                                             \
        "disjoint", {OPERAND_ARRAY, OPERAND_ARRAY, __VA_ARGS__},                  \
            "two names or four, and perhaps \"touching\"", check_disjoint,        \
            .prepare = prepare_disjoint, .imply = imply_for_disjoint, .shapes = { \
                "any-pieces",                                                     \
                "tiles",                                                          \
                "specks",                                                         \
                "peeled",                                                         \
                "pinwheels"                                                       \
            }                                                                     \
    }
#define PART(name, check)                                                                        \
    {                                                                                            \
        name, {OPERAND_SEQUENCE, OPERAND_SEQUENCE}, "two names: the part, and the whole", check, \
            .mixes_scopes = true, .prepare = prepare_part, .shapes = {                           \
                "any-place",                                                                     \
                "at-start",                                                                      \
                "at-end"                                                                         \
            }                                                                                    \
    }
#define ANTISYMMETRIC(second)                                                                    \
    {                                                                                            \
        "antisymmetric", {OPERAND_MATRIX, (second)}, "a name, and perhaps a sum or two letters", \
            check_antisymmetric, .prepare = prepare_antisymmetric, .imply = imply_square         \
    }

/* Of rows with the same name, a rule is the first whose operands fit. Each check has a row in
 * generate/structure.c too. */
static const PropertyType PROPERTIES[] = {
    {"distinct",
     {OPERAND_KEYS},
     "names",
     check_distinct,
     .takes_more = true,
     .imply = bounds_imply_distinct,
     .preset.kind = PROPERTY_DISTINCT},
    {"permutation",
     {OPERAND_ARRAY},
     "one name",
     check_distinct,
     .prepare = prepare_permutation,
     .imply = bounds_imply_distinct,
     .preset.kind = PROPERTY_DISTINCT},
    ORDER("increasing", 1, true),
    ORDER("nondecreasing", 1, false),
    ORDER("decreasing", -1, true),
    ORDER("nonincreasing", -1, false),
    GRAPH("tree", EDGES_TREE),
    GRAPH("graph", 0),
    GRAPH("digraph", EDGES_DIRECTED),
    GRAPH("simple", EDGES_NO_LOOPS | EDGES_NO_REPEATS),
    GRAPH("no_multiple_edges", EDGES_NO_REPEATS),
    GRAPH("connected", EDGES_CONNECTED),
    GRAPH("acyclic", EDGES_ACYCLIC),
    GRAPH("bipartite", EDGES_BIPARTITE | EDGES_NO_LOOPS),
    {"reachable",
     {OPERAND_ARRAY, OPERAND_ARRAY, OPERAND_VERTEX, OPERAND_VERTEX},
     "the edges' two names, then from and to, as in reachable(u, v, 1, n)",
     check_route,
     .prepare = prepare_route,
     .imply = imply_route,
     .shapes = {ROUTE_SHAPES}},
    {"max_degree",
     {OPERAND_ARRAY, OPERAND_ARRAY, OPERAND_OUTER_VALUE},
     "the edges' two names and a number",
     check_max_degree,
     .prepare = prepare_max_degree,
     .imply = imply_for_max_degree},
    {"strongly_connected",
     {OPERAND_ARRAY, OPERAND_ARRAY},
     "two names",
     check_route,
     .prepare = prepare_route,
     .imply = imply_route,
     .shapes = {ROUTE_SHAPES},
     .preset.edges = EDGES_DIRECTED},
    {"reachable",
     {OPERAND_MATRIX, OPERAND_LETTERS, OPERAND_LETTERS, OPERAND_LETTERS},
     "a grid, then the letters of from, to and the open cells, as in reachable(row, \"S\", \"E\", "
     "\".\")",
     check_grid_route,
     .prepare = prepare_grid_route,
     .imply = imply_grid_route,
     .shapes = {ROUTE_SHAPES}},
    {"reachable",
     {OPERAND_MATRIX, OPERAND_OUTER_VALUE, OPERAND_OUTER_VALUE, OPERAND_OUTER_VALUE,
      OPERAND_OUTER_VALUE, OPERAND_LETTERS},
     "a grid, two cells and the open letters, as in reachable(row, 1, 1, h, w, \".\")",
     check_grid_route,
     .prepare = prepare_grid_route,
     .imply = imply_grid_route,
     .shapes = {ROUTE_SHAPES}},
    POLYGON("polygon", false, false, "jagged", "starburst", "comb", "spiral", "staircase",
            "straight", CONVEX_SHAPES),
    POLYGON("convex", true, true, CONVEX_SHAPES),
    POLYGON("weakly_convex", true, false, CONVEX_SHAPES, "straight"),
    {"no_three_collinear",
     {OPERAND_ARRAY, OPERAND_ARRAY},
     "two names",
     check_no_three_collinear,
     .prepare = prepare_no_three_collinear,
     .imply = imply_no_three_collinear},
    DISJOINT(OPERAND_NONE),
    DISJOINT(OPERAND_LETTERS),
    DISJOINT(OPERAND_ARRAY, OPERAND_ARRAY),
    DISJOINT(OPERAND_ARRAY, OPERAND_ARRAY, OPERAND_LETTERS),
    {"parents",
     {OPERAND_ARRAY},
     "one name",
     check_parents,
     .prepare = prepare_parents,
     .preset.has_parents = true},
    {"parents",
     {OPERAND_ARRAY, OPERAND_OUTER_VALUE},
     "a name, and what the root has in place of a parent",
     check_parents,
     .prepare = prepare_parents,
     .preset.has_parents = true},
    {"all_different",
     {OPERAND_NUMBER},
     "names",
     check_all_different,
     .takes_more = true,
     .mixes_scopes = true,
     .prepare = prepare_all_different,
     .imply = imply_for_all_different,
     .shapes = {"any-ends", "disjoint-ends", "crossing-ends", "nested-ends", "uncrossed-ends"},
     .preset.pools_values = true},
    {"distinct_letters",
     {OPERAND_STRING},
     "one name",
     check_all_different,
     .imply = imply_for_all_different},
    {"contains_all",
     {OPERAND_ARRAY, OPERAND_OUTER_VALUE, OPERAND_OUTER_VALUE},
     "a name, and the least and the greatest value",
     check_contains_all,
     .prepare = prepare_whole_array,
     .imply = imply_for_contains_all},
    {"each_occurs",
     {OPERAND_SEQUENCE, OPERAND_OUTER_VALUE},
     "a name and a number",
     check_each_occurs,
     .prepare = prepare_each_occurs,
     .imply = imply_for_each_occurs},
    {"rearrangement",
     {OPERAND_SEQUENCE, OPERAND_SEQUENCE},
     "two names",
     check_rearrangement,
     .mixes_scopes = true,
     .prepare = prepare_rearrangement,
     .shapes = {"any-order", "same-order", "opposite-order", "shifted-order", "one-swap"}},
    {"xor_independent",
     {OPERAND_ARRAY},
     "one name",
     check_independent,
     .prepare = prepare_independent,
     .imply = imply_for_independent},
    PART("substring", check_substring),
    PART("subsequence", check_subsequence),
    {"at_most_different",
     {OPERAND_SEQUENCE, OPERAND_OUTER_VALUE},
     "a name and a number",
     check_at_most_different,
     .prepare = prepare_whole_array},
    {"palindrome", {OPERAND_SEQUENCE}, "one name", .check = check_palindrome},
    {"balanced",
     {OPERAND_STRING},
     "one name",
     check_balanced,
     .prepare = prepare_balanced,
     .imply = imply_for_balanced,
     .shapes = {"any-brackets", "deep-brackets", "flat-brackets", "flat-in-deep",
                "halved-brackets"}},
    {"symmetric",
     {OPERAND_MATRIX},
     "one name",
     check_symmetric,
     .imply = imply_square,
     .shapes = {"any-symmetric", "distances", "cliques"}},
    ANTISYMMETRIC(OPERAND_NONE),
    ANTISYMMETRIC(OPERAND_LETTERS),
    ANTISYMMETRIC(OPERAND_OUTER_VALUE),
    {"diagonal",
     {OPERAND_MATRIX},
     "one name",
     check_diagonal,
     .is_equation = true,
     .prepare = prepare_diagonal,
     .imply = imply_square},
    {"prime",
     {OPERAND_NUMBER},
     "one name",
     check_class,
     .prepare = prepare_class,
     .imply = imply_for_class,
     .shapes = {"any-primes", "fourier-primes", "safe-primes"},
     .preset.number_class = &PRIMES},
    {"power_of_two",
     {OPERAND_NUMBER},
     "one name",
     check_class,
     .prepare = prepare_class,
     .imply = imply_for_class,
     .preset.number_class = &POWERS_OF_TWO},
};

static const PropertyType *type_named(const char *name)
{
    const PropertyType *type = PROPERTIES;

    while (strcmp(type->name, name) != 0)
        type++;
    return type;
}

bool is_property(Phrase tokens)
{
    for (size_t i = 0; i < COUNT(PROPERTIES); i++)
        if (token_says(tokens.at, PROPERTIES[i].name))
            return token_says(tokens.at + 1, "(");
    return false;
}

static bool read_as(Description *description, const PropertyType *type, Phrase tokens,
                    Phrase operands, Property *property, int *fitting, Error *err)
{
    *property = type->preset;
    property->type = type;
    property->place = tokens.at->place;
    property->text = arena_keep(description->arena, str_copy(tokens_text(tokens)));
    return operands_read(description, operands, property, fitting, err);
}

/* If no row of that name fits, the error is from the one that fits furthest. */
static bool read_fitting(Description *description, Phrase tokens, Phrase operands,
                         Property *property, Error *err)
{
    const PropertyType *best = PROPERTIES;
    int most = -1, fitting;

    for (const PropertyType *type = PROPERTIES; type < PROPERTIES + COUNT(PROPERTIES); type++) {
        Error unfit;
        if (!token_says(tokens.at, type->name))
            continue;
        if (read_as(description, type, tokens, operands, property, &fitting, &unfit))
            return true;
        best = fitting > most ? type : best;
        most = MAX(most, fitting);
    }
    return read_as(description, best, tokens, operands, property, &fitting, err);
}

static bool read_rest(Description *description, Phrase rest, Property *property, Error *err)
{
    if (property->type->is_equation)
        return operands_read_equation(description, rest, property, err);
    return rest.at == rest.end ||
           description_error(
               description, rest.at[-1].place, err,
               "this rule ends with its closing bracket; put another on a line of its own");
}

bool property_read(Description *description, Phrase tokens, Error *err)
{
    Phrase operands = {tokens.at + 2, tokens_find((Phrase){tokens.at + 2, tokens.end}, ")")};
    Property property;

    if (operands.end == tokens.end)
        return description_error(description, operands.end->place, err, "expected )");
    if (!read_fitting(description, tokens, operands, &property, err) ||
        !read_rest(description, (Phrase){operands.end + 1, tokens.end}, &property, err) ||
        (property.type->prepare && !property.type->prepare(description, &property, err)))
        return false;
    if (description->properties.count >= MOST_VARIABLES)
        return description_error(description, property.place, err,
                                 "this is past the limit of %d such rules", MOST_VARIABLES);
    if (!merge_graph(description, &property))
        ARENA_PUSH(description->arena, &description->properties, property);
    return true;
}

const char *property_with_shape(const char *shape)
{
    for (size_t i = 0; i < COUNT(PROPERTIES); i++)
        for (const char *const *own = PROPERTIES[i].shapes; *own; own++)
            if (!strcmp(*own, shape))
                return PROPERTIES[i].name;
    return NULL;
}
