/* The names, rules and hints that `formulas_read` gives. */
#pragma once

#include "base/text.h"

/* A value of the input, or an array of them. */
typedef struct {
    const char *text; /* Empty for one that has only a range, as in "between 1 and 9". */
    bool is_array;
    bool is_compared, is_measured; /* Some comparison has it by itself, or has it between bars. */
} FormulaName;

/* One comparison, in the notation of descriptions but for its names: see `formula_marker`. */
typedef struct {
    const char *left, *sign, *right; /* Without a sign, `left` is a rule such as distinct(a). */
    const char *quote, *sentence;
    int row;          /* Of the table of subtasks; NONE if it is about every input. */
    bool is_plain;    /* It stands in brackets or alone, so no words qualify it. */
    const char *part; /* Just this comparison of the quote; or NULL. */
} FormulaRule;

/* A sentence with a word such as "distinct" or "guaranteed". */
typedef struct {
    const char *sentence;
    const char *property; /* The rule of descriptions that the word suggests, or NULL. */
    bool is_guarantee;
} FormulaHint;

/* The first word of a text in quotes, such as a letter or a kind of query. */
typedef struct {
    const char *text, *sentence;
} FormulaLiteral;

typedef struct {
    ARRAY(FormulaName) names; /* In the order in which the Input introduces them. */
    ARRAY(FormulaRule) rules;
    ARRAY(double) row_points; /* For each subtask; negative if its row gives none. */
    ARRAY(FormulaHint) hints;
    ARRAY(FormulaLiteral) literals;
    Strings unread; /* Formulas that compare something, and are not wholly among the rules. */
} Formulas;
