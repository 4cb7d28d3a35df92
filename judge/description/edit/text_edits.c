/* The text is taken as lines of tokens. Neighbouring lines of one width are a run, and the values
 * that a token may be swapped with or taken from are its peers: the same field of its run, or the
 * rest of its line. */
#include "description/edit/text_edits.h"

#include "description/model.h"

#include <inttypes.h>

/* A wider line is an array, and holds no count but at its start. */
enum { MOST_FIELDS = 6 };
/* Counts are looked for in so many first lines, and wherever the width changes. */
enum { HEADER_LINES = 4 };
enum { MOST_TRIES = 24 };

typedef ARRAY(Str) Line;

typedef struct {
    Arena arena;
    ARRAY(Line) lines;
    bool is_ended;
    KitRandom *random;
} Sheet;

typedef struct {
    size_t line, field;
} Cell;

typedef struct {
    size_t first, end;
} Stretch;

/* Each space parts two tokens, so the text is written back exactly. */
static void sheet_read(Sheet *sheet, Str text)
{
    sheet->is_ended = text.length && text.data[text.length - 1] == '\n';
    for (Str line; str_split(&text, '\n', &line);) {
        Line tokens = {.capacity = line.length > 0};
        for (size_t i = 0; i < line.length; i++)
            tokens.capacity += line.data[i] == ' ';
        tokens.items = arena_allocate(&sheet->arena, tokens.capacity + 1, sizeof(Str));
        while (str_split(&line, ' ', &tokens.items[tokens.count]))
            tokens.count++;
        tokens.count = tokens.capacity;
        ARENA_PUSH(&sheet->arena, &sheet->lines, tokens);
    }
}

static void sheet_write(const Sheet *sheet, Buf *out)
{
    buf_resize(out, 0);
    FOR_EACH (line, &sheet->lines) {
        FOR_EACH (token, line) {
            buf_append(out, str(token > line->items ? " " : ""));
            buf_append(out, *token);
        }
        if (sheet->is_ended || line + 1 < sheet->lines.items + sheet->lines.count)
            buf_push(out, '\n');
    }
}

static size_t below(const Sheet *sheet, size_t count)
{
    return (size_t)kit_between64(sheet->random, 0, (int64_t)count - 1);
}

static size_t width_of(const Sheet *sheet, size_t line)
{
    return sheet->lines.items[line].count;
}

static Str *token_at(const Sheet *sheet, Cell cell)
{
    return &sheet->lines.items[cell.line].items[cell.field];
}

/* Written plainly, and with room for some arithmetic. */
static bool read_number(Str token, int64_t *value)
{
    int64_t number;

    if (!str_to_int(token, &number) || token.data[0] == '+' ||
        (token.data[0] == '0' && token.length > 1) || number <= INT64_MIN / 2 ||
        number >= INT64_MAX / 2)
        return false;
    *value = number;
    return true;
}

static void set_number(Sheet *sheet, Str *token, int64_t value)
{
    *token = str(arena_keep(&sheet->arena, text_format("%" PRId64, value)));
}

static char *own_letters(Sheet *sheet, Str *token)
{
    char *letters = arena_keep(&sheet->arena, str_copy(*token));

    token->data = letters;
    return letters;
}

static Stretch run_around(const Sheet *sheet, size_t line)
{
    Stretch run = {line, line + 1};

    while (run.first && width_of(sheet, run.first - 1) == width_of(sheet, line))
        run.first--;
    while (run.end < sheet->lines.count && width_of(sheet, run.end) == width_of(sheet, line))
        run.end++;
    return run;
}

/* Mostly any token alike, and else any line alike. The sheet has a token. */
static Cell pick_cell(const Sheet *sheet)
{
    size_t line = below(sheet, sheet->lines.count), left = 0;

    if (width_of(sheet, line) && kit_chance(sheet->random, 30))
        return (Cell){line, below(sheet, width_of(sheet, line))};
    FOR_EACH (each, &sheet->lines)
        left += each->count;
    left = below(sheet, left);
    for (line = 0; left >= width_of(sheet, line); line++)
        left -= width_of(sheet, line);
    return (Cell){line, left};
}

static Cell pick_peer(const Sheet *sheet, Cell cell)
{
    Stretch run = run_around(sheet, cell.line);
    size_t width = width_of(sheet, cell.line);
    Cell peer = {run.first + below(sheet, run.end - run.first), cell.field};

    if (run.end - run.first == 1 || width > MOST_FIELDS || kit_chance(sheet->random, 25))
        peer.field = below(sheet, width);
    return peer;
}

static Interval span_of_numbers(const Sheet *sheet)
{
    Interval span = {0, 1};
    int64_t value;

    FOR_EACH (line, &sheet->lines)
        FOR_EACH (token, line)
            if (read_number(*token, &value))
                span = (Interval){MIN(span.low, value), MAX(span.high, value)};
    return span;
}

/* Edits of values */

static int64_t another_number(const Sheet *sheet, Cell cell, int64_t value)
{
    KitRandom *random = sheet->random;
    Interval span = span_of_numbers(sheet);
    int64_t other = value, round = 1;

    read_number(
        *token_at(sheet, kit_chance(random, 70) ? pick_peer(sheet, cell) : pick_cell(sheet)),
        &other);
    while (round < llabs(value) && round < INT64_MAX / 20)
        round *= 10;
    const int64_t choices[] = {
        value + 1,
        value - 1,
        value + kit_between(random, -3, 3),
        other,
        other + kit_between(random, -1, 1),
        kit_between(random, 0, 2),
        value / 2,
        kit_between64(random, MIN(value, other), MAX(value, other)),
        kit_log_between(random, 1, MAX((int64_t)span.high, 10)),
        span.low < 0 ? -value : round,
        value < 0 ? -round : round - kit_between(random, 0, 1),
    };
    int64_t chosen = choices[below(sheet, COUNT(choices))];
    return span.low < 0 ? chosen : MAX(chosen, 0);
}

/* A digit stays a digit, so that a decimal stays a number. */
static void change_letters(Sheet *sheet, Cell cell)
{
    Str *token = token_at(sheet, cell), source = *token_at(sheet, pick_peer(sheet, cell));

    if (!token->length || !source.length)
        return;
    char *letters = own_letters(sheet, token), letter = source.data[below(sheet, source.length)];
    size_t first = below(sheet, token->length),
           length = kit_chance(sheet->random, 75) ? 1 : 1 + below(sheet, token->length - first);
    for (size_t i = first; i < first + length; i++)
        if (is_digit(letters[i]) == is_digit(letter))
            letters[i] = letter;
}

/* The first run of digits that starts at a random place or after it, or else the last; or none. */
static Str pick_digits(const Sheet *sheet, Str token)
{
    size_t from = token.length ? below(sheet, token.length) : 0;
    Str digits = {token.data, 0};

    for (size_t first = 0, end = 0; first < token.length; first = ++end) {
        while (end < token.length && is_digit(token.data[end]))
            end++;
        if (end > first)
            digits = (Str){token.data + first, end - first};
        if (end > first && first >= from)
            break;
    }
    return digits;
}

/* A number within a word, as in "B12", becomes another, or that of another word. So the letters of
 * one word meet the digits of any. */
static bool change_number_in_word(Sheet *sheet, Cell cell)
{
    Str *token = token_at(sheet, cell), own = pick_digits(sheet, *token);
    Str other = pick_digits(sheet, *token_at(sheet, pick_cell(sheet)));
    int64_t value;

    if (!own.length || own.length == token->length || !read_number(own, &value))
        return false;
    if (!other.length || kit_chance(sheet->random, 50))
        set_number(sheet, &other, llabs(another_number(sheet, cell, value)));
    size_t before = (size_t)(own.data - token->data);
    Str head = {token->data, before},
        tail = {own.data + own.length, token->length - before - own.length};
    *token = str(arena_keep(&sheet->arena, text_format("%.*s%.*s%.*s", STR_ARGS(head),
                                                       STR_ARGS(other), STR_ARGS(tail))));
    return true;
}

/* The start of one word, and the end of another. */
static void cross_words(Sheet *sheet, Cell cell)
{
    Str *token = token_at(sheet, cell), other = *token_at(sheet, pick_cell(sheet));
    Str head = str_head(*token, below(sheet, token->length + 1));
    size_t cut = below(sheet, other.length + 1);

    if (head.length && cut < other.length)
        *token = str(
            arena_keep(&sheet->arena, text_format("%.*s%.*s", STR_ARGS(head),
                                                  (int)(other.length - cut), other.data + cut)));
}

static void change_value(Sheet *sheet)
{
    Cell cell = pick_cell(sheet);
    Str *token = token_at(sheet, cell);
    int64_t value;

    if (read_number(*token, &value) && (token->length < 3 || kit_chance(sheet->random, 85)))
        set_number(sheet, token, another_number(sheet, cell, value));
    else if (kit_chance(sheet->random, 60) && change_number_in_word(sheet, cell))
        return;
    else if (kit_chance(sheet->random, 10))
        cross_words(sheet, cell);
    else if (width_of(sheet, cell.line) > 1 && kit_chance(sheet->random, 60))
        *token = *token_at(sheet, pick_peer(sheet, cell));
    else
        change_letters(sheet, cell);
}

/* Which keeps the number of each, as of the one S in a grid. */
static void swap_letters(Sheet *sheet)
{
    Cell cell = pick_cell(sheet);
    Str *a = token_at(sheet, cell), *b = token_at(sheet, pick_peer(sheet, cell));
    int64_t number;

    if (!a->length || !b->length || (read_number(*a, &number) && width_of(sheet, cell.line) > 1))
        return;
    char *first = own_letters(sheet, a), *second = a == b ? first : own_letters(sheet, b);
    first += below(sheet, a->length);
    second += below(sheet, b->length);
    char letter = *first;
    *first = *second;
    *second = letter;
}

static void swap_tokens(Sheet *sheet)
{
    Cell cell = pick_cell(sheet);
    Str *a = token_at(sheet, cell), *b = token_at(sheet, pick_peer(sheet, cell)), token = *a;

    *a = *b;
    *b = token;
}

static void swap_lines(Sheet *sheet)
{
    Cell cell = pick_cell(sheet);
    Line *a = &sheet->lines.items[cell.line], *b = &sheet->lines.items[pick_peer(sheet, cell).line],
         line = *a;

    *a = *b;
    *b = line;
}

/* The numbers of a line, of a run or of a field of it become their ranks, which keeps their order;
 * or are folded into a few values, which brings ties; or all become one. */
static void change_many(Sheet *sheet)
{
    enum { RANK, FOLD, LEVEL, WAYS };
    Cell cell = pick_cell(sheet);
    Stretch run = run_around(sheet, cell.line);
    bool is_one_field = run.end - run.first > 1 && kit_chance(sheet->random, 50);
    int way = kit_between(sheet->random, 0, WAYS - 1), few = kit_between(sheet->random, 2, 6);
    ARRAY(Str *) tokens = {0};
    Numbers values = {0};
    int64_t value;

    for (size_t line = MAX(run.first, run.end > 1); line < run.end; line++)
        for (size_t field = 0; field < width_of(sheet, line); field++)
            if ((!is_one_field || field == cell.field) &&
                read_number(*token_at(sheet, (Cell){line, field}), &value)) {
                ARENA_PUSH(&sheet->arena, &tokens, token_at(sheet, (Cell){line, field}));
                ARENA_PUSH(&sheet->arena, &values, value);
            }
    SORT(&values, numbers_order);
    FOR_EACH (token, &tokens) {
        int64_t least = MIN(MAX(values.items[0], 0), 1);
        read_number(**token, &value);
        set_number(sheet, *token,
                   way == RANK   ? least + (int64_t)numbers_rank(&values, value)
                   : way == FOLD ? least + llabs(value) % few
                                 : values.items[few % 2 ? 0 : values.count - 1]);
    }
}

/* Edits of sizes */

/* Of a list of things: those from `at` on are dropped, or doubled. */
typedef struct {
    size_t at, length;
    bool adds;
} Splice;

/* A list that is one shorter than its count has the splice moved to fit. The result is new. */
static void *splice_items(Sheet *sheet, const void *items, size_t *count, size_t size,
                          Splice splice)
{
    size_t length = MIN(splice.length, *count), at = MIN(splice.at, *count - length);
    size_t head = splice.adds ? at + length : at, tail = splice.adds ? at : at + length;
    char *result = arena_allocate(&sheet->arena, *count + length + 1, size);

    memcpy(result, items, head * size);
    memcpy(result + head * size, (const char *)items + tail * size, (*count - tail) * size);
    *count = head + *count - tail;
    return result;
}

static void splice_tokens(Sheet *sheet, Line *line, Splice splice)
{
    line->items = splice_items(sheet, line->items, &line->count, sizeof(Str), splice);
}

static void splice_letters(Sheet *sheet, Str *token, Splice splice)
{
    if (token->length)
        token->data = splice_items(sheet, token->data, &token->length, 1, splice);
}

static void splice_lines(Sheet *sheet, Stretch block, Splice splice)
{
    splice.length = MIN(splice.length, block.end - block.first);
    splice.at = block.first + MIN(splice.at, block.end - block.first - splice.length);
    sheet->lines.items =
        splice_items(sheet, sheet->lines.items, &sheet->lines.count, sizeof(Line), splice);
}

static Splice draw_splice(const Sheet *sheet, size_t count, bool cuts)
{
    KitRandom *random = sheet->random;
    Splice splice = {.adds = !cuts && kit_chance(random, 55)};
    size_t most = splice.adds || count == 1 ? count : count - 1;

    splice.length = !kit_chance(random, cuts ? 75 : 25) ? 1
                    : cuts ? most + 1 - (size_t)kit_log_between(random, 1, (int64_t)most)
                           : 1 + below(sheet, most);
    splice.at =
        kit_chance(random, 40) ? count - splice.length : below(sheet, count - splice.length + 1);
    return splice;
}

static bool pick_count(Sheet *sheet, Cell *chosen, size_t *count)
{
    size_t seen = 0, largest = sheet->lines.count;
    int64_t value;

    FOR_EACH (line, &sheet->lines)
        largest = MAX(largest, line->count == 1 ? line->items[0].length : line->count);
    for (size_t line = 0; line < sheet->lines.count; line++) {
        size_t width = width_of(sheet, line);
        bool is_header = width <= MOST_FIELDS &&
                         (line < HEADER_LINES || width != width_of(sheet, line - 1) ||
                          (line + 1 < sheet->lines.count && width != width_of(sheet, line + 1)));
        for (size_t field = 0; field < MIN(width, MOST_FIELDS); field++)
            if (read_number(*token_at(sheet, (Cell){line, field}), &value) && value > 0 &&
                (size_t)value <= largest + 1 && (is_header || (size_t)value == width - field - 1) &&
                !below(sheet, ++seen)) {
                *chosen = (Cell){line, field};
                *count = (size_t)value;
            }
    }
    return seen;
}

/* Each of these three says whether it has found anything that the count may stand for. */

static bool resize_lines(Sheet *sheet, size_t from, size_t end, size_t count, Splice splice)
{
    bool found = false;

    for (size_t line = from; line < end;) {
        size_t run_end = MIN(run_around(sheet, line).end, end), width = width_of(sheet, line);
        bool is_taken = kit_chance(sheet->random, count > MOST_FIELDS ? 100 : 65);
        for (; line < run_end; line++) {
            Line *tokens = &sheet->lines.items[line];
            bool has_tokens =
                is_taken && width && (width == count || (width == count - 1 && count > 2));
            bool has_letters =
                is_taken && !has_tokens && width == 1 && tokens->items[0].length == count;
            if (has_tokens)
                splice_tokens(sheet, tokens, splice);
            if (has_letters)
                splice_letters(sheet, tokens->items, splice);
            found |= has_tokens || has_letters;
        }
    }
    return found;
}

static bool resize_runs(Sheet *sheet, size_t from, size_t count, Splice splice)
{
    bool found = false;

    for (size_t end = sheet->lines.count; end > from;) {
        Stretch run = {MAX(run_around(sheet, end - 1).first, from), end};
        size_t length = run.end - run.first;
        bool is_counted = length == count || length + 1 == count || length == 2 * count;
        if (is_counted && kit_chance(sheet->random, length > 1 ? 90 : 40)) {
            if (length == 2 * count)
                splice_lines(sheet, (Stretch){run.first + count, run.end}, splice);
            splice_lines(sheet, (Stretch){run.first, MIN(run.end, run.first + count)}, splice);
            found = true;
        }
        end = run.first;
    }
    return found;
}

/* Lines of several widths, or a part of a run. */
static bool resize_block(Sheet *sheet, size_t from, size_t count, Splice splice)
{
    size_t length = count - (count > 1 && kit_chance(sheet->random, 20)), all = sheet->lines.count;

    if (from + length > all)
        return false;
    Stretch run = run_around(sheet, from + below(sheet, all - from));
    const size_t firsts[] = {from, from + below(sheet, HEADER_LINES), all - length, run.first,
                             run.end - length};
    size_t first = firsts[below(sheet, COUNT(firsts))];
    if (first < from || first > all - length)
        return false;
    splice_lines(sheet, (Stretch){first, first + length}, splice);
    return true;
}

/* Numbers that may have been positions among so many things become positions among those left. */
static void fold_positions(Sheet *sheet, size_t from, int64_t before, int64_t after)
{
    int64_t value, least = kit_chance(sheet->random, 65);

    for (size_t line = from; line < sheet->lines.count && after; line++)
        FOR_EACH (token, &sheet->lines.items[line])
            if (read_number(*token, &value) && value >= after + least && value <= before)
                set_number(sheet, token, least + (value - least) % after);
}

static bool resize_counted(Sheet *sheet, bool cuts)
{
    KitRandom *random = sheet->random;
    size_t count = 0;
    Cell cell = {0};

    if (!pick_count(sheet, &cell, &count))
        return false;
    Splice splice = draw_splice(sheet, count, cuts);
    size_t from = cell.line + 1,
           after = splice.adds ? count + splice.length : count - splice.length;
    bool found = width_of(sheet, cell.line) == cell.field + 1 + count && kit_chance(random, 70);
    if (found) {
        splice.at += cell.field + 1;
        splice_tokens(sheet, &sheet->lines.items[cell.line], splice);
    } else {
        /* One of several tests counts only the next few lines. */
        size_t end = cell.line && kit_chance(random, 40)
                         ? MIN(from + 1 + below(sheet, 2), sheet->lines.count)
                         : sheet->lines.count;
        found = kit_chance(random, 75) && resize_lines(sheet, from, end, count, splice);
        found |= kit_chance(random, 75) && resize_runs(sheet, from, count, splice);
        if (!found || kit_chance(random, 10))
            found |= resize_block(sheet, from, count, splice);
    }
    if (!found)
        return false;
    set_number(sheet, token_at(sheet, cell), (int64_t)after);
    if (!splice.adds && kit_chance(random, 50))
        fold_positions(sheet, from + below(sheet, 2), (int64_t)count, (int64_t)after);
    return true;
}

static void resize_uncounted(Sheet *sheet, bool cuts)
{
    Cell cell = pick_cell(sheet);
    Line *line = &sheet->lines.items[cell.line];
    Str *token = token_at(sheet, cell);
    Stretch run = run_around(sheet, cell.line);
    int64_t number;

    if (token->length && !read_number(*token, &number) && kit_chance(sheet->random, 70))
        splice_letters(sheet, token, draw_splice(sheet, token->length, cuts));
    else if (line->count > 1 && kit_chance(sheet->random, 50))
        splice_tokens(sheet, line, draw_splice(sheet, line->count, cuts));
    else if (run.end - run.first > 1)
        splice_lines(sheet, run, draw_splice(sheet, run.end - run.first, cuts));
}

static void resize(Sheet *sheet, bool cuts)
{
    for (int tries = kit_chance(sheet->random, 85) ? 4 : 0; tries--;)
        if (resize_counted(sheet, cuts))
            return;
    resize_uncounted(sheet, cuts);
}

static void vary(Sheet *sheet)
{
    static void (*const edits[])(Sheet *) = {change_value, swap_letters, swap_tokens, swap_lines,
                                             change_many};
    static const int weights[COUNT(edits) + 1] = {44, 7, 8, 5, 8, 28};
    size_t choice = (size_t)kit_weighted(sheet->random, weights, COUNT(weights));

    if (choice < COUNT(edits))
        edits[choice](sheet);
    else
        resize(sheet, false);
}

static bool edit(Str text, KitRandom *random, bool cuts, Buf *edited)
{
    Sheet sheet = {.random = random};
    bool has_changed = false;

    if (!str_trim(text).length || memchr(text.data, '\0', text.length))
        return false;
    sheet_read(&sheet, text);
    for (int tries = 0; sheet.lines.items && tries < MOST_TRIES && !has_changed; tries++) {
        if (cuts)
            resize(&sheet, true);
        else
            vary(&sheet);
        sheet_write(&sheet, edited);
        has_changed = !str_equal(buf_view(edited), text);
    }
    arena_free(&sheet.arena);
    return has_changed;
}

bool text_vary(Str text, KitRandom *random, Buf *edited)
{
    return edit(text, random, false, edited);
}

bool text_cut(Str text, KitRandom *random, Buf *edited)
{
    return edit(text, random, true, edited);
}
