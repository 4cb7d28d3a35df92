/* The nouns by which a statement calls the values of its layout. They come from the words that
 * bring a value in, from the gloss behind it, and from the nouns beside its name in the story. */
#pragma once

#include "statement/claims/context.h"

typedef enum {
    CALLING_IS,     /* In "h_i -- the height of a tower": height. */
    CALLING_OWNER,  /* There: tower. */
    CALLING_COUNTS, /* In "n -- the number of towers", and in "n towers": tower. */
} CallingRole;

/* The noun may be singular or plural. */
bool callings_have(ClaimContext *context, const Field *field, CallingRole role, Str noun);
/* Whether a noun in that role matches the phrase. */
bool callings_match(ClaimContext *context, const Field *field, CallingRole role,
                    const char *phrase);
