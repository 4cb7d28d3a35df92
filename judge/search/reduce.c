/* Smaller texts, boldest first: without runs of lines, without runs of tokens, with shorter words,
 * with smaller numbers. Most formats announce their sizes, so where an earlier number equals the
 * count of what is cut, a candidate also lowers that number. */
#include "search/reduce.h"

#include "search/format_guess.h"

#include <inttypes.h>

/* A count stands among so many tokens before what it counts, or at the start of the input. */
enum { HEADER_TOKENS = 8 };
/* Each number that may be the count multiplies the candidates. */
enum { MOST_COUNTERS = 3 };

/* Replaces the bytes from start to end. */
typedef struct {
    size_t start, end;
    const char *with;
} Splice;

typedef ARRAY(Splice) Splices;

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

    /* In "n k" before one list, with n = k, it is n that counts. */
    if (reducer->careful && block.lines == 1 && variants > 1) {
        counters[0] = counters[variants - 1];
        variants = 1;
    }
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

static void reduce_lines(Reducer *reducer)
{
    const Line *lines = reducer->lines.items;
    size_t total = reducer->lines.count;

    for (size_t line = 1; line < total; line += line == 1 ? 1 : guess_alike(reducer, line))
        cut_runs(reducer,
                 (Block){cut_lines, line, 0, guess_alike(reducer, line), lines[line].first, true});
    if (total > 1 && guess_alike(reducer, 1) < total - 1)
        cut_runs(reducer, (Block){cut_lines, 1, 0, total - 1, lines[1].first, true});
    if (total && (!reducer->careful || (total > 3 && guess_alike(reducer, 0) == total &&
                                        !reducer->tokens.items[0].is_number)))
        cut_runs(reducer, (Block){cut_lines, 0, 0, total, 0, false});
}

static void reduce_columns(Reducer *reducer)
{
    for (size_t line = 0; line < reducer->lines.count && reducer->room > 0; line++) {
        const Line *at = &reducer->lines.items[line];
        bool leads = line < 2 || at[-1].count != at->count;
        size_t lines = leads && line ? guess_alike(reducer, line) : 1, words = 1,
               letters = guess_word_length(reducer, at);
        while (words < lines && guess_word_length(reducer, at + words) == letters)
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

static void reduce_number(Reducer *reducer, const Token *token, int64_t avoided)
{
    int64_t sign = token->value < 0 ? -1 : 1, floor = reducer->careful ? sign : 0;

    if (token->value == 0 || token->value == INT64_MIN)
        return;
    /* The floor, then ever nearer to the value itself. */
    for (int64_t gap = token->value - floor; gap; gap /= 2)
        if (token->value - gap != avoided && is_wanted(reducer))
            emit(reducer, token, token->value - gap, NULL, 0);
}

/* Drops the edge if it holds a leaf, whose number the last vertex then takes. */
static void prune_leaf(Reducer *reducer, size_t edge, int64_t leaf, int64_t last)
{
    AUTO(Text) name = text_format("%" PRId64, leaf);
    Splices splices = {0};

    for (size_t line = 1; line < reducer->lines.count; line++) {
        const Line *at = &reducer->lines.items[line];
        const Token *ends = &reducer->tokens.items[at->first];
        if (line == edge)
            PUSH(&splices, (Splice){at->start, at->end, ""});
        for (size_t i = 0; i < 2 && line != edge; i++)
            if (ends[i].value == last)
                PUSH(&splices, (Splice){ends[i].start, ends[i].end, name});
    }
    emit(reducer, &reducer->tokens.items[0], (int64_t)reducer->lines.count - 1, splices.items,
         splices.count);
    free(splices.items);
}

/* For a text that is n, and then the n - 1 edges of a tree. */
static void reduce_tree(Reducer *reducer)
{
    size_t vertices = reducer->lines.count, *degrees = allocate(vertices + 1, sizeof *degrees);

    for (size_t i = 2; i < 2 * vertices; i++)
        degrees[guess_number(reducer, i / 2, i % 2)]++;
    for (size_t i = 2; i < 2 * vertices && vertices > 2; i++)
        if (degrees[guess_number(reducer, i / 2, i % 2)] == 1 && is_wanted(reducer))
            prune_leaf(reducer, i / 2, guess_number(reducer, i / 2, i % 2),
                       (int64_t)vertices - (degrees[0] > 0));
    free(degrees);
}

static void reduce_all(Reducer *reducer)
{
    size_t total = reducer->lines.count, edges = guess_count_edges(reducer);
    bool has_tree = edges && guess_number(reducer, 0, 0) == (int64_t)edges + 1 &&
                    guess_number(reducer, 0, 1) != (int64_t)edges;

    guess_find_digit_strings(reducer);
    if (has_tree && edges == total - 1)
        reduce_tree(reducer);
    if (reducer->tokens.count && !(has_tree && reducer->careful)) {
        reduce_lines(reducer);
        reduce_columns(reducer);
    }
    for (size_t line = 0; line < total && reducer->room > 0; line++) {
        const Line *at = &reducer->lines.items[line];
        for (size_t i = 0; i < at->count; i++) {
            const Token *token = &reducer->tokens.items[at->first + i];
            bool is_vertex = reducer->careful && line + edges >= total && i < 2;
            if (token->is_number && !(is_vertex && has_tree) &&
                !(reducer->careful && guess_may_be_count(reducer, line, at->first + i)))
                reduce_number(reducer, token,
                              is_vertex ? guess_number(reducer, line, !i) : INT64_MIN);
        }
    }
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
        guess_split(&test);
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

    guess_split(&reducer);
    bool has_tests = guess_find_tests(&reducer, &starts);
    if (has_tests)
        reduce_tests(&reducer, &starts);
    if (!has_tests || !careful)
        reduce_all(&reducer);
    free(starts.items);
    reducer_free(&reducer);
}
