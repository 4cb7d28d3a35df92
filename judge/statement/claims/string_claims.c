#include "statement/claims/string_claims.h"

#include "description/model.h"
#include "statement/claims/alphabets.h"
#include "statement/claims/string_terms.h"

/* One rule of a fact, as it applies to one of its subjects. */
typedef struct {
    const StringFact *fact;
    const Field *field;
    const char *place;
    const Alphabet *alphabet;
    Arena *arena;
    Buf *out;
} Wish;

static bool is_string(const Field *field)
{
    return field->kind >= FIELD_STRING;
}

/* With its placeholders filled in. */
static bool write_rule(const Wish *wish, const char *rule)
{
    const Field *field = wish->field;
    AUTO(Text) summed = text_replace(rule, "@sum", string_rows(field) || field->count ? "sum" : "");
    AUTO(Text) paired = text_replace(summed, "@first", wish->fact->subjects.items[0].field->name);
    AUTO(Text) named = text_replace(paired, "@", field->name);

    letters_decode(str(named), wish->out);
    buf_push(wish->out, '\n');
    return true;
}

static bool write_formatted(const Wish *wish, char *rule)
{
    return write_rule(wish, arena_keep(wish->arena, rule));
}

static bool write_words(const Wish *wish, Str words)
{
    const char *format = is_string(wish->field) ? "%s\"%.*s\"" : "%s%.*s";
    AUTO(Buf) list = {0};
    Str word;

    while (str_token(&words, &word))
        buf_printf(&list, format, list.length ? ", " : "", STR_ARGS(word));
    /* Single characters are a set of letters. */
    return (wish->alphabet->longest_seen > 1 || !letter_set_size(&wish->alphabet->letters)) &&
           write_formatted(wish, text_format("@ in {%s}", buf_text(&list)));
}

static bool write_digit_choice(const Wish *wish, const LetterSet *set)
{
    AUTO(Buf) list = {0};

    for (int digit = '0'; digit <= '9'; digit++)
        if (set->has[digit])
            buf_printf(&list, list.length ? ", %c" : "%c", digit);
    return wish->alphabet->longest_seen == 1 &&
           write_formatted(wish, text_format("@ in {%s}", buf_text(&list)));
}

static bool write_letters(const Wish *wish, Str rule, const LetterSet *set, Str first)
{
    const LetterSet digits = letter_set_read(str("0-9"), NULL);
    const Alphabet *alphabet = wish->alphabet;
    const Field *field = wish->field;
    Str rest;
    bool is_one = rule_has_head(rule, "one", &rest);

    if (*wish->place) {
        AUTO(Text) place = text_format("%s%s", field->name, wish->place);
        AUTO(Text) named = text_replace(place, "@", field->name);
        letter_set_write_test(set, named, wish->out);
        buf_push(wish->out, '\n');
        return is_string(field);
    }
    if (!letter_set_size(&alphabet->letters) || !letter_set_covers(set, &alphabet->letters))
        return false;
    if (!is_string(field))
        return is_one ? write_digit_choice(wish, set) : letter_set_covers(set, &digits);
    buf_printf(wish->out, "%s\n", letter_set_rule(&alphabet->letters, field->name, wish->arena));
    if (first.length)
        write_formatted(
            wish, text_format("@[i] < %d + %.*s", set->has['a'] ? 'a' : 'A', STR_ARGS(first)));
    if (is_one && !wish->fact->is_about_letters && !field->length && alphabet->longest_seen == 1)
        write_rule(wish, "len(@) == 1");
    if (rule_has_head(rule, "arrangement", &rest))
        write_formatted(wish,
                        text_format("len(@) == %zu\ndistinct_letters(@)", letter_set_size(set)));
    return true;
}

static bool write_absence(const Wish *wish, Str letter)
{
    return write_formatted(wish, *wish->place
                                     ? text_format("@%s != \"%.*s\"", wish->place, STR_ARGS(letter))
                                     : text_format("count(@, \"%.*s\") == 0", STR_ARGS(letter)));
}

static bool write_border(const Wish *wish, Str letter)
{
    const Part *rows = string_rows(wish->field);

    return rows && write_formatted(
                       wish, text_format("@[1][j] == \"%1$.*2$s\"\n@[%3$s][j] == \"%1$.*2$s\"\n"
                                         "@[i][1] == \"%1$.*2$s\"\n@[i][len(@)] == \"%1$.*2$s\"",
                                         letter.data, (int)letter.length, rows->count));
}

static bool write_same_length(const Wish *wish)
{
    if (wish->fact->subjects.count == 1)
        return string_rows(wish->field) && write_rule(wish, "min(len(@)) == max(len(@))");
    return wish->field == wish->fact->subjects.items[0].field ||
           write_rule(wish, "len(@) == len(@first)");
}

static bool has_word_among(Passage passage, const char *words)
{
    for (size_t i = passage.first; i < passage.end; i++)
        if (word_is_among(&passage.sentence->words.items[i], words))
            return true;
    return false;
}

/* A whole number has no leading zeros anyway, and its length is its digits. */
static bool write_for_number(const Wish *wish, const char *rule)
{
    if (text_starts_with(rule, "decimals(") || !strcmp(rule, "real"))
        return wish->field->kind == FIELD_DECIMAL && (*rule == 'r' || write_rule(wish, rule));
    if (!strcmp(rule, "unpadded") || !strcmp(rule, "@[1] != \"0\""))
        return true;
    return strstr(rule, "len(@)") && has_word_among(wish->fact->source, "digit digits") &&
           write_rule(wish, rule);
}

static bool has_lone_zero(const Field *field)
{
    return strings_contain(&field->seen, "0");
}

/* False if the rule cannot be meant of this subject. */
static bool write_wish(const Wish *wish, Str rule)
{
    AUTO(Text) text = str_copy(rule);
    Str rest, first = {0};
    LetterSet set;

    if (rule_gives_letters(rule, &set, &first))
        return write_letters(wish, rule, &set, first);
    if (rule_has_head(rule, "words", &rest))
        return !*wish->place && write_words(wish, rest);
    if (str_is(rule, "spaced"))
        return wish->field->count;
    if (!is_string(wish->field))
        return !*wish->place && write_for_number(wish, text);
    if (rule_has_head(rule, "none", &rest))
        return write_absence(wish, str_trim(rest));
    if (*wish->place || str_is(rule, "real") || text_starts_with(text, "decimals("))
        return false;
    if (rule_has_head(rule, "@letters", &rest))
        return wish->fact->is_about_letters && write_wish(wish, str_trim(rest));
    if (rule_has_head(rule, "border", &rest))
        return write_border(wish, str_trim(rest));
    if (str_is(rule, "same_length"))
        return write_same_length(wish);
    if (str_is(rule, "unpadded"))
        return write_rule(wish, has_lone_zero(wish->field) ? "@[1] != \"0\" or len(@) == 1"
                                                           : "@[1] != \"0\"");
    if (strstr(text, "@first") && wish->field == wish->fact->subjects.items[0].field)
        return wish->fact->subjects.count > 1;
    return str_is(rule, "string") || write_rule(wish, text);
}

static size_t index_of(const Layout *layout, const Field *field)
{
    size_t index = 0;

    while (layout->values.items[index] != field)
        index++;
    return index;
}

/* Or NULL. */
static const char *reading_of(const StringFact *fact, const char *meaning, const Layout *layout,
                              const Alphabet *alphabets, Arena *arena)
{
    AUTO(Buf) rules = {0};
    Str rule;

    FOR_EACH (subject, &fact->subjects) {
        Wish wish = {fact,           subject->field,
                     subject->place, &alphabets[index_of(layout, subject->field)],
                     arena,          &rules};
        for (Str rest = str(meaning); str_split(&rest, ';', &rule);)
            if (str_trim(rule).length && !write_wish(&wish, str_trim(rule)))
                return NULL;
    }
    return arena_keep(arena, str_copy(str_trim(buf_view(&rules))));
}

/* An entry in a guarantee or among the constraints may say more than what a character stands for.
 */
static void add_legend_claim(const StringFact *fact, const Layout *layout,
                             const Alphabet *alphabets, Arena *arena, Claims *claims)
{
    LetterSet set = letter_set_read(str(fact->meanings.items[0]), NULL);
    const Sentence *sentence = fact->source.sentence;

    if (sentence->section == SECTION_CONSTRAINTS ||
        has_word_among(whole_sentence(sentence), "guaranteed"))
        return;
    FOR_EACH (field, &layout->values) {
        const Alphabet *alphabet = &alphabets[field - layout->values.items];
        Claim claim = {.source = fact->source};
        if (!is_string(*field) || !letter_set_size(&alphabet->letters) ||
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

Claims string_claims_find(const Sentences *sentences, const Layout *layout, Arena *arena)
{
    StringFacts facts = string_facts_find(sentences, layout, arena);
    Alphabet *alphabets = arena_allocate(arena, layout->values.count, sizeof *alphabets);
    Claims claims = {0};

    /* "The string" may now mean another value. */
    if (settle_kinds(&facts, sentences))
        facts = string_facts_find(sentences, layout, arena);
    for (size_t i = 0; i < layout->values.count; i++)
        alphabets[i] = alphabet_of(layout->values.items[i], &facts);
    FOR_EACH (fact, &facts) {
        Claim claim = {.source = fact->source};
        for (size_t i = 0; !fact->is_legend && i < fact->meanings.count; i++) {
            const char *reading =
                reading_of(fact, fact->meanings.items[i], layout, alphabets, arena);
            if (reading && !strings_contain(&claim.readings, reading))
                ARENA_PUSH(arena, &claim.readings, (char *)reading);
        }
        if (claim.readings.count)
            ARENA_PUSH(arena, &claims, claim);
    }
    FOR_EACH (fact, &facts)
        if (fact->is_legend)
            add_legend_claim(fact, layout, alphabets, arena, &claims);
    return claims;
}
