/* A comma may make a list, as in 1 <= u, v <= n, or part two relations, as in u <= n, u != v. So
 * that every place agrees on which it is, formulas are always read from where they begin. */
#include "statement/claims/relation.h"

#include "description/model.h"
#include "statement/claims/bind_name.h"
#include "statement/claims/relation_term.h"
#include "statement/claims/string_lengths.h"
#include "statement/grammar/formula.h"

enum { LONGEST_LIST = 16, LONGEST_CHAIN = 16, NEAR_NAME = 6 };

/* Terms with commas between them. */
typedef struct {
    Term items[LONGEST_LIST];
    size_t count;
} Side;

typedef struct {
    size_t first, end; /* They are equal if there is none. */
    const char *text;
    bool is_equation;  /* It has no sign but ==, or is a membership. */
    bool is_positions; /* It bounds nothing but letters such as i. */
} Chain;

static const Layout *layout_of(const Matcher *matcher)
{
    return ((const ClaimContext *)matcher->context)->layout;
}

static Fields fields_at(const Matcher *matcher, size_t at)
{
    const Word *word = matcher_word(matcher, at);

    return word->kind == WORD_NAME
               ? bind_name(layout_of(matcher), (Passage){matcher->sentence, at, at + 1}, word,
                           matcher->arena)
               : (Fields){0};
}

static Side side_at(Matcher *matcher, size_t at)
{
    Side side = {0};

    for (Term term; side.count < LONGEST_LIST && (term = term_at(matcher, at)).end > at;) {
        side.items[side.count++] = term;
        at = term.end + 1;
        if (!word_is(matcher_word(matcher, term.end), ","))
            break;
    }
    return side;
}

static Term span_of(const Side *side)
{
    return (Term){side->items[0].first, side->items[side->count - 1].end, NULL};
}

static int direction_of(const Word *sign)
{
    return word_is_among(sign, "< <=") - word_is_among(sign, "> >=");
}

static bool is_index(const Matcher *matcher, Term term)
{
    const Word *word = matcher_word(matcher, term.first);

    if (term.end != term.first + 1 || word->kind != WORD_NAME || *word->text < 'a' || word->text[1])
        return false;
    FOR_EACH (other, &matcher->sentence->words)
        if (word_is_among(word, "i j") && other->kind == WORD_NAME &&
            strchr(other->subscript, *word->text))
            return true;
    return !fields_at(matcher, term.first).count &&
           !string_length_named(layout_of(matcher), str(word->text));
}

/* Whether the layout has the one's first value before the other's, or the one is no value. */
static bool comes_before(const Matcher *matcher, Term a, Term b)
{
    Fields x = fields_at(matcher, a.first), y = fields_at(matcher, b.first);

    FOR_EACH (value, &layout_of(matcher)->values)
        if (!x.count || !y.count || *value == x.items[0] || *value == y.items[0])
            return !x.count || *value == x.items[0];
    return true;
}

/* How many terms of a side between two signs belong to the chain so far. */
static size_t count_belonging(Matcher *matcher, Term before, size_t signs, const Side *side)
{
    const Term first = side->items[0], last = side->items[side->count - 1];
    const Word *left = matcher_word(matcher, first.first - 1),
               *right = matcher_word(matcher, last.end);
    const Term rest = {first.end, last.end, NULL}, bound = term_at(matcher, last.end + 1);

    if (side->count == 1 || term_is_constant(matcher, first))
        return 1;
    if (term_is_constant(matcher, last))
        return side->count - 1;
    if (!direction_of(left) || direction_of(left) != direction_of(right))
        return 1;
    if (signs == 1 && term_is_constant(matcher, before))
        return side->count;
    if (signs == 1 && word_is(matcher_word(matcher, before.first), "-"))
        return side->count;
    if (terms_share_name(matcher, before, (Term){first.end, bound.end, NULL}) ||
        terms_share_name(matcher, first, rest) || terms_share_name(matcher, first, bound) ||
        word_is(matcher_word(matcher, last.first), "|"))
        return 1;
    if (signs > 1)
        return word_is_comparison(matcher_word(matcher, bound.end)) ? 1 : side->count;
    return comes_before(matcher, before, first) && comes_before(matcher, bound, first) ? side->count
                                                                                       : 1;
}

/* The same for the last side. It is a list in 1 <= a, b and in k = 1, 2. */
static size_t count_last(Matcher *matcher, Term before, size_t signs, const Side *side)
{
    const Word *sign = matcher_word(matcher, side->items[0].first - 1),
               *after = matcher_word(matcher, span_of(side).end);
    bool are_constants = true;

    FOR_EACH (term, side)
        are_constants &= term_is_constant(matcher, *term);
    if (signs > 1 || !(!*after->text || word_is_among(after, ") ( ; and for if")))
        return 1;
    return (direction_of(sign) ? term_is_constant(matcher, before) : are_constants) ? side->count
                                                                                    : 1;
}

/* The names in "an integer n, 1 <= n" and "x, y, |x|, |y| <= 9" are no part of the relation. */
static size_t first_belonging(Matcher *matcher, const Side *side)
{
    const Term all = span_of(side), next = term_at(matcher, all.end + 1);
    size_t first = 0;

    for (size_t i = 1; i < side->count; i++) {
        const Term term = side->items[i], earlier = {side->items[first].first, term.first, NULL};
        if (term_is_constant(matcher, term) || terms_share_name(matcher, earlier, term) ||
            terms_share_name(matcher, earlier, next))
            first = i;
    }
    return first;
}

static void write_side(const Side *side, size_t first, size_t end, Buf *out)
{
    for (size_t i = first; i < end; i++)
        buf_printf(out, i > first ? ", %s" : "%s", side->items[i].text);
}

/* x in {1, 2}, x in {1, ..., n} and x in [1, n). */
static Chain membership(Matcher *matcher, size_t first, const char *names, size_t at)
{
    const Side side = side_at(matcher, at + 1);
    const Word *opening = matcher_word(matcher, at);
    Chain chain = {first, first, .text = NULL};
    bool has_dots = false, are_constants = true;

    if (!side.count || !word_is_among(opening, "( [ {"))
        return chain;
    const Word *closing = matcher_word(matcher, span_of(&side).end);
    FOR_EACH (term, &side) {
        has_dots |= !strcmp(term->text, "...");
        are_constants &= term_is_constant(matcher, *term);
    }
    AUTO(Buf) text = {0};
    if (word_is(opening, "{") ? has_dots : side.count == 2) {
        buf_printf(&text, "%s %s %s %s %s", side.items[0].text,
                   word_is(opening, "(") ? "<" : "<=", names,
                   word_is(closing, ")") ? "<" : "<=", side.items[side.count - 1].text);
    } else if (word_is(opening, "{") && are_constants) {
        buf_printf(&text, "%s in {", names);
        write_side(&side, 0, side.count, &text);
        buf_push(&text, '}');
    }
    if (text.length && word_is_among(closing, ") ] }"))
        chain = (Chain){first, span_of(&side).end + 1,
                        .text = arena_keep(matcher->arena, buf_take(&text))};
    return chain;
}

static bool are_indices(const Matcher *matcher, const Side *side, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++)
        if (!is_index(matcher, side->items[i]))
            return false;
    return true;
}

static Chain chain_from(Matcher *matcher, size_t at)
{
    Side side = side_at(matcher, at);
    AUTO(Buf) text = {0};

    if (!side.count)
        return (Chain){at, at, .text = NULL};
    size_t first = first_belonging(matcher, &side), signs = 0, indices = 0,
           end = span_of(&side).end;
    Chain chain = {side.items[first].first, side.items[first].first, .is_equation = true};
    bool starts_with_index = are_indices(matcher, &side, first, side.count), is_last_index = false;
    write_side(&side, first, side.count, &text);
    if (word_is(matcher_word(matcher, end), "in") && matcher_word(matcher, end)->is_in_formula) {
        chain = membership(matcher, chain.first, buf_text(&text), end + 1);
        chain.is_positions = starts_with_index;
        return chain;
    }
    while (signs < LONGEST_CHAIN) {
        /* The sign before the dots may be missing. */
        bool lacks_sign = signs && word_is(matcher_word(matcher, end), "...") &&
                          word_is_comparison(matcher_word(matcher, end + 1));
        const Word *sign = matcher_word(matcher, end + lacks_sign);
        const Term before = {chain.first, end, NULL};
        if (!word_is_comparison(sign) || !(side = side_at(matcher, end + lacks_sign + 1)).count)
            break;
        bool goes_on = word_is_comparison(matcher_word(matcher, span_of(&side).end));
        size_t count = (goes_on ? count_belonging : count_last)(matcher, before, ++signs, &side);
        bool is_set = !goes_on && count > 1 && word_is(sign, "==");
        if (lacks_sign)
            buf_printf(&text, " %s ...", sign->text);
        buf_printf(&text, is_set ? " in {" : " %s ", sign->text);
        write_side(&side, 0, count, &text);
        buf_append(&text, str(is_set ? "}" : ""));
        chain.is_equation &= word_is(sign, "==");
        indices += is_last_index = are_indices(matcher, &side, 0, count);
        chain.end = end = side.items[count - 1].end;
    }
    chain.is_positions = signs == 1 ? starts_with_index && is_last_index
                                    : signs && indices - is_last_index == signs - 1;
    chain.text = arena_keep(matcher->arena, buf_take(&text));
    return chain;
}

/* Whether a formula that was not understood goes on behind it, as in x <= 2 \oplus y. */
static bool is_cut_short(const Matcher *matcher, Chain chain)
{
    const Word *before = chain.first ? matcher_word(matcher, chain.first - 1) : NULL,
               *first = matcher_word(matcher, chain.first),
               *after = matcher_word(matcher, chain.end);

    return (after->kind == WORD_SIGN && (after->is_in_formula || word_is_comparison(after)) &&
            !word_is_among(after, ", ; . : ( ) } ] and or => -> --")) ||
           (after->kind == WORD_NUMBER && after->is_in_formula && !after->starts_formula) ||
           (before && before->kind == WORD_SIGN &&
            ((first->is_in_formula && !first->starts_formula) || word_is_comparison(before)) &&
            !word_is_among(before, ", ; . : ( { [ and or => -> \\forall"));
}

static Chain chain_at(Matcher *matcher, size_t at)
{
    const Words *words = &matcher->sentence->words;
    const Chain none = {at, at, .text = NULL};
    size_t start = at, sign = at;

    while (sign < words->count && words->items[sign].kind != WORD_ENGLISH &&
           !word_is_comparison(&words->items[sign]) && !word_is(&words->items[sign], "in"))
        sign++;
    if (sign == at || sign == words->count || words->items[sign].kind == WORD_ENGLISH)
        return none;
    while (start && words->items[start - 1].kind != WORD_ENGLISH)
        start--;
    while (start <= at) {
        Chain chain = chain_from(matcher, start);
        if (chain.first == at && chain.end > at)
            return is_cut_short(matcher, chain) ? none : chain;
        start = MAX(start + 1, chain.end > chain.first ? chain.end : 0);
    }
    return none;
}

static void offer(Matcher *matcher, Chain chain, bool is_wanted, Matches *matches)
{
    if (chain.end > chain.first && is_wanted)
        matcher_offer(matcher, matches, chain.end, chain.text);
}

static void find_relation(Matcher *matcher, size_t at, Matches *matches)
{
    Chain chain = chain_at(matcher, at);

    offer(matcher, chain, !chain.is_positions, matches);
}

static void find_position_chain(Matcher *matcher, size_t at, Matches *matches)
{
    Chain chain = chain_at(matcher, at);

    offer(matcher, chain, chain.is_positions, matches);
}

/* Outside the Constraints, an equation mostly says what a value means. */
static void find_stated_relation(Matcher *matcher, size_t at, Matches *matches)
{
    Chain chain = chain_at(matcher, at);
    bool is_rule = !chain.is_equation || matcher->sentence->section == SECTION_CONSTRAINTS;

    for (size_t i = 0; i < at && !is_rule && chain.end > at; i++)
        is_rule = matcher_find(matcher, "assurance", i).count > 0;
    if (!is_rule && chain.end > at && at)
        is_rule = word_is_among(matcher_word(matcher, at - 1), "( , ;") &&
                  word_is_among(matcher_word(matcher, chain.end), ") , ; or");
    offer(matcher, chain, is_rule && !chain.is_positions, matches);
}

/* Whether the Input or the Constraints have the name beside a sign of order. */
static bool is_bounded_elsewhere(const Matcher *matcher, const Word *name)
{
    FOR_EACH (sentence, ((const ClaimContext *)matcher->context)->sentences) {
        if (sentence->section != SECTION_INPUT && sentence->section != SECTION_CONSTRAINTS)
            continue;
        for (size_t at = 1; at + 1 < sentence->words.count; at++) {
            const Word *word = &sentence->words.items[at];
            if (word->kind == WORD_NAME && !strcmp(word->stem, name->stem) &&
                word_is_among(word - 1, "< <= ,") && word_is_among(word + 1, "< <= ,") &&
                !(word_is(word - 1, ",") && word_is(word + 1, ",")))
                return true;
        }
    }
    return false;
}

static void find_remark_relation(Matcher *matcher, size_t at, Matches *matches)
{
    Chain chain = chain_at(matcher, at);
    size_t opening = at;

    if (chain.end == at || chain.is_positions || chain.is_equation)
        return;
    while (opening && formula_bracket_end(&matcher->sentence->words, opening) < chain.end)
        opening--;
    if (!word_is(matcher_word(matcher, opening), "("))
        return;
    for (size_t i = opening - MIN(opening, NEAR_NAME); i < opening; i++)
        if (terms_share_name(matcher, (Term){i, i + 1, NULL}, (Term){at, chain.end, NULL}) &&
            fields_at(matcher, i).count && !is_bounded_elsewhere(matcher, matcher_word(matcher, i)))
            offer(matcher, chain, true, matches);
}

static void find_index_letter(Matcher *matcher, size_t at, Matches *matches)
{
    if (is_index(matcher, (Term){at, at + 1, NULL}))
        matcher_offer(matcher, matches, at + 1, matcher_word(matcher, at)->text);
}

static void find_quantity(Matcher *matcher, size_t at, Matches *matches)
{
    const Word *word = matcher_word(matcher, at);
    Term term = term_at(matcher, at);
    Chain chain = {at, term.end, .text = term.text};

    offer(matcher, chain,
          word->kind != WORD_LITERAL && !word_is(word, "...") && !is_cut_short(matcher, chain),
          matches);
}

const Terminal RELATION_TERMINALS[] = {
    {"relation", find_relation},
    {"stated_relation", find_stated_relation},
    {"remark_relation", find_remark_relation},
    {"position_chain", find_position_chain},
    {"index_letter", find_index_letter},
    {"quantity", find_quantity},
    {NULL, NULL},
};
