/* Runs libclang on one file that is compiled. */
#pragma once

#include "run/syntax/support/clang/model.h"

/* Prints the precompiled form of a system's header, without the bodies of its functions. */
bool unit_precompile(const Strings *flags, char *header);
/* Adds the items of the author's files that no earlier unit had. */
void unit_read(Parser *parser, const char *name);
