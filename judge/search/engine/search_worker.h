/* A worker's side of a search: it makes a job's inputs, has them validated, and scores them. */
#pragma once

#include "search/engine/search_plan.h"

typedef struct {
    size_t lane;
    int64_t first, count;
} Job;

typedef struct {
    int64_t made, time;
    bool has_ended; /* The source has no more. */
    bool has_finding, has_failed;
    Error error;
} Report;

/* `message` has a Job, the budget and the goals. `reply` gets a Report, the notes, the gains and
 * any finding. `current` holds each input in turn, and `differed` is as for search_is_spoilt. */
void search_do_job(Search *search, int64_t differed, Evaluation *current, Str message, Buf *reply);

int64_t search_count_differed(const Search *search);
/* Whether it must start again. `differed` is the count when it started. */
bool search_is_spoilt(const Search *search, int64_t differed);
