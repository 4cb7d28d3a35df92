/* Which names in a statement's formulas are values of the input, arrays of them, or indexes. */
#pragma once

#include "statement/reading/formula_words.h"
#include "statement/reading/formulas_found.h"

enum { MOST_NAMES = 60 };

typedef struct {
    Arena *arena;
    Formulas *formulas;
    Strings indexes, array_stems, mentions;
    /* For each name, the sentence that has given it both bounds, or NULL. */
    const Sentence *bounded_in[MOST_NAMES];
    const Sentence *sentence;
    int row;
} FormulaReader;

void list_once(Strings *list, Str text, Arena *arena);
/* An array shows itself by a subscript such as i, or by dots. */
void names_find_arrays(FormulaReader *reader, const Words *words);
/* The names that stand in a formula without a comparison. */
void names_find_mentions(FormulaReader *reader, const Words *words);
/* Makes the nm of nm <= 100 two names, if only those two are mentioned. */
void names_split_products(const FormulaReader *reader, Words *words);
FormulaName names_name_of(const FormulaReader *reader, const Word *word);
int names_look_up(const FormulaReader *reader, const Word *word);
int names_add(FormulaReader *reader, FormulaName name);
/* A value is introduced by a mention in a list, or between its bounds; not by one in a sum, as a
 * bound, or as in "the $i$-th". */
void names_introduce(FormulaReader *reader, WordRun whole);
