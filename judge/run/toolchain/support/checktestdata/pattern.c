/* A pattern is a tree. Matching takes the set of all the offsets at which a part may start to the
 * set of those at which it may end, so nothing is tried twice and no stack grows with the text. */
#include "run/toolchain/support/checktestdata/pattern.h"

#include "run/toolchain/support/checktestdata/ending.h"

#include <ctype.h>
#include <limits.h>

#define UNBOUNDED SIZE_MAX

typedef enum { ONE_BYTE, SEQUENCE, CHOICE, REPETITION, TEXT_START, TEXT_END } PatternKind;

struct Pattern {
    PatternKind kind;
    bool allows[UCHAR_MAX + 1];
    ARRAY(const Pattern *) parts;
    size_t least, most;
};

typedef struct {
    Str rest;
    Arena *arena;
} Parser;

static Pattern *new_pattern(Parser *parser, PatternKind kind)
{
    Pattern *pattern = arena_allocate(parser->arena, 1, sizeof *pattern);

    pattern->kind = kind;
    return pattern;
}

/* Once it has all its parts. */
static Pattern *completed(Parser *parser, Pattern *pattern)
{
    arena_keep(parser->arena, pattern->parts.items);
    return pattern;
}

static bool take(Parser *parser, const char *text)
{
    return str_take_prefix(&parser->rest, text);
}

static bool is_next(const Parser *parser, const char *letters)
{
    return parser->rest.length && parser->rest.data[0] && strchr(letters, parser->rest.data[0]);
}

static unsigned char take_byte(Parser *parser)
{
    if (!parser->rest.length)
        script_is_faulty("the regular expression ends too soon");
    unsigned char byte = (unsigned char)parser->rest.data[0];
    parser->rest = str_skip(parser->rest, 1);
    return byte;
}

static void take_class(Parser *parser, Pattern *set)
{
    static const struct {
        const char *name;
        int (*has)(int byte);
    } CLASSES[] = {{"alnum:]", isalnum}, {"alpha:]", isalpha}, {"blank:]", isblank},
                   {"cntrl:]", iscntrl}, {"digit:]", isdigit}, {"graph:]", isgraph},
                   {"lower:]", islower}, {"print:]", isprint}, {"punct:]", ispunct},
                   {"space:]", isspace}, {"upper:]", isupper}, {"xdigit:]", isxdigit}};

    for (size_t i = 0; i < COUNT(CLASSES); i++) {
        if (!take(parser, CLASSES[i].name))
            continue;
        for (int byte = 0; byte <= UCHAR_MAX; byte++)
            set->allows[byte] |= CLASSES[i].has(byte) != 0;
        return;
    }
    script_is_faulty("the regular expression has an unknown class of letters");
}

static void take_range(Parser *parser, Pattern *set)
{
    unsigned char low = take_byte(parser), high = low;

    if (!str_is(str_head(parser->rest, 2), "-]") && take(parser, "-"))
        high = take_byte(parser);
    if (high < low)
        script_is_faulty("the regular expression has a range that runs backwards");
    memset(&set->allows[low], true, (size_t)(high - low) + 1);
}

static Pattern *parse_set(Parser *parser)
{
    Pattern *set = new_pattern(parser, ONE_BYTE);
    bool is_inverted = take(parser, "^");

    do {
        if (take(parser, "[:"))
            take_class(parser, set);
        else
            take_range(parser, set);
    } while (!take(parser, "]"));
    for (int byte = 0; byte <= UCHAR_MAX; byte++)
        set->allows[byte] ^= is_inverted;
    return set;
}

static Pattern *parse_choice(Parser *parser);

static Pattern *parse_atom(Parser *parser)
{
    if (take(parser, "(")) {
        Pattern *group = parse_choice(parser);
        take_byte(parser); /* Nothing but its closing bracket ends a choice early. */
        return group;
    }
    if (take(parser, "["))
        return parse_set(parser);
    if (is_next(parser, "^$"))
        return new_pattern(parser, take_byte(parser) == '^' ? TEXT_START : TEXT_END);
    if (is_next(parser, "*+?{"))
        script_is_faulty("the regular expression repeats nothing");
    Pattern *single = new_pattern(parser, ONE_BYTE);
    if (take(parser, "\\")) {
        if (is_next(parser, LETTERS DIGITS))
            script_is_faulty("an extended regular expression has no \\%c", take_byte(parser));
    } else if (take(parser, ".")) {
        memset(single->allows, true, sizeof single->allows);
        return single;
    }
    single->allows[take_byte(parser)] = true;
    return single;
}

static size_t take_count(Parser *parser)
{
    size_t count = 0;

    if (!is_next(parser, DIGITS))
        script_is_faulty("the regular expression lacks a count");
    while (is_next(parser, DIGITS) && count <= UINT32_MAX)
        count = count * 10 + (take_byte(parser) - '0');
    return count;
}

static void take_counts(Parser *parser, Pattern *repetition)
{
    unsigned char sign = take_byte(parser);

    repetition->least = sign == '+';
    repetition->most = sign == '?' ? 1 : UNBOUNDED;
    if (sign != '{')
        return;
    repetition->least = repetition->most = take_count(parser);
    if (take(parser, ","))
        repetition->most = is_next(parser, "}") ? UNBOUNDED : take_count(parser);
    if (!take(parser, "}") || repetition->most < repetition->least)
        script_is_faulty("the regular expression has a wrong count");
}

static Pattern *parse_sequence(Parser *parser)
{
    Pattern *sequence = new_pattern(parser, SEQUENCE);

    while (parser->rest.length && !is_next(parser, "|)")) {
        Pattern *part = parse_atom(parser);
        while (is_next(parser, "*+?{")) {
            Pattern *repetition = new_pattern(parser, REPETITION);
            PUSH(&repetition->parts, part);
            take_counts(parser, repetition);
            part = completed(parser, repetition);
        }
        PUSH(&sequence->parts, part);
    }
    return completed(parser, sequence);
}

static Pattern *parse_choice(Parser *parser)
{
    Pattern *choice = new_pattern(parser, CHOICE);

    do
        PUSH(&choice->parts, parse_sequence(parser));
    while (take(parser, "|"));
    return completed(parser, choice);
}

const Pattern *pattern_parse(Str text, Arena *arena)
{
    Parser parser = {text, arena};
    const Pattern *pattern = parse_choice(&parser);

    if (parser.rest.length)
        script_is_faulty("the regular expression closes a bracket that it has not opened");
    return pattern;
}

/* Rising, and each once. */
typedef ARRAY(size_t) Offsets;

static void offsets_free(Offsets *offsets)
{
    free(offsets->items);
}
DEFINE_AUTO(Offsets, offsets_free)

/* False if it was there. A new one mostly belongs at the end. */
static bool offsets_add(Offsets *offsets, size_t offset)
{
    size_t at = offsets->count;

    while (at && offsets->items[at - 1] > offset)
        at--;
    if (at && offsets->items[at - 1] == offset)
        return false;
    PUSH(offsets, offset);
    memmove(&offsets->items[at + 1], &offsets->items[at],
            (offsets->count - at - 1) * sizeof offset);
    offsets->items[at] = offset;
    return true;
}

static Offsets offsets_copy(const Offsets *offsets)
{
    Offsets copy = {0};

    FOR_EACH (offset, offsets)
        PUSH(&copy, *offset);
    return copy;
}

static void advance(const Pattern *pattern, Str text, Offsets *offsets);

static void advance_by_choice(const Pattern *choice, Str text, Offsets *offsets)
{
    AUTO(Offsets) starts = offsets_copy(offsets);

    offsets->count = 0;
    FOR_EACH (part, &choice->parts) {
        AUTO(Offsets) ends = offsets_copy(&starts);
        advance(*part, text, &ends);
        FOR_EACH (end, &ends)
            offsets_add(offsets, *end);
    }
}

/* An offset that fewer rounds have reached already can lead nowhere new. */
static void advance_by_repetition(const Pattern *repetition, Str text, Offsets *offsets)
{
    const Pattern *part = repetition->parts.items[0];
    size_t rounds = 0;

    for (; rounds < repetition->least && offsets->count; rounds++)
        advance(part, text, offsets);
    AUTO(Offsets) fresh = offsets_copy(offsets);
    for (; rounds < repetition->most && fresh.count; rounds++) {
        size_t kept = 0;
        advance(part, text, &fresh);
        FOR_EACH (end, &fresh)
            if (offsets_add(offsets, *end))
                fresh.items[kept++] = *end;
        fresh.count = kept;
    }
}

static void advance_by_one(const Pattern *pattern, Str text, Offsets *offsets)
{
    size_t kept = 0;

    FOR_EACH (offset, offsets) {
        if (pattern->kind != ONE_BYTE) {
            if (*offset == (pattern->kind == TEXT_START ? 0 : text.length))
                offsets->items[kept++] = *offset;
        } else if (*offset < text.length && pattern->allows[(unsigned char)text.data[*offset]]) {
            offsets->items[kept++] = *offset + 1;
        }
    }
    offsets->count = kept;
}

static void advance(const Pattern *pattern, Str text, Offsets *offsets)
{
    if (pattern->kind == REPETITION)
        advance_by_repetition(pattern, text, offsets);
    else if (pattern->kind == CHOICE && pattern->parts.count > 1)
        advance_by_choice(pattern, text, offsets);
    else if (pattern->kind == CHOICE || pattern->kind == SEQUENCE)
        FOR_EACH (part, &pattern->parts)
            advance(*part, text, offsets);
    else
        advance_by_one(pattern, text, offsets);
}

bool pattern_match(const Pattern *pattern, Str text, size_t *length)
{
    AUTO(Offsets) offsets = {0};

    PUSH(&offsets, 0);
    advance(pattern, text, &offsets);
    *length = offsets.count ? offsets.items[offsets.count - 1] : 0;
    return offsets.count;
}
