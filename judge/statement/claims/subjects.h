/* What a name, a noun phrase or a pronoun refers to. phrases/subjects.txt has the words. */
#pragma once

#include "statement/claims/context.h"

/* Each means names of the layout with commas between them.
 *   <values>       any subject: `a`, `x_i and y_i`, `a_1, ..., a_n`, `the array a`, `they`
 *   <numbers>      one that stands for numbers only
 *   <strings>      one that stands for strings only
 *   <array>        one name that has several values
 *   <arrays>       one or more of those
 *   <rows>         what stands in each of several rows, taken together: `all points`
 *   <bare_array>, <attribute_of>, <places_of>, <segment_rows>   nouns with no article
 *   <qualified>    no words: what an adjective here would be about
 *   <described>    the same for an adjective, or for a clause behind its subject
 *   <described_numbers>, <described_strings>, <described_array>, <described_arrays>
 *                  the same, of one kind */
extern const Terminal SUBJECT_TERMINALS[];
