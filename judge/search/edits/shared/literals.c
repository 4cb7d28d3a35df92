#include "search/edits/shared/literals.h"

#include "search/edits/shapes.h"
#include "search/edits/shared/constants.h"

#include <inttypes.h>

/* From this on, a number is likely to be an array's size. */
enum { SMALLEST_SIZE = 16 };
enum { MOST_VARIABLES_TRIED = 8, NEAREST_VARIABLES = 3 };

static bool is_taken_label(const Proposer *proposer, const SyntaxNode *node, const char *text)
{
    const SyntaxNode *owner = node->parent;

    if (owner->kind != SYNTAX_CASE)
        return false;
    while (owner->parent && owner->kind != SYNTAX_SWITCH)
        owner = owner->parent;
    FOR_EACH_WITHIN (label, owner)
        if (label != owner && label->parent->kind == SYNTAX_CASE &&
            str_is(tree_text(proposer->tree, label->file, label->bytes), text))
            return true;
    return false;
}

/* The letters after a whole number's digits. */
static const char *suffix_of(Proposer *proposer, const SyntaxNode *number)
{
    const char *text = proposer_text(proposer, number), *end = text + strlen(text);

    while (end > text && strchr("uUlL", end[-1]))
        end--;
    return end;
}

/* Where the number is the 1 of `x - 1` or `x * 1`, a person writes 0 as `x`, and -1 as `x + 1`. */
static bool simplify(Proposer *proposer, EditSort sort, const SyntaxNode *number, int64_t value)
{
    const SyntaxNode *parent = number->parent;
    bool is_right = number->place == PLACE_RIGHT;
    const SyntaxNode *other = is_right ? parent->first : number->next;

    if (!has_mark(parent))
        return false;
    if (node_is(parent, SYNTAX_UNARY, "-") && value <= 0) {
        propose(proposer, sort, parent, parent->bytes, "%" PRId64 "%s", -value,
                suffix_of(proposer, number));
        return true;
    }
    if (parent->kind != SYNTAX_BINARY || !is_written(other))
        return false;
    if (value < 0 && is_right && node_is(parent, SYNTAX_BINARY, "+ -")) {
        const char *digits =
            proposer_format(proposer, "%" PRId64 "%s", -value, suffix_of(proposer, number));
        propose_splices(proposer, sort, parent,
                        SPLICES({parent->mark, *parent->name == '+' ? "-" : "+", 0},
                                {number->bytes, digits, 0}));
        return true;
    }
    bool is_neutral = (value == 0 && node_is(parent, SYNTAX_BINARY, is_right ? "+ -" : "+")) ||
                      (value == 1 && node_is(parent, SYNTAX_BINARY, is_right ? "* / //" : "*"));
    if (!is_neutral || (!is_python(proposer) && !types_equal(parent->type, other->type)))
        return false;
    propose_part(proposer, sort, parent, other);
    return true;
}

static void propose_value(Proposer *proposer, EditSort sort, const SyntaxNode *number,
                          int64_t value)
{
    const SyntaxNode *parent = number->parent;
    bool is_right = number->place == PLACE_RIGHT;
    bool outgrows = number->type.bits == 32 && (value > INT32_MAX || value < -INT32_MAX);
    const char *text =
        proposer_format(proposer, "%" PRId64 "%s", value, suffix_of(proposer, number));

    if ((is_right && value == 0 && strchr("/%", *parent->name)) ||
        (is_right && value < 0 && node_is(parent, parent->kind, "<< >> <<= >>=")) ||
        (value < 0 && number->used_as.is_unsigned && parent->kind == SYNTAX_LIST) ||
        (outgrows && has_fixed_type(proposer->tree, number)) ||
        is_taken_label(proposer, number, text))
        return;
    sort.traits |= outgrows ? EDIT_RETYPES : 0;
    if (!simplify(proposer, sort, number, value))
        propose_expression(proposer, sort, number, value < 0 ? "unary" : NULL, "%s", text);
}

static void change_whole(Proposer *proposer, const SyntaxNode *number, int64_t value)
{
    const EditSort one_off = {.cost = COST_USUAL, .slip = "constant"}, rare = {.cost = COST_RARE};
    const EditSort smaller = {.cost = COST_RARE, .slip = value >= SMALLEST_SIZE ? "smaller" : NULL};
    bool can_grow = value < INT64_MAX / 10;

    propose_value(proposer, one_off, number, value + 1);
    propose_value(proposer, one_off, number, value - 1);
    propose_value(proposer, (EditSort){.cost = COST_PLAIN}, number, 0);
    propose_value(proposer, (EditSort){.cost = COST_PLAIN}, number, 1);
    /* After a plus or a minus, the operator is changed instead. */
    bool is_term = number->place == PLACE_RIGHT && node_is(number->parent, SYNTAX_BINARY, "+ -");
    if (!is_term)
        propose_value(proposer, (EditSort){.cost = COST_PLAIN + 1}, number, -value);
    propose_value(proposer, (EditSort){.cost = COST_PLAIN + 1}, number, value + 2);
    if (!is_term || value != 1)
        propose_value(proposer, rare, number, value - 2);
    propose_value(proposer, smaller, number, value / 2);
    propose_value(proposer, (EditSort){.cost = value >= 10 ? COST_PLAIN + 1 : COST_RARE}, number,
                  value * 2);
    if (value / 8 >= SMALLEST_SIZE && value < SMALLEST_SENTINEL)
        propose_value(proposer, (EditSort){.cost = COST_BOLD, EDIT_ONLY_BREAKS, "smaller"}, number,
                      value / 8);
    if (can_grow)
        propose_value(proposer, (EditSort){.cost = value >= 10 ? COST_PLAIN + 1 : COST_BOLD},
                      number, value * 10);
    if (value >= 10) {
        propose_value(proposer, (EditSort){.cost = COST_PLAIN + 1}, number, value / 10);
        propose_value(proposer, (EditSort){.cost = COST_RARE + 1}, number, value + value / 2);
    }
    if (can_grow && value >= SMALLEST_GUESSED_SENTINEL && value % 10) {
        /* 100007 lacks a zero, and 99999 a nine. */
        int64_t last = value % 10, repeated = value / 10 % 10;
        propose_value(proposer, rare, number, (value - last + repeated) * 10 + last);
        propose_value(proposer, rare, number, value / 100 * 10 + last);
    }
    for (int i = 0; i < proposer->survey.constant_count; i++) {
        int64_t other;
        if (literal_value(proposer->tree, proposer->survey.constants[i], &other))
            propose_value(proposer, (EditSort){.cost = value > 1 ? COST_RARE : COST_BOLD}, number,
                          other);
    }
}

static void change_real(Proposer *proposer, const SyntaxNode *number, long double value)
{
    const char *text = proposer_text(proposer, number), *exponent = strpbrk(text, "eE");

    if (exponent) {
        static const int steps[] = {1, -1, 3, -3};
        for (size_t i = 0; i < COUNT(steps); i++)
            propose(proposer, (EditSort){.cost = abs(steps[i]) == 1 ? COST_PLAIN : COST_RARE},
                    number, number->bytes, "%.*s%ld", (int)(exponent + 1 - text), text,
                    strtol(exponent + 1, NULL, 10) + steps[i]);
        return;
    }
    const long double others[] = {value + 1,  value - 1, value * 2, value / 2, value * 10,
                                  value / 10, 0,         1,         0.5L};
    for (size_t i = 0; i < COUNT(others); i++) {
        const char *digits = proposer_format(proposer, "%.15Lg", others[i]);
        if (others[i] >= 0 && others[i] != value)
            propose(proposer, (EditSort){.cost = i < 2 ? COST_PLAIN : COST_RARE, EDIT_RETYPES},
                    number, number->bytes, "%s%s", digits, strpbrk(digits, ".e") ? "" : ".0");
    }
    if (value > 3.1L && value < 3.2L)
        propose(proposer, (EditSort){.cost = COST_PLAIN, EDIT_RETYPES}, number, number->bytes,
                "3.141592653589793");
}

static void shrink_sentinel(Proposer *proposer, const SyntaxNode *node)
{
    static const int smaller[] = {100, 1000, 30000};
    const char *suffix = node->kind == SYNTAX_NUMBER && node->type.sort == SORT_INTEGER
                             ? suffix_of(proposer, node)
                             : "";

    for (size_t i = 0; i < COUNT(smaller); i++)
        propose(proposer, (EditSort){.cost = COST_BOLD, EDIT_RETYPES, "smaller"}, node, node->bytes,
                "%d%s", smaller[i], suffix);
}

static void propose_variables(Proposer *proposer, const SyntaxNode *node)
{
    int tried = 0;

    if (node->flags & IS_COMPILE_TIME)
        return;
    FOR_EACH (variable, proposer_scope(proposer, node)) {
        bool is_alike = types_equal(variable->type, node->type);
        if (!variable_may_be_number(proposer, variable) || variable->type.sort == SORT_TRUTH ||
            (variable->type.sort == SORT_REAL && node->used_as.sort != SORT_REAL) ||
            (!is_alike && has_fixed_type(proposer->tree, node)) ||
            variable->declaration == variable_set_to(node) ||
            (is_named_within(other_operand(node), variable->declaration) &&
             !strchr("+*", *node->parent->name)))
            continue;
        propose(proposer,
                (EditSort){.cost = tried < NEAREST_VARIABLES ? COST_RARE : COST_RARE + 1,
                           is_alike ? 0 : EDIT_RETYPES},
                node, node->bytes, "%s", variable->name);
        if (++tried == MOST_VARIABLES_TRIED)
            return;
    }
}

static void propose_letter(Proposer *proposer, int cost, const SyntaxNode *node, int letter)
{
    const char *text = proposer_format(proposer, "'%c'", letter);

    if (letter >= ' ' && letter <= '~' && !strchr("'\\", letter) &&
        !is_taken_label(proposer, node, text))
        propose(proposer, (EditSort){.cost = cost}, node, node->bytes, "%s", text);
}

static void change_character(Proposer *proposer, const SyntaxNode *node)
{
    enum { MOST_OTHERS = 12 };
    const char *text = proposer_text(proposer, node);
    int letter = strlen(text) == 3 ? (unsigned char)text[1] : 0, others = 0;

    if (is_ascii_letter(letter))
        propose_letter(proposer, COST_PLAIN, node, letter ^ ('a' - 'A'));
    propose_letter(proposer, COST_PLAIN, node, letter + 1);
    propose_letter(proposer, COST_PLAIN, node, letter - 1);
    for (const char *usual = " 0aA"; *usual; usual++)
        propose_letter(proposer, COST_PLAIN + 1, node, *usual);
    if (letter == ' ')
        propose(proposer, (EditSort){.cost = COST_PLAIN}, node, node->bytes, "'\\n'");
    if (is_digit(letter) && !has_fixed_type(proposer->tree, node))
        propose(proposer, (EditSort){.cost = COST_PLAIN + 1, EDIT_RETYPES}, node, node->bytes, "%c",
                letter);
    FOR_EACH (other, &proposer->tree->nodes)
        if (other->kind == SYNTAX_CHARACTER && other->bytes.end - other->bytes.first == 3 &&
            !(other->flags & IS_UNUSED) && others++ < MOST_OTHERS)
            propose_letter(proposer, COST_PLAIN + 1, node,
                           tree_text(proposer->tree, other->file, other->bytes).data[1]);
}

static void change_number(Proposer *proposer, const SyntaxNode *node, long double value)
{
    const SyntaxNode *other = node->place == PLACE_RIGHT ? node->parent->first : NULL;
    int64_t whole;

    if (value >= SMALLEST_SENTINEL)
        shrink_sentinel(proposer, node);
    if (!literal_value(proposer->tree, node, &whole)) {
        if (node->type.sort == SORT_REAL)
            change_real(proposer, node, value);
    } else {
        change_whole(proposer, node, whole);
        if (whole < 10 && other && other->type.sort == SORT_CHARACTER)
            propose(proposer, (EditSort){.cost = COST_PLAIN, EDIT_RETYPES}, node, node->bytes,
                    "'%d'", (int)whole);
    }
    propose_variables(proposer, node);
}

/* The 0 of `cin.tie(0)` and a null pointer are no quantities. */
static bool is_quantity(const SyntaxNode *node)
{
    const SyntaxNode *parent = node->parent;

    return node->used_as.sort != SORT_ARRAY &&
           !(parent->kind == SYNTAX_CALL && reads_input(parent) &&
             !node_is(parent, SYNTAX_CALL, "max min"));
}

/* No smaller array mends a program, but it may show what the cases never need. */
static void shrink_length(Proposer *proposer, const SyntaxNode *number, int64_t value)
{
    EditSort sort = {.cost = COST_BOLD, EDIT_DECLARES | EDIT_ONLY_BREAKS, "constant"};

    if (value > 1)
        propose_value(proposer, sort, number, value - 1);
    sort.slip = "smaller";
    if (value >= SMALLEST_SIZE)
        propose_value(proposer, sort, number, value / 2);
    if (value / 8 >= SMALLEST_SIZE)
        propose_value(proposer, sort, number, value / 8);
}

static void change_truth(Proposer *proposer, const SyntaxNode *node)
{
    static const char *const opposites[][2] = {
        {"true", "false"}, {"false", "true"}, {"True", "False"}, {"False", "True"}};

    for (size_t i = 0; i < COUNT(opposites); i++)
        if (str_is(tree_text(proposer->tree, node->file, node->bytes), opposites[i][0]))
            propose(proposer, (EditSort){.cost = COST_PLAIN, .slip = "constant"}, node, node->bytes,
                    "%s", opposites[i][1]);
}

void propose_literal_edits(Proposer *proposer, const SyntaxNode *node)
{
    long double value, outer;
    int64_t length;

    if (!node_is_expression(node) || !is_written(node) || !is_quantity(node))
        return;
    if (is_in_type(node)) {
        if (literal_value(proposer->tree, node, &length))
            shrink_length(proposer, node, length);
        return;
    }
    change_truth(proposer, node);
    if (node->kind == SYNTAX_CHARACTER)
        change_character(proposer, node);
    if (!node->declaration && is_whole_number(node->type) &&
        (!node->first || node->kind == SYNTAX_EXPANSION) &&
        text_ends_with(proposer_text(proposer, node), "_MAX"))
        shrink_sentinel(proposer, node);
    if (!constant_value(proposer->tree, node, &value))
        return;
    if (node->kind == SYNTAX_NUMBER)
        change_number(proposer, node, value);
    if (!constant_value(proposer->tree, node->parent, &outer))
        propose_constant_edits(proposer, node, value);
}
