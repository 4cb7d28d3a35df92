/* Edits that move many values at once, which single changes would hardly ever add up to. */
#pragma once

#include "base/blob.h"
#include "description/generate/fill_plan.h"
#include "description/instance.h"
#include "gauntlet/kit.h"

/* Both leave the sizes alone. After false the instance is not valid, and not to be used. */

/* Adds the same amount to all the values of one number, or of all. Their differences stay. */
bool instance_shift(const FillPlan *plan, Instance *instance, KitRandom *random);
/* Folds the numbers into the few values that are nearest to 0. */
bool instance_make_tiny(const FillPlan *plan, Instance *instance, KitRandom *random);

/* Applies one of those to a text, which stays as it is if that fails. */
void input_change_all(const FillPlan *plan, typeof(instance_shift) *change, KitRandom *random,
                      Blob *input);
