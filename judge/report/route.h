/* A trace, drawn. */
#pragma once

#include "base/json.h"
#include "run/problem/trace.h"

/* The grid with the walk over it, then the moves and what happens on them. Long lists are cut
 * short unless `complete`. */
void route_print(const Trace *trace, const char *indent, bool complete);
json_t *route_json(const Trace *trace);
