/* What a running program uses, according to /proc. */
#include "run/sandbox/launcher/usage.h"

#include "base/clock.h"
#include "base/memory.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* Positions in /proc/PID/stat, counting from its state. */
enum { STAT_CHILDREN_USER = 13, STAT_CHILDREN_SYSTEM = 14, STAT_THREADS = 17 };
enum { DEEPEST_SCRATCH = 32 };

/* Returns the file's text, after the command's name if it holds one; "" if the task is gone. */
static const char *read_proc(pid_t task, const char *file)
{
    static char text[1024];
    char path[64];

    snprintf(path, sizeof path, "/proc/%d/task/%d/%s", task, task, file);
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t got = fd < 0 ? 0 : read(fd, text, sizeof text - 1);
    if (fd >= 0)
        close(fd);
    text[MAX(got, 0)] = '\0';
    const char *name_end = strrchr(text, ')');
    return name_end && name_end[1] ? name_end + 2 : text;
}

static int64_t field(const char *text, int index)
{
    for (; text && index; index--)
        text = strchr(text + (*text != '\0'), ' ');
    return text ? strtoll(text, NULL, 10) : 0;
}

static int64_t queued(pid_t task)
{
    return field(read_proc(task, "schedstat"), 1) / 1000;
}

static int64_t resident(pid_t task)
{
    return field(read_proc(task, "statm"), 1) * sysconf(_SC_PAGESIZE);
}

/* The next numeric entry of a folder in /proc, or 0. */
static pid_t next_id(DIR *folder)
{
    for (struct dirent *entry; folder && (entry = readdir(folder));) {
        pid_t id = (pid_t)strtol(entry->d_name, NULL, 10);
        if (id > 0)
            return id;
    }
    return 0;
}

static void add_process(Usage *usage, pid_t pid, bool scheduling)
{
    const char *stat = read_proc(pid, "stat");
    int64_t ticks = field(stat, STAT_CHILDREN_USER) + field(stat, STAT_CHILDREN_SYSTEM);
    clockid_t clock;

    usage->tasks += field(stat, STAT_THREADS);
    usage->cpu += ticks * SECOND / sysconf(_SC_CLK_TCK);
    if (clock_getcpuclockid(pid, &clock) == 0)
        usage->cpu += clock_read(clock);

    int64_t memory = resident(pid);
    if (scheduling || !memory) { /* A main thread that has exited shows no memory. */
        char path[32];
        snprintf(path, sizeof path, "/proc/%d/task", pid);
        DIR *tasks = opendir(path);
        for (pid_t task; (task = next_id(tasks));) {
            char state = read_proc(task, "stat")[0];
            usage->runnable |= state == 'R' || state == 'D';
            usage->queued += queued(task);
            memory = memory ? memory : resident(task);
        }
        if (tasks)
            closedir(tasks);
    }
    usage->memory += memory;
}

Usage usage_sample(pid_t pid, pid_t group, bool scheduling)
{
    Usage usage = {0};
    DIR *processes = group ? opendir("/proc") : NULL;

    add_process(&usage, pid, scheduling);
    for (pid_t other; (other = next_id(processes));)
        if (other != pid && other != group && getpgid(other) == group)
            add_process(&usage, other, scheduling);
    if (processes)
        closedir(processes);
    return usage;
}

int64_t usage_own_queued(void)
{
    return queued(getpid());
}

/* Takes the folder's contents off the allowance. What cannot be inspected uses all of it. */
static void charge_folder(int parent, const char *name, int depth, int64_t *allowance)
{
    int fd = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    DIR *folder = fd < 0 ? NULL : fdopendir(fd);

    if (depth > DEEPEST_SCRATCH || (!folder && errno == EACCES))
        *allowance = -1;
    for (struct dirent *entry; folder && *allowance >= 0 && (entry = readdir(folder));) {
        struct stat status;
        if (!strcmp(entry->d_name, ".") || !strcmp(entry->d_name, "..") ||
            fstatat(fd, entry->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0)
            continue;
        *allowance -= MAX(status.st_blocks * 512, 4 * KIB);
        if (S_ISDIR(status.st_mode))
            charge_folder(fd, entry->d_name, depth + 1, allowance);
    }
    if (folder)
        closedir(folder);
}

bool usage_scratch_exceeds(int64_t limit)
{
    charge_folder(AT_FDCWD, ".", 0, &limit);
    return limit < 0;
}
