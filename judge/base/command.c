#include "base/command.h"

#include "base/blob.h"
#include "base/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#define PATIENCE (60 * SECOND)

/* In a group of its own, so that Ctrl-C cannot cut it off half way. */
static int start(char **arguments, int output, int log, pid_t *pid)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;

    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, log, STDERR_FILENO);
    int failure = posix_spawnp(pid, arguments[0], &actions, &attributes, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return failure;
}

bool command_run(Strings *arguments, Buf *output, Error *err)
{
    AUTO(Fd) printed = memfd_create("output", MFD_CLOEXEC);
    AUTO(Fd) log = memfd_create("log", MFD_CLOEXEC);
    AUTO(Blob) text = {0};
    char **vector = strings_vector(arguments);
    int status = -1;
    pid_t pid;

    if (printed < 0 || log < 0 || (errno = start(vector, printed, log, &pid)) != 0)
        return error_system(err, "cannot run %s", vector[0]);
    for (int64_t deadline = clock_now() + PATIENCE; waitpid(pid, &status, WNOHANG) == 0;
         usleep(500))
        if (clock_now() > deadline)
            kill(-pid, SIGKILL);
    if (!blob_load_fd(&text, status == 0 ? printed : log, vector[0], err))
        return false;
    buf_set(output, blob_head(&text));
    return status == 0 ||
           error_judge(err, "%s failed: %.*s", vector[0], STR_ARGS(str_trim(buf_view(output))));
}
