#include "statement/claims/relations/relation.h"

#include "statement/claims/binding/bind_name.h"
#include "statement/claims/names.h"
#include "statement/claims/relations/relation_chain.h"
#include "statement/grammar/formula.h"

enum { NEAR_NAME = 6 };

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

/* Elsewhere, an equation mostly says what a value means. */
static bool expects_rules(Matcher *matcher, size_t at)
{
    for (size_t i = 0; i < at; i++)
        if (matcher_find(matcher, "assurance", i).count)
            return true;
    return matcher->sentence->section == SECTION_CONSTRAINTS;
}

static void find_among_rules(Matcher *matcher, size_t at, Matches *matches)
{
    if (expects_rules(matcher, at))
        matcher_offer(matcher, matches, at, "");
}

static void find_stated_relation(Matcher *matcher, size_t at, Matches *matches)
{
    Chain chain = chain_at(matcher, at);
    bool is_rule = !chain.is_equation || expects_rules(matcher, at);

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
            chain_fields_at(matcher, i).count &&
            !is_bounded_elsewhere(matcher, matcher_word(matcher, i)))
            offer(matcher, chain, true, matches);
}

static void find_index_letter(Matcher *matcher, size_t at, Matches *matches)
{
    if (term_is_index(matcher, (Term){at, at + 1, NULL}))
        matcher_offer(matcher, matches, at + 1, matcher_word(matcher, at)->text);
}

static void find_quantity(Matcher *matcher, size_t at, Matches *matches)
{
    const Word *word = matcher_word(matcher, at);
    Term term = term_at(matcher, at);
    Chain chain = {at, term.end, .text = term.text};

    offer(matcher, chain,
          word->kind != WORD_LITERAL && !word_is(word, "...") &&
              !chain_is_cut_short(matcher, chain),
          matches);
}

static void find_constant(Matcher *matcher, size_t at, Matches *matches)
{
    Term term = term_at(matcher, at);
    const Word *after = matcher_word(matcher, term.end);

    if (term.end > at && term_is_constant(matcher, term) &&
        matcher_word(matcher, at)->kind != WORD_LITERAL &&
        (word_is_comparison(after) ||
         !chain_is_cut_short(matcher, (Chain){0, term.end, .text = NULL})))
        matcher_offer(matcher, matches, term.end, term.text);
}

static void find_written_sum(Matcher *matcher, size_t at, Matches *matches)
{
    Term term = word_is(matcher_word(matcher, at), "\\sum") ? term_at(matcher, at) : (Term){0};

    if (term.end > at)
        matcher_offer(matcher, matches, term.end,
                      arena_keep(matcher->arena, text_format("total%s", strchr(term.text, '('))));
}

static void find_not_a_name(Matcher *matcher, size_t at, Matches *matches)
{
    if (matcher_word(matcher, at)->kind == WORD_ENGLISH)
        matcher_offer(matcher, matches, at, "");
}

static void find_ends_value(Matcher *matcher, size_t at, Matches *matches)
{
    if (!matcher_find(matcher, "other_unit", at).count)
        matcher_offer(matcher, matches, at, "");
}

static void find_mentioned_numbers(Matcher *matcher, size_t at, Matches *matches)
{
    const ClaimContext *context = matcher->context;
    Referents fields = names_mentioned(context->layout, matcher->sentence, at, matcher->arena);
    bool are_numbers = fields.count > 0;

    FOR_EACH (field, &fields)
        are_numbers &= (*field)->kind < FIELD_STRING;
    if (are_numbers)
        matcher_offer(matcher, matches, at, referents_names(&fields, matcher->arena));
}

static void find_every_string(Matcher *matcher, size_t at, Matches *matches)
{
    Referents strings = {0};

    FOR_EACH (value, &((const ClaimContext *)matcher->context)->layout->values)
        if ((*value)->kind >= FIELD_STRING && field_dimensions(*value).count)
            referents_add(&strings, *value, matcher->arena);
    if (strings.count)
        matcher_offer(matcher, matches, at, referents_names(&strings, matcher->arena));
}

const Terminal RELATION_TERMINALS[] = {
    {"ends_value", find_ends_value},
    {"not_a_name", find_not_a_name},
    {"among_rules", find_among_rules},
    {"written_sum", find_written_sum},
    {"constant", find_constant},
    {"mentioned_numbers", find_mentioned_numbers},
    {"every_string", find_every_string},
    {"relation", find_relation},
    {"stated_relation", find_stated_relation},
    {"remark_relation", find_remark_relation},
    {"position_chain", find_position_chain},
    {"index_letter", find_index_letter},
    {"quantity", find_quantity},
    {NULL, NULL},
};
