/* A forest whose edges come and go. Each call takes logarithmic time on average. */
#pragma once

#include "description/rules/key_index.h"

typedef struct {
    int32_t children[2], parent;
    bool is_flipped;
} ForestNode;

/* Zeroed, it has no edges. An edge is a key of two vertices, which may be any numbers. */
typedef struct {
    KeyIndex vertices;
    ARRAY(ForestNode) nodes; /* The first stands for none. */
    int waiting[2];          /* The last edge is added only once it matters, as it may go again. */
    int parted[2];  /* The last cut, while no edge waits: it may come back without a search. */
    bool is_rooted; /* From the first cut on. */
} Forest;

/* Whether a path joins the two. */
bool forest_joins(Forest *forest, Key ends);
/* Adds the edge, unless it would close a cycle. */
bool forest_link(Forest *forest, Key edge);
/* The edge must be there. */
void forest_cut(Forest *forest, Key edge);
void forest_free(Forest *forest);
