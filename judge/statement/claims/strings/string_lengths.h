/* Lengths of strings that no single passage gives. */
#pragma once

#include "statement/claims/claim.h"
#include "statement/claims/strings/string_facts.h"

/* In "a string of length n", n need not be in the input. This notes such names in their strings,
 * and tells whether there are any. */
bool string_lengths_name(const StringFacts *facts, const Layout *layout, Arena *arena);
/* The rules with such names replaced by what they stand for. */
const char *string_lengths_expand(const Layout *layout, const char *rules, Arena *arena);
/* The formula for such a name, or NULL. */
const char *string_length_named(const Layout *layout, Str name);
/* Whether the string has the name that starts the text. */
bool length_is_named(const Field *string, Str text);

/* Adds to all the other claims: a string with no length gets that of a number before it. */
void string_lengths_add(const Sentences *sentences, const Layout *layout, Arena *arena,
                        Claims *claims);
