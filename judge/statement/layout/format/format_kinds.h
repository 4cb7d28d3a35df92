/* The forms that a query may have, where sentences and lists give them. */
#pragma once

#include "statement/layout/format/format_node.h"

typedef struct {
    Nodes lines;       /* Each starts with a literal of its own, unless there is only one. */
    const char *doubt; /* If one may be missing; else NULL. */
} QueryForms;

/* Those of the Input section, or else those of the story. */
QueryForms format_find_forms(const Sentences *sentences, Arena *arena);
/* Makes a literal of the word that starts the line. False if it starts with something else. */
bool format_lead_with_literal(Node *line, Arena *arena);
/* NULL, unless the sentences announce another number of forms or their numbers have a gap. */
const char *format_doubt_forms(const Nodes *lines, const Sentences *introduction, Arena *arena);
