/* What the sentences say about strings and decimals, and of which values. */
#pragma once

#include "statement/claims/context.h"

#define OTHER_PLACES "[others]"
#define DIAGONAL_PLACES "[diagonal]"

typedef struct {
    Field *field;
    const char *place; /* Such as [1], where one character is meant; else empty. */
} StringSubject;

typedef struct {
    Passage source;
    ARRAY(StringSubject) subjects;
    Strings meanings;      /* The likeliest first: the RULES of phrases/strings.txt. */
    bool is_about_letters; /* As in "each character of s". */
    bool is_promise;       /* And no mere description. */
    bool is_legend;        /* Its one meaning is some of the characters that may occur. */
} StringFact;

typedef ARRAY(StringFact) StringFacts;

StringFacts string_facts_find(ClaimContext *context);
