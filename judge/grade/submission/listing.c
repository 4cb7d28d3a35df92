#include "grade/submission/listing.h"

#include "base/json.h"

enum { DEEPEST_ZIP = 3, INNER_ZIP_BYTES = 64 * MIB };
static const Allowance CLASS_ALLOWANCE = {200000, 4096 * MIB, INNER_ZIP_BYTES, 2000000};
/* For a student's zip, together with the zips inside it. */
static const Allowance STUDENT_ALLOWANCE = {2000, 64 * MIB, INNER_ZIP_BYTES, 50000};

void class_free(Class *class)
{
    FOR_EACH (member, &class->files)
        student_free(&member->student);
    free(class->files.items);
    entries_free(&class->entries);
    free((char *)class->unpacker.folder);
}

static int64_t wanted_bytes(const char *name, const void *context)
{
    const Host *host = context;

    if (path_is_litter(name))
        return 0;
    return archive_extension(name)                          ? INNER_ZIP_BYTES
           : is_source_name(&host->config->languages, name) ? SOURCE_MOST_BYTES
                                                            : 0;
}

/* Takes the entry. A zip is replaced by its contents, as if it were a folder. */
static bool add_entry(Class *class, Entry entry, int depth, Allowance *allowance, Error *err)
{
    AUTO(Entries) inner = {0};
    Allowance own = STUDENT_ALLOWANCE;
    bool opens = entry.location && archive_extension(entry.name) && !path_is_litter(entry.name),
         added = true;

    allowance = allowance ? allowance : &own;
    if (opens && depth >= DEEPEST_ZIP) {
        entry.refusal = text_format("zips may be nested only %d deep", DEEPEST_ZIP);
    } else if (opens && !archive_unpack(&class->unpacker, entry.location, allowance, &inner, err)) {
        added = err->kind == ERROR_USAGE;
        entry.refusal = text_copy(err->message);
        entries_free(&inner);
    }
    if (opens) {
        text_free(&entry.location);
        AUTO(Text) name = entry.name;
        entry.name = text_format("%s%s", name, entry.refusal ? "" : "/");
    }
    PUSH(&class->entries, entry);
    FOR_EACH (child, &inner) {
        Entry moved = {text_format("%s%s", entry.name, child->name), child->location,
                       child->refusal, child->link};
        child->location = child->refusal = child->link = NULL;
        added = add_entry(class, moved, depth + 1, allowance, err) && added;
    }
    return added;
}

static bool list_entries(Class *class, Error *err)
{
    AUTO(Entries) found = {0};
    Allowance allowance = CLASS_ALLOWANCE;
    bool listed = class->is_zip
                      ? archive_unpack(&class->unpacker, class->path, &allowance, &found, err) ||
                            error_wrap(err, "%s", class->path)
                      : folder_entries(class->path, &found, err);

    for (size_t i = 0; listed && i < found.count; i++) {
        listed = add_entry(class, found.items[i], 1, NULL, err);
        found.items[i] = (Entry){0};
    }
    return listed;
}

static bool counts(const Entry *entry)
{
    return *entry->name && !path_is_litter(entry->name) && entry->name[0] != '/' &&
           !text_starts_with(entry->name, "../");
}

/* Canvas's pattern is loose, so more names must fit it than there are other sources and folders. */
static Layout find_layout(const Class *class)
{
    size_t others = 0, canvas = 0;

    FOR_EACH (entry, &class->entries) {
        AUTO(Student) student = {0};
        const char *file;
        if (!counts(entry) || strlen(entry->name) <= class->wrapper)
            continue;
        if (roster_parse(LAYOUT_MOODLE, entry->name + class->wrapper, 0, &student, &file))
            return LAYOUT_MOODLE;
        if (roster_parse(LAYOUT_CANVAS, entry->name + class->wrapper, 0, &student, &file))
            canvas++;
        else
            others += strchr(entry->name + class->wrapper, '/') ||
                      is_source_name(&class->host->config->languages, entry->name);
    }
    return canvas > others ? LAYOUT_CANVAS : LAYOUT_FOLDERS;
}

/* Whoever zips a class's folder gets that folder in the zip. */
static size_t longer_wrapper(const Class *class)
{
    const char *first = NULL;
    size_t length = 0;
    bool has_folders = false;

    FOR_EACH (entry, &class->entries) {
        if (!counts(entry) || strlen(entry->name) <= class->wrapper)
            continue;
        first = first ? first : entry->name;
        length = class->wrapper + strcspn(first + class->wrapper, "/") + 1;
        if (first[length - 1] != '/' || strncmp(first, entry->name, length) != 0)
            return 0;
        has_folders |= strchr(entry->name + length, '/') || strchr(entry->name + length, '_');
    }
    return has_folders ? length : 0;
}

static int member_order(const void *a, const void *b)
{
    const ClassFile *first = a, *second = b;
    int order = strcmp(first->student.id ? first->student.id : "",
                       second->student.id ? second->student.id : "");
    return order ? order : strcmp(first->entry->name, second->entry->name);
}

/* Notes the value under the key. Where two differ, the key maps to true. */
static void note_owner(json_t *owners, const char *key, Str value)
{
    AUTO(Json) text = json_bytes(value);
    const json_t *known = json_object_get(owners, key);

    json_object_set_nocheck(owners, key, !known || json_equal(known, text) ? text : json_true());
}

/* The 2024 of lab_2024_3145_5003_a.py reads as a student's id. It is part of a group's name if it
 * would be the id of two names, or if 3145 would then be the id of two uploads. */
static void reread_group_names(Class *class)
{
    AUTO(Json) owners = json_object();

    for (int pass = 0; pass < 2; pass++)
        FOR_EACH (member, &class->files) {
            const char *name = member->entry->name + class->wrapper, *file;
            AUTO(Student) longer = {0};
            if (!member->student.id)
                continue;
            note_owner(owners, member->student.id, str(member->student.name));
            note_owner(owners, member->student.prefix, (Str){name, strcspn(name, "/")});
            if (!pass || !roster_parse(LAYOUT_CANVAS, name, 1, &longer, &file) ||
                !(json_is_true(json_object_get(owners, member->student.id)) ||
                  json_is_true(json_object_get(owners, member->student.prefix))))
                continue;
            student_free(&member->student);
            *member = (ClassFile){member->entry, longer, file};
            longer = (Student){0};
        }
}

static void assign_entries(Class *class)
{
    for (size_t longer; (class->layout = find_layout(class)) == LAYOUT_FOLDERS &&
                        (longer = longer_wrapper(class));)
        class->wrapper = longer;
    FOR_EACH (entry, &class->entries) {
        ClassFile member = {entry, {0}, entry->name + MIN(class->wrapper, strlen(entry->name))};
        if (entry->refusal)
            host_warn(class->host, "%s: %s is refused: %s", class->path, entry->name,
                      entry->refusal);
        if (!counts(entry) || !*member.file)
            continue;
        if (!roster_parse(class->layout, member.file, 0, &member.student, &member.file))
            roster_parse(LAYOUT_FOLDERS, member.file, 0, &member.student, &member.file);
        member.student.best_only |= class->is_zip;
        PUSH(&class->files, member);
    }
    if (class->layout == LAYOUT_CANVAS)
        reread_group_names(class);
    SORT(&class->files, member_order);
}

bool class_list(Class *class, const Host *host, const char *path, Error *err)
{
    AUTO(Text) prefix = path_join(host->cache.temporary, "class-");
    char *folder; /* It lasts as long as the run's own. */

    if (!temp_folder_make(prefix, &folder, err))
        return false;
    *class =
        (Class){host, path, !path_is_folder(path), .unpacker = {folder, wanted_bytes, host, 0}};
    if (!list_entries(class, err))
        return false;
    assign_entries(class);
    return true;
}
