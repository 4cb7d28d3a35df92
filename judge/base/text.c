#include "base/text.h"

#include <regex.h>
#include <stdio.h>

Str str(const char *text)
{
    return text ? (Str){text, strlen(text)} : (Str){"", 0};
}

Str str_head(Str text, size_t length)
{
    return (Str){text.data, MIN(length, text.length)};
}

Str str_skip(Str text, size_t length)
{
    length = MIN(length, text.length);
    return length ? (Str){text.data + length, text.length - length} : text;
}

Str str_trim(Str text)
{
    while (text.length && is_space(text.data[0]))
        text = str_skip(text, 1);
    while (text.length && is_space(text.data[text.length - 1]))
        text.length--;
    return text;
}

Str str_skip_bom(Str text)
{
    str_take_prefix(&text, "\xEF\xBB\xBF");
    return text;
}

bool str_equal(Str a, Str b)
{
    return a.length == b.length && (!a.length || !memcmp(a.data, b.data, a.length));
}

bool str_is(Str text, const char *other)
{
    return str_equal(text, str(other));
}

bool str_contains(Str text, const char *part)
{
    return text.length && memmem(text.data, text.length, part, strlen(part));
}

bool str_take_prefix(Str *text, const char *prefix)
{
    if (!str_is(str_head(*text, strlen(prefix)), prefix))
        return false;
    *text = str_skip(*text, strlen(prefix));
    return true;
}

bool str_split(Str *rest, char separator, Str *piece)
{
    if (!rest->length)
        return false;
    const char *end = memchr(rest->data, separator, rest->length);
    *piece = end ? str_head(*rest, (size_t)(end - rest->data)) : *rest;
    *rest = str_skip(*rest, piece->length + 1);
    return true;
}

bool str_token(Str *rest, Str *token)
{
    size_t length = 0;

    while (rest->length && is_space(rest->data[0]))
        *rest = str_skip(*rest, 1);
    while (length < rest->length && !is_space(rest->data[length]))
        length++;
    *token = str_head(*rest, length);
    *rest = str_skip(*rest, length);
    return length > 0;
}

size_t str_count_tokens(Str text)
{
    size_t count = 0;

    for (Str token; str_token(&text, &token);)
        count++;
    return count;
}

bool str_to_int(Str text, int64_t *value)
{
    int sign = str_take_prefix(&text, "-") ? -1 : 1;

    *value = 0;
    for (size_t i = 0; i < text.length; i++)
        if (!is_digit(text.data[i]) || __builtin_mul_overflow(*value, 10, value) ||
            __builtin_add_overflow(*value, sign * (text.data[i] - '0'), value))
            return false;
    return text.length > 0;
}

bool str_next_int(Str *rest, int64_t *value)
{
    Str token;
    return str_token(rest, &token) && str_to_int(token, value);
}

char *str_copy(Str text)
{
    char *copy = allocate(text.length + 1, 1);
    return text.length ? memcpy(copy, text.data, text.length) : copy;
}

Str buf_view(const Buf *buf)
{
    return (Str){buf_text(buf), buf->length};
}

const char *buf_text(const Buf *buf)
{
    return buf->data ? buf->data : "";
}

char *buf_reserve(Buf *buf, size_t more)
{
    if (buf->length + more >= buf->capacity)
        buf->data = make_room(buf->data, &buf->capacity, buf->length + more + 1, 1);
    return buf->data + buf->length;
}

void buf_resize(Buf *buf, size_t length)
{
    buf->length = length;
    if (buf->data)
        buf->data[length] = '\0';
}

void buf_append(Buf *buf, Str text)
{
    if (!text.length)
        return;
    memcpy(buf_reserve(buf, text.length), text.data, text.length);
    buf_resize(buf, buf->length + text.length);
}

void buf_push(Buf *buf, char letter)
{
    *buf_reserve(buf, 1) = letter;
    buf->data[++buf->length] = '\0';
}

void buf_vprintf(Buf *buf, const char *format, va_list arguments)
{
    char brief[128];
    va_list again;

    va_copy(again, arguments);
    int length = vsnprintf(brief, sizeof brief, format, again);
    va_end(again);
    if (length < 0)
        return;
    char *end = buf_reserve(buf, (size_t)length);
    if ((size_t)length < sizeof brief)
        memcpy(end, brief, (size_t)length + 1);
    else
        vsnprintf(end, (size_t)length + 1, format, arguments);
    buf->length += (size_t)length;
}

void buf_printf(Buf *buf, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    buf_vprintf(buf, format, arguments);
    va_end(arguments);
}

void buf_set(Buf *buf, Str text)
{
    buf_resize(buf, 0);
    buf_append(buf, text);
}

char *buf_take(Buf *buf)
{
    char *text = buf->data ? buf->data : text_copy("");
    *buf = (Buf){0};
    return text;
}

void buf_free(Buf *buf)
{
    free(buf->data);
    *buf = (Buf){0};
}

char *text_copy(const char *text)
{
    return str_copy(str(text));
}

char *text_without_nul(Str bytes)
{
    Buf text = {0};

    for (size_t i = 0; i < bytes.length; i++)
        buf_append(&text, bytes.data[i] ? (Str){bytes.data + i, 1} : str("\u2400"));
    return buf_take(&text);
}

char *text_format(const char *format, ...)
{
    Buf buf = {0};
    va_list arguments;

    va_start(arguments, format);
    buf_vprintf(&buf, format, arguments);
    va_end(arguments);
    return buf_take(&buf);
}

char *text_replace(const char *text, const char *from, const char *to)
{
    Buf buf = {0};

    for (const char *hit; (hit = strstr(text, from)); text = hit + strlen(from)) {
        buf_append(&buf, (Str){text, (size_t)(hit - text)});
        buf_append(&buf, str(to));
    }
    buf_append(&buf, str(text));
    return buf_take(&buf);
}

void text_to_lower_case(char *text)
{
    for (; *text; text++)
        if (*text >= 'A' && *text <= 'Z')
            *text = (char)(*text - 'A' + 'a');
}

bool text_starts_with(const char *text, const char *prefix)
{
    return !strncmp(text, prefix, strlen(prefix));
}

bool text_ends_with(const char *text, const char *suffix)
{
    size_t length = strlen(text);
    return length >= strlen(suffix) && !strcmp(text + length - strlen(suffix), suffix);
}

bool text_matches(const char *text, const char *pattern)
{
    regex_t compiled;

    if (regcomp(&compiled, pattern, REG_EXTENDED | REG_NOSUB | REG_NEWLINE) != 0)
        return false;
    bool matches = regexec(&compiled, text, 0, NULL, 0) == 0;
    regfree(&compiled);
    return matches;
}

void text_free(Text *text)
{
    free(*text);
    *text = NULL;
}

void strings_add(Strings *list, const char *text)
{
    PUSH(list, text_copy(text));
}

void strings_add_all(Strings *list, const Strings *more)
{
    FOR_EACH (item, more)
        strings_add(list, *item);
}

bool strings_contain(const Strings *list, const char *text)
{
    FOR_EACH (item, list)
        if (!strcmp(*item, text))
            return true;
    return false;
}

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void strings_add_pieces(Strings *list, Str text, char separator)
{
    for (Str piece; str_split(&text, separator, &piece);)
        if (piece.length)
            PUSH(list, str_copy(piece));
}

bool strings_equal(const Strings *a, const Strings *b)
{
    for (size_t i = 0; i < a->count && i < b->count; i++)
        if (strcmp(a->items[i], b->items[i]) != 0)
            return false;
    return a->count == b->count;
}

void strings_sort(Strings *list)
{
    SORT(list, compare_texts);
}

char *strings_join(const Strings *list, const char *separator)
{
    Buf buf = {0};

    FOR_EACH (item, list)
        buf_printf(&buf, "%s%s", item == list->items ? "" : separator, *item);
    return buf_take(&buf);
}

char **strings_vector(Strings *list)
{
    PUSH(list, NULL);
    list->count--;
    return list->items;
}

/* The number of letters to add or remove; a changed letter costs both. */
static size_t edit_distance(Str a, Str b)
{
    size_t row[65];

    b = str_head(b, COUNT(row) - 1);
    for (size_t j = 0; j < COUNT(row); j++)
        row[j] = j;
    for (size_t i = 0; i < a.length; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < b.length; j++) {
            size_t best = a.data[i] == b.data[j] ? diagonal : MIN(row[j], row[j + 1]) + 1;
            diagonal = row[j + 1];
            row[j + 1] = best;
        }
    }
    return row[b.length];
}

const char *strings_nearest(const Strings *list, const char *word)
{
    const char *nearest = NULL;
    double least = 2;

    FOR_EACH (item, list) {
        double distance = (double)edit_distance(str(*item), str(word)) /
                          (double)(str(*item).length + str(word).length + 1);
        if (distance < least) {
            least = distance;
            nearest = *item;
        }
    }
    return nearest;
}

Strings strings_keep(Arena *arena, Strings list)
{
    FOR_EACH (text, &list)
        arena_keep(arena, *text);
    arena_keep(arena, list.items);
    return list;
}

void strings_free(Strings *list)
{
    FOR_EACH (item, list)
        free(*item);
    free(list->items);
    *list = (Strings){0};
}
