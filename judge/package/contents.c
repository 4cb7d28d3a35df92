#include "package/contents.h"

#include "base/blob.h"
#include "run/toolchain/scan.h"
#include "run/toolchain/source.h"

#include <fcntl.h>

const Entry *contents_find(const Contents *contents, const char *name)
{
    return entries_find(&contents->entries, name);
}

Strings contents_list(const Contents *contents, const char *folder)
{
    Strings names = {0};

    FOR_EACH (entry, &contents->entries) {
        const char *below = path_below(entry->name, folder);
        AUTO(Text) name =
            *folder && below == entry->name ? NULL : str_copy((Str){below, strcspn(below, "/")});
        if (name && !(names.count && !strcmp(names.items[names.count - 1], name)))
            strings_add(&names, name);
    }
    return names;
}

bool contents_require_readable(const Contents *contents, const char *name, Error *err)
{
    FOR_EACH (entry, &contents->refused)
        if (path_within(name, entry->name))
            return error_usage(err, "%s: %s is needed, but refused: %s", contents->path,
                               entry->name, entry->refusal);
    return true;
}

void contents_name_refused(const Contents *contents)
{
    FOR_EACH (entry, &contents->refused) {
        LEAVE_OUT(contents->imported, "%s is not read: %s", entry->name, entry->refusal);
        if (text_matches(entry->name, "^(submissions|answer_validators|static_validator|"
                                      "data/(bad|(in)?valid_[a-z]*))(/|$)"))
            PUSH(&contents->imported->unchecked,
                 text_format("%s: it was not read, for %s", entry->name, entry->refusal));
    }
}

void contents_alias(Contents *contents, const char *name, const char *location)
{
    Entry *known = (Entry *)contents_find(contents, name);
    char *copy = location ? text_copy(location) : NULL;

    if (known) {
        free(known->location);
        known->location = copy;
        return;
    }
    const Entry added = {text_copy(name), .location = copy};
    size_t at = contents->entries.count;
    PUSH(&contents->entries, added);
    for (Entry *items = contents->entries.items; at && strcmp(items[at - 1].name, name) > 0; at--)
        items[at] = items[at - 1];
    contents->entries.items[at] = added;
}

static char *scratch_path(const Contents *contents, const Buf *text)
{
    return text_format("%s/%s", contents->scratch, hash_of(buf_view(text)).hex);
}

bool contents_put(Contents *contents, const char *name, const Buf *text, Error *err)
{
    AUTO(Text) path = text ? scratch_path(contents, text) : NULL;

    contents_alias(contents, name, path);
    return !path || path_exists(path) || file_create(AT_FDCWD, path, buf_view(text), 0600, err);
}

bool contents_write(Contents *contents, const char *kind, const char *to, const Buf *text,
                    Error *err)
{
    AUTO(Text) path = scratch_path(contents, text);

    imported_add_file(contents->imported, kind, to, path);
    return path_exists(path) || file_create(AT_FDCWD, path, buf_view(text), 0600, err);
}

void contents_take(const Contents *contents, const char *from, const char *kind, const char *to)
{
    FOR_EACH (entry, &contents->entries) {
        AUTO(Text) target = path_within(entry->name, from)
                                ? text_format("%s%s", to, entry->name + strlen(from))
                                : NULL;
        if (target && entry->location)
            imported_add_file(contents->imported, kind, target, entry->location);
    }
}

static void add_includes(const Contents *contents, const Entry *entry, const char *program,
                         Strings *found)
{
    AUTO(Text) folder = path_parent(entry->name);
    AUTO(Buf) text = {0};
    Error later;

    file_read(entry->location, SOURCE_MOST_BYTES, &text, &later);
    for (Str rest = buf_view(&text), line; str_split(&rest, '\n', &line);) {
        AUTO(Text) name = source_included_name(line);
        AUTO(Text) joined = name ? path_join(folder, name) : NULL;
        AUTO(Text) path = joined ? path_simplify(joined) : NULL;
        const Entry *header = path ? contents_find(contents, path) : NULL;
        if (header && header->location && !path_within(path, program) &&
            !strings_contain(found, path))
            strings_add(found, path);
    }
}

Strings contents_includes(const Contents *contents, const char *program)
{
    Strings found = {0};

    FOR_EACH (entry, &contents->entries)
        if (entry->location && path_within(entry->name, program))
            add_includes(contents, entry, program, &found);
    for (size_t i = 0; i < found.count; i++)
        add_includes(contents, contents_find(contents, found.items[i]), program, &found);
    return found;
}

char *contents_take_program(const Contents *contents, const char *program, const char *kind)
{
    AUTO(Strings) headers = contents_includes(contents, program);

    contents_take(contents, program, kind, program);
    FOR_EACH (header, &headers)
        contents_take(contents, *header, kind, *header);
    return text_format("%s/%s/%s", kind, contents->imported->problem.name, program);
}

bool entry_contains(const Entry *entry, const char *part, bool in_first_line)
{
    AUTO(Blob) text = {0};
    Error unreadable;
    Str line = {0};

    if (!entry || !entry->location || !blob_load(&text, entry->location, &unreadable))
        return false;
    Str rest = blob_head(&text);
    return in_first_line ? str_split(&rest, '\n', &line) && str_contains(line, part)
                         : str_contains(rest, part);
}

void contents_free(Contents *contents)
{
    text_free(&contents->path);
    text_free(&contents->id);
    text_free(&contents->problem_list);
    text_free(&contents->language_list);
    entries_free(&contents->entries);
    entries_free(&contents->refused);
}
