#include "base/interrupt.h"

#include "base/clock.h"

#include <errno.h>
#include <signal.h>
#include <sys/time.h>

/* A signal can land between the test of the flag and the wait, so no wait is longer than this. */
#define LONGEST_WAIT (200 * MILLISECOND)

static volatile sig_atomic_t pending, is_overdue;
static int64_t deadline = INT64_MAX;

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
    if (pending)
        return pending;
    return is_overdue ? SIGALRM : 0;
}

static void notice_deadline(int number)
{
    (void)number;
    is_overdue = true;
}

/* The timer goes on ringing, for a wait that began just after it first rang. */
void interrupt_set_deadline(int64_t time)
{
    struct itimerval timer = {0};

    if (time == deadline)
        return;
    setitimer(ITIMER_REAL, &timer, NULL);
    int64_t left = (deadline = time) - clock_now();
    is_overdue = left <= 0;
    if (time == INT64_MAX || is_overdue)
        return;
    timer = (struct itimerval){{0, LONGEST_WAIT}, {left / SECOND, left % SECOND}};
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = notice_deadline}, NULL);
    setitimer(ITIMER_REAL, &timer, NULL);
}

int64_t interrupt_deadline(void)
{
    return deadline;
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

    while (!interrupt_pending()) {
        int64_t wait = MIN(left, LONGEST_WAIT);
        int ready = poll(fds, count, (int)((wait + MILLISECOND - 1) / MILLISECOND));
        if (ready < 0 && errno != EINTR)
            return error_system(err, "cannot wait");
        left -= ready == 0 ? wait : 0;
        if (!interrupt_pending() && (ready > 0 || (ready == 0 && left == 0)))
            return true;
    }
    return error_interrupted(err);
}
