/* The shapes of one input. A family names some of them, joined by +, and the rest are drawn. */
#pragma once

#include "description/generate/fill_plan.h"
#include "gauntlet/kit.h"

/* The first six are the kit's kinds. */
typedef enum {
    ASPECT_VALUES,
    ASPECT_ORDER,
    ASPECT_TREE,
    ASPECT_GRAPH,
    ASPECT_STRING,
    ASPECT_GRID,
    ASPECT_SIZES,
    ASPECT_TESTS,
    ASPECT_LABELS,
    ASPECT_QUERIES,
    ASPECT_KINDS,
    ASPECT_RELATIONS,
    ASPECT_POINTS,
    ASPECT_FLOW,
    ASPECT_MEMBERS,
    ASPECT_STRUCTURE, /* The shapes that the rules bring: see PropertyType. */
    ASPECT_COUNT
} Aspect;

typedef struct {
    const char
        *chosen[ASPECT_COUNT]; /* NULL where it is drawn anew for each array, tree or string. */
    unsigned named;            /* A bit for each aspect that the family gave. */
} Shapes;

/* The family in which everything is drawn. */
#define MIXED_FAMILY "mixed"

bool aspect_applies(const FillPlan *plan, Aspect aspect);
/* Whether the variable and the one before it may be the coordinates of points. */
bool is_second_coordinate(const FillPlan *plan, int variable);
bool shapes_parse(const FillPlan *plan, const char *family, Shapes *shapes, Error *err);
/* The family with one aspect drawn anew, from all its shapes. */
char *family_vary(const FillPlan *plan, const char *family, KitRandom *random);
/* Settles the aspects that hold for a whole input. Small inputs lean to small values. */
void shapes_draw(const FillPlan *plan, KitRandom *random, bool is_small, Shapes *shapes);

static inline bool shape_is(const Shapes *shapes, Aspect aspect, const char *name)
{
    return shapes->chosen[aspect] && !strcmp(shapes->chosen[aspect], name);
}
