/* Times are microseconds in an int64_t. */
#pragma once

#include <stdint.h>
#include <time.h>

#define MILLISECOND INT64_C(1000)
#define SECOND (1000 * MILLISECOND)

static inline int64_t clock_read(clockid_t clock)
{
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return now.tv_sec * SECOND + now.tv_nsec / 1000;
}

static inline int64_t clock_now(void)
{
    return clock_read(CLOCK_MONOTONIC);
}

static inline double to_seconds(int64_t time)
{
    return (double)time / SECOND;
}

static inline double to_milliseconds(int64_t time)
{
    return (double)time / MILLISECOND;
}
