/* Varying and simplifying the numbers that may pass 64 bits. The results may need mending. */
#pragma once

#include "description/edit/hints.h"
#include "description/instance.h"
#include "gauntlet/kit.h"

/* `index` is a VARIABLE_BIG, or its length, that has values. `hints` may be NULL. */
void big_vary(Instance *instance, int index, KitRandom *random, const Hints *hints);

/* Where simpler instances go. `begin` counts a candidate, and gives a copy to change and then
 * `finish`, or NULL if this one is not wanted. */
typedef struct {
    Instance *(*begin)(void *context);
    void (*finish)(void *context);
    void *context;
} Candidates;

void big_simplify(const Instance *instance, Candidates candidates);
