#include "statement/reading/answers.h"

#include "statement/grammar/match.h"

/* A larger number beside the word "error" is most likely something else. */
#define LARGEST_TOLERANCE 0.5

/* Of the first match that starts at the word `from` or later; or 0. */
static double first_tolerance(Matcher *matcher, const char *phrase, size_t from)
{
    for (size_t at = from; at < matcher->sentence->words.count; at++) {
        Matches matches = matcher_find(matcher, phrase, at);
        double value = matches.count ? strtod(matches.items[0].meaning, NULL) : 0;
        if (value > 0 && value <= LARGEST_TOLERANCE)
            return value;
    }
    return 0;
}

/* That of a kind of error is the first number behind its name, or else the one before it. */
static double tolerance_of_kind(Matcher *matcher, const char *kind, double first)
{
    for (size_t at = 0; at < matcher->sentence->words.count; at++)
        if (matcher_find(matcher, kind, at).count) {
            double own = first_tolerance(matcher, "small_amount", at);
            return own > 0 ? own : first;
        }
    return 0;
}

static void take_tolerance(Matcher *matcher, Answers *answers)
{
    bool is_about_errors = matcher_has(
        matcher, matcher->sentence->section == SECTION_OUTPUT ? "inexactness" : "judged_error");
    double first = is_about_errors ? first_tolerance(matcher, "small_amount", 0) : 0;

    if (first <= 0)
        return;
    answers->tolerance_sentence = matcher->sentence->quote;
    answers->absolute = tolerance_of_kind(matcher, "absolute_error", first);
    answers->relative = tolerance_of_kind(matcher, "relative_error", first);
    if (answers->absolute > 0 || answers->relative > 0)
        return;
    if (first_tolerance(matcher, "percentage", 0) > 0)
        answers->relative = first;
    else
        answers->absolute = first;
}

static bool has_tolerance(const Answers *answers)
{
    return answers->absolute > 0 || answers->relative > 0;
}

static bool allows_several(Matcher *matcher)
{
    return (matcher_has(matcher, "several_answers") ||
            (matcher->sentence->section == SECTION_OUTPUT &&
             matcher_has(matcher, "several_in_output"))) &&
           !matcher_has(matcher, "no_choice");
}

/* The meaning of the first match, or NULL. */
static const char *first_meaning(Matcher *matcher, const char *phrase)
{
    for (size_t at = 0; at < matcher->sentence->words.count; at++) {
        Matches matches = matcher_find(matcher, phrase, at);
        if (matches.count)
            return matches.items[0].meaning;
    }
    return NULL;
}

/* A word outside quotes has been put into lower case. */
static const char *as_written(const Sentence *sentence, const char *word)
{
    FOR_EACH (other, &sentence->words)
        if (other->kind == WORD_ENGLISH && !strcmp(other->text, word) &&
            strcmp(other->written, word) != 0)
            return other->written;
    return word;
}

static void find_rest_of_clause(Matcher *matcher, size_t at, Matches *matches)
{
    while (at < matcher->sentence->words.count && !matcher_find(matcher, "end_of_clause", at).count)
        at++;
    matcher_offer(matcher, matches, at, "");
}

static const Terminal TERMINALS[] = {{"rest_of_clause", find_rest_of_clause}, {0}};

/* "Otherwise" means "if there is none" only while the last condition was that there is one. */
static const char *find_no_solution(const Sentences *sentences, Arena *arena)
{
    bool is_about_existence = false;

    FOR_EACH (sentence, sentences) {
        if (sentence->section != SECTION_OUTPUT)
            continue;
        AUTO(Matcher) matcher = {sentence, .arena = arena, .terminals = TERMINALS};
        if (matcher_has(&matcher, "depends_on_choice"))
            return NULL;
        if (matcher_has(&matcher, "if_solvable"))
            is_about_existence = true;
        else if (matcher_has(&matcher, "other_condition"))
            is_about_existence = false;
        const char *word = first_meaning(&matcher, "printed_if_unsolvable");
        if (!word && is_about_existence)
            word = first_meaning(&matcher, "printed_otherwise");
        if (word && text_matches(word, "^(-1|[A-Za-z]+[.!]?|:\\()$"))
            return as_written(sentence, word);
    }
    return NULL;
}

Answers answers_find(const Sentences *sentences, Arena *arena)
{
    static const Section sections[] = {SECTION_OUTPUT, SECTION_STORY, SECTION_NOTES};
    Answers answers = {0};
    double by_digits = 0;
    const char *about_a_sample = NULL, *about_digits = NULL;

    for (size_t i = 0; i < COUNT(sections); i++)
        FOR_EACH (sentence, sentences) {
            if (sentence->section != sections[i])
                continue;
            AUTO(Matcher) matcher = {sentence, .arena = arena};
            if (!has_tolerance(&answers))
                take_tolerance(&matcher, &answers);
            if (by_digits <= 0 && sentence->section == SECTION_OUTPUT) {
                by_digits = first_tolerance(&matcher, "enough_digits", 0);
                about_digits = sentence->quote;
            }
            answers.ignores_case |=
                matcher_has(&matcher, "printed_in_any_case") ||
                (sentence->section == SECTION_OUTPUT && matcher_has(&matcher, "any_letter_case"));
            if (answers.ignores_case && !answers.case_sentence)
                answers.case_sentence = sentence->quote;
            if (!answers.several && allows_several(&matcher))
                answers.several = sentence->quote;
            if (!about_a_sample && sentence->section == SECTION_NOTES &&
                matcher_has(&matcher, "another_output"))
                about_a_sample = sentence->quote;
        }
    if (!has_tolerance(&answers) && by_digits > 0) {
        answers.absolute = by_digits;
        answers.tolerance_sentence = about_digits;
    }
    if (!answers.several && !has_tolerance(&answers) && !answers.ignores_case)
        answers.several = about_a_sample;
    if (answers.several)
        answers.no_solution = find_no_solution(sentences, arena);
    return answers;
}

Strings answers_comparison_words(const Answers *answers)
{
    Strings words = {0};

    if (answers->absolute > 0)
        PUSH(&words, text_format("absolute_tolerance=%g", answers->absolute));
    if (answers->relative > 0)
        PUSH(&words, text_format("relative_tolerance=%g", answers->relative));
    if (answers->ignores_case)
        strings_add(&words, "ignore_case");
    return words;
}
