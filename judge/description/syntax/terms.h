/* A line of a layout as a list of terms, in which each run such as a_1 ... a_n is one. */
#pragma once

#include "description/syntax/tokens.h"

enum { MOST_SUBSCRIPTS = 3 };

typedef struct {
    Phrase written;
    const char *stem; /* NULL for what has no subscript. */
    Phrase subscripts[MOST_SUBSCRIPTS];
    int subscript_count;
    bool is_run, is_string;
    int first; /* Of a run, which has lost its last subscript. */
    Phrase last;
} Term;

typedef ARRAY(Term) Terms;

bool terms_read(Description *description, Phrase tokens, Terms *terms, Error *err);
/* Says where dots may stand, and returns false. */
bool terms_refuse_dots(const Description *description, const InputToken *dots, Error *err);
bool subscript_is_next(Phrase a, Phrase b);
