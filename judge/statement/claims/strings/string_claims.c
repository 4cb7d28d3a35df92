#include "statement/claims/strings/string_claims.h"

#include "description/model.h"
#include "statement/claims/strings/string_lengths.h"
#include "statement/claims/strings/string_rules.h"

typedef struct {
    const Layout *layout;
    StringFacts facts;
    Alphabet *alphabets; /* One for each value. */
    Arena *arena;
} Knowledge;

static const Alphabet *alphabet_for(const Knowledge *known, const Field *field)
{
    size_t index = 0;

    while (known->layout->values.items[index] != field)
        index++;
    return &known->alphabets[index];
}

/* Or NULL. */
static const char *reading_of(const Knowledge *known, const StringFact *fact, const char *meaning)
{
    AUTO(Buf) rules = {0};
    Str rule;

    FOR_EACH (subject, &fact->subjects) {
        StringWish wish = {&known->facts,
                           fact,
                           subject->field,
                           subject->place,
                           alphabet_for(known, subject->field),
                           known->arena,
                           &rules};
        for (Str rest = str(meaning); str_split(&rest, ';', &rule);)
            if (str_trim(rule).length && !string_rule_write(&wish, str_trim(rule)))
                return NULL;
    }
    return arena_keep(known->arena, str_copy(str_trim(buf_view(&rules))));
}

static void add_reading(const Knowledge *known, const StringFact *fact, const char *meaning,
                        Claim *claim)
{
    const char *reading = reading_of(known, fact, meaning);

    if (reading && !strings_contain(&claim->readings, reading))
        ARENA_PUSH(known->arena, &claim->readings, (char *)reading);
}

static Claim claim_of(const Knowledge *known, const StringFact *fact)
{
    const LetterSet *letters = &alphabet_for(known, fact->subjects.items[0].field)->letters;
    Claim claim = {.source = fact->source};

    FOR_EACH (meaning, &fact->meanings) {
        bool is_open = strstr(*meaning, "@any");
        if (is_open && letter_set_size(letters) > 2)
            claim.doubt = arena_keep(
                known->arena,
                text_format("\"%s\" may allow other characters than the one in the samples.",
                            passage_quote(fact->source, known->arena)));
        if (!is_open)
            add_reading(known, fact, *meaning, &claim);
        for (int letter = ' '; is_open && letter <= '~'; letter++) {
            AUTO(Buf) one = {0};
            buf_append(&one, str("one "));
            letter_write((char)letter, &one);
            if (letters->has[letter])
                add_reading(known, fact, buf_text(&one), &claim);
        }
    }
    return claim;
}

/* An entry in a guarantee or among the constraints may say more than what a character stands for.
 */
static void add_legend_claim(const StringFact *fact, const Layout *layout,
                             const Alphabet *alphabets, Arena *arena, Claims *claims)
{
    LetterSet set = letter_set_read(str(fact->meanings.items[0]), NULL);
    const Sentence *sentence = fact->source.sentence;

    if (sentence->section == SECTION_CONSTRAINTS ||
        passage_has_word(whole_sentence(sentence), "guaranteed"))
        return;
    FOR_EACH (field, &layout->values) {
        const Alphabet *alphabet = &alphabets[field - layout->values.items];
        Claim claim = {.source = fact->source};
        if (!field_is_string(*field) || !letter_set_size(&alphabet->letters) ||
            !letter_set_covers(&alphabet->letters, &set))
            continue;
        ARENA_PUSH(arena, &claim.readings,
                   alphabet->is_from_legend
                       ? (char *)letter_set_rule(&alphabet->letters, (*field)->name, arena)
                       : "");
        ARENA_PUSH(arena, claims, claim);
    }
}

/* As a number is, in 1 <= x. */
static bool is_compared(const Field *field, const Sentences *sentences)
{
    FOR_EACH (sentence, sentences)
        for (size_t i = 0; sentence->section <= SECTION_CONSTRAINTS && i < sentence->words.count;
             i++) {
            const Word *word = &sentence->words.items[i];
            if (word->kind == WORD_NAME && field->stem && !strcmp(word->stem, field->stem) &&
                ((i && word_is_among(word - 1, "< <=")) ||
                 (i + 1 < sentence->words.count && word_is_among(word + 1, "< <="))))
                return true;
        }
    return false;
}

static FieldKind kind_said(const StringFact *fact, const Field *field)
{
    Str rule, rest;
    LetterSet set, seen = letter_set_seen(field);

    for (Str rules = str(fact->meanings.items[0]); str_split(&rules, ';', &rule);) {
        if (rule_has_head(rule, "real", &rest) ||
            text_starts_with(str_trim(rule).data, "decimals("))
            return FIELD_DECIMAL;
        if (rule_has_head(rule, "string", &rest) ||
            (rule_gives_letters(rule, &set, NULL) && letter_set_covers(&set, &seen) &&
             (fact->is_about_letters || !rule_has_head(rule, "one", &rest))))
            return field->count ? field->kind : FIELD_STRING;
    }
    return field->kind;
}

/* Whether any has changed. */
static bool settle_kinds(const StringFacts *facts, const Sentences *sentences)
{
    bool has_changed = false;

    FOR_EACH (fact, facts)
        FOR_EACH (subject, &fact->subjects) {
            Field *field = subject->field;
            if (fact->is_legend || field->kind > FIELD_INTEGER)
                continue;
            FieldKind kind = kind_said(fact, field);
            if (kind == field->kind || (kind == FIELD_STRING && is_compared(field, sentences)))
                continue;
            field->kind = kind;
            has_changed = true;
        }
    return has_changed;
}

Claims string_claims_find(ClaimContext *context)
{
    const Layout *layout = context->layout;
    Arena *arena = context->arena;
    StringFacts facts = string_facts_find(context);
    Alphabet *alphabets = arena_allocate(arena, layout->values.count, sizeof *alphabets);
    Claims claims = {0};

    /* "The string" may now mean another value. */
    if (settle_kinds(&facts, context->sentences))
        facts = string_facts_find(context);
    if (string_lengths_name(&facts, layout, arena))
        facts = string_facts_find(context);
    for (size_t i = 0; i < layout->values.count; i++)
        alphabets[i] = alphabet_of(layout->values.items[i], &facts);
    const Knowledge known = {layout, facts, alphabets, arena};
    FOR_EACH (fact, &facts) {
        Claim claim = fact->is_legend ? (Claim){0} : claim_of(&known, fact);
        if (claim.readings.count)
            ARENA_PUSH(arena, &claims, claim);
    }
    FOR_EACH (fact, &facts)
        if (fact->is_legend)
            add_legend_claim(fact, layout, alphabets, arena, &claims);
    return claims;
}
