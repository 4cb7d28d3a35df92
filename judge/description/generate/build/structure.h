/* The generator's side of the rules in properties.c: the table of the functions that build them. */
#pragma once

#include "description/generate/filler.h"
#include "description/rules/group.h"

/* When a function is called, for each group of its rule. */
typedef enum {
    /* The shapes have written their wishes, or filler->pattern its values, and the ordinary rules
     * will then move each value as little as they can. filler->hull has the ranges of numbers.
     * A matrix whose ranges differ from line to line is left out. */
    STAGE_WISH,
    /* Earlier, and only if rows are new: the pattern's rows will be written over the result. */
    STAGE_DRAW,
    /* The ordinary rules have had their say, and nothing further in is filled yet. */
    STAGE_FINISH,
} Stage;

/* Calls the functions of the scope's rules, for the groups that lie within the span. */
void structure_build(Filler *filler, Stage stage, int scope, Span span);
