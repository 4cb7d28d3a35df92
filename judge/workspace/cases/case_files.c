#include "workspace/cases/case_files.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { DEEPEST = 32 };

static bool add_file(CaseFiles *files, int fd, const char *name, const struct stat *status,
                     Error *err)
{
    CaseFile file = {text_copy(name), .device = status->st_dev, .inode = status->st_ino};

    FOR_EACH (earlier, files)
        if (!file.twin && earlier->device == file.device && earlier->inode == file.inode)
            file.twin = (size_t)(earlier - files->items) + 1;
    PUSH(files, file);
    return blob_load_fd(&files->items[files->count - 1].contents, fd, name, err);
}

static bool read_folder(CaseFiles *files, int folder, const char *prefix, int flags, Error *err)
{
    AUTO(Text) path = text_format("/proc/self/fd/%d", folder);
    AUTO(Strings) names = {0};
    struct stat status;

    if (path_depth(prefix) > DEEPEST)
        return error_usage(err, "folders may be nested only %d deep", DEEPEST);
    if (!folder_list(path, &names, err))
        return false;
    FOR_EACH (entry, &names) {
        AUTO(Text) name = text_format("%s%s", prefix, *entry);
        AUTO(Text) inner = text_format("%s/", name);
        AUTO(Fd) fd = openat(folder, *entry, flags);
        /* What git and file managers leave. */
        if (strings_contain(STRINGS(".gitkeep", ".keep", ".DS_Store", "Thumbs.db"), *entry) ||
            (fd < 0 && errno == ELOOP && (flags & O_NOFOLLOW)))
            continue;
        if (fd < 0 || fstat(fd, &status) != 0)
            return error_system(err, "cannot read %s", name);
        if (files->count == MOST_CASE_FILES)
            return error_usage(err, "a case may have only %d files", MOST_CASE_FILES);
        if (S_ISDIR(status.st_mode))
            PUSH(files, (CaseFile){.name = text_copy(inner)});
        if (S_ISDIR(status.st_mode)
                ? !read_folder(files, fd, inner, flags, err)
                : S_ISREG(status.st_mode) && !add_file(files, fd, name, &status, err))
            return false;
    }
    return true;
}

bool case_files_read(CaseFiles *files, int parent, const char *folder, bool follows_links,
                     Error *err)
{
    AUTO(Fd) fd = openat(parent, folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

    return fd < 0
               ? error_system(err, "cannot read the folder %s", folder)
               : read_folder(files, fd, "",
                             O_RDONLY | O_NONBLOCK | O_CLOEXEC | (follows_links ? 0 : O_NOFOLLOW),
                             err);
}

void case_files_take(CaseFiles *files, int folder, const char *name)
{
    AUTO(Fd) fd = fcntl(folder, F_DUPFD_CLOEXEC, 0);
    struct stat status;
    Error unreadable;

    for (Str rest = str(name), part; fd >= 0 && str_split(&rest, '/', &part);) {
        AUTO(Text) step = str_copy(part);
        AUTO(Fd) outer = fd;
        fd = openat(outer, step, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    }
    if (fd >= 0 && fstat(fd, &status) == 0 && S_ISREG(status.st_mode))
        add_file(files, fd, name, &status, &unreadable);
}

bool case_files_write(const CaseFiles *files, int folder, Error *err)
{
    FOR_EACH (file, files) {
        if (!file->twin && !case_file_is_folder(file)) {
            if (!blob_save(&file->contents, folder, file->name, err))
                return false;
        } else if (file->twin
                       ? linkat(folder, files->items[file->twin - 1].name, folder, file->name, 0)
                       : mkdirat(folder, file->name, 0777)) {
            return error_system(err, "cannot make %s", file->name);
        }
    }
    return true;
}

const CaseFile *case_files_find(const CaseFiles *files, const char *name)
{
    FOR_EACH (file, files)
        if (!strcmp(file->name, name))
            return file;
    return NULL;
}

void case_files_drop_unchanged(CaseFiles *files, const CaseFiles *before)
{
    size_t kept = 0;

    FOR_EACH (file, files) {
        const CaseFile *old = case_files_find(before, file->name);
        file->twin = 0;
        if (!case_file_is_folder(file) &&
            !(old && str_equal(blob_view(&old->contents), blob_view(&file->contents)))) {
            files->items[kept++] = *file;
            continue;
        }
        free(file->name);
        blob_free(&file->contents);
    }
    files->count = kept;
}

void case_files_copy(CaseFiles *copy, const CaseFiles *files)
{
    case_files_free(copy);
    FOR_EACH (file, files) {
        PUSH(copy, (CaseFile){text_copy(file->name), .twin = file->twin});
        blob_copy(&copy->items[copy->count - 1].contents, &file->contents);
    }
}

void case_files_free(CaseFiles *files)
{
    FOR_EACH (file, files) {
        free(file->name);
        blob_free(&file->contents);
    }
    free(files->items);
    *files = (CaseFiles){0};
}
