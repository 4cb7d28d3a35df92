#include "description/syntax/sums.h"

#include "description/syntax/phrases.h"
#include "description/syntax/spans.h"

/* One sign, or several in a row, and their term. */
typedef struct {
    Description *description;
    const InputToken *sign;
    int signs;
    ARRAY(Phrase) ranges;    /* Each as 1 <= i <= n, or as i, j. */
    bool has[INDEX_LETTERS]; /* The letters that the ranges name. */
    Indices indices;         /* Of the term. */
    Error *err;
} Sum;

#define REFUSE(sum, token, ...) \
    description_error((sum)->description, (token)->place, (sum)->err, __VA_ARGS__)
#define NOT_WHOLE                                                                              \
    "a sum runs over a whole array or repetition; write sum(a) for that or for each row of a " \
    "matrix, and sum(sum(a)) for all of a matrix"

static bool is_sum_sign(const InputToken *token)
{
    return token_says(token, "\\sum") ||
           (token_says(token, "sum") && token_is_among(token + 1, "of |") &&
            (token[1].kind == INPUT_NAME || !token[1].is_attached));
}

const InputToken *sum_find(Phrase tokens)
{
    while (tokens.at < tokens.end && !is_sum_sign(tokens.at))
        tokens.at++;
    return tokens.at;
}

/* Takes what stands below and above a sign. */
static bool take_limits(Sum *sum, Phrase *rest)
{
    Phrase below = {0}, above = {0};
    bool has_letter = false;

    if (!tokens_take(rest, "of") && rest->at < rest->end && *rest->at->text == '_') {
        below = phrase_of(sum->description, rest->at->place, name_subscript(rest->at->text));
        rest->at++;
    }
    if (tokens_take(rest, "^") && rest->at < rest->end) {
        above = token_says(rest->at, "(") ? phrase_inside(*rest) : (Phrase){rest->at, rest->at + 1};
        rest->at = MIN(above.end + (above.at > rest->at), rest->end);
    }
    if (!below.at)
        return !above.at || REFUSE(sum, sum->sign, NOT_WHOLE);
    if (above.at) {
        const InputToken *equals = tokens_find(below, "==");
        Rewrite range = {.description = sum->description};
        bool is_named = equals < below.end;
        rewrite_copy(&range, is_named ? (Phrase){equals + 1, below.end} : below);
        rewrite_add(&range, sum->sign->place, is_named ? "<=" : "<= i");
        rewrite_copy(&range, (Phrase){below.at, is_named ? equals : below.at});
        rewrite_add(&range, sum->sign->place, "<=");
        rewrite_copy(&range, above);
        below = rewrite_end(&range);
    }
    for (const InputToken *token = below.at; token < below.end; token++)
        if (subscripts_is_index(sum->description, token))
            has_letter = sum->has[*token->text - 'a'] = true;
    ARENA_PUSH(sum->description->arena, &sum->ranges, below);
    return has_letter || REFUSE(sum, sum->sign, NOT_WHOLE);
}

/* The first of the signs outside all brackets and bars. */
static const InputToken *find_outside_bars(Phrase tokens, const char *signs)
{
    const InputToken *found = tokens_find(tokens, signs), *bar;

    while ((bar = tokens_find(tokens, "|")) < found) {
        const InputToken *closing = tokens_find((Phrase){bar + 1, tokens.end}, "| " COMPARISONS);
        if (closing == tokens.end || !token_says(closing, "|"))
            return bar;
        tokens.at = closing + 1;
        found = tokens_find(tokens, signs);
    }
    return found;
}

/* Whether something in it changes from row to row of the scope, as l_i does and a_1 does not. */
static bool varies_in(const Sum *sum, Phrase tokens, int scope)
{
    const Description *description = sum->description;

    for (const InputToken *token = tokens.at; token < tokens.end && !is_sum_sign(token); token++) {
        Phrase inside = phrase_inside((Phrase){token + 1, tokens.end});
        int variable =
            token->kind == INPUT_NAME ? subscripted_variable(description, token->text) : NONE;
        if (token_says(token + 1, "(") && token_is_among(token, "sum min max count product") &&
            (token_says(token, "count") || tokens_find(inside, ",") == inside.end))
            token = inside.end;
        else if (subscripts_is_index(description, token))
            return true;
        if (variable == NONE || token_says(token + 1, "[") ||
            !scope_within(description, description->variables[variable].scope, scope))
            continue;
        if (!strcmp(description->variables[variable].name, token->text))
            return true;
        Phrase subscript = subscripts_last(sum->description, token);
        for (; subscript.at < subscript.end; subscript.at++)
            if (subscripts_is_index(description, subscript.at))
                return true;
    }
    return false;
}

static int letter_over(const Sum *sum, int scope)
{
    for (int i = 0; i < INDEX_LETTERS; i++)
        if (scope != ROOT && sum->indices.letters[i].scope == scope)
            return i;
    return NONE;
}

/* How many arrays or repetitions it runs over, from the term's innermost outwards. 0 where that is
 * unclear, or where its letters run over others. */
static int count_levels(Sum *sum, int *scope)
{
    const Scope *scopes = sum->description->scopes;
    int named = 0, used = 0, levels = 0;

    *scope = sum->indices.scope;
    for (int i = 0; i < INDEX_LETTERS; i++) {
        Index *index = &sum->indices.letters[i];
        index->slack[0] = index->slack[1] = 0;
        named += sum->has[i];
        if (index->scope && (!used++ || scopes[index->scope].depth > scopes[*scope].depth))
            *scope = index->scope;
    }
    if (!named)
        return used <= sum->signs ? sum->signs : 0;
    if (!used)
        return named == 1 && sum->signs == 1 && *scope != ROOT;
    for (int at = *scope, letter; (letter = letter_over(sum, at)) != NONE && sum->has[letter];
         at = scope_repetition(sum->description, scopes[at].parent))
        levels++;
    return levels == named && levels >= sum->signs ? levels : 0;
}

bool sum_rewrite(Description *description, const RuleLines *rules, Phrase *rule,
                 const InputToken *sign, Error *err)
{
    Sum sum = {description, sign, .err = err};
    Rewrite result = {.description = description};
    Phrase term = {sign, rule->end};
    int scope;

    for (; term.at < term.end && is_sum_sign(term.at); sum.signs++) {
        term.at++;
        if (!take_limits(&sum, &term))
            return false;
    }
    /* The term ends where its product does. */
    term.end = find_outside_bars(term, "+ - , ) ⌋ ⌉ and or " COMPARISONS);
    Phrase resolved = term, rest = {term.end, rule->end};
    if (sum_find(term) < term.end)
        return REFUSE(&sum, sign, "write a sum within a sum with brackets, as in sum(k * sum(a))");
    if (!subscripts_resolve(description, &resolved, &sum.indices, err))
        return false;
    int levels = count_levels(&sum, &scope);
    if (!levels)
        return REFUSE(&sum, sign, NOT_WHOLE);
    FOR_EACH (range, &sum.ranges)
        if (!span_check_range(description, rules, &sum.indices, *range, err))
            return REFUSE(&sum, sign, NOT_WHOLE);
    rest.end = tokens_find(rest, ") and or " COMPARISONS);
    if (find_outside_bars(term, "/ % mod <<") < term.end ||
        (scope != ROOT && varies_in(&sum, rest, scope)))
        return REFUSE(&sum, sign,
                      "show with brackets where this sum ends, as in sum(a - b), sum(a) - sum(b) "
                      "or sum(a) %% 2");
    rewrite_copy(&result, (Phrase){rule->at, sign});
    for (int i = 0; i < levels; i++)
        rewrite_add(&result, sign->place, "sum(");
    rewrite_copy(&result, term);
    for (int i = 0; i < levels; i++)
        rewrite_add(&result, sign->place, ")");
    rewrite_copy(&result, (Phrase){term.end, rule->end});
    *rule = rewrite_end(&result);
    return true;
}
