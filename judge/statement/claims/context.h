/* What the search for claims knows beyond the sentence at hand. It is the matcher's context. */
#pragma once

#include "statement/claims/claim.h"
#include "statement/grammar/match.h"

typedef ARRAY(const Field *) Referents;

typedef struct {
    const Layout *layout;
    const Sentences *sentences;
    const Claims *claims; /* Those found so far. */
    const Terminal *terminals;
    Arena *arena;
    /* Each is worked out when it is first needed. */
    struct Callings *callings;
    struct Network *network;
    struct Figure *figure;
} ClaimContext;

Matcher context_matcher(ClaimContext *context, const Sentence *sentence);
/* Whether it is in the story, the Input or the Constraints. */
bool may_be_about_input(const Sentence *sentence);
/* Whether the phrase matches in any such sentence. */
bool context_says(ClaimContext *context, const char *phrase);

/* The value that the description calls so, or NULL. */
const Field *field_of_name(const Layout *layout, Str name);
/* Those of a list with commas; none if one is unknown. */
Referents fields_of_names(const Layout *layout, Str names, Arena *arena);
/* The repetition whose rows have the value, unless those are whole tests; or NULL. */
const Part *field_rows(const Field *field);
/* How many values it has in one test, or in one line if it is an array; or NULL for one. */
const char *field_count(const Field *field);
bool field_is_string(const Field *field);

void referents_add(Referents *referents, const Field *field, Arena *arena);
/* With commas between them. */
const char *referents_names(const Referents *referents, Arena *arena);
