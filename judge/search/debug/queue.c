#include "search/debug/queue.h"

#include "base/clock.h"
#include "search/debug/priority.h"

#define SLOW_RUN (10 * MILLISECOND)
enum { MOST_BUILDS = 40 };

static bool can_join(const Footing *footing, int edit)
{
    const Edit *edits = footing->bench->edits.items;

    for (int i = 0; i < footing->base.count; i++)
        if (!switchboard_can_join(&footing->bench->board, edit, footing->base.edits[i]) ||
            edits[edit].sort.traits & EDIT_ONLY_PROBES)
            return false;
    return true;
}

typedef struct {
    int edit;
    double priority;
} Queued;

static int queued_order(const void *a, const void *b)
{
    const Queued *first = a, *second = b;
    double difference = first->priority - second->priority;

    return difference != 0 ? (difference > 0) - (difference < 0) : first->edit - second->edit;
}

/* In the units of an edit's cost. A build takes as long as thousands of quick runs, so it comes
 * after nearly all of those unless a cause calls for it. Beside slow runs it is cheap. */
static double delay_of_build(const Footing *footing, const Edit *edit)
{
    enum { IF_CALLED_FOR = 3, OTHERWISE = 6, GAIN_IF_RUNS_ARE_SLOW = 6 };

    return (edit_is_remedy(footing->bench->study, edit) ? IF_CALLED_FOR : OTHERWISE) -
           (footing->run_time > SLOW_RUN ? GAIN_IF_RUNS_ARE_SLOW : 0);
}

/* A larger array may only hide a fault, unless one has been seen to be too short. */
static bool is_called_for(const Study *study, const Edit *edit)
{
    return !(edit->sort.traits & EDIT_ENLARGES) || edit_is_remedy(study, edit);
}

EditQueue queue_of(const Footing *footing, bool builds_alone)
{
    const Workbench *bench = footing->bench;
    ARRAY(Queued) queued = {0};
    EditQueue queue = {0};
    int builds = 0;

    for (int i = 0; i < (int)bench->edits.count; i++) {
        const Edit *edit = &bench->edits.items[i];
        SwitchState state = bench->board.states[i];
        bool is_alone =
            state == SWITCH_NEEDS_BUILD || (state == SWITCH_WAITING && !workbench_has_board(bench));
        if ((is_alone ? builds_alone && !(edit->sort.traits & EDIT_ONLY_PROBES)
                      : state == SWITCH_WIRED) &&
            trail_reaches(&footing->trail, edit) && can_join(footing, i) &&
            is_called_for(bench->study, edit))
            PUSH(&queued, (Queued){i, edit_priority(bench->study, &bench->tree, edit) +
                                          (is_alone ? delay_of_build(footing, edit) : 0)});
    }
    SORT(&queued, queued_order);
    FOR_EACH (next, &queued)
        if (bench->board.states[next->edit] == SWITCH_WIRED || builds++ < MOST_BUILDS)
            PUSH(&queue, next->edit);
    free(queued.items);
    return queue;
}
