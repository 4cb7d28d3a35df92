/* A line is read as a list of terms, in which each run such as a_1 ... a_n is one. Where a line of
 * dots has the same terms before and after it, they lose their first subscript and become the block
 * of a repetition. */
#include "description/ellipses.h"

#include "description/phrases.h"

enum { MOST_SUBSCRIPTS = 3 };

typedef struct {
    Phrase written;
    const char *stem; /* NULL for what has no subscript. */
    Phrase subscripts[MOST_SUBSCRIPTS];
    int subscript_count;
    bool is_run, is_string;
    int first; /* Of a run, which has lost its last subscript. */
    Phrase last;
} Term;

typedef struct {
    TokenLine source;
    ARRAY(Term) terms;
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

#define REFUSE(expander, token, ...) \
    description_error((expander)->description, (token)->place, (expander)->err, __VA_ARGS__)

static const char *keep(const Expander *expander, Str text)
{
    return arena_keep(expander->description->arena, str_copy(text));
}

static void set_subscripts(Term *term, const char *stem, Phrase all)
{
    term->stem = stem;
    term->subscript_count = 0;
    FOR_EACH_PART (part, all, ",") {
        if (term->subscript_count == MOST_SUBSCRIPTS) {
            term->stem = NULL;
            return;
        }
        term->subscripts[term->subscript_count++] = part;
    }
}

/* Takes a_i, a[i] or any other one token. */
static Term take_term(const Expander *expander, Phrase *tokens)
{
    const InputToken *token = tokens->at++;
    Term term = {.written = {token, tokens->at}};

    if (token->kind != INPUT_NAME)
        return term;
    if (tokens->at < tokens->end && token_says(tokens->at, "[")) {
        Phrase inside = phrase_inside(*tokens);
        term.written.end = tokens->at = inside.end + (inside.end < tokens->end);
        set_subscripts(&term, token->text, inside);
    } else if (name_subscript(token->text).length && name_stem(token->text).length) {
        set_subscripts(&term, keep(expander, name_stem(token->text)),
                       phrase_of(expander->description, token->place, name_subscript(token->text)));
    }
    return term;
}

/* Reads a1 or an as a_1 or a_n. */
static void split_plain_name(const Expander *expander, Term *term, const char *stem)
{
    const InputToken *token = term->written.at;

    if (!term->stem && token->kind == INPUT_NAME && *stem && text_starts_with(token->text, stem) &&
        token->text[strlen(stem)])
        set_subscripts(
            term, stem,
            phrase_of(expander->description, token->place, str(token->text + strlen(stem))));
}

/* Reads a_{1W} as a_{1,W}. */
static void split_two_letters(const Expander *expander, Term *term)
{
    Str both = term->stem ? name_subscript(term->written.at->text) : (Str){0};

    if (both.length == 2)
        set_subscripts(term, term->stem,
                       phrase_of(expander->description, term->written.at->place,
                                 str((char[]){both.data[0], ',', both.data[1], '\0'})));
}

static bool has_two_letters(const Term *before, const Term *last)
{
    Str a = name_subscript(before->written.at->text), b = name_subscript(last->written.at->text);

    return a.length == 2 && b.length == 2 && a.data[0] == b.data[0] && is_digit(a.data[1]) &&
           is_word_letter(b.data[1]) && !(is_digit(b.data[0]) && is_digit(b.data[1]));
}

/* Whether they differ only in their last subscript. */
static bool are_of_one_array(const Term *a, const Term *b)
{
    if (!a->stem || !b->stem || a->is_run || b->is_run || strcmp(a->stem, b->stem) != 0 ||
        a->subscript_count != b->subscript_count)
        return false;
    for (int i = 0; i + 1 < a->subscript_count; i++)
        if (!phrases_equal(a->subscripts[i], b->subscripts[i]))
            return false;
    return true;
}

static bool last_number(const Term *term, int *number)
{
    return term->stem && phrase_integer(term->subscripts[term->subscript_count - 1], number);
}

static bool ends_with_comma(const Line *line)
{
    return line->terms.count &&
           token_says(line->terms.items[line->terms.count - 1].written.at, ",");
}

/* Replaces the terms at the end of the line that count up towards `last` with a run. */
static bool gather_run(const Expander *expander, Line *line, Term last, const InputToken *dots)
{
    Term run = last;
    bool is_split = false;
    int taken = 0;

    for (int number; line->terms.count; taken++) {
        size_t count = line->terms.count - ends_with_comma(line);
        if (!count)
            break;
        Term before = line->terms.items[count - 1];
        if (!taken && dots) {
            const char *name = before.written.at->text;
            split_plain_name(expander, &last,
                             keep(expander, (Str){name, strcspn(name, "0123456789_")}));
            if ((is_split = has_two_letters(&before, &last)))
                split_two_letters(expander, &last);
            run = last;
        }
        if (last.stem)
            split_plain_name(expander, &before, last.stem);
        if (is_split)
            split_two_letters(expander, &before);
        if (!are_of_one_array(&before, &last) || !last_number(&before, &number) ||
            (taken && number != run.first - 1))
            break;
        /* In TeX a space would have been asked for. */
        run.is_string |=
            before.written.end->is_attached &&
            (before.written.end->kind == INPUT_NAME || *before.written.end->written.data == '\\');
        run.first = number;
        run.written.at = before.written.at;
        line->terms.count = count - 1;
    }
    if (!taken)
        return false;
    run.is_run = true;
    run.last = run.subscripts[--run.subscript_count];
    ARENA_PUSH(expander->description->arena, &line->terms, run);
    return true;
}

static bool refuse_dots(const Expander *expander, const InputToken *dots)
{
    return REFUSE(
        expander, dots,
        "dots stand between the first and the last of one array, as in `a_1 a_2 ... a_n`, "
        "or on a line of their own between equal rows. Other forms are `a[n]` and `m times: u v`");
}

/* a[1..n] */
static bool read_bracketed_run(const Expander *expander, Term *term)
{
    Phrase inside = term->subscripts[0];
    const InputToken *dots = tokens_find(inside, "...");

    if (dots == inside.end)
        return true;
    term->is_run = true;
    term->subscript_count = 0;
    term->last = (Phrase){dots + 1, inside.end};
    return phrase_integer((Phrase){inside.at, dots}, &term->first) || refuse_dots(expander, dots);
}

/* Whether the subscripts are 4 and 5, or n - 1 and n. */
static bool is_next(Phrase a, Phrase b)
{
    int steps[2] = {0, 0};
    Phrase *both[] = {&a, &b};

    for (size_t i = 0; i < COUNT(both); i++) {
        Phrase *at = both[i];
        if (phrase_integer(*at, &steps[i])) {
            at->end = at->at;
        } else if (phrase_length(*at) > 2 && token_is_among(at->end - 2, "+ -") &&
                   phrase_integer((Phrase){at->end - 1, at->end}, &steps[i])) {
            at->end -= 2;
            steps[i] *= token_says(at->end, "-") ? -1 : 1;
        }
    }
    return phrases_equal(a, b) && steps[0] + 1 == steps[1];
}

/* The a_n of a_1 ... a_{n-1} a_n. */
static bool extend_run(Line *line, const Term *term)
{
    Term *run = line->terms.count ? &line->terms.items[line->terms.count - 1] : NULL;

    if (!run || !run->is_run || !term->stem || term->is_run || strcmp(run->stem, term->stem) != 0 ||
        term->subscript_count != run->subscript_count + 1 ||
        !is_next(run->last, term->subscripts[run->subscript_count]))
        return false;
    run->last = term->subscripts[run->subscript_count];
    run->written.end = term->written.end;
    return true;
}

static bool read_terms(const Expander *expander, Line *line)
{
    for (Phrase rest = line->source.tokens; rest.at < rest.end;) {
        const InputToken *token = rest.at;
        if (tokens_take(&rest, "...")) {
            tokens_take(&rest, ",");
            if (rest.at == rest.end ||
                !gather_run(expander, line, take_term(expander, &rest), token))
                return refuse_dots(expander, token);
            continue;
        }
        Term term = take_term(expander, &rest);
        if (term.stem && term.subscript_count == 1 && !read_bracketed_run(expander, &term))
            return false;
        if (extend_run(line, &term))
            continue;
        /* A row that is written out: a_{1,1} a_{1,2} a_{1,3}. */
        int number;
        bool goes_on =
            rest.at < rest.end && (token_is_among(rest.at, "... ,") ||
                                   str_equal(name_stem(rest.at->text), name_stem(token->text)));
        Line joined = *line;
        if (term.subscript_count > 1 && !goes_on && last_number(&term, &number) &&
            line->terms.count &&
            last_number(&line->terms.items[line->terms.count - 1], &(int){0}) &&
            gather_run(expander, &joined, term, NULL))
            *line = joined;
        else
            ARENA_PUSH(expander->description->arena, &line->terms, term);
    }
    return true;
}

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
            copy.written = str(copy.text = keep(expander, name_stem(token->text)));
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
            !is_next(row_of(&block[i]), row_of(&block[size + i])))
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
    return refuse_dots(expander, dots->source.tokens.at);
}

static void add_term(const Expander *expander, const Line *line, const Term *term, Rewrite *to)
{
    InputToken name = *term->written.at;
    /* Outside a block, a_{1,1} ... a_{1,n} is the array a_1. */
    AUTO(Text) own =
        term->is_run && term->subscript_count && !line->is_in_block
            ? text_format("%s_%.*s", term->stem, STR_ARGS(tokens_text(term->subscripts[0])))
            : NULL;

    name.written = str(name.text = own ? keep(expander, str(own)) : term->stem);
    name.index_shift = term->is_run ? term->first - 1 : line->row_shift;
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
        if (!lines[i].is_dots && !read_terms(&expander, &lines[i]))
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
