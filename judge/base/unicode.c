#include "base/unicode.h"

#include <wchar.h>

size_t utf8_decode(Str text, uint32_t *code)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};

    if (!text.length)
        return 0;
    uint32_t first = (unsigned char)text.data[0];
    size_t length = first < 0x80 ? 1 : first < 0xC0 ? 0 : first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
    if (!length || length > text.length || first >= 0xF8)
        return 0;
    *code = length == 1 ? first : first & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text.data[i] & 0xC0) != 0x80)
            return 0;
        *code = *code << 6 | (text.data[i] & 0x3F);
    }
    bool surrogate = *code >= 0xD800 && *code <= 0xDFFF;
    return *code < least[length] || *code > 0x10FFFF || surrogate ? 0 : length;
}

void utf8_repair(Buf *out, Str bytes)
{
    while (bytes.length) {
        uint32_t code;
        size_t length = utf8_decode(bytes, &code);
        buf_append(out, length ? str_head(bytes, length) : str("\xEF\xBF\xBD"));
        bytes = str_skip(bytes, MAX(length, 1));
    }
}

/* Control characters, and the marks that reorder or break a line. */
static bool acts_on_terminal(uint32_t code)
{
    return code < 0x20 || (code >= 0x7F && code < 0xA0) || code == 0x61C || code == 0x200E ||
           code == 0x200F || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069);
}

void utf8_escape(Buf *out, Str bytes, bool multiline)
{
    while (bytes.length) {
        uint32_t code = 0;
        size_t length = utf8_decode(bytes, &code);
        if (length && (!acts_on_terminal(code) || (multiline && (code == '\n' || code == '\t'))))
            buf_append(out, str_head(bytes, length));
        else if (length > 1)
            buf_printf(out, "\\u%04x", code);
        else if (length && (code == '\n' || code == '\r' || code == '\t'))
            buf_printf(out, "\\%c", code == '\n' ? 'n' : code == '\r' ? 'r' : 't');
        else
            buf_printf(out, "\\x%02x", (unsigned char)bytes.data[0]);
        bytes = str_skip(bytes, MAX(length, 1));
    }
}

int utf8_width(Str text)
{
    int width = 0;

    while (text.length) {
        uint32_t code = 0;
        size_t length = utf8_decode(text, &code);
        int columns = length > 1 ? wcwidth((wchar_t)code) : 1;
        width += columns < 0 ? 1 : columns;
        text = str_skip(text, MAX(length, 1));
    }
    return width;
}
