/* Code that the program's own compiler has taken, and libclang does not. */
#pragma once

#include "run/syntax/support/clang/model.h"

/* Keeps the first error in the author's files. */
void objections_note(Parser *parser);
/* libclang drops a loop, body and all, if it objects to the range that the loop goes through. This
 * changes the expanded text of such a loop, and says whether there was one. */
bool objections_avoid(Parser *parser);
