/* Values and text with no space between them, as in a"/"b. */
#pragma once

#include "description/model.h"

/* Whether the byte may be part of a value of the variable. */
bool variable_may_hold(const Variable *variable, int byte);
/* Refuses a line in which a reader could not tell where a value ends. */
bool attached_check_line(const Description *description, const LayoutItem *line, Error *err);
/* The same for the literals that start the alternatives of a `one of`. */
bool attached_check_choice(const Description *description, const LayoutItem *choice, Error *err);
/* Whether something follows the literal of the choice's alternative without a space. */
bool attached_to_alternative(const LayoutItem *choice, size_t alternative);
