/* Finds the declarations and macros that the program's start never names, directly or not. */
#pragma once

#include "run/syntax/support/clang/model.h"

void unused_flag(Parser *parser);
