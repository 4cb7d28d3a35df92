/* The launcher: a tiny static program that lives inside a box, starts one program at a time and
 * watches it. A process's peak memory survives exec, so only a small parent gives true figures.
 * It already sits behind every layer of the sandbox, which a run then inherits for free. */
#include "base/clock.h"
#include "run/sandbox/landlock_abi.h"
#include "run/sandbox/launcher/template.h"
#include "run/sandbox/launcher/watch.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/wait.h>

enum { MOST_ARGUMENTS = 1024, LOG_PIPE_BYTES = 256 * 1024 };

static LauncherRequest request;
static LauncherReport report;
static Template template;
static struct stat clean_tmp;

static void report_failure(const char *step)
{
    report.failure = errno;
    report.facts.log_length = (uint32_t)snprintf(report.facts.log, RUN_LOG_HEAD, "%.4000s", step);
}

/* A folder in a tmpfs grows with each entry. */
static bool tmp_has_changed(void)
{
    struct stat now;

    return stat("/tmp", &now) != 0 || now.st_size != clean_tmp.st_size;
}

static bool prepare(Launcher *launcher)
{
    sigset_t signals;
    int log[2];

    /* Programs run as the same user; this keeps them out of our memory, where the key is. */
    prctl(PR_SET_DUMPABLE, 0);
    prctl(PR_SET_NAME, "sandbox-init");
    /* Only the end of the channel ends the launcher, so it always gets to kill its program. */
    sigfillset(&signals);
    sigprocmask(SIG_SETMASK, &signals, NULL);
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);

    launcher->listener =
        fcntl(LAUNCHER_LISTENER, F_SETFD, FD_CLOEXEC) == 0 ? LAUNCHER_LISTENER : -1;
    /* Everything received must lie above the numbers that a program gets. */
    if (fcntl(LAUNCHER_CHANNEL, F_SETFD, FD_CLOEXEC) != 0 ||
        fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, MOST_PASSED_FDS) < 0 || pipe2(log, O_CLOEXEC) != 0 ||
        dup2(log[1], STDERR_FILENO) < 0 || fcntl(log[0], F_SETFL, O_NONBLOCK) != 0)
        return false;
    syscall(SYS_fcntl, log[0], F_SETPIPE_SZ, LOG_PIPE_BYTES, launcher->setup.key);
    launcher->log = log[0];
    stat("/tmp", &clean_tmp);
    launcher->children = signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK);
    if (launcher->setup.guard == GUARD_SCOPE)
        launcher->signal_scope = landlock_ruleset(0, LANDLOCK_SCOPE_SIGNAL);
    return launcher->children >= 0 && launcher->signal_scope >= 0;
}

/* Takes the descriptors. False if the box hung up. */
static bool run(const Launcher *launcher, size_t length, const int *fds, size_t fd_count)
{
    char *arguments[MOST_ARGUMENTS + 1], *end = (char *)&request + length;
    size_t count = 0;

    for (char *at = request.arguments; at < end && count < MOST_ARGUMENTS; at += strlen(at) + 1)
        arguments[count++] = at;
    arguments[count] = NULL;
    memset(&report, 0, offsetof(LauncherReport, facts.log));

    int64_t started = clock_now();
    pid_t pid = request.kind == REQUEST_FORK && fd_count == 2
                    ? template_fork(&template, launcher, &request.limits, arguments, fds)
                    : -1;
    pid_t group = template.pid;
    if (pid < 0)
        group = pid = spawn_program(launcher, &request.limits, arguments, fds, fd_count, false);
    if (pid < 0)
        report_failure(request.arguments);
    /* Only a file can be too large. A pipe must see its end when the program closes it. */
    int output = fd_count > 1 && lseek(fds[1], 0, SEEK_CUR) >= 0 ? fds[1] : -1;
    for (size_t i = 0; i < fd_count; i++)
        if (fds[i] != output)
            close(fds[i]);
    bool connected = pid < 0 || watch_program(launcher, (Run){pid, group, output, started},
                                              &request.limits, &report.facts);
    close(output);
    report.facts.left_temporary_files = launcher->setup.has_tmp && tmp_has_changed();
    if (report.facts.stop) /* Its group was killed. */
        template_close(&template);
    return connected;
}

/* For a copy that GUARD_FILTER may end at a signal to itself. Only files can be gone back in. */
static bool run_again_if_need_be(const Launcher *launcher, size_t length, const int fds[2])
{
    const off_t starts[] = {lseek(fds[0], 0, SEEK_CUR), lseek(fds[1], 0, SEEK_CUR)};

    if (starts[0] < 0 || starts[1] < 0)
        return run(launcher, length, fds, 2);
    const int kept[] = {fcntl(fds[0], F_DUPFD_CLOEXEC, MOST_PASSED_FDS + 1),
                        fcntl(fds[1], F_DUPFD_CLOEXEC, MOST_PASSED_FDS + 1)};
    bool connected = run(launcher, length, fds, 2);
    if (connected && WIFSIGNALED(report.facts.status) && WTERMSIG(report.facts.status) == SIGSYS &&
        lseek(kept[0], starts[0], SEEK_SET) >= 0 && lseek(kept[1], starts[1], SEEK_SET) >= 0 &&
        ftruncate(kept[1], starts[1]) == 0) {
        request.kind = REQUEST_RUN;
        return run(launcher, length, kept, 2);
    }
    close(kept[0]);
    close(kept[1]);
    return connected;
}

static bool answer(const Launcher *launcher, size_t length, const int *fds, size_t fd_count)
{
    bool may_be_ended =
        request.kind == REQUEST_FORK && fd_count == 2 && launcher->setup.guard == GUARD_FILTER;

    return (may_be_ended ? run_again_if_need_be(launcher, length, fds)
                         : run(launcher, length, fds, fd_count)) &&
           packet_send(LAUNCHER_CHANNEL, &report, report_length(&report), NULL, 0);
}

int main(void)
{
    Launcher launcher = {0};
    int fds[MOST_PASSED_FDS];
    size_t fd_count;

    if (packet_receive(LAUNCHER_CHANNEL, &launcher.setup, sizeof launcher.setup, fds, &fd_count) <=
        0)
        return 1;
    int scratch = prepare(&launcher) ? open(".", O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    if (scratch < 0)
        report_failure("starting the launcher");
    if (!packet_send(LAUNCHER_CHANNEL, &report, report_length(&report), &scratch, scratch >= 0))
        return 1;

    for (;;) {
        ssize_t length = packet_receive(LAUNCHER_CHANNEL, &request, sizeof request, fds, &fd_count);
        /* A stop may arrive just after the program ended by itself. */
        if (length <= 0 ||
            (request.kind != REQUEST_STOP && !answer(&launcher, (size_t)length, fds, fd_count)))
            break;
    }
    template_close(&template);
    return 0;
}
