/* The lane that counts through a description's small inputs, and what it has covered whole. */
#pragma once

#include "description/enumerate/enumerate.h"
#include "search/engine/search.h"

typedef struct {
    Search *search;
    const Stream *stream; /* For its settings. */

    size_t lane;
    struct Ledger *ledger;    /* It is shared with the workers. NULL unless the lane has joined. */
    Enumeration *enumeration; /* This process's own. */
    bool is_valid;            /* The latest input, by the validators. */
    bool has_quota;
    int64_t differed;  /* The count in `Shortcuts` when the ledger was begun. */
    double all_inputs; /* An estimate; 0 before there is one. */
} Counting;

bool counting_is_possible(const Oracle *oracle);
/* Set its first two fields first. It adds the lane, as the search's last, and steers the search:
 * once every valid input has passed, only lanes that repeat inputs go on, for a little. */
void counting_join(Counting *self, int share);
/* After the search: adds what it has covered to that search's evidence. */
void counting_report(const Counting *self);
void counting_close(Counting *self);
DEFINE_AUTO(Counting, counting_close)
