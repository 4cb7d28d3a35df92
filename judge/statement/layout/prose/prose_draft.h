/* A layout while it is built from the cues. Where the words leave a choice, the builder asks the
 * draft's decisions, so that one list of decisions stands for one layout. */
#pragma once

#include "statement/layout/prose/prose_counts.h"
#include "statement/layout/prose/prose_cues.h"

enum { MOST_DECISIONS = 48 };

typedef struct {
    unsigned char taken[MOST_DECISIONS];   /* 0 is the likeliest. */
    unsigned char options[MOST_DECISIONS]; /* From building. */
    bool is_blind[MOST_DECISIONS];         /* No word prefers one. */
    int count;
} Decisions;

typedef struct {
    Arena *arena;
    Decisions *decisions;
    const Cues *cues, *story;
    const Cue *cue; /* The one at hand. */
    Layout layout;
    Row known;     /* The values so far. */
    Passages held; /* They count as read once their line has values. */
    bool has_failed;

    Part *block;       /* Where the next line goes: the root, the tests or a block of an item. */
    Part *tests;       /* Or NULL. */
    Part *repeat;      /* The repetition in the block that is being described, or NULL. */
    Part *line;        /* The line that is being described, or NULL. */
    const Cue *opener; /* Of that repetition or line. */
    const Cue *filler; /* The last mention in the line. */
    const Cue *vague;  /* One in the line that does not say how many values it has. */
    const char *test_count;
    int block_lines; /* How many lines the block of an item was said to have, or 0. */
    int block_depth; /* In lists. */
} Draft;

/* One of so many options. */
int draft_choose(Draft *draft, int options);
int draft_choose_blindly(Draft *draft, int options);
Part *draft_add(Draft *draft, Part *parent, PartKind kind);
void draft_mark(Draft *draft, const Passages *read);
/* The same for one passage and for all that are held. */
void draft_confirm(Draft *draft, Passage read);
void draft_doubt(Draft *draft, const char *format, Passage words);
bool draft_knows(const Draft *draft, const Field *field);
/* Whether all the names in the formula are those of earlier single values. */
bool draft_can_count(const Draft *draft, const char *formula);
/* A count that is one name may be that of an earlier value in the other case, or of the only
 * earlier value that has no name. */
const char *draft_resolve(Draft *draft, const char *count);
/* An earlier value, for a count that the words do not give; or NULL. */
const char *draft_guess_count(Draft *draft);
/* How a count refers to it. */
const char *field_formula(const Field *field, Arena *arena);
