/* Starting a run as a fork of a waiting copy of the program; fork_server.c is the other end.
 *
 * The fork is our child, not the template's, so it is watched and measured like any other run. The
 * template is the contestant's process, so nothing that it says is trusted. */
#include "run/sandbox/launcher/template.h"

#include "base/clock.h"
#include "run/sandbox/launcher/fork_protocol.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 2 };

void template_close(Template *template)
{
    if (template->pid > 0) {
        syscall(SYS_kill, -template->pid, SIGKILL);
        while (waitpid(-template->pid, NULL, 0) > 0)
            continue;
    }
    if (template->channel > 0)
        close(template->channel);
    template->pid = template->channel = 0;
}

static bool open_template(Template *template, const Launcher *launcher, const RunLimits *limits,
                          char **arguments)
{
    struct timeval patience = {PATIENCE_SECONDS, 0};
    int ends[2], null = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, MOST_PASSED_FDS + 1);
    char greeting;

    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) == 0) {
        template->channel = ends[0];
        template->limits = *limits;
        setsockopt(ends[0], SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
        setsockopt(ends[0], SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
        template->pid =
            spawn_program(launcher, limits, arguments, (int[]){null, null, -1, ends[1]}, 4, true);
        close(ends[1]);
    }
    close(null);
    return template->pid > 0 && recv(template->channel, &greeting, 1, 0) == 1;
}

static pid_t ask_for_fork(const Template *template, TemplateRequest key, char **arguments,
                          const int *fds)
{
    static char request[sizeof key + MOST_ARGUMENT_BYTES];
    char *end = mempcpy(request, &key, sizeof key);
    siginfo_t child;
    int32_t pid;

    for (; *arguments; arguments++)
        end = stpcpy(end, *arguments) + 1;
    if (!packet_send(template->channel, request, (size_t)(end - request), fds, 2) ||
        recv(template->channel, &pid, sizeof pid, 0) != sizeof pid || pid <= 0 ||
        pid == template->pid || waitid(P_PID, (id_t)pid, &child, WEXITED | WNOHANG | WNOWAIT) != 0)
        return -1;
    return pid;
}

/* Of its times, a template holds only the whole seconds of its RLIMIT_CPU. */
static bool template_suits(const Template *template, const RunLimits *limits)
{
    RunLimits held;

    memcpy(&held, &template->limits, sizeof held);
    held.wall = limits->wall;
    if (!held.cpu == !limits->cpu && held.cpu / SECOND == limits->cpu / SECOND)
        held.cpu = limits->cpu;
    return memcmp(&held, limits, sizeof held) == 0;
}

pid_t template_fork(Template *template, const Launcher *launcher, const RunLimits *limits,
                    char **arguments, const int *fds)
{
    enum { MOST_FAILURES = 3 };
    pid_t pid = -1;

    if (template->failures >= MOST_FAILURES)
        return -1;
    if (!template_suits(template, limits))
        template_close(template);
    spawn_reset_log();
    if (template->pid || open_template(template, launcher, limits, arguments))
        pid = ask_for_fork(template, launcher->setup.fork_key, arguments, fds);
    if (pid < 0) {
        template->failures++;
        template_close(template);
    }
    return pid;
}
