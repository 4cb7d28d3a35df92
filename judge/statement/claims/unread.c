/* A word is read if the layout or a claim that was kept covers it. How much of the rest may be
 * passed over depends on the section. The Constraints say nothing but rules. The Input also
 * explains its values, so there only a telling word counts. The story is mostly about the task, so
 * there it takes a word of promise, or a plain sentence that restricts a value; so too in the
 * Output and the notes. phrases/telling.txt has those words. */
#include "statement/claims/unread.h"

#include "description/model.h"
#include "statement/claims/claims.h"
#include "statement/claims/hedges.h"

typedef struct {
    const Layout *layout;
    const Claims *claims;
    Matcher *matcher;
    bool is_read[MOST_MATCHED_WORDS];
    size_t count;
} Review;

static void mark(Review *review, Passage passage)
{
    for (size_t i = passage.first; passage.sentence == review->matcher->sentence && i < passage.end;
         i++)
        review->is_read[i] = true;
}

static void mark_phrase(Review *review, const char *phrase)
{
    for (size_t at = 0; at < review->count; at++) {
        Matches matches = matcher_find(review->matcher, phrase, at);
        if (matches.count)
            mark(review, (Passage){review->matcher->sentence, at, matches.items[0].end});
    }
}

static size_t count_read(const Review *review, size_t first, size_t end)
{
    size_t count = 0;

    for (size_t i = first; i < end; i++)
        count += review->is_read[i];
    return count;
}

static size_t end_of(Review *review, const char *phrase, size_t at)
{
    Matches matches = matcher_find(review->matcher, phrase, at);

    return matches.count ? matches.items[0].end : 0;
}

/* Where the layout's words are followed by what the values mean, many words tell nothing. */
static void mark_glosses(Review *review)
{
    const Sentence *sentence = review->matcher->sentence;
    bool is_behind_values = false, is_gloss = false;

    for (size_t at = 0; at < review->count; at++) {
        FOR_EACH (field, &review->layout->values)
            is_behind_values |= passage_has((*field)->mention, sentence, at);
        is_gloss = is_gloss ? !end_of(review, "closes_gloss", at)
                            : is_behind_values && end_of(review, "opens_gloss", at);
        if (is_gloss)
            mark(review, (Passage){sentence, at, end_of(review, "harmless_in_gloss", at)});
    }
}

/* What stands behind a rule and "that is" says the rule again, up to the end of its clause. */
static void mark_restatement(Review *review, Passage rule)
{
    size_t end =
        rule.sentence == review->matcher->sentence ? end_of(review, "that_is", rule.end) : 0;

    for (int depth = 0; end && end < review->count; end++) {
        const Word *word = matcher_word(review->matcher, end);
        depth += word_is(word, "(") - word_is(word, ")");
        if (depth < 0 || end_of(review, "closes_restatement", end))
            break;
    }
    mark(review, (Passage){rule.sentence, rule.end, end});
}

/* Whether a rule that was kept has one of the texts, which are parted by bars. */
static bool is_kept_elsewhere(const Review *review, const char *texts)
{
    Str rest = str(texts), text;

    while (str_split(&rest, '|', &text)) {
        AUTO(Text) part = str_copy(str_trim(text));
        FOR_EACH (claim, review->claims)
            if (claim->kept && strstr(claim->kept, part))
                return true;
    }
    return false;
}

/* Whether the phrase starts before `end`, and its last word is not read. Its meaning, if it has
 * one, names the rules that already say the same. */
static bool has_open_before(const Review *review, const char *phrase, size_t end)
{
    for (size_t at = 0; at < end; at++) {
        Matches matches = matcher_find(review->matcher, phrase, at);
        if (matches.count && !review->is_read[matches.items[0].end - 1] &&
            !is_kept_elsewhere(review, matches.items[0].meaning))
            return true;
    }
    return false;
}

static bool has_open(const Review *review, const char *phrase)
{
    return has_open_before(review, phrase, review->count);
}

/* Whether anything but filler is left behind words such as "it is guaranteed that". */
static bool has_open_guarantee(const Review *review, const char *phrase)
{
    for (size_t at = 0; at < review->count; at++) {
        Matches matches = matcher_find(review->matcher, phrase, at);
        size_t end = matches.count ? matches.items[0].end : review->count;
        if (count_read(review, end, review->count) < review->count - end)
            return !matcher_has(review->matcher, "mere_consequence");
    }
    return false;
}

static bool has_refused_claim(const Review *review)
{
    FOR_EACH (claim, review->claims) {
        Passage source = claim->source;
        if (!claim->kept && source.sentence == review->matcher->sentence &&
            count_read(review, source.first, source.end) < source.end - source.first)
            return true;
    }
    return false;
}

/* Without them the story's trees and permutations are not the input's. */
static bool has_many_values(const Layout *layout)
{
    FOR_EACH (field, &layout->values) {
        const Part *repetition = part_repetition((*field)->line);
        if ((*field)->count || (*field)->kind >= FIELD_STRING ||
            (repetition && !repetition->is_tests))
            return true;
    }
    return false;
}

static bool is_definition(Review *review)
{
    const Sentence *lead = hedges_lead_in(review->matcher->context, review->matcher->sentence);
    AUTO(Matcher) leading = context_matcher(review->matcher->context, lead);

    return (end_of(review, "defines_or_builds", 0) &&
            !matcher_has(review->matcher, "hints_at_the_input")) ||
           (lead && matcher_has(&leading, "defining_lead_in"));
}

/* A sentence with a task may still give the input first, or narrow a rule with "such that". */
static bool has_promise_in_story(Review *review)
{
    size_t task = 0;

    if (is_definition(review))
        return false;
    while (task < review->count && !end_of(review, "about_the_task", task))
        task++;
    if (task < review->count && !end_of(review, "gives_the_input", 0))
        return false;
    bool is_narrowed = task && review->is_read[task - 1] && end_of(review, "such_that", task);
    return has_open_before(review, "telling_in_story", task) ||
           (is_narrowed && !review->is_read[review->count - 1]);
}

static bool is_plain_promise(Review *review)
{
    return ((matcher_has(review->matcher, "starts_with_input") &&
             has_open(review, "restricting")) ||
            has_open(review, "restricting_anything")) &&
           hedges_is_plain(review->matcher);
}

static bool is_unread(Review *review)
{
    Matcher *matcher = review->matcher;
    Section section = matcher->sentence->section;
    const char *same_rule = matcher_find_whole(matcher, "said_by_a_rule", 0);

    if (same_rule && is_kept_elsewhere(review, same_rule))
        return false;
    FOR_EACH (passage, &review->layout->read)
        mark(review, *passage);
    FOR_EACH (claim, review->claims)
        if (claim->kept)
            mark(review, claim->source);
    FOR_EACH (claim, review->claims)
        if (claim->kept && *claim->kept)
            mark_restatement(review, claim->source);
    bool is_touched = count_read(review, 0, review->count) > 0;
    mark_phrase(review, "says_no_rule");
    mark_glosses(review);
    if (!has_many_values(review->layout))
        mark_phrase(review, "shape_of_many");
    bool is_telling = has_open(review, "telling_in_input");
    if (section != SECTION_INPUT && section != SECTION_CONSTRAINTS && is_plain_promise(review) &&
        !matcher_has(matcher, "not_about_the_input"))
        return true;
    if (section == SECTION_STORY && has_many_values(review->layout) && has_promise_in_story(review))
        return true;
    mark_phrase(review, "filler_word");
    if (count_read(review, 0, review->count) == review->count ||
        (!is_touched && matcher_has(matcher, "not_about_the_input")))
        return false;
    if (section == SECTION_NOTES)
        return has_refused_claim(review) || has_open_guarantee(review, "guarantee_in_notes");
    bool is_value_assumed = matcher_has(matcher, "assuming") && matcher_has(matcher, "named");
    if (section == SECTION_CONSTRAINTS || has_refused_claim(review) ||
        has_open_guarantee(review, "words_of_guarantee") ||
        ((is_telling || section != SECTION_STORY || is_value_assumed) &&
         has_open_guarantee(review, "words_of_assumption")))
        return true;
    return section == SECTION_INPUT &&
           (is_telling || (!is_touched && !matcher_has(matcher, "explains_values")));
}

void unread_find(const Sentences *sentences, const Layout *layout, const Claims *claims,
                 Arena *arena, Strings *unread)
{
    ClaimContext context = {layout, sentences, claims, claims_terminals(arena), .arena = arena};

    FOR_EACH (sentence, sentences) {
        AUTO(Matcher) matcher = context_matcher(&context, sentence);
        Review review = {layout, claims, &matcher, .count = sentence->words.count};
        bool is_listed = review.count > MOST_MATCHED_WORDS
                             ? sentence->section <= SECTION_CONSTRAINTS
                             : sentence->section != SECTION_SCORING && is_unread(&review);
        if (is_listed && !strings_contain(unread, sentence->quote))
            ARENA_PUSH(arena, unread, (char *)sentence->quote);
    }
}
