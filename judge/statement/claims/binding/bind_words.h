/* A rule as words. */
#pragma once

#include "statement/claims/binding/bind_rule.h"

const char *binder_format(const Binder *binder, const char *format, ...) PRINTF(2);
/* With products spelled out, and sets of letters kept in one word. */
Words bind_words(const Binder *binder, Str rule);
/* Whether the name at that place is a function's, or a word such as `all`. */
bool bind_is_keyword(const Binder *binder, const Words *words, size_t at);
/* The first of the signs outside all brackets from `at` on, or the count. */
size_t words_find_outside(const Words *words, size_t at, const char *signs);
/* With the words from `first` to `end` replaced. */
Words words_replaced(const Words *words, size_t first, size_t end, Words with, Arena *arena);

static inline Words words_part(const Words *words, size_t first, size_t end)
{
    return (Words){words->items + first, end - first, 0};
}
