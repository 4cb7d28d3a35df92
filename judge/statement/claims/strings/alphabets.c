/* Each set that is said of a string and has all its characters in the samples is true, so the
 * string gets what they have in common. Where there is none, the entries of a legend are added up.
 */
#include "statement/claims/strings/alphabets.h"

#include "description/model.h"

/* A set of this size, such as the digits, may be a mere class of which a legend lists a few. */
enum { SMALLEST_CLASS = 10 };

bool rule_has_head(Str rule, const char *head, Str *rest)
{
    Str word;

    *rest = rule;
    return str_token(rest, &word) && str_is(word, head);
}

bool rule_gives_letters(Str rule, LetterSet *set, Str *first)
{
    Str rest;

    if (!rule_has_head(rule, "letters", &rest) && !rule_has_head(rule, "one", &rest) &&
        !rule_has_head(rule, "arrangement", &rest))
        return false;
    *set = letter_set_read(rest, first);
    return true;
}

static bool is_about(const StringFact *fact, const Field *field)
{
    FOR_EACH (subject, &fact->subjects)
        if (subject->field == field && !*subject->place)
            return true;
    return false;
}

/* The first that the samples allow. One character alone is an entry of a legend. */
static bool find_set(const StringFact *fact, const LetterSet *seen, LetterSet *set)
{
    Str rule;

    FOR_EACH (meaning, &fact->meanings)
        for (Str rest = str(*meaning); str_split(&rest, ';', &rule);)
            if (rule_gives_letters(rule, set, NULL) && letter_set_size(set) > 1 &&
                letter_set_covers(set, seen))
                return true;
    return false;
}

/* The story may speak of a wider kind of string or of a narrower one, so it comes last. */
static LetterSet stated_letters(const Field *field, const StringFacts *facts, const LetterSet *seen)
{
    LetterSet letters = {0}, set;

    FOR_EACH (fact, facts) {
        if (fact->is_legend || !is_about(fact, field) || !find_set(fact, seen, &set))
            continue;
        if (!letter_set_size(&letters))
            letters = set;
        else if (fact->source.sentence->section != SECTION_STORY ||
                 letter_set_size(&letters) >= SMALLEST_CLASS)
            letter_set_keep(&letters, &set);
    }
    return letters;
}

/* Where each place has a set of its own, as in "the first is a capital, the others are digits". */
static LetterSet placed_letters(const Field *field, const StringFacts *facts,
                                const Alphabet *alphabet)
{
    LetterSet letters = {0}, set;
    size_t places = 0;
    bool has_others = false;

    FOR_EACH (fact, facts)
        FOR_EACH (subject, &fact->subjects) {
            if (subject->field != field || !*subject->place ||
                !rule_gives_letters(str(fact->meanings.items[0]), &set, NULL))
                continue;
            letter_set_add(&letters, &set);
            has_others |= !strcmp(subject->place, OTHER_PLACES);
            places++;
        }
    return (has_others || places >= alphabet->longest_seen) &&
                   letter_set_covers(&letters, &alphabet->seen)
               ? letters
               : (LetterSet){0};
}

/* Beside a rule about a grid's diagonal, its set is that of the other cells. */
static LetterSet letters_off_diagonal(const Field *field, const StringFacts *facts, LetterSet seen)
{
    LetterSet set;

    FOR_EACH (fact, facts)
        FOR_EACH (subject, &fact->subjects)
            if (subject->field == field && !strcmp(subject->place, DIAGONAL_PLACES) &&
                rule_gives_letters(str(fact->meanings.items[0]), &set, NULL))
                for (size_t i = 0; i < COUNT(set.has); i++)
                    seen.has[i] &= !set.has[i];
    return stated_letters(field, facts, &seen);
}

static bool has_literal(Passage passage)
{
    for (size_t i = passage.first; i < passage.end; i++)
        if (passage.sentence->words.items[i].kind == WORD_LITERAL)
            return true;
    return false;
}

/* An entry that is not plainly about this string counts only if the samples confirm it. */
static LetterSet legend_letters(const Field *field, const StringFacts *facts, const LetterSet *seen,
                                bool takes_story)
{
    LetterSet letters = {0};

    FOR_EACH (fact, facts) {
        if (!fact->is_legend || (!takes_story && fact->source.sentence->section == SECTION_STORY))
            continue;
        LetterSet set = letter_set_read(str(fact->meanings.items[0]), NULL);
        if (!is_about(fact, field) || !has_literal(fact->source))
            letter_set_keep(&set, seen);
        letter_set_add(&letters, &set);
    }
    return letter_set_size(&letters) > 1 && letter_set_covers(&letters, seen) ? letters
                                                                              : (LetterSet){0};
}

Alphabet alphabet_of(const Field *field, const StringFacts *facts)
{
    Alphabet alphabet = {.seen = letter_set_seen(field)};

    FOR_EACH (value, &field->seen)
        alphabet.longest_seen = MAX(alphabet.longest_seen, strlen(*value));
    alphabet.letters = stated_letters(field, facts, &alphabet.seen);
    if (!letter_set_size(&alphabet.letters))
        alphabet.letters = letters_off_diagonal(field, facts, alphabet.seen);
    if (!letter_set_size(&alphabet.letters))
        alphabet.letters = placed_letters(field, facts, &alphabet);
    size_t stated = letter_set_size(&alphabet.letters);
    if (field->kind < FIELD_STRING || (stated && stated < SMALLEST_CLASS))
        return alphabet;
    LetterSet legend = legend_letters(field, facts, &alphabet.seen, false);
    if (stated)
        letter_set_keep(&legend, &alphabet.letters);
    else if (!letter_set_size(&legend))
        legend = legend_letters(field, facts, &alphabet.seen, true);
    alphabet.is_from_legend = letter_set_size(&legend) > 0;
    alphabet.letters = alphabet.is_from_legend ? legend : alphabet.letters;
    return alphabet;
}
