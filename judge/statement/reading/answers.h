/* What a statement says about which outputs are right. */
#pragma once

#include "statement/grammar/sentence.h"

typedef struct {
    double absolute, relative; /* The errors that are allowed, or 0. */
    bool ignores_case;
    const char *several;     /* The sentence that allows several outputs, or NULL. */
    const char *no_solution; /* The one word to print where there is none, or NULL. */
    const char *tolerance_sentence, *case_sentence; /* Where those are allowed, or NULL. */
} Answers;

Answers answers_find(const Sentences *sentences, Arena *arena);
/* The same as words for --compare. */
Strings answers_comparison_words(const Answers *answers);
