#include "workspace/archive/links.h"

#include "base/paths.h"
#include "base/text.h"
#include "workspace/archive/archive.h"

/* Adds copies of what is in the folder, unless a link there has to be followed first. */
static bool copy_folder(const Entries *entries, const char *folder, const char *name,
                        Entries *added)
{
    size_t count = 0;

    FOR_EACH (entry, entries) {
        if (path_within(entry->name, folder) && entry->link)
            return false;
        count += entry->location && path_within(entry->name, folder);
    }
    FOR_EACH (entry, entries)
        if (entry->location && path_within(entry->name, folder))
            PUSH(added, (Entry){path_join(name, path_below(entry->name, folder)),
                                .location = text_copy(entry->location)});
    return count;
}

static bool follow(const Entries *entries, Entry *link, Entries *added)
{
    AUTO(Text) parent = path_parent(link->name);
    AUTO(Text) joined = path_join(parent, link->link);
    AUTO(Text) target = path_simplify(joined);
    const Entry *found = target ? entries_find(entries, target) : NULL;

    if (found && found->location)
        link->location = text_copy(found->location);
    else if (!target || !*target || !copy_folder(entries, target, link->name, added))
        return false;
    text_free(&link->link);
    text_free(&link->refusal);
    return true;
}

bool entries_follow_links(Entries *entries, size_t most_entries, Error *err)
{
    enum { LONGEST_CHAIN = 16 };
    bool followed = true;

    entries_sort(entries);
    for (int round = 0; round < LONGEST_CHAIN && followed; round++) {
        AUTO(Entries) added = {0};
        followed = false;
        FOR_EACH (entry, entries) {
            followed |= entry->link && follow(entries, entry, &added);
            if (entries->count + added.count > most_entries)
                return error_usage(err, "with its links, it has more entries than the limit of %zu",
                                   most_entries);
        }
        FOR_EACH (entry, &added)
            PUSH(entries, *entry);
        added.count = 0;
        entries_sort(entries);
    }
    return true;
}
