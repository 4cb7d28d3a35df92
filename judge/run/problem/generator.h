/* Asking a problem's generator for inputs. */
#pragma once

#include "description/instance.h"
#include "run/problem/roles.h"

/* How to make one case. */
typedef struct {
    const char *family; /* Or NULL. */
    int64_t seed, size;
    Strings arguments; /* Borrowed. */
    CaseSettings settings;
    const PlanEntry *line; /* The line of the plan that it follows, or NULL. */
} Recipe;

void recipe_follow(Recipe *recipe, const PlanEntry *line);
/* The program that makes it; NULL if the description does. */
const ProgramSpec *recipe_generator(const Problem *problem, const Recipe *recipe);
bool recipe_is_drawn(const Problem *problem, const Recipe *recipe);

char *recipe_describe(const Recipe *recipe);
/* "the generator FILE", or "the description". */
char *generator_name(const Problem *problem, const Recipe *recipe);
/* The families that a kit generator lists; none for any other. */
bool roles_families(Roles *roles, Strings *families, Error *err);
/* The description, with the further rules of the recipe's line. */
const FillPlan *recipe_fill_plan(const Problem *problem, const Recipe *recipe);
/* One draw from the description, which no validator has seen. `attempt` counts those before it that
 * a validator has rejected. */
bool recipe_draw(const Problem *problem, const Recipe *recipe, int attempt, Instance *instance,
                 Blob *input, Error *err);
/* What a description generates, the validators have accepted. */
bool roles_generate(Roles *roles, const Recipe *recipe, Blob *input, Error *err);

/* After that: the line's `answer_file`, or NULL if the generator has written none. */
const Blob *roles_generated_answer(const Roles *roles, const Recipe *recipe);

/* Has the kit's programs generate these inputs and solve them, in one batch each. It changes no
 * result, and makes asking for them quick. False if that has not worked. */
bool roles_work_ahead(Roles *roles, const Recipe *recipes, size_t count);
