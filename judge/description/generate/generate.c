#include "description/generate/generate.h"

#include "base/interrupt.h"
#include "description/check.h"
#include "description/generate/fill.h"
#include "description/generate/steer/steer.h"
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
    return plan->reaches[MAX(0, MIN(size, 100))];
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

/* The mender meets the rules about values. What is left to chance is the sizes: no array of an odd
 * length has as many 1s as -1s, and there may be room for fewer rows than the ranges show. So a
 * failed attempt is followed by one with other sizes, and later ones are ever smaller. */
enum {
    ATTEMPTS_AT_SIZE = 6,
    MOST_ATTEMPTS = 200,
    /* A failure at full size costs about a million, and half a second. */
    WORK_AT_SIZE = 1500000,
    MOST_WORK = 5000000,
    /* Sizes up to this are all tried in turn, as rules may skip some of them. */
    SMALL_REACH = 12,
};

/* `steps_down` counts the attempts that were to be smaller than the draw. */
static void prepare_attempt(Filler *filler, Draw draw, int tries, int steps_down)
{
    enum { SIZE_STEP = 10 }; /* About a third as many rows. */
    const FillPlan *plan = filler->plan;
    const unsigned named = filler->shapes.named;
    int64_t reach = reach_of_size(plan, draw.size);

    filler->size = draw.size;
    filler->reach = reach;
    if (reach < SMALL_REACH) {
        filler->reach += tries / 2 % SMALL_REACH;
    } else if (tries >= ATTEMPTS_AT_SIZE / 2) {
        filler->size = MIN(filler->size, 99); /* At 100, sizes are their greatest. */
        filler->reach -= tries - ATTEMPTS_AT_SIZE / 2 + 1;
    }
    if (steps_down && (reach >= SMALL_REACH || !plan->largest)) {
        filler->size = MAX(1, draw.size - SIZE_STEP * steps_down) + tries % (SIZE_STEP - 1);
        filler->reach = reach_of_size(plan, filler->size);
    }
    if (steps_down > ATTEMPTS_AT_SIZE) /* It may be the family that the rules do not allow. */
        filler->shapes = (Shapes){0};
    kit_seed(&filler->random, (uint64_t)draw.seed, (uint64_t)tries);
    shapes_draw(plan, &filler->random, filler->reach < 3 * SMALL_REACH, &filler->shapes);
    /* The mender does not renumber vertices, and a rule such as u < v may need them in order. */
    if (tries % 2 && !(named & 1U << ASPECT_LABELS))
        filler->shapes.chosen[ASPECT_LABELS] = shape_named(LABEL_SHAPES, "plain");
    if (draw.size == 100 && !named && shape_is(&filler->shapes, ASPECT_SIZES, "uneven"))
        filler->shapes.chosen[ASPECT_SIZES] = shape_named(SIZE_SHAPES, "full");
}

typedef struct {
    bool is_built;
    int steps_down;
    Violation blame;
} Outcome;

static Outcome build(const FillPlan *plan, Draw draw, Shapes named, Instance *instance)
{
    Outcome outcome = {.blame = {.text = "its rules", .place = plan->description->start}};
    int64_t work = 0;

    for (int tries = 0; tries < MOST_ATTEMPTS && !outcome.is_built && !interrupt_pending() &&
                        (work < MOST_WORK || outcome.steps_down < 2 * ATTEMPTS_AT_SIZE);
         tries++) {
        outcome.steps_down += tries >= ATTEMPTS_AT_SIZE || work > WORK_AT_SIZE;
        Filler filler = {plan, plan->description, .shapes = named};
        prepare_attempt(&filler, draw, tries, outcome.steps_down);
        outcome.is_built = attempt(&filler, instance, &outcome.blame);
        if (outcome.is_built && filler.reach >= reach_of_size(plan, draw.size))
            outcome.steps_down = 0;
        work += filler.work;
    }
    return outcome;
}

static bool has_mended_rules(const FillPlan *plan)
{
    for (int i = 0; i < plan->description->scope_count; i++)
        if (plan->scopes[i].mended.count)
            return true;
    return false;
}

/* A large input is first tried small. Rules that contradict each other, or that leave room for only
 * a few rows, then cost a hundredth of the time. One step down may be chance, and two are not. */
static Outcome build_after_trial(const FillPlan *plan, Draw draw, Shapes named, Instance *instance)
{
    enum { TRIAL_REACH = 400, WORTH_A_TRIAL = 20 * TRIAL_REACH };

    if (has_mended_rules(plan) && reach_of_size(plan, draw.size) > WORTH_A_TRIAL) {
        Outcome trial =
            build(plan, (Draw){draw.family, draw.seed, size_for_reach(plan, TRIAL_REACH)}, named,
                  instance);
        if (!trial.is_built || trial.steps_down > 1)
            return trial;
    }
    return build(plan, draw, named, instance);
}

bool description_generate(const FillPlan *plan, Draw draw, Instance *instance,
                          const char **hindrance, Error *err)
{
    Shapes named;

    if (!shapes_parse(plan, draw.family, &named, err))
        return false;
    Outcome outcome = build_after_trial(plan, draw, named, instance);
    if (hindrance)
        *hindrance = outcome.steps_down ? outcome.blame.text : NULL;
    if (!outcome.is_built && interrupt_pending())
        return error_interrupted(err);
    return outcome.is_built ||
           description_error(plan->description, outcome.blame.place, err,
                             "no input could be built that keeps %s; the rules may contradict each "
                             "other. A promise that is this hard to keep needs a `generator`",
                             outcome.blame.text);
}

bool instance_mend(const FillPlan *plan, int64_t seed, Instance *instance)
{
    if (instance_has_counts(instance) && instance_check(instance, true, false, NULL))
        return reads_back(instance);
    AUTO(Instance) pattern = *instance;
    /* Rows that the counts add are few and small. */
    Filler filler = {plan, plan->description, .size = 10, .reach = 2, .pattern = &pattern};
    Violation blame;

    *instance = (Instance){0};
    kit_seed(&filler.random, (uint64_t)seed, 0);
    shapes_draw(plan, &filler.random, true, &filler.shapes);
    return attempt(&filler, instance, &blame);
}
