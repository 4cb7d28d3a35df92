/* The checks of the rules that compare a repetition's rows: see PropertyCheck. */
#pragma once

#include "description/rules/group.h"

const char *check_distinct(const Group *group, Blame *blame);
const char *check_order(const Group *group, Blame *blame);
const char *check_graph(const Group *group, Blame *blame);
