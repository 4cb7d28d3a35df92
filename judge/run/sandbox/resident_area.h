/* The memory that the judge shares with a resident: a program that runs again and again in one
 * process. It is a file of just this size, which the program gets as descriptors 3 and 4. */
#pragma once

#include "run/sandbox/coverage_area.h"

enum { RESIDENT_DESCRIPTOR = 4 };
enum { RESIDENT_INPUT = 256 << 10, RESIDENT_OUTPUT = 1 << 20, RESIDENT_LOG = 256 << 10 };
enum { RESIDENT_ARGUMENTS = 4096 }; /* fork_server.py has this too. */

/* A futex. Each side sleeps while it is the other's turn. */
typedef enum { TURN_JUDGE, TURN_RESIDENT } ResidentTurn;

/* The status of a run that the resident broke off, to be made in a new process. */
enum { RESIDENT_DECLINED = -1 };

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
