/* Which characters each string has, from all that a statement says about that. */
#pragma once

#include "statement/claims/strings/letter_sets.h"
#include "statement/claims/strings/string_facts.h"

typedef struct {
    LetterSet letters; /* Empty if the statement does not tell. */
    LetterSet seen;    /* In the samples. */
    size_t longest_seen;
    bool is_from_legend;
} Alphabet;

/* Whether the rule starts with that word. If so, `rest` is what follows. */
bool rule_has_head(Str rule, const char *head, Str *rest);
/* Whether the rule is one that gives a set of characters, and which. */
bool rule_gives_letters(Str rule, LetterSet *set, Str *first);
Alphabet alphabet_of(const Field *field, const StringFacts *facts);
