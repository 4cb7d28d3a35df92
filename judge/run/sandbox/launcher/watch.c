/* Watching one run. A short program ends before the first sample and costs a single poll. */
#include "run/sandbox/launcher/watch.h"

#include "base/clock.h"
#include "run/sandbox/launcher/usage.h"

#include <linux/seccomp.h>
#include <poll.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#define SAMPLE_PERIOD (5 * MILLISECOND)
/* For compilers and servers, where an overshoot decides no verdict. */
#define SLOW_SAMPLE_PERIOD (25 * MILLISECOND)
#define SCRATCH_PERIOD (100 * MILLISECOND)
/* A longer gap between samples means that the whole machine stood still. */
#define LONGEST_GAP (100 * MILLISECOND)
/* How many times its wall limit a program may wait for a processor. */
enum { PATIENCE = 30 };

typedef struct {
    const Launcher *launcher;
    Run run;
    const RunLimits *limits;
    RunFacts *facts;
    int64_t sampled, scratch_sampled; /* When. */
    int64_t elapsed, queued, own_queued_before;
    size_t logged;
    char tail[RUN_LOG_TAIL]; /* A ring. */
} Watch;

/* Returns whether there may be more. */
static bool read_log(Watch *watch)
{
    static char bytes[16384];
    ssize_t got = read(watch->launcher->log, bytes, sizeof bytes);

    for (ssize_t i = 0; i < got; i++, watch->logged++) {
        if (watch->logged < RUN_LOG_HEAD)
            watch->facts->log[watch->logged] = bytes[i];
        else if (got - i <= RUN_LOG_TAIL)
            watch->tail[(watch->logged - RUN_LOG_HEAD) % RUN_LOG_TAIL] = bytes[i];
    }
    return got == sizeof bytes;
}

static void finish_log(Watch *watch)
{
    RunFacts *facts = watch->facts;

    while (read_log(watch))
        continue;
    facts->log_length = (uint32_t)MIN(watch->logged, RUN_LOG_HEAD);
    size_t beyond = watch->logged - facts->log_length;
    for (const char *gap = RUN_LOG_GAP; beyond > RUN_LOG_TAIL && *gap; gap++)
        facts->log[facts->log_length++] = *gap;
    for (size_t i = beyond - MIN(beyond, RUN_LOG_TAIL); i < beyond; i++)
        facts->log[facts->log_length++] = watch->tail[i % RUN_LOG_TAIL];
}

/* `system` and its like share the caller's memory, and only mean to run another program. */
static void refuse_process(Watch *watch)
{
    const Launcher *launcher = watch->launcher;
    struct seccomp_notif call = {0};

    if (syscall(SYS_ioctl, launcher->listener, SECCOMP_IOCTL_NOTIF_RECV, &call,
                launcher->setup.key) != 0)
        return;
    watch->facts->refused_processes++;
    watch->facts->refused_fork |= call.data.nr == SYS_clone && !(call.data.args[0] & CLONE_VM);
#ifdef SYS_fork
    watch->facts->refused_fork |= call.data.nr == SYS_fork;
#endif
    syscall(SYS_ioctl, launcher->listener, SECCOMP_IOCTL_NOTIF_SEND,
            &(struct seccomp_notif_resp){.id = call.id, .error = -ENOSYS}, launcher->setup.key);
}

/* The wall limit is for programs that sleep or block. Time in the run queue is the host's doing,
 * whether the program queued or we did, while it waited for us to drain its log or to answer. A
 * program that can still run is left to the CPU limit. */
static RunStop judge_wall_time(Watch *watch, const Usage *usage)
{
    int64_t own_queued = usage_own_queued();

    if (watch->own_queued_before < 0)
        watch->own_queued_before = own_queued;
    watch->queued = MAX(watch->queued, usage->queued);
    bool needed_us = watch->logged || watch->facts->refused_processes;
    int64_t left_out = watch->queued + (needed_us ? own_queued - watch->own_queued_before : 0);
    if (watch->elapsed - left_out > watch->limits->wall && !usage->runnable)
        return STOP_WALL;
    return watch->elapsed > PATIENCE * watch->limits->wall ? STOP_STARVED : STOP_NONE;
}

static RunStop sample(Watch *watch, int64_t now)
{
    const LauncherSetup *setup = &watch->launcher->setup;
    const RunLimits *limits = watch->limits;

    watch->elapsed += MIN(now - watch->sampled, LONGEST_GAP);
    watch->sampled = now;
    bool late = limits->cpu && watch->elapsed > limits->wall / 4;
    Usage usage = usage_sample(
        watch->run.pid, setup->forks || watch->run.group != watch->run.pid ? watch->run.group : 0,
        late);
    watch->facts->memory = MAX(watch->facts->memory, usage.memory);
    if (usage.memory > limits->memory)
        return STOP_MEMORY;
    if (limits->cpu && usage.cpu > limits->cpu)
        return STOP_CPU;
    struct stat output;
    if (fstat(watch->run.output, &output) == 0 && output.st_size >= limits->file_size)
        return STOP_OUTPUT;
    if (usage.tasks > RUN_MOST_TASKS)
        return STOP_TASKS;
    if (setup->scratch_limit && now - watch->scratch_sampled > SCRATCH_PERIOD) {
        watch->scratch_sampled = now;
        if (usage_scratch_exceeds(setup->scratch_limit))
            return STOP_SCRATCH;
    }
    return late ? judge_wall_time(watch, &usage) : STOP_NONE;
}

static void kill_group(const Watch *watch)
{
    syscall(SYS_kill, -watch->run.group, SIGKILL);
}

static bool reap(Watch *watch, int options)
{
    RunFacts *facts = watch->facts;
    struct rusage usage;

    if (wait4(watch->run.pid, &facts->status, options, &usage) != watch->run.pid)
        return false;
    facts->cpu = (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * SECOND + usage.ru_utime.tv_usec +
                 usage.ru_stime.tv_usec;
    facts->memory = MAX(facts->memory, usage.ru_maxrss * KIB);
    return true;
}

bool watch_program(const Launcher *launcher, Run run, const RunLimits *limits, RunFacts *facts)
{
    enum { CHILDREN, LOG, LISTENER, CHANNEL };
    Watch watch = {launcher, run, limits, facts, run.started, run.started, .own_queued_before = -1};
    struct pollfd fds[] = {[CHILDREN] = {launcher->children, POLLIN, 0},
                           [LOG] = {launcher->log, POLLIN, 0},
                           [LISTENER] = {launcher->listener, POLLIN, 0},
                           [CHANNEL] = {LAUNCHER_CHANNEL, POLLIN, 0}};
    int64_t period = launcher->setup.forks || !limits->cpu ? SLOW_SAMPLE_PERIOD : SAMPLE_PERIOD;

    while (!facts->stop) {
        struct signalfd_siginfo signal;
        poll(fds, COUNT(fds), (int)(period / MILLISECOND));
        if (fds[LOG].revents)
            read_log(&watch);
        if (fds[LISTENER].revents & POLLIN)
            refuse_process(&watch);
        if (fds[CHILDREN].revents && read(launcher->children, &signal, sizeof signal) > 0 &&
            reap(&watch, WNOHANG))
            break;
        int64_t now = clock_now();
        if (fds[CHANNEL].revents)
            facts->stop = STOP_ASKED;
        else if (now - watch.sampled >= period)
            facts->stop = sample(&watch, now);
    }
    if (facts->stop) {
        kill_group(&watch);
        reap(&watch, 0);
    }
    facts->wall = clock_now() - run.started;
    if (launcher->setup.forks &&
        run.group == run.pid) { /* As a subreaper, we inherit whatever it left behind. */
        kill_group(&watch);
        while (waitpid(-run.pid, NULL, 0) > 0)
            continue;
    }
    finish_log(&watch);
    return !(fds[CHANNEL].revents & POLLHUP);
}
