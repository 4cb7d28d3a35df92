/* A fallible function returns bool and takes an Error last. All of these return false. */
#pragma once

#include "base/memory.h"

/* Whose fault it is. The values are the exit statuses. */
typedef enum { ERROR_FINDING = 1, ERROR_USAGE = 2, ERROR_JUDGE = 3 } ErrorKind;

typedef struct {
    ErrorKind kind;
    int system_code; /* The errno behind an error_system; else 0. */
    char message[2048];
} Error;

void error_record(Error *err, ErrorKind kind, const char *format, ...) PRINTF(3);
void error_record_system(Error *err, const char *format, ...) PRINTF(2);
void error_record_context(Error *err, const char *format, ...) PRINTF(2);
void error_record_interrupt(Error *err);

static inline bool error_failed(void)
{
    return false;
}

/* Macros, so that compilers and analysers can see the result. */
#define error_set(err, kind, ...) (error_record(err, kind, __VA_ARGS__), error_failed())
#define error_usage(err, ...) error_set(err, ERROR_USAGE, __VA_ARGS__)
#define error_judge(err, ...) error_set(err, ERROR_JUDGE, __VA_ARGS__)
/* The judge's failure, with errno in words behind the message. */
#define error_system(err, ...) (error_record_system(err, __VA_ARGS__), error_failed())
/* Puts context in front of the message. */
#define error_wrap(err, ...) (error_record_context(err, __VA_ARGS__), error_failed())
#define error_interrupted(err) (error_record_interrupt(err), error_failed())

/* Charges an error that is already set to somebody else. */
static inline bool error_blame(Error *err, ErrorKind kind)
{
    err->kind = kind;
    return false;
}
