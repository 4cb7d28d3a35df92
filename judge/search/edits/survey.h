/* What the families of edits need to know of a program as a whole. */
#pragma once

#include "run/syntax/tree.h"

/* How a variable is used, anywhere. In Python that is most of what is known of its type. */
typedef struct {
    int depth;          /* The most indexes that follow it. */
    ValueType element;  /* What so many give. */
    bool is_collection; /* It is indexed, gone through, measured, or has its members named. */
    bool is_called;
    bool is_compared; /* For its order, or given to `min` or `max`. */
    bool is_modulus;
    int changes; /* The places where it is a target. */
} Usage;

enum { MOST_CONSTANTS = 8, MOST_MODULI = 3 };

typedef struct {
    Usage *usages; /* For each node that declares. */
    /* Of different values above 2, in the order of the text. */
    const SyntaxNode *constants[MOST_CONSTANTS];
    /* Large numbers, and variables set once, that it takes remainders by or names as if to. */
    const SyntaxNode *moduli[MOST_MODULI];
    int constant_count, modulus_count;
    bool is_spaced; /* Its author writes `a + b` rather than `a+b`. */
    /* What goes before `min`, `max` and `abs`: "std::" or nothing. NULL if it has not got them. */
    const char *library;
} Survey;

Survey survey_take(const SyntaxTree *tree);
/* Of a declaration, which may be NULL. */
Usage survey_usage(const Survey *survey, const SyntaxTree *tree, const SyntaxNode *declaration);
/* Whether the text is in any of the source's files. */
bool source_mentions(const SyntaxTree *tree, const char *text);
void survey_free(Survey *survey);
DEFINE_AUTO(Survey, survey_free)
