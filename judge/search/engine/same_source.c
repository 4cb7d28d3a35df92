#include "search/engine/same_source.h"

#include "run/syntax/parse.h"
#include "run/toolchain/lexer.h"

/* The next that is not blank and starts with "#", or that does not; without its trailing space. */
static bool next_line(Str *text, bool has_hash, Str *line)
{
    while (str_split(text, '\n', line)) {
        Str trimmed = str_trim(*line);
        if (trimmed.length && (trimmed.data[0] == '#') == has_hash) {
            line->length = (size_t)(trimmed.data + trimmed.length - line->data);
            return true;
        }
    }
    return false;
}

static bool lines_are_same(Str a, Str b, bool with_hash)
{
    Str x, y;

    while (next_line(&a, with_hash, &x))
        if (!next_line(&b, with_hash, &y) || !str_equal(x, y))
            return false;
    return !next_line(&b, with_hash, &y);
}

static bool tokens_are_same(const Buf *a, const Buf *b)
{
    Tokens first = {0}, second = {0};

    lex(str(buf_text(a)), &first);
    lex(str(buf_text(b)), &second);
    bool are_same = first.count == second.count;
    for (size_t i = 0; are_same && i < first.count; i++)
        are_same = str_equal(first.items[i].text, second.items[i].text);
    free(first.items);
    free(second.items);
    return are_same;
}

/* The tokens do not tell what an #if encloses, and a long string of Python's may have any lines. */
static bool texts_are_same(const Language *language, const Buf *a, const Buf *b)
{
    Str first = buf_view(a), second = buf_view(b);

    if (str_equal(first, second))
        return true;
    if (dialect_of(language) != DIALECT_PYTHON)
        return !str_contains(first, "endif") && lines_are_same(first, second, true) &&
               tokens_are_same(a, b);
    return strings_contain(&language->extensions, ".py") && !str_contains(first, "\"\"\"") &&
           !str_contains(first, "'''") && lines_are_same(first, second, false);
}

bool sources_are_same(const Source *a, const Source *b)
{
    bool are_same = a->files.count && a->files.count == b->files.count &&
                    (a->language == b->language || a->files.count == 1) &&
                    !strcmp(a->language->name, b->language->name);

    for (size_t i = 0; are_same && i < a->files.count; i++)
        are_same = texts_are_same(a->language, &a->files.items[i].text, &b->files.items[i].text);
    return are_same;
}
