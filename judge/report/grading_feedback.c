#include "report/grading_feedback.h"

#include "base/unicode.h"
#include "report/note.h"

/* Without what a terminal would act on, and with each long part cut in its middle: ids come last.
 */
static char *as_file_name(const char *path)
{
    enum { END_BYTES = 100 };
    Buf name = {0};

    for (Str rest = str(path), part; str_split(&rest, '/', &part);) {
        for (size_t at = 0, length; at < part.length; at += MAX(length, 1)) {
            uint32_t code;
            length = utf8_decode(str_skip(part, at), &code);
            if (at < END_BYTES || at + END_BYTES >= part.length)
                buf_append(&name, length && !unicode_is_control(code)
                                      ? (Str){part.data + at, length}
                                      : str("_"));
        }
        buf_append(&name, str(part.data[part.length] ? "/" : ""));
    }
    return buf_take(&name);
}

/* A note starts with the names of its problems. Any other file is somebody else's. */
static bool is_about_others(const char *path, const ClassResults *results)
{
    AUTO(Text) title = class_title(results, ", ");
    AUTO(Blob) note = {0};
    Error unreadable;

    if (!path_is_file(path) || !blob_load(&note, path, &unreadable))
        return false;
    Str rest = blob_head(&note);
    return !(str_take_prefix(&rest, title) && str_take_prefix(&rest, ": "));
}

/* Beside where the student's files were in the download, which is where Moodle looks. */
static char *note_path(const char *folder, const ClassResults *results, const Submission *who,
                       const Strings *taken)
{
    AUTO(Text) flat = text_replace(who->path + strspn(who->path, "./"), "/", "_");
    const char *prefix = who->student.prefix;
    bool usable = prefix && prefix[0] != '/' && !strstr(prefix, "../");
    AUTO(Text) dotted = text_format("%s.", flat);
    AUTO(Text) start = as_file_name(usable ? prefix : dotted);
    AUTO(Text) title = class_title(results, "-");
    AUTO(Text) problems = text_replace(title, "/", "_");
    char *path = text_format("%s/%sfeedback.txt", folder, start);

    if (is_about_others(path, results)) {
        free(path);
        path = text_format("%s/%sfeedback-%.40s.txt", folder, start, problems);
    }
    for (int copy = 2; strings_contain(taken, path) || is_about_others(path, results); copy++) {
        free(path);
        path = text_format("%s/%sfeedback-%d.txt", folder, start, copy);
    }
    return path;
}

bool grading_write_feedback(const ClassResults *results, const char *folder, Error *err)
{
    AUTO(Strings) taken = {0};
    bool written = true;
    Error later;

    FOR_EACH (student, &results->students) {
        AUTO(Text) path = note_path(folder, results, student->who, &taken);
        AUTO(Text) parent = path_parent(path);
        AUTO(Text) note = note_for(results, student);
        Error *failure =
            written ? err : &later; /* One student's note must not cost the others theirs. */
        written &= folder_make(parent, failure) && file_replace(path, str(note), failure);
        strings_add(&taken, path);
    }
    return written;
}
