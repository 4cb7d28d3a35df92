/* All that a problem's statement promises about its inputs, held against the stored cases. It runs
 * no program. */
#pragma once

#include "search/audit/bounds_promise.h"
#include "search/audit/bounds_stored.h"
#include "search/engine/budget.h"

/* It must not move once it is filled. */
typedef struct {
    Arena arena;
    StoredInputs stored;
    const Description *layout; /* It has no rules, but for the kinds of its values. */
    const char *layout_text;
    bool is_wholly_named; /* As in a NameBinding. */
    PromiseList list;     /* Those that a stored case breaks are here too. */
    PromiseList guesses;  /* Every stored case keeps these. */
    size_t cases_checked, cases_unread;
    Strings unread; /* Formulas and sentences that are not in the list. */
} Promises;

/* If there are none to be had, `why` says what stands against it. Large stored cases are left out
 * once the budget has ended. */
bool promises_read(Promises *promises, Roles *roles, Budget budget, Error *why);
/* A promise about every input, which the stored cases keep and this one breaks; or NULL. */
const Promise *promises_broken_by(const Promises *promises, Str input);
void promises_free(Promises *promises);
DEFINE_AUTO(Promises, promises_free)
