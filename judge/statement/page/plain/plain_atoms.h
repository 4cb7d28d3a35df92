/* The words, numbers and signs of a line in the notation of block.h. */
#pragma once

#include "base/text.h"

typedef enum {
    ATOM_END,
    ATOM_WORD,
    ATOM_NAME, /* Such as n, a_i, x1 or ai. */
    ATOM_NUMBER,
    ATOM_RELATION,
    ATOM_OPERATOR,
    ATOM_DASH,
    ATOM_DOTS,
    ATOM_COMMA,
    ATOM_OPEN,
    ATOM_CLOSE,
    ATOM_BAR,
    ATOM_RAISED, /* A sign that is printed above or below the line. */
    ATOM_QUOTED,
    ATOM_MARKED, /* Between dollars or backquotes. */
    ATOM_OTHER,
} AtomKind;

typedef struct {
    AtomKind kind;
    bool after_space;
    Str text; /* A quoted one has no quotes. */
} Atom;

typedef ARRAY(Atom) Atoms;

/* The list ends with an ATOM_END. The caller frees its items. */
Atoms plain_atoms(const char *text);
/* Whether the word is one of those in the list, which has spaces between them. Case is ignored. */
bool plain_is_among(Str word, const char *list);
