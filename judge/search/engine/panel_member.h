/* One solution on a panel: running it, and keeping count of what it has been through. */
#pragma once

#include "search/engine/subject.h"

/* Summed over all processes. */
typedef struct {
    int64_t ran;      /* To its end, or to a crash. */
    int64_t compared; /* Of those, the inputs on which its output was judged. */
    int64_t sat_out;  /* It was not asked, or ran out of the time that it was given. */
    int64_t timed_out;
    int64_t largest;           /* In bytes, of the inputs that it was compared on. */
    int64_t smallest_too_slow; /* In bytes, of those that it sat out as too slow; or 0. */
    int64_t slowest;           /* The CPU time of a run, which may have been a quick one. */
    int64_t unconfirmed;       /* Inputs on which it stood apart in no ordinary run. */
} MemberRecord;

enum { ANSWER_KINDS = 128, KEPT_QUICK_RUNS = 128 };

typedef struct {
    size_t bytes;
    int64_t largest_number; /* Among its first bytes, and only as far as a small one goes. */
} InputSize;

/* What one process knows of a member's speed. */
typedef struct {
    Pace pace;
    int64_t runs, spent;
    int64_t usual;              /* What a run costs, if the input does not make it slow. */
    int64_t seen[ANSWER_KINDS]; /* Its runs, by the kind of input and answer. */
    InputSize quick[KEPT_QUICK_RUNS];
    size_t quick_count;
    int forgiven;      /* Time-outs on small inputs that were not held against larger ones. */
    int probe_credit;  /* It falls when such an input times out too. */
    bool has_laboured; /* It has been slow on a short input, and finished. */
} MemberSpeed;

/* The same source under a runtime that starts far sooner, as CPython does than PyPy. */
typedef struct {
    Program program;
    Subject subject;
    int failures; /* Weighed against its good runs. */
    bool has_run; /* The member's latest run is its. */
} StandIn;

typedef struct {
    char *name;
    Strings copies; /* The names of other files with the same source. */
    Subject subject;
    Source source;     /* Without files, if it is not known. */
    bool is_reference; /* It is the problem's reference, or has the same source. */
    bool keeps_limit;  /* It is filed as accepted, so any time-out is a side. */
    bool has_no_limit; /* No time-out is a side: it is a reference and nothing else. */
    bool is_excused;   /* It is run no more. Set it only between searches. */

    StandIn *stand_in;           /* For quick runs on small inputs; or NULL. */
    struct MemberLedger *ledger; /* It is shared with the workers. */
    MemberSpeed speed;
    Run run;       /* On the panel's current input. */
    bool is_heard; /* That run counts. */
    Evaluation
        suspect; /* A small input that it timed out on, before that could be put down to a loop. */
} Member;

Member member_of(const char *name, Subject subject);
/* For a reference that is no solution of its own. The problem's limits do not hold for it. */
Subject subject_of_reference(Roles *roles, const Program *program);
/* Takes the program. */
void member_set_stand_in(Member *self, Program program);
/* Leaves the run in the member. It is given up after about that much CPU time, or at the limit. */
bool member_run(Member *self, RunKind kind, Evaluation *input, int64_t allowance, Error *err);
/* For its language. */
int64_t member_time_limit(const Member *self);

MemberRecord member_record(const Member *self);
/* The input of its slowest run, with its settings. False if there is none. */
bool member_slowest_input(const Member *self, Case *item);
/* Adds the panel's current input. */
void member_note(Member *self, const Case *item, bool is_compared, bool is_too_slow);
void member_note_unconfirmed(Member *self);
/* Ends what this process started. */
void member_rest(Member *self);
void member_free(Member *self);

static inline Verdict member_verdict(const Member *self)
{
    return self->run.outcome.verdict;
}
