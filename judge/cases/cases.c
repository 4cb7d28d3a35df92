#include "cases/cases.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "cases/staging.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

bool case_is_sample(const char *name)
{
    Str rest = str(name);

    if (!str_take_prefix(&rest, "sample"))
        return false;
    str_take_prefix(&rest, "s");
    return !rest.length || rest.data[0] < 'a' || rest.data[0] > 'z';
}

int case_name_order(const char *a, const char *b)
{
    int samples = case_is_sample(b) - case_is_sample(a);
    return samples ? samples : strcmp(a, b);
}

static int case_order(const void *a, const void *b)
{
    return case_name_order(((const StoredCase *)a)->name, ((const StoredCase *)b)->name);
}

static int text_order(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static bool is_current(int fd, const char *path)
{
    struct stat held, named;
    return fstat(fd, &held) == 0 && stat(path, &named) == 0 && held.st_ino == named.st_ino &&
           held.st_dev == named.st_dev;
}

/* A writer swaps the folder for a new one, so a lock counts only if the name still leads to it. */
static bool lock(CaseSet *set, CaseAccess access, const Observer *observer, Error *err)
{
    for (int attempt = 1;; attempt++) {
        set->lock = open(set->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        if (set->lock < 0)
            return error_system(err, "cannot read the folder %s", set->folder) ||
                   error_blame(err, errno == ENOTDIR ? ERROR_USAGE : ERROR_JUDGE);
        /* A file system without locks is no reason to stop. */
        if ((flock(set->lock, LOCK_NB | (access == CASES_WRITE ? LOCK_EX : LOCK_SH)) == 0 ||
             errno != EWOULDBLOCK) &&
            is_current(set->lock, set->folder))
            return true;
        fd_close(&set->lock);
        if (attempt == 50) {
            AUTO(Text) text = text_format("Waiting for another gauntlet that uses %s", set->folder);
            observer->note(text);
        }
        if (!interrupt_poll(NULL, 0, 20 * MILLISECOND, err))
            return false;
    }
}

static const char *find_answer(const Strings *files, const char *name)
{
    static const char *const extensions[] = {".ans", ".out"};

    for (size_t i = 0; i < COUNT(extensions); i++) {
        AUTO(Text) file = text_format("%s%s", name, extensions[i]);
        if (bsearch(&file, files->items, files->count, sizeof file, text_order))
            return extensions[i];
    }
    return NULL;
}

bool cases_open(CaseSet *set, const char *folder, CaseAccess access, const Observer *observer,
                Error *err)
{
    AUTO(Strings) files = {0};

    set->folder = text_copy(folder);
    staging_recover(folder);
    if (access == CASES_READ && !path_exists(folder))
        return true;
    if ((!path_exists(folder) && !folder_make(folder, err)) || !lock(set, access, observer, err) ||
        !folder_walk(folder, &files, err))
        return false;
    FOR_EACH (file, &files) {
        if (text_ends_with(*file, ".IN")) {
            AUTO(Text) text =
                text_format("%s/%s is left out: an input's name ends in .in", folder, *file);
            observer->warn(text);
        }
        if (!text_ends_with(*file, ".in"))
            continue;
        char *name = str_copy(str_head(str(*file), strlen(*file) - strlen(".in")));
        PUSH(&set->cases,
             (StoredCase){.name = name, .answer_extension = find_answer(&files, name)});
    }
    SORT(&set->cases, case_order);
    return true;
}

bool cases_require_gradable(const CaseSet *set, Error *err)
{
    if (!set->cases.count)
        return error_usage(err,
                           "%s has no cases; add NAME.in and NAME.ans files, or run `gauntlet gen`",
                           set->folder);
    FOR_EACH (item, &set->cases) {
        AUTO(Text) path = item->answer_extension ? NULL : case_path(set, item->name, ".in");
        if (path)
            return error_usage(err, "%s has no answer; add %s.ans, or run `gauntlet gen`", path,
                               path_name(item->name));
    }
    return true;
}

const StoredCase *cases_find(const CaseSet *set, const char *name)
{
    const StoredCase key = {.name = (char *)name};
    return set->cases.count
               ? bsearch(&key, set->cases.items, set->cases.count, sizeof key, case_order)
               : NULL;
}

char *case_path(const CaseSet *set, const char *name, const char *extension)
{
    AUTO(Text) file = text_format("%s%s", name, extension);
    return path_join(set->folder, file);
}

int64_t case_modified(const CaseSet *set, const char *name, const char *extension)
{
    AUTO(Text) file = text_format("%s%s", name, extension);
    struct stat status;

    if (fstatat(set->lock, file, &status, 0) != 0)
        return INT64_MAX;
    return status.st_mtim.tv_sec * INT64_C(1000000000) + status.st_mtim.tv_nsec;
}

static bool load(const CaseSet *set, const char *name, const char *extension, Blob *blob,
                 Error *err)
{
    AUTO(Text) file = text_format("%s%s", name, extension);
    AUTO(Fd) fd = openat(set->lock, file, O_RDONLY | O_CLOEXEC);

    return (fd >= 0 ? blob_load_fd(blob, fd, file, err)
                    : error_system(err, "cannot read %s", file)) ||
           error_wrap(err, "%s", set->folder);
}

bool case_load_input(const CaseSet *set, const StoredCase *item, Blob *input, Error *err)
{
    return load(set, item->name, ".in", input, err);
}

bool case_load_answer(const CaseSet *set, const StoredCase *item, Blob *answer, Error *err)
{
    return load(set, item->name, item->answer_extension, answer, err);
}

void cases_close(CaseSet *set)
{
    FOR_EACH (item, &set->cases)
        free(item->name);
    free(set->cases.items);
    text_free(&set->folder);
    fd_close(&set->lock);
    *set = (CaseSet){0};
}
