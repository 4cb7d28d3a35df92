/* A comma may make a list, as in 1 <= u, v <= n, or part two relations, as in u <= n, u != v. So
 * that every place agrees on which it is, formulas are always read from where they begin. */
#include "statement/claims/relations/relation_chain.h"

#include "description/model.h"
#include "statement/claims/binding/bind_name.h"
#include "statement/claims/relations/relation_term.h"
#include "statement/claims/strings/string_lengths.h"
#include "statement/grammar/formula.h"

enum { LONGEST_LIST = 16, LONGEST_CHAIN = 16 };

/* Terms with commas between them. */
typedef struct {
    Term items[LONGEST_LIST];
    size_t count;
} Side;

static const Layout *layout_of(const Matcher *matcher)
{
    return ((const ClaimContext *)matcher->context)->layout;
}

Fields chain_fields_at(const Matcher *matcher, size_t at)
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

bool term_is_index(const Matcher *matcher, Term term)
{
    const Word *word = matcher_word(matcher, term.first);

    if (term.end != term.first + 1 || word->kind != WORD_NAME || *word->text < 'a' || word->text[1])
        return false;
    Fields fields = chain_fields_at(matcher, term.first);
    FOR_EACH (field, &fields)
        if ((*field)->mention.sentence &&
            (*field)->mention.sentence->block == matcher->sentence->block)
            return false;
    FOR_EACH (other, &matcher->sentence->words)
        if (word_is_among(word, "i j") && other->kind == WORD_NAME &&
            strchr(other->subscript, *word->text))
            return true;
    return !fields.count && !string_length_named(layout_of(matcher), str(word->text));
}

/* Whether the layout has the one's first value before the other's, or the one is no value. */
static bool comes_before(const Matcher *matcher, Term a, Term b)
{
    Fields x = chain_fields_at(matcher, a.first), y = chain_fields_at(matcher, b.first);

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
    after += word_is(after, ",") && word_is(matcher_word(matcher, span_of(side).end + 1), "and");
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
        if (!term_is_index(matcher, side->items[i]))
            return false;
    return true;
}

static bool is_named_constant(Matcher *matcher, const Side *side)
{
    const Term name = side->items[0], value = term_at(matcher, name.end + 1);

    return name.end == name.first + 1 && matcher_word(matcher, name.first)->kind == WORD_NAME &&
           word_is(matcher_word(matcher, name.end), "==") && value.end > value.first &&
           term_is_constant(matcher, value) && !chain_fields_at(matcher, name.first).count;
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
        const Word *sign = matcher_word(matcher, end);
        const Term before = {chain.first, end, NULL};
        if (!word_is_comparison(sign) || !(side = side_at(matcher, end + 1)).count)
            break;
        bool goes_on = word_is_comparison(matcher_word(matcher, span_of(&side).end));
        size_t count = (goes_on ? count_belonging : count_last)(matcher, before, ++signs, &side);
        bool is_set = !goes_on && count > 1 && word_is(sign, "==");
        /* In a < P = 97 the P is only a name for the constant. */
        if (goes_on && is_named_constant(matcher, &side))
            side = side_at(matcher, span_of(&side).end + 1);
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

bool chain_is_cut_short(const Matcher *matcher, Chain chain)
{
    const Word *before = chain.first ? matcher_word(matcher, chain.first - 1) : NULL,
               *first = matcher_word(matcher, chain.first),
               *after = matcher_word(matcher, chain.end);

    return (after->kind == WORD_SIGN && (after->is_in_formula || word_is_comparison(after)) &&
            !word_is_among(after, ", ; . : ( ) } ] and or => -> -- \\to \\rightarrow")) ||
           (after->kind == WORD_NUMBER && after->is_in_formula && !after->starts_formula) ||
           (before && before->kind == WORD_SIGN &&
            ((first->is_in_formula && !first->starts_formula) || word_is_comparison(before)) &&
            !word_is_among(before, ", ; . : ( { [ and or => -> \\to \\rightarrow \\forall"));
}

Chain chain_at(Matcher *matcher, size_t at)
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
            return chain_is_cut_short(matcher, chain) ? none : chain;
        start = MAX(start + 1, chain.end > chain.first ? chain.end : 0);
    }
    return none;
}
