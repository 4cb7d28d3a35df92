/* The start of a mention of values, up to its noun: "n distinct space-separated integers". */
#pragma once

#include "statement/grammar/match.h"
#include "statement/layout/layout.h"

typedef enum {
    NOUN_INTEGER,
    NOUN_DECIMAL,
    NOUN_NUMBER,
    NOUN_STRING,
    NOUN_TEXT,
    NOUN_LETTER,
    NOUN_DIGIT,
    NOUN_LIST,
    NOUN_PAIR,
} NounKind;

/* A noun with the words before it. */
typedef struct {
    NounKind kind;
    bool is_plural, is_indefinite;
    const char *noun, *count;
    const char *length; /* As in "an n-letter word". */
    Passages read;
    size_t end;
} Head;

/* Moves behind the phrase if it is there, and gives its meaning. `read` may be NULL. */
const char *phrase_take(Matcher *matcher, const char *phrase, size_t *at, Passages *read);
bool phrase_is_at(Matcher *matcher, const char *phrase, size_t at);
FieldKind head_field_kind(const Head *head);
bool head_read(Matcher *matcher, size_t at, Head *head);
