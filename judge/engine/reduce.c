/* Smaller texts, boldest first: without runs of lines, without runs of tokens, with shorter words,
 * with smaller numbers. Most formats announce their sizes, so where an earlier number equals the
 * count of what is cut, a candidate also lowers that number. */
#include "engine/shrink.h"

#include <inttypes.h>

enum { HEADER_TOKENS = 8, MOST_COUNTERS = 3 };

typedef struct {
    size_t start, end; /* In the text. */
    bool is_number;
    int64_t value;
} Token;

typedef struct {
    size_t start, end;   /* With its line feed. */
    size_t first, count; /* Its tokens. */
} Line;

typedef struct {
    Str text;
    bool careful;
    int64_t skip, room;
    Strings *reduced;
    ARRAY(Token) tokens;
    ARRAY(Line) lines;
    Str before, after; /* The rest of the input, if the text is one test of several. */
} Reducer;

/* Replaces the bytes from start to end. */
typedef struct {
    size_t start, end;
    const char *with;
} Splice;

typedef ARRAY(Splice) Splices;

static void split(Reducer *reducer)
{
    const char *base = reducer->text.data;

    for (Str rest = reducer->text, text, word; str_split(&rest, '\n', &text);) {
        size_t start = (size_t)(text.data - base);
        Line line = {start, MIN(start + text.length + 1, reducer->text.length),
                     reducer->tokens.count, 0};
        for (; str_token(&text, &word); line.count++) {
            Token token = {.start = (size_t)(word.data - base),
                           .end = (size_t)(word.data - base) + word.length};
            token.is_number =
                str_to_int(word, &token.value) && (word.length == 1 || word.data[0] != '0');
            PUSH(&reducer->tokens, token);
        }
        PUSH(&reducer->lines, line);
    }
}

/* Counts a candidate, and says whether it is on the page. */
static bool is_wanted(Reducer *reducer)
{
    return reducer->skip-- <= 0 && reducer->room-- > 0;
}

/* The counter, if any, lies before the splices and gets the new value. */
static void emit(Reducer *reducer, const Token *counter, int64_t value, const Splice *splices,
                 size_t count)
{
    Buf out = {0};
    size_t at = 0;

    buf_append(&out, reducer->before);
    if (counter) {
        buf_append(&out, str_head(reducer->text, counter->start));
        buf_printf(&out, "%" PRId64, value);
        at = counter->end;
    }
    for (size_t i = 0; i < count; at = splices[i++].end) {
        buf_append(&out, str_skip(str_head(reducer->text, splices[i].start), at));
        buf_append(&out, str(splices[i].with));
    }
    buf_append(&out, str_skip(reducer->text, at));
    buf_append(&out, reducer->after);
    PUSH(reducer->reduced, buf_take(&out));
}

/* Numbers before `end` that equal `amount`: in the tokens just before it, or at the very start. */
static size_t find_counters(const Reducer *reducer, size_t end, size_t amount,
                            const Token **counters)
{
    size_t found = 0;

    for (size_t i = end; i-- && found < MOST_COUNTERS;) {
        if (end - i > HEADER_TOKENS && i >= HEADER_TOKENS)
            i = HEADER_TOKENS - 1;
        if (reducer->tokens.items[i].is_number && reducer->tokens.items[i].value == (int64_t)amount)
            counters[found++] = &reducer->tokens.items[i];
    }
    return found;
}

/* Makes the splices that cut `length` items, from number `from` on, out of a block. */
typedef void Cutter(const Reducer *reducer, size_t line, size_t lines, size_t from, size_t length,
                    Splices *cuts);

typedef struct {
    Cutter *cutter;
    size_t line, lines;
    size_t items;
    size_t before; /* The first token that cannot be their counter. */
    bool needs_counter;
} Block;

static void cut_runs(Reducer *reducer, Block block)
{
    const Token *counters[MOST_COUNTERS + 1] = {0};
    size_t variants = find_counters(reducer, block.before, block.items, counters);

    variants += !block.needs_counter && !(reducer->careful && variants);
    for (size_t length = (block.items + 1) / 2; variants && block.items > 1 && reducer->room > 0;
         length = (length + 1) / 2) {
        for (size_t i = 0; i < variants * ((block.items + length - 1) / length); i++) {
            size_t from = i / variants * length, cut = MIN(length, block.items - from);
            Splices cuts = {0};
            if (!is_wanted(reducer))
                continue;
            block.cutter(reducer, block.line, block.lines, from, cut, &cuts);
            emit(reducer, counters[i % variants], (int64_t)(block.items - cut), cuts.items,
                 cuts.count);
            free(cuts.items);
        }
        if (length == 1)
            break;
    }
}

static void cut_lines(const Reducer *reducer, size_t line, size_t lines, size_t from, size_t length,
                      Splices *cuts)
{
    const Line *first = &reducer->lines.items[line + from];

    (void)lines;
    PUSH(cuts, (Splice){first->start, first[length - 1].end, ""});
}

/* The same tokens of each line, counted from its end, so that a count may lead the line. */
static void cut_tokens(const Reducer *reducer, size_t line, size_t lines, size_t from,
                       size_t length, Splices *cuts)
{
    for (const Line *at = &reducer->lines.items[line]; lines--; at++) {
        const Token *start = &reducer->tokens.items[at->first];
        const Token *last = start + at->count - 1 - from, *first = last + 1 - length;
        PUSH(cuts, first > start ? (Splice){first[-1].end, last->end, ""}
                                 : (Splice){first->start, last[1].start, ""});
    }
}

/* The same letters of each line's last word. */
static void cut_letters(const Reducer *reducer, size_t line, size_t lines, size_t from,
                        size_t length, Splices *cuts)
{
    for (const Line *at = &reducer->lines.items[line]; lines--; at++) {
        size_t start = reducer->tokens.items[at->first + at->count - 1].start + from;
        PUSH(cuts, (Splice){start, start + length, ""});
    }
}

/* How many lines from this one on have as many tokens as it has. */
static size_t alike(const Reducer *reducer, size_t line)
{
    size_t count = 1;

    while (line + count < reducer->lines.count &&
           reducer->lines.items[line + count].count == reducer->lines.items[line].count)
        count++;
    return count;
}

static void reduce_lines(Reducer *reducer)
{
    const Line *lines = reducer->lines.items;
    size_t total = reducer->lines.count;

    for (size_t line = 1; line < total; line += line == 1 ? 1 : alike(reducer, line))
        cut_runs(reducer,
                 (Block){cut_lines, line, 0, alike(reducer, line), lines[line].first, true});
    if (total > 1 && alike(reducer, 1) < total - 1)
        cut_runs(reducer, (Block){cut_lines, 1, 0, total - 1, lines[1].first, true});
    if (total && (!reducer->careful ||
                  (total > 3 && alike(reducer, 0) == total && !reducer->tokens.items[0].is_number)))
        cut_runs(reducer, (Block){cut_lines, 0, 0, total, 0, false});
}

static size_t word_length(const Reducer *reducer, const Line *line)
{
    const Token *last = line->count ? &reducer->tokens.items[line->first + line->count - 1] : NULL;
    return last && !last->is_number ? last->end - last->start : 0;
}

static void reduce_columns(Reducer *reducer)
{
    for (size_t line = 0; line < reducer->lines.count && reducer->room > 0; line++) {
        const Line *at = &reducer->lines.items[line];
        bool leads = line < 2 || at[-1].count != at->count;
        size_t lines = leads && line ? alike(reducer, line) : 1, words = 1,
               letters = word_length(reducer, at);
        while (words < lines && word_length(reducer, at + words) == letters)
            words++;
        /* Alone in its block, a line may have a length of its own. */
        if (lines > 1 || !reducer->careful ||
            (leads && (line + 1 == reducer->lines.count || at[1].count != at->count)))
            cut_runs(reducer,
                     (Block){cut_tokens, line, lines, at->count, at->first, reducer->careful});
        if (at->count > 2 && !reducer->careful)
            cut_runs(reducer, (Block){cut_tokens, line, 1, at->count - 1, at->first + 1, true});
        if (letters && (leads || !reducer->careful))
            cut_runs(reducer, (Block){cut_letters, line, words, letters, at->first + at->count - 1,
                                      reducer->careful && reducer->tokens.count > 1});
    }
}

/* Whether the number may announce how many lines, tokens or letters follow. */
static bool may_be_count(const Reducer *reducer, size_t line, size_t token)
{
    const Line *at = &reducer->lines.items[line];
    size_t value = (size_t)reducer->tokens.items[token].value,
           after = reducer->lines.count - line - 1;

    if (token == at->first && at->count > 2 && value == at->count - 1)
        return true;
    if (after && line == 0)
        return true;
    return after && (at[1].count != at->count || at->count == 1) &&
           (value == at[1].count || value == alike(reducer, line + 1) ||
            value == word_length(reducer, at + 1));
}

static void reduce_number(Reducer *reducer, const Token *token)
{
    int64_t sign = token->value < 0 ? -1 : 1, floor = reducer->careful ? sign : 0;

    if (token->value == 0 || token->value == INT64_MIN)
        return;
    /* The floor, then ever nearer to the value itself. */
    for (int64_t gap = token->value - floor; gap; gap /= 2)
        if (is_wanted(reducer))
            emit(reducer, token, token->value - gap, NULL, 0);
}

static void reduce_all(Reducer *reducer)
{
    if (reducer->tokens.count) {
        reduce_lines(reducer);
        reduce_columns(reducer);
    }
    for (size_t line = 0; line < reducer->lines.count && reducer->room > 0; line++) {
        const Line *at = &reducer->lines.items[line];
        for (size_t i = at->first; i < at->first + at->count; i++)
            if (reducer->tokens.items[i].is_number &&
                !(reducer->careful && may_be_count(reducer, line, i)))
                reduce_number(reducer, &reducer->tokens.items[i]);
    }
}

typedef ARRAY(size_t) Starts;

/* Whether the lines after the first are that many tests: each of `extra` lines, and as many more
 * as its first line's token number `counter` says, unless that is negative. */
static bool fits_tests(const Reducer *reducer, int counter, int64_t extra, Starts *starts)
{
    size_t line = 1, total = reducer->lines.count;

    for (starts->count = 0; line < total;) {
        const Line *at = &reducer->lines.items[line];
        if (counter >= (int)at->count || at->count != reducer->lines.items[1].count)
            return false;
        const Token *more =
            counter < 0 ? NULL : &reducer->tokens.items[at->first + (size_t)counter];
        int64_t length = extra + (!more             ? 0
                                  : more->is_number ? MIN(more->value, (int64_t)total)
                                                    : -extra);
        if (length < 1)
            return false;
        PUSH(starts, at->start);
        line += (size_t)length;
    }
    return line == total && (int64_t)starts->count == reducer->tokens.items[0].value;
}

/* Where each test starts, if the first line counts tests of several lines. */
static bool find_tests(const Reducer *reducer, Starts *starts)
{
    int64_t lines = (int64_t)reducer->lines.count - 1;

    if (lines < 2 || reducer->lines.items[0].count != 1 || !reducer->tokens.items[0].is_number)
        return false;
    int64_t tests = reducer->tokens.items[0].value;
    bool found = tests > 0 && lines > tests && lines % tests == 0 &&
                 fits_tests(reducer, -1, lines / tests, starts);
    for (int i = 0; i < 6 && !found && lines > tests; i++)
        found = fits_tests(reducer, i / 3, i % 3, starts);
    return found;
}

static void reducer_free(Reducer *reducer)
{
    free(reducer->tokens.items);
    free(reducer->lines.items);
}

/* Drops whole tests, and then reduces each as an input of its own. */
static void reduce_tests(Reducer *reducer, Starts *starts)
{
    size_t tests = starts->count;

    PUSH(starts, reducer->text.length);
    for (size_t length = tests / 2; length; length /= 2)
        for (size_t i = 0; i + length <= tests; i += length)
            if (is_wanted(reducer))
                emit(reducer, &reducer->tokens.items[0], (int64_t)(tests - length),
                     &(Splice){starts->items[i], starts->items[i + length], ""}, 1);
    for (size_t i = 0; i < tests && reducer->room > 0; i++) {
        Str through = str_head(reducer->text, starts->items[i + 1]);
        Reducer test = {str_skip(through, starts->items[i]),
                        reducer->careful,
                        reducer->skip,
                        reducer->room,
                        reducer->reduced,
                        .before = str_head(through, starts->items[i]),
                        .after = str_skip(reducer->text, through.length)};
        split(&test);
        reduce_all(&test);
        reducer->skip = test.skip;
        reducer->room = test.room;
        reducer_free(&test);
    }
}

void reduce_text(Str text, bool careful, int64_t first, int64_t count, Strings *reduced)
{
    Reducer reducer = {text, careful, first, count, .reduced = reduced};
    Starts starts = {0};

    split(&reducer);
    bool has_tests = find_tests(&reducer, &starts);
    if (has_tests)
        reduce_tests(&reducer, &starts);
    if (!has_tests || !careful)
        reduce_all(&reducer);
    free(starts.items);
    reducer_free(&reducer);
}
