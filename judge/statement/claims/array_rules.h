/* The rules about arrays and queries that depend on the shape of their values. */
#pragma once

#include "statement/claims/expansion.h"

extern const Shorthand ARRAY_SHORTHANDS[];
