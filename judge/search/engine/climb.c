#include "search/engine/climb.h"

#include "search/engine/editor.h"

#include <math.h>

static bool start(Climb *climb, int64_t index, Evaluation *made, Error *err)
{
    if (!climb->start.make(climb->start.context, index, &climb->current, err))
        return false;
    if (climb->current.standing == INPUT_NONE)
        return true;
    evaluation_derive(made, &climb->current, blob_view(&climb->current.item.input));
    climb->is_under_way = true;
    climb->current_height = -INFINITY;
    climb->steps_left = climb->steps;
    /* A search with a count must not depend on the clock. */
    climb->end = climb->search->count ? INT64_MAX : climb->search->budget.now() + CLIMB_TIME;
    return true;
}

static bool make_step(void *context, int64_t index, Evaluation *made, Error *err)
{
    Climb *climb = context;
    KitRandom random;

    if (!climb->is_under_way)
        return start(climb, index, made, err);
    evaluation_derive(made, &climb->current, blob_view(&climb->current.item.input));
    if (!climb->steps_left-- || climb->current_height == INFINITY ||
        climb->search->budget.now() > climb->end) {
        climb->is_under_way = false;
        return true;
    }
    made->maker = "edits of another input";
    kit_seed(&random, (uint64_t)climb->seed, (uint64_t)index);
    return editor_vary(climb->search->oracle, &made->item.input, &random, NULL, err);
}

static bool watch_step(void *context, Evaluation *step, Score *passed, Error *err)
{
    Climb *climb = context;
    Score height;

    *passed = !climb->is_under_way;
    if (!climb->is_under_way)
        return true;
    if (!climb->height.score(climb->height.context, step, &height, err))
        return false;
    if (height >= climb->current_height) {
        climb->current_height = height;
        evaluation_copy(&climb->current, step);
    }
    return true;
}

Lane climb_lane(Climb *climb, int share, int64_t head_start)
{
    return (Lane){
        {make_step, climb}, share, {watch_step, .context = climb}, .head_start = head_start};
}

void climb_free(Climb *climb)
{
    evaluation_free(&climb->current);
}
