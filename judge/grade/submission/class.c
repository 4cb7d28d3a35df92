/* Each student's source files are copied to a folder of their own, where the programs are found. */
#include "grade/submission/class.h"

#include "base/blob.h"
#include "grade/submission/listing.h"
#include "grade/submission/programs.h"

#include <errno.h>
#include <fcntl.h>

enum {
    MOST_PROGRAMS = 10
}; /* Of one student, so that a folder of drafts cannot hold up the class. */

static bool is_mentioned(const Class *class, const ClassFile *first, const ClassFile *end,
                         const ClassFile *member, Str stem)
{
    AUTO(Text) word = str_copy(stem);

    for (const ClassFile *other = first; other < end; other++) {
        AUTO(Buf) text = {0};
        Error unreadable;
        if (other == member || !other->entry->location ||
            !is_source_name(&class->host->config->languages, other->file) ||
            !file_read(other->entry->location, SOURCE_MOST_BYTES, &text, &unreadable))
            continue;
        for (const char *at = buf_text(&text); (at = strstr(at, word)); at++)
            if (at > text.data && strchr("\"'</", at[-1]) && at[stem.length] &&
                strchr(".\"'", at[stem.length]))
                return true;
    }
    return false;
}

/* Canvas turns a second upload of util.h into util-1.h, which no #include would find. A name that
 * one of the student's other files does mention is the real one. */
static char *name_on_disk(const Class *class, const ClassFile *first, const ClassFile *end,
                          const ClassFile *member, const char *folder)
{
    const char *file = member->file, *extension = path_extension(file);
    Str stem = {file, (size_t)(extension - file)};

    for (size_t suffix; class->layout == LAYOUT_CANVAS && !strchr(file, '/') &&
                        (suffix = roster_upload_suffix(stem)) &&
                        !is_mentioned(class, first, end, member, stem);)
        stem.length -= suffix;
    char *path = text_format("%s/%.*s%s", folder, STR_ARGS(stem), extension);
    for (int copy = 1; path_exists(path); copy++) {
        free(path);
        path = copy == 1 ? path_join(folder, file)
                         : text_format("%s/%.*s (%d)%s", folder, (int)(extension - file), file,
                                       copy, extension);
    }
    return path;
}

/* A file that belongs to no student has no row to carry the note. */
static void leave_out(const Class *class, const ClassFile *member, const char *why, Strings *notes)
{
    PUSH(notes, text_format("%s %s", member->file, why));
    if (!member->student.id)
        host_warn(class->host, "%s: %s %s, and is left out", class->path, member->file, why);
}

static bool copy_files(const Class *class, const ClassFile *first, const ClassFile *end,
                       const char *folder, Strings *copies, Strings *notes, Error *err)
{
    for (const ClassFile *member = first; member < end; member++) {
        const Entry *entry = member->entry;
        bool is_source =
            entry->location && is_source_name(&class->host->config->languages, member->file);
        AUTO(Blob) text = {0};
        PUSH(copies, is_source ? name_on_disk(class, first, end, member, folder) : text_copy(""));
        const char *copy = copies->items[copies->count - 1];
        AUTO(Text) parent = path_parent(copy);
        if (entry->refusal)
            PUSH(notes, text_format("%s is refused: %s", member->file, entry->refusal));
        else if (!is_source && !text_ends_with(entry->name, "/"))
            leave_out(class, member, "is no source file in a known language", notes);
        if (!is_source || (blob_load(&text, entry->location, err) && folder_make(parent, err) &&
                           blob_save(&text, AT_FDCWD, copy, err)))
            continue;
        if (errno != EEXIST && errno != ENOTDIR && errno != ENAMETOOLONG)
            return false;
        leave_out(class, member, "is refused: its name clashes with another file's, or is too long",
                  notes);
    }
    return true;
}

/* The path that the user knows, for a program that was found among the copies. */
static char *shown_path(const Class *class, const ClassFile *first, const Strings *copies,
                        const char *folder, const char *location)
{
    for (size_t i = 0; i < copies->count; i++)
        if (!strcmp(copies->items[i], location))
            return path_join(class->path, first[i].entry->name);
    char *path = text_format("%s%s%.*s%s", class->path, text_ends_with(class->path, "/") ? "" : "/",
                             (int)(first->file - first->entry->name), first->entry->name,
                             strcmp(location, folder) == 0 ? "" : path_below(location, folder));
    path[strlen(path) - text_ends_with(path, "/")] = '\0';
    return path;
}

static void add_empty_handed(Submissions *list, const ProgramRules *rules, const char *folder,
                             const Strings *copies, const Strings *notes)
{
    enum { MOST_QUOTED = 5 };
    AUTO(Buf) others = {0};
    int named = 0;
    AUTO(Text) reasons =
        strings_join(&(Strings){notes->items, MIN(notes->count, MOST_QUOTED), 0}, "; ");
    AUTO(Text) wanted = strings_join(&rules->files, " or ");

    FOR_EACH (copy, copies)
        if (**copy && named++ <= MOST_QUOTED)
            buf_printf(&others, "%s%s", others.length ? ", " : "; there is ",
                       named > MOST_QUOTED ? "and more" : path_below(*copy, folder));
    PUSH(list, submission_at(folder, NULL, rules));
    Submission *added = &list->items[list->count - 1];
    if (rules->files.count)
        added->absence = text_format("nothing to grade: no file is called %s%s%s%s", wanted,
                                     buf_text(&others), notes->count ? "; " : "", reasons);
    else
        added->absence = text_format("nothing to grade: %s",
                                     notes->count ? reasons : "no source file was handed in");
}

static void drop_surplus(const Class *class, const Student *student, const char *folder,
                         Submissions *list, size_t kept, Strings *notes)
{
    enum { MOST_NAMED = 5 };
    Buf note = {0};

    buf_printf(&note, "only %d programs are graded, and not", MOST_PROGRAMS);
    for (size_t i = kept; i < list->count; i++) {
        if (i < kept + MOST_NAMED)
            buf_printf(&note, "%s %s", i > kept ? "," : "",
                       path_below(list->items[i].location, folder));
        submission_free(&list->items[i]);
    }
    if (list->count > kept + MOST_NAMED)
        buf_printf(&note, " or %zu more", list->count - kept - MOST_NAMED);
    list->count = kept;
    host_warn(class->host, "%s: %s: %s", class->path, student->name, buf_text(&note));
    for (size_t i = kept - MOST_PROGRAMS; i < kept; i++)
        list->items[i].ungraded_rivals = text_copy(buf_text(&note));
    PUSH(notes, buf_take(&note));
    /* It comes first, for only some notes are kept. */
    char *last = notes->items[notes->count - 1];
    notes->items[notes->count - 1] = notes->items[0];
    notes->items[0] = last;
}

/* A program is late if one of its files is. */
static bool is_late(const Submission *submission, const ClassFile *first, const Strings *copies)
{
    for (size_t i = 0; i < copies->count; i++)
        if (first[i].student.late &&
            (!submission->language || !strcmp(copies->items[i], submission->location) ||
             strings_contain(&submission->helpers, copies->items[i])))
            return true;
    return false;
}

static bool add_student(Class *class, const ClassFile *first, const ClassFile *end,
                        Submissions *list, Error *err)
{
    enum { MOST_NOTES = 10 };
    AUTO(Text) folder =
        text_format("%s/student-%zu", class->unpacker.folder, class->unpacker.made++);
    AUTO(Strings) copies = {0};
    AUTO(Strings) notes = {0};
    Student student = first->student;
    size_t before = list->count;

    if (!folder_make(folder, err) || !copy_files(class, first, end, folder, &copies, &notes, err) ||
        !programs_find(list, class->roles, folder, student.id ? AUTHORS_ONE : AUTHORS_UNKNOWN, true,
                       err))
        return false;
    if (student.id && student.best_only && list->count > before + MOST_PROGRAMS)
        drop_surplus(class, &student, folder, list, before + MOST_PROGRAMS, &notes);
    if (student.id && list->count == before)
        add_empty_handed(list, &class->roles->problem->rules, folder, &copies, &notes);
    for (const ClassFile *member = first; member < end; member++) {
        if (strstr(member->student.prefix ? member->student.prefix : "", "_assignsubmission_file"))
            student.prefix = member->student.prefix;
    }
    for (Submission *submission = list->items + before; submission < list->items + list->count;
         submission++) {
        AUTO(Text) path = shown_path(
            class, first, &copies, folder,
            submission->helpers.count && list->count == before + 1 ? folder : submission->location);
        submission_show_as(submission, path);
        if (strcmp(submission->operand, path) != 0 || (student.id && submission->helpers.count)) {
            free(submission->operand); /* Only its class's path leads to the same files. */
            submission->operand = text_copy(class->path);
        }
        if (!student.id)
            continue;
        submission->student =
            (Student){text_copy(student.name), text_copy(student.id), text_copy(student.prefix),
                      is_late(submission, first, &copies), student.best_only};
        strings_add_all(
            &submission->notes,
            &(Strings){notes.items, submission->language ? MIN(notes.count, MOST_NOTES) : 0, 0});
    }
    return true;
}

/* A zip that is itself one program has no students, whatever folders it has. So its files are first
 * taken as nobody's. */
static bool try_without_students(Class *class, Submissions *list, bool *found, Error *err)
{
    AUTO(Submissions) programs = {0};
    AUTO(Arena) arena = {0};
    ClassFile *whole = arena_allocate(&arena, class->files.count, sizeof *whole);
    bool starts_at_top = false;

    for (size_t i = 0; i < class->files.count; i++) {
        const ClassFile *member = &class->files.items[i];
        whole[i] = (ClassFile){member->entry, {0}, member->entry->name + class->wrapper};
        starts_at_top |= !member->student.id || !strcmp(member->student.id, "src");
    }
    *found = false;
    if (class->layout != LAYOUT_FOLDERS || !starts_at_top ||
        class->files.count > 2 * SOURCE_MOST_FILES)
        return true;
    Host quiet = *class->host;
    quiet.observer = &SILENT_OBSERVER;
    const Host *host = class->host;
    class->host = &quiet;
    bool tried = add_student(class, whole, whole + class->files.count, &programs, err);
    class->host = host;
    *found = tried && programs.count == 1 && path_is_folder(programs.items[0].location);
    if (*found)
        PUSH(list, programs.items[--programs.count]);
    return tried;
}

static int name_order(const void *a, const void *b)
{
    const Submission *first = a, *second = b;
    const char *const keys[][2] = {{first->student.name, second->student.name},
                                   {first->student.id, second->student.id},
                                   {first->path, second->path}};
    int order = 0;

    for (size_t i = 0; i < COUNT(keys) && !order; i++)
        order = strcmp(keys[i][0] ? keys[i][0] : "", keys[i][1] ? keys[i][1] : "");
    return order;
}

static bool find_students(Submissions *list, const Roles *roles, const char *path, Error *err)
{
    AUTO(Class) class = {0};
    size_t before = list->count;
    bool alone;

    if (!class_list(&class, roles->host, path, err))
        return false;
    class.roles = roles;
    if (!try_without_students(&class, list, &alone, err))
        return false;
    for (size_t first = 0, end = 0; !alone && first < class.files.count; first = end) {
        const ClassFile *files = class.files.items;
        while (end < class.files.count &&
               str_equal(str(files[end].student.id), str(files[first].student.id)))
            end++;
        if (!add_student(&class, files + first, files + end, list, err))
            return false;
    }
    /* Without one program, nothing says that mere folders are students. */
    bool is_class = class.layout != LAYOUT_FOLDERS || roles->problem->rules.files.count;
    for (size_t i = before; i < list->count; i++)
        is_class |= list->items[i].language != NULL;
    if (list->count == before || !is_class)
        return error_usage(err, "%s holds no source file", path);
    qsort(list->items + before, list->count - before, sizeof *list->items, name_order);
    return true;
}

static bool has_named_students(const Host *host, const char *folder)
{
    AUTO(Strings) names = {0};
    Error unreadable;
    size_t named = 0, others = 0;

    folder_list(folder, &names, &unreadable);
    FOR_EACH (name, &names) {
        AUTO(Student) student = {0};
        const char *file;
        if (roster_parse(LAYOUT_MOODLE, *name, 0, &student, &file) ||
            roster_parse(LAYOUT_CANVAS, *name, 0, &student, &file))
            named++;
        else
            others += is_source_name(&host->config->languages, *name);
    }
    return named > others;
}

static bool may_hold_students(const Host *host, const char *folder)
{
    AUTO(Strings) names = {0};
    Error unreadable;
    bool may = has_named_students(host, folder);

    folder_list(folder, &names, &unreadable);
    FOR_EACH (name, &names) {
        AUTO(Text) path = path_join(folder, *name);
        may |= !path_is_litter(*name) && (path_is_folder(path) || archive_extension(*name));
    }
    return may && !folder_is_filed(folder);
}

/* In a class, one student's file may include or import another's, which makes the two look like one
 * program. A real one has a source at its top, or in a folder with one of the usual names. */
static bool is_laid_out_as_project(const Submission *program)
{
    const Strings *usual = STRINGS("src", "source", "sources", "app", "cmd", "include");
    AUTO(Strings) names = {0};
    Error unreadable;

    folder_list(program->location, &names, &unreadable);
    FOR_EACH (name, &names)
        if (strings_contain(usual, *name) || language_owns(program->language, *name))
            return true;
    return program->language->named_by_class; /* Its folders are packages. */
}

bool class_find(Submissions *list, const Roles *roles, const char *path, Error *err)
{
    const Host *host = roles->host;
    size_t before = list->count;

    if (path_is_file(path) && archive_extension(path))
        return find_students(list, roles, path, err);
    if (!path_is_folder(path) || !may_hold_students(host, path))
        return submissions_find(list, roles, path, err);
    if (!programs_find(list, roles, path, AUTHORS_UNKNOWN, true, err))
        return false;
    if (list->count == before + 1 && !strcmp(list->items[before].path, path) &&
        !has_named_students(host, path) && is_laid_out_as_project(&list->items[before]))
        return true;
    while (list->count > before)
        submission_free(&list->items[--list->count]);
    return find_students(list, roles, path, err);
}

bool class_check_repeats(const Submissions *list, size_t first_new, Error *err)
{
    for (const Submission *added = list->items + first_new; added < list->items + list->count;
         added++)
        for (const Submission *known = list->items; known < list->items + first_new; known++)
            if (same_student(added, known))
                return error_usage(err,
                                   "%s and %s are both handed in as %s, and only one can give the "
                                   "mark; remove or rename the other, or grade the two separately",
                                   known->path, added->path, added->student.id);
    return true;
}

bool class_find_one_student(Submissions *list, const Roles *roles, const char *path, Error *err)
{
    AUTO(Text) real = path_resolve(path);
    char *name = (char *)path_name(real);
    AUTO(Class) class = {0};

    if (!path_is_folder(path) && !(path_is_file(path) && archive_extension(path)))
        return submissions_find(list, roles, path, err);
    if (!class_list(&class, roles->host, path, err))
        return false;
    class.roles = roles;
    class.layout = LAYOUT_FOLDERS;
    ClassFile *whole = allocate(class.files.count + 1, sizeof *whole);
    const Entry nothing = {.name = ""};
    whole[0] = (ClassFile){&nothing, {name, name, "", .best_only = true}, nothing.name};
    AUTO(Text) workspace =
        path_resolve(roles->host->config->folder ? roles->host->config->folder : real);
    const char *bundle = strcmp(workspace, real) != 0 ? path_below(workspace, real) : "/";
    size_t count = 0;
    FOR_EACH (member, &class.files)
        if (!path_within(member->entry->name,
                         bundle)) /* The tests may lie among the student's files. */
            whole[count++] =
                (ClassFile){member->entry, whole[0].student, member->entry->name + class.wrapper};
    bool added = add_student(&class, whole, whole + count, list, err);
    free(whole);
    return added;
}
