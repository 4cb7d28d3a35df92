/* Draws a planned case from the description: at its size, or else with word of why not. */
#pragma once

#include "run/problem/generator.h"
#include "workspace/cases/manifest.h"

typedef struct {
    char text[320];  /* How much smaller than planned it is, and why. Empty if it is not. */
    bool is_refused; /* The validators leave it tiny, though a written line asks for large cases. */
} Undersize;

/* The validators have accepted the input. If the first that they accept has the stamp `kept`, it
 * stays, however small it is. */
bool draw_planned(Roles *roles, const Recipe *recipe, Stamp kept, Blob *input, Undersize *undersize,
                  Error *err);
