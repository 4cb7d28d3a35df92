#include "search/edits/compiled/type_swaps.h"

#include "search/edits/shapes.h"

static void propose_other_words(Proposer *proposer, const SyntaxNode *type)
{
    static const struct {
        const char *written, *meant;
        int cost;
    } words[] = {
        {"char", "int", COST_RARE},          {"bool", "int", COST_RARE},
        {"short", "int", COST_PLAIN},        {"size_t", "int", COST_RARE},
        {"unsigned", "int", COST_RARE},      {"set", "multiset", COST_PLAIN + 1},
        {"multiset", "set", COST_PLAIN + 1}, {"unordered_map", "map", COST_RARE},
        {"unordered_set", "set", COST_RARE}, {"greater", "less", COST_PLAIN},
        {"less", "greater", COST_PLAIN},
    };
    Str text = tree_text(proposer->tree, type->file, type->bytes);

    str_take_prefix(&text, "std::");
    int first = type->bytes.end - (int)text.length;
    for (size_t i = 0; i < COUNT(words); i++) {
        Str rest = text;
        if (str_take_prefix(&rest, words[i].written) && (!rest.length || rest.data[0] == '<'))
            propose(proposer, (EditSort){.cost = words[i].cost, EDIT_DECLARES}, type,
                    (Bytes){first, type->bytes.end - (int)rest.length}, "%s", words[i].meant);
    }
    if (str_take_prefix(&text, "priority_queue") && type->first && !type->first->next) {
        const char *element = proposer_text(proposer, type->first);
        propose(proposer,
                (EditSort){COST_PLAIN + 1, EDIT_DECLARES,
                           .mistake = "a priority queue gives its largest first"},
                type, type->first->bytes, "%s, std::vector<%s>, std::greater<%s>", element, element,
                element);
    }
}

static void propose_narrower(Proposer *proposer, const SyntaxNode *type)
{
    static const struct {
        ValueSort sort;
        int bits;
        bool is_unsigned;
        const char *types;
    } narrower[] = {
        {SORT_INTEGER, 64, false, "int,short"},
        {SORT_INTEGER, 64, true, "unsigned,unsigned short"},
        {SORT_INTEGER, 32, false, "short,signed char,unsigned char"},
        {SORT_INTEGER, 32, true, "unsigned short,unsigned char"},
        {SORT_INTEGER, 16, false, "signed char,unsigned char"},
        {SORT_INTEGER, 16, true, "unsigned char"},
        {SORT_REAL, 64, false, "float"},
    };

    for (size_t i = 0; i < COUNT(narrower); i++) {
        if (type->type.sort != narrower[i].sort || type->type.bits != narrower[i].bits ||
            type->type.is_unsigned != narrower[i].is_unsigned)
            continue;
        for (Str rest = str(narrower[i].types), each; str_split(&rest, ',', &each);)
            propose(proposer,
                    (EditSort){.cost = COST_RARE, EDIT_DECLARES | EDIT_ONLY_BREAKS, "narrower"},
                    type, type->bytes, "%.*s", STR_ARGS(each));
    }
}

/* A loop's variable or a parameter that is changed, though it is only a copy. */
static void propose_reference(Proposer *proposer, const SyntaxNode *variable)
{
    if (proposer->tree->dialect != DIALECT_CPP || variable->flags & (IS_REFERENCE | IS_CONSTANT) ||
        !(variable->flags & IS_WRITTEN) || variable->type.sort == SORT_ARRAY ||
        strchr(proposer_text(proposer, variable), '&') ||
        (variable->place != PLACE_TARGET && variable->place != PLACE_PARAMETER))
        return;
    FOR_EACH_WITHIN (use, variable->parent)
        if (use->flags & IS_TARGET && holder_of(use) == variable && variable->mark.end) {
            propose(proposer,
                    (EditSort){COST_PLAIN, EDIT_DECLARES,
                               .mistake = "a copy is changed, and not the original"},
                    variable, (Bytes){variable->mark.first, variable->mark.first}, "&");
            return;
        }
}

void propose_type_swaps(Proposer *proposer, const SyntaxNode *node)
{
    const SyntaxNode *type = node_child(node, PLACE_TYPE);

    if (node->kind == SYNTAX_VARIABLE)
        propose_reference(proposer, node);
    if (type && node_is(node, SYNTAX_FUNCTION, "main") && type->type.sort == SORT_VOID)
        propose(proposer,
                (EditSort){COST_USUAL, EDIT_DECLARES, .mistake = "`main` returns no status"}, type,
                type->bytes, "int");
    if (node->kind == SYNTAX_TYPE && node->flags & IS_WRITTEN &&
        !node_is(node->parent, SYNTAX_FUNCTION, "main")) {
        propose_other_words(proposer, node);
        propose_narrower(proposer, node);
    }
}
