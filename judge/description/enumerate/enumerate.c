/* No one order of boxes suits all mistakes: some need long arrays, some many different values, and
 * some a second test. So there are several series of boxes, and the turn goes to the one whose next
 * box seems cheapest. A series ends at a box that is too large, or too poor in valid inputs. */
#include "description/enumerate/enumerate.h"

#include <math.h>

/* A dial's level is its start plus its rate for each step, in quarters. */
typedef struct {
    int start, rate;
} Growth;

static const struct {
    Growth tests, sizes, values;
    bool has_ends;
    int weight; /* Its boxes wait as if they were so many times as large. */
} SERIES[BOX_SERIES] = {
    {.tests = {400, 0}, .sizes = {400, 0}, .values = {400, 0}, .weight = 1}, /* Everything. */
    {.sizes = {2, 2}, .values = {4, 2}, .weight = 1},                        /* Even. */
    {.sizes = {4, 4}, .values = {4, 0}, .weight = 3},                        /* Long. */
    {.sizes = {4, 0}, .values = {8, 4}, .weight = 8},                        /* Wide. */
    {.sizes = {2, 2}, .values = {4, 1}, .has_ends = true, .weight = 8},
    {.tests = {4, 1}, .sizes = {2, 2}, .values = {4, 2}, .weight = 6},
};

enum { MOST_STEPS = 128 };
/* In the walk's unit of work, which is some tens of nanoseconds. */
enum { FIRST_CREDIT = 300000, CREDIT_FOR_NEW = 600, CREDIT_FOR_OLD = 4, WORK_OF_A_RUN = 300 };

/* 1, 2, 3 and so on, and from 8 on a quarter more each time. */
static int64_t dial(Growth growth, int step)
{
    int64_t value = 1;

    for (int level = (growth.start + growth.rate * step) / 4; level-- && value <= MOST_IN_A_BOX;)
        value += MAX(value / 4, 1);
    return value;
}

static bool is_known(const Enumeration *self, const InputBox *box)
{
    FOR_EACH (finished, &self->finished)
        if (!finished->is_outgrown && input_box_holds(&finished->box, box))
            return true;
    return false;
}

/* Leaves the series with a box that is no part of a finished one, or ends it. */
static void prepare(Enumeration *self, Series *series)
{
    typeof(*SERIES) *way = &SERIES[series - self->series];
    bool grows = way->sizes.rate || way->values.rate, is_new = false;

    while (!series->has_ended && (!series->box.domains || is_known(self, &series->box))) {
        int step = series->step++;
        BoxDials dials = {dial(way->tests, step), dial(way->sizes, step), dial(way->values, step),
                          way->has_ends ? 1 + step / 4 : 0};
        input_box_free(&series->box);
        series->has_ended = step >= (grows ? MOST_STEPS : 1);
        is_new = !series->has_ended && input_box_make(&self->maker, dials, &series->box);
    }
    if (!is_new)
        return;
    series->estimate = walk_estimate(&self->itinerary, &series->box);
    series->credit -= series->estimate.spent;
    series->has_ended =
        series->estimate.inputs > MOST_IN_A_BOX ||
        series->estimate.work > (double)series->credit + CREDIT_FOR_NEW * series->estimate.inputs;
}

static double cost_of(const Enumeration *self, const Series *series)
{
    return (series->estimate.inputs + series->estimate.work / WORK_OF_A_RUN) *
           SERIES[series - self->series].weight;
}

static bool begin_box(Enumeration *self)
{
    int earlier = 0;

    FOR_EACH (finished, &self->finished)
        earlier += !finished->is_outgrown;
    if (self->is_complete || earlier > MOST_EARLIER_BOXES - BOX_SERIES)
        return false;
    for (Series *series = self->series; series < self->series + BOX_SERIES; series++) {
        prepare(self, series);
        if (!series->has_ended &&
            (!self->current || cost_of(self, series) < cost_of(self, self->current)))
            self->current = series;
    }
    if (!self->current)
        return false;
    walk_start(&self->walk, &self->itinerary, &self->current->box);
    FOR_EACH (finished, &self->finished)
        if (!finished->is_outgrown)
            walk_add_earlier(&self->walk, (EarlierBox){&finished->box, NULL});
    for (Series *series = self->series; series < self->series + BOX_SERIES; series++)
        if (series->last.count)
            walk_add_earlier(&self->walk, (EarlierBox){&series->box, &series->last});
    return true;
}

static void end_box(Enumeration *self, bool is_finished)
{
    Series *series = self->current;

    /* Credit is not saved up, so that no later box can be barren for long. */
    series->credit = MIN(series->credit - self->walk.work, FIRST_CREDIT);
    series->has_ended = !is_finished;
    walk_free(&self->walk);
    self->current = NULL;
    if (!is_finished)
        return;
    FOR_EACH (finished, &self->finished)
        finished->is_outgrown |= input_box_holds(&series->box, &finished->box);
    self->is_complete = input_box_is_whole(&series->box);
    PUSH(&self->finished, (FinishedBox){series->box, .adds_inputs = series->last.count});
    series->box.domains = NULL;
    series->last.count = 0;
}

const Instance *enumeration_next(Enumeration *self)
{
    while (self->current || begin_box(self)) {
        Walk *walk = &self->walk;
        WalkResult result = walk_next(walk, self->current->credit);
        if (result != WALK_FILLED) {
            end_box(self, result == WALK_ENDED);
            continue;
        }
        if (!walk_is_valid(walk))
            continue;
        self->current->credit += walk->earlier.within ? CREDIT_FOR_OLD : CREDIT_FOR_NEW;
        if (walk->earlier.within)
            continue;
        self->count++;
        self->current->last.count = 0;
        FOR_EACH (slot, &walk->slots)
            PUSH(&self->current->last, slot->value);
        return &walk->instance;
    }
    return NULL;
}

Enumeration *enumeration_new(const FillPlan *plan)
{
    Enumeration *self = allocate(1, sizeof *self);

    box_maker_open(&self->maker, plan);
    itinerary_make(&self->itinerary, plan->description);
    for (int i = 0; i < BOX_SERIES; i++)
        self->series[i].credit = FIRST_CREDIT;
    return self;
}

void enumeration_free(Enumeration *self)
{
    if (!self)
        return;
    walk_free(&self->walk);
    for (int i = 0; i < BOX_SERIES; i++) {
        input_box_free(&self->series[i].box);
        free(self->series[i].last.items);
    }
    FOR_EACH (finished, &self->finished)
        input_box_free(&finished->box);
    free(self->finished.items);
    itinerary_free(&self->itinerary);
    box_maker_close(&self->maker);
    free(self);
}

double enumeration_estimate_all(const FillPlan *plan)
{
    Enumeration *self = enumeration_new(plan);
    Series *everything = self->series;

    prepare(self, everything);
    double inputs = !everything->has_ended && input_box_is_whole(&everything->box)
                        ? everything->estimate.inputs
                        : INFINITY;
    enumeration_free(self);
    return inputs;
}
