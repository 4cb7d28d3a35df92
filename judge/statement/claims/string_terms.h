/* The terminals of the phrases about strings. The matcher's context is the layout.
 *   <string_name>     a value that may be a string, with its dots; or one of its places, S_{1,W}
 *   <amount>          an expression in the layout's names, without spaces
 *   <free_index>      a name that is not the input's
 *   <character>       one that is shown as such; <zero> is the character 0
 *   <range_end>       one that may also be a bare small letter, as in "from a to z"
 *   <written_range>   a literal such as `a-z`
 *   <letter_plural>   a <letter_set> of several characters
 *   <quoted_word>     a literal without spaces; <spelled_word> means its characters one by one
 *   <gloss_word>      an English word that says nothing about characters */
#pragma once

#include "statement/grammar/match.h"
#include "statement/layout/layout.h"

extern const Terminal STRING_TERMINALS[];

/* The repetition in which the value makes the rows of a grid or a list, or NULL. */
const Part *string_rows(const Field *field);
