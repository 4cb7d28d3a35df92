/* Undefined behaviour of the accepted solutions, on the stored cases and on new inputs. */
#pragma once

#include "search/audit/inquiry.h"
#include "search/engine/instrumented.h"

typedef struct Sanitized Sanitized;

/* A panelist whose language has sanitizers. */
typedef struct {
    Sanitized *owner;
    Panelist *panelist;
    Instrumented build;        /* Each process opens its own. */
    struct Progress *progress; /* It is shared with the workers. */
    bool has_hole, is_explained;

    Objection cause; /* To the input of the hole that blames it, once that is explained. */
} SanitizedPanelist;

struct Sanitized {
    Inquiry *inquiry;
    Search *search;
    size_t first_goal;
    ARRAY(SanitizedPanelist) panelists;
    Numbers order; /* Of the stored cases. */
    struct Progress *shared;
    SanitizedPanelist *current; /* Whose turn it is, in a worker. */
    size_t turns;
    Search new_inputs; /* It only holds their lanes, for their sources. */
};

/* Set its first two fields first, and do not move it afterwards. It adds late lanes, so that every
 * second worker goes on with the search's own while they compile, and a goal for each panelist. */
void sanitized_join(Sanitized *self);
/* Before each run of the search, which has that budget. */
void sanitized_begin(Sanitized *self, Budget budget);
bool sanitized_is_building(const Sanitized *self);
/* Ends what a worker has started. */
void sanitized_leave(Sanitized *self);
/* Gives all workers to the stored cases that are left, with no finding to cut a compile short. */
bool sanitized_catch_up(Sanitized *self, Budget budget, Error *err);
/* After a run: makes holes of what is new, and asks whether they object to a panelist's failure. */
bool sanitized_follow_up(Sanitized *self, Error *err);
/* At the end: what was tried and what was not. A line that explains a failure keeps no hole of its
 * own, so others may move. */
void sanitized_conclude(const Sanitized *self);
void sanitized_close(Sanitized *self);
DEFINE_AUTO(Sanitized, sanitized_close)
