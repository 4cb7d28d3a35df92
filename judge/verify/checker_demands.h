/* What a statement demands of an output. */
#pragma once

#include "verify/checker_witness.h"

/* Each text is a sentence of the statement, or NULL. */
typedef struct {
    const char *rules[LIST_RULE_COUNT];
    const char *alphabet, *length; /* Of a word. */
    const char *optimum;           /* The Output asks for the least or the most. */
    bool has_output_section;
    bool allows_choice; /* As in "print any of them". */
    bool allows_slack;  /* As in "it need not be the shortest". */
} Demands;

/* It lives in the arena. A statement that cannot be read demands nothing. */
Demands demands_read(const Roles *roles, const WitnessSet *witnesses, Arena *arena);
