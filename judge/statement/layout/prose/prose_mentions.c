#include "statement/layout/prose/prose_mentions.h"

#include "statement/layout/prose/prose_heads.h"

enum { MOST_SINGLES = 16, LONGEST_MEANING_OF_NAME = 12 };

static void add_passages(Passages *to, const Passages *more, Arena *arena)
{
    FOR_EACH (passage, more)
        ARENA_PUSH(arena, to, *passage);
}

/* Or 0, if it is no small number. */
static size_t small_count(const char *count)
{
    int64_t number;

    return count && str_to_int(str(count), &number) && number > 0 && number <= MOST_SINGLES
               ? (size_t)number
               : 0;
}

static bool has_array(const Row *fields)
{
    FOR_EACH (field, fields)
        if (field->count)
            return true;
    return false;
}

/* They may stand behind bounds, a colon or a dash. */
static NameList take_names(Matcher *matcher, size_t *at, size_t most, Passages *read)
{
    size_t start = *at;

    phrase_take(matcher, "mention_separation", &start, read);
    *at = start;
    NameList names = names_read(matcher->sentence, start, most, matcher->arena);
    if (!names.fields.count) {
        start = aside_end(matcher->sentence, start);
        start += word_is_among(matcher_word(matcher, start), ": , --");
        names = names_read(matcher->sentence, start, most, matcher->arena);
        /* In "n integers, 1 <= a_i <= 5" and "two integers: n is ...", it is no list of them. */
        if (names.fields.count && (most == 1 || names.fields.count < most) &&
            word_is_comparison(matcher_word(matcher, names.end)))
            return (NameList){0};
    }
    if (names.fields.count && !names.is_interleaved) {
        add_passages(read, &names.read, matcher->arena);
        *at = names.end;
        phrase_take(matcher, "mention_separation", at, read);
    }
    return names.is_interleaved ? (NameList){0} : names;
}

static const char *take_length(Matcher *matcher, size_t *at, Passages *read)
{
    size_t start = aside_end(matcher->sentence, *at), end = start;

    if (!phrase_take(matcher, "mention_length", &end, NULL) ||
        phrase_is_at(matcher, "mention_range", end) ||
        word_is_comparison(matcher_word(matcher, end)))
        return NULL;
    *at = start;
    return phrase_take(matcher, "mention_length", at, read);
}

/* As in "a string s of n letters". */
static bool read_elements(Matcher *matcher, size_t at, Head *elements)
{
    Passages read = {0};

    at = aside_end(matcher->sentence, at);
    if (!phrase_take(matcher, "mention_of", &at, &read) ||
        phrase_is_at(matcher, "mention_alphabet_part", at) || !head_read(matcher, at, elements) ||
        !elements->is_plural)
        return false;
    add_passages(&elements->read, &read, matcher->arena);
    return true;
}

static Row copy_row(const Row *row, Arena *arena)
{
    Row copy = {0};

    FOR_EACH (field, row)
        ARENA_PUSH(arena, &copy, *field);
    return copy;
}

/* The fields that a count and some names stand for. */
static void count_fields(const Head *head, Row names, Mention *mention, Arena *arena)
{
    size_t singles = head->count ? small_count(head->count) : !head->is_plural && !names.count;

    mention->fields = names;
    mention->is_vague =
        names.count ? head->is_plural && !head->count && names.count == 1 && !has_array(&names)
                    : !head->is_indefinite;
    if (head->count && names.count == 1 && names.items[0].count) {
        mention->other = copy_row(&names, arena);
        names.items[0].count = head->count;
    } else if (singles && !has_array(&names)) {
        if (singles > 1 && names.count <= 1) {
            ARENA_PUSH(arena, &mention->other, names.count ? names.items[0] : (Field){0});
            mention->other.items[0].count = head->count;
        }
        while (mention->fields.count < singles)
            ARENA_PUSH(arena, &mention->fields, (Field){0});
    } else if (!has_array(&names) && (head->count || !names.count)) {
        mention->fields.count = MIN(names.count, 1);
        if (!names.count)
            ARENA_PUSH(arena, &mention->fields, (Field){0});
        mention->fields.items[0].count = head->count;
    }
}

/* "n letters" are one string, or else have spaces between them. */
static void read_letters(const Head *head, Row names, Mention *mention, Arena *arena)
{
    Field field = names.count ? names.items[0] : (Field){0};

    field.count = head->count ? head->count : field.count;
    field.kind = head_field_kind(head);
    field.length = head->kind == NOUN_LETTER ? "1" : NULL;
    if (field.count)
        ARENA_PUSH(arena, &mention->other, field);
    field.length = field.count;
    field.count = NULL;
    field.kind = FIELD_STRING;
    ARENA_PUSH(arena, &mention->fields, field);
    mention->is_vague = !field.length && !names.count;
}

/* With its length, which "of length n" or "of n letters" may give. */
static void read_string(Matcher *matcher, const Head *head, size_t *at, Mention *mention)
{
    size_t most = head->is_plural ? small_count(head->count) : 1;
    Row names = take_names(matcher, at, most ? most : MOST_SINGLES, &mention->read).fields;
    const char *length = take_length(matcher, at, &mention->length_read);
    Head letters;

    length = length ? length : head->length;

    if (!length && read_elements(matcher, *at, &letters) && letters.count &&
        (letters.kind == NOUN_LETTER || letters.kind == NOUN_DIGIT)) {
        length = letters.count;
        mention->length_read = letters.read;

        *at = letters.end;
    }
    if (length && !names.count)
        names = take_names(matcher, at, 1, &mention->read).fields;
    if (!head->is_plural && names.count && names.items[0].count) {
        length = length ? length : names.items[0].count;
        names.items[0].count = NULL;
    }
    count_fields(head, names, mention, matcher->arena);
    mention->is_vague &= !length;
    FOR_EACH (field, &mention->fields)
        field->length = length;
    FOR_EACH (field, &mention->other)
        field->length = length;
}

/* As in "an array a of n integers". The head becomes that of the elements. */
static void read_list(Matcher *matcher, Head *head, size_t *at, Mention *mention)
{
    Row names = take_names(matcher, at, 1, &mention->read).fields;
    const char *count = take_length(matcher, at, &mention->read);
    Head elements;

    *head = (Head){NOUN_NUMBER, .is_plural = true, .noun = head->noun};
    if (read_elements(matcher, *at, &elements) && elements.kind != NOUN_PAIR) {
        *head = elements;
        add_passages(&mention->read, &elements.read, matcher->arena);
        *at = elements.end;
    }
    head->count = head->count ? head->count : count;
    head->is_indefinite = head->count;
    if (!has_array(&names)) {
        Row more = take_names(matcher, at, 1, &mention->read).fields;
        names = more.count ? more : names;
    }
    if (head->kind == NOUN_LETTER || head->kind == NOUN_DIGIT)
        read_letters(head, names, mention, matcher->arena);
    else
        count_fields(head, names, mention, matcher->arena);
    mention->is_vague |= !head->count && !has_array(&names);
    /* "A bracket sequence of length n" is a string. */
    if (head->kind == NOUN_NUMBER && count && mention->fields.count == 1) {
        Field string = mention->fields.items[0];
        string.length = count;
        string.count = NULL;
        mention->other.count = 0;
        ARENA_PUSH(matcher->arena, &mention->other, string);
    }
}

static void finish_row(Row *row, const Head *head, const Mention *mention)
{
    FOR_EACH (field, row) {
        field->mention = mention->words;
        field->subscript = field->subscript ? field->subscript : "";
        if (!head)
            continue;
        field->noun = head->noun;
        field->kind = field->kind ? field->kind : head_field_kind(head);
        if (head->kind == NOUN_LETTER && !field->length && !head->is_plural)
            field->length = "1";
    }
}

/* Whether brackets follow that have one of the names, or a comparison if there are no names. */
static bool has_bounds(Matcher *matcher, size_t at, const Row *fields)
{
    at += word_is(matcher_word(matcher, at), ")");
    for (size_t i = at, end = aside_end(matcher->sentence, at); i < end; i++) {
        const Word *word = matcher_word(matcher, i);
        FOR_EACH (field, fields)
            if (field->stem ? word->kind == WORD_NAME && !strcmp(word->stem, field->stem)
                            : word_is_comparison(word))
                return true;
    }
    return false;
}

static bool finish(Matcher *matcher, const Head *head, size_t first, size_t end, Mention *mention)
{
    mention->words = (Passage){matcher->sentence, first, end};
    mention->has_bounds_behind = has_bounds(matcher, end, &mention->fields);
    finish_row(&mention->fields, head, mention);
    finish_row(&mention->other, head, mention);
    return mention->fields.count;
}

bool mention_read(Matcher *matcher, size_t at, Mention *mention)
{
    Head head;

    if (!head_read(matcher, at, &head))
        return false;
    head.kind = head.length && head.kind != NOUN_TEXT ? NOUN_STRING : head.kind;
    *mention = (Mention){.read = head.read, .has_noun = true, .is_indefinite = head.is_indefinite};
    size_t end = head.end, singles = small_count(head.count);
    if (head.kind == NOUN_LIST) {
        read_list(matcher, &head, &end, mention);
    } else if (head.kind == NOUN_STRING || head.kind == NOUN_TEXT) {
        read_string(matcher, &head, &end, mention);
    } else if (head.kind == NOUN_PAIR) {
        mention->rows = head.count;
        head.count = "2";
        count_fields(&head, take_names(matcher, &end, 2, &mention->read).fields, mention,
                     matcher->arena);
    } else {
        Row names =
            take_names(matcher, &end, singles ? singles : MOST_SINGLES, &mention->read).fields;
        if ((head.kind == NOUN_LETTER || head.kind == NOUN_DIGIT) && head.is_plural &&
            names.count <= 1)
            read_letters(&head, names, mention, matcher->arena);
        else
            count_fields(&head, names, mention, matcher->arena);
    }
    return finish(matcher, &head, at, end, mention);
}

bool mention_read_names(Matcher *matcher, size_t at, bool may_explain, Mention *mention)
{
    for (size_t start = at; start <= at + (may_explain ? LONGEST_MEANING_OF_NAME : 0); start++) {
        NameList names = names_read(matcher->sentence, start, MOST_SINGLES, matcher->arena);
        const Word *next = matcher_word(matcher, names.end);
        if (names.fields.count && !names.is_interleaved &&
            (next->kind != WORD_ENGLISH ||
             phrase_is_at(matcher, "mention_not_adjective", names.end) ||
             phrase_is_at(matcher, "mention_separation", names.end))) {
            *mention = (Mention){.read = names.read, .fields = names.fields};
            phrase_take(matcher, "mention_separation", &names.end, &mention->read);
            return finish(matcher, NULL, at, names.end, mention);
        }
        const Word *word = matcher_word(matcher, start);
        if (word->kind != WORD_ENGLISH && !(start > at && word_is_among(word, ", :")))
            break;
    }
    return false;
}

bool mention_read_quantity(Matcher *matcher, size_t at, Mention *mention)
{
    size_t end = at;

    *mention = (Mention){.has_noun = true};
    if (!phrase_take(matcher, "mention_quantity", &end, &mention->read))
        return false;
    ARENA_PUSH(matcher->arena, &mention->fields, (Field){.noun = "amount", .kind = FIELD_INTEGER});
    return finish(matcher, NULL, at, end + (matcher_word(matcher, end)->kind == WORD_ENGLISH),
                  mention);
}

/* Its first word is a literal if it is no single letter. */
static void read_quoted_picture(const char *picture, Row *fields, Arena *arena)
{
    AUTO(Text) plain = text_replace(picture, "$", "");
    Str rest = str(plain), token;

    while (str_token(&rest, &token) && fields->count < MOST_SINGLES) {
        Words words = words_of_formula(token, arena);
        bool is_name = words.count == 1 && words.items[0].kind == WORD_NAME;
        if (is_name && fields->count)
            ARENA_PUSH(arena, fields, name_field(&words.items[0], arena));
        else
            ARENA_PUSH(arena, fields, (Field){.literal = arena_keep(arena, str_copy(token))});
    }
}

bool mention_read_picture(Matcher *matcher, size_t at, bool has_commas, Mention *mention)
{
    size_t start = at + word_is_among(matcher_word(matcher, at), "\" “ «"), end = start + 1;
    const Word *word = matcher_word(matcher, start);

    *mention = (Mention){0};
    if (word->kind == WORD_LITERAL)
        read_quoted_picture(word->text, &mention->fields, matcher->arena);
    else if (word->kind == WORD_NUMBER || word_is_among(word, "+ - ? ! *"))
        ARENA_PUSH(matcher->arena, &mention->fields, (Field){.literal = word->text});
    else
        return false;
    ARENA_PUSH(matcher->arena, &mention->read, (Passage){matcher->sentence, start, end});
    size_t first_name = end + (has_commas && word_is_among(matcher_word(matcher, end), ", and"));
    if (matcher_word(matcher, first_name)->kind == WORD_NAME) {
        NameList names = names_read(matcher->sentence, first_name, MOST_SINGLES, matcher->arena);
        FOR_EACH (field, &names.fields)
            ARENA_PUSH(matcher->arena, &mention->fields, *field);
        add_passages(&mention->read, &names.read, matcher->arena);
        end = names.fields.count ? names.end : end;
    }
    const Word *next = matcher_word(matcher, end);
    return !word_is_comparison(next) && !word_is_among(next, "+ * ^") &&
           (next->kind != WORD_ENGLISH || next->follows_space) &&
           finish(matcher, NULL, at, end, mention);
}
