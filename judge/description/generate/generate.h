/* A description as a generator. */
#pragma once

#include "description/generate/fill_plan.h"
#include "description/instance.h"

/* Raise it in each release in which a draw or the default plan changes. Manifests record it, so
 * that the cases of earlier releases are kept. */
enum { DRAW_VERSION = 2 };

typedef struct {
    const char *family; /* NULL for a mixed one. */
    int64_t seed;
    int size; /* From 1 to 100. The shapes that a seed draws are the same at every size above the
                 smallest few. */
} Draw;

/* Fills a new instance. Where the rules keep it from the size, it is smaller, and `hindrance` gets
 * the rule's text; that may be NULL. Fails if there is no such family, or no input can be built. */
bool description_generate(const FillPlan *plan, Draw draw, Instance *instance,
                          const char **hindrance, Error *err);
/* Makes the instance valid, if it is not, by keeping those of its values that the rules allow. Rows
 * are cut or drawn to fit the counts. False if that fails. */
bool instance_mend(const FillPlan *plan, int64_t seed, Instance *instance);
/* The least size at which sizes reach so far above their least values. */
int size_for_reach(const FillPlan *plan, int64_t reach);

int64_t reach_of_size(const FillPlan *plan, int size);
