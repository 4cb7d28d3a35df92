#include "base/excerpt.h"

enum { LINES_BEFORE = 3, BYTES_BEFORE = 160, LINES_AFTER = 12, BYTES_AFTER = 480 };

static bool continues_character(Str text, size_t at)
{
    return at < text.length && (text.data[at] & 0xC0) == 0x80;
}

void excerpt_around(Str text, size_t offset, Buf *out)
{
    size_t start = offset = MIN(offset, text.length), end = offset, line = 1, column = 1;

    for (int lines = 0; start && offset - start < BYTES_BEFORE; start--)
        if (text.data[start - 1] == '\n' && ++lines > LINES_BEFORE)
            break;
    for (int lines = 0; end < text.length && end - offset < BYTES_AFTER && lines < LINES_AFTER;
         end++)
        lines += text.data[end] == '\n';
    for (int i = 0; i < 3; i++) {
        start -= start && continues_character(text, start);
        end += continues_character(text, end);
    }
    for (size_t i = 0; i < start; i++) {
        line += text.data[i] == '\n';
        column = text.data[i] == '\n' ? 1 : column + 1;
    }
    buf_resize(out, 0);
    if (line <= LINES_BEFORE && start < BYTES_BEFORE) /* A mark would save nothing. */
        start = 0;
    else if (column > 1)
        buf_printf(out, "[... from line %zu, column %zu]\n", line, column);
    else
        buf_printf(out, "[... from line %zu]\n", line);
    AUTO(Text) shown = text_without_nul(str_head(str_skip(text, start), end - start));
    buf_append(out, str(shown));
    if (end < text.length)
        buf_printf(out, "[... %zu more byte%s]\n", text.length - end,
                   text.length - end == 1 ? "" : "s");
}
