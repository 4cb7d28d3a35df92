/* What running processes use. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

typedef struct {
    int64_t cpu, memory, tasks;
    int64_t queued; /* Time that its threads spent waiting for a processor. */
    bool runnable;  /* Some thread is running, or would be if the host let it. */
} Usage;

/* Of the process and, unless that is 0, the rest of the group but its leader. The last two fields
 * are filled only if `scheduling`. */
Usage usage_sample(pid_t pid, pid_t group, bool scheduling);
int64_t usage_own_queued(void);
/* Whether the current folder takes more bytes than the limit. */
bool usage_scratch_exceeds(int64_t limit);
