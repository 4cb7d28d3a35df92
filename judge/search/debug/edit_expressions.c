#include "search/debug/edit_expressions.h"

#include "run/toolchain/lexer.h"

#include <inttypes.h>

#define ARITHMETIC "+ - * / %"
#define COMPARISONS "< <= > >= == !="
#define BINARY ARITHMETIC " " COMPARISONS " && || & | ^ << >>"

/* Variables to try in one place: those that were declared last. */
enum { MOST_VARIABLES_TRIED = 10, MOST_CONSTANTS_TRIED = 6 };

static bool is_binary(const Syntax *syntax, int at, const char *words)
{
    return is_at(syntax, at, words) && token_ends_value(token_at(syntax, at - 1)) &&
           !template_end(token_at(syntax, at));
}

/* Past a name or a bracket, with its indexes, arguments and members. */
static int operand_end(const Syntax *syntax, int at, int end)
{
    while (is_at(syntax, at, "- ! ~ & * ++ --") && at < end)
        at++;
    bool is_cast = is_at(syntax, at, "(") && is_at(syntax, at + 1, TYPE_WORDS);
    if (is_cast)
        return operand_end(syntax, step_over(syntax, at), end);
    for (at = step_over(syntax, at); at < end && is_at(syntax, at, "[ ( . -> :: ++ --");)
        at = is_at(syntax, at, ". -> ::") ? at + 2 : step_over(syntax, at);
    return MIN(at, end);
}

/* The slips that people make most: one operator written where another was meant. */
static const struct {
    const char *written, *meant;
    enum { ANYWHERE, IN_CONDITIONS, OUTSIDE_CONDITIONS } where;
} SLIPS[] = {
    {"<", "<=", ANYWHERE},  {"<=", "<", ANYWHERE},      {">", ">=", ANYWHERE},
    {">=", ">", ANYWHERE},  {"=", "==", IN_CONDITIONS}, {"==", "=", OUTSIDE_CONDITIONS},
    {"&", "&&", ANYWHERE},  {"|", "||", ANYWHERE},      {"&&", "||", ANYWHERE},
    {"||", "&&", ANYWHERE}, {",", "&&", IN_CONDITIONS}, {"^", "*", ANYWHERE},
    {"+=", "=", ANYWHERE},  {"=", "+=", ANYWHERE},
};

/* Less likely: any of `written` is replaced by each of `meant`. */
static const struct {
    const char *written, *meant;
} FAMILIES[] = {
    {COMPARISONS, COMPARISONS},
    {ARITHMETIC, ARITHMETIC},
    {"&& ||", "&& ||"},
    {"& | ^", "& | ^"},
    {"= += -= *= /= %=", "= += -= *= /= %="},
    {"&= |= ^=", "= &= |= ^="}, /* A plain = is too common to try these on. */
    {"<< >>", "<< >>"},
};

static void propose_operators(Proposer *proposer, int at, bool is_streamed)
{
    const Syntax *syntax = proposer->syntax;
    bool is_condition = syntax->sites.items[proposer->site].kind == SITE_CONDITION;

    if (is_at(syntax, at, "++ --"))
        propose(proposer, COST_PLAIN, at, at + 1, "%s", is_at(syntax, at, "++") ? "--" : "++");
    if (is_at(syntax, at, "! - ~ & *") && !token_ends_value(token_at(syntax, at - 1)))
        propose(proposer, COST_PLAIN, at, at + 1, "%s", "");
    if (!token_ends_value(token_at(syntax, at - 1)) || template_end(token_at(syntax, at)) ||
        (is_streamed && is_at(syntax, at, "<< >>")))
        return;
    for (size_t i = 0; i < COUNT(SLIPS); i++) {
        bool is_here = SLIPS[i].where == ANYWHERE ||
                       SLIPS[i].where == (is_condition ? IN_CONDITIONS : OUTSIDE_CONDITIONS);
        if (is_here && is_at(syntax, at, SLIPS[i].written))
            propose(proposer, COST_USUAL, at, at + 1, "%s", SLIPS[i].meant);
    }
    for (size_t i = 0; i < COUNT(FAMILIES); i++) {
        if (!is_at(syntax, at, FAMILIES[i].written))
            continue;
        for (Str rest = str(FAMILIES[i].meant), other; str_token(&rest, &other);)
            propose(proposer, COST_PLAIN, at, at + 1, "%.*s", STR_ARGS(other));
    }
}

static void propose_number(Proposer *proposer, int at)
{
    const Syntax *syntax = proposer->syntax;
    const char *text = proposer_text(proposer, at, at + 1);
    int64_t value, other, tried = 0;

    if (str_to_int(str(text), &value) && value < INT64_MAX / 1000) {
        propose(proposer, COST_USUAL, at, at + 1, "%" PRId64, value + 1);
        propose(proposer, COST_USUAL, at, at + 1, "%" PRId64, value - 1);
        if (is_at(syntax, at - 1, "/ *") || is_at(syntax, at + 1, "/ *"))
            propose(proposer, COST_USUAL, at, at + 1, "%s.0", text);
        if (is_at(syntax, at + 1, "* <<"))
            propose(proposer, COST_PLAIN, at, at + 1, "%sLL", text);
        if (is_at(syntax, at - 1, "=") && is_at(syntax, at + 1, "; ,")) {
            propose(proposer, COST_RARE, at, at + 1, "2147483647");
            propose(proposer, COST_RARE, at, at + 1, "-2147483647");
        }
        const int64_t near[] = {value + 2,  value - 2,  value * 2, value / 2,
                                value * 10, value / 10, -value};
        for (size_t i = 0; i < COUNT(near); i++)
            propose(proposer, COST_RARE, at, at + 1, "%" PRId64, near[i]);
    }
    propose(proposer, COST_PLAIN, at, at + 1, "0");
    propose(proposer, COST_PLAIN, at, at + 1, "1");
    for (int i = 1; i < (int)syntax->tokens.count && tried < MOST_CONSTANTS_TRIED; i++) {
        size_t before = proposer->edits->count;
        if (token_at(syntax, i)->kind == TOKEN_NUMBER &&
            str_to_int(token_at(syntax, i)->text, &other) && other > 2)
            propose(proposer, COST_RARE, at, at + 1, "%" PRId64, other);
        tried += proposer->edits->count > before;
    }
}

static void propose_letter(Proposer *proposer, int at)
{
    int letter = (unsigned char)token_at(proposer->syntax, at)->text.data[1];
    const int others[] = {letter ^ ('a' - 'A'), letter + 1, letter - 1, ' ', '0'};

    for (size_t i = 0; i < COUNT(others); i++)
        if (others[i] >= ' ' && others[i] <= '~' && !strchr("'\\", others[i]))
            propose(proposer, COST_PLAIN, at, at + 1, "'%c'", others[i]);
}

static void propose_variables(Proposer *proposer, int at, const Declared *like)
{
    const Syntax *syntax = proposer->syntax;
    int tried = 0;

    for (size_t i = syntax->variables.count; i-- && tried < MOST_VARIABLES_TRIED;) {
        const Declared *other = &syntax->variables.items[i];
        if (other == like || other->depth != (like ? like->depth : 0) ||
            (other->type == TYPE_OTHER) != (like && like->type == TYPE_OTHER) ||
            (other->type == TYPE_REAL && (!like || like->type != TYPE_REAL)) ||
            !is_in_scope(syntax, other, at))
            continue;
        propose(proposer, like ? COST_PLAIN + 1 : COST_RARE, at, at + 1, "%.*s",
                STR_ARGS(token_at(syntax, other->name)->text));
        tried++;
    }
}

static void propose_operand(Proposer *proposer, int at, int end)
{
    const Syntax *syntax = proposer->syntax;
    const char *text = proposer_text(proposer, at, end);
    const Declared *variable = syntax_variable(syntax, at);
    bool is_tight = is_at(syntax, at - 1, "* / % - ! <<") || is_at(syntax, end, "* / % <<");

    if (is_at(syntax, end, "= += -= *= /= %= |= &= ^=") || is_at(syntax, end - 1, "++ --") ||
        is_at(syntax, at - 1, "++ -- >>") ||
        (is_at(syntax, at - 1, "&") && !token_ends_value(token_at(syntax, at - 2))) ||
        (variable && (variable->type == TYPE_OTHER || variable->depth) && end == at + 1))
        return;
    for (const char *sign = "+-"; *sign; sign++)
        propose(proposer, is_at(syntax, at - 1, COMPARISONS " [ =") ? COST_PLAIN : COST_PLAIN + 1,
                at, end, is_tight ? "(%s %c 1)" : "%s %c 1", text, *sign);
    if (is_at(syntax, end, "/ *")) {
        propose(proposer, COST_PLAIN, at, end, "(double)%s", text);
        propose(proposer, COST_PLAIN, at, end, "(long long)%s", text);
    }
    propose(proposer, COST_RARE, at, end, "-%s", text);
    propose(proposer, COST_RARE + 1, at, end, "0");
    propose(proposer, COST_RARE + 1, at, end, "1");
    if (is_at(syntax, at - 1, COMPARISONS)) {
        propose(proposer, COST_RARE, at, end, "%s / 2", text);
        propose(proposer, COST_RARE, at, end, "2 * %s", text);
    }
    if (is_at(syntax, at - 1, ", ( =") && is_at(syntax, end, ", ) ;"))
        propose(proposer, COST_BOLD, at, end, "(%s < 0 ? -%s : %s)", text, text, text);
}

/* Brackets around the next few operands, or a term left out. */
static void propose_grouping(Proposer *proposer, int at, int end, int site_end)
{
    enum { MOST_GROUPED = 4 };
    const Syntax *syntax = proposer->syntax;
    int stop = end;

    if (is_at(syntax, at, "(") && end == step_over(syntax, at) &&
        !is_at(syntax, at + 1, TYPE_WORDS))
        propose(proposer, COST_RARE, at, end, "%s", proposer_text(proposer, at + 1, end - 1));
    if (is_binary(syntax, at - 1, ARITHMETIC))
        propose(proposer, COST_RARE, at - 1, end, "%s", "");
    if (is_binary(syntax, at - 1, COMPARISONS) && is_at(syntax, end, COMPARISONS))
        propose(proposer, COST_USUAL, at, end, "%s && %s", proposer_text(proposer, at, end),
                proposer_text(proposer, at, end));
    for (int grouped = 1; grouped < MOST_GROUPED && stop < site_end && is_at(syntax, stop, BINARY);
         grouped++) {
        int joint = stop;
        stop = operand_end(syntax, stop + 1, site_end);
        if (is_at(syntax, at - 1, BINARY " !") || is_at(syntax, stop, BINARY))
            propose(proposer, COST_PLAIN, at, stop, "(%s)", proposer_text(proposer, at, stop));
        if (grouped == 1 && is_at(syntax, joint, "- / %"))
            propose(proposer, COST_RARE, at, stop, "%s %s %s",
                    proposer_text(proposer, joint + 1, stop),
                    proposer_text(proposer, joint, joint + 1), proposer_text(proposer, at, joint));
    }
}

static void propose_argument_swaps(Proposer *proposer, int open)
{
    const Syntax *syntax = proposer->syntax;
    int close = step_over(syntax, open) - 1;

    for (int at = open + 1, comma; (comma = syntax_find(syntax, at, close, ",")) < close;
         at = comma + 1) {
        int end = syntax_find(syntax, comma + 1, close, ",");
        if (token_at(syntax, at)->kind != TOKEN_LITERAL)
            propose(proposer, COST_RARE, at, end, "%s, %s", proposer_text(proposer, comma + 1, end),
                    proposer_text(proposer, at, comma));
    }
}

static void propose_names(Proposer *proposer, int at)
{
    static const struct {
        const char *written, *meant;
        bool is_mutual;
    } confusions[] = {
        {"min", "max", true},
        {"abs", "fabs", false},
        {"abs", "llabs", false},
        {"floor", "ceil", true},
        {"true", "false", true},
        {"break", "continue", true},
        {"lower_bound", "upper_bound", true},
        {"first", "second", true},
        {"toupper", "tolower", true},
    };

    for (size_t i = 0; i < COUNT(confusions); i++) {
        if (is_at(proposer->syntax, at, confusions[i].written))
            propose(proposer, COST_PLAIN, at, at + 1, "%s", confusions[i].meant);
        if (confusions[i].is_mutual && is_at(proposer->syntax, at, confusions[i].meant))
            propose(proposer, COST_PLAIN, at, at + 1, "%s", confusions[i].written);
    }
}

static bool is_operand_start(const Syntax *syntax, const Site *site, int at)
{
    const Token *token = token_at(syntax, at);
    bool is_first = at == site->first;

    if ((!is_first && token_ends_value(token - 1)) || is_at(syntax, at - 1, ". -> ::"))
        return false;
    if (syntax_variable(syntax, at) || token->kind == TOKEN_NUMBER || is_at(syntax, at, "("))
        return true;
    /* A call that a statement begins with has no value that anything uses. */
    return token->kind == TOKEN_WORD && !(is_first && site->kind == SITE_STATEMENT) &&
           !is_at(syntax, at, NOT_VALUES " break continue goto endl std");
}

void propose_expression_edits(Proposer *proposer)
{
    const Syntax *syntax = proposer->syntax;
    const Site *site = &syntax->sites.items[proposer->site];
    bool is_streamed = syntax_find(syntax, site->first, site->end, "cin cout cerr") < site->end,
         is_read = is_at(syntax, site->first, "scanf");

    for (int at = site->first; at < site->end; at++) {
        const Token *token = token_at(syntax, at);
        const Declared *variable = syntax_variable(syntax, at);
        bool starts_operand = is_operand_start(syntax, site, at);
        int end = operand_end(syntax, at, site->end);
        if (token->kind == TOKEN_SYMBOL)
            propose_operators(proposer, at, is_streamed);
        if (token->kind == TOKEN_NUMBER)
            propose_number(proposer, at);
        if (token->kind == TOKEN_LITERAL && token->text.length == 3 && token->text.data[0] == '\'')
            propose_letter(proposer, at);
        if (variable || token->kind == TOKEN_NUMBER)
            propose_variables(proposer, at, variable);
        else if (token->kind == TOKEN_WORD)
            propose_names(proposer, at);
        if (is_read && variable && is_at(syntax, at - 1, ","))
            propose(proposer, COST_USUAL, at, at, "&");
        else if (starts_operand && token->kind != TOKEN_NUMBER)
            propose_operand(proposer, at, end);
        if (starts_operand && !is_streamed)
            propose_grouping(proposer, at, end, site->end);
        if (token->kind == TOKEN_WORD && is_at(syntax, at + 1, "("))
            propose_argument_swaps(proposer, at + 1);
    }
}
