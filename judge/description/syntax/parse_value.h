/* Arithmetic, functions and elements. */
#pragma once

#include "description/syntax/parser.h"

/* Takes as many of the parser's tokens as make one value. It gives NULL after an error. */
const Expression *parse_sum(Parser *parser);
