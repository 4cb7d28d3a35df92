#include "workspace/cases/extras.h"

#include "base/shell.h"
#include "base/unicode.h"
#include "workspace/config/values.h"

#include <fcntl.h>

const char *const EXTRA_EXTENSIONS[EXTRA_COUNT] = {".args", ".files", ".status", ".err", ".expect"};

static bool load(CaseExtras *extras, int folder, const char *name, ExtraKind kind, Error *err)
{
    AUTO(Blob) bytes = {0};
    AUTO(Buf) text = {0};

    if (extra_is_folder(kind)) {
        bool read = case_files_read(kind == EXTRA_FILES ? &extras->files : &extras->expected,
                                    folder, name, true, err);
        case_files_drop_unchanged(&extras->expected, &(CaseFiles){0});
        return read;
    }
    AUTO(Fd) fd = openat(folder, name, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return error_system(err, "cannot read it");
    if (!blob_load_fd(kind == EXTRA_ERRORS ? &extras->errors : &bytes, fd, name, err))
        return false;
    utf8_from_file(&text, blob_head(&bytes));
    if (kind == EXTRA_STATUS)
        return parse_status(str_trim(buf_view(&text)), &extras->status) ||
               error_usage(err, "expected " STATUS_RULE);
    return shell_split(str_trim(buf_view(&text)), &extras->arguments, err);
}

bool extras_load(CaseExtras *extras, int folder, const char *stem, unsigned kinds, Error *err)
{
    extras_free(extras);
    extras->kinds = kinds;
    for (ExtraKind kind = 0; kind < EXTRA_COUNT; kind++) {
        AUTO(Text) name =
            extras_have(extras, kind) ? text_format("%s%s", stem, EXTRA_EXTENSIONS[kind]) : NULL;
        if (name && !load(extras, folder, name, kind, err))
            return error_wrap(err, "%s", name);
    }
    return true;
}

Digest extras_digest(const CaseExtras *extras, ExtraKind kind)
{
    Hash hash = hash_start();

    if (!extras_have(extras, kind) || (kind == EXTRA_EXPECTED && !extras->expected.count))
        return (Digest){{0}};
    if (kind == EXTRA_ARGUMENTS)
        hash_fields(&hash, &extras->arguments);
    if (kind == EXTRA_STATUS)
        hash_number(&hash, extras->status);
    if (kind == EXTRA_ERRORS)
        hash_field(&hash, blob_view(&extras->errors));
    const CaseFiles *files = kind == EXTRA_FILES ? &extras->files : &extras->expected;
    for (size_t i = 0; extra_is_folder(kind) && i < files->count; i++) {
        hash_field(&hash, str(files->items[i].name));
        hash_field(&hash, blob_view(&files->items[i].contents));
        hash_number(&hash, kind == EXTRA_FILES ? (int64_t)files->items[i].twin : 0);
    }
    return hash_finish(&hash);
}

void extras_hash(const CaseExtras *extras, ExtraKind end, Hash *hash)
{
    for (ExtraKind kind = 0; kind < end && (extras->kinds & ((1U << end) - 1)); kind++)
        hash_field(hash, str(extras_digest(extras, kind).hex));
}

void extras_copy(CaseExtras *copy, const CaseExtras *extras)
{
    extras_free(copy);
    *copy = (CaseExtras){extras->kinds, .status = extras->status};
    strings_add_all(&copy->arguments, &extras->arguments);
    case_files_copy(&copy->files, &extras->files);
    case_files_copy(&copy->expected, &extras->expected);
    blob_copy(&copy->errors, &extras->errors);
}

void extras_free(CaseExtras *extras)
{
    strings_free(&extras->arguments);
    case_files_free(&extras->files);
    case_files_free(&extras->expected);
    blob_free(&extras->errors);
    *extras = (CaseExtras){0};
}
