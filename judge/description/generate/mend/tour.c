#include "description/generate/mend/tour.h"

#include "description/generate/mend/mend_cell.h"

/* A value that has an order, or is distinct, can only move once its neighbour is out of the way. So
 * values rise from the greatest down, and fall from the least up. Every second pass goes the other
 * way, since a term such as -a turns that round. Other rows are visited from anywhere. */
Tour tour_plan(Mender *mender, const Expression *aggregate, bool rises, int pass)
{
    Tour tour = {tallied_rows(&mender->tallies, aggregate), .is_backwards = rises != pass % 2};
    Mask own = aggregate->a->variables & mender->description->scopes[aggregate->over].variables;

    for (int i = 0; own >> i; i++) {
        const VariablePlan *plan = &mender->filler->plan->variables[i];
        if (own >> i & 1 && plan->order) {
            tour.is_backwards ^= plan->order->direction < 0;
            return tour;
        }
        if (own >> i & 1 && plan->distinct && plan->distinct->outer == aggregate->scope &&
            !is_condition(aggregate->a)) {
            tour.by_rank = cells_ranking(mender, i)->rows;
            return tour;
        }
    }
    tour.is_backwards = pass % 2;
    if (!aggregate->is_positional && tour.rows.first < tour.rows.end)
        tour.start = kit_between(&mender->filler->random, 0, tour.rows.end - tour.rows.first - 1);
    return tour;
}

bool tour_visit(Mender *mender, const Expression *aggregate, const Tour *tour, int step, Wide *term)
{
    int offset = (tour->start + step) % (tour->rows.end - tour->rows.first);
    int at = tour->is_backwards ? tour->rows.end - 1 - offset : tour->rows.first + offset;

    mender->effort--;
    return tallied_term(&mender->tallies, aggregate, tour->by_rank ? tour->by_rank[at] : at, term);
}

bool tour_goes_on(const Mender *mender, const Tour *tour, int step)
{
    return step < tour->rows.end - tour->rows.first && mender->effort > 0;
}
