/* Nearby and mirrored inputs, made on an input's structure so that each is valid. */
#pragma once

#include "description/edit/hints.h"
#include "description/edit/remainders.h"
#include "description/generate/fill_plan.h"
#include "description/instance.h"
#include "gauntlet/kit.h"

void hints_free(Hints *hints);
DEFINE_AUTO(Hints, hints_free)

/* Changes the instance a little. False if no valid change was found; it is then not to be used.
 * `hints` may be NULL. */
bool instance_vary(const FillPlan *plan, Instance *instance, KitRandom *random, const Hints *hints);
/* Turns or flips it in the way of that number, from 0 to 7. False if it has no such way. Whether
 * its answer is the same is for the reference to say. */
bool instance_mirror(const FillPlan *plan, Instance *instance, int way);
