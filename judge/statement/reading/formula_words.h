/* The words of a formula in a sentence. */
#pragma once

#include "statement/grammar/sentence.h"

/* Some words of a sentence that are all of one formula. */
typedef struct {
    const Word *first, *end;
} WordRun;

/* 1 for an opening bracket, -1 for a closing one, else 0. */
int bracket_step(const Word *word);
bool run_has_sign(WordRun run, const char *signs);
WordRun run_without_brackets(WordRun run);
/* The formula that starts at a word, which is empty if none does. */
WordRun formula_at(const Words *words, const Word *word);
bool is_formula_name(const Word *word);
/* Makes f(i) the f_i that it means, and A(i, j) too. */
void lower_arguments(Words *words, Arena *arena);
