#include "base/unicode.h"

#include <unicode/uchar.h>
#include <unicode/ucnv.h>
#include <unicode/unorm2.h>
#include <unicode/ustring.h>
#include <unicode/utf8.h>
#include <wchar.h>

size_t utf8_decode(Str text, uint32_t *code)
{
    int32_t length = 0, room = (int32_t)MIN(text.length, U8_MAX_LENGTH);
    UChar32 letter = -1;

    if (room)
        U8_NEXT((const uint8_t *)text.data, length, room, letter);
    *code = (uint32_t)letter;
    return letter < 0 ? 0 : (size_t)length;
}

bool utf8_is_valid(Str bytes)
{
    uint32_t code;

    for (size_t length; (length = utf8_decode(bytes, &code));)
        bytes = str_skip(bytes, length);
    return !bytes.length;
}

void utf8_convert(Buf *text, Str bytes, const char *charset)
{
    size_t room = U8_MAX_LENGTH * bytes.length + 1;
    UErrorCode status = U_ZERO_ERROR;

    buf_resize(text, 0);
    buf_resize(text, (size_t)ucnv_convert("UTF-8", charset, buf_reserve(text, room), (int32_t)room,
                                          bytes.data, (int32_t)bytes.length, &status));
}

void utf8_from_file(Buf *text, Str bytes)
{
    UErrorCode status = U_ZERO_ERROR;
    int32_t mark = 0;
    const char *charset =
        ucnv_detectUnicodeSignature(bytes.data, (int32_t)bytes.length, &mark, &status);

    if (charset && strcmp(charset, "UTF-8") != 0)
        utf8_convert(text, str_skip(bytes, (size_t)mark), charset);
    else
        buf_set(text, str_skip(bytes, (size_t)mark));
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

bool unicode_is_control(uint32_t code)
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
        if (length && (!unicode_is_control(code) || (multiline && (code == '\n' || code == '\t'))))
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

Strings unicode_words(const char *text)
{
    enum { ROOM = 1024 };
    UChar given[ROOM], folded[ROOM];
    char bytes[3 * ROOM];
    UErrorCode status = U_ZERO_ERROR;
    int32_t length = 0;
    Strings words = {0};
    AUTO(Buf) word = {0};

    u_strFromUTF8WithSub(given, ROOM, &length, text, -1, 0xFFFD, NULL, &status);
    const UNormalizer2 *form = unorm2_getNFKCCasefoldInstance(&status);
    length = unorm2_normalize(form, given, length, folded, ROOM, &status);
    u_strToUTF8(bytes, sizeof bytes, &length, folded, length, &status);
    for (Str rest = {bytes, U_SUCCESS(status) ? (size_t)length : 0}; rest.length;) {
        uint32_t code = 0;
        size_t size = MAX(utf8_decode(rest, &code), 1);
        bool is_part = U_GET_GC_MASK((UChar32)code) & (U_GC_L_MASK | U_GC_N_MASK | U_GC_M_MASK);
        if (is_part)
            buf_append(&word, str_head(rest, size));
        rest = str_skip(rest, size);
        if (word.length && (!is_part || !rest.length))
            PUSH(&words, buf_take(&word));
    }
    return words;
}
