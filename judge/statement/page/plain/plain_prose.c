#include "statement/page/plain/plain_prose.h"

#include "statement/page/notation.h"
#include "statement/page/plain/plain_atoms.h"
#include "statement/page/plain/plain_formulas.h"
#include "statement/page/plain/plain_stacks.h"

#include <ctype.h>

/* A shorter line was not wrapped, and a longer one was not either. */
enum { NARROWEST_WRAP = 50, WIDEST_WRAP = 130 };

typedef struct {
    Arena *arena;
    Blocks *blocks;
    HeadingKind section;
    Buf text;
    BlockKind kind;
    int depth;
    size_t list_indent;
    bool is_in_list; /* Of lines with no bullets, under one that ends with a colon. */
} Prose;

/* Or the end of it, if it is long. */
static Str last_line(Str text)
{
    size_t length = 0;
    while (length < MIN(text.length, WIDEST_WRAP) && text.data[text.length - length - 1] != '\n')
        length++;
    return str_skip(text, text.length - length);
}

static size_t indent_of(Str line)
{
    size_t indent = 0;
    while (indent < line.length && is_space(line.data[indent]))
        indent++;
    return indent;
}

static bool take_bullet(Str *line)
{
    static const char *const BULLETS[] = {"* ", "- ", "•", "◦", "▪", "● ", "· ", "– "};
    Str rest = *line;
    for (size_t i = 0; i < COUNT(BULLETS) && rest.length == line->length; i++)
        str_take_prefix(&rest, BULLETS[i]);
    if (rest.length > 3 && rest.length == line->length && is_digit(rest.data[0]) &&
        strchr(".)", rest.data[1]) && rest.data[2] == ' ')
        rest = str_skip(rest, 3);
    bool found = rest.length < line->length && rest.length;
    if (found)
        *line = str_trim(rest);
    return found;
}

static bool is_dots(Str token)
{
    return plain_is_among(token, ". .. ... .... : … ⋯ ⋮ \\vdots \\dots \\ldots \\cdots");
}

/* Names, numbers and dots only. */
static bool is_format_line(Str line)
{
    if (!line.length || plain_count_relations(line) || str_contains(line, "=") ||
        str_contains(line, "\\le") || (last_letter(line) == ':' && line.length > 1))
        return false;
    bool is_formula = false;
    size_t count = str_count_tokens(line);
    for (Str token; str_token(&line, &token);) {
        size_t letters = 0;
        while (letters < token.length && isalpha((unsigned char)token.data[letters]))
            letters++;
        bool is_word =
            letters > 2 && (letters == token.length || strchr(".,", token.data[letters]));
        if (!is_formula && ((is_word && (count > 1 || letters < token.length)) ||
                            plain_is_among(token, "is of or to in")))
            return false;
        for (size_t i = 0; i < token.length; i++)
            is_formula ^= token.data[i] == MARK_FORMULA || token.data[i] == '$';
    }
    return true;
}

static void add_format_line(Buf *out, Str line)
{
    if (memchr(line.data, MARK_FORMULA, line.length) || str_contains(line, "$")) {
        notation_add_line(out, line);
    } else {
        AUTO(Buf) marked = {0};
        for (Str token; str_token(&line, &token);) {
            if (marked.length)
                buf_push(&marked, ' ');
            if (is_dots(token) && token.data[0] != '\\')
                buf_append(&marked, token);
            else
                buf_printf(&marked, "%c%.*s%c", MARK_FORMULA, STR_ARGS(token), MARK_FORMULA);
        }
        notation_add_line(out, buf_view(&marked));
    }
    buf_push(out, '\n');
}

/* People type literals between backquotes, as in Markdown. */
static void mark_backquotes(Buf *text)
{
    char *open = NULL;
    for (char *at = text->data; *at; at++) {
        if (*at == '`' && open && at > open + 1) {
            *open = *at = MARK_LITERAL;
            open = NULL;
        } else if (*at == '`' || (*at == '\'' && open && at > open + 1)) {
            open = *at == '`' ? at : NULL;
        }
    }
}

static void end_block(Prose *prose)
{
    if (!prose->text.length)
        return;
    for (size_t i = 0; i < prose->text.length; i++)
        if (prose->text.data[i] == FIXED_SPACE)
            prose->text.data[i] = ' ';
    const char *text;
    if (prose->kind == BLOCK_LINES) {
        text = arena_keep(prose->arena, buf_take(&prose->text));
    } else {
        AUTO(Buf) line = {0};
        mark_backquotes(&prose->text);
        notation_add_prose(&line, buf_view(&prose->text));
        text = plain_mark_formulas(buf_text(&line), prose->arena);
    }
    if (*text)
        PUSH(prose->blocks, (Block){prose->kind, prose->depth, text});
    buf_resize(&prose->text, 0);
}

static bool is_wrapped(const Prose *prose, Str before, Str line)
{
    Str bare = str_trim(line), end = str_trim(before), first;
    if (!end.length || take_bullet(&bare))
        return false;
    if (prose->kind == BLOCK_ITEM && indent_of(line) > prose->list_indent + 1)
        return true;
    char last = last_letter(end);
    if (strchr(".:!?;", last) || end.length > WIDEST_WRAP)
        return false;
    Str sign = str_skip(end, end.length - MIN(end.length, 3));
    if (last == '=' || plain_count_relations(sign) > (is_word_letter(last) || last == ')'))
        return true;
    if (end.length < NARROWEST_WRAP || !has_sentence(end))
        return false;
    Str rest = bare;
    bool goes_on = str_token(&rest, &first) && first.length > 1 &&
                   islower((unsigned char)first.data[0]) && islower((unsigned char)first.data[1]);
    return goes_on || last == ',' || (prose->section != HEADING_CONSTRAINTS && !prose->is_in_list);
}

static bool announces_format(Str line)
{
    return last_letter(line) == ':' || str_contains(line, "format") || str_contains(line, "follow");
}

static void start_block(Prose *prose, Str line)
{
    Str bare = str_trim(line);
    bool has_bullet = take_bullet(&bare);
    bool was_item = prose->kind == BLOCK_ITEM;
    end_block(prose);
    if (!was_item || indent_of(line) < prose->list_indent)
        prose->list_indent = indent_of(line);
    bool is_item = has_bullet || prose->is_in_list || prose->section == HEADING_CONSTRAINTS;
    prose->kind = is_item ? BLOCK_ITEM : BLOCK_PARAGRAPH;
    prose->depth = is_item + (has_bullet && indent_of(line) > prose->list_indent);
    buf_append(&prose->text, bare);
}

/* A line break beside a formula has the sentence's own space or sign on its other side. */
static bool is_one_line(Str before, Str line)
{
    if (!before.length || !line.length)
        return false;
    char last = last_letter(before), first = line.data[0];
    if (is_space(last) || last == '(' || is_space(first) || strchr("),;", first))
        return true;
    if (first == MARK_FORMULA)
        return strchr("-\"[", last) != NULL;
    if (first == '-')
        return line.length > 1 && islower((unsigned char)line.data[1]);
    /* On a line of their own, these may be the dots of a format. */
    return strchr(".:?\"", first) && (line.length > 1 ? line.data[1] != '.' : first != ':');
}

static void join_broken_lines(Str text, Buf *out)
{
    for (Str line, before = {0}; str_split(&text, '\n', &line); before = line) {
        bool ends_sentence = str_is(line, ":") && !is_format_line(last_line(buf_view(out)));
        if (out->length && !ends_sentence && !is_one_line(before, line))
            buf_push(out, '\n');
        buf_append(out, line);
    }
}

void plain_prose_blocks(Str text, HeadingKind section, bool is_broken, Arena *arena, Blocks *blocks)
{
    AUTO(Buf) joined = {0};
    if (is_broken) {
        join_broken_lines(text, &joined);
        text = buf_view(&joined);
    }
    Prose prose = {arena, blocks, section, .kind = BLOCK_PARAGRAPH};
    bool may_be_format = section == HEADING_INPUT;
    for (Str line, before = {0}; str_split(&text, '\n', &line); before = line) {
        Str bare = str_trim(line), item = bare;
        if (!bare.length) {
            end_block(&prose);
            prose.is_in_list &= last_letter(str_trim(before)) == ':';
        } else if (str_is(bare, "Copy")) {
            line = before;
        } else if (may_be_format && !take_bullet(&item) && is_format_line(bare) &&
                   (prose.kind == BLOCK_LINES || !is_wrapped(&prose, before, line))) {
            if (prose.kind != BLOCK_LINES)
                end_block(&prose);
            prose.kind = BLOCK_LINES;
            prose.depth = 0;
            prose.is_in_list = false;
            add_format_line(&prose.text, bare);
        } else {
            if (prose.kind != BLOCK_LINES && prose.text.length && is_wrapped(&prose, before, line))
                buf_printf(&prose.text, " %.*s", STR_ARGS(bare));
            else
                start_block(&prose, line);
            prose.is_in_list |= last_letter(bare) == ':';
            may_be_format = section != HEADING_CONSTRAINTS && announces_format(bare);
        }
    }
    end_block(&prose);
    buf_free(&prose.text);
}
