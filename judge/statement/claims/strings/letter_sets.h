/* Sets of characters, as the meanings in phrases/letters.txt write them. */
#pragma once

#include "statement/layout/layout.h"

typedef struct {
    bool has[128];
} LetterSet;

/* Of a text such as `a-z 0 %23`. After `first:k`, where k is no constant, `first` is that k. */
LetterSet letter_set_read(Str text, Str *first);
/* One character, as such a text has it. */
void letter_write(char letter, Buf *out);
/* All of them in a run, each as letter_write has it. */
void letter_set_spell(const LetterSet *set, Buf *out);
/* The text with each %23 as its character, ready to stand in quotes. */
void letters_decode(Str text, Buf *out);

size_t letter_set_size(const LetterSet *set);
void letter_set_add(LetterSet *set, const LetterSet *more);
void letter_set_keep(LetterSet *set, const LetterSet *allowed);
bool letter_set_covers(const LetterSet *set, const LetterSet *part);
/* The characters of a value in the samples. */
LetterSet letter_set_seen(const Field *field);

/* The rule that declares a string of them. */
const char *letter_set_rule(const LetterSet *set, const char *name, Arena *arena);
/* The rule that one character, such as s[1], is among them. */
void letter_set_write_test(const LetterSet *set, const char *place, Buf *out);
