#include "grade/submission/roster.h"

#include "workspace/archive/archive.h"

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

/* After the name: 101_assignsubmission_file, then "/", "_/" or "_". The default group has no id. */
static bool take_moodle(Str *rest, Str *id)
{
    bool has_id = rest->length && is_digit(rest->data[0]);

    *id = str("");
    if (has_id && !take_number(rest, id))
        return false;
    str_take_prefix(rest, has_id ? "" : "_");
    if (!str_take_prefix(rest, "assignsubmission_"))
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

/* [LATE_]anon_ID_UPLOAD_FILE, where the id has five letters or digits. */
static bool parse_anonymous(const char *name, Student *student, const char **file)
{
    Str rest = str(name), id, upload;
    bool late = str_take_prefix(&rest, "LATE_") || str_take_prefix(&rest, "late_");

    if (!str_take_prefix(&rest, "anon_") || !str_split(&rest, '_', &id) || !id.length ||
        str_is(id, "LATE") || str_contains(id, "/") ||
        !(is_typed(rest) || take_number(&rest, &upload)) || !rest.length)
        return false;
    *file = rest.data;
    *student = (Student){text_format("anon_%.*s", STR_ARGS(id)), str_copy(id),
                         str_copy((Str){name, (size_t)(*file - name)}), late, true};
    return true;
}

bool roster_parse(Layout layout, const char *name, int passed, Student *student, const char **file)
{
    size_t top = strcspn(name, "/");

    if (layout == LAYOUT_CANVAS && !passed && parse_anonymous(name, student, file))
        return true;

    if (layout == LAYOUT_FOLDERS && name[top]) {
        AUTO(Text) folder = str_copy((Str){name, top});
        char *owner = str_copy(str_head(str(folder), top - archive_extension(folder)));
        *student = (Student){owner, text_copy(owner), text_format("%s/", owner), false, false};
        *file = name + top + 1;
        return true;
    }
    for (size_t end = 1; layout != LAYOUT_FOLDERS && end < top; end++) {
        Str rest = str(name + end + 1), id;
        bool late = false;
        if (name[end] != '_' ||
            !(layout == LAYOUT_MOODLE ? take_moodle(&rest, &id) : take_canvas(&rest, &id, &late)) ||
            passed--)
            continue;
        *file = rest.data;
        *student =
            (Student){str_copy((Str){name, end}), str_copy(id.length ? id : (Str){name, end}),
                      str_copy((Str){name, (size_t)(*file - name)}), late, true};
        return true;
    }
    return false;
}

size_t roster_upload_suffix(Str stem)
{
    enum { UUID_LENGTH = 36 };
    AUTO(Text) text = str_copy(stem);

    if (text_matches(text, ".-[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}$"))
        return 1 + UUID_LENGTH;
    return text_matches(text, ".-[0-9]+$") ? strlen(strrchr(text, '-')) : 0;
}
