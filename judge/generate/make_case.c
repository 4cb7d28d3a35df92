#include "generate/make_case.h"

#include "problem/request.h"

static bool name_recipe(const Recipe *recipe, Error *err)
{
    AUTO(Text) made = recipe ? recipe_describe(recipe) : NULL;
    return made && error_wrap(err, "on the input from %s", made);
}

bool case_require_valid(Roles *roles, const Recipe *recipe, const Case *item,
                        Validation *validation, Error *err)
{
    if (!roles_validate(roles, item, false, validation, err))
        return name_recipe(recipe, err);
    AUTO(Text) made = validation->valid ? NULL : recipe_describe(recipe);
    AUTO(Text) generator = made ? generator_name(roles->problem, recipe) : NULL;
    return !made || error_set(err, ERROR_FINDING, "%s printed an invalid input for %s: %s",
                              generator, made, buf_text(&validation->said));
}

bool case_make(Roles *roles, const Recipe *recipe, unsigned steps, Case *item,
               Validation *validation, Error *err)
{
    bool validates = steps & (MAKE_VALIDATE | MAKE_MEASURE), requires = steps & MAKE_REQUIRE_VALID;

    validation->valid = false;
    if (recipe)
        item->settings = recipe->settings;
    if ((recipe && !roles_generate(roles, recipe, &item->input, err)) ||
        (requires &&
         (recipe ? recipe_generator(roles->problem, recipe) != NULL
                 : !problem_draws(roles->problem)) &&
         !case_require_valid(roles, recipe, item, validation, err)))
        return false;
    validation->valid |= requires;
    if (validates && !roles_validate(roles, item, steps & MAKE_MEASURE, validation, err))
        return name_recipe(recipe, err);
    if (!(steps & MAKE_SOLVE) || (validates && !validation->valid) || roles_solve(roles, item, err))
        return true;
    /* The reference is not to blame for an input that nobody had checked. */
    return (validates || requires || !recipe ||
            case_require_valid(roles, recipe, item, validation, err)) &&
           name_recipe(recipe, err);
}
