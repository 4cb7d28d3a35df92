#include "statement/page/language.h"

#include "base/unicode.h"

#include <strings.h>

enum { FEWEST_WORDS = 25, WORDS_PER_COMMON_ONE = 12, LETTERS_PER_WORD = 3 };

/* They are frequent in English, and rare in other languages. */
static const char *const COMMON_WORDS[] = {
    "the",       "of",      "and",  "is",     "are",   "that",     "you",       "with",
    "each",      "line",    "for",  "given",  "from",  "contains", "integer",   "integers",
    "print",     "it",      "this", "be",     "if",    "by",       "number",    "first",
    "calculate", "compute", "find", "output", "where", "which",    "following", "such",
    "there",     "when",    "at",   "or",     "not"};

typedef struct {
    size_t words, common_words, foreign_letters;
} Counts;

static void count_word(Counts *counts, Str word)
{
    counts->words += word.length > 1;
    for (size_t i = 0; word.length > 1 && i < COUNT(COMMON_WORDS); i++)
        counts->common_words += strlen(COMMON_WORDS[i]) == word.length &&
                                !strncasecmp(COMMON_WORDS[i], word.data, word.length);
}

static void count_text(Counts *counts, Str text)
{
    bool is_formula = false;

    while (text.length) {
        uint32_t code = 0;
        size_t length = 0;

        while (length < text.length && is_word_letter(text.data[length]) &&
               !is_digit(text.data[length]))
            length++;
        if (!length) {
            length = MAX(utf8_decode(text, &code), 1) + (text.data[0] == '\\');
            is_formula ^= code == '$';
            /* From Cyrillic on, without the punctuation and the signs of mathematics. */
            counts->foreign_letters +=
                (code >= 0x400 && code < 0x2000) || (code >= 0x3040 && code < 0xD800);
        } else if (!is_formula) {
            count_word(counts, str_head(text, length));
        }
        text = str_skip(text, length);
    }
}

bool language_is_english(const Blocks *blocks)
{
    Counts counts = {0};

    FOR_EACH (block, blocks)
        if (block->kind != BLOCK_LINES)
            count_text(&counts, str(block->text));
    size_t words = counts.words + counts.foreign_letters / LETTERS_PER_WORD;
    return words < FEWEST_WORDS || counts.common_words * WORDS_PER_COMMON_ONE >= words;
}
