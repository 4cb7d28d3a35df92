/* From a symbol in compiled code to the name that was written in the source. */
#pragma once

#include "base/text.h"

/* With its types, for C++. Equal for all the symbols of one function. */
char *symbol_signature(Str symbol);
/* The name and its scopes, outermost first, as a user of the library would write them: the symbol
 * of std::ranges::sort gives std, ranges and sort. */
Strings symbol_path(const char *signature);
