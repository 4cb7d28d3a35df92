/* Runs libclang on one file that is compiled. */
#pragma once

#include "run/syntax/support/clang/model.h"

/* Adds the items of the author's files that no earlier unit had. */
void unit_read(Parser *parser, const char *name);
