#include "harness/process.h"

#include "base/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <pty.h>
#include <sched.h>
#include <seccomp.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/mount.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static void require(bool done)
{
    if (!done)
        _exit(STATUS_HOST_UNAVAILABLE);
}

static void restrict_host(HostKind host)
{
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);

    seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(mount), 0);
    if (host == HOST_WITHOUT_NAMESPACES)
        seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(clone), 1,
                         SCMP_A0(SCMP_CMP_MASKED_EQ, CLONE_NEWNS, CLONE_NEWNS));
    require(seccomp_load(filter) == 0);
}

static void write_setting(const char *path, const char *format, unsigned id)
{
    AUTO(Fd) fd = open(path, O_WRONLY);
    require(dprintf(fd, format, id, id) > 0);
}

/* In a mount namespace of its own, so that nobody else sees it. */
static void mount_small_disk(const char *folder)
{
    unsigned user = geteuid(), group = getegid();

    require(unshare(CLONE_NEWNS | (user ? CLONE_NEWUSER : 0)) == 0);
    if (user) {
        write_setting("/proc/self/setgroups", "deny", 0);
        write_setting("/proc/self/uid_map", "%u %u 1", user);
        write_setting("/proc/self/gid_map", "%u %u 1", group);
    }
    require(mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) == 0 &&
            mount("tmpfs", folder, "tmpfs", 0, "size=64k") == 0);
}

static void limit(int resource, long value)
{
    require(!value || setrlimit(resource, &(struct rlimit){(rlim_t)value, (rlim_t)value}) == 0);
}

static _Noreturn void become(Launch how, const char *const *arguments, int out, int err)
{
    int ends[2];

    require(setsid() > 0 && pipe2(ends, O_CLOEXEC) == 0);
    /* Nobody reads yet, so an input that the pipe cannot hold would wait for ever. */
    if (str(how.input).length > (size_t)fcntl(ends[1], F_GETPIPE_SZ) ||
        !fd_write(ends[1], str(how.input)))
        abort();
    dup2(how.input ? ends[0] : open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    require(pipe2(ends, O_CLOEXEC) == 0);
    dup2(how.closed_pipe ? ends[1] : out, STDOUT_FILENO);
    dup2(err, STDERR_FILENO);
    signal(SIGINT, SIG_DFL);
    require(!how.folder || chdir(how.folder) == 0);
    for (size_t i = 0; i < COUNT(how.environment) && how.environment[i]; i++)
        putenv((char *)how.environment[i]);
    if (how.small_disk)
        mount_small_disk(how.small_disk);
    if (how.plain_user && geteuid() == 0)
        require(setgroups(0, NULL) == 0 && setgid(PLAIN_USER_ID) == 0 &&
                setuid(PLAIN_USER_ID) == 0);
    if (how.host != HOST_AS_IT_IS)
        restrict_host(how.host);
    limit(RLIMIT_NOFILE, how.open_files);
    limit(RLIMIT_FSIZE, how.file_size);
    execvp(arguments[0], (char *const *)arguments);
    _exit(127);
}

Process process_start(Launch how, const char *const *arguments)
{
    Process process = {
        .err = memfd_create("err", MFD_CLOEXEC), .terminal = how.terminal, .started = clock_now()};
    AUTO(Fd) screen = 0;

    if (!how.terminal)
        process.out = memfd_create("out", MFD_CLOEXEC);
    else if (openpty(&process.out, &screen, NULL, NULL, NULL) != 0)
        abort();
    process.pid = fork();
    if (process.pid < 0)
        abort();
    if (process.pid == 0)
        become(how, arguments, screen ? screen : process.out, screen ? screen : process.err);
    return process;
}

static void drain(Fd *fd, Buf *text)
{
    lseek(*fd, 0, SEEK_SET);
    for (ssize_t got; (got = read(*fd, buf_reserve(text, 64 * KIB), 64 * KIB)) > 0;)
        buf_resize(text, text->length + (size_t)got);
    buf_resize(text, text->length);
    fd_close(fd);
}

Ending process_finish(Process process)
{
    Ending ending = {0};
    struct rusage usage;
    int status;

    if (process.terminal)
        drain(&process.out, &ending.out);
    if (wait4(process.pid, &status, 0, &usage) != process.pid)
        abort();
    ending.wall = clock_now() - process.started;
    ending.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    ending.memory_kib = usage.ru_maxrss;
    if (!process.terminal)
        drain(&process.out, &ending.out);
    drain(&process.err, &ending.err);
    return ending;
}

void ending_free(Ending *ending)
{
    buf_free(&ending->out);
    buf_free(&ending->err);
}

/* False if the process is gone. */
static bool read_stat(const char *pid, Buf *text)
{
    AUTO(Text) path = text_format("/proc/%s/stat", pid);
    Error gone;

    return is_digit(*pid) && file_read(path, MIB, text, &gone) && strrchr(buf_text(text), ')');
}

size_t process_descendants(pid_t pid, pid_t *found, size_t room)
{
    AUTO(Strings) names = {0};
    AUTO(Buf) stat = {0};
    size_t count = 0;
    Error err;

    folder_list("/proc", &names, &err);
    FOR_EACH (name, &names) {
        if (count >= room || !read_stat(*name, &stat) ||
            strtol(strrchr(buf_text(&stat), ')') + strlen(") S "), NULL, 10) != pid)
            continue;
        found[count] = (pid_t)strtol(*name, NULL, 10);
        count += 1 + process_descendants(found[count], found + count + 1, room - count - 1);
    }
    return count;
}

bool process_is_named(pid_t pid, const char *name)
{
    AUTO(Text) number = text_format("%d", pid);
    AUTO(Text) wanted = text_format("(%s)", name);
    AUTO(Buf) stat = {0};

    return read_stat(number, &stat) && strstr(buf_text(&stat), wanted);
}
