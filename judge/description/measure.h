/* A description's features: how near an input comes to each of its bounds. */
#pragma once

#include "base/text.h"
#include "description/instance.h"

/* Adds a line NAME VALUE LOW HIGH for each, with - for a limit that does not apply. A name may
 * repeat. */
void instance_measure(const Instance *instance, Buf *features);
/* The two sides of an inequality, as they were written. False if its text has no such sign. */
bool rule_sides(const Rule *rule, Str *small, Str *large);
/* The scope of the letters of strings that are rows of one length, or NONE. */
int description_grid(const Description *description, int after);
