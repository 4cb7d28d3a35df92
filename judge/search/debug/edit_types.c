#include "search/debug/edit_types.h"

#include "run/toolchain/lexer.h"
#include "search/debug/formats.h"

#include <inttypes.h>

enum { MOST_SINGLE_TYPES = 4 };

typedef ARRAY(Splice) Splices;

typedef struct {
    const char *from, *to;      /* The words of a type. */
    const char *old_letters;    /* What the old type's conversions end in. */
    const char *printed, *read; /* The new type's conversions; NULL to keep one. */
} Retyping;

static bool is_retyped(const Splices *splices, const Declared *variable)
{
    FOR_EACH (splice, splices)
        if (variable && splice->first >= variable->type_first && splice->first < variable->type_end)
            return true;
    return false;
}

/* The conversions of the arguments that mention a variable whose type has changed. */
static void fit_format(Proposer *proposer, int at, const Retyping *how, bool is_all,
                       Splices *splices)
{
    const Syntax *syntax = proposer->syntax;
    const char *with = is_at(syntax, at - 2, "scanf") ? how->read : how->printed;
    Str text = token_at(syntax, at)->text;
    int close = step_over(syntax, at - 1) - 1, argument = at + 2;
    Conversions conversions = {0};
    Buf fitted = {0};
    size_t done = 0;

    conversions_find(text, &conversions);
    FOR_EACH (conversion, &conversions) {
        int end = syntax_find(syntax, argument, close, ",");
        bool is_changed = false;
        for (; argument < end;
             argument = is_at(syntax, argument, "[") ? step_over(syntax, argument) : argument + 1)
            is_changed |= is_retyped(splices, syntax_variable(syntax, argument)) ||
                          (is_all && is_at(syntax, argument + 1, "("));
        argument = end + 1;
        if (!is_changed || !with || !strchr(how->old_letters, text.data[conversion->end - 1]))
            continue;
        buf_printf(&fitted, "%.*s%s", STR_ARGS(str_skip(str_head(text, conversion->start), done)),
                   with);
        done = conversion->end;
    }
    free(conversions.items);
    buf_append(&fitted, str_skip(text, done));
    const char *kept = arena_keep(proposer->arena, buf_take(&fitted));
    if (done)
        PUSH(splices, (Splice){at, at + 1, kept});
}

/* At the one token, or with NONE at all that have the type. */
static void retype(Proposer *proposer, const Retyping *how, int only)
{
    const Syntax *syntax = proposer->syntax;
    Splices splices = {0};

    for (int at = 1; at < (int)syntax->tokens.count; at++)
        if ((only == NONE || at == only) && is_at(syntax, at, how->from) &&
            !is_at(syntax, at - 1, "long short") && !is_at(syntax, at + 1, "main argc"))
            PUSH(&splices, (Splice){at, at + 1, how->to});
    for (int at = 3; splices.count && at < (int)syntax->tokens.count; at++)
        if (is_at(syntax, at - 2, "printf scanf") && token_at(syntax, at)->kind == TOKEN_LITERAL)
            fit_format(proposer, at, how, only == NONE, &splices);
    if (splices.count)
        propose_splices(proposer, only == NONE ? COST_RARE : COST_PLAIN + 1, splices.items,
                        splices.count);
    free(splices.items);
}

static char *enlarged_length(const char *length, int times, int more)
{
    int64_t number;

    if (str_to_int(str(length), &number) && number < INT32_MAX)
        return text_format("%" PRId64, number * times + more);
    return times > 1 ? text_format("%d * (%s) + %d", times, length, more)
                     : text_format("%s + %d", length, more);
}

static void enlarge_arrays(Proposer *proposer, int factor, int more)
{
    const Syntax *syntax = proposer->syntax;
    Splices splices = {0};

    FOR_EACH (variable, &syntax->variables)
        for (int at = variable->name + 1, end;
             is_at(syntax, at, "[") && (end = step_over(syntax, at) - 1) > at + 1; at = end + 1) {
            const char *text = proposer_text(proposer, at + 1, end);
            int times = variable->depth > 1 ? MIN(factor, 4) : factor;
            PUSH(&splices,
                 (Splice){at + 1, end,
                          arena_keep(proposer->arena, enlarged_length(text, times, more))});
        }
    if (splices.count)
        propose_splices(proposer, COST_PLAIN + (factor > 1), splices.items, splices.count);
    free(splices.items);
}

/* An array whose length is read only after it is declared. */
static void fix_array_lengths(Proposer *proposer)
{
    const Syntax *syntax = proposer->syntax;
    Splices splices = {0};

    FOR_EACH (variable, &syntax->variables)
        for (int at = variable->name + 1, end; variable->is_local && is_at(syntax, at, "[") &&
                                               (end = step_over(syntax, at) - 1) > at + 1;
             at = end + 1)
            if (syntax_variable(syntax, at + 1) && !syntax_variable(syntax, at + 1)->is_constant)
                PUSH(&splices, (Splice){at + 1, end, variable->depth > 1 ? "1005" : "200005"});
    if (splices.count)
        propose_splices(proposer, COST_RARE, splices.items, splices.count);
    free(splices.items);
}

void propose_type_edits(Proposer *proposer)
{
    static const Retyping everywhere[] = {{"int", "long long", "di", "%lld", "%lld"},
                                          {"float", "double", "f", NULL, "%lf"},
                                          {"double", "float", "f", NULL, "%f"}};
    static const Retyping to_real = {"int", "double", "di", "%.0f", "%lf"},
                          to_integer = {"float double", "int", "f", "%d", "%d"};
    const Syntax *syntax = proposer->syntax;
    int singles = 0, last = NONE;
    bool has_reals = false;

    proposer->site = NONE;
    for (int at = 1; at < (int)syntax->tokens.count; at++) {
        if (is_at(syntax, at, "void") && is_at(syntax, at + 1, "main"))
            propose(proposer, COST_USUAL, at, at + 1, "int");
        has_reals |= is_at(syntax, at, "float double sqrt pow") ||
                     (token_at(syntax, at)->kind != TOKEN_SYMBOL &&
                      (str_contains(token_at(syntax, at)->text, "f\"") ||
                       (token_at(syntax, at)->kind == TOKEN_NUMBER &&
                        str_contains(token_at(syntax, at)->text, "."))));
    }
    enlarge_arrays(proposer, 1, 5);
    enlarge_arrays(proposer, 100, 5);
    fix_array_lengths(proposer);
    for (size_t i = 0; i < COUNT(everywhere); i++)
        retype(proposer, &everywhere[i], NONE);
    FOR_EACH (variable, &syntax->variables) {
        bool is_number = variable->type == TYPE_INTEGER || variable->type == TYPE_REAL;
        if (!has_reals || variable->type_first == last || !is_number ||
            singles++ >= MOST_SINGLE_TYPES)
            continue;
        retype(proposer, variable->type == TYPE_REAL ? &to_integer : &to_real,
               variable->type_end - 1);
        last = variable->type_first;
    }
}
