#include "search/edits/shared/echoes.h"

#include "search/edits/shapes.h"

#include <inttypes.h>

/* Larger pieces are seldom written twice, and would have too many twins. */
enum { MOST_NODES = 14, MOST_OTHER_NAMES = 2, MOST_TWINS = 14 };

typedef struct {
    Proposer *proposer;
    const SyntaxNode *original;
    ARRAY(const char *) texts;
} Twins;

static bool is_plain_name(const SyntaxNode *node)
{
    return node->kind == SYNTAX_NAME && is_written(node) && node->declaration &&
           node->place != PLACE_CALLEE && !(node->flags & IS_IN_DEFINITION);
}

static void add_twin(Twins *twins, const Splice *splices, size_t count)
{
    const SyntaxNode *original = twins->original;
    AUTO(Buf) text = {0};

    splices_apply(twins->proposer->tree, original->file, original->bytes, splices, count, &text);
    if (twins->texts.count < MOST_TWINS)
        PUSH(&twins->texts, proposer_format(twins->proposer, "%s", buf_text(&text)));
}

/* With every `name` as `other`; and with `trades`, every `other` as `name`. */
static void add_renamed(Twins *twins, const char *name, const char *other, bool trades)
{
    Splice splices[MOST_NODES];
    size_t count = 0;

    FOR_EACH_WITHIN (use, twins->original)
        if (is_plain_name(use) && !(use->flags & IS_REPEATED) &&
            (!strcmp(use->name, name) || (trades && !strcmp(use->name, other))))
            splices[count++] = (Splice){use->bytes, strcmp(use->name, name) ? name : other, 0};
    qsort(splices, count, sizeof *splices, splice_order);
    add_twin(twins, splices, count);
}

static bool is_first_use(const SyntaxNode *original, const SyntaxNode *use)
{
    for (const SyntaxNode *earlier = original; earlier < use; earlier++)
        if (earlier->declaration == use->declaration)
            return false;
    return is_plain_name(use);
}

static void trade_names(Twins *twins, const SyntaxNode *use)
{
    for (const SyntaxNode *other = use + 1; other < twins->original->after; other++)
        if (is_first_use(twins->original, other) && types_equal(use->type, other->type))
            add_renamed(twins, use->name, other->name, true);
}

static void change_name(Twins *twins, const SyntaxNode *use)
{
    int changed = 0;

    FOR_EACH (variable, proposer_scope(twins->proposer, twins->original))
        if (types_equal(variable->type, use->type) && !variable->is_constant &&
            !is_named_within(twins->original, variable->declaration) &&
            changed++ < MOST_OTHER_NAMES)
            add_renamed(twins, use->name, variable->name, false);
}

static void shift_index(Twins *twins, const SyntaxNode *index)
{
    Proposer *proposer = twins->proposer;
    int64_t value;

    for (int step = 1; step >= -1; step -= 2)
        if (!literal_value(proposer->tree, index, &value))
            add_twin(twins, SPLICES({index->bytes,
                                     proposer_join(proposer, proposer_left(proposer, index, "+"),
                                                   step > 0 ? "+" : "-", "1"),
                                     0}));
        else if (value + step >= 0)
            add_twin(twins, SPLICES({index->bytes,
                                     proposer_format(proposer, "%" PRId64, value + step), 0}));
}

static void find_twins(Twins *twins)
{
    const SyntaxNode *original = twins->original;

    if (!is_written(original) || original->flags & IS_IN_DEFINITION ||
        original->after - original > MOST_NODES || reads_input(original) ||
        memchr(tree_text(twins->proposer->tree, original->file, original->bytes).data, '\n',
               (size_t)(original->bytes.end - original->bytes.first)))
        return;
    FOR_EACH_WITHIN (inner, original)
        if (is_first_use(original, inner) && type_is_number(inner->type))
            trade_names(twins, inner);
    FOR_EACH_WITHIN (inner, original)
        if (inner->place == PLACE_INDEX && is_written(inner) && is_whole_number(inner->type) &&
            bytes_hold(original->bytes, inner->bytes))
            shift_index(twins, inner);
    FOR_EACH_WITHIN (inner, original)
        if (is_first_use(original, inner))
            change_name(twins, inner);
}

static void join_twins(Twins *twins, int cost, const char *operator)
{
    Proposer *proposer = twins->proposer;
    const char *word = proposer_word(proposer, operator);

    FOR_EACH (twin, &twins->texts)
        propose_expression(
            proposer, (EditSort){.cost = cost}, twins->original, word, "%s",
            proposer_join(proposer, proposer_text(proposer, twins->original), word, *twin));
}

/* An element that is the whole of what is printed, returned or stored. */
static bool is_lone_element(const SyntaxNode *node)
{
    return node->kind == SYNTAX_INDEX && is_whole_number(node->type) && !node_is_target(node) &&
           (node->place == PLACE_VALUE || node->place == PLACE_ARGUMENT ||
            (node->place == PLACE_RIGHT &&
             !node_is(node->parent, SYNTAX_BINARY, COMPARISONS " * / %")));
}

void propose_echoes(Proposer *proposer, const SyntaxNode *node)
{
    bool is_test = node_is(node, SYNTAX_BINARY, COMPARISONS) && node->parent->kind != SYNTAX_FOR &&
                   !has_effect(node) && !is_chain_link(proposer->tree, node);
    bool is_statement = node->kind == SYNTAX_EFFECT && node->place != PLACE_START && node->first &&
                        is_written(node) && node->first->type.sort != SORT_STREAM &&
                        !node_is(node->first, SYNTAX_CALL, "print printf puts");
    Twins twins = {proposer, is_statement ? node->first : node, {0}};

    if (is_test || is_statement || is_lone_element(node))
        find_twins(&twins);
    if (is_test) {
        join_twins(&twins, COST_BOLD, "&&");
        join_twins(&twins, COST_BOLD, "||");
    } else if (!is_statement) {
        join_twins(&twins, COST_BOLD, "+");
    }
    for (size_t i = 0; is_statement && i < twins.texts.count; i++)
        propose_statement(proposer, (EditSort){.cost = i ? COST_BOLD + 1 : COST_RARE + 1}, node,
                          true, "%s", twins.texts.items[i]);
    free(twins.texts.items);
}
