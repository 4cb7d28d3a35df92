#include "description/properties.h"

#include "description/expression.h"
#include "description/parse_expression.h"

static const struct {
    const char *name;
    Property property;
} PROPERTIES[] = {
    {"distinct", {.kind = PROPERTY_DISTINCT}},
    {"permutation", {PROPERTY_DISTINCT, .operand_count = 1}},
    {"increasing", {PROPERTY_ORDER, .operand_count = 1, .direction = 1, .is_strict = true}},
    {"nondecreasing", {PROPERTY_ORDER, .operand_count = 1, .direction = 1}},
    {"decreasing", {PROPERTY_ORDER, .operand_count = 1, .direction = -1, .is_strict = true}},
    {"nonincreasing", {PROPERTY_ORDER, .operand_count = 1, .direction = -1}},
    {"tree", {PROPERTY_GRAPH, .operand_count = 2, .edges = EDGES_TREE}},
    {"graph", {PROPERTY_GRAPH, .operand_count = 2}},
    {"digraph", {PROPERTY_GRAPH, .operand_count = 2, .edges = EDGES_DIRECTED}},
    {"simple", {PROPERTY_GRAPH, .operand_count = 2, .edges = EDGES_NO_LOOPS | EDGES_NO_REPEATS}},
    {"connected", {PROPERTY_GRAPH, .operand_count = 2, .edges = EDGES_CONNECTED}},
    {"acyclic", {PROPERTY_GRAPH, .operand_count = 2, .edges = EDGES_ACYCLIC}},
};

static const Property *find_property(const InputToken *token)
{
    for (size_t i = 0; i < COUNT(PROPERTIES); i++)
        if (token_says(token, PROPERTIES[i].name))
            return &PROPERTIES[i].property;
    return NULL;
}

bool is_property(Phrase tokens)
{
    return find_property(tokens.at) && token_says(tokens.at + 1, "(");
}

static bool read_operands(Description *description, Phrase tokens, Property *property, Error *err)
{
    int wanted = property->operand_count;

    property->operand_count = 0;
    for (Phrase part = {tokens.at, NULL}; part.at <= tokens.end; part.at = part.end + 1) {
        const Expression *operand;
        part.end = tokens_find((Phrase){part.at, tokens.end}, ",");
        if (!parse_expression(description, part, NONE, &operand, err))
            return false;
        if (operand->op != OP_VALUE && (operand->op != OP_HASH || wanted))
            return description_error(description, part.at->place, err,
                                     "expected the name of a number%s",
                                     wanted ? "" : " or a string");
        if (scope_repetition(description, operand->scope) == ROOT)
            return description_error(
                description, part.at->place, err,
                "%s occurs only once, and this rule is about an array or a repetition",
                part.at->text);
        if (property->operand_count && operand->scope != property->scope)
            return description_error(description, part.at->place, err,
                                     "these must be in one repetition, or in arrays of one length");
        if (property->operand_count == MOST_OPERANDS)
            break;
        property->operands[property->operand_count++] = operand;
        property->scope = operand->scope;
    }
    if (!wanted)
        return property->operand_count < MOST_OPERANDS ||
               description_error(description, property->place, err,
                                 "this takes at most seven names");
    return property->operand_count == wanted ||
           description_error(description, property->place, err, "this takes %s",
                             wanted == 1 ? "one name" : "two names");
}

/* From the least value that another rule gives. Without one, or in a range that is wider anyway and
 * does not start at 0, from 1. */
static void bound_permutation(Description *description, const Property *property)
{
    const Expression *value = property->operands[0],
                     *low = description->variables[value->variable].low;

    const Expression *high = description->variables[value->variable].high;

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
}

static bool add_graph(Description *description, Property *property, Error *err)
{
    const Variable *u = &description->variables[property->operands[0]->variable],
                   *v = &description->variables[property->operands[1]->variable];

    FOR_EACH (other, &description->properties) {
        if (other->kind != PROPERTY_GRAPH ||
            (other->operands[0]->variables | other->operands[1]->variables) !=
                (property->operands[0]->variables | property->operands[1]->variables))
            continue;
        other->edges |= property->edges;
        other->text =
            arena_keep(description->arena, text_format("%s, %s", other->text, property->text));
        return true;
    }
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
    ARENA_PUSH(description->arena, &description->properties, *property);
    return true;
}

bool property_read(Description *description, Phrase tokens, Error *err)
{
    Property property = *find_property(tokens.at);
    Phrase operands = {tokens.at + 2, tokens_find((Phrase){tokens.at + 2, tokens.end}, ")")};

    property.place = tokens.at->place;
    property.text = arena_keep(description->arena, str_copy(tokens_text(tokens)));
    if (operands.end + 1 != tokens.end)
        return description_error(
            description, operands.end->place, err,
            "this rule ends with its closing bracket; put another on a line of its own");
    if (!read_operands(description, operands, &property, err))
        return false;
    if (description->properties.count == MOST_VARIABLES)
        return description_error(description, property.place, err,
                                 "this is past the limit of %d such rules", MOST_VARIABLES);
    if (token_says(tokens.at, "permutation") &&
        description->scopes[property.scope].kind == SCOPE_BRANCH)
        return description_error(
            description, property.place, err,
            "a permutation is a whole array or repetition, and not some of its lines");
    if (token_says(tokens.at, "permutation"))
        bound_permutation(description, &property);
    if (property.kind == PROPERTY_GRAPH)
        return add_graph(description, &property, err);
    ARENA_PUSH(description->arena, &description->properties, property);
    return true;
}
