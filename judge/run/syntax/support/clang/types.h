/* From libclang's types to the tree's. */
#pragma once

#include "run/syntax/support/clang/model.h"

ValueType type_describe(CXType type);
/* Without a reference, if it is one. */
CXType type_referred_to(CXType type);
/* An array's element or what a pointer points to; else the type itself. */
CXType type_within(CXType type);
bool type_is_reference(CXType type);
bool type_is_constant(CXType type);
/* A reference through which an object that has a name may be changed. */
bool type_may_change(CXType type);
/* Whether an array, or one of its elements, has a length that is known only at run time. */
bool type_varies_in_length(CXType type);
