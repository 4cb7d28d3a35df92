#include "statement/claims/callings.h"

#include "description/model.h"
#include "statement/claims/names.h"

enum { MOST_CALLINGS = 600, LONGEST_GLOSS = 30 };

typedef struct {
    const Field *field;
    CallingRole role;
    const Sentence *sentence;
    size_t at;
    const char *singular;
} Calling;

struct Callings {
    ARRAY(Calling) all;
};

/* Without the letters that its plural may change, so that city and cities are both `cit`. */
static Str noun_stem(Str noun)
{
    static const char *const endings[] = {"ices", "ies", "es", "ex", "ix", "ss", "s", "e", "y"};

    for (size_t i = 0; i < COUNT(endings); i++) {
        size_t length = strlen(endings[i]);
        if (noun.length >= length + 3 && str_is(str_skip(noun, noun.length - length), endings[i]))
            return str_head(noun, noun.length - length);
    }
    return noun;
}

static void note(Matcher *matcher, const Referents *owners, CallingRole role, size_t at)
{
    ClaimContext *context = matcher->context;
    const Word *word = matcher_word(matcher, at);

    if (!owners->count || word->kind != WORD_ENGLISH ||
        matcher_find(matcher, "function_word", at).count)
        return;
    const char *singular = arena_keep(context->arena, str_copy(noun_stem(str(word->text))));
    FOR_EACH (field, owners)
        if (context->callings->all.count < MOST_CALLINGS)
            ARENA_PUSH(context->arena, &context->callings->all,
                       (Calling){*field, role, matcher->sentence, at, singular});
}

/* Its words up to the first preposition say what the values are, or what they count. */
static void note_noun_phrase(Matcher *matcher, const Referents *owners, CallingRole role, size_t at,
                             size_t end)
{
    Matches counting = matcher_find(matcher, "number_of", at);

    if (counting.count && !field_count(owners->items[0])) {
        role = CALLING_COUNTS;
        at = counting.items[0].end;
    }
    for (; at < end; at++) {
        if (matcher_find(matcher, "after_noun", at).count)
            role = CALLING_OWNER;
        note(matcher, owners, role, at);
    }
}

/* "The cost and the weight of an item" has one part for each of two values. In "the number of towns
 * and roads", the second counts as the first does. */
static void note_gloss(Matcher *matcher, const Referents *owners, size_t first)
{
    size_t starts[LONGEST_GLOSS + 1] = {first}, parts = 1, end = first;

    for (; end < first + LONGEST_GLOSS && !matcher_find(matcher, "end_of_gloss", end).count; end++)
        if (end > starts[parts - 1] && matcher_find(matcher, "list_separator", end).count)
            starts[parts++] = matcher_find(matcher, "list_separator", end).items[0].end;
    starts[parts] = end;
    if (owners->count == 1 || parts < owners->count) {
        note_noun_phrase(matcher, owners, CALLING_IS, first, starts[1]);
        return;
    }
    bool counts = matcher_find(matcher, "number_of", first).count;
    for (size_t i = 0; i < owners->count; i++) {
        bool is_bare = !matcher_find(matcher, "determiner", starts[i]).count;
        note_noun_phrase(matcher, &(Referents){owners->items + i, 1, 0},
                         counts && is_bare ? CALLING_COUNTS : CALLING_IS, starts[i], starts[i + 1]);
    }
}

/* As in "n towers". */
static void note_counted(Matcher *matcher, size_t at)
{
    const Word *word = matcher_word(matcher, at);
    const Field *field = names_field(((ClaimContext *)matcher->context)->layout, word);

    if (!field || field_count(field) || field_is_string(field) ||
        (at && word[-1].is_in_formula && !word->starts_formula))
        return;
    while (matcher_word(matcher, ++at)->kind == WORD_ENGLISH &&
           !matcher_find(matcher, "function_word", at).count)
        note(matcher, &(Referents){&field, 1, 0}, CALLING_COUNTS, at);
}

/* As in "height h_i" and "the height of tower i is h_i". */
static void note_naming(Matcher *matcher, size_t at)
{
    const Layout *layout = ((ClaimContext *)matcher->context)->layout;
    Matches namings = matcher_find(matcher, "naming", at);
    Referents named = fields_of_names(layout, str(namings.count ? namings.items[0].meaning : ""),
                                      &matcher->scratch);

    if (named.count && (field_count(named.items[0]) || field_is_string(named.items[0])))
        note(matcher, &named, CALLING_IS, at);
}

static void note_sentence(Matcher *matcher)
{
    const Layout *layout = ((ClaimContext *)matcher->context)->layout;
    const Sentence *sentence = matcher->sentence;

    for (size_t at = 0; at < sentence->words.count; at++) {
        Referents mentioned = names_mentioned(layout, sentence, at, &matcher->scratch);
        note(matcher, &mentioned, CALLING_IS, at);
        note_counted(matcher, at);
        note_naming(matcher, at);
        Matches links = matcher_find(matcher, "gloss_link", at);
        Referents owners =
            links.count ? names_before(layout, sentence, at, &matcher->scratch) : (Referents){0};
        if (owners.count)
            note_gloss(matcher, &owners, links.items[0].end);
    }
    FOR_EACH (field, &layout->values) {
        const Part *rows = field_rows(*field);
        for (size_t at = rows ? rows->mention.first : 0;
             rows && passage_has(rows->mention, sentence, at); at++)
            note(matcher, &(Referents){(const Field **)field, 1, 0}, CALLING_OWNER, at);
    }
}

/* The Input comes first, in case there are too many. */
static const struct Callings *callings_of(ClaimContext *context)
{
    static const Section order[] = {SECTION_INPUT, SECTION_CONSTRAINTS, SECTION_STORY};

    if (context->callings)
        return context->callings;
    context->callings = arena_allocate(context->arena, 1, sizeof *context->callings);
    for (size_t i = 0; i < COUNT(order); i++)
        FOR_EACH (sentence, context->sentences) {
            AUTO(Matcher) matcher = context_matcher(context, sentence);
            if (sentence->section == order[i] && sentence->words.count <= MOST_MATCHED_WORDS &&
                context->callings->all.count < MOST_CALLINGS)
                note_sentence(&matcher);
        }
    return context->callings;
}

bool callings_have(ClaimContext *context, const Field *field, CallingRole role, Str noun)
{
    Str stem = noun_stem(noun);

    if (role == CALLING_IS && field->noun && str_equal(stem, noun_stem(str(field->noun))))
        return true;
    FOR_EACH (calling, &callings_of(context)->all)
        if (calling->field == field && calling->role == role && str_is(stem, calling->singular))
            return true;
    return false;
}

bool callings_match(ClaimContext *context, const Field *field, CallingRole role, const char *phrase)
{
    FOR_EACH (calling, &callings_of(context)->all) {
        AUTO(Matcher) matcher = context_matcher(context, calling->sentence);
        if (calling->field == field && calling->role == role &&
            matcher_find(&matcher, phrase, calling->at).count)
            return true;
    }
    return false;
}
