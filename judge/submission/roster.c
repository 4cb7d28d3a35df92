#include "submission/roster.h"

#include "archive/archive.h"
#include "base/paths.h"

/* Takes DIGITS_ off the text. */
static bool take_number(Str *rest, Str *digits)
{
    size_t length = 0;

    while (length < rest->length && is_digit(rest->data[length]))
        length++;
    *digits = str_head(*rest, length);
    *rest = str_skip(*rest, length);
    return length && str_take_prefix(rest, "_");
}

/* After the name: 101_assignsubmission_file, then "/", "_/" or "_". */
static bool take_moodle(Str *rest, Str *id)
{
    if (!take_number(rest, id) || !str_take_prefix(rest, "assignsubmission_"))
        return false;
    while (rest->length && rest->data[0] != '_' && rest->data[0] != '/')
        *rest = str_skip(*rest, 1);
    str_take_prefix(rest, "_");
    str_take_prefix(rest, "/");
    return true;
}

/* What is typed into Canvas has no upload's id. */
static bool is_typed(Str file)
{
    return str_is(file, "text.html") || str_is(file, "link.html");
}

/* As the 1 in team_1_4101_601_a.c does: a short number before two long ones. */
static bool ends_name(Str rest)
{
    Str number, id, upload;

    if (!take_number(&rest, &number) || number.length > 2)
        return false;
    return take_number(&rest, &id) && id.length > 2 &&
           ((take_number(&rest, &upload) && upload.length > 2) || is_typed(rest));
}

/* After the name: LATE_ perhaps, the student's id, and the upload's id unless it is typed text. */
static bool take_canvas(Str *rest, Str *id, bool *late)
{
    Str upload;

    *late = str_take_prefix(rest, "LATE_") || str_take_prefix(rest, "late_");
    return (*late || !ends_name(*rest)) && take_number(rest, id) &&
           (is_typed(*rest) || take_number(rest, &upload)) && rest->length;
}

bool roster_parse(Layout layout, const char *name, Student *student, const char **file)
{
    size_t top = strcspn(name, "/");

    if (layout == LAYOUT_FOLDERS && name[top]) {
        AUTO(Text) folder = str_copy((Str){name, top});
        char *owner = is_zip_name(folder) ? path_stem(folder) : text_copy(folder);
        *student = (Student){owner, text_copy(owner), text_format("%s/", owner), false, false};
        *file = name + top + 1;
        return true;
    }
    for (size_t end = 1; layout != LAYOUT_FOLDERS && end < top; end++) {
        Str rest = str(name + end + 1), id;
        bool late = false;
        if (name[end] != '_' ||
            !(layout == LAYOUT_MOODLE ? take_moodle(&rest, &id) : take_canvas(&rest, &id, &late)))
            continue;
        *file = rest.data;
        *student = (Student){str_copy((Str){name, end}), str_copy(id),
                             str_copy((Str){name, (size_t)(*file - name)}), late, true};
        return true;
    }
    return false;
}
