/* Str borrows bytes, Buf owns them, Text is an owned C string and Strings a list of those. */
#pragma once

#include "base/memory.h"

#include <stdarg.h>

typedef struct {
    const char *data;
    size_t length;
} Str;

/* For "%.*s". */
#define STR_ARGS(text) (int)(text).length, (text).length ? (text).data : ""

/* For strspn and its like. */
#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

static inline bool is_space(int letter)
{
    return letter == ' ' || (letter >= '\t' && letter <= '\r');
}

static inline bool is_digit(int letter)
{
    return letter >= '0' && letter <= '9';
}

static inline bool is_ascii_letter(int letter)
{
    return (letter | 32) >= 'a' && (letter | 32) <= 'z';
}

/* Part of an identifier. */
static inline bool is_word_letter(int letter)
{
    return is_digit(letter) || is_ascii_letter(letter) || letter == '_';
}

/* NULL gives the empty string. */
Str str(const char *text);
Str str_head(Str text, size_t length);
Str str_skip(Str text, size_t length);
Str str_trim(Str text);
Str str_skip_bom(Str text);
bool str_equal(Str a, Str b);
bool str_is(Str text, const char *other);
bool str_contains(Str text, const char *part);
/* Removes the prefix if it is there, and says whether it was. */
bool str_take_prefix(Str *text, const char *prefix);
/* Takes the next piece off rest, without its separator. False once rest is empty. */
bool str_split(Str *rest, char separator, Str *piece);
/* Takes the next whitespace-separated token off rest. */
bool str_token(Str *rest, Str *token);
size_t str_count_tokens(Str text);
/* The whole text as a decimal integer. */
bool str_to_int(Str text, int64_t *value);
/* Takes the next token off rest, and says whether it was an integer. */
bool str_next_int(Str *rest, int64_t *value);
char *str_copy(Str text);

typedef struct {
    char *data; /* NULL, or followed by a NUL. */
    size_t length, capacity;
} Buf;

Str buf_view(const Buf *buf);
const char *buf_text(const Buf *buf);
/* Makes room for more bytes and returns where they go. Call buf_resize once they are there. */
char *buf_reserve(Buf *buf, size_t more);
void buf_resize(Buf *buf, size_t length);
void buf_append(Buf *buf, Str text);
void buf_push(Buf *buf, char letter);
void buf_printf(Buf *buf, const char *format, ...) PRINTF(2);
void buf_vprintf(Buf *buf, const char *format, va_list arguments);
void buf_set(Buf *buf, Str text);
/* Hands the bytes over as a C string, and leaves buf empty. */
char *buf_take(Buf *buf);
void buf_free(Buf *buf);
DEFINE_AUTO(Buf, buf_free)

typedef char *Text;

char *text_copy(const char *text);
/* With each NUL shown as the symbol for it. */
char *text_without_nul(Str bytes);
char *text_format(const char *format, ...) PRINTF(1);
/* A copy with every `from` replaced. */
char *text_replace(const char *text, const char *from, const char *to);
/* In place, and only the ASCII letters. */
void text_to_lower_case(char *text);
bool text_starts_with(const char *text, const char *prefix);
bool text_ends_with(const char *text, const char *suffix);
/* By a POSIX extended regular expression, in which a dot matches no line feed. */
bool text_matches(const char *text, const char *pattern);
void text_free(Text *text);
DEFINE_AUTO(Text, text_free)

typedef ARRAY(char *) Strings;

/* A borrowed list that lives to the end of the enclosing block. */
#define STRINGS(...) \
    (&(const Strings){(char *[]){__VA_ARGS__}, COUNT(((char *[]){__VA_ARGS__})), 0})

void strings_add(Strings *list, const char *text);
/* Adds the pieces between the separators, but for empty ones. */
void strings_add_pieces(Strings *list, Str text, char separator);
void strings_add_all(Strings *list, const Strings *more);
bool strings_contain(const Strings *list, const char *text);
bool strings_equal(const Strings *a, const Strings *b);
void strings_sort(Strings *list);
char *strings_join(const Strings *list, const char *separator);
/* The items followed by NULL, as exec wants them. Valid until the list changes. */
char **strings_vector(Strings *list);
/* The item that a mistyped word most likely means, or NULL if the list is empty. */
const char *strings_nearest(const Strings *list, const char *word);
/* Hands the list over to the arena. It may not grow afterwards. */
Strings strings_keep(Arena *arena, Strings list);
void strings_free(Strings *list);
DEFINE_AUTO(Strings, strings_free)
