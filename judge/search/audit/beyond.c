/* Each step gets a share of the time that is left when it starts, so what one does not need goes to
 * those after it. The last gives the rest back to the accepted solutions. */
#include "search/audit/beyond.h"

#include "search/audit/bounds.h"
#include "search/audit/disagreements.h"
#include "search/audit/escaped.h"
#include "search/audit/slowness.h"

/* The bounds mostly need about a second, and end early. */
#define BOUNDS_SHARE 0.2
#define DISAGREEMENTS_SHARE 0.45
/* Mostly they need a fraction of a second, or a compile. */
#define SANITIZERS_SHARE 0.35
#define SLOWNESS_SHARE 0.27
#define ESCAPED_SHARE 0.7

/* Work is cut off a little before the time is up, for stopping the workers and reporting. Nothing
 * new starts a little before that, so that a late finding can still be confirmed. */
static Budget keep_within(int64_t time)
{
    Budget budget = budget_of(time);

    budget.cutoff = budget.end - MIN(time / 16, OVERTIME / 2);
    budget.end = budget.cutoff - MIN(time / 12, 2 * OVERTIME);
    return budget;
}

/* It comes first, because it says which inputs no solution may be blamed for. */
static bool search_bounds(Inquiry *inquiry, Roles *roles, Error *err)
{
    Budget budget = budget_share(inquiry->budget, BOUNDS_SHARE);

    return bounds_search(roles, inquiry->seed, budget, &inquiry->promises, inquiry->result, err) ||
           inquiry_give_up(inquiry, "the statement's bounds", err);
}

static bool sanitize_cases(Inquiry *inquiry, Disagreements *disagreements, Error *err)
{
    return sanitized_catch_up(&disagreements->sanitized, inquiry_share(inquiry, SANITIZERS_SHARE),
                              err);
}

/* A split on a doubtful input would hide a sure one with the same sides. So such inputs wait for
 * the last turn. */
static bool search_all(Inquiry *inquiry, Disagreements *disagreements, Error *err)
{
    if (inquiry->has_inputs &&
        !(disagreements_search(disagreements, inquiry_share(inquiry, DISAGREEMENTS_SHARE), err) &&
          sanitize_cases(inquiry, disagreements, err) &&
          slowness_search(inquiry, inquiry_share(inquiry, SLOWNESS_SHARE), err) &&
          escaped_search(inquiry, inquiry_share(inquiry, ESCAPED_SHARE), err) &&
          sanitize_cases(inquiry, disagreements, err)))
        return false;
    inquiry->avoids_doubt = false;
    return disagreements_search(disagreements, inquiry->budget, err);
}

bool search_beyond_cases(Roles *roles, int64_t seed, int64_t time, Verification *result, Error *err)
{
    AUTO(Inquiry) inquiry = {result, seed, .budget = keep_within(time)};
    AUTO(Disagreements) disagreements = {.inquiry = &inquiry};
    int64_t enforced = budget_enforce(inquiry.budget);
    const Observer *observer = roles->host->observer;
    Observer without_notes = *observer;

    /* The grounds say where the inputs come from. */
    without_notes.note = SILENT_OBSERVER.note;
    roles->host->observer = &without_notes;
    result->was_searched = true;
    bool is_open = search_bounds(&inquiry, roles, err) && inquiry_open(&inquiry, roles, err) &&
                   disagreements_open(&disagreements, err);
    bool done = is_open && search_all(&inquiry, &disagreements, err);
    budget_lift(enforced);
    roles->host->observer = observer;
    if (done)
        disagreements_conclude(&disagreements);
    return done || inquiry_give_up(&inquiry, "all that lies beyond the stored cases", err);
}
