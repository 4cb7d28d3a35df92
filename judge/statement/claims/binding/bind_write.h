/* Writing one rule, once a value is chosen for each of its names. */
#pragma once

#include "statement/claims/binding/bind_rule.h"

/* As a line of a description; or NULL. */
const char *bind_write(const Binder *binder, const BoundRule *rule);
