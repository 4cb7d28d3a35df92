/* The memory that the judge shares with a resident: a program that runs again and again in one
 * process. It is a file of just this size, which the program gets as descriptors 3 and 4. */
#pragma once

#include "run/sandbox/coverage_area.h"

#include <stdbool.h>

enum { RESIDENT_DESCRIPTOR = 4 };
enum { RESIDENT_INPUT = 256 << 10, RESIDENT_OUTPUT = 1 << 20, RESIDENT_LOG = 256 << 10 };
enum { RESIDENT_ARGUMENTS = 4096 }; /* fork_server.py has this too. */

/* A futex says whose turn it is, and whether the other side sleeps meanwhile. On one processor only
 * one of the two has to: the other is interrupted when it wakes the first. */
enum { TURN_JUDGE = 0, TURN_RESIDENT = 1, TURN_IS_AWAITED = 2 };

/* The status of a run that the resident broke off: to be made in a new process, or because the time
 * that the program itself had set was up. */
enum { RESIDENT_DECLINED = -1, RESIDENT_STOPPED = -2 };

typedef struct {
    int32_t status; /* What the program gave to `exit`. */
    uint32_t output_length, log_length;
    int64_t cpu;    /* Microseconds. */
    int64_t memory; /* The most bytes that the process has had, in any run. */
} ResidentReply;

typedef struct {
    uint32_t turn;
    uint32_t input_length, arguments_length;
    uint32_t is_covered; /* Standard output starts with `coverage`. */
    ResidentReply reply;
    char input[RESIDENT_INPUT], output[RESIDENT_OUTPUT], log[RESIDENT_LOG];
    char arguments[RESIDENT_ARGUMENTS]; /* For an interpreter. Each ends in a NUL. */
    _Alignas(4096) CoverageArea coverage;
} ResidentArea;

/* Returns whether the side that gets the turn must be woken. */
static inline bool turn_give(ResidentArea *area, uint32_t side)
{
    return __atomic_exchange_n(&area->turn, side, __ATOMIC_ACQ_REL) & TURN_IS_AWAITED;
}

/* Returns whether that side still has the turn. If so, sleep on `side | TURN_IS_AWAITED`. */
static inline bool turn_await(ResidentArea *area, uint32_t side)
{
    uint32_t seen = side;

    return __atomic_compare_exchange_n(&area->turn, &seen, side | TURN_IS_AWAITED, false,
                                       __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE) ||
           seen == (side | TURN_IS_AWAITED);
}
