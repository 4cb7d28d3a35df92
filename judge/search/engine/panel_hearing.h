/* A panel, and one hearing of it: its members run on one input, and are sorted into sides. */
#pragma once

#include "search/engine/oracle.h"
#include "search/engine/panel_sides.h"

typedef struct {
    _Atomic bool has_only_differed;
    _Atomic int misses; /* Splits that no ordinary runs have repeated. */
} PanelLedger;

/* Which time-outs are sides, besides those of members that must keep the limit. */
typedef enum { LOOPS_NONE, LOOPS_SUSPECTED, LOOPS_ON_SMALL_INPUTS } Loops;

/* A solution that cannot take part. */
typedef struct {
    char *name, *reason;
    bool is_rejected; /* By its compiler. Else its language is missing, or the like. */
} Absentee;

/* Members that have been seen on one side, which failed or was not the largest. */
typedef struct {
    Numbers members;
    Verdict verdict;
} KnownSide;

typedef struct {
    Oracle *oracle;
    bool runs_all; /* Even a member that is dear to start gets each input that it is not slow on. */

    Members members; /* They may not move once one has run. */
    ARRAY(Absentee) absent;
    ARRAY(KnownSide) known;
    AnswerUse answers;
    char *cannot_judge; /* Why only crashes and broken limits can be found; or NULL. */

    PanelLedger *ledger; /* It is shared with the workers. */
    Evaluation current;  /* The input that the members' runs are on. */
    Split split;         /* Theirs. */
    int64_t elapsed, left_at;
} Panel;

/* Makes it the current input, with nobody heard. */
bool hearing_begin(Panel *panel, Evaluation *input, Error *err);
/* One run on the current input, which may take `allowance`. */
bool hearing_call(Panel *panel, Member *member, RunKind kind, int64_t allowance, Loops loops,
                  Error *err);
/* Sorts those that are heard into the panel's split. */
bool hearing_sort_all(Panel *panel, Error *err);
/* The same without the sides that are known already. */
bool hearing_sort(Panel *panel, Error *err);
/* Leaves that split with the evaluation. */
void hearing_record(Panel *panel, Evaluation *evaluation, bool is_ordinary);
/* All of those steps but the last, by ordinary runs. */
bool hearing_call_everybody(Panel *panel, Evaluation *input, Loops loops, Error *err);
