/* The words of a statement. A formula is taken apart too, so that `$a$, $b$` and `$a, b$` are
 * alike, and each sign has one spelling. */
#pragma once

#include "base/text.h"

typedef enum {
    WORD_ENGLISH, /* In lower case. A hyphen parts two: non-empty is `non empty`, $i$-th is `i th`.
                   */
    WORD_NAME,    /* In a formula: n, a_i, a_{i,j}, min. */
    WORD_NUMBER,  /* Without marks between its thousands. */
    WORD_SIGN,    /* As descriptions spell it: <=, ==, *, ..., \frac. A dash between words is --. */
    WORD_LITERAL, /* Text in quotes or in a typewriter font. */
} WordKind;

typedef struct {
    WordKind kind;
    const char *text;
    const char *written;          /* For quoting it. */
    const char *stem, *subscript; /* Of a name. The subscript has no braces, and may be empty. */
    bool is_in_formula, starts_formula;
    bool follows_space;
} Word;

typedef ARRAY(Word) Words;

/* Of text in the notation of block.h. They live in the arena. */
Words words_read(Str text, Arena *arena);
/* The same for one formula, without its dollars. */
Words words_of_formula(Str formula, Arena *arena);

/* Whether it is that sign, number, name or English word. A literal is none of them. */
bool word_is(const Word *word, const char *text);
/* The same for one of several, which are parted by spaces. */
bool word_is_among(const Word *word, const char *texts);
bool word_is_comparison(const Word *word);

/* As a reader would like to see them. */
const char *words_quote(const Word *words, size_t count, Arena *arena);
/* As a description would have them. */
const char *words_formula(const Word *words, size_t count, Arena *arena);
