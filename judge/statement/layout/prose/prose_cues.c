#include "statement/layout/prose/prose_cues.h"

#include "statement/grammar/formula.h"
#include "statement/layout/prose/prose_counts.h"

/* What lies past the first two limits stays unread. */
enum { MOST_WORDS = 3000, MOST_CUES = 200, MOST_LATER_NAMES = 40, MOST_LATER_SENTENCES = 3 };

static const char *const TAGS[] = {"line",    "first", "later", "last",   "same",   "rows",
                                   "blocks",  "each",  "whole", "input",  "test",   "item",
                                   "holds",   "then",  "empty", "counts", "remark", "column",
                                   "between", "limit", "zeros", "some",   "form",   "reference"};

static Cue cue_of_meaning(const char *meaning, Passage words, Arena *arena)
{
    Cue cue = {.words = words};
    const char *open = strchr(meaning, '{'), *close = strrchr(meaning, '}');
    Str rest = str(meaning), token;

    if (open && close)
        cue.count = count_of_range(
            arena_keep(arena, str_copy((Str){open + 1, (size_t)(close - open - 1)})), arena);
    while (str_token(&rest, &token))
        for (size_t i = 0; i < COUNT(TAGS); i++)
            cue.tags |= str_is(token, TAGS[i]) ? 1U << i : 0;
    /* "The i + 1 line" is each of them. */
    if (cue.tags & CUE_ROWS && count_has_name(cue.count, "i", arena))
        return (Cue){(cue.tags & ~CUE_ROWS) | CUE_EACH, .words = words};
    return cue;
}

static bool is_behind(Matcher *matcher, const char *phrase, size_t at)
{
    enum { LONGEST = 4 };

    for (size_t start = at - MIN(at, LONGEST); start < at; start++) {
        Matches matches = matcher_find(matcher, phrase, start);
        FOR_EACH (match, &matches)
            if (match->end == at)
                return true;
    }
    return false;
}

/* In "then n integers follow", they are values and no blocks. */
static bool counts_values(Matcher *matcher, const Cue *cue)
{
    Mention mention;

    for (size_t at = cue->words.first; at < cue->words.end; at++)
        if (mention_read(matcher, at, &mention) && mention.is_indefinite)
            return true;
    return false;
}

/* "The n rows" in "the sum of the n rows" starts nothing. */
static bool is_in_gloss(Matcher *matcher, const Cue *cue)
{
    if (cue->tags & CUE_EACH &&
        is_behind(matcher, "mention_preposition_and_article", cue->words.first))
        return true;
    return !(cue->tags &
             (CUE_COUNTS | CUE_EMPTY | CUE_COLUMN | CUE_BLOCKS | CUE_LIMIT | CUE_FORM)) &&
           (is_behind(matcher, "mention_preposition", cue->words.first) ||
            is_behind(matcher, "mention_inexact", cue->words.first));
}

static bool find_structure(Matcher *matcher, size_t at, Cue *cue)
{
    Matches matches = matcher_find(matcher, "cue", at);

    FOR_EACH (match, &matches) {
        *cue = cue_of_meaning(match->meaning, (Passage){matcher->sentence, at, match->end},
                              matcher->arena);
        if (!is_in_gloss(matcher, cue) &&
            !((cue->tags & CUE_BLOCKS) && counts_values(matcher, cue)))
            return true;
    }
    matches = matcher_find(matcher, "mention_case", at);
    if (matches.count)
        *cue = (Cue){CUE_CASE,
                     {matcher->sentence, at, matches.items[0].end},
                     .count = matches.items[0].meaning};
    return matches.count;
}

static bool starts_block(const Sentences *sentences, const Sentence *sentence)
{
    return sentence == sentences->items || sentence[-1].block != sentence->block ||
           sentence->block->kind == BLOCK_LINES;
}

/* Where it starts a paragraph or an item, or "of the form" is before it, it may be a literal
 * alone. */
static bool find_picture(Matcher *matcher, size_t at, bool is_at_start, Cue *cue)
{
    *cue = (Cue){.tags = CUE_PICTURE};
    if (!mention_read_picture(matcher, at, false, &cue->mention))
        return false;
    cue->words = cue->mention.words;
    const Word *word = matcher_word(matcher, at), *next = matcher_word(matcher, cue->words.end);
    bool is_quoted = word->kind == WORD_LITERAL || word_is_among(word, "\" “ «");
    bool has_values = false;
    FOR_EACH (field, &cue->mention.fields)
        has_values |= !field->literal;
    if (!has_values)
        return is_at_start && (is_quoted || next->kind == WORD_SIGN);
    return is_at_start || is_quoted || is_behind(matcher, "mention_before_picture", at) ||
           (word->kind == WORD_NUMBER &&
            (word[1].starts_formula || (word[1].follows_space && cue->mention.has_bounds_behind)));
}

/* As in "three integers 1, l and r". */
static bool find_counted_picture(Matcher *matcher, size_t at, Cue *cue)
{
    Mention counted;

    *cue = (Cue){.tags = CUE_PICTURE};
    if (!mention_read(matcher, at, &counted) || counted.fields.count < 2 ||
        counted.fields.items[0].stem ||
        !mention_read_picture(matcher, counted.words.end, true, &cue->mention))
        return false;
    cue->words = (Passage){matcher->sentence, at, cue->mention.words.end};
    return cue->mention.fields.count == counted.fields.count;
}

static bool find_values(Matcher *matcher, size_t at, bool is_expected, Cue *cue)
{
    Matches joiners = matcher_find(matcher, "mention_joiner", at);
    size_t start = joiners.count ? joiners.items[0].end : at;
    Cue structure;

    *cue = (Cue){.tags = CUE_VALUES};
    if (joiners.count) {
        if (find_structure(matcher, start, &structure))
            return false;
        cue->tags |= strcmp(joiners.items[0].meaning, "then") ? CUE_JOINED : CUE_THEN;
    }
    cue->tags |= is_expected ? CUE_HOLDS : 0;
    bool has_noun = mention_read(matcher, start, &cue->mention);
    bool is_announced = is_expected || joiners.count;
    if (!has_noun && !(mention_read_names(matcher, start, is_announced, &cue->mention) &&
                       (is_announced || cue->mention.has_bounds_behind)))
        return false;
    cue->words = (Passage){matcher->sentence, at, cue->mention.words.end};
    /* Names at the far end of a gloss must not hide the cues in it. */
    for (size_t i = start + 1; !has_noun && i < cue->words.end; i++) {
        Mention inner;
        if ((find_structure(matcher, i, &structure) && !(structure.tags & CUE_COUNTS)) ||
            (mention_read(matcher, i, &inner) && !inner.is_vague) ||
            (!is_expected && word_is_among(matcher_word(matcher, i), ", and") &&
             i < cue->mention.read.items[0].first))
            return false;
    }
    if (has_noun && is_behind(matcher, "mention_inexact", start))
        return false;
    return is_expected || cue->mention.is_indefinite || cue->mention.has_bounds_behind ||
           !is_behind(matcher, "mention_preposition", start);
}

static bool find_quantity(Matcher *matcher, size_t at, Cue *cue)
{
    *cue = (Cue){.tags = CUE_VALUES | CUE_HOLDS};
    if (!mention_read_quantity(matcher, at, &cue->mention))
        return false;
    cue->words = cue->mention.words;
    return true;
}

static void add_later_name(Matcher *matcher, size_t at, bool is_in_brackets, Cue *cue)
{
    const Word *word = matcher_word(matcher, at), *next = matcher_word(matcher, at + 1);
    LaterName name = {name_field(word, matcher->arena),
                      {matcher->sentence, at, at + 1},
                      .standing = is_in_brackets ? NAME_IN_BRACKETS : NAME_IN_TEXT};

    if (word_is_among(word, "i j min max and or th") && !word_is(next, "("))
        return;
    name.is_sequence = name_is_indexed(word, matcher->arena) || word_is_among(next, "| [") ||
                       is_behind(matcher, "mention_list_word", at);
    if (!is_in_brackets && (!at || is_behind(matcher, "mention_joiner", at)))
        name.standing = word_is_among(next, "( --") ? NAME_WITH_BOUNDS : NAME_IN_LIST;
    if (cue->later_names.count < MOST_LATER_NAMES)
        ARENA_PUSH(matcher->arena, &cue->later_names, name);
}

/* The names in some words go to each mention since the last line was started. */
static void add_later_names(Matcher *matcher, Passage words, bool is_in_brackets, Cues *cues)
{
    for (size_t i = cues->count; i--;) {
        Cue *cue = &cues->items[i];
        if ((cue->tags & (CUE_LINE | CUE_ROWS | CUE_BLOCKS) && !(cue->tags & CUE_SAME)) ||
            words.sentence - cue->words.sentence > MOST_LATER_SENTENCES)
            break;
        for (size_t at = words.first; cue->tags & CUE_VALUES && at < words.end; at++)
            if (matcher_word(matcher, at)->kind == WORD_NAME)
                add_later_name(matcher, at, is_in_brackets, cue);
    }
}

/* "The number of test cases t" is both a mention and a remark. */
static void add_inner_count(Matcher *matcher, Passage words, Cues *cues)
{
    Cue cue;

    for (size_t at = words.first; at < words.end; at++)
        if (find_structure(matcher, at, &cue) && cue.tags & (CUE_COUNTS | CUE_COLUMN)) {
            ARENA_PUSH(matcher->arena, cues, cue);
            return;
        }
}

/* No cue starts within brackets or within an expression. */
static size_t passed_end(const Sentence *sentence, size_t at)
{
    size_t aside = aside_end(sentence, at),
           expression = formula_expression_end(&sentence->words, at);

    return aside > at ? aside : MAX(expression, at + 1);
}

static void scan_sentence(Matcher *matcher, bool is_first_in_block, Cues *cues)
{
    const Sentence *sentence = matcher->sentence;
    bool is_expected = is_first_in_block && (sentence->block->kind == BLOCK_ITEM || !cues->count);

    for (size_t at = 0; at < sentence->words.count && cues->count < MOST_CUES;) {
        Cue cue, values;
        bool is_found = find_structure(matcher, at, &cue);
        if (is_found && cue.tags & CUE_COUNTS && is_expected &&
            find_values(matcher, at, true, &values))
            cue = values;
        is_found = is_found || find_picture(matcher, at, !at && is_first_in_block, &cue) ||
                   find_counted_picture(matcher, at, &cue) ||
                   find_values(matcher, at, is_expected, &cue) ||
                   (is_expected && find_quantity(matcher, at, &cue));
        size_t aside = aside_end(sentence, at);
        Passage words = is_found ? cue.words : (Passage){sentence, at, passed_end(sentence, at)};
        if (!is_found || cue.tags & (CUE_VALUES | CUE_CASE))
            add_later_names(matcher, words, !is_found && aside > at, cues);
        if (is_found)
            ARENA_PUSH(matcher->arena, cues, cue);
        if (is_found ? cue.tags & CUE_VALUES : aside > at)
            add_inner_count(matcher, words, cues);
        if (is_found || aside == at)
            is_expected = is_found && cue.tags & CUE_HOLDS && !(cue.tags & CUE_VALUES);
        at = words.end;
    }
}

Cues cues_of_input(const Sentences *sentences, Arena *arena)
{
    Cues cues = {0};
    size_t words = 0;

    FOR_EACH (sentence, sentences) {
        AUTO(Matcher) matcher = {.sentence = sentence, .arena = arena};
        if (sentence->section == SECTION_INPUT && sentence->words.count <= MOST_MATCHED_WORDS &&
            (words += sentence->words.count) <= MOST_WORDS)
            scan_sentence(&matcher, starts_block(sentences, sentence), &cues);
    }
    return cues;
}

Cues cues_of_story(const Sentences *sentences, Arena *arena)
{
    Cues cues = {0};
    Cue cue;

    FOR_EACH (sentence, sentences) {
        AUTO(Matcher) matcher = {.sentence = sentence, .arena = arena};
        if (sentence->section == SECTION_STORY && sentence->words.count <= MOST_MATCHED_WORDS &&
            cues.count < MOST_CUES && starts_block(sentences, sentence) &&
            find_picture(&matcher, 0, true, &cue))
            ARENA_PUSH(arena, &cues, cue);
    }
    return cues;
}
