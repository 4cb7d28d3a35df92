/* From the meanings of phrases/strings.txt to the rules of a description. */
#pragma once

#include "statement/claims/strings/alphabets.h"

/* One rule of a fact, as it applies to one of its subjects. */
typedef struct {
    const StringFacts *facts;
    const StringFact *fact;
    const Field *field;
    const char *place;
    const Alphabet *alphabet;
    Arena *arena;
    Buf *out;
} StringWish;

/* Writes its lines. False if the rule cannot be meant of this subject. */
bool string_rule_write(const StringWish *wish, Str rule);
/* The words are parted by spaces. */
bool passage_has_word(Passage passage, const char *words);
