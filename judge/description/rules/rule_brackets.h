/* balanced(s). See PropertyType for the functions. */
#pragma once

#include "description/rules/group.h"

/* A string's letters, by what they are to the rule. Only a pair of which both are among them counts
 * as brackets. Each list ends with a NUL. */
typedef struct {
    char openers[5], closers[5], others[129];
} Brackets;

Brackets brackets_of(const Description *description, const Property *property);
/* The letter's index in the list, or NONE. */
int brackets_kind(const char *list, int64_t letter);

const char *check_balanced(const Group *group, Blame *blame);
bool prepare_balanced(Description *description, Property *property, Error *err);
void imply_for_balanced(Description *description, Property *property);
