/* Which parts of a switchboard in C or C++ its compiler objects to. */
#pragma once

#include "search/switchboard/compiled_text.h"

/* Indexes of branches, which may repeat. */
typedef struct {
    ARRAY(int) copies;  /* Their own text has an error, or has led to one. */
    ARRAY(int) clashes; /* Their error may come from what else the board has. */
    ARRAY(int) frames;  /* An error is in their site, and in no copy. */
    /* They have had a template instantiated that fails. Others that need the same go unnamed. */
    ARRAY(int) instances;
} Blame;

/* From what GCC, Clang or the assembler has printed. */
Blame blame_of(const BoardText *text, Str log);
void blame_free(Blame *blame);
DEFINE_AUTO(Blame, blame_free)
