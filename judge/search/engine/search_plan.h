/* The lanes and goals of a search, of which the parent and each worker have a copy. */
#pragma once

#include "search/engine/budget.h"
#include "search/engine/evidence.h"
#include "search/engine/sources.h"

/* One source of inputs, and its part of the work. */
typedef struct {
    InputSource source;
    int share; /* Of the time or, if there is one, of the count. */
    Objective
        watch; /* Optional. It sees each valid input first, and passes on those that it scores. */
    /* A lane that needs a build of its own waits until the one before has had so many inputs. Such
     * late lanes have every second worker, so that the others search while those compile. */
    int64_t head_start;
    /* Unless this is 0, its inputs are no new ones. They are not counted, and a search with a count
     * takes so many of them. */
    int64_t repeats;
    bool is_held; /* It gets no job for now. */
    /* Optional, in a worker, with the source's context: that input's evaluation is complete. */
    void (*finish)(void *context, int64_t index, const Evaluation *evaluation);

    int64_t quota, issued, made, job_size, spent, spent_on_first;
    bool has_ended;
} Lane;

/* The search keeps the input that scores highest for it. */
typedef struct {
    Objective objective;
    Score score;  /* The one to beat. */
    Score enough; /* Once it has this, it is settled. */
    Evaluation best;
    int64_t gains; /* How often it has been beaten. */
} Goal;

typedef struct {
    Oracle *oracle;
    Budget budget;
    int64_t count; /* Inputs; 0 for no limit. */
    /* The first lane's inputs follow from their numbers alone, and its results are taken in that
     * order. So which of them is found does not depend on the number of workers. */
    ARRAY(Lane) lanes;
    Objective stop; /* Optional. The first input that it scores ends the search, as its finding. */
    ARRAY(Goal) goals;
    size_t goals_sought; /* It ends when the first so many are settled, unless this is 0. */
    double reserve; /* The share of the time that is left to the caller, once a goal has gained. */
    bool is_local;  /* It has no workers, and shows no progress. */
    /* Optional, in a worker that is about to exit. */
    void (*leave)(void *context);
    void *context;
    /* Optional, before each job is given out. It may hold lanes, end them or change their parts. */
    void (*steer)(void *steering);
    void *steering;

    Evidence *evidence; /* It is added to. May be NULL. */
    Evidence notes;     /* In a worker, since its last reply. A watch may add to them. */
    bool has_finding;
    Evaluation finding;
} Search;

static inline bool goal_is_settled(const Goal *goal)
{
    return goal->score >= goal->enough;
}
