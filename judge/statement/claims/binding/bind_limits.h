/* The lines that say where rules hold, and what they are about. */
#pragma once

#include "statement/claims/binding/bind_rule.h"

/* Notes the lines that limit the others, and gathers those. */
bool bind_limits(Binder *binder, Str rest, Strings *rules);
/* Whether the value is in a line of the binder's kind. */
bool bind_is_of_kind(const Binder *binder, const Field *field);
/* Whether the rule is one such as t in {1, 2} that has just the kinds of a `one of`. */
bool bind_lists_kinds(const Binder *binder, const Words *rule);
