/* The namespace layer: an empty root that holds the view, read-only, at its usual paths. */
#include "run/sandbox/mounts.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { SYSCALL_MOUNT_SETATTR = 442, RECURSIVELY = 0x8000, READ_ONLY = 1 };

static bool write_setting(const char *path, const char *text, Error *err)
{
    AUTO(Fd) fd = open(path, O_WRONLY | O_CLOEXEC);
    return (fd >= 0 && fd_write(fd, str(text))) || error_system(err, "writing %s", path);
}

static bool map_user(const View *view, Error *err)
{
    AUTO(Text) users = text_format("%u %u 1", view->user, view->user);
    AUTO(Text) groups = text_format("%u %u 1", view->group, view->group);

    return write_setting("/proc/self/setgroups", "deny", err) &&
           write_setting("/proc/self/uid_map", users, err) &&
           write_setting("/proc/self/gid_map", groups, err);
}

static bool make_read_only(const char *target, int reach)
{
    uint64_t attributes[4] = {READ_ONLY};
    struct statvfs status;

    if (syscall(SYSCALL_MOUNT_SETATTR, AT_FDCWD, target, reach, attributes, sizeof attributes) == 0)
        return true;
    /* Before Linux 5.12. A user namespace may not drop the flags that the host set. */
    return statvfs(target, &status) == 0 &&
           mount(NULL, target, NULL,
                 MS_REMOUNT | MS_BIND | MS_RDONLY |
                     (status.f_flag & (ST_NOSUID | ST_NODEV | ST_NOEXEC)),
                 NULL) == 0;
}

/* The new root is the current folder, so a path's place in it is the path without its slash. */
static bool expose(const char *path, Error *err)
{
    const char *target = path + 1;
    AUTO(Text) parent = path_parent(target);
    char link[PATH_MAX] = {0};

    if (!folder_make(parent, err))
        return false;
    if (readlink(path, link, sizeof link - 1) > 0)
        return symlink(link, target) == 0 || error_system(err, "linking %s", path);
    int made = path_is_folder(path) ? mkdir(target, 0755) : mknod(target, S_IFREG | 0444, 0);
    if ((made != 0 && errno != EEXIST) || mount(path, target, NULL, MS_BIND | MS_REC, NULL) != 0 ||
        !make_read_only(target, RECURSIVELY))
        return error_system(err, "mounting %s", path);
    return true;
}

static bool add_devices(Error *err)
{
    static const char *const links[][2] = {{"/proc/self/fd", "dev/fd"},
                                           {"fd/0", "dev/stdin"},
                                           {"fd/1", "dev/stdout"},
                                           {"fd/2", "dev/stderr"},
                                           {"/tmp", "dev/shm"}};

    for (size_t i = 0; i < COUNT(VIEW_DEVICES); i++)
        if (!expose(VIEW_DEVICES[i], err))
            return false;
    for (size_t i = 0; i < COUNT(links); i++)
        if (symlink(links[i][0], links[i][1]) != 0)
            return error_system(err, "linking /%s", links[i][1]);
    return true;
}

static bool mount_new(const char *type, const char *target, unsigned long flags,
                      const char *options, Error *err)
{
    return folder_make(target, err) &&
           (mount(type, target, type, MS_NOSUID | MS_NODEV | flags, options) == 0 ||
            error_system(err, "mounting a %s", type));
}

/* Parts of the view may lie below /tmp. They are mounted again inside the new one. */
static bool add_tmp(const char *options, Error *err)
{
    AUTO(Strings) names = {0};

    if (!folder_make("tmp", err) || !folder_list("tmp", &names, err) ||
        !mount_new("tmpfs", ".tmp", 0, options, err))
        return false;
    FOR_EACH (name, &names) {
        AUTO(Text) from = path_join("tmp", *name);
        AUTO(Text) to = path_join(".tmp", *name);
        if ((path_is_folder(from) ? mkdir(to, 0755) : mknod(to, S_IFREG | 0444, 0)) != 0 ||
            mount(from, to, NULL, MS_BIND | MS_REC, NULL) != 0 || !make_read_only(to, 0))
            return error_system(err, "mounting /%s", from);
    }
    return (mount(".tmp", "tmp", NULL, MS_MOVE, NULL) == 0 && rmdir(".tmp") == 0) ||
           error_system(err, "mounting /tmp");
}

bool mounts_enter(const Sandbox *sandbox, const View *view, Error *err)
{
    AUTO(Text) scratch_options =
        text_format("mode=0700,size=%lld,nr_inodes=16384", (long long)view->scratch_limit);

    if ((sandbox->namespaces & CLONE_NEWUSER) && !map_user(view, err))
        return false;
    if (mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) != 0)
        return error_system(err, "making the mounts private");
    if (!mount_new("tmpfs", view->scratch, 0, "mode=0755,size=1m", err))
        return false;
    if (chdir(view->scratch) != 0)
        return error_system(err, "entering the new root");
    FOR_EACH (path, &view->readable)
        if (!expose(*path, err))
            return false;
    if (!add_devices(err) || !mount_new("proc", "proc", MS_NOEXEC | MS_RDONLY, NULL, err) ||
        !mount_new("tmpfs", view->scratch + 1, 0, scratch_options, err) ||
        !add_tmp(scratch_options, err))
        return false;
    if (syscall(SYS_pivot_root, ".", ".") != 0 || umount2(".", MNT_DETACH) != 0 ||
        !make_read_only("/", 0))
        return error_system(err, "changing the root");
    return true;
}
