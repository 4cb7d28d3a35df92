/* Starting a program: vfork, limits, exec. */
#include "run/sandbox/launcher/spawn.h"

#include "base/clock.h"
#include "run/sandbox/landlock_abi.h"

#include <endian.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/sysinfo.h>
#include <sys/wait.h>

typedef struct {
    const Launcher *launcher;
    const RunLimits *limits;
    char **arguments;
    const int *fds;
    size_t fd_count;
    bool is_template;
    int failure;
} Spawn;

/* Settles for the host's hard limit where that is lower. */
static bool limit(int resource, rlim_t value)
{
    struct rlimit range = {value, value};

    if (setrlimit(resource, &range) == 0)
        return true;
    if (getrlimit(resource, &range) != 0)
        return false;
    range.rlim_cur = range.rlim_max;
    return setrlimit(resource, &range) == 0;
}

/* The box's filter has already checked the architecture. A fork server's copies have pids that its
 * filter cannot know, so one that sends a signal is ended, and main.c runs the program anew. */
static bool filter_signals(bool is_template)
{
    enum { LOW_WORD = __BYTE_ORDER == __BIG_ENDIAN ? 4 : 0 };
    uint32_t self = (uint32_t)getpid();
    struct sock_filter code[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_tkill, 2, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_kill, 1, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_tgkill, 0, 4),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args) + LOW_WORD),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, self, 2, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, 0, 1, 0), /* Its own process group. */
        BPF_STMT(BPF_RET | BPF_K,
                 is_template ? SECCOMP_RET_KILL_PROCESS : SECCOMP_RET_ERRNO | EPERM),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog program = {sizeof code / sizeof *code, code};

    return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW,
                   &program) == 0;
}

/* Each thread gets a stack of the size of this limit, or only 2 MB if there is none. It is well
 * past the memory limit, because what is never touched is free, but no more than the host will map.
 */
static rlim_t stack_limit(const RunLimits *limits)
{
    static rlim_t mappable;
    struct sysinfo host;
    struct rlimit space;

    if (!mappable && sysinfo(&host) == 0 && getrlimit(RLIMIT_AS, &space) == 0)
        mappable = MIN((rlim_t)host.totalram * host.mem_unit / 4 * 3, space.rlim_max / 16);
    return MIN((rlim_t)(2 * limits->memory + 512 * MIB),
               MAX(mappable, (rlim_t)(limits->memory + 16 * MIB)));
}

/* Contest programs raise this limit, and Python fails if they may not. What a stack touches still
 * counts as memory. */
static bool limit_stack(const RunLimits *limits)
{
    struct rlimit range;

    if (getrlimit(RLIMIT_STACK, &range) != 0)
        return false;
    range.rlim_cur = MIN(stack_limit(limits), range.rlim_max);
    return setrlimit(RLIMIT_STACK, &range) == 0;
}

static bool confine(const Spawn *spawn)
{
    const Launcher *launcher = spawn->launcher;
    const RunLimits *limits = spawn->limits;
    sigset_t none;

    for (size_t i = 0; i < spawn->fd_count; i++)
        if (spawn->fds[i] >= 0 && dup2(spawn->fds[i], (int)(i < 2 ? i : i + 1)) < 0)
            return false;
    if (limits->log_descriptor &&
        (dup2(limits->log_descriptor, STDERR_FILENO) < 0 ||
         (limits->log_descriptor > STDERR_FILENO && close(limits->log_descriptor) != 0)))
        return false;
    if (syscall(SYS_setpgid, 0, 0, launcher->setup.key) != 0 ||
        prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || !limit(RLIMIT_FSIZE, (rlim_t)limits->file_size))
        return false;
    /* Backstops. The watcher enforces the real limits long before these. */
    if (limits->cpu && !limit(RLIMIT_CPU, (rlim_t)(limits->cpu / SECOND + 2)))
        return false;
    /* A run that may give a verdict has every processor. A fork server and a kit server stay with
     * their launcher. */
    if (spawn->fd_count == 2 || limits->log_descriptor)
        sched_setaffinity(0, sizeof launcher->setup.processors, &launcher->setup.processors);
    if (limits->address_space &&
        (!limit_stack(limits) ||
         !limit(RLIMIT_DATA, (rlim_t)limits->address_space + RUN_MOST_TASKS * stack_limit(limits))))
        return false;
    if (launcher->setup.guard == GUARD_SCOPE && landlock_enter(launcher->signal_scope) != 0)
        return false;
    if (launcher->setup.guard == GUARD_FILTER && !filter_signals(spawn->is_template))
        return false;
    sigemptyset(&none);
    return sigprocmask(SIG_SETMASK, &none, NULL) == 0;
}

static int become_program(void *context)
{
    Spawn *spawn = context;

    if (confine(spawn))
        execv(spawn->arguments[0], spawn->arguments + spawn->limits->has_own_name);
    spawn->failure = errno;
    _exit(127);
}

void spawn_reset_log(void)
{
    fcntl(STDERR_FILENO, F_SETFL, 0);
}

pid_t spawn_program(const Launcher *launcher, const RunLimits *limits, char **arguments,
                    const int *fds, size_t fd_count, bool is_template)
{
    static _Alignas(16) char stack[16384];
    Spawn spawn = {launcher, limits, arguments, fds, fd_count, is_template, 0};

    spawn_reset_log();
    /* The kernel ignores the argument that carries the key. */
    pid_t pid = clone(become_program, stack + sizeof stack, CLONE_VM | CLONE_VFORK | SIGCHLD,
                      &spawn, launcher->setup.key);
    if (pid < 0 || !spawn.failure)
        return pid;
    waitpid(pid, NULL, 0);
    errno = spawn.failure;
    return -1;
}
