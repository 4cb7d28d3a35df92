#include "search/format_guess.h"

void guess_split(Reducer *reducer)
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

int64_t guess_number(const Reducer *reducer, size_t line, size_t column)
{
    if (line >= reducer->lines.count || column >= reducer->lines.items[line].count)
        return -1;
    const Token *token = &reducer->tokens.items[reducer->lines.items[line].first + column];
    return token->is_number ? token->value : -1;
}

void guess_find_digit_strings(Reducer *reducer)
{
    for (size_t line = 1, end; line < reducer->lines.count && reducer->tokens.count;
         line = MAX(end, line + 1)) {
        Token *first = reducer->tokens.items + reducer->lines.items[line].first;
        for (end = line;
             end < reducer->lines.count && reducer->lines.items[end].count == 1 &&
             first[end - line].end - first[end - line].start == first->end - first->start;)
            end++;
        int64_t rows = (int64_t)(end - line),
                width = rows ? (int64_t)(first->end - first->start) : 0;
        int64_t announced[] = {guess_number(reducer, line - 1, 0),
                               guess_number(reducer, line - 1, 1)};
        bool is_last = end == reducer->lines.count || reducer->lines.items[end].count != 1;
        if (width > 1 && ((rows == 1 && is_last && announced[0] == width) ||
                          (announced[0] == rows && announced[1] == width)))
            for (int64_t i = 0; i < rows; i++)
                first[i].is_number = false;
    }
}

size_t guess_alike(const Reducer *reducer, size_t line)
{
    size_t count = 1;

    while (line + count < reducer->lines.count &&
           reducer->lines.items[line + count].count == reducer->lines.items[line].count)
        count++;
    /* After "n q" comes a list of n, even if each of the q lines behind it has n tokens too. */
    if (guess_number(reducer, line - 1, 0) == (int64_t)reducer->lines.items[line].count &&
        guess_number(reducer, line - 1, 1) == (int64_t)count - 1 && reducer->careful)
        return 1;
    return count;
}

size_t guess_word_length(const Reducer *reducer, const Line *line)
{
    const Token *last = line->count ? &reducer->tokens.items[line->first + line->count - 1] : NULL;
    return last && !last->is_number ? last->end - last->start : 0;
}

bool guess_may_be_count(const Reducer *reducer, size_t line, size_t token)
{
    const Line *at = &reducer->lines.items[line];
    size_t value = (size_t)reducer->tokens.items[token].value,
           after = reducer->lines.count - line - 1;

    if (token == at->first && at->count > 2 && value == at->count - 1)
        return true;
    if (after && line == 0)
        return true;
    return after && (at[1].count != at->count || at->count == 1) &&
           (value == at[1].count || value == guess_alike(reducer, line + 1) ||
            value == guess_word_length(reducer, at + 1));
}

size_t guess_count_edges(const Reducer *reducer)
{
    size_t total = reducer->lines.count, edges = 0;
    int64_t vertices = guess_number(reducer, 0, 0);

    for (size_t line = total; line-- > 1; edges++) {
        int64_t from = guess_number(reducer, line, 0), to = guess_number(reducer, line, 1);
        if (from < 0 || to < 0 || from == to || MAX(from, to) > vertices ||
            reducer->lines.items[line].count != reducer->lines.items[total - 1].count)
            break;
    }
    return edges;
}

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

bool guess_find_tests(const Reducer *reducer, Starts *starts)
{
    int64_t lines = (int64_t)reducer->lines.count - 1;

    if (lines < 2 || reducer->lines.items[0].count != 1 || !reducer->tokens.items[0].is_number)
        return false;
    int64_t tests = reducer->tokens.items[0].value;
    bool found = tests > 0 && lines > tests && lines % tests == 0 &&
                 fits_tests(reducer, -1, lines / tests, starts);
    /* The counter is a test's first or second number, and it has 0, 1 or 2 lines more. */
    for (int i = 0; i < 6 && !found && lines > tests; i++)
        found = fits_tests(reducer, i / 3, i % 3, starts);
    return found;
}
