/* The terminals of the phrases about strings.
 *   <string_name>     a value that may be a string, with its dots; or one of its places, S_{1,W}
 *   <amount>          an expression in the layout's names, without spaces
 *   <free_index>      a letter that is no name of the input; <foreign_name> means such a name
 *   <letter_run>      s_1 s_2 ... s_n, which means its n if that is not the input's
 *   <character>         one that is shown as such; <zero> is the character 0
 *   <range_end>       one that may also be a bare small letter, as in "from a to z"
 *   <written_range>   a literal such as `a-z`
 *   <letter_plural>   a <letter_set> of several characters
 *   <quoted_word>     a literal without spaces; <spelled_word> means its characters one by one
 *   <spelled_class>   a <letter_class> as the run of its characters
 *   <same_name>       a name that the sentence has had before
 *   <diagonal_letter> "i-th character of S_i"
 *   <gloss_word>      an English word that says nothing about characters */
#pragma once

#include "statement/claims/context.h"

extern const Terminal STRING_TERMINALS[];
