/* Answers the program's system calls as the kernel would answer a new process. Any call that is not
 * here, and any unusual form of one that is, breaks the run off.
 *
 * The kernel is never given the program's memory to write, because a cold page would refuse it. */
#include "run/sandbox/support/resident/core.h"

#include <linux/futex.h>
#include <sys/random.h>
#include <sys/sysinfo.h>
#include <time.h>

/* malloc asks for a few bytes in every run, so they are fetched ahead. None is used twice. */
static long serve_random(const Call *call)
{
    enum { STOCK = sizeof CORE->random };
    size_t count = call->arguments[1];

    if (count > STOCK || (unsigned)call->arguments[2] & ~GRND_NONBLOCK)
        run_decline();
    if (count > CORE->random_left) {
        if (KERNEL(SYS_getrandom, (uintptr_t)CORE->random, STOCK, GRND_NONBLOCK) != STOCK)
            run_decline();
        CORE->random_left = STOCK;
    }
    CORE->random_left -= count;
    copy_bytes(memory_at(call->arguments[0]), CORE->random + CORE->random_left, count);
    return (long)count;
}

/* Processor time counts from the start of the run. */
static long serve_clock(const Call *call)
{
    enum { BILLION = 1000000000 };
    clockid_t clock = (clockid_t)call->arguments[0];
    struct timespec now = {0};

    /* While a timer runs, the process's clock moves only at the kernel's ticks. */
    clock = clock == CLOCK_PROCESS_CPUTIME_ID ? CLOCK_THREAD_CPUTIME_ID : clock;
    if (clock < 0 || KERNEL(SYS_clock_gettime, clock, (uintptr_t)&now) != 0)
        run_decline();
    if (clock == CLOCK_THREAD_CPUTIME_ID) {
        int64_t used = now.tv_sec * BILLION + now.tv_nsec - CORE->cpu_before * 1000;
        now = used > 0 ? (struct timespec){used / BILLION, used % BILLION} : (struct timespec){0};
    }
    *(struct timespec *)memory_at(call->arguments[1]) = now;
    return 0;
}

/* Programs seed their random numbers with it, so each run has another. */
static long serve_process_id(void)
{
    enum { FIRST = 2, COUNT = 1 << 22 };

    return FIRST + (long)(CORE->runs % (COUNT - FIRST));
}

/* A program may raise its stack's limit. A resident has no limit on time to tell of. */
static long serve_limit(const Call *call)
{
    const struct rlimit *wanted = memory_at(call->arguments[2]);
    struct rlimit *old = memory_at(call->arguments[3]), limit = {0};
    int resource = (int)call->arguments[1];

    if (call->arguments[0] || resource == RLIMIT_CPU ||
        KERNEL(SYS_getrlimit, resource, (uintptr_t)&limit) != 0)
        run_decline();
    if (resource == RLIMIT_STACK && CORE->run.stack_limit.rlim_cur)
        limit = CORE->run.stack_limit;
    if (wanted && (resource != RLIMIT_STACK || wanted->rlim_cur < STACK_ROOM + (1 << 20) ||
                   wanted->rlim_cur > wanted->rlim_max || wanted->rlim_max > limit.rlim_max))
        run_decline();
    if (wanted)
        CORE->run.stack_limit = *wanted;
    if (old)
        *old = limit;
    return 0;
}

/* Handlers and the mask are only noted, since a run in which a signal arises is broken off. */
static long serve_signal_action(const Call *call)
{
    const SignalAction *wanted = memory_at(call->arguments[1]);
    SignalAction *old = memory_at(call->arguments[2]);
    unsigned number = (unsigned)call->arguments[0], index = number - 1;

    if (index >= 64 || number == SIGKILL || number == SIGSTOP ||
        call->arguments[3] != sizeof(uint64_t))
        run_decline();
    SignalAction action =
        (CORE->run.handled >> index & 1 ? CORE->actions : CORE->first_actions)[index];
    if (wanted) {
        CORE->actions[index] = *wanted;
        CORE->run.handled |= UINT64_C(1) << index;
    }
    if (old)
        *old = action;
    return 0;
}

static long serve_signal_mask(const Call *call)
{
    const uint64_t *given = memory_at(call->arguments[1]), before = CORE->run.blocked;
    uint64_t *old = memory_at(call->arguments[2]);
    unsigned how = (unsigned)call->arguments[0];

    if (how > SIG_SETMASK || call->arguments[3] != sizeof before)
        run_decline();
    if (given)
        CORE->run.blocked = how == SIG_BLOCK     ? before | *given
                            : how == SIG_UNBLOCK ? before & ~*given
                                                 : *given;
    CORE->run.blocked &= ~(1U << (SIGKILL - 1) | 1U << (SIGSTOP - 1));
    if (old)
        *old = before;
    return 0;
}

/* qsort asks how much memory the machine has. */
static long serve_system_facts(const Call *call)
{
    struct sysinfo facts;

    if (KERNEL(SYS_sysinfo, (uintptr_t)&facts) != 0)
        run_decline();
    copy_bytes(memory_at(call->arguments[0]), &facts, sizeof facts);
    return 0;
}

/* There is no other thread to wake. */
static long serve_futex(const Call *call)
{
    if (((int)call->arguments[1] & FUTEX_CMD_MASK) != FUTEX_WAKE)
        run_decline();
    return 0;
}

long calls_serve(const Call *call)
{
    switch (call->number) {
    case SYS_read:
        return serve_read(call);
    case SYS_write:
        return serve_write(call);
    case SYS_readv:
    case SYS_writev:
        return serve_vector(call);
    case SYS_lseek:
        return serve_seek(call);
    case SYS_fstat:
    case SYS_newfstatat:
        return serve_status(call);
    case SYS_ioctl:
        return serve_control(call);
    case SYS_close:
        return serve_close(call);
    case SYS_open:
    case SYS_openat:
        return serve_open(call);
    case SYS_brk:
        return serve_break(call);
    case SYS_mmap:
        return serve_map(call);
    case SYS_munmap:
        return serve_unmap(call);
    case SYS_mremap:
        return serve_remap(call);
    case SYS_madvise:
    case SYS_mprotect:
        return serve_within_mapping(call);
    case SYS_getrandom:
        return serve_random(call);
    case SYS_clock_gettime:
        return serve_clock(call);
    case SYS_getpid:
    case SYS_gettid:
        return serve_process_id();
    case SYS_getuid:
    case SYS_geteuid:
    case SYS_getgid:
    case SYS_getegid:
    case SYS_sched_yield:
        return kernel_call(call);
    case SYS_prlimit64:
        return serve_limit(call);
    case SYS_rt_sigaction:
        return serve_signal_action(call);
    case SYS_rt_sigprocmask:
        return serve_signal_mask(call);
    case SYS_futex:
        return serve_futex(call);
    case SYS_sysinfo:
        return serve_system_facts(call);
    case SYS_exit:
    case SYS_exit_group:
        run_finish((int)(call->arguments[0] & 0xFF));
    default:
        run_decline();
    }
}
