#include "search/edits/python/python_ranges.h"

#include "search/edits/python/python_terms.h"

static const EditSort PLAIN = {.cost = COST_PLAIN}, RARE = {.cost = COST_RARE};

/* The bound plus 1 or -1, as a person would write it. */
static const char *moved(Proposer *proposer, const SyntaxNode *bound, int by)
{
    const char *text = proposer_text(proposer, bound);
    int64_t value;

    if (str_to_int(str(text), &value) && value > INT64_MIN && value < INT64_MAX)
        return proposer_format(proposer, "%lld", (long long)value + by);
    if (node_is(bound, SYNTAX_BINARY, by > 0 ? "-" : "+") &&
        python_text_is(proposer, bound->first->next, "1"))
        return proposer_text(proposer, bound->first);
    return proposer_format(proposer, "%s %c 1", proposer_operand(proposer, bound, "<<"),
                           by > 0 ? '+' : '-');
}

static void propose_range(Proposer *proposer, EditSort sort, const SyntaxNode *range,
                          const char *start, const char *limit, const char *step)
{
    bool has_start = step || strcmp(start, "0") != 0;

    propose(proposer, sort, range,
            (Bytes){range->first->next->bytes.first, last_child(range)->bytes.end}, "%s%s%s%s%s",
            has_start ? start : "", has_start ? ", " : "", limit, step ? ", " : "",
            step ? step : "");
}

static void change_range(Proposer *proposer, const SyntaxNode *range, int count)
{
    const SyntaxNode *start = count > 1 ? python_argument(range, 0) : NULL,
                     *limit = python_argument(range, count > 1), *step = python_argument(range, 2);
    const char *from = start ? proposer_text(proposer, start) : "0",
               *to = proposer_text(proposer, limit),
               *by = step ? proposer_text(proposer, step) : NULL;
    const char *later = start ? moved(proposer, start, 1) : "1",
               *earlier = start ? moved(proposer, start, -1) : "-1";

    propose_range(proposer, (EditSort){COST_USUAL, .slip = "bound"}, range, start ? "0" : "1", to,
                  by);
    propose_range(proposer, PLAIN, range, later, moved(proposer, limit, 1), by);
    propose_range(proposer, start ? PLAIN : RARE, range, earlier, moved(proposer, limit, -1), by);
    propose_range(proposer, RARE, range, earlier, moved(proposer, limit, 1), by);
    if (start)
        propose_range(proposer, RARE, range, "0", moved(proposer, limit, 1), by);
    if (!step) {
        propose_range(proposer, RARE, range, from, to, "2");
        if (start)
            propose_range(
                proposer,
                (EditSort){COST_RARE, .mistake = "a range goes down only with a negative step"},
                range, from, to, "-1");
        return;
    }
    propose_range(proposer, RARE, range, from, to, NULL);
    if (!strcmp(by, "-1"))
        propose_range(proposer, PLAIN, range, moved(proposer, limit, 1), later, NULL);
}

static const char *bound_text(Proposer *proposer, const SyntaxNode *bound)
{
    return bound ? proposer_text(proposer, bound) : "";
}

static void change_slice(Proposer *proposer, const SyntaxNode *slice)
{
    const SyntaxNode *start = node_child(slice, PLACE_START),
                     *limit = node_child(slice, PLACE_LIMIT), *step = node_child(slice, PLACE_STEP),
                     *whole = slice->parent;
    const char *from = bound_text(proposer, start), *to = bound_text(proposer, limit),
               *by = step ? proposer_format(proposer, ":%s", proposer_text(proposer, step)) : "";
    const EditSort bound = {COST_PLAIN + 1, .slip = "bound"};

    propose(proposer, bound, whole, slice->bytes, "%s:%s%s", start ? "" : "1", to, by);
    propose(proposer, bound, whole, slice->bytes, "%s:%s%s", from, limit ? "" : "-1", by);
    if (step)
        propose(proposer, RARE, whole, slice->bytes, "%s:%s", from, to);
    if (!start != !limit) {
        propose(proposer, RARE, whole, slice->bytes, "%s:%s%s", to, from, by);
        propose(proposer, RARE, whole, slice->bytes, "%s%s", from, to);
    }
    for (int shift = -1; start && limit && shift <= 1; shift += 2)
        propose(proposer, PLAIN, whole, slice->bytes, "%s:%s%s", moved(proposer, start, shift),
                moved(proposer, limit, shift), by);
    if (python_is_value(whole))
        propose_inner(proposer, (EditSort){.cost = COST_PLAIN + 1}, whole, whole->first);
}

static void change_index(Proposer *proposer, const SyntaxNode *node)
{
    const SyntaxNode *index = node->first->next;

    if (!python_is_value(node) || !index || index->kind == SYNTAX_SLICE)
        return;
    if (python_type_is(node->first, "str") && python_is_comparison(node->parent)) {
        propose(proposer, RARE, node, index->bytes, "%s:", proposer_text(proposer, index));
        propose(proposer, RARE, node, index->bytes, ":%s", proposer_text(proposer, index));
    }
    if (node->place == PLACE_OBJECT || !python_type_is(node->first, "list tuple") ||
        !text_matches(node->first->type.name, "^[a-z]+\\[(int|float)"))
        return;
    /* The best of a row, where one place of it was read. */
    if (!node_loop(node)) {
        propose_expression(proposer, RARE, node, NULL, "max(%s)",
                           proposer_text(proposer, node->first));
        propose_expression(proposer, RARE, node, NULL, "min(%s)",
                           proposer_text(proposer, node->first));
        propose_expression(proposer, RARE, node, NULL, "sum(%s)",
                           proposer_text(proposer, node->first));
    }
}

void propose_python_ranges(Proposer *proposer, const SyntaxNode *node)
{
    if (node_is(node, SYNTAX_CALL, "range") && python_argument(node, 0) &&
        python_argument(node, 0)->kind != SYNTAX_OTHER_EXPRESSION)
        change_range(proposer, node, python_argument_count(node));
    if (node->kind == SYNTAX_SLICE && node->parent->kind == SYNTAX_INDEX)
        change_slice(proposer, node);
    if (node->kind == SYNTAX_INDEX)
        change_index(proposer, node);
}
