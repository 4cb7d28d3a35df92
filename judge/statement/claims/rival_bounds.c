#include "statement/claims/rival_bounds.h"

#include "description/model.h"
#include "statement/claims/strings/string_rules.h"

#include <math.h>

typedef struct {
    Claim *claim;
    Str term;
    double most;
    bool is_written; /* And not only implied, as by a number of digits or bits. */
} UpperBound;

typedef ARRAY(UpperBound) UpperBounds;

static double read_power(const char **at)
{
    char *end;
    double value = strtod(*at, &end);

    if (end == *at || !isfinite(value))
        return NAN;
    if (*end == '^')
        value = pow(value, strtod(end + 1, &end));
    *at = end;
    return value;
}

/* Of a text such as 2 * 10^5 - 1; else NAN. */
static double constant_of(const char *at)
{
    double sum = 0, product = read_power(&at);

    while (at[0] == ' ' && at[1] && strchr("*+-", at[1]) && at[2] == ' ') {
        char sign = at[1];
        at += strlen(" * ");
        if (sign != '*') {
            sum += product;
            product = sign == '-' ? -1 : 1;
        }
        product *= read_power(&at);
    }
    return *at ? NAN : sum + product;
}

/* The rule counts if it is a chain that ends in a constant, such as 1 <= k <= n, m <= 100. */
static void add_bounds(Claim *claim, Str rule, UpperBounds *bounds, Arena *arena)
{
    char *text = arena_keep(arena, str_copy(str_trim(rule))), *last = strrchr(text, '<');

    if (!last || strstr(text, " or ") || strstr(text, " and "))
        return;
    bool is_strict = last[1] != '=';
    const char *constant = last + strspn(last, "<= ");
    double most = constant_of(constant);
    AUTO(Text) first_number = str_copy((Str){constant, strspn(constant, "0123456789.")});
    bool is_written = passage_has_word(claim->source, first_number);
    *last = '\0';
    char *terms = strrchr(text, '<');
    terms = terms ? terms + strspn(terms, "<=") : text;
    if (isnan(most))
        return;
    Str term;
    for (Str rest = str(terms); str_split(&rest, strchr(terms, '(') ? '\n' : ',', &term);)
        ARENA_PUSH(arena, bounds,
                   (UpperBound){claim, str_trim(term), most - is_strict, is_written});
}

static bool has_looser(const UpperBounds *bounds, const UpperBound *bound)
{
    FOR_EACH (other, bounds)
        if (other->claim != bound->claim && other->is_written && other->most > bound->most &&
            str_equal(other->term, bound->term))
            return true;
    return false;
}

/* Whether the claim is one chain, and others bound all that it does. */
static bool is_replaceable(const UpperBounds *bounds, const Claim *claim)
{
    size_t signs = 0;

    for (const char *at = claim->kept; *at; at++)
        signs += *at == '<';
    FOR_EACH (bound, bounds)
        if (bound->claim == claim && !has_looser(bounds, bound))
            return false;
    return signs <= 2 && !strchr(claim->kept, '\n');
}

void rival_bounds_settle(Claims *claims, Arena *arena)
{
    UpperBounds bounds = {0};
    Str rule;

    FOR_EACH (claim, claims)
        for (Str rest = str(claim->source.sentence ? claim->kept : NULL);
             str_split(&rest, '\n', &rule);)
            add_bounds(claim, rule, &bounds, arena);
    FOR_EACH (bound, &bounds) {
        Claim *claim = bound->claim;
        if (!claim->kept || claim->doubt || !has_looser(&bounds, bound))
            continue;
        if (is_replaceable(&bounds, claim))
            *claim = (Claim){.source = claim->source};
        else
            claim->doubt = arena_keep(
                arena, text_format("%.*s has two upper bounds; the smaller was taken, from \"%s\".",
                                   STR_ARGS(bound->term), passage_quote(claim->source, arena)));
    }
}
