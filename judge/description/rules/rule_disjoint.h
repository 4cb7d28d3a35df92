/* disjoint(l, r) and disjoint(x1, y1, x2, y2): segments, or rectangles, that do not meet. */
#pragma once

#include "description/rules/group.h"

/* A segment or a rectangle, without its high ends. Where pieces may not touch, those are one past
 * the input's, so that two pieces break the rule just if they overlap. A segment is 1 high. */
typedef struct {
    Wide low[2], high[2];
} Piece;

static inline int disjoint_axes(const Property *property)
{
    return property->operand_count / 2;
}

/* What a piece's high ends are past the input's. */
static inline int disjoint_margin(const Property *property)
{
    return !property->letters_count;
}

/* The caller frees them. */
Piece *disjoint_pieces(const Group *group);
/* Whether two overlap; `pair` then gets their indexes, in order. Empty pieces are left out. */
bool pieces_find_overlap(const Piece *pieces, int count, int pair[2]);

PropertyCheck check_disjoint;
bool prepare_disjoint(Description *description, Property *property, Error *err);
void imply_for_disjoint(Description *description, Property *property);
