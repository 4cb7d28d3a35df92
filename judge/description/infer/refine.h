/* Brings a draft nearer to what a problem's validators allow, by asking them about inputs that are
 * made for the purpose. */
#pragma once

#include "description/infer/draft.h"

typedef struct {
    bool (*accepts)(void *context, Str input);
    bool (*is_spent)(void *context); /* The draft then stays as far as it has come. */
    void *context;
} Arbiter;

/* The examples are valid inputs. False if the draft is no description. */
bool draft_refine(Draft *draft, const Examples *examples, Arbiter arbiter);
