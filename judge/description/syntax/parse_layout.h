/* The part of a description before `where`. */
#pragma once

#include "description/syntax/declarations.h"

/* Gives the description its layout, scopes and variables. */
bool parse_layout(Description *description, const TokenLine *lines, size_t count,
                  const Declarations *declarations, Error *err);
