/* The shapes of one input. A family names some of them, joined by +, and the rest are drawn. */
#pragma once

#include "description/generate/plan.h"
#include "description/generate/shapes/graph_shapes.h"
#include "description/generate/shapes/relation_shapes.h"
#include "description/generate/shapes/string_shapes.h"
#include "description/generate/shapes/value_shapes.h"

/* An input has one shape of each. */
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
    ASPECT_TARGETS,
    ASPECT_ECHOES,
    ASPECT_FLOW,
    ASPECT_MEMBERS,
    ASPECT_STRUCTURE, /* The shapes that the rules bring: see PropertyType. */
    ASPECT_COUNT
} Aspect;

typedef struct {
    const Shape *chosen[ASPECT_COUNT]; /* NULL where each array, tree or string draws its own. */
    unsigned named;                    /* A bit for each aspect that the family gave. */
} Shapes;

/* The family in which everything is drawn. */
#define MIXED_FAMILY "mixed"

/* How likely a family is to make a program slow, the likeliest first. */
typedef enum { MENACE_KILLER, MENACE_ORDINARY, MENACE_SLIGHT, MENACE_COUNT } Menace;

bool aspect_applies(const FillPlan *plan, Aspect aspect);
/* Its table. */
const Shape *aspect_shapes(const FillPlan *plan, Aspect aspect);
/* The row of that name, or NULL. */
const Shape *shape_named(const Shape *table, const char *name);
/* One row, by the weights. */
const Shape *shape_draw(const FillPlan *plan, const Shape *table, KitRandom *random);

bool shapes_parse(const FillPlan *plan, const char *family, Shapes *shapes, Error *err);
/* The family with one aspect drawn anew, from all its shapes. */
char *family_vary(const FillPlan *plan, const char *family, KitRandom *random);
Menace family_menace(const FillPlan *plan, const char *family);
/* Settles the aspects that hold for a whole input. Small inputs lean to small values. */
void shapes_draw(const FillPlan *plan, KitRandom *random, bool is_small, Shapes *shapes);

static inline bool aspect_is_named(const Shapes *shapes, Aspect aspect)
{
    return shapes->named >> aspect & 1;
}

static inline bool shape_has(const Shapes *shapes, Aspect aspect, unsigned trait)
{
    return shapes->chosen[aspect] && (shapes->chosen[aspect]->traits & trait);
}

static inline bool shape_is(const Shapes *shapes, Aspect aspect, const char *name)
{
    return shapes->chosen[aspect] && !strcmp(shapes->chosen[aspect]->name, name);
}
