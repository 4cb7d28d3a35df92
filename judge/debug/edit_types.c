#include "debug/edit_types.h"

#include "debug/formats.h"
#include "toolchain/lexer.h"

#include <inttypes.h>

enum { MOST_SINGLE_TYPES = 4 };

typedef ARRAY(Splice) Splices;

typedef struct {
    const char *from, *to;      /* The words of a type. */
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
        if (!is_changed || !with ||
            !strchr(strstr(how->from, "int") ? "di" : "f", text.data[conversion->end - 1]))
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

static void enlarge_arrays(Proposer *proposer, int factor, int more)
{
    const Syntax *syntax = proposer->syntax;
    Splices splices = {0};
    int64_t size;

    FOR_EACH (variable, &syntax->variables)
        for (int at = variable->name + 1, end;
             is_at(syntax, at, "[") && (end = step_over(syntax, at) - 1) > at + 1; at = end + 1) {
            const char *text = proposer_text(proposer, at + 1, end);
            bool is_number = str_to_int(str(text), &size) && size < INT32_MAX;
            int times = variable->depth > 1 ? MIN(factor, 4) : factor;
            PUSH(&splices,
                 (Splice){at + 1, end,
                          arena_keep(proposer->arena,
                                     is_number   ? text_format("%" PRId64, size * times + more)
                                     : times > 1 ? text_format("%d * (%s) + %d", times, text, more)
                                                 : text_format("%s + %d", text, more))});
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
    static const Retyping wider[] = {{"int", "long long", "%lld", "%lld"},
                                     {"float", "double", NULL, "%lf"},
                                     {"double", "float", NULL, "%f"}};
    static const Retyping other[] = {{"int", "double", "%.0f", "%lf"},
                                     {"float double", "int", "%d", "%d"}};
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
    for (size_t i = 0; i < COUNT(wider); i++)
        retype(proposer, &wider[i], NONE);
    FOR_EACH (variable, &syntax->variables) {
        if (!has_reals || variable->type_first == last || variable->type > TYPE_REAL ||
            singles++ >= MOST_SINGLE_TYPES)
            continue;
        retype(proposer, &other[variable->type == TYPE_REAL], variable->type_end - 1);
        last = variable->type_first;
    }
}
