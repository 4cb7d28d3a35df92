#include "search/switchboard/compiled_facts.h"

#include "run/toolchain/scan.h"

/* Microseconds that GCC takes for one node. Most go to choosing among overloads, and a lambda has
 * the algorithm that it is passed to instantiated anew. */
enum {
    PLAIN_WEIGHT = 12,
    CALL_WEIGHT = 90,
    STREAM_WEIGHT = 250,
    OBJECT_WEIGHT = 600,
    LAMBDA_WEIGHT = 3000,
    PASSED_LAMBDA_WEIGHT = 40000
};

static bool is_class(ValueType type)
{
    return !type_is_number(type) && type.sort != SORT_ARRAY && type.sort != SORT_VOID;
}

static int own_weight(const SyntaxNode *node)
{
    switch (node->kind) {
    case SYNTAX_LAMBDA:
        return node->place == PLACE_ARGUMENT ? PASSED_LAMBDA_WEIGHT : LAMBDA_WEIGHT;
    case SYNTAX_EACH:
        return OBJECT_WEIGHT;
    case SYNTAX_VARIABLE:
        return is_class(node->type) ? OBJECT_WEIGHT : PLAIN_WEIGHT;
    case SYNTAX_CALL:
        return CALL_WEIGHT;
    case SYNTAX_INDEX:
    case SYNTAX_ASSIGN:
    case SYNTAX_BINARY:
        if (!node->first || !is_class(node->first->type))
            return PLAIN_WEIGHT;
        return node->kind == SYNTAX_BINARY ? STREAM_WEIGHT : CALL_WEIGHT;
    default:
        return PLAIN_WEIGHT;
    }
}

int64_t text_weight(const char *text)
{
    int64_t weight = 0;

    for (const char *at = text; *at; at++)
        weight += strchr("([", *at)                   ? CALL_WEIGHT
                  : at[0] == '<' && at[1] == '<'      ? STREAM_WEIGHT
                  : is_word_letter(*at) || *at == ' ' ? 0
                                                      : PLAIN_WEIGHT;
    return weight;
}

static int text_order(const SyntaxNode *a, const SyntaxNode *b)
{
    if (a->file != b->file)
        return a->file - b->file;
    if (a->bytes.first != b->bytes.first)
        return a->bytes.first - b->bytes.first;
    return a->bytes.end != b->bytes.end ? a->bytes.end - b->bytes.end : (int)a->kind - (int)b->kind;
}

static int twin_order(const void *a, const void *b)
{
    const SyntaxNode *first = *(const SyntaxNode *const *)a,
                     *second = *(const SyntaxNode *const *)b;
    int order = text_order(first, second);

    return order ? order : (first > second) - (first < second);
}

static void link_twins(TreeFacts *facts)
{
    ARRAY(const SyntaxNode *) expanded = {0};

    FOR_EACH (node, &facts->tree->nodes) {
        facts_about(facts, node)->first_twin = node;
        if (node->flags & IS_WRITTEN && node->flags & (IS_IN_ARGUMENT | IS_IN_DEFINITION))
            PUSH(&expanded, node);
    }
    SORT(&expanded, twin_order);
    for (size_t i = 1; i < expanded.count; i++) {
        NodeFacts *before = facts_about(facts, expanded.items[i - 1]);
        if (text_order(expanded.items[i - 1], expanded.items[i]))
            continue;
        before->next_twin = expanded.items[i];
        facts_about(facts, expanded.items[i])->first_twin = before->first_twin;
    }
    free(expanded.items);
}

/* A lambda need not capture a local constant that the compiler knows. */
static bool needs_value(const TreeFacts *facts, const SyntaxNode *name)
{
    return facts_about(facts, name)->is_fixed || facts_may_be_evaluated(facts, name) ||
           (!(name->declaration->flags & IS_GLOBAL) &&
            node_function(name) != node_function(name->declaration));
}

/* A constant is declared before its uses, so going backwards follows a chain of them. */
static void find_fixed(TreeFacts *facts)
{
    const SyntaxTree *tree = facts->tree;

    for (size_t i = tree->nodes.count; i--;) {
        const SyntaxNode *node = &tree->nodes.items[i], *constant = node->declaration;
        facts->nodes[i].is_fixed |= node->flags & IS_COMPILE_TIME && node->kind != SYNTAX_VARIABLE;
        if (tree->dialect == DIALECT_CPP && constant && constant->kind == SYNTAX_VARIABLE &&
            constant->flags & IS_CONSTANT && constant->place != PLACE_PARAMETER &&
            needs_value(facts, node) && !facts_about(facts, constant)->is_fixed) {
            bool is_known = true;
            FOR_EACH_WITHIN (inner, constant)
                is_known &= !inner->declaration || inner->declaration->kind != SYNTAX_VARIABLE ||
                            inner->declaration->flags & IS_CONSTANT;
            FOR_EACH_WITHIN (inner, constant)
                facts_about(facts, inner)->is_fixed |= is_known;
        }
    }
}

static bool shares_type(const SyntaxNode *variable, const SyntaxNode *type)
{
    const SyntaxNode *own = node_child(variable, PLACE_TYPE);

    return variable->kind == SYNTAX_VARIABLE && own && own->bytes.first == type->bytes.first;
}

/* Whether a `constexpr` stands right before its type, and no use has need of that. */
static bool is_idle_constexpr(const TreeFacts *facts, const SyntaxNode *variable)
{
    const SyntaxNode *type = node_child(variable, PLACE_TYPE);
    const int length = strlen("constexpr ");

    if (!type || type->file != variable->file || type->flags & IS_IN_DEFINITION ||
        !type_is_number(variable->type) || variable->parent->kind == SYNTAX_CLASS ||
        variable->flags & (IS_IN_TEMPLATE | IS_IN_DEFINITION | IS_IN_ARGUMENT) ||
        facts_may_be_evaluated(facts, variable) || type->bytes.first < length)
        return false;
    Bytes word = {type->bytes.first - length, type->bytes.first};
    if (!str_is(tree_text(facts->tree, variable->file, word), "constexpr "))
        return false;
    FOR_EACH_BELOW (sibling, variable->parent)
        if (shares_type(sibling, type) && facts_about(facts, sibling)->is_fixed)
            return false;
    return true;
}

static void free_idle_constants(TreeFacts *facts)
{
    FOR_EACH (node, &facts->tree->nodes) {
        if (node->kind != SYNTAX_VARIABLE || !is_idle_constexpr(facts, node))
            continue;
        FOR_EACH_WITHIN (inner, node) {
            facts_about(facts, inner)->is_fixed = false;
            facts_about(facts, inner)->idle_constexpr = node;
        }
    }
}

static void find_quoted(TreeFacts *facts)
{
    const SyntaxTree *tree = facts->tree;

    FOR_EACH (use, &tree->macro_uses) {
        const SyntaxNode *body = node_child(use->definition, PLACE_BODY);
        if (!body || !use->argument_count)
            continue;
        AUTO(Text) code = scan_code_only(tree_text(tree, body->file, body->bytes), "//");
        if (!strchr(code, '#'))
            continue;
        FOR_EACH (node, &tree->nodes)
            if (node->file == use->file && node->flags & IS_IN_ARGUMENT &&
                bytes_hold((Bytes){use->mark.end, use->bytes.end}, node->bytes))
                facts_about(facts, node)->is_quoted = true;
    }
}

TreeFacts tree_facts_of(const SyntaxTree *tree)
{
    TreeFacts facts = {tree, allocate(tree->nodes.count + 1, sizeof(NodeFacts))};

    for (size_t i = 0; i < tree->nodes.count; i++) {
        const SyntaxNode *node = &tree->nodes.items[i];
        facts.nodes[i + 1].weight =
            facts.nodes[i].weight + (tree->dialect == DIALECT_C ? PLAIN_WEIGHT : own_weight(node));
    }
    link_twins(&facts);
    find_fixed(&facts);
    free_idle_constants(&facts);
    find_quoted(&facts);
    return facts;
}

void tree_facts_free(TreeFacts *facts)
{
    free(facts->nodes);
    *facts = (TreeFacts){0};
}

int facts_count_twins(const TreeFacts *facts, const SyntaxNode *node)
{
    int count = 0;

    FOR_EACH_TWIN(twin, facts, node)
    count++;
    return count;
}

int64_t facts_weight(const TreeFacts *facts, const SyntaxNode *first, const SyntaxNode *last)
{
    return (facts_about(facts, last->after)->weight - facts_about(facts, first)->weight) *
           facts_count_twins(facts, first);
}

/* After `#define MOD 1e9+7`, the sum is a node in `m = MOD`, but only its terms are in `x * MOD`.
 */
bool facts_is_whole(const TreeFacts *facts, const SyntaxNode *node)
{
    const SyntaxNode *part = node->first;

    if (!(node->flags & IS_WRITTEN) || facts_about(facts, node)->is_quoted)
        return false;
    return !part || !(part->flags & IS_WRITTEN) || part->file != node->file ||
           !bytes_hold(node->bytes, part->bytes) || !node_is_expression(node) ||
           part->kind == SYNTAX_TYPE ||
           facts_count_twins(facts, part) <= facts_count_twins(facts, node);
}

bool facts_is_headed(const TreeFacts *facts, const SyntaxNode *statement)
{
    const SyntaxNode *parent = statement->parent;

    if (statement->flags & IS_WRITTEN)
        return !facts_about(facts, statement)->is_quoted;
    if (statement->flags & (IS_IN_DEFINITION | IS_IN_ARGUMENT) || parent->file != statement->file ||
        statement->bytes.first <= parent->bytes.first)
        return false;
    for (const SyntaxNode *before = parent->first; before != statement; before = before->next)
        if (!(before->flags & IS_IN_DEFINITION) && before->bytes.end > statement->bytes.first)
            return false;
    return true;
}

bool facts_may_be_evaluated(const TreeFacts *facts, const SyntaxNode *node)
{
    for (; node; node = node->parent)
        if (node->kind == SYNTAX_FUNCTION && node->mark.first > node->bytes.first &&
            scan_has_word(
                tree_text(facts->tree, node->file, (Bytes){node->bytes.first, node->mark.first}),
                "constexpr"))
            return true;
    return false;
}
