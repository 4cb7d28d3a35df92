#include "search/edits/compiled/resets.h"

#include "search/edits/shapes.h"

#define STALE "a value is left over from the test or the round before"
/* What the names of these types start with. */
#define A_NUMBER "((un)?signed|long|short|int|char|_?[bB]ool|float|double|__int128)\\b"
#define CLEARABLE "std::([a-z0-9_:]*string|vector|deque|list|(unordered_)?(multi)?(set|map))\\b"
enum { MOST_SIZES = 3 };

#define UNSET "a variable is used before it has a value"

static const char *memset_of(Proposer *proposer, const char *array, int value)
{
    const SyntaxTree *tree = proposer->tree;
    bool is_declared = source_mentions(tree, "string.h") || source_mentions(tree, "<cstring>") ||
                       source_mentions(tree, "stdc++.h");

    return proposer_format(proposer, "%smemset(%s, %d, sizeof %s)", is_declared ? "" : "__builtin_",
                           array, value, array);
}

static bool is_unset_local(const SyntaxNode *variable)
{
    return variable->kind == SYNTAX_VARIABLE && variable->parent->kind == SYNTAX_DECLARATION &&
           (variable->flags & (IS_GLOBAL | IS_WRITTEN | IS_UNUSED | IS_REPEATED)) == IS_WRITTEN &&
           !node_child(variable, PLACE_VALUE) && !strstr(variable->type.name, "std::");
}

static bool is_fixed_array(const SyntaxNode *variable)
{
    bool is_fixed = node_child(variable, PLACE_LENGTH);

    FOR_EACH_BELOW (side, variable)
        is_fixed &= side->place != PLACE_LENGTH || side->flags & IS_COMPILE_TIME;
    return is_fixed;
}

static void propose_first_value(Proposer *proposer, const SyntaxNode *variable)
{
    static const EditSort of_array = {COST_PLAIN, EDIT_INITIALISES, .mistake = UNSET};
    const SyntaxNode *statement = variable->parent;

    for (int value = 0; value <= 1 && type_is_number(variable->type); value++)
        propose(proposer, (EditSort){COST_USUAL + value, EDIT_INITIALISES, .mistake = UNSET},
                variable, end_of(variable), " = %d", value);
    if (is_fixed_array(variable))
        propose(proposer, of_array, variable, end_of(variable), " = {0}");
    else if (node_child(variable, PLACE_LENGTH) && statement->parent->kind == SYNTAX_BLOCK &&
             statement->flags & IS_WRITTEN)
        propose_statement(proposer, of_array, statement, true, "%s",
                          memset_of(proposer, variable->name, 0));
}

/* Several may be unset, and none be seen to matter while the others are. */
static void propose_all_first_values(Proposer *proposer, const SyntaxNode *file)
{
    ARRAY(Splice) splices = {0};

    FOR_EACH_WITHIN (variable, file)
        if (is_unset_local(variable) &&
            (is_fixed_array(variable) || type_is_number(variable->type)))
            PUSH(&splices, (Splice){end_of(variable), is_fixed_array(variable) ? " = {0}" : " = 0",
                                    (int)splices.count});
    if (splices.count > 1)
        propose_splices(proposer,
                        (EditSort){COST_RARE, EDIT_INITIALISES | EDIT_DECLARES, .mistake = UNSET},
                        file, splices.items, splices.count);
    free(splices.items);
}

static bool is_changed_by(const SyntaxNode *use)
{
    for (; use->parent && use->place == PLACE_OBJECT; use = use->parent)
        if (node_is(use->parent, SYNTAX_MEMBER,
                    "push_back emplace_back push emplace insert push_front resize append"))
            return true;
    return use->flags & IS_TARGET;
}

static bool is_changed_within(const SyntaxNode *variable, const SyntaxNode *scope)
{
    FOR_EACH_WITHIN (use, scope)
        if (use->declaration == variable && is_changed_by(use))
            return true;
    return false;
}

/* A global may also be changed by any function that the block calls. */
static bool outlasts(const SyntaxNode *variable, const SyntaxNode *block)
{
    const SyntaxNode *file = block;

    while (file->parent)
        file = file->parent;
    if (variable->kind != SYNTAX_VARIABLE || variable->flags & (IS_CONSTANT | IS_UNUSED) ||
        variable >= block || variable->file != block->file)
        return false;
    if (!node_function(variable))
        return variable->flags & IS_GLOBAL && variable->parent->kind != SYNTAX_CLASS &&
               is_changed_within(variable, file);
    return variable->parent->kind == SYNTAX_DECLARATION &&
           variable->parent->parent->kind == SYNTAX_BLOCK &&
           node_holds(variable->parent->parent, block) && is_changed_within(variable, block);
}

/* Unlike `reads_input`, it does not hold of what only sets a stream up. */
static bool reads_values(const SyntaxNode *statement)
{
    FOR_EACH_WITHIN (inner, statement)
        if (node_is(inner, SYNTAX_CALL, "scanf") ||
            (node_is(inner, SYNTAX_BINARY, ">>") && inner->type.sort == SORT_STREAM))
            return statement->kind == SYNTAX_EFFECT;
    return false;
}

/* What follows an element of an array to set it back; or NULL. */
static const char *element_reset(const Proposer *proposer, const SyntaxNode *array)
{
    if (text_matches(array->type.name, "^" CLEARABLE))
        return ".clear()";
    if (text_matches(array->type.name, "^" A_NUMBER))
        return " = 0";
    return proposer->tree->dialect == DIALECT_CPP ? " = {}" : NULL;
}

/* It keeps its length. */
static void refill_vector(Proposer *proposer, EditSort sort, const SyntaxNode *vector,
                          const SyntaxNode *before)
{
    const SyntaxNode *filler = node_nth_child(vector, PLACE_ARGUMENT, 1);
    const char *name = vector->name, *value = NULL;

    if (is_written(filler) && filler->kind != SYNTAX_LIST &&
        type_is_number(node_child(vector, PLACE_ARGUMENT)->type) &&
        proposer_can_copy(proposer, filler, before))
        value = proposer_text(proposer, filler);
    else if (text_matches(vector->type.name, "^std::vector<" A_NUMBER))
        value = "0";
    if (value)
        propose_statement(proposer, sort, before, false, "std::fill(%s.begin(), %s.end(), %s)",
                          name, name, value);
    else
        propose_statement(proposer, sort, before, false, "%s.assign(%s.size(), {})", name, name);
}

/* What sets the whole variable back. */
static void reset_whole(Proposer *proposer, const SyntaxNode *variable, const SyntaxNode *before,
                        int cost)
{
    const EditSort sort = {cost, .mistake = STALE}, rarer = {cost + 2, .mistake = STALE};
    const SyntaxNode *value = node_child(variable, PLACE_VALUE);
    const char *name = variable->name, *type = variable->type.name;
    bool is_array = variable->type.sort == SORT_ARRAY && node_child(variable, PLACE_LENGTH);

    if (type_is_number(variable->type)) {
        bool is_simple = value && value->flags & IS_WRITTEN && !node_function(variable);
        propose_statement(proposer, sort, before, false, "%s = %s", name,
                          is_simple ? proposer_text(proposer, value) : "0");
    } else if (is_array && text_starts_with(type, "std::") &&
               !text_starts_with(type, "std::pair<") &&
               !node_nth_child(variable, PLACE_LENGTH, 1)) {
        propose_statement(proposer, rarer, before, false, "for (auto &each : %s) each%s", name,
                          element_reset(proposer, variable));
    } else if (text_starts_with(type, "std::vector<std::vector<") && !is_array) {
        propose_statement(proposer, rarer, before, false, "for (auto &each : %s) each.clear()",
                          name);
    } else if (is_array) {
        propose_statement(proposer, rarer, before, false, "%s", memset_of(proposer, name, 0));
        propose_statement(proposer, rarer, before, false, "%s", memset_of(proposer, name, -1));
    } else if (text_starts_with(type, "std::vector<")) {
        refill_vector(proposer, sort, variable, before);
    }
    if (variable->type.sort != SORT_CONTAINER && variable->type.sort != SORT_TEXT)
        return;
    bool has_clear = text_matches(type, "^" CLEARABLE);
    propose_statement(proposer, sort, before, false, has_clear ? "%s.clear()" : "%s = {}", name);
}

/* With many tests there is time only for as much of an array as the one just read will use. */
static void reset_part(Proposer *proposer, const SyntaxNode *variable, const SyntaxNode *read)
{
    const EditSort sort = {COST_PLAIN + 1, .mistake = STALE};
    const char *reset = element_reset(proposer, variable);
    int sizes = 0;

    if (!node_child(variable, PLACE_LENGTH) || node_nth_child(variable, PLACE_LENGTH, 1) || !reset)
        return;
    FOR_EACH_WITHIN (size, read)
        if (size->kind == SYNTAX_NAME && size->type.sort == SORT_INTEGER && sizes++ < MOST_SIZES)
            propose_statement(proposer, sort, read, true,
                              "for (int each = 0; each <= %s; each++) %s[each]%s", size->name,
                              variable->name, reset);
}

/* The body of a loop, or of a function that reads a test. */
static void propose_block_resets(Proposer *proposer, const SyntaxNode *block)
{
    const SyntaxNode *read = NULL, *first = block->first;

    FOR_EACH_BELOW (statement, block)
        read = read || !reads_values(statement) ? read : statement;
    bool is_solver = block->parent->kind == SYNTAX_FUNCTION &&
                     (read || !node_child(block->parent, PLACE_PARAMETER)) &&
                     strcmp(block->parent->name, "main") != 0;
    if (!first || !(block->flags & IS_WRITTEN) || first->flags & IS_IN_DEFINITION ||
        !(node_is_loop(block->parent) || is_solver))
        return;
    bool is_test = is_solver || (!node_loop(block->parent->parent) && read);
    FOR_EACH (variable, &proposer->tree->nodes) {
        if (!outlasts(variable, block) || !(is_test || is_named_within(block, variable)))
            continue;
        const Variable *visible = scope_find(proposer_scope(proposer, first), variable->name);
        if (!visible || visible->declaration != variable)
            continue;
        reset_whole(proposer, variable, first, is_test ? COST_PLAIN : COST_RARE);
        if (is_test && read && read->flags & IS_WRITTEN)
            reset_part(proposer, variable, read);
    }
}

void propose_resets(Proposer *proposer, const SyntaxNode *node)
{
    if (node->kind == SYNTAX_FILE)
        propose_all_first_values(proposer, node);
    if (is_unset_local(node))
        propose_first_value(proposer, node);
    if (node->kind == SYNTAX_BLOCK && node->place == PLACE_BODY)
        propose_block_resets(proposer, node);
}
