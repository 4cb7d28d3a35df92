#include "workspace/cases/line_ends.h"

static bool is_text_with(const Blob *contents, const char *line_end)
{
    Str head = blob_head(contents);

    return str_contains(head, line_end) && !memchr(head.data, '\0', head.length);
}

static bool convert(const Blob *contents, const char *line_end, Blob *converted, Error *err)
{
    Str whole = blob_view(contents);
    AUTO(Buf) part = {0};

    for (Str rest = whole, line; str_split(&rest, '\n', &line);) {
        bool is_ended = line.data + line.length < whole.data + whole.length;
        line.length -= is_ended && line.length && line.data[line.length - 1] == '\r';
        buf_append(&part, line);
        buf_append(&part, str(is_ended ? line_end : ""));
        if (part.length < BLOB_MEMORY_LIMIT)
            continue;
        if (!blob_append(converted, buf_view(&part), err))
            return false;
        buf_resize(&part, 0);
    }
    return blob_append(converted, buf_view(&part), err);
}

static bool restore(Blob *contents, const char *line_end, Stamp made, Stamp *stamp, Error *err)
{
    AUTO(Blob) converted = {0};
    Stamp other;

    if (!convert(contents, line_end, &converted, err) || !stamp_blob(&converted, &other, err))
        return false;
    if (stamp_equal(other, made)) {
        blob_swap(contents, &converted);
        *stamp = made;
    }
    return true;
}

bool line_ends_restore_lf(Blob *contents, Stamp made, Error *err)
{
    return !*made.hex || !is_text_with(contents, "\r\n") ||
           restore(contents, "\n", made, &(Stamp){0}, err);
}

bool line_ends_restore_crlf(Blob *contents, Stamp made, Stamp *stamp, Error *err)
{
    return !*made.hex || stamp_equal(*stamp, made) || !is_text_with(contents, "\n") ||
           restore(contents, "\r\n", made, stamp, err);
}

static bool convert_in_place(Blob *contents, const char *line_end, Error *err)
{
    AUTO(Blob) converted = {0};

    if (!is_text_with(contents, "\n"))
        return true;
    if (!convert(contents, line_end, &converted, err))
        return false;
    blob_swap(contents, &converted);
    return true;
}

static bool restore_extra(CaseExtras *extras, ExtraKind kind, const char *line_end, Stamp made,
                          Error *err)
{
    AUTO(CaseExtras) other = {0};

    if (stamp_equal(stamp_extra(extras, kind), made))
        return true;
    extras_copy(&other, extras);
    if (kind == EXTRA_ERRORS && !convert_in_place(&other.errors, line_end, err))
        return false;
    CaseFiles *files = kind == EXTRA_FILES ? &other.files : &other.expected;
    FOR_EACH (file, files)
        if (extra_is_folder(kind) && !convert_in_place(&file->contents, line_end, err))
            return false;
    if (stamp_equal(stamp_extra(&other, kind), made))
        extras_copy(extras, &other);
    return true;
}

bool line_ends_restore_extras(CaseExtras *extras, const Record *made, Error *err)
{
    for (ExtraKind kind = 0; kind < EXTRA_COUNT; kind++)
        if ((kind == EXTRA_ERRORS || extra_is_folder(kind)) && *made->extras[kind].hex &&
            (!restore_extra(extras, kind, "\n", made->extras[kind], err) ||
             !restore_extra(extras, kind, "\r\n", made->extras[kind], err)))
            return false;
    return true;
}
