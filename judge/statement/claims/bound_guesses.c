#include "statement/claims/bound_guesses.h"

#include "description/model.h"
#include "statement/claims/binding/bind.h"
#include "statement/claims/claims.h"
#include "statement/claims/hedges.h"

enum { MOST_GUESSES = 8, MOST_MEMBERS = 12, MOST_SENTENCES_SEARCHED = 40, NOUN_STEM = 4 };

typedef struct {
    ClaimContext context;
    const Field *field;
    Claims guesses;
} Guesser;

static void add_guess(Guesser *guesser, Passage source, const char *rules, char *doubt)
{
    Arena *arena = guesser->context.arena;
    AUTO(Text) meaning = text_format("about %s; %s", guesser->field->name, rules);
    Claim claim = {source, bind_rules(guesser->context.layout, (Passage){0}, meaning, arena),
                   .doubt = arena_keep(arena, doubt)};

    if (claim.readings.count && guesser->guesses.count < MOST_GUESSES)
        ARENA_PUSH(arena, &guesser->guesses, claim);
}

static void guess_subject(Guesser *guesser, Passage source, const char *rules)
{
    add_guess(guesser, source, rules,
              text_format("That \"%s\" is about %s was guessed.",
                          passage_quote(source, guesser->context.arena), guesser->field->name));
}

static bool is_claimed(const Guesser *guesser, const Sentence *sentence, size_t at)
{
    FOR_EACH (claim, guesser->context.claims)
        if (claim->kept && !claim->doubt && passage_has(claim->source, sentence, at))
            return true;
    return false;
}

/* A bound whose subject was not understood, as in "the prices do not exceed 100". */
static void find_loose_bounds(Guesser *guesser, const Sentence *sentence, size_t first)
{
    AUTO(Matcher) matcher = context_matcher(&guesser->context, sentence);
    Hedges hedges = hedges_start(&matcher);

    for (size_t at = first; at < MIN(sentence->words.count, MOST_MATCHED_WORDS); at++) {
        if (!is_claimed(guesser, sentence, at) && matcher_find(&matcher, "other_measure", at).count)
            return;
        Matches matches = matcher_find(&matcher, "loose_bound", at);
        if (!matches.count || !strpbrk(matches.items[0].meaning, "<>") ||
            is_claimed(guesser, sentence, matches.items[0].end - 1) ||
            matcher_find(&matcher, "telling_noun", matches.items[0].end).count ||
            hedges_mood(&hedges, at, 0).is_conditional)
            continue;
        guess_subject(guesser, (Passage){sentence, at, matches.items[0].end},
                      matches.items[0].meaning);
        at = matches.items[0].end - 1;
    }
}

/* As in "a shelf must hold at most K (1 <= K <= 9) jars". */
static void find_story_bounds(Guesser *guesser, const Sentence *sentence)
{
    AUTO(Matcher) matcher = context_matcher(&guesser->context, sentence);

    for (size_t at = 0; at < MIN(sentence->words.count, MOST_MATCHED_WORDS); at++) {
        Matches matches = matcher_find(&matcher, "bracketed_bound", at);
        for (size_t i = at; matches.count && i < matches.items[0].end; i++)
            if (!strcmp(matcher_word(&matcher, i)->text, guesser->field->name))
                guess_subject(guesser, (Passage){sentence, at + 1, matches.items[0].end - 1},
                              matches.items[0].meaning);
    }
}

/* The values that the paragraph explains one by one, as in "1 if it is open, and 0 otherwise". */
static void find_members(Guesser *guesser, const Sentence *first, const Sentence *end)
{
    AUTO(Strings) members = {0};
    Passage source = {0};

    for (const Sentence *sentence = first; sentence < end; sentence++) {
        AUTO(Matcher) matcher = context_matcher(&guesser->context, sentence);
        for (size_t at = 0; at < sentence->words.count && members.count < MOST_MEMBERS; at++) {
            Matches matches = matcher_find(&matcher, "explained_member", at);
            if (!matches.count ||
                (at && word_is_among(matcher_word(&matcher, at - 1), "^ * + < <=")))
                continue;
            source = source.sentence ? source : (Passage){sentence, at, matches.items[0].end};
            if (!strings_contain(&members, matches.items[0].meaning))
                strings_add(&members, matches.items[0].meaning);
            at = matches.items[0].end - 1;
        }
    }
    AUTO(Text) list = strings_join(&members, ", ");
    AUTO(Text) rule = text_format("? in {%s}", list);
    if (members.count > 1)
        add_guess(
            guesser, source, rule,
            text_format("That %s has no values but %s was guessed.", guesser->field->name, list));
}

/* A formula that is only a picture may well be the bound. */
static bool has_picture(const Sentence *sentence)
{
    FOR_EACH (word, &sentence->words)
        if (word_is(word, "\\image"))
            return true;
    return false;
}

static bool has_noun(const Sentence *sentence, const char *noun)
{
    FOR_EACH (word, &sentence->words)
        if (word->kind == WORD_ENGLISH &&
            !strncmp(word->text, noun, MIN(NOUN_STEM, strlen(noun) - 1)))
            return true;
    return false;
}

/* The range of things that are "numbered from 1 to n", if the value's sentence speaks of them. */
static void find_numbering(Guesser *guesser, const Sentence *sentence)
{
    AUTO(Matcher) matcher = context_matcher(&guesser->context, sentence);

    for (size_t at = 0; at < sentence->words.count; at++) {
        Matches matches = matcher_find(&matcher, "numbered_things", at);
        const Word *noun = matcher_word(&matcher, at);
        if (matches.count && strlen(noun->text) >= NOUN_STEM &&
            has_noun(guesser->field->mention.sentence, noun->text))
            guess_subject(guesser, (Passage){sentence, at, matches.items[0].end},
                          matches.items[0].meaning);
    }
}

/* The value in that line which the statement writes with the same letter as the one so named. */
static const Field *find_namesake(const Layout *layout, const Part *line, const char *name)
{
    FOR_EACH (other, &layout->values)
        FOR_EACH (field, &line->fields)
            if ((*other)->line != line && (*other)->stem && field->stem &&
                !strcmp((*other)->name, name) && !strcmp((*other)->stem, field->stem))
                return field;
    return NULL;
}

/* A query's u may well have the bounds that are given for the edges' u_i. */
static void find_namesake_bounds(Guesser *guesser, const Claim *claim)
{
    Arena *arena = guesser->context.arena;
    Str rest = str(claim->kept), rule;

    while (claim->source.sentence && str_split(&rest, '\n', &rule)) {
        Words words = words_of_formula(rule, arena);
        bool has_field = false;
        FOR_EACH (word, &words) {
            const Field *namesake =
                find_namesake(guesser->context.layout, guesser->field->line, word->text);
            has_field |= namesake == guesser->field;
            word->text = namesake ? namesake->name : word->text;
        }
        if (has_field && str_contains(rule, "<"))
            guess_subject(guesser, claim->source, words_formula(words.items, words.count, arena));
    }
}

static bool counts_things(Guesser *guesser)
{
    const Field *field = guesser->field;

    if (field->is_size || !field->mention.sentence)
        return field->is_size;
    AUTO(Matcher) matcher = context_matcher(&guesser->context, field->mention.sentence);
    return matcher_has(&matcher, "counts_things");
}

Claims bound_guesses(const Sentences *sentences, const Layout *layout, const Claims *known,
                     const Field *field, Arena *arena)
{
    Guesser guesser = {
        {layout, sentences, known, claims_terminals(arena), .arena = arena}, field, {0}};
    const Sentence *first = field->mention.sentence, *end = first, *last = first;

    if (first && has_picture(first))
        return guesser.guesses;
    FOR_EACH (sentence, sentences)
        if (sentence->section == SECTION_STORY)
            find_story_bounds(&guesser, sentence);
    while (first && (end == first || !field->is_size) &&
           end < sentences->items + sentences->count && end - first < MOST_SENTENCES_SEARCHED &&
           may_be_about_input(end)) {
        find_loose_bounds(&guesser, end, end == first ? field->mention.first : 0);
        last = end->block == first->block || end->block->depth > first->block->depth ? end : last;
        end++;
    }
    if (first && !field->is_size) {
        find_members(&guesser, first, last + 1);
        FOR_EACH (sentence, sentences)
            if (may_be_about_input(sentence) &&
                sentence - sentences->items < MOST_SENTENCES_SEARCHED * 4)
                find_numbering(&guesser, sentence);
    }
    FOR_EACH (claim, known)
        find_namesake_bounds(&guesser, claim);
    int least = !strings_contain(&field->seen, "0");
    if (counts_things(&guesser))
        add_guess(&guesser, (Passage){0}, least ? "1 <= ?" : "0 <= ?",
                  text_format("No lower bound of %s was found; as it counts things, it gets %d.",
                              field->name, least));
    return guesser.guesses;
}
