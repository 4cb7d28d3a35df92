#include "base/files.h"

#include "base/hash.h"
#include "base/interrupt.h"
#include "base/output.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

void fd_close(Fd *fd)
{
    int number = errno;

    if (*fd > 0)
        close(*fd);
    *fd = 0;
    errno = number;
}

bool fd_write(int fd, Str bytes)
{
    while (bytes.length) {
        ssize_t written = write(fd, bytes.data, bytes.length);
        if (written < 0 && (errno != EINTR || interrupt_pending()))
            return false;
        bytes = str_skip(bytes, (size_t)MAX(written, 0));
    }
    return true;
}

bool file_read(const char *path, size_t limit, Buf *contents, Error *err)
{
    enum { STEP = 16 * KIB };
    AUTO(Fd) fd = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t got = -1;

    buf_resize(contents, 0);
    while (fd >= 0 && (got = read(fd, buf_reserve(contents, STEP), STEP)) > 0) {
        buf_resize(contents, contents->length + (size_t)got);
        if (contents->length > limit)
            return error_usage(err, "%s is larger than the limit of %zu KiB", path, limit / 1024);
    }
    buf_resize(contents, contents->length);
    return got == 0 || error_system(err, "cannot read %s", path);
}

bool file_create(int folder, const char *name, Str contents, unsigned mode, Error *err)
{
    AUTO(Fd) fd = openat(folder, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    return (fd >= 0 && fd_write(fd, contents)) || error_system(err, "cannot write %s", name);
}

bool file_replace(const char *path, Str contents, Error *err)
{
    AUTO(Output) output = {0};

    if (!output_open(&output, path, err))
        return false;
    if (contents.length)
        fwrite(contents.data, 1, contents.length, output.stream);
    return output_commit(&output, err);
}

bool folder_make(const char *path, Error *err)
{
    if (path_is_folder(path))
        return true;
    AUTO(Text) parent = path_parent(path);
    if (strcmp(parent, path) != 0 && !folder_make(parent, err))
        return false;
    return mkdir(path, 0777) == 0 || (errno == EEXIST && path_is_folder(path)) ||
           error_system(err, "cannot make the folder %s", path);
}

/* If there is a list for `regular` files, those that the folder itself calls so go there. */
static bool list_open_folder(int folder, Strings *names, Strings *regular)
{
    _Alignas(struct dirent64) char entries[8 * KIB];
    ssize_t got;

    if (lseek(folder, 0, SEEK_SET) < 0)
        return false;
    while ((got = getdents64(folder, entries, sizeof entries)) > 0) {
        for (ssize_t at = 0; at < got; at += ((struct dirent64 *)(entries + at))->d_reclen) {
            const char *name = entries + at + offsetof(struct dirent64, d_name);
            bool is_regular = ((struct dirent64 *)(entries + at))->d_type == DT_REG;
            if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0)
                strings_add(regular && is_regular ? regular : names, name);
        }
    }
    return got == 0;
}

bool folder_list(const char *path, Strings *names, Error *err)
{
    AUTO(Fd) folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

    if (folder < 0 || !list_open_folder(folder, names, NULL))
        return error_system(err, "cannot read the folder %s", path);
    strings_sort(names);
    return true;
}

static bool walk(const char *path, const char *prefix, Strings *names, bool *has_folders,
                 Error *err)
{
    AUTO(Strings) regular = {0};
    AUTO(Strings) others = {0};
    AUTO(Fd) folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

    if (folder < 0 || !list_open_folder(folder, &others, &regular))
        return error_system(err, "cannot read the folder %s", path);
    fd_close(&folder);
    FOR_EACH (entry, &regular)
        if (**entry != '.')
            PUSH(names, path_join(prefix, *entry));
    strings_sort(&others);
    FOR_EACH (entry, &others) {
        AUTO(Text) child = path_join(path, *entry);
        AUTO(Text) name = path_join(prefix, *entry);
        struct stat status;
        if (**entry == '.' || lstat(child, &status) != 0)
            continue;
        if (S_ISDIR(status.st_mode) && !walk(child, name, names, has_folders, err))
            return false;
        if (path_is_folder(child))
            *has_folders = true;
        else if (S_ISREG(status.st_mode) || S_ISLNK(status.st_mode))
            strings_add(names, name);
    }
    return true;
}

bool folder_survey(const char *path, Strings *names, bool *has_folders, Error *err)
{
    *has_folders = false;
    if (!walk(path, "", names, has_folders, err))
        return false;
    strings_sort(names);
    return true;
}

bool folder_walk(const char *path, Strings *names, Error *err)
{
    bool has_folders;

    return folder_survey(path, names, &has_folders, err);
}

/* Removes a subfolder after moving what it still holds up into folder. Nothing recurses, so no
 * depth of nesting can exhaust the stack or the descriptors. */
static bool flatten(int folder, const char *name, unsigned long *moved)
{
    AUTO(Strings) names = {0};

    fchmodat(folder, name, 0700, 0);
    AUTO(Fd) inner = openat(folder, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (inner < 0 || !list_open_folder(inner, &names, NULL))
        return false;
    FOR_EACH (child, &names) {
        char spare[32];
        if (unlinkat(inner, *child, 0) == 0)
            continue;
        if (errno != EISDIR)
            return false;
        fchmodat(inner, *child, 0700, 0);
        do
            snprintf(spare, sizeof spare, ".%lu", (*moved)++);
        while (faccessat(folder, spare, F_OK, AT_SYMLINK_NOFOLLOW) == 0);
        if (renameat(inner, *child, folder, spare) != 0)
            return false;
    }
    return unlinkat(folder, name, AT_REMOVEDIR) == 0;
}

bool folder_empty(int folder, Error *err)
{
    for (unsigned long moved = 0;;) {
        AUTO(Strings) names = {0};
        if (!list_open_folder(folder, &names, NULL))
            return error_system(err, "cannot empty a scratch folder");
        if (!names.count)
            return true;
        FOR_EACH (name, &names)
            if (unlinkat(folder, *name, 0) != 0 &&
                (errno != EISDIR || !flatten(folder, *name, &moved)))
                return error_system(err, "cannot remove %s from a scratch folder", *name);
    }
}

void folder_remove(const char *path)
{
    Error ignored;

    if (rmdir(path) == 0)
        return;
    AUTO(Fd) folder = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (folder >= 0 && folder_empty(folder, &ignored))
        rmdir(path);
}

bool temp_folder_make(const char *prefix, TempFolder *folder, Error *err)
{
    *folder = text_format("%sXXXXXX", prefix);
    if (mkdtemp(*folder))
        return true;
    error_record_system(err, "cannot make the folder %s", *folder);
    text_free(folder);
    return false;
}

/* A lock does not show on the other machines that share a folder, so theirs must also be old. */
static void remove_abandoned(const char *parent, const char *any, const char *own)
{
    enum { LONGEST_RUN = 7 * 24 * 3600 };
    AUTO(Strings) names = {0};
    struct stat status;
    Error unreadable;

    folder_list(parent, &names, &unreadable);
    FOR_EACH (name, &names) {
        AUTO(Text) path = path_join(parent, *name);
        AUTO(Fd) folder = text_starts_with(*name, any)
                              ? open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC)
                              : -1;
        if (folder < 0 || fstat(folder, &status) != 0)
            continue;
        bool is_own =
            text_starts_with(*name, own) || strlen(*name) == strlen(any) + strlen("XXXXXX");
        if ((is_own || time(NULL) - status.st_mtime > LONGEST_RUN) &&
            flock(folder, LOCK_EX | LOCK_NB) == 0)
            folder_remove(path);
    }
}

bool temp_folder_claim(const char *prefix, TempFolder *folder, Fd *lock, Error *err)
{
    char machine[256] = {0};

    gethostname(machine, sizeof machine - 1);
    AUTO(Text) parent = path_parent(prefix);
    AUTO(Text) own = text_format("%s%.8s-", prefix, hash_of(str(machine)).hex);
    remove_abandoned(parent, path_name(prefix), path_name(own));
    /* Another run may take it for abandoned before it is locked. */
    do {
        fd_close(lock);
        text_free(folder);
        if (!temp_folder_make(own, folder, err))
            return false;
        *lock = open(*folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        if (*lock < 0 && errno != ENOENT)
            return error_system(err, "cannot open %s", *folder);
        flock(*lock, LOCK_EX);
    } while (!path_exists(*folder));
    return true;
}

void temp_folder_remove(TempFolder *folder)
{
    if (*folder)
        folder_remove(*folder);
    text_free(folder);
}
