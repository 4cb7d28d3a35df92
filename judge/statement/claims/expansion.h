/* One use of a shorthand, and the rules that it may stand for. */
#pragma once

#include "statement/claims/context.h"

typedef struct {
    ClaimContext *context;
    Passage passage;
    const char *arguments;
    Strings ways; /* Rules with `;` between them. The strictest come first. */
} Expansion;

typedef struct {
    const char *name;
    void (*expand)(Expansion *expansion);
} Shorthand;

void expansion_add(Expansion *expansion, const char *format, ...) PRINTF(2);
