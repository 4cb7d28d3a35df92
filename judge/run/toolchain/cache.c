#include "run/toolchain/cache.h"

#include "base/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <time.h>
#include <unistd.h>

enum { DAY = 24 * 3600, UNUSED_DAYS = 30 };
/* The cache's one version. Each has a folder, so what another version wrote is never found. Raise
 * the number when, between releases, an entry would differ under the same key. */
#define ENTRIES_PREFIX "entries-"
static const char ENTRIES[] = ENTRIES_PREFIX GAUNTLET_VERSION "-2";

static char *preferred_folder(void)
{
    const char *shared = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");

    if (shared && shared[0] == '/')
        return path_join(shared, "gauntlet");
    return home && path_is_folder(home) ? path_join(home, ".cache/gauntlet") : NULL;
}

static bool make_private(const char *folder, Error *err)
{
    AUTO(Text) parent = path_parent(folder);

    return folder_make(parent, err) &&
           (((mkdir(folder, 0700) == 0 || errno == EEXIST) && access(folder, W_OK) == 0) ||
            error_system(err, "cannot use %s as the cache (GAUNTLET_CACHE names another)", folder));
}

static bool choose_folder(Text *folder, Error *err)
{
    const char *chosen = getenv("GAUNTLET_CACHE"), *temporary = getenv("TMPDIR");
    struct stat status;

    if (chosen && *chosen)
        return make_private(*folder = path_resolve(chosen), err);
    *folder = preferred_folder();
    if (*folder && make_private(*folder, err))
        return true;
    text_free(folder);
    *folder = text_format("%s/gauntlet-cache-%u", temporary && *temporary ? temporary : "/tmp",
                          geteuid());
    /* Anyone could have made this one, and put programs in it. */
    return make_private(*folder, err) &&
           ((lstat(*folder, &status) == 0 && S_ISDIR(status.st_mode) &&
             status.st_uid == geteuid()) ||
            error_judge(err, "%s is somebody else's; set GAUNTLET_CACHE", *folder));
}

static int64_t days_unused(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? (time(NULL) - status.st_mtime) / DAY : -1;
}

void cache_discard(const Cache *cache, const char *entry)
{
    AUTO(Text) doomed = text_format("%s/discarded-%d", cache->temporary, getpid());

    if (rename(entry, doomed) == 0 && unlink(doomed) != 0)
        folder_remove(doomed);
}

/* A version renews its stamp on each day that it is used. */
static void prune_versions(const Cache *cache)
{
    AUTO(Strings) names = {0};
    Error ignored;

    folder_list(cache->folder, &names, &ignored);
    FOR_EACH (name, &names) {
        AUTO(Text) entries = path_join(cache->folder, *name);
        AUTO(Text) stamp = path_join(entries, ".pruned");
        if (text_starts_with(*name, ENTRIES_PREFIX) && days_unused(stamp) > UNUSED_DAYS)
            cache_discard(cache, entries);
    }
}

static void prune_entries(const Cache *cache, const char *entries)
{
    AUTO(Text) stamp = path_join(entries, ".pruned");
    AUTO(Strings) names = {0};
    Error ignored;

    if (days_unused(stamp) == 0)
        return;
    unlink(stamp);
    file_create(AT_FDCWD, stamp, str(""), 0666, &ignored);
    folder_list(entries, &names, &ignored);
    FOR_EACH (name, &names) {
        AUTO(Text) entry = path_join(entries, *name);
        if (days_unused(entry) > UNUSED_DAYS)
            cache_discard(cache, entry);
    }
    prune_versions(cache);
}

bool cache_open(Cache *cache, Error *err)
{
    AUTO(Text) chosen = NULL;

    if (!choose_folder(&chosen, err))
        return false;
    cache->folder = path_resolve(chosen);
    AUTO(Text) entries = path_join(cache->folder, ENTRIES);
    AUTO(Text) prefix = path_join(cache->folder, "gauntlet-run-");
    if (!folder_make(entries, err) ||
        !temp_folder_claim(prefix, &cache->temporary, &cache->lock, err))
        return false;
    prune_entries(cache, entries);
    return true;
}

char *cache_entry(const Cache *cache, const Digest *key)
{
    return text_format("%s/%s/%s", cache->folder, ENTRIES, key->hex);
}

bool cache_has(const char *entry)
{
    int64_t days = days_unused(entry);

    if (days > 0)
        utimensat(AT_FDCWD, entry, NULL, 0);
    return days >= 0 || path_exists(entry);
}

bool cache_publish(const char *finished, const char *entry, Error *err)
{
    return rename(finished, entry) == 0 || errno == EEXIST || errno == ENOTEMPTY ||
           error_system(err, "cannot add %s to the cache", entry);
}

bool cache_digest(const Cache *cache, const Blob *blob, Digest *digest, Error *err)
{
    AUTO(Buf) known = {0};
    struct stat file;
    Error ignored;

    if (blob_is_small(blob) || fstat(blob->file, &file) != 0 || !file.st_nlink)
        return blob_digest(blob, digest, err);
    int64_t changed = file.st_ctim.tv_sec * SECOND + file.st_ctim.tv_nsec / 1000,
            now = clock_read(CLOCK_REALTIME);
    AUTO(Text) identity = text_format("digest %ju %ju %zu %" PRId64, (uintmax_t)file.st_dev,
                                      (uintmax_t)file.st_ino, blob->size, changed);
    Digest key = hash_of(str(identity));
    AUTO(Text) entry = cache_entry(cache, &key);
    if (cache_has(entry) && file_read(entry, KIB, &known, &ignored) &&
        known.length == sizeof digest->hex - 1) {
        memcpy(digest->hex, known.data, sizeof digest->hex);
        return true;
    }
    if (!blob_digest(blob, digest, err))
        return false;
    /* Within one tick of the file system's clock, a further change would not show. */
    if (now - changed > (file.st_ctim.tv_nsec ? 50 * MILLISECOND : 2 * SECOND))
        file_replace(entry, str(digest->hex), &ignored);
    return true;
}

bool cache_explain_refusal(const Cache *cache, Error *err)
{
    struct statvfs status;

    return err->system_code == EACCES && statvfs(cache->folder, &status) == 0 &&
           (status.f_flag & ST_NOEXEC) &&
           error_judge(err,
                       "the cache %s is on a file system that is mounted noexec, so no program can "
                       "run from it; set GAUNTLET_CACHE to another folder",
                       cache->folder);
}

void cache_close(Cache *cache)
{
    temp_folder_remove(&cache->temporary);
    fd_close(&cache->lock);
    text_free(&cache->folder);
}
