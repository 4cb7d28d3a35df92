#include "search/edits/compiled/lengths.h"

#include <inttypes.h>

#define TOO_SHORT "an array is too short"
/* For an array that was given a variable's value before that was read. */
#define AMPLE_LENGTH "200005"
#define AMPLE_SIDE "1005"

typedef struct {
    int times, more, cost;
} Growth;

static const Growth GROWTHS[] = {
    {1, 5, COST_PLAIN + 1}, {2, 5, COST_PLAIN + 1}, {10, 5, COST_RARE}, {100, 5, COST_BOLD}};
/* Each side of a matrix grows by at most so much. */
enum { MOST_TIMES_A_SIDE = 10 };

/* Where the length is really written: in a constant's value or a macro's, if it only names one. */
static const SyntaxNode *origin_of(const SyntaxNode *length)
{
    const SyntaxNode *value = NULL;

    if (length->kind == SYNTAX_EXPANSION)
        value = length->first;
    else if (length->kind == SYNTAX_NAME && length->declaration &&
             length->declaration->flags & IS_CONSTANT)
        value = node_child(length->declaration, PLACE_VALUE);
    return value && value->flags & IS_WRITTEN && value->file == length->file ? origin_of(value)
                                                                             : length;
}

static const char *grown(Proposer *proposer, const SyntaxNode *length, int times, int more)
{
    const char *text = proposer_text(proposer, length);
    const char *brackets =
        length->flags & IS_IN_DEFINITION && length->kind != SYNTAX_NUMBER ? "()" : "\0";
    int64_t number;

    if (str_to_int(str(text), &number) && number < INT32_MAX)
        return proposer_format(proposer, "%" PRId64, number * times + more);
    if (times == 1)
        return proposer_format(proposer, "%.1s%s + %d%s", brackets,
                               proposer_operand(proposer, length, "<<"), more, brackets + 1);
    return proposer_format(proposer, "%.1s%d * %s%s", brackets, times,
                           proposer_operand(proposer, length, "+"), brackets + 1);
}

static bool is_length(const SyntaxNode *node)
{
    return node->place == PLACE_LENGTH && (node->flags & (IS_WRITTEN | IS_UNUSED)) == IS_WRITTEN;
}

static bool is_side(const SyntaxNode *length)
{
    return node_nth_child(length->parent, PLACE_LENGTH, 1);
}

/* All the lengths within the node, each as a part of its own. Without `growth`, those that are not
 * fixed become so. */
static void enlarge(Proposer *proposer, const SyntaxNode *node, const Growth *growth, int cost)
{
    ARRAY(Splice) splices = {0};

    FOR_EACH_WITHIN (length, node) {
        if (!is_length(length) || (!growth && length->flags & IS_COMPILE_TIME))
            continue;
        const SyntaxNode *origin = origin_of(length);
        bool is_known = false;
        FOR_EACH (splice, &splices)
            is_known |= splice->bytes.first == origin->bytes.first;
        if (is_known)
            continue;
        const char *ample = is_side(length) ? AMPLE_SIDE : AMPLE_LENGTH;
        int times = growth && is_side(length) ? MIN(growth->times, MOST_TIMES_A_SIDE)
                    : growth                  ? growth->times
                                              : 0;
        PUSH(&splices,
             (Splice){origin->bytes, growth ? grown(proposer, origin, times, growth->more) : ample,
                      (int)splices.count});
    }
    if (splices.count)
        propose_splices(
            proposer,
            growth ? (EditSort){cost, EDIT_DECLARES | EDIT_ENLARGES, .mistake = TOO_SHORT}
                   : (EditSort){cost, EDIT_DECLARES | EDIT_ENLARGES | EDIT_INITIALISES,
                                .mistake = "an array is given its length before that is known"},
            node, splices.items, splices.count);
    free(splices.items);
}

void propose_lengths(Proposer *proposer, const SyntaxNode *node)
{
    static const EditSort shorter = {
        .cost = COST_RARE, EDIT_DECLARES | EDIT_ONLY_BREAKS, "smaller"};

    if (node->kind == SYNTAX_FILE) {
        for (size_t i = 0; i < COUNT(GROWTHS); i++)
            enlarge(proposer, node, &GROWTHS[i], GROWTHS[i].cost);
        enlarge(proposer, node, NULL, COST_RARE);
    }
    if (is_length(node) && node->kind != SYNTAX_NUMBER) {
        propose(proposer, shorter, node, node->bytes, "%s - 1",
                proposer_operand(proposer, node, "<<"));
        propose(proposer, shorter, node, node->bytes, "%s / 2",
                proposer_operand(proposer, node, "+"));
    }
}
