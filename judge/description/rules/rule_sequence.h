/* palindrome(s), rearrangement(a, b), contains_all(a, 1, k), each_occurs(a, 2) and
 * at_most_different(a, k). See PropertyType for the functions. */
#pragma once

#include "description/rules/group.h"

const char *check_palindrome(const Group *group, Blame *blame);

/* It puts the operand that is filled later second. */
bool prepare_rearrangement(Description *description, Property *property, Error *err);
const char *check_rearrangement(const Group *group, Blame *blame);
/* The values of the first operand. */
Numbers rearrangement_source(const Group *group);

/* For the rules that count or number whole values in all of an array. */
bool prepare_whole_array(Description *description, Property *property, Error *err);
const char *check_contains_all(const Group *group, Blame *blame);
void imply_for_contains_all(Description *description, Property *property);

bool prepare_each_occurs(Description *description, Property *property, Error *err);
const char *check_each_occurs(const Group *group, Blame *blame);
void imply_for_each_occurs(Description *description, Property *property);

const char *check_at_most_different(const Group *group, Blame *blame);
