/* One pass over the tokens offers each change that the token and its neighbours allow: another
 * operator, a constant that is one off or much smaller, a narrower type, a shorter array, and a
 * statement or an operand of a condition left out. Nothing is parsed, so a < is told from a
 * template's bracket, and a binary operator from a unary one, by the tokens around it. */
#include "search/mutation/mutations.h"

#include "run/toolchain/lexer.h"

#include <errno.h>

/* From these on, a number is likely to be an array's size, or to stand for infinity. */
enum { SMALLEST_SIZE = 16, SMALLEST_SENTINEL = 100000 };

typedef struct {
    const char *base;
    const Token *tokens;
    Mutations *found;
} Finder;

/* Replaces the tokens from first to last. Takes the text. */
static void offer(Finder *finder, const Token *first, const Token *last, const char *kind,
                  char *with)
{
    if (first->macro != last->macro) {
        free(with);
        return;
    }
    PUSH(finder->found,
         (Mutation){(size_t)(first->text.data - finder->base),
                    (size_t)(last->text.data - finder->base) + last->text.length, with, kind});
}

static void offer_each(Finder *finder, const Token *first, const Token *last, const char *kind,
                       const char *choices)
{
    for (Str rest = str(choices), choice; str_split(&rest, ',', &choice);)
        offer(finder, first, last, kind, str_copy(choice));
}

static const Token *partner(const Finder *finder, const Token *token)
{
    return token->partner ? &finder->tokens[token->partner] : token;
}

/* The next of those tokens that is in no further brackets, or whatever ends the present ones. */
static const Token *scan_to(const Finder *finder, const Token *token, const char *stops)
{
    while (token->kind != TOKEN_END && !token_is(token, stops) && !token_is(token, ") ] }"))
        token = MAX(token, partner(finder, token)) + 1;
    return token;
}

static const Token *statement_start(const Finder *finder, const Token *token)
{
    while (token[-1].kind != TOKEN_END && !token_is(token - 1, "; { }") &&
           token[-1].macro == token->macro)
        token = MIN(token - 1, partner(finder, token - 1));
    return token;
}

static void mutate_operator(Finder *finder, const Token *token)
{
    static const char *const swaps[][3] = {
        {"<", "<=,>=", "comparison"}, {"<=", "<,>", "comparison"},
        {">", ">=,<=", "comparison"}, {">=", ">,<", "comparison"},
        {"==", "!=", "comparison"},   {"!=", "==", "comparison"},
        {"+", "-", "arithmetic"},     {"-", "+", "arithmetic"},
        {"*", "+", "arithmetic"},     {"/", "%", "arithmetic"},
        {"%", "/", "arithmetic"},     {"+=", "-=,=", "arithmetic"},
        {"-=", "+=", "arithmetic"},   {"*=", "+=", "arithmetic"},
        {"/=", "*=", "arithmetic"},   {"&", "|", "bit"},
        {"|", "&,^", "bit"},          {"^", "|,&", "bit"},
        {"&=", "|=", "bit"},          {"|=", "^=,=", "bit"},
        {"^=", "|=,=", "bit"},        {"<<", ">>", "bit"},
        {">>", "<<", "bit"},          {"&&", "||", "logical"},
        {"||", "&&", "logical"},
    };
    const Token *start = statement_start(finder, token);
    bool streams = token_is(start, "cin cout cerr") ||
                   (token_is(start, "std") && token_is(start + 2, "cin cout cerr"));

    if (token_is(token, "++ --"))
        offer_each(finder, token, token, "arithmetic", token_is(token, "++") ? "--" : "++");
    else if (!token_ends_value(token - 1) && token_is(token, "! ~ -"))
        offer(finder, token, token,
              token_is(token, "!")   ? "logical"
              : token_is(token, "~") ? "bit"
                                     : "arithmetic",
              text_copy(""));
    for (size_t i = 0;
         i < COUNT(swaps) && token_ends_value(token - 1) && !(streams && token_is(token, "<< >>"));
         i++)
        if (token_is(token, swaps[i][0]))
            offer_each(finder, token, token, swaps[i][2], swaps[i][1]);
}

static void mutate_sentinel(Finder *finder, const Token *token)
{
    offer_each(finder, token, token, "smaller", "100,1000,30000");
}

static void mutate_number(Finder *finder, const Token *token)
{
    AUTO(Text) spelled = str_copy(token->text);
    AUTO(Text) digits = text_replace(spelled, "'", "");
    char *suffix;

    errno = 0;
    unsigned long long value = strtoull(digits, &suffix, 0);
    if (errno || suffix[strspn(suffix, "uUlL")]) {
        if (strtod(digits, NULL) >= SMALLEST_SENTINEL)
            mutate_sentinel(finder, token);
        return;
    }
    offer(finder, token, token, "constant", text_format("%llu%s", value + 1, suffix));
    offer(finder, token, token, "constant",
          value ? text_format("%llu%s", value - 1, suffix) : text_copy("(-1)"));
    if (value >= SMALLEST_SIZE)
        offer(finder, token, token, "smaller", text_format("%llu%s", value / 2, suffix));
    if (value >= SMALLEST_SENTINEL)
        mutate_sentinel(finder, token);
    else if (value / 8 >= SMALLEST_SIZE)
        offer(finder, token, token, "smaller", text_format("%llu%s", value / 8, suffix));
}

static bool names_macro(const Token *token)
{
    return token->macro && token[-1].macro != token->macro;
}

static void mutate_type(Finder *finder, const Token *token)
{
    static const char *const narrower[][2] = {
        {"int int32_t", "short,signed char,unsigned char"},
        {"long int64_t", "int,short"},
        {"short int16_t", "signed char,unsigned char"},
        {"uint64_t size_t", "unsigned,unsigned short"},
        {"uint32_t unsigned", "unsigned short,unsigned char"},
        {"uint16_t", "unsigned char"},
        {"double", "float"},
    };
    const char *parts = "int long short unsigned signed char double";
    const Token *last = token;

    if (token_is(token - 1, parts) && token[-1].macro == token->macro && !names_macro(token - 1))
        return;
    while (token_is(token, parts) && token_is(last + 1, parts) && last[1].macro == token->macro)
        last++;
    /* In `unsigned long`, the second word is the one that gives the width. */
    const Token *width = token_is(token, "unsigned signed") && last > token ? token + 1 : token;
    for (size_t i = 0; i < COUNT(narrower) && !token_is(last + 1, "main"); i++) {
        if (!token_is(width, narrower[i][0]))
            continue;
        offer_each(finder, width, last, "narrower",
                   width > token && i != 1 ? "short,char" : narrower[i][1]);
    }
}

static char *spanned(const Token *first, const Token *last)
{
    return str_copy(
        (Str){first->text.data, (size_t)(last->text.data - first->text.data) + last->text.length});
}

static void mutate_array(Finder *finder, const Token *bracket)
{
    const Token *start = statement_start(finder, bracket), *end = partner(finder, bracket);

    if (end <= bracket + 1 || (end == bracket + 2 && bracket[1].kind == TOKEN_NUMBER) ||
        !(token_is(start, TYPE_WORDS " struct") ||
          (start->kind == TOKEN_WORD && start[1].kind == TOKEN_WORD &&
           !token_is(start, NOT_VALUES))))
        return;
    for (const Token *before = bracket; before > start && !token_is(before, ","); before--)
        if (token_is(before, "= ("))
            return;
    AUTO(Text) size = spanned(bracket + 1, end - 1);
    offer(finder, bracket + 1, end - 1, "smaller", text_format("%s - 1", size));
    offer(finder, bracket + 1, end - 1, "smaller",
          text_format(end == bracket + 2 ? "%s / 2" : "(%s) / 2", size));
}

/* Drops each operand of the && and || in a condition, and in the brackets within it. */
static void drop_operands(Finder *finder, const Token *first, const Token *end)
{
    for (const Token *start = first, *stop; start < end; start = stop + 1) {
        stop = scan_to(finder, start, "&& || ;");
        if (start > first)
            offer(finder, start - 1, stop - 1, "deleted", text_copy(""));
        else if (stop < end)
            offer(finder, start, stop, "deleted", text_copy(""));
        const Token *inner = start + token_is(start, "!");
        if (token_is(inner, "(") && partner(finder, inner) == stop - 1)
            drop_operands(finder, inner + 1, stop - 1);
    }
}

static void mutate_condition(Finder *finder, const Token *keyword)
{
    const Token *first = keyword + 2, *end = partner(finder, keyword + 1);

    if (token_is(keyword, "for")) {
        first = scan_to(finder, first, ";") + 1;
        end = first <= end ? scan_to(finder, first, ";") : first;
    }
    if (end <= first)
        return;
    drop_operands(finder, first, end);
    if (token_is(keyword, "if")) {
        offer_each(finder, first, end - 1, "deleted", "0,1");
        return;
    }
    const Token *less = scan_to(finder, first, "< ;");
    const Token *bound_end = less < end ? scan_to(finder, less, "&& || ;") - 1 : less;
    if (bound_end > less && !(bound_end == less + 1 && bound_end->kind == TOKEN_NUMBER)) {
        AUTO(Text) bound = spanned(less + 1, bound_end);
        offer(finder, less + 1, bound_end, "bound", text_format("%s - 1", bound));
    }
}

static void delete_statement(Finder *finder, const Token *token)
{
    const Token *opener = partner(finder, token - 1);
    bool starts = token_is(token - 1, "; { } else do") ||
                  (token_is(token - 1, ")") && token_is(opener - 1, "if for while"));
    bool acts = token_is(token, "break continue return ++ -- *") ||
                (token->kind == TOKEN_WORD &&
                 !token_is(token, NOT_VALUES " if for while switch default public private") &&
                 token_is(token + 1, "= += -= *= /= %= &= |= ^= <<= >>= ++ -- ( [ . -> << >>"));
    const Token *end = starts && acts ? scan_to(finder, token, "; {") : token;

    if (token_is(end, ";") && end > token && !token->macro)
        offer(finder, token, end - 1, "deleted", text_copy(""));
}

static int mutation_order(const void *a, const void *b)
{
    const Mutation *first = a, *second = b;

    if (first->start != second->start)
        return first->start < second->start ? -1 : 1;
    return first->end != second->end ? (first->end < second->end ? -1 : 1)
                                     : strcmp(first->with, second->with);
}

void mutations_find(Str text, Mutations *mutations)
{
    Tokens tokens = {0};

    lex(text, &tokens);
    Finder finder = {text.data, tokens.items, mutations};
    const Token *template = tokens.items, *header = tokens.items; /* Where the last of each ends. */
    for (const Token *token = tokens.items + 1; token->kind != TOKEN_END; token++) {
        if (names_macro(token))
            continue;
        const Token *closing = template_end(token);
        template = closing ? MAX(template, closing) : template;
        if (token->kind == TOKEN_NUMBER)
            mutate_number(&finder, token);
        else if (token->kind == TOKEN_SYMBOL && token > template)
            mutate_operator(&finder, token);
        else if (token_is(token, "INT_MAX LONG_MAX LLONG_MAX UINT_MAX INT32_MAX INT64_MAX"))
            mutate_sentinel(&finder, token);
        else if (token_is(token, "true false"))
            offer_each(&finder, token, token, "constant",
                       token_is(token, "true") ? "false" : "true");
        else if (token->kind == TOKEN_WORD)
            mutate_type(&finder, token);
        if (token_is(token, "["))
            mutate_array(&finder, token);
        if (token_is(token, "if for while") && token_is(token + 1, "(")) {
            mutate_condition(&finder, token);
            header = partner(&finder, token + 1);
        }
        if (token > header)
            delete_statement(&finder, token);
    }
    free(tokens.items);
    SORT(mutations, mutation_order);
}

void mutations_free(Mutations *mutations)
{
    FOR_EACH (mutation, mutations)
        free(mutation->with);
    free(mutations->items);
}

void mutation_apply(Str text, const Mutation *mutation, Buf *out)
{
    buf_set(out, str_head(text, mutation->start));
    /* The spaces keep `a+-b` from becoming `a--b`. */
    buf_printf(out, " %s ", mutation->with);
    for (size_t i = mutation->start; i < mutation->end && !strchr(mutation->with, '\n'); i++)
        if (text.data[i] == '\n')
            buf_append(out, str("\\\n"));
    buf_append(out, str_skip(text, mutation->end));
}

MutationView mutation_view(Str text, const Mutation *mutation)
{
    enum { CONTEXT = 44 };
    MutationView view = {.line = 1};
    size_t start = 0, end = mutation->end + strcspn(text.data + mutation->end, "\r\n");
    Buf removed = {0};

    for (size_t i = 0; i < mutation->start; i++) {
        view.line += text.data[i] == '\n';
        if (text.data[i] == '\n' || (i == start && is_space(text.data[i])))
            start = i + 1;
    }
    size_t lead = MIN(mutation->start - start, CONTEXT), trail = MIN(end - mutation->end, CONTEXT);
    view.lead = text_format("%s%.*s", lead < mutation->start - start ? "..." : "", (int)lead,
                            text.data + mutation->start - lead);
    view.trail = text_format("%.*s%s", (int)trail, text.data + mutation->end,
                             trail < end - mutation->end ? "..." : "");
    for (Str rest = str_skip(str_head(text, mutation->end), mutation->start), word;
         str_token(&rest, &word);)
        buf_printf(&removed, "%s%.*s", removed.length ? " " : "", STR_ARGS(word));
    view.removed = buf_take(&removed);
    return view;
}

void mutation_view_free(MutationView *view)
{
    text_free(&view->lead);
    text_free(&view->removed);
    text_free(&view->trail);
}
