#include "workspace/cases/cases.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "workspace/cases/line_ends.h"
#include "workspace/cases/staging.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

static int case_order(const void *a, const void *b)
{
    return case_name_order(((const StoredCase *)a)->stem, ((const StoredCase *)b)->stem);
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

static bool is_folder(const CaseSet *set, const StoredCase *item, ExtraKind kind)
{
    AUTO(Text) name = text_format("%s%s", item->stem, EXTRA_EXTENSIONS[kind]);
    struct stat status;

    return fstatat(set->lock, name, &status, 0) == 0 && S_ISDIR(status.st_mode);
}

/* An answer whose input was deleted is no case, and nor is a stray log. */
static bool is_remnant(const CaseSet *set, const StoredCase *item)
{
    Digest nothing = hash_of(str(""));

    if (item->input || item->extras & ~(1U << EXTRA_ERRORS))
        return false;
    const Record *record = manifest_find(&set->manifest, item->stem);
    return record ? !stamp_equal(record->input, stamp_of(&nothing)) : !item->answer;
}

static void settle(CaseSet *set, bool has_folders)
{
    size_t kept = 0;

    manifest_read(&set->manifest, set->folder, &set->manifest_trouble);
    FOR_EACH (item, &set->cases) {
        for (ExtraKind kind = 0; kind < EXTRA_COUNT && has_folders; kind++)
            item->extras |= (unsigned)(extra_is_folder(kind) && is_folder(set, item, kind)) << kind;
        if (!is_remnant(set, item)) {
            set->cases.items[kept++] = *item;
            continue;
        }
        PUSH(&set->unused,
             item->answer ? text_copy(item->answer) : text_format("%s.err", item->stem));
        stored_case_free(item);
    }
    set->cases.count = kept;
    SORT(&set->cases, case_order);
}

bool cases_open(CaseSet *set, const char *folder, CaseAccess access, const Observer *observer,
                Error *err)
{
    AUTO(Strings) files = {0};
    bool has_folders;

    set->folder = text_copy(folder);
    staging_recover(folder);
    if (access == CASES_READ && !path_exists(folder))
        return true;
    if ((!path_exists(folder) && !folder_make(folder, err)) || !lock(set, access, observer, err) ||
        !folder_survey(folder, &files, &has_folders, err))
        return false;
    if (!cases_pair(&files, &set->cases, &set->unused, err))
        return error_wrap(err, "%s", folder);
    settle(set, has_folders);
    return true;
}

static void rename_in(Error *err, const char *folder, const char *shown)
{
    AUTO(Text) message = text_replace(err->message, folder, shown);

    error_record(err, err->kind, "%s", message);
}

bool cases_open_unpacked(CaseSet *set, const char *folder, const char *shown,
                         const Observer *observer, Error *err)
{
    bool opened = cases_open(set, folder, CASES_READ, observer, err);

    if (!opened || set->manifest_trouble.kind)
        rename_in(opened ? &set->manifest_trouble : err, folder, shown);
    free(set->folder);
    set->folder = text_copy(shown);
    return opened;
}

bool cases_require_manifest(const CaseSet *set, Error *err)
{
    if (set->manifest_trouble.kind)
        *err = set->manifest_trouble;
    return !set->manifest_trouble.kind;
}

bool cases_require_gradable(const CaseSet *set, Error *err)
{
    AUTO(Text) strays = set->cases.count ? NULL : cases_describe_strays(set);

    if (!set->cases.count)
        return error_usage(
            err, "%s has no cases; add NAME.in and NAME.ans files, or run `gauntlet gen`%s%s",
            set->folder, strays ? "\n" : "", strays ? strays : "");
    FOR_EACH (item, &set->cases) {
        AUTO(Text) path = item->answer ? NULL : case_shown_path(set, item);
        if (path)
            return error_usage(err, "%s has no answer; add %s.ans, or run `gauntlet gen`", path,
                               path_name(item->name));
    }
    return true;
}

bool cases_require_all_used(const CaseSet *set, Error *err)
{
    FOR_EACH (file, &set->unused)
        if (is_input_name(*file))
            return error_usage(
                err, "%s/%s has no answer, so the marks would leave it out; add one, or remove it",
                set->folder, *file);
    return true;
}

bool cases_require_inputs(const CaseSet *set, Error *err)
{
    const StoredCase *alone = NULL;
    bool has_inputs = false;

    FOR_EACH (item, &set->cases) {
        has_inputs |= item->input != NULL;
        if (!alone && item->answer && !item->input && !item->extras)
            alone = item;
    }
    return !alone || !has_inputs ||
           error_usage(
               err,
               "%s/%s has no input; add %s.in, even if it is to be empty, or remove the answer",
               set->folder, alone->answer, path_name(alone->stem));
}

static void add_names(Buf *text, const char *folder, const char *what, const Strings *names)
{
    enum { MOST_NAMED = 50 };
    AUTO(Text) list =
        strings_join(&(Strings){names->items, MIN(names->count, MOST_NAMED), 0}, ", ");

    if (names->count)
        buf_printf(text, "%s%s: %s: %s", text->length ? "\n" : "", folder, what, list);
    if (names->count > MOST_NAMED)
        buf_printf(text, " and %zu more", names->count - MOST_NAMED);
}

char *cases_describe_strays(const CaseSet *set)
{
    AUTO(Strings) unused = {0};
    AUTO(Strings) alone = {0};
    bool has_inputs = false;
    Buf text = {0};

    FOR_EACH (file, &set->unused)
        if (strcmp(*file, MANIFEST_NAME MANIFEST_EXTENSION) != 0)
            strings_add(&unused, *file);
    FOR_EACH (item, &set->cases) {
        has_inputs |= item->input != NULL;
        if (!item->input && !item->extras && !item->test)
            strings_add(&alone, item->answer);
    }
    add_names(&text, set->folder, "in no case, and so not used", &unused);
    if (has_inputs)
        add_names(&text, set->folder, "without an input, and so run on an empty one", &alone);
    return text.length ? buf_take(&text) : NULL;
}

void cases_warn(const CaseSet *set, const Observer *observer)
{
    AUTO(Text) strays = set->cases.count ? cases_describe_strays(set) : NULL;

    if (strays)
        observer->warn(strays);
}

const StoredCase *cases_find(const CaseSet *set, const char *name)
{
    const StoredCase key = {.stem = (char *)name};
    return set->cases.count
               ? bsearch(&key, set->cases.items, set->cases.count, sizeof key, case_order)
               : NULL;
}

bool cases_take_streams(const CaseSet *set)
{
    for (size_t i = 0; set && i < set->cases.count; i++)
        if (!set->cases.items[i].extras)
            return true;
    return !set || !set->cases.count;
}

char *case_path(const CaseSet *set, const char *name, const char *extension)
{
    AUTO(Text) file = text_format("%s%s", name, extension);
    return path_join(set->folder, file);
}

char *case_shown_path(const CaseSet *set, const StoredCase *item)
{
    if (item->input || !item->extras)
        return item->input || item->answer
                   ? path_join(set->folder, item->input ? item->input : item->answer)
                   : case_path(set, item->stem, ".ans");
    return case_path(set, item->stem, EXTRA_EXTENSIONS[__builtin_ctz(item->extras)]);
}

int64_t case_modified(const CaseSet *set, const char *file)
{
    struct stat status;

    if (!file || fstatat(set->lock, file, &status, 0) != 0)
        return INT64_MAX;
    return status.st_mtim.tv_sec * INT64_C(1000000000) + status.st_mtim.tv_nsec;
}

static const Record *record_of(const CaseSet *set, const StoredCase *item)
{
    static const Record blank;
    const Record *record = manifest_find(&set->manifest, item->stem);

    return record ? record : &blank;
}

static bool load(const CaseSet *set, const char *file, Stamp made, Blob *blob, Error *err)
{
    if (!file) {
        blob_set(blob, str(""));
        return true;
    }
    AUTO(Fd) fd = openat(set->lock, file, O_RDONLY | O_CLOEXEC);

    return (fd >= 0 ? blob_load_fd(blob, fd, file, err) && line_ends_restore_lf(blob, made, err)
                    : error_system(err, "cannot read %s", file)) ||
           error_wrap(err, "%s", set->folder);
}

bool case_load_input(const CaseSet *set, const StoredCase *item, Blob *input, Error *err)
{
    return load(set, item->input, record_of(set, item)->input, input, err);
}

bool case_load_answer(const CaseSet *set, const StoredCase *item, Blob *answer, Error *err)
{
    return load(set, item->answer, record_of(set, item)->answer, answer, err);
}

bool case_load_extras(const CaseSet *set, const StoredCase *item, CaseExtras *extras, Error *err)
{
    return (extras_load(extras, set->lock, item->stem, item->extras, err) &&
            line_ends_restore_extras(extras, record_of(set, item), err)) ||
           error_wrap(err, "%s", set->folder);
}

bool case_stamp_given(const CaseSet *set, const StoredCase *item, Stamp *stamp, Error *err)
{
    AUTO(Case) loaded = {.test = item->test};

    return case_load_input(set, item, &loaded.input, err) &&
           case_load_extras(set, item, &loaded.extras, err) && stamp_given(&loaded, stamp, err);
}

void cases_close(CaseSet *set)
{
    FOR_EACH (item, &set->cases)
        stored_case_free(item);
    strings_free(&set->unused);
    free(set->cases.items);
    manifest_free(&set->manifest);
    text_free(&set->folder);
    fd_close(&set->lock);
    *set = (CaseSet){0};
}
