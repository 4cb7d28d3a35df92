/* The first valid draw may be tiny: validators tend to accept small inputs, a rule may be too hard
 * to keep in a large one, and a mixed shape may have a single row. Then more are drawn, first at
 * the size and then at ever smaller ones, and the largest valid one is taken. The effort is counted
 * in values and not in time, so that the same recipe always gives the same case. */
#include "generate/draw_planned.h"

#include "base/interrupt.h"
#include "description/validate.h"
#include "description/write.h"
#include "generate/shortfall.h"
#include "run/problem/validator.h"

#include <stdio.h>

enum {
    MOST_DRAWS = 150,      /* At the size. Each may start a validator. */
    MOST_VALUES = 4000000, /* In those draws: about a second's work. */
    HINDERED_COST = 20,    /* A hindered draw has first failed many times. */
    SIZE_STEP = 2,
    FIRST_ATTEMPT = 1000, /* Past those of `roles_generate`, so that the seeds are new. */
    TINY_PARTS = 20,      /* A case is tiny below one such part of what its line asks at least. */
};
/* The search ends at this share of the plan. */
static const double GOOD_SHARE = 0.75;

typedef struct {
    Roles *roles;
    const Recipe *recipe;
    const FillPlan *plan;
    Yardstick yardstick;
    Instance instance; /* The last that was drawn. */
    const char *hindrance;
    Case item;
    Validation validation;
    Buf objection; /* To the first draw that the validators rejected. */
    bool was_rejected;
    const char *rule; /* The first that hindered one. */
    Blob *best;
    Shortfall shortfall; /* Of the best. */
} Drawing;

static void drawing_free(Drawing *drawing)
{
    instance_free(&drawing->instance);
    case_free(&drawing->item);
    validation_free(&drawing->validation);
    buf_free(&drawing->objection);
}
DEFINE_AUTO(Drawing, drawing_free)

static bool draw_instance(Drawing *drawing, Draw draw, Error *err)
{
    if (!description_generate(drawing->plan, draw, &drawing->instance, &drawing->hindrance, err))
        return false;
    drawing->rule = drawing->rule ? drawing->rule : drawing->hindrance;
    return true;
}

static Shortfall measure(const Drawing *drawing)
{
    return shortfall_of(&drawing->yardstick, &drawing->instance, drawing->hindrance);
}

/* Makes the last draw the best, if the validators accept it. */
static bool offer(Drawing *drawing, Error *err)
{
    AUTO(Buf) text = {0};

    instance_write(&drawing->instance, &text);
    blob_take(&drawing->item.input, &text);
    if (!roles_ask_validators(drawing->roles, &drawing->item, false, &drawing->validation, err))
        return false;
    if (drawing->validation.valid) {
        blob_swap(drawing->best, &drawing->item.input);
        drawing->shortfall = measure(drawing);
    } else if (!drawing->was_rejected) {
        drawing->was_rejected = true;
        buf_set(&drawing->objection, str_trim(buf_view(&drawing->validation.said)));
    }
    return true;
}

/* What `roles_generate` gives, which is nearly always the first draw. */
static bool draw_first_valid(Drawing *drawing, Error *err)
{
    const Recipe *recipe = drawing->recipe;
    const Draw first = {recipe->family, recipe->seed, (int)recipe->size};

    if (!draw_instance(drawing, first, err))
        return false;
    drawing->yardstick = yardstick_make(drawing->plan, first, &drawing->instance);
    if (!offer(drawing, err))
        return false;
    if (!drawing->was_rejected)
        return true;
    if (!roles_generate(drawing->roles, recipe, drawing->best, err))
        return false;
    instance_free(&drawing->instance);
    drawing->instance = instance_new(drawing->plan->description);
    description_validate(&drawing->instance, blob_view(drawing->best), NULL);
    drawing->shortfall = measure(drawing);
    return true;
}

static int64_t cost_of_draw(const Drawing *drawing)
{
    int64_t values = 0;

    for (int i = 0; i < drawing->plan->description->variable_count; i++)
        values += (int64_t)drawing->instance.columns[i].count;
    return MAX(values, drawing->yardstick.reach) * (drawing->hindrance ? HINDERED_COST : 1);
}

/* Every other draw gives up the shape, which may never keep what only a validator knows. */
static bool draw_larger(Drawing *drawing, Error *err)
{
    const Recipe *recipe = drawing->recipe;
    int size = (int)recipe->size;
    int64_t spent = 0;
    Error unbuilt;

    for (int i = 0; size > 0 && drawing->shortfall.share < GOOD_SHARE; i++) {
        const Draw draw = {i % 2 ? NULL : recipe->family,
                           recipe->seed + ((int64_t)(FIRST_ATTEMPT + i) << 32), size};
        if (interrupt_pending())
            return error_interrupted(err);
        if (!draw_instance(drawing, draw, &unbuilt))
            break;
        if (measure(drawing).share > drawing->shortfall.share && !offer(drawing, err))
            return false;
        spent += cost_of_draw(drawing);
        if (i < MOST_DRAWS && spent < MOST_VALUES)
            continue;
        size -= SIZE_STEP;
        /* A hindered draw has tried the smaller sizes itself. */
        if (drawing->hindrance || (double)reach_of_size(drawing->plan, size) <
                                      drawing->shortfall.share * (double)drawing->yardstick.reach)
            break;
    }
    return true;
}

static void explain(const Drawing *drawing, Undersize *undersize)
{
    AUTO(Buf) text = {0};
    Str said = buf_view(&drawing->objection), first_line = {0};

    shortfall_print(drawing->plan, drawing->shortfall, &text);
    if (drawing->was_rejected) {
        str_split(&said, '\n', &first_line);
        buf_printf(&text, "; the validators rejected larger draws%s%.*s",
                   first_line.length ? ": " : "", STR_ARGS(first_line));
    } else if (drawing->rule) {
        buf_printf(&text, "; larger draws broke the rule %s", drawing->rule);
    } else {
        buf_append(&text, str("; the shape that was drawn, or a rule, kept it small"));
    }
    snprintf(undersize->text, sizeof undersize->text, "%s", buf_text(&text));
}

/* A rule may leave no larger input at all, a default plan is nobody's wish, and a line with a wide
 * range of sizes allows small cases. So those are only named. */
static bool is_refused(const Drawing *drawing)
{
    const PlanEntry *line = drawing->recipe->line;

    return drawing->was_rejected && !drawing->rule && !drawing->roles->problem->has_default_plan &&
           TINY_PARTS * drawing->shortfall.share * (double)drawing->yardstick.reach <
               (double)reach_of_size(drawing->plan, (int)line->size.low);
}

bool draw_planned(Roles *roles, const Recipe *recipe, Stamp kept, Blob *input, Undersize *undersize,
                  Error *err)
{
    AUTO(Drawing) drawing = {roles, recipe, recipe_fill_plan(roles->problem, recipe),
                             .item.settings = recipe->settings, .best = input};
    Stamp stamp;

    *undersize = (Undersize){0};
    if (!draw_first_valid(&drawing, err))
        return false;
    if (!shortfall_is_large(drawing.shortfall))
        return true;
    if (!stamp_blob(input, &stamp, err) ||
        (!stamp_equal(stamp, kept) && !draw_larger(&drawing, err)))
        return false;
    if (shortfall_is_large(drawing.shortfall)) {
        explain(&drawing, undersize);
        undersize->is_refused = is_refused(&drawing);
    }
    return true;
}
