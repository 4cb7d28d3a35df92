/* The rules that say what kind of value a name is: `in`, `decimals` and `width`. They are read
 * before the layout. */
#pragma once

#include "base/error.h"
#include "description/model.h"
#include "description/syntax/tokens.h"

typedef struct {
    const char *name;
    Variable variable; /* Its kind, members, words and decimals. */
    bool is_implied;   /* By a bound such as 0.5. */
    bool is_measured;  /* A rule has its length, so a set holds its letters. */
} Declaration;

typedef ARRAY(Declaration) Declarations;

bool is_declaration(Phrase tokens);
/* A second one for a name narrows the first. */
bool declaration_read(Description *description, Phrase tokens, Declarations *declarations,
                      Error *err);
