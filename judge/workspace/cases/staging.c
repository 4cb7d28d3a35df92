#include "workspace/cases/staging.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static char *sibling(const char *target, const char *kind)
{
    AUTO(Text) real = path_resolve(target);
    AUTO(Text) parent = path_parent(real);
    return text_format("%s/.%s.%s", parent, path_name(real), kind);
}

void staging_recover(const char *target)
{
    if (path_exists(target))
        return;
    AUTO(Text) aside = sibling(target, "old.staging");
    AUTO(Fd) folder = open(aside, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder >= 0 && flock(folder, LOCK_EX) == 0 && !path_exists(target))
        rename(aside, target);
}

bool staging_open(Staging *staging, const char *target, Error *err)
{
    staging->target = path_resolve(target);
    staging->path = sibling(target, "staging");
    folder_remove(staging->path); /* What a killed run left. */
    if (mkdir(staging->path, 0777) != 0 ||
        (staging->folder = open(staging->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC)) < 0)
        return error_system(err, "cannot make the folder %s", staging->path);
    flock(staging->folder, LOCK_EX); /* It will be the folder, before we are done. */
    return true;
}

bool staging_put(const Staging *staging, const char *name, const char *extension,
                 const Blob *contents, Error *err)
{
    AUTO(Text) file = text_format("%s%s", name, extension);

    if (strchr(file, '/')) {
        AUTO(Text) path = path_join(staging->path, file);
        AUTO(Text) parent = path_parent(path);
        if (!folder_make(parent, err))
            return false;
    }
    unlinkat(staging->folder, file, 0); /* From a worker that died. */
    return blob_save(contents, staging->folder, file, err) ||
           error_wrap(err, "%s", staging->target);
}

/* For a file system without hard links, or somebody else's file. */
static bool copy_entry(const char *from, const char *to, Error *err)
{
    char link[PATH_MAX] = {0};
    AUTO(Blob) contents = {0};

    if (readlink(from, link, sizeof link - 1) > 0)
        return symlink(link, to) == 0 || error_system(err, "cannot keep %s", from);
    return blob_load(&contents, from, err) && blob_save(&contents, AT_FDCWD, to, err);
}

static bool carry_over(const char *from, const char *to, Error *err)
{
    AUTO(Strings) names = {0};
    struct stat status;

    if (!folder_list(from, &names, err) || !folder_make(to, err))
        return false;
    FOR_EACH (name, &names) {
        AUTO(Text) old = path_join(from, *name);
        AUTO(Text) new = path_join(to, *name);
        if (lstat(old, &status) == 0 && S_ISDIR(status.st_mode)) {
            if (!carry_over(old, new, err))
                return false;
        } else if (link(old, new) != 0 && !path_exists(new) && !copy_entry(old, new, err)) {
            return false;
        }
    }
    if (stat(from, &status) == 0)
        chmod(to, status.st_mode & 07777);
    return true;
}

static bool swap(const Staging *staging)
{
    AUTO(Text) aside = sibling(staging->target, "old.staging");

    if (renameat2(AT_FDCWD, staging->path, AT_FDCWD, staging->target, RENAME_EXCHANGE) == 0)
        return true;
    folder_remove(aside);
    if (rename(staging->target, aside) != 0)
        return false;
    bool swapped = rename(staging->path, staging->target) == 0;
    rename(aside, swapped ? staging->path : staging->target);
    return swapped;
}

/* For a folder that cannot be swapped, such as a mount point. All is written by now; each file
 * changes at once, and the next `gen` finishes what an interruption leaves. */
static bool move_files(const Staging *staging, const Strings *fresh, const Strings *dropped,
                       Error *err)
{
    FOR_EACH (file, dropped) {
        AUTO(Text) path = path_join(staging->target, *file);
        unlink(path);
    }
    FOR_EACH (file, fresh) {
        AUTO(Text) from = path_join(staging->path, *file);
        AUTO(Text) to = path_join(staging->target, *file);
        AUTO(Text) beside = text_format("%s.tmp", to);
        if (rename(from, to) == 0)
            continue;
        unlink(beside);
        if (!copy_entry(from, beside, err))
            return false;
        if (rename(beside, to) != 0)
            return error_system(err, "cannot write %s", to);
    }
    return true;
}

bool staging_commit(Staging *staging, const Strings *dropped, Error *err)
{
    AUTO(Strings) fresh = {0};

    if (!folder_walk(staging->path, &fresh, err))
        return false;
    if (!fresh.count && !dropped->count)
        return true;
    /* An empty folder has nothing to lose, and so no need to wait for the disk. */
    AUTO(Strings) old = {0};
    if (!folder_list(staging->target, &old, err))
        return false;
    if (old.count && syncfs(staging->folder) != 0)
        return error_system(err, "cannot write %s", staging->target);
    AUTO(Text) here = path_resolve(".");
    if (path_within(here, staging->target)) /* A swap would leave the user's shell nowhere. */
        return move_files(staging, &fresh, dropped, err);
    if (!carry_over(staging->target, staging->path, err))
        return false;
    FOR_EACH (file, dropped)
        unlinkat(staging->folder, *file, 0);
    return swap(staging) || move_files(staging, &fresh, dropped, err);
}

void staging_close(Staging *staging)
{
    temp_folder_remove(&staging->path);
    fd_close(&staging->folder);
    text_free(&staging->target);
}
