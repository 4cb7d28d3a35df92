#include "base/interrupt.h"

#include "base/clock.h"

#include <errno.h>
#include <signal.h>

/* A signal can land between the test of the flag and the wait, so no wait is longer than this. */
#define LONGEST_WAIT (200 * MILLISECOND)

static volatile sig_atomic_t pending;

static void remember(int number)
{
    pending = number;
}

void interrupt_catch(void)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};

    for (size_t i = 0; i < COUNT(signals); i++) {
        struct sigaction action = {.sa_handler = remember}, before;
        sigaction(signals[i], NULL, &before);
        if (signals[i] != SIGHUP || before.sa_handler != SIG_IGN) /* Respect nohup. */
            sigaction(signals[i], &action, NULL);
    }
}

int interrupt_pending(void)
{
    return pending;
}

bool interrupt_absorb(void)
{
    if (pending != SIGINT)
        return false;
    pending = 0;
    return true;
}

bool interrupt_poll(struct pollfd *fds, size_t count, int64_t timeout, Error *err)
{
    int64_t left = timeout < 0 ? INT64_MAX : timeout;

    while (!pending) {
        int64_t wait = MIN(left, LONGEST_WAIT);
        int ready = poll(fds, count, (int)((wait + MILLISECOND - 1) / MILLISECOND));
        if (ready < 0 && errno != EINTR)
            return error_system(err, "cannot wait");
        left -= ready == 0 ? wait : 0;
        if (!pending && (ready > 0 || (ready == 0 && left == 0)))
            return true;
    }
    return error_interrupted(err);
}
