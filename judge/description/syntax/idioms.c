#include "description/syntax/idioms.h"

#include "description/syntax/phrases.h"
#include "description/syntax/spans.h"
#include "description/syntax/sums.h"
#include "description/syntax/terms.h"

typedef struct {
    Description *description;
    const RuleLines *rules;
    RuleLine rule;
    TokenLines *plain;
    Error *err;
} Rewriter;

#define REFUSE(rewriter, token, ...) \
    description_error((rewriter)->description, (token)->place, (rewriter)->err, __VA_ARGS__)

static bool add_plain(const Rewriter *rewriter, Phrase tokens)
{
    Indices indices;

    if (!subscripts_resolve(rewriter->description, &tokens, &indices, rewriter->err) ||
        (rewriter->rule.range.at &&
         !span_check_range(rewriter->description, rewriter->rules, &indices, rewriter->rule.range,
                           rewriter->err)))
        return false;
    ARENA_PUSH(rewriter->description->arena, rewriter->plain, (TokenLine){.tokens = tokens});
    return true;
}

static int variable_of(const Rewriter *rewriter, const InputToken *token)
{
    return token->kind == INPUT_NAME ? subscripted_variable(rewriter->description, token->text)
                                     : NONE;
}

static bool is_whole_array(const Rewriter *rewriter, int variable, Phrase first, Phrase last)
{
    int scope =
        scope_repetition(rewriter->description, rewriter->description->variables[variable].scope);

    return scope != ROOT &&
           span_is_whole(rewriter->description, rewriter->rules,
                         &(Index){.scope = scope, .variable = variable}, first, last);
}

/* The "i," of a_{i,1}. */
static Str row_subscripts(const InputToken *name)
{
    Str text = name_subscript(name->text);

    if (text.length == 2 && strchr("ijk", *text.data))
        return str_head(text, 1);
    while (text.length && text.data[text.length - 1] != ',')
        text.length--;
    return text;
}

/* Whether its terms count up by one on each side of the dots, and are all of any one row. */
static bool has_plain_steps(Description *description, Phrase series)
{
    Str row = row_subscripts(series.at);

    for (size_t i = 0; i < row.length; i++)
        if (!row.data[i] || !strchr("ijk,", row.data[i]))
            return false;
    for (const InputToken *term = series.at + 2; term < series.end; term += 2)
        if (!token_says(term, "...") && (!str_equal(row, row_subscripts(term)) ||
                                         (!token_says(term - 2, "...") &&
                                          !subscript_is_next(subscripts_last(description, term - 2),
                                                             subscripts_last(description, term)))))
            return false;
    return true;
}

/* Whether what stands around the series applies to all of it: the 2 of 2a_1 + ... + a_n does not.
 * A list in brackets is an array only as a function's one argument, and an order cannot be part of
 * a condition. */
static bool stands_apart(Phrase rule, Phrase series, const InputToken *sign)
{
    bool is_first = series.at == rule.at, is_last = series.end == rule.end;
    bool is_in_brackets = tokens_find((Phrase){series.end, rule.end}, ")") < rule.end;

    if (token_says(sign, "+"))
        return (is_first || token_is_among(series.at - 1, "( | ⌊ ⌈ , + and or " COMPARISONS)) &&
               (is_last || token_is_among(series.end, ") | ⌋ ⌉ , + - % mod and or " COMPARISONS));
    if (!token_says(sign, ","))
        return !is_in_brackets && tokens_find(rule, "or") == rule.end;
    if (is_in_brackets)
        return series.at - rule.at >= 2 && token_says(series.at - 1, "(") &&
               series.at[-2].kind == INPUT_NAME && !token_is_among(series.at - 2, "and or") &&
               token_says(series.end, ")");
    return tokens_find(rule, "or") == rule.end &&
           (is_first || token_is_among(series.at - 1, ", " COMPARISONS)) &&
           (is_last || token_is_among(series.end, ", in " COMPARISONS));
}

/* The a_1 + a_2 + ... + a_n around the dots, with any one sign between its terms. */
static bool find_series(const Rewriter *rewriter, const InputToken *dots, Phrase *series)
{
    Description *description = rewriter->description;
    Phrase all = rewriter->rule.tokens;
    int variable =
        dots - all.at >= 2 && all.end - dots > 2 ? variable_of(rewriter, dots + 2) : NONE;

    *series = (Phrase){dots, dots + 3};
    while (variable != NONE && series->at - all.at >= 2 &&
           token_says(series->at - 1, dots[1].text) &&
           variable_of(rewriter, series->at - 2) == variable)
        series->at -= 2;
    while (variable != NONE && all.end - series->end >= 2 &&
           token_says(series->end, dots[1].text) &&
           variable_of(rewriter, series->end + 1) == variable)
        series->end += 2;
    return (series->at < dots && token_is_among(dots + 1, ", + < <= > >= ==") &&
            has_plain_steps(description, *series) &&
            is_whole_array(rewriter, variable, subscripts_last(description, series->at),
                           subscripts_last(description, series->end - 1))) ||
           REFUSE(rewriter, dots,
                  "dots in a rule run from an array's first element to its last, one by one, as in "
                  "a_1 < ... < "
                  "a_n or a_1 + ... + a_n");
}

/* In 0 = a_1 < ... < a_n = x, an equation is about that end, and bounds all the others. */
static bool add_order(Rewriter *rewriter, Phrase series, const InputToken *sign, const char *name,
                      Rewrite *chain)
{
    static const char *const orders[][2] = {{"<", "increasing(%s)"},
                                            {"<=", "nondecreasing(%s)"},
                                            {">", "decreasing(%s)"},
                                            {">=", "nonincreasing(%s)"},
                                            {"==", "min(%s) == max(%s)"}};
    Phrase all = rewriter->rule.tokens;
    const InputToken *outer[] = {series.at > all.at ? series.at - 1 : NULL,
                                 series.end < all.end ? series.end : NULL};
    const char *weak = *sign->text == '<' ? "<=" : *sign->text == '>' ? ">=" : "==";

    for (size_t i = 0; i < COUNT(orders); i++) {
        AUTO(Text) text = text_replace(orders[i][1], "%s", name);
        if (token_says(sign, orders[i][0]) &&
            !add_plain(rewriter, phrase_of(rewriter->description, series.at->place, str(text))))
            return false;
    }
    for (size_t i = 0; i < COUNT(outer); i++) {
        if (outer[i] && (!token_is_among(outer[i], COMPARISONS) ||
                         (*weak != '=' && *outer[i]->text != *weak && !token_says(outer[i], "=="))))
            return REFUSE(rewriter, outer[i], "put this in a rule of its own, apart from the dots");
        if (outer[i] && token_says(outer[i], "==") &&
            !add_plain(rewriter,
                       i ? (Phrase){series.end - 1, all.end} : (Phrase){all.at, series.at + 1}))
            return false;
    }
    if (outer[0]) {
        rewrite_copy(chain, (Phrase){all.at, outer[0]});
        rewrite_add(chain, outer[0]->place, "%s",
                    token_says(outer[0], "==") ? weak : outer[0]->text);
    }
    if (outer[0] || outer[1])
        rewrite_add(chain, series.at->place, "%s", name);
    if (outer[1]) {
        rewrite_add(chain, outer[1]->place, "%s",
                    token_says(outer[1], "==") ? weak : outer[1]->text);
        rewrite_copy(chain, (Phrase){outer[1] + 1, all.end});
    }
    return true;
}

static const InputToken *find_anywhere(Phrase tokens, const char *text)
{
    while (tokens.at < tokens.end && !token_says(tokens.at, text))
        tokens.at++;
    return tokens.at;
}

static bool rewrite_series(Rewriter *rewriter, const InputToken *dots)
{
    Rewrite result = {.description = rewriter->description};
    Phrase all = rewriter->rule.tokens, series;

    if (!find_series(rewriter, dots, &series))
        return false;
    const Variable *variable = &rewriter->description->variables[variable_of(rewriter, series.at)];
    bool is_sum = token_says(dots + 1, "+");
    if (variable->kind == VARIABLE_LETTER || !stands_apart(all, series, dots + 1))
        return REFUSE(
            rewriter, dots,
            "write this without dots; `%s` stands for each element, and sum(%s) for their sum",
            variable->name, variable->name);
    if (is_sum || token_says(dots + 1, ",")) {
        rewrite_copy(&result, (Phrase){all.at, series.at});
        rewrite_add(&result, series.at->place, is_sum ? "sum(%s)" : "%s", variable->name);
        rewrite_copy(&result, (Phrase){series.end, all.end});
    } else if (!add_order(rewriter, series, dots + 1, variable->name, &result)) {
        return false;
    }
    rewriter->rule.tokens = rewrite_end(&result);
    return true;
}

/* The members of (x, y), or the value itself. */
static Phrase members_of(Phrase side)
{
    return token_says(side.at, "(") && phrase_inside(side).end + 1 == side.end ? phrase_inside(side)
                                                                               : side;
}

/* Whether they are a_i, b_i and a_j, b_j. */
static bool differ_in_index(const Rewriter *rewriter, Phrase a, Phrase b)
{
    if (phrase_length(a) != phrase_length(b) || phrase_length(a) % 2 == 0)
        return false;
    for (ptrdiff_t i = 0; i < phrase_length(a); i += 2) {
        int variable = variable_of(rewriter, a.at + i);
        Str x = name_subscript(a.at[i].text), y = name_subscript(b.at[i].text);
        if (variable == NONE || variable != variable_of(rewriter, b.at + i) ||
            (i && !(token_says(a.at + i - 1, ",") && token_says(b.at + i - 1, ","))) ||
            !((str_is(x, "i") && str_is(y, "j")) || (str_is(x, "j") && str_is(y, "i"))))
            return false;
    }
    return true;
}

static bool add_distinct(const Rewriter *rewriter, Phrase names)
{
    Rewrite result = {.description = rewriter->description};

    rewrite_add(&result, names.at->place, "distinct(");
    for (const InputToken *name = names.at; name < names.end; name += 2)
        rewrite_add(&result, name->place, "%s%s",
                    rewriter->description->variables[variable_of(rewriter, name)].name,
                    name + 1 < names.end ? "," : ")");
    return add_plain(rewriter, rewrite_end(&result));
}

/* {u, v} != {x, y}: the order within braces does not count. */
static bool add_sets(const Rewriter *rewriter, Phrase a, const InputToken *sign, Phrase b)
{
    Rewrite result = {.description = rewriter->description};
    const Phrase sides[] = {a, b};

    if (differ_in_index(rewriter, a, b))
        return REFUSE(rewriter, sign,
                      "braces make pairs with no order; write simple(u, v) for edges, or "
                      "distinct(u, v) with u <= v");
    for (size_t i = 0; i < 2 * COUNT(sides); i++) {
        Phrase side = sides[i % 2];
        const InputToken *comma = tokens_find(side, ",");
        if (*side.at[-1].written.data != '{' || comma == side.end ||
            tokens_find((Phrase){comma + 1, side.end}, ",") < side.end)
            return REFUSE(rewriter, sign,
                          "only two sets of two values can be compared; values in order are "
                          "written as (x, y, z)");
        if (i)
            rewrite_add(&result, sign->place, "%s",
                        i % 2                    ? sign->text
                        : token_says(sign, "!=") ? "or"
                                                 : "and");
        rewrite_add(&result, sign->place, i < 2 ? "min(" : "max(");
        rewrite_copy(&result, side);
        rewrite_add(&result, sign->place, ")");
    }
    return add_plain(rewriter, rewrite_end(&result));
}

/* (x, y) != (0, 0) */
static bool add_tuples(const Rewriter *rewriter, Phrase a, const InputToken *sign, Phrase b)
{
    Rewrite result = {.description = rewriter->description};

    FOR_EACH_PART (left, a, ",") {
        Phrase right = {b.at, tokens_find(b, ",")};
        if ((left.end == a.end) != (right.end == b.end))
            return REFUSE(rewriter, sign, "these have different numbers of values");
        rewrite_copy(&result, left);
        rewrite_add(&result, sign->place, "%s", sign->text);
        rewrite_copy(&result, right);
        if (left.end < a.end)
            rewrite_add(&result, sign->place, "%s", token_says(sign, "!=") ? "or" : "and");
        b.at = right.end + 1;
    }
    return add_plain(rewriter, rewrite_end(&result));
}

bool idioms_rewrite(Description *description, const RuleLines *rules, RuleLine rule,
                    TokenLines *plain, Error *err)
{
    Rewriter rewriter = {description, rules, rule, plain, err};
    const Phrase *tokens = &rewriter.rule.tokens;

    for (int rewrites = 0;; rewrites++) {
        const InputToken *dots = find_anywhere(*tokens, "..."), *sum = sum_find(*tokens);
        if (dots == tokens->end && sum == tokens->end)
            break;
        if (rewrites == DEEPEST_EXPRESSION)
            return REFUSE(&rewriter, tokens->at, "this is past the limit of %d sums in a rule",
                          DEEPEST_EXPRESSION);
        if (dots < tokens->end ? !rewrite_series(&rewriter, dots)
                               : !sum_rewrite(description, rules, &rewriter.rule.tokens, sum, err))
            return false;
        if (!phrase_length(*tokens))
            return true;
    }
    const InputToken *sign = tokens_find(*tokens, "or " COMPARISONS);
    if (sign == tokens->end || !token_is_among(sign, "== !=") ||
        tokens_find((Phrase){sign + 1, tokens->end}, "or " COMPARISONS) < tokens->end)
        return add_plain(&rewriter, *tokens);
    Phrase a = members_of((Phrase){tokens->at, sign}),
           b = members_of((Phrase){sign + 1, tokens->end});
    bool are_tuples = a.at > tokens->at && b.at > sign + 1 && tokens_find(a, ",") < a.end;
    if (are_tuples && (*a.at[-1].written.data == '{' || *b.at[-1].written.data == '{'))
        return add_sets(&rewriter, a, sign, b);
    if (token_says(sign, "!=") && (are_tuples || phrase_length(a) == 1) &&
        differ_in_index(&rewriter, a, b))
        return add_distinct(&rewriter, a);
    return are_tuples ? add_tuples(&rewriter, a, sign, b) : add_plain(&rewriter, *tokens);
}
