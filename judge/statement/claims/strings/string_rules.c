#include "statement/claims/strings/string_rules.h"

#include "description/model.h"
#include "statement/claims/strings/string_lengths.h"

/* With its placeholders filled in. */
static bool write_rule(const StringWish *wish, const char *rule)
{
    const Field *field = wish->field;
    AUTO(Text) summed = text_replace(rule, "@sum", field_rows(field) || field->count ? "sum" : "");
    AUTO(Text) paired = text_replace(summed, "@first", wish->fact->subjects.items[0].field->name);
    AUTO(Text) named = text_replace(paired, "@", field->name);

    letters_decode(str(named), wish->out);
    buf_push(wish->out, '\n');
    return true;
}

static bool write_formatted(const StringWish *wish, char *rule)
{
    return write_rule(wish, arena_keep(wish->arena, rule));
}

static bool write_words(const StringWish *wish, Str words)
{
    const char *format = field_is_string(wish->field) ? "%s\"%.*s\"" : "%s%.*s";
    AUTO(Buf) list = {0};
    Str word;

    while (str_token(&words, &word))
        buf_printf(&list, format, list.length ? ", " : "", STR_ARGS(word));
    /* Single characters are a set of letters. */
    return (wish->alphabet->longest_seen > 1 || !letter_set_size(&wish->alphabet->letters)) &&
           write_formatted(wish, text_format("@ in {%s}", buf_text(&list)));
}

static bool write_digit_choice(const StringWish *wish, const LetterSet *set)
{
    AUTO(Buf) list = {0};

    for (int digit = '0'; digit <= '9'; digit++)
        if (set->has[digit])
            buf_printf(&list, list.length ? ", %c" : "%c", digit);
    return wish->alphabet->longest_seen == 1 &&
           write_formatted(wish, text_format("@ in {%s}", buf_text(&list)));
}

/* "The other characters" are those at no place that a fact names. No rule can pick them out, but
 * they can be counted if the named ones are not among them. */
static bool write_other_letters(const StringWish *wish, const LetterSet *set)
{
    AUTO(Strings) places = {0};
    AUTO(Buf) letters = {0};
    LetterSet named;

    FOR_EACH (fact, wish->facts)
        FOR_EACH (subject, &fact->subjects) {
            if (subject->field != wish->field || !*subject->place ||
                !strcmp(subject->place, OTHER_PLACES) || strings_contain(&places, subject->place) ||
                !rule_gives_letters(str(fact->meanings.items[0]), &named, NULL))
                continue;
            letter_set_keep(&named, set);
            if (letter_set_size(&named))
                return false;
            strings_add(&places, subject->place);
        }
    letter_set_spell(set, &letters);
    return places.count && write_formatted(wish, text_format("count(@, \"%s\") == len(@) - %zu",
                                                             buf_text(&letters), places.count));
}

static bool write_placed_letters(const StringWish *wish, const LetterSet *set)
{
    const char *name = wish->field->name;
    AUTO(Text) form = strcmp(wish->place, DIAGONAL_PLACES) ? text_format("@%s", wish->place)
                                                           : text_copy("diagonal(@)");
    AUTO(Text) place = text_replace(form, "@", name);

    if (letter_set_size(&wish->alphabet->letters))
        buf_printf(wish->out, "%s\n", letter_set_rule(&wish->alphabet->letters, name, wish->arena));
    if (!strcmp(wish->place, OTHER_PLACES))
        return write_other_letters(wish, set);
    letter_set_write_test(set, place, wish->out);
    buf_push(wish->out, '\n');
    return letter_set_size(set) > 0;
}

static bool write_letters(const StringWish *wish, Str rule, const LetterSet *set, Str first)
{
    const LetterSet digits = letter_set_read(str("0-9"), NULL);
    const Alphabet *alphabet = wish->alphabet;
    const Field *field = wish->field;
    Str rest;
    bool is_one = rule_has_head(rule, "one", &rest);

    if (*wish->place)
        return field_is_string(field) && write_placed_letters(wish, set);
    if (!letter_set_size(&alphabet->letters) || !letter_set_covers(set, &alphabet->letters))
        return false;
    if (!field_is_string(field))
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

static bool write_absence(const StringWish *wish, Str letters)
{
    LetterSet set = letter_set_read(letters, NULL);

    for (int letter = ' '; letter <= '~'; letter++) {
        AUTO(Buf) code = {0};
        letter_write((char)letter, &code);
        if (set.has[letter])
            write_formatted(wish, *wish->place
                                      ? text_format("@%s != \"%s\"", wish->place, buf_text(&code))
                                      : text_format("count(@, \"%s\") == 0", buf_text(&code)));
    }
    return true;
}

/* Of a string's letters, of two strings, or of all in a list. */
static bool write_distinct(const StringWish *wish)
{
    const StringFact *fact = wish->fact;

    if (fact->is_about_letters)
        return write_rule(wish, "distinct_letters(@)");
    if (field_rows(wish->field) || wish->field->count)
        return fact->subjects.count == 1 && write_rule(wish, "distinct(@)");
    FOR_EACH (other, &fact->subjects) {
        if (other->field == wish->field)
            break;
        write_formatted(wish, text_format("%s != @", other->field->name));
    }
    return fact->subjects.count > 1;
}

static bool write_border(const StringWish *wish, Str letter)
{
    const Part *rows = field_rows(wish->field);

    return rows && write_formatted(
                       wish, text_format("@[1][j] == \"%1$.*2$s\"\n@[%3$s][j] == \"%1$.*2$s\"\n"
                                         "@[i][1] == \"%1$.*2$s\"\n@[i][len(@)] == \"%1$.*2$s\"",
                                         letter.data, (int)letter.length, rows->count));
}

/* Another one that the same sentence has spoken of; or NULL. */
static const Field *string_before(const StringWish *wish)
{
    for (const StringFact *fact = wish->fact;
         fact > wish->facts->items && (--fact)->source.sentence == wish->fact->source.sentence;)
        FOR_EACH (subject, &fact->subjects)
            if (subject->field != wish->field && field_is_string(subject->field))
                return subject->field;
    return NULL;
}

static bool write_same_length(const StringWish *wish)
{
    if (wish->fact->subjects.count == 1 && field_rows(wish->field))
        return write_rule(wish, "min(len(@)) == max(len(@))");
    if (wish->fact->subjects.count == 1) {
        const Field *other = string_before(wish);
        return other && write_formatted(wish, text_format("len(@) == len(%s)", other->name));
    }
    return wish->field == wish->fact->subjects.items[0].field ||
           write_rule(wish, "len(@) == len(@first)");
}

bool passage_has_word(Passage passage, const char *words)
{
    for (size_t i = passage.first; i < passage.end; i++)
        if (word_is_among(&passage.sentence->words.items[i], words))
            return true;
    return false;
}

/* A whole number has no leading zeros anyway, and its length is its digits. */
static bool write_for_number(const StringWish *wish, const char *rule)
{
    if (text_starts_with(rule, "decimals(") || !strcmp(rule, "real"))
        return wish->field->kind == FIELD_DECIMAL && (*rule == 'r' || write_rule(wish, rule));
    if (!strcmp(rule, "unpadded") || !strcmp(rule, "@[1] != \"0\""))
        return true;
    return strstr(rule, "len(@)") && passage_has_word(wish->fact->source, "digit digits") &&
           write_rule(wish, rule);
}

static bool has_lone_zero(const Field *field)
{
    return strings_contain(&field->seen, "0");
}

/* Whether the layout has that length already, however it spaces its products. */
static bool is_shown_length(const Field *field, const char *length)
{
    for (const char *shown = field->length; shown; shown++, length++) {
        shown += strspn(shown, " *");
        length += strspn(length, " *");
        if (*shown != *length || !*shown)
            return *shown == *length;
    }
    return false;
}

/* A format block gives each row a subscript, so a name without one is all the rows. */
static bool names_whole_grid(const StringWish *wish)
{
    const Field *field = wish->field;
    Passage source = wish->fact->source;

    if (!field_rows(field) || !field->stem || !field->mention.sentence ||
        field->mention.sentence->block->kind != BLOCK_LINES)
        return false;
    for (size_t i = 0; i < source.end; i++)
        if (word_is(&source.sentence->words.items[i], field->stem))
            return true;
    return false;
}

bool string_rule_write(const StringWish *wish, Str rule)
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
    if (!field_is_string(wish->field))
        return !*wish->place && write_for_number(wish, text);
    if (rule_has_head(rule, "@letters", &rest))
        return (wish->fact->is_about_letters || *wish->place ||
                wish->alphabet->longest_seen == 1) &&
               string_rule_write(wish, str_trim(rest));
    if (rule_has_head(rule, "none", &rest))
        return write_absence(wish, str_trim(rest));
    if (*wish->place || str_is(rule, "real") || text_starts_with(text, "decimals("))
        return false;
    if (rule_has_head(rule, "named", &rest))
        return length_is_named(wish->field, rest) &&
               (!field_rows(wish->field) || memchr(rest.data, '_', rest.length) ||
                write_same_length(wish));
    if (text_starts_with(text, "len(@) == ") &&
        is_shown_length(wish->field, text + strlen("len(@) == ")))
        return true;
    if (text_starts_with(text, "count(@") && !strstr(text, ") == 0") && names_whole_grid(wish))
        return false;
    if (str_is(rule, "distinct_letters(@)") && letter_set_size(&wish->alphabet->letters))
        write_formatted(wish,
                        text_format("len(@) <= %zu", letter_set_size(&wish->alphabet->letters)));
    if (str_is(rule, "single"))
        return wish->field->length || wish->alphabet->longest_seen > 1 ||
               write_rule(wish, "len(@) == 1");
    if (str_is(rule, "distinct"))
        return write_distinct(wish);
    if (rule_has_head(rule, "border", &rest))
        return write_border(wish, str_trim(rest));
    if (str_is(rule, "same_length"))
        return write_same_length(wish);
    if (str_is(rule, "unpadded"))
        return write_rule(wish, has_lone_zero(wish->field) ? "@[1] != \"0\" or len(@) == 1"
                                                           : "@[1] != \"0\"");

    return str_is(rule, "string") || write_rule(wish, text);
}
