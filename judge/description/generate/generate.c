#include "description/generate/generate.h"

#include "base/interrupt.h"
#include "description/check.h"
#include "description/generate/fill.h"
#include "description/generate/steer.h"
#include "description/validate.h"
#include "description/write.h"

/* Where only some of several tests break a rule, the others still make an input. */
static bool drop_broken_tests(const FillPlan *plan, Instance *instance,
                              const Violations *violations)
{
    const Description *description = plan->description;

    if (plan->tests == NONE)
        return false;
    AUTO(Text) is_broken = allocate((size_t)instance_count(instance, plan->tests) + 1, 1);
    Numbers kept = {0};

    FOR_EACH (violation, violations)
        if (scope_within(description, violation->scope, plan->tests))
            is_broken[instance_outer_row(instance, violation->scope, violation->row, plan->tests)] =
                true;
    for (int row = 0; row < instance_count(instance, plan->tests); row++)
        if (!is_broken[row])
            PUSH(&kept, row);
    instance_select(instance, plan->tests, &kept);
    instance->columns[plan->tests_count].items[0] = (int64_t)kept.count;
    free(kept.items);
    return instance_has_counts(instance) && instance_check(instance, true, false, NULL);
}

/* A line that happens to be the one that ends the input would end it early. */
static bool reads_back(const Instance *instance)
{
    AUTO(Buf) text = {0};
    AUTO(Instance) again = {0};

    FOR_EACH (item, &instance->description->layout.items) {
        if (!item->last_line)
            continue;
        instance_write(instance, &text);
        again = instance_new(instance->description);
        return description_validate(&again, buf_view(&text), NULL);
    }
    return true;
}

/* `blame` gets the rule that stood in the way, if one is known. */
static bool attempt(Filler *filler, Instance *instance, Violation *blame)
{
    Violations violations = {0};

    instance_free(instance);
    *instance = instance_new(filler->description);
    filler->instance = instance;
    bool is_filled = fill_instance(filler) && steer_instance(filler);
    bool is_valid = is_filled &&
                    (instance_check(instance, true, true, &violations) ||
                     drop_broken_tests(filler->plan, instance, &violations)) &&
                    reads_back(instance);
    if (!is_filled && filler->ranges.culprit)
        *blame = (Violation){.text = filler->ranges.culprit->text,
                             .place = filler->ranges.culprit->place};
    if (violations.count)
        *blame = violations.items[0];
    free(violations.items);
    return is_valid;
}

int64_t reach_of_size(const FillPlan *plan, int size)
{
    return kit_log_scaled(size, 0, plan->largest);
}

int size_for_reach(const FillPlan *plan, int64_t reach)
{
    int low = 1, high = 100;

    while (low < high) {
        int middle = (low + high) / 2;
        if (reach_of_size(plan, middle) < reach)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static int64_t rows_in(const Instance *instance)
{
    int64_t rows = 0;

    for (int i = 0; i < instance->description->scope_count; i++)
        rows += instance_count(instance, i);
    return rows;
}

bool description_generate(const FillPlan *plan, Draw draw, Instance *instance,
                          const char **hindrance, Error *err)
{
    /* Attempts: at the size that is asked for, and in all. The rows bound the time to about a
     * second. */
    enum { AT_SIZE = 6, MOST_ATTEMPTS = 200, MOST_ROWS = 5000000, SMALL_REACH = 12 };
    const Description *description = plan->description;
    Violation blame = {.text = "its rules", .place = description->start};
    int64_t reach = kit_log_scaled(draw.size, 0, plan->largest), rows = 0;
    Shapes named;

    if (!shapes_parse(plan, draw.family, &named, err))
        return false;
    for (int tries = 0; tries < MOST_ATTEMPTS && (tries <= AT_SIZE + 2 || rows < MOST_ROWS);
         tries++) {
        Filler filler = {.plan = plan,
                         .description = description,
                         .shapes = named,
                         .size = draw.size,
                         .reach = reach + (reach < SMALL_REACH ? tries / 2 % SMALL_REACH : 0)};
        if (interrupt_pending())
            return error_interrupted(err);
        if (tries >= 2 * AT_SIZE)
            filler.shapes = (Shapes){0};
        if (tries >= AT_SIZE && (reach >= SMALL_REACH || !plan->largest)) {
            filler.size = MAX(1, draw.size - 10 * (tries - AT_SIZE + 1)) + tries % 9;
            filler.reach = kit_log_scaled(filler.size, 0, plan->largest);
        }
        kit_seed(&filler.random, (uint64_t)draw.seed, (uint64_t)tries);
        shapes_draw(plan, &filler.random, filler.reach < 3 * SMALL_REACH, &filler.shapes);
        if (tries % 2 && !(named.named & 1U << ASPECT_LABELS))
            filler.shapes.chosen[ASPECT_LABELS] = shape_named(LABEL_SHAPES, "plain");
        if (tries % 3 == 2 && !(named.named & 1U << ASPECT_VALUES))
            filler.shapes.chosen[ASPECT_VALUES] = shape_named(VALUE_SHAPES, "uniform");
        if (draw.size == 100 && !named.named && shape_is(&filler.shapes, ASPECT_SIZES, "uneven"))
            filler.shapes.chosen[ASPECT_SIZES] = shape_named(SIZE_SHAPES, "full");
        if (attempt(&filler, instance, &blame)) {
            if (hindrance)
                *hindrance = filler.reach < reach ? blame.text : NULL;
            return true;
        }
        rows += rows_in(instance);
    }
    return description_error(description, blame.place, err,
                             "no input could be built that keeps %s; the rules may contradict each "
                             "other. A promise that is this hard to keep needs a `generator`",
                             blame.text);
}

bool instance_mend(const FillPlan *plan, int64_t seed, Instance *instance)
{
    if (instance_has_counts(instance) && instance_check(instance, true, false, NULL))
        return reads_back(instance);
    AUTO(Instance) pattern = *instance;
    Filler filler = {plan, plan->description, .size = 10, .reach = 2, .pattern = &pattern};
    Violation blame;

    *instance = (Instance){0};
    kit_seed(&filler.random, (uint64_t)seed, 0);
    shapes_draw(plan, &filler.random, true, &filler.shapes);
    return attempt(&filler, instance, &blame);
}
