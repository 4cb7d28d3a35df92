#include "toolchain/encoding.h"

#include "base/unicode.h"

#include <iconv.h>

static void convert_utf16(Buf *text)
{
    size_t left = text->length, room = 2 * left;
    AUTO(Buf) converted = {0};
    char *in = text->data, *start = buf_reserve(&converted, room), *out = start;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");

    if ((intptr_t)converter == -1)
        return;
    if (iconv(converter, &in, &left, &out, &room) != (size_t)-1)
        buf_set(text, (Str){start, (size_t)(out - start)});
    iconv_close(converter);
}

/* Such as Python's "# coding: cp949", which its tools obey. */
static bool declares_encoding(Str text)
{
    Str line;

    for (int i = 0; i < 2 && str_split(&text, '\n', &line); i++)
        if (str_take_prefix(&line, "#") && !str_contains(line, "utf") &&
            !str_contains(line, "UTF") &&
            (str_contains(line, "coding:") || str_contains(line, "coding=")))
            return true;
    return false;
}

void encoding_normalise(Buf *text, bool must_be_utf8)
{
    Str rest = buf_view(text);
    Buf clean = {0};

    if (str_take_prefix(&rest, "\xFF\xFE") || str_take_prefix(&rest, "\xFE\xFF"))
        convert_utf16(text);
    rest = str_skip_bom(buf_view(text));
    must_be_utf8 = must_be_utf8 && !declares_encoding(rest);
    /* Stray bytes are read as Latin-1. Whatever they were, a comment stays a comment. */
    while (rest.length) {
        uint32_t code;
        unsigned char byte = (unsigned char)rest.data[0];
        size_t length = must_be_utf8 ? utf8_decode(rest, &code) : rest.length;
        if (!length && byte == 0x85) /* C# would end a line there. */
            buf_push(&clean, '?');
        else if (!length)
            buf_printf(&clean, "%c%c", 0xC0 | byte >> 6, 0x80 | (byte & 0x3F));
        buf_append(&clean, str_head(rest, length));
        rest = str_skip(rest, MAX(length, 1));
    }
    buf_free(text);
    *text = clean;
}
