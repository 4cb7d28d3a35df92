#include "run/sandbox/box.h"

#include "base/interrupt.h"
#include "run/sandbox/filter.h"
#include "run/sandbox/landlock.h"
#include "run/sandbox/landlock_abi.h"
#include "run/sandbox/mounts.h"
#include "run/sandbox/protocol.h"

#include <fcntl.h>
#include <linux/capability.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>

enum { LAUNCHER_PROGRAM = LAUNCHER_CHANNEL + 1, MOST_OPEN_FILES = 512 };

void box_policy_free(BoxPolicy *policy)
{
    strings_free(&policy->readable);
    strings_free(&policy->environment);
}

/* Leaves open only /dev/null as 0, 1 and 2, the channel and the launcher's program. */
static bool arrange_descriptors(int channel, int program, Error *err)
{
    int null = open("/dev/null", O_RDWR);
    struct rlimit files;

    program = fcntl(program, F_DUPFD, LAUNCHER_PROGRAM + 1);
    if (null < 0 || program < 0 || dup2(null, 0) < 0 || dup2(null, 1) < 0 || dup2(null, 2) < 0 ||
        dup2(channel, LAUNCHER_CHANNEL) < 0 || fcntl(LAUNCHER_CHANNEL, F_SETFD, 0) != 0 ||
        dup3(program, LAUNCHER_PROGRAM, O_CLOEXEC) < 0 || getrlimit(RLIMIT_NOFILE, &files) != 0)
        return error_system(err, "arranging descriptors");
    if (syscall(SYS_close_range, LAUNCHER_PROGRAM + 1, ~0U, 0) != 0)
        for (rlim_t fd = LAUNCHER_PROGRAM + 1; fd < files.rlim_cur; fd++)
            close((int)fd);
    return true;
}

static void limit_to(int resource, rlim_t value)
{
    struct rlimit range;

    getrlimit(resource, &range);
    range.rlim_cur = range.rlim_max = MIN(value, range.rlim_max);
    setrlimit(resource, &range);
}

/* Undoes what the judge and the user's shell set, so that every run starts alike. */
static void reset_process(void)
{
    AUTO(Fd) oom_score = open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC);

    fd_write(oom_score, str("1000"));
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    umask(022);
    /* Out of reach of signals to the judge's group, so that it lives to kill its program. */
    setpgid(0, 0);
    prctl(PR_SET_CHILD_SUBREAPER, 1);

    limit_to(RLIMIT_STACK, RLIM_INFINITY);
    limit_to(RLIMIT_AS, RLIM_INFINITY);
    limit_to(RLIMIT_CPU, RLIM_INFINITY);
    limit_to(RLIMIT_NOFILE, MOST_OPEN_FILES);
    /* 1, unlike 0, also keeps core dumps from a handler such as apport. */
    limit_to(RLIMIT_CORE, 1);
}

static bool drop_privileges(const Sandbox *sandbox, Error *err)
{
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
    struct __user_cap_data_struct held[2] = {0}, kept[2] = {0};

    /* Root needs this one to reach a cache below another user's home. Landlock still applies. */
    if (!sandbox->namespaces && geteuid() == 0 && syscall(SYS_capget, &header, held) == 0)
        kept[0].permitted = kept[0].effective = held[0].permitted & 1U << CAP_DAC_READ_SEARCH;
    return (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
            syscall(SYS_capset, &header, kept) == 0) ||
           error_system(err, "dropping privileges");
}

/* Returns only if it fails. */
static bool become_launcher(const Sandbox *sandbox, const BoxPolicy *policy, const View *view,
                            Error *err)
{
    char *arguments[] = {"sandbox-init", NULL};
    AUTO(Strings) environment = {0};

    FOR_EACH (setting, &policy->environment)
        PUSH(&environment, text_replace(*setting, "{scratch}", view->scratch));
    PUSH(&environment, text_format("HOME=%s", view->scratch));
    PUSH(&environment, text_format("TMPDIR=%s", view->scratch));

    reset_process();
    if (sandbox->namespaces && !mounts_enter(sandbox, view, err))
        return false;
    if (chdir(view->scratch) != 0)
        return error_system(err, "entering %s", view->scratch);
    if (!drop_privileges(sandbox, err) ||
        (sandbox->landlock && !landlock_confine(sandbox, view, LAUNCHER_PROGRAM, err)) ||
        (sandbox->seccomp &&
         !filter_install(buf_view(&sandbox->filters[policy->forks]), LAUNCHER_LISTENER, err)))
        return false;
    fexecve(LAUNCHER_PROGRAM, arguments, strings_vector(&environment));
    return error_system(err, "starting the launcher");
}

static _Noreturn void run_child(const Sandbox *sandbox, const BoxPolicy *policy, const View *view,
                                int channel)
{
    LauncherReport report = {0};
    LauncherSetup unread;
    Error err;

    if (arrange_descriptors(channel, sandbox->launcher, &err)) {
        channel = LAUNCHER_CHANNEL;
        become_launcher(sandbox, policy, view, &err);
    }
    report.failure = -1; /* The log says it all. */
    report.facts.log_length = (uint32_t)snprintf(report.facts.log, RUN_LOG_HEAD, "%s", err.message);
    /* Closing a socket with a packet unread would reset it, and lose the report. */
    recv(channel, &unread, sizeof unread, 0);
    packet_send(channel, &report, report_length(&report), NULL, 0);
    _exit(1);
}

static bool receive_report(Box *box, LauncherReport *report, Fd *passed, Error *err)
{
    int fds[MOST_PASSED_FDS];
    size_t fd_count;
    ssize_t got;

    do {
        if (interrupt_pending())
            return error_interrupted(err);
        got = packet_receive(box->channel, report, sizeof *report, fds, &fd_count);
    } while (got < 0 && errno == EINTR);
    if (got == 0 || (got < 0 && errno == ECONNRESET))
        return error_judge(err, "the sandbox's launcher was killed");
    if (got < 0)
        return error_system(err, "cannot hear from the sandbox");
    if (passed && fd_count)
        *passed = fds[0];
    errno = report->failure;
    if (report->failure > 0)
        return error_system(err, "cannot run %.*s", STR_ARGS(run_log(&report->facts)));
    return !report->failure || error_judge(err, "%.*s", STR_ARGS(run_log(&report->facts)));
}

static SignalGuard choose_guard(const Sandbox *sandbox)
{
    if (sandbox->namespaces)
        return GUARD_NONE;
    if (sandbox->landlock >= LANDLOCK_VERSION_WITH_SCOPES)
        return GUARD_SCOPE;
    return sandbox->seccomp ? GUARD_FILTER : GUARD_NONE;
}

static bool start_launcher(Box *box, const Sandbox *sandbox, const BoxPolicy *policy, Error *err)
{
    AUTO(View) view = {.scratch = box->scratch_path,
                       .scratch_limit = policy->scratch_limit,
                       .user = geteuid(),
                       .group = getegid()};
    LauncherSetup setup = {sandbox->key,
                           sandbox->fork_key,
                           choose_guard(sandbox),
                           policy->forks || !sandbox->seccomp,
                           sandbox->namespaces ? 0 : policy->scratch_limit,
                           sandbox->namespaces != 0,
                           sandbox->processors};
    int ends[2];

    strings_add_all(&view.readable, &sandbox->system);
    FOR_EACH (path, &policy->readable)
        view_add(&view, sandbox, *path);
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return error_system(err, "making a socket");
    box->channel = ends[0];
    AUTO(Fd) far_end = ends[1];
    if (!packet_send(box->channel, &setup, sizeof setup, NULL, 0))
        return error_system(err, "writing to a socket");

    box->launcher = (pid_t)syscall(SYS_clone, sandbox->namespaces | SIGCHLD, 0, 0, 0, 0);
    if (box->launcher == 0)
        run_child(sandbox, policy, &view, far_end);
    return box->launcher > 0 ||
           error_system(err, sandbox->namespaces ? "making namespaces" : "starting a process");
}

bool box_open(Box *box, const Sandbox *sandbox, const BoxPolicy *policy, Error *err)
{
    AUTO(Text) prefix = path_join(sandbox->folder, "box-");
    LauncherReport report;

    if (temp_folder_make(prefix, &box->scratch_path, err) &&
        start_launcher(box, sandbox, policy, err) &&
        receive_report(box, &report, &box->scratch, err))
        return true;
    box_close(box);
    return false;
}

char *box_scratch_path(const Box *box, const char *name)
{
    return text_format("/proc/self/fd/%d/%s", box->scratch, name);
}

static bool request_run(Box *box, RequestKind kind, const Strings *arguments,
                        const RunLimits *limits, const int *fds, size_t fd_count, Error *err)
{
    LauncherRequest request;
    size_t used = 0;

    memset(&request, 0, offsetof(LauncherRequest, arguments));
    request.kind = kind;
    request.limits = *limits;
    FOR_EACH (argument, arguments) {
        size_t size = strlen(*argument) + 1;
        if (size > sizeof request.arguments - used)
            return error_judge(err, "the command line of %s is too long", arguments->items[0]);
        memcpy(request.arguments + used, *argument, size);
        used += size;
    }
    return packet_send(box->channel, &request, offsetof(LauncherRequest, arguments) + used, fds,
                       fd_count) ||
           error_system(err, "cannot reach the sandbox's launcher");
}

bool box_start(Box *box, const Strings *arguments, const RunLimits *limits, const int *fds,
               size_t fd_count, Error *err)
{
    return request_run(box, REQUEST_RUN, arguments, limits, fds, fd_count, err);
}

bool box_start_forked(Box *box, const Strings *arguments, const RunLimits *limits, const int *fds,
                      size_t fd_count, Error *err)
{
    return request_run(box, REQUEST_FORK, arguments, limits, fds, fd_count, err);
}

void box_stop(Box *box)
{
    RequestKind kind = REQUEST_STOP;
    packet_send(box->channel, &kind, sizeof kind, NULL, 0);
}

bool box_wait(Box *box, RunFacts *facts, Error *err)
{
    LauncherReport report;

    if (!receive_report(box, &report, NULL, err))
        return false;
    memcpy(facts, &report.facts, offsetof(RunFacts, log) + report.facts.log_length);
    return true;
}

void box_close(Box *box)
{
    if (box->channel > 0)
        shutdown(box->channel, SHUT_RDWR); /* A worker may hold a copy of the descriptor. */
    fd_close(&box->channel);
    fd_close(&box->scratch);
    while (box->launcher > 0 && waitpid(box->launcher, NULL, 0) < 0 && errno == EINTR)
        continue;
    box->launcher = 0;
    temp_folder_remove(&box->scratch_path);
}
