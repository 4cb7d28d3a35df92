#include "workspace/cases/case_archive.h"

#include "base/files.h"
#include "workspace/archive/archive.h"
#include "workspace/cases/names.h"

#include <stdio.h>

static const Allowance ALLOWANCE = {
    .entries = 100000, .bytes = INT64_C(4096) * MIB, .file_bytes = 1024 * MIB, .litter = 100000};

/* The length of the folders that all the files lie in. One called "sample" says what they are. */
static size_t wrapping_length(const Entries *entries)
{
    const char *first = NULL;
    size_t length = SIZE_MAX;

    FOR_EACH (entry, entries) {
        if (!entry->location)
            continue;
        first = first ? first : entry->name;
        length = MIN(length, path_shared_folder(first, entry->name));
    }
    for (size_t at = 0; first && at < length; at += strcspn(first + at, "/") + 1)
        if (case_is_sample(first + at))
            return at;
    return first ? length : 0;
}

static bool place(const Entry *entry, size_t skipped, const char *folder, Error *err)
{
    AUTO(Text) target = text_format("%s/%s", folder, entry->name + skipped);
    AUTO(Text) parent = path_parent(target);

    return (folder_make(parent, err) && !path_exists(target) &&
            rename(entry->location, target) == 0) ||
           error_usage(err, "%s cannot be unpacked, or is there twice", entry->name);
}

bool case_archive_unpack(const char *path, const char *folder, Error *err)
{
    AUTO(Text) parts = text_format("%s.parts", folder);
    AUTO(Entries) entries = {0};
    Unpacker unpacker = {.folder = parts};
    Allowance allowance = ALLOWANCE;

    if (!folder_make(parts, err) || !folder_make(folder, err))
        return false;
    if (!archive_unpack(&unpacker, path, &allowance, &entries, err))
        return error_wrap(err, "%s", path);
    size_t skipped = wrapping_length(&entries);
    FOR_EACH (entry, &entries) {
        if (entry->refusal)
            return error_usage(err, "%s: %s: %s", path, entry->name, entry->refusal);
        if (entry->location && !place(entry, skipped, folder, err))
            return error_wrap(err, "%s", path);
    }
    return true;
}
