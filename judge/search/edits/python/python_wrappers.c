#include "search/edits/python/python_wrappers.h"

#include "search/edits/python/python_terms.h"

/* What a value is used for. */
enum {
    PRINTED = 1 << 0, /* Also within a string that is put together. */
    STORED = 1 << 1,  /* Assigned, appended or returned. */
    WALKED = 1 << 2,  /* By a loop, a star or a function that takes its elements. */
    COMPARED = 1 << 3,
    SHARED = 1 << 4, /* Stored or passed on while something else still holds it. */
    READ = 1 << 5,   /* It is a line of the input. */
    OTHER_USE = 1 << 6,
};

#define SEQUENCES "list tuple deque iterator"
#define SHARING "both names stand for one object, so a change to either shows in both"

static const struct {
    const char *types; /* As for python_type_is. */
    unsigned uses;
    const char *before, *after;
    int cost;
    const char *mistake;
} WRAPPERS[] = {
    {"float", PRINTED | STORED, "int(", ")", COST_PLAIN,
     "the value is a float, which is printed with a point"},
    {"float", PRINTED | STORED, "round(", ")", COST_RARE, NULL},
    {"float", COMPARED | OTHER_USE, "int(", ")", COST_RARE, NULL},
    {"int bool ?", PRINTED, "int(", ")", COST_RARE, NULL},
    {"bool", STORED, "int(", ")", COST_RARE, NULL},
    {"str", STORED | COMPARED | READ, "int(", ")", COST_PLAIN + 1,
     "the value is still text, and not a number"},
    {"int", COMPARED, "str(", ")", COST_BOLD, NULL},
    {"int", PRINTED, "str(", ").zfill(2)", COST_BOLD, NULL},
    {"int", PRINTED, "str(", ").zfill(3)", COST_BOLD + 1, NULL},
    {"?", WALKED, "sorted(", ")", COST_RARE, NULL},
    {"str", READ, "", ".strip()", COST_PLAIN, "the line still has its end"},
    {"str", READ, "", ".split()", COST_RARE, NULL},
    {"str", READ, "list(", ")", COST_RARE, NULL},
    {"str", READ, "list(map(int, ", ".split()))", COST_RARE, NULL},
    {"str", PRINTED, "", ".upper()", COST_BOLD, NULL},
    {"str", PRINTED, "", ".lower()", COST_BOLD, NULL},
    {SEQUENCES " set dict", PRINTED | STORED | WALKED, "sorted(", ")", COST_PLAIN + 1, NULL},
    {SEQUENCES " str", COMPARED, "sorted(", ")", COST_RARE, NULL},
    {SEQUENCES " set", STORED | WALKED, "sorted(", ", reverse=True)", COST_RARE + 1, NULL},
    {SEQUENCES " str", WALKED | COMPARED, "set(", ")", COST_RARE, NULL},
    {SEQUENCES, STORED, "set(", ")", COST_RARE, NULL},
    {SEQUENCES, STORED | WALKED, "sorted(set(", "))", COST_RARE + 1, NULL},
    {"iterator", STORED, "list(", ")", COST_PLAIN,
     "an iterator is empty once it has been gone through"},
    {"set dict list", WALKED, "list(", ")", COST_BOLD, NULL},
    {"list set dict deque str", PRINTED | COMPARED, "len(", ")", COST_RARE, NULL},
    {"list set", PRINTED, "sum(", ")", COST_BOLD, NULL},
    {"list", PRINTED, "''.join(map(str, ", "))", COST_PLAIN + 1, NULL},
    {"list[str]", STORED | WALKED, "list(map(int, ", "))", COST_RARE,
     "the values are still text, and not numbers"},
    {"list tuple str", PRINTED | STORED | WALKED | COMPARED | READ, "", "[::-1]", COST_RARE, NULL},
    {"list tuple str", PRINTED | WALKED, "", "[1:]", COST_RARE, NULL},
    {"list tuple str", PRINTED | WALKED, "", "[:-1]", COST_RARE, NULL},
    {"list tuple", PRINTED | COMPARED, "", "[0]", COST_RARE, NULL},
    {"list tuple", PRINTED | COMPARED, "", "[-1]", COST_RARE + 1, NULL},
    {"range", WALKED, "reversed(", ")", COST_PLAIN + 1, NULL},
    {"dict", WALKED, "", ".values()", COST_PLAIN + 1, NULL},
    {"list set dict deque", SHARED, "", ".copy()", COST_PLAIN, SHARING},
};

static unsigned uses_in_call(const SyntaxNode *node, const SyntaxNode *call)
{
    if (node_is(call, SYNTAX_CALL, "print write format str"))
        return PRINTED;
    if (node_is(call, SYNTAX_CALL, "append appendleft add heappush"))
        return STORED;
    if (node_is(call, SYNTAX_CALL, "map"))
        return python_argument(call, 0) == node || node_is(node, SYNTAX_CALL, "split") ? 0 : WALKED;
    if (node_is(call, SYNTAX_CALL,
                "len sum min max join enumerate zip groupby accumulate deque permutations "
                "combinations"))
        return node->type.sort == SORT_CONTAINER || node->type.sort == SORT_TEXT ? WALKED
                                                                                 : OTHER_USE;
    if (node_is(call, SYNTAX_CALL, "int"))
        return node->type.sort == SORT_TEXT && call->first->next->next ? WALKED : 0;
    return node_is(call, SYNTAX_CALL, "list set sorted tuple") ? 0 : OTHER_USE;
}

static unsigned uses_of(const SyntaxNode *node)
{
    const SyntaxNode *parent = node->parent;

    if (parent->kind == SYNTAX_CALL)
        return uses_in_call(node, parent);
    if (parent->kind == SYNTAX_STRING)
        return PRINTED;
    if (node_is(parent, SYNTAX_ASSIGN, "= :=") || parent->kind == SYNTAX_RETURN)
        return parent->first->kind == SYNTAX_LIST && node->place == PLACE_RIGHT ? 0 : STORED;
    if (parent->kind == SYNTAX_GENERATOR && node->place == PLACE_ITEM)
        return STORED;
    if (node->place == PLACE_VALUE &&
        (parent->kind == SYNTAX_EACH || parent->kind == SYNTAX_GENERATOR))
        return WALKED;
    if (node_is(parent, SYNTAX_OTHER_EXPRESSION, "*"))
        return WALKED;
    return python_is_comparison(parent) ? COMPARED : node->place == PLACE_OBJECT ? 0 : OTHER_USE;
}

static bool is_held(const SyntaxNode *node)
{
    return node->kind == SYNTAX_NAME || node->kind == SYNTAX_MEMBER ||
           (node->kind == SYNTAX_INDEX && last_child(node)->kind != SYNTAX_SLICE);
}

/* Whether a loop's variable is ever read. */
static bool is_counted_only(const SyntaxNode *range)
{
    const SyntaxNode *target = node_before(range);

    if (!target || target->place != PLACE_TARGET || target->kind != SYNTAX_NAME)
        return false;
    FOR_EACH_WITHIN (inner, range->parent)
        if (inner != target && inner->declaration == target->declaration)
            return false;
    return true;
}

static bool suits(const SyntaxNode *node, const char *types)
{
    if (node_is(node, SYNTAX_CALL, "range"))
        return !strcmp(types, "range") && !is_counted_only(node);
    return python_type_is(node, types) || !strcmp(node->type.name, types);
}

/* A generator beside another argument needs brackets, and before 3.12 an f-string holds no quote of
 * its own kind. */
static bool can_be_written(const SyntaxNode *node, const char *before, const char *after)
{
    return !(node_is(node, SYNTAX_GENERATOR, "generator") && strchr(after, ',')) &&
           !(node->parent->kind == SYNTAX_STRING && strchr(before, '\''));
}

static void wrap(Proposer *proposer, const SyntaxNode *node)
{
    bool is_literal = node->kind == SYNTAX_NUMBER || node->kind == SYNTAX_TRUTH ||
                      (node->kind == SYNTAX_STRING && !node->first) || node->kind == SYNTAX_LIST ||
                      (node_is(node, SYNTAX_BINARY, "*") && node->first->kind == SYNTAX_LIST);
    unsigned uses = uses_of(node);

    if (node_is(node, SYNTAX_CALL, "input readline") && uses)
        uses = READ;
    if (is_held(node) &&
        (uses & STORED || (node->parent->kind == SYNTAX_CALL && node->parent->declaration)))
        uses |= SHARED;
    for (size_t i = 0; i < COUNT(WRAPPERS) && !is_literal; i++) {
        const char *before = WRAPPERS[i].before;
        if (!(WRAPPERS[i].uses & uses) || !suits(node, WRAPPERS[i].types) ||
            !can_be_written(node, before, WRAPPERS[i].after))
            continue;
        propose(proposer, (EditSort){WRAPPERS[i].cost, .mistake = WRAPPERS[i].mistake}, node,
                node->bytes, "%s%s%s", before,
                *before ? proposer_text(proposer, node) : proposer_operand(proposer, node, "**"),
                WRAPPERS[i].after);
    }
    if (uses & SHARED && text_starts_with(node->type.name, "list[list"))
        propose_library_call(proposer, (EditSort){COST_PLAIN, .mistake = SHARING}, node, "copy",
                             "deepcopy", proposer_text(proposer, node));
}

static void unwrap(Proposer *proposer, const SyntaxNode *call)
{
    const SyntaxNode *argument = python_argument(call, 0), *receiver = python_receiver(call);
    const EditSort dropped = {COST_PLAIN + 1, .slip = "deleted"};

    if (node_is(call, SYNTAX_CALL, "sorted reversed set deepcopy") && argument)
        propose_inner(proposer, dropped, call, argument);
    if (node_is(call, SYNTAX_CALL, "list tuple int float str round len") && argument &&
        !argument->next)
        propose_inner(proposer, (EditSort){.cost = COST_RARE}, call, argument);
    if (node_is(call, SYNTAX_CALL, "strip rstrip lstrip lower upper copy replace zfill") &&
        receiver)
        propose_inner(proposer, dropped, call, receiver);
    if (node_is(call, SYNTAX_CALL, "split") && receiver && uses_of(call))
        propose_inner(proposer, (EditSort){.cost = COST_PLAIN + 1}, call, receiver);
}

/* A copy of a table that shares its rows with it, or a table whose rows are all one. */
static void separate_rows(Proposer *proposer, const SyntaxNode *node)
{
    const SyntaxNode *original = NULL;

    if (node_is(node, SYNTAX_BINARY, "*") && node_is(node->first, SYNTAX_LIST, "list")) {
        const SyntaxNode *row = node->first->first;
        if (row && !row->next && python_type_is(row, "list set dict deque"))
            propose_expression(
                proposer,
                (EditSort){
                    COST_USUAL,
                    .mistake =
                        "multiplying a list repeats one row, so a change to it shows in all"},
                node, NULL, "[%s%s for _ in range(%s)]", proposer_text(proposer, row),
                is_held(row) ? ".copy()" : "",
                proposer_text(proposer, node_bare(node->first->next)));
    }
    if (node_is(node, SYNTAX_CALL, "copy list"))
        original = python_argument(node, 0) ? python_argument(node, 0) : python_receiver(node);
    else if (node->kind == SYNTAX_INDEX && python_text_is(proposer, node->first->next, ":"))
        original = node->first;
    if (original && text_matches(original->type.name, "^$|^list$|^list\\[(list|set|dict)"))
        propose_library_call(
            proposer,
            (EditSort){COST_PLAIN, .mistake = "this copy shares its rows with the original"}, node,
            "copy", "deepcopy", proposer_text(proposer, original));
}

void propose_python_wrappers(Proposer *proposer, const SyntaxNode *node)
{
    if (!python_is_value(node))
        return;
    wrap(proposer, node);
    separate_rows(proposer, node);
    if (node->kind == SYNTAX_CALL)
        unwrap(proposer, node);
}
