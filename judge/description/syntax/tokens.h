/* A description's text as lines of tokens. What statements print, such as ≤ and 2×10⁵, is made
 * plain here. */
#pragma once

#include "description/model.h"

typedef enum {
    INPUT_NAME,
    INPUT_NUMBER,
    INPUT_QUOTED,
    INPUT_LETTERS,
    INPUT_SET,
    INPUT_SIGN
} InputTokenKind;

typedef struct {
    InputTokenKind kind;
    const char *text; /* Without its quotes or brackets. */
    Str written;
    Wide number;
    int decimals;
    Place place;
    bool is_attached; /* No space comes before it. */
    /* Of a name that stands for a run in the layout: 1 for p_2 ... p_n, and whether its elements
     * touch. */
    int index_shift;
    bool is_string;
    int row_shift; /* The same for the lines between which dots stand. */
} InputToken;

/* A stretch of one line. `end` is always a token too, which has the place after the last. */
typedef struct {
    const InputToken *at, *end;
} Phrase;

typedef struct {
    Phrase tokens;
    int indent;
    bool follows_semicolon;
} TokenLine;

typedef ARRAY(TokenLine) TokenLines;

/* Adds the lines that have tokens. `start` is where the text starts in its file. */
bool tokens_read(Description *description, const char *text, Place start, bool is_in_rules,
                 TokenLines *lines, Error *err);
bool tokens_are_where(Phrase tokens);
/* The whole text as a number such as -5, 2e5 or 1_000. */
bool token_number(Str text, Wide *number, int *decimals);
/* A sign, or a name in any letter case. */
bool token_says(const InputToken *token, const char *text);
bool tokens_take(Phrase *tokens, const char *text);
/* The first such token outside all brackets, or the end. `texts` are parted by spaces. */
const InputToken *tokens_find(Phrase tokens, const char *texts);
/* As they were written. */
Str tokens_text(Phrase tokens);
