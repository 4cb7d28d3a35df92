#include "statement/grammar/tables.h"

#include "base/assets.h"
#include "description/arithmetic.h"
#include "description/model.h"

#include <stdio.h>

typedef struct {
    PhraseTables *tables;
    Wording *wording;
    const char *at;
    Error *err;
} PatternParser;

static const char *keep(PhraseTables *tables, Str text)
{
    return arena_keep(&tables->arena, str_copy(text));
}

static size_t bucket_of(const PhraseTables *tables, Str name)
{
    uint64_t hash = 0;

    for (size_t i = 0; i < name.length; i++)
        hash = hash_step(hash, name.data[i]);
    return hash % COUNT(tables->by_name);
}

int tables_find(const PhraseTables *tables, Str name)
{
    FOR_EACH (index, &tables->by_name[bucket_of(tables, name)])
        if (str_is(name, tables->phrases.items[*index].name))
            return *index;
    return NONE;
}

static int find_or_add(PhraseTables *tables, Str name)
{
    int index = tables_find(tables, name);

    if (index != NONE)
        return index;
    size_t bucket = bucket_of(tables, name);
    ARENA_PUSH(&tables->arena, &tables->by_name[bucket], (int)tables->phrases.count);
    ARENA_PUSH(&tables->arena, &tables->phrases, (NamedPhrase){.name = keep(tables, name)});
    return (int)tables->phrases.count - 1;
}

/* Of <name> or <name2> at the start of the text; or 0. */
static size_t capture_length(const char *text)
{
    size_t name = *text == '<' ? strspn(text + 1, "abcdefghijklmnopqrstuvwxyz_") : 0;
    size_t end = name ? 1 + name + is_digit(text[1 + name]) : 0;

    return name && text[end] == '>' ? end + 1 : 0;
}

static int find_capture(const Wording *wording, Str written)
{
    for (int i = 0; i < wording->capture_count; i++)
        if (str_is(written, wording->captures[i]))
            return i;
    return NONE;
}

static bool parse_phrase(PatternParser *parser, Pattern *pattern)
{
    Wording *wording = parser->wording;
    Str written = {parser->at, capture_length(parser->at)};

    if (!written.length)
        return error_judge(parser->err, "expected a phrase such as <value>; a sign needs quotes");
    parser->at += written.length;
    *pattern = (Pattern){PATTERN_PHRASE, .capture = find_capture(wording, written)};
    pattern->phrase = find_or_add(
        parser->tables,
        (Str){written.data + 1, written.length - 2 - is_digit(written.data[written.length - 2])});
    parser->tables->phrases.items[pattern->phrase].is_used = true;
    if (pattern->capture != NONE)
        return true;
    if (wording->capture_count == MOST_CAPTURES)
        return error_judge(parser->err, "a wording may have %d phrases", MOST_CAPTURES);
    pattern->capture = wording->capture_count++;
    wording->captures[pattern->capture] = keep(parser->tables, written);
    return true;
}

static bool parse_word(PatternParser *parser, Pattern *pattern)
{
    bool is_quoted = *parser->at == '"';
    Str word = {parser->at + is_quoted, 0};

    word.length = strcspn(word.data, is_quoted ? "\"" : " |()[]<?");
    parser->at = word.data + word.length;
    if (!word.length || (is_quoted && *parser->at != '"'))
        return error_judge(parser->err, "expected a word, or a sign in quotes");
    *pattern = (Pattern){PATTERN_WORD, keep(parser->tables, word),
                         .may_lack_last_letter = *parser->at == '?'};
    parser->at += is_quoted || pattern->may_lack_last_letter;
    return true;
}

/* Up to and with the closing bracket, or the end of the line. */
static bool parse_choice(PatternParser *parser, char closing, Pattern *choice)
{
    Arena *arena = &parser->tables->arena;
    Pattern sequence = {.kind = PATTERN_SEQUENCE};

    *choice = (Pattern){.kind = PATTERN_CHOICE};
    for (;;) {
        char next = *(parser->at += strspn(parser->at, " "));
        Pattern part = {0};
        if (next == '|' || next == closing) {
            ARENA_PUSH(arena, &choice->parts, sequence);
            sequence = (Pattern){.kind = PATTERN_SEQUENCE};
            parser->at += next != '\0';
            if (next == closing)
                break;
            continue;
        }
        if (!next || next == ')' || next == ']')
            return error_judge(parser->err, "its brackets do not match");
        parser->at += next == '(' || next == '[';
        if (!(next == '('   ? parse_choice(parser, ')', &part)
              : next == '[' ? parse_choice(parser, ']', &part)
              : next == '<' ? parse_phrase(parser, &part)
                            : parse_word(parser, &part)))
            return false;
        ARENA_PUSH(arena, &sequence.parts, part);
    }
    if (closing == ']')
        ARENA_PUSH(arena, &choice->parts, sequence);
    return true;
}

static void find_initials(Pattern *pattern)
{
    pattern->initials = pattern->kind == PATTERN_WORD     ? initial_bit(pattern->word)
                        : pattern->kind == PATTERN_CHOICE ? 0
                                                          : UINT64_MAX;
    FOR_EACH (part, &pattern->parts) {
        find_initials(part);
        if (pattern->kind == PATTERN_CHOICE)
            pattern->initials |= part->initials;
        else if (part == pattern->parts.items)
            pattern->initials = part->initials;
    }
}

static bool add_wording(PhraseTables *tables, int phrase, Str line, Error *err)
{
    AUTO(Text) text = str_copy(line);
    Wording wording = {0};
    PatternParser parser = {tables, &wording, text, err};
    char *arrow = strstr(text, " =>");

    if (arrow) {
        wording.meaning = keep(tables, str_trim(str(arrow + strlen(" =>"))));
        *arrow = '\0';
    }
    if (!parse_choice(&parser, '\0', &wording.pattern))
        return false;
    find_initials(&wording.pattern);
    for (const char *at = wording.meaning; at && *at; at++) {
        Str capture = {at, capture_length(at)};
        if (capture.length && find_capture(&wording, capture) == NONE)
            return error_judge(err, "its meaning has %.*s, and its words do not",
                               STR_ARGS(capture));
    }
    ARENA_PUSH(&tables->arena, &tables->phrases.items[phrase].wordings, wording);
    return true;
}

static bool add_line(PhraseTables *tables, Str line, int *phrase, Error *err)
{
    Str text = str_trim(line);

    if (!text.length || *text.data == '#')
        return true;
    if (*line.data == ' ' && *phrase != NONE)
        return add_wording(tables, *phrase, text, err);
    if (text.length < 2 || text.data[text.length - 1] != ':')
        return error_judge(err, "expected a phrase's name and a colon");
    text.length--;
    *phrase = find_or_add(tables, text);
    return !tables->phrases.items[*phrase].wordings.count ||
           error_judge(err, "another phrase is named %.*s", STR_ARGS(text));
}

bool tables_add(PhraseTables *tables, const char *file, Str text, Error *err)
{
    int phrase = NONE;
    Str line;

    for (int number = 1; str_split(&text, '\n', &line); number++) {
        AUTO(Buf) whole = {0};
        buf_set(&whole, line);
        /* A line that is indented twice continues the one before it. */
        for (; str_take_prefix(&text, "        ") && str_split(&text, '\n', &line); number++)
            buf_printf(&whole, " %.*s", STR_ARGS(line));
        if (!add_line(tables, buf_view(&whole), &phrase, err))
            return error_wrap(err, "%s:%d", file, number);
    }
    return true;
}

const PhraseTables *tables_built_in(void)
{
    static PhraseTables tables;
    Error err;

    if (tables.phrases.count)
        return &tables;
    for (const Asset *entry = ASSETS; entry->name; entry++)
        if (text_starts_with(entry->name, "phrases/") &&
            !tables_add(&tables, entry->name, asset_contents(entry), &err)) {
            fprintf(stderr, "%s\n", err.message);
            abort();
        }
    return &tables;
}
