/* Where a line of dots has the same terms before and after it, they lose their first subscript and
 * become the block of a repetition. */
#include "description/syntax/ellipses.h"

#include "description/syntax/phrases.h"
#include "description/syntax/terms.h"

typedef struct {
    TokenLine source;
    Terms terms;
    bool is_dots;
    bool is_skipped;  /* It is a row between the dots and the last. */
    bool is_in_block; /* Then its terms are written without subscripts. */
    int row_shift;
} Line;

typedef struct {
    Description *description;
    TokenLines *rules;
    ARRAY(Line) lines;
    Error *err;
} Expander;

/* The first subscript that all the line's names share, or an empty phrase. */
static Phrase row_of(const Line *line)
{
    Phrase row = {0};

    FOR_EACH (term, &line->terms) {
        if (term->written.at->kind != INPUT_NAME)
            continue;
        if (line->is_in_block || !term->stem || term->subscript_count != 1 ||
            (row.at && !phrases_equal(row, term->subscripts[0])))
            return (Phrase){0};
        row = term->subscripts[0];
    }
    return row;
}

/* In the row M, k_M is k. */
static Phrase without_row(const Expander *expander, Phrase tokens, Phrase row)
{
    Rewrite plain = {.description = expander->description};

    for (const InputToken *token = tokens.at; token < tokens.end; token++) {
        InputToken copy = *token;
        if (token->kind == INPUT_NAME && row.at &&
            phrases_equal(
                phrase_of(expander->description, token->place, name_subscript(token->text)), row))
            copy.written = str(copy.text = arena_keep(expander->description->arena,
                                                      str_copy(name_stem(token->text))));
        rewrite_token(&plain, copy);
    }
    return rewrite_end(&plain);
}

static bool are_like_rows(const Expander *expander, const Line *a, const Line *b)
{
    if (a->terms.count != b->terms.count || !row_of(a).at || !row_of(b).at)
        return false;
    for (size_t i = 0; i < a->terms.count; i++) {
        const Term *x = &a->terms.items[i], *y = &b->terms.items[i];
        if (!x->stem || !y->stem ? !phrases_equal(x->written, y->written)
                                 : strcmp(x->stem, y->stem) != 0 || x->is_run != y->is_run)
            return false;
        if (x->is_run &&
            (x->first != y->first || (!phrases_equal(x->last, y->last) &&
                                      !phrases_equal(without_row(expander, x->last, row_of(a)),
                                                     without_row(expander, y->last, row_of(b))))))
            return false;
    }
    return true;
}

/* Whether the lines that end at `end` are the block's, in the row that `number` gets. */
static bool is_earlier_block(const Expander *expander, size_t end, const Line *block, size_t size,
                             int *number)
{
    for (size_t i = 0; i < size; i++) {
        const Line *line = end < size ? NULL : &expander->lines.items[end - size + i];
        if (!line || !are_like_rows(expander, line, &block[i]) ||
            !phrases_equal(row_of(line), row_of(line - i)))
            return false;
    }
    return phrase_integer(row_of(&expander->lines.items[end - size]), number);
}

/* Whether the block is there again, for the next row. */
static bool is_followed_by_row(const Expander *expander, const Line *block, size_t size,
                               size_t available)
{
    for (size_t i = 0; i < size; i++)
        if (2 * size > available || !are_like_rows(expander, &block[i], &block[size + i]) ||
            !subscript_is_next(row_of(&block[i]), row_of(&block[size + i])))
            return false;
    return true;
}

static void add_count(Rewrite *to, Phrase last, int first)
{
    rewrite_copy(to, last);
    if (first != 1)
        rewrite_add(to, last.at->place, "%c %d", first < 1 ? '+' : '-', abs(first - 1));
}

/* Replaces the rows before the dots with a header, and marks the lines after them as its block. */
static bool gather_rows(Expander *expander, const Line *dots, Line *after, size_t available)
{
    enum { LONGEST_BLOCK = 8 };
    size_t size = 1;
    int first, earlier;

    for (; size <= MIN(available, LONGEST_BLOCK) &&
           phrases_equal(row_of(after), row_of(after + size - 1));
         size++) {
        if (!is_earlier_block(expander, expander->lines.count, after, size, &first))
            continue;
        for (expander->lines.count -= size;
             is_earlier_block(expander, expander->lines.count, after, size, &earlier) &&
             earlier == first - 1;
             first--)
            expander->lines.count -= size;
        if (is_earlier_block(expander, expander->lines.count, after, size, &earlier))
            break; /* The rows do not count up by one. */
        for (; is_followed_by_row(expander, after, size, available); available -= size)
            for (size_t i = 0; i < size; i++)
                after++->is_skipped = true;
        Line header = {.source = expander->lines.items[expander->lines.count].source};
        Rewrite tokens = {.description = expander->description};
        add_count(&tokens, row_of(after), first);
        rewrite_add(&tokens, dots->source.tokens.at->place, "times:");
        header.source.tokens = rewrite_end(&tokens);
        ARENA_PUSH(expander->description->arena, &expander->lines, header);
        for (Line *line = after; line < after + size; line++) {
            FOR_EACH (term, &line->terms)
                if (term->is_run)
                    term->last = without_row(expander, term->last, term->subscripts[0]);
            line->is_in_block = true;
            line->row_shift = first - 1;
            line->source.indent = header.source.indent + 1;
        }
        return true;
    }
    return terms_refuse_dots(expander->description, dots->source.tokens.at, expander->err);
}

static void add_term(const Expander *expander, const Line *line, const Term *term, Rewrite *to)
{
    InputToken name = *term->written.at;
    /* Outside a block, a_{1,1} ... a_{1,n} is the array a_1. */
    AUTO(Text) own =
        term->is_run && term->subscript_count && !line->is_in_block
            ? text_format("%s_%.*s", term->stem, STR_ARGS(tokens_text(term->subscripts[0])))
            : NULL;

    name.written = str(name.text = own ? arena_keep(expander->description->arena, text_copy(own))
                                       : term->stem);
    name.index_shift = term->is_run ? term->first - 1 : line->row_shift;
    name.row_shift = line->row_shift;
    name.is_string = term->is_string;
    rewrite_token(to, name);
    if (term->is_string) {
        Rewrite rule = {.description = expander->description};
        rewrite_add(&rule, name.place, "len(%s) ==", name.text);
        add_count(&rule, term->last, term->first);
        ARENA_PUSH(expander->description->arena, expander->rules,
                   (TokenLine){.tokens = rewrite_end(&rule)});
    } else if (term->is_run) {
        rewrite_add(to, name.place, "[");
        add_count(to, term->last, term->first);
        rewrite_add(to, name.place, "]");
    }
}

static TokenLine write_line(const Expander *expander, const Line *line)
{
    Rewrite tokens = {.description = expander->description};
    TokenLine result = line->source;
    bool has_changed = false;

    FOR_EACH (term, &line->terms) {
        /* Without dots, names such as a_{1,1} stay apart. */
        if (!term->stem ||
            !(line->is_in_block ||
              (term->is_run && (term->subscript_count == 0 ||
                                tokens_find(term->written, "...") < term->written.end)))) {
            rewrite_copy(&tokens, term->written);
            continue;
        }
        add_term(expander, line, term, &tokens);
        has_changed = true;
    }
    result.tokens = has_changed ? rewrite_end(&tokens) : result.tokens;
    return result;
}

bool ellipses_expand(Description *description, TokenLines *layout, TokenLines *rules, Error *err)
{
    Expander expander = {description, rules, .err = err};
    Line *lines = arena_allocate(description->arena, layout->count + 1, sizeof *lines);
    size_t count = layout->count;

    for (size_t i = 0; i < count; i++) {
        Phrase tokens = layout->items[i].tokens;
        lines[i].source = layout->items[i];
        lines[i].is_dots = phrase_length(tokens) == 1 && token_says(tokens.at, ":");
        while (tokens_take(&tokens, "..."))
            lines[i].is_dots = tokens.at == tokens.end;
        if (!lines[i].is_dots &&
            !terms_read(description, lines[i].source.tokens, &lines[i].terms, err))
            return false;
    }
    for (size_t i = 0; i < count; i++)
        if (!lines[i].is_dots && !lines[i].is_skipped)
            ARENA_PUSH(description->arena, &expander.lines, lines[i]);
        else if (lines[i].is_dots &&
                 !gather_rows(&expander, &lines[i], &lines[i + 1], count - i - 1))
            return false;
    layout->count = 0;
    FOR_EACH (line, &expander.lines)
        ARENA_PUSH(description->arena, layout, write_line(&expander, line));
    return true;
}
