/* Where the branch that switches an edit of C or C++ can stand. */
#pragma once

#include "search/edits/edit.h"
#include "search/switchboard/compiled_facts.h"

typedef enum {
    SITE_VALUE, /* An expression. */
    SITE_RUN,   /* Statements in a row. */
    SITE_REST,  /* All up to the end of their block, so that they may declare names. */
    SITE_GAP,   /* A place between the statements of a block. */
} SiteForm;

typedef struct {
    SiteForm form;
    int file;
    Bytes bytes;
    const char *type;       /* What each branch of a value is cast to. */
    const SyntaxNode *node; /* Its first; or the block of a gap. */
} Site;

/* What an edit puts in one site. */
typedef struct {
    Site site;
    const char *text; /* Or NULL, for the site's own with the edit's splices. */
} Piece;

enum { MOST_PIECES = 4 };

typedef struct {
    Piece pieces[MOST_PIECES];
    int count;      /* 0 if the edit cannot be switched. */
    int64_t weight; /* About the microseconds that it adds to the compile. */
} Placement;

typedef struct {
    const TreeFacts *facts;
    ARRAY(Site) barred; /* Those whose own frame has not compiled. */
    Arena arena;
} Placer;

Placement placer_place(Placer *placer, const Edit *edit);
void placer_free(Placer *placer);
DEFINE_AUTO(Placer, placer_free)

/* In the order of the text. Of two that start together, the outer is first. 0 for the same site. */
int site_order(const Site *a, const Site *b);
/* Whether one is the other or is within it, so that a copy of the outer lacks the inner. */
bool sites_nest(const Site *a, const Site *b);
