#include "workspace/cases/manifest.h"

#include "base/json.h"
#include "workspace/cases/names.h"

#include <errno.h>
#include <stdio.h>

const char *const ORIGINS[ORIGIN_COUNT] = {"sample", "listed", "generated",
                                           "hand",   "stress", "harden"};

static Stamp stamp_from(const char *hex)
{
    Stamp stamp;

    snprintf(stamp.hex, sizeof stamp.hex, "%.16s", hex ? hex : "");
    return stamp;
}

Stamp stamp_of(const Digest *digest)
{
    return stamp_from(digest->hex);
}

bool stamp_blob(const Blob *blob, Stamp *stamp, Error *err)
{
    Digest digest;

    if (!blob_digest(blob, &digest, err))
        return false;
    *stamp = stamp_of(&digest);
    return true;
}

bool stamp_equal(Stamp a, Stamp b)
{
    return !strcmp(a.hex, b.hex);
}

bool stamp_given(const Case *item, Stamp *stamp, Error *err)
{
    Hash hash = hash_start();

    if (!stamp_blob(&item->input, stamp, err))
        return false;
    if (case_is_stream(item))
        return true;
    hash_field(&hash, str(stamp->hex));
    hash_number(&hash, (int64_t)item->test);
    extras_hash(&item->extras, EXTRA_STATUS, &hash);
    *stamp = stamp_from(hash_finish(&hash).hex);
    return true;
}

Stamp stamp_extra(const CaseExtras *extras, ExtraKind kind)
{
    return stamp_from(extras_digest(extras, kind).hex);
}

bool record_has_extras(const Record *record, const CaseExtras *extras, ExtraKind end)
{
    for (ExtraKind kind = 0; kind < end; kind++)
        if (!stamp_equal(record->extras[kind], stamp_extra(extras, kind)))
            return false;
    return true;
}

static int record_order(const void *a, const void *b)
{
    return case_name_order(((const Record *)a)->name, ((const Record *)b)->name);
}

static char *keep(Manifest *manifest, const char *text)
{
    return text ? arena_keep(&manifest->arena, text_copy(text)) : NULL;
}

static bool read_header(Manifest *manifest, const json_t *line, Error *err)
{
    json_int_t format = json_integer_value(json_object_get(line, "format"));

    manifest->generator = stamp_from(json_text_at(line, "generator"));
    const char *description = json_text_at(line, "description");
    manifest->description = description ? stamp_from(description) : manifest->generator;
    manifest->validator = stamp_from(json_text_at(line, "validator"));
    manifest->answers.reference = stamp_from(json_text_at(line, "reference"));
    manifest->answers.build = stamp_from(json_text_at(line, "build"));
    if (format > MANIFEST_FORMAT)
        return error_usage(err, "format %lld is for a newer gauntlet", format);
    return format == MANIFEST_FORMAT || error_usage(err, "the first line must give the format");
}

static bool read_record(Manifest *manifest, const json_t *line, Error *err)
{
    const json_t *arguments = json_object_get(line, "args");
    Record record = {keep(manifest, json_text_at(line, "name")),
                     .family = keep(manifest, json_text_at(line, "family")),
                     .seed = json_integer_value(json_object_get(line, "seed")),
                     .size = json_integer_value(json_object_get(line, "size")),
                     .generator = keep(manifest, json_text_at(line, "generator")),
                     .note = keep(manifest, json_text_at(line, "note")),
                     .undersize = keep(manifest, json_text_at(line, "undersize")),
                     .draw = json_integer_value(json_object_get(line, "draw")),
                     .input = stamp_from(json_text_at(line, "input")),
                     .answer = stamp_from(json_text_at(line, "answer"))};

    while (record.origin < ORIGIN_COUNT &&
           !str_is(str(json_text_at(line, "origin")), ORIGINS[record.origin]))
        record.origin++;
    if (!record.name || record.origin == ORIGIN_COUNT)
        return error_usage(err, "a case needs a name and a known origin");
    if (json_array_size(arguments))
        record.arguments.items =
            arena_allocate(&manifest->arena, json_array_size(arguments), sizeof(char *));
    for (size_t i = 0; record.arguments.items && i < json_array_size(arguments); i++) {
        const char *argument = json_string_value(json_array_get(arguments, i));
        record.arguments.items[record.arguments.count++] = keep(manifest, argument ? argument : "");
    }
    for (ExtraKind kind = 0; kind < EXTRA_COUNT; kind++)
        record.extras[kind] = stamp_from(json_text_at(line, EXTRA_EXTENSIONS[kind]));
    PUSH(&manifest->records, record);
    return true;
}

static bool read_line(Manifest *manifest, Str text, bool is_header, Error *err)
{
    json_error_t problem;
    AUTO(Json) line = json_loadb(text.data, text.length, 0, &problem);

    if (!line)
        return error_usage(err, "%s; restore the file, or delete it and run `gauntlet gen`",
                           problem.text);
    return is_header ? read_header(manifest, line, err) : read_record(manifest, line, err);
}

bool manifest_read(Manifest *manifest, const char *folder, Error *err)
{
    AUTO(Text) path = path_join(folder, MANIFEST_NAME MANIFEST_EXTENSION);
    FILE *file = fopen(path, "re");
    AUTO(Text) text = NULL;
    size_t room = 0, number = 0, taken = 0;
    bool read = true;

    if (!file)
        return errno == ENOENT || error_system(err, "cannot read %s", path);
    for (ssize_t length; read && (length = getline(&text, &room, file)) > 0;) {
        Str line = str_trim(str_skip_bom((Str){text, (size_t)length}));
        number++;
        read = !line.length || read_line(manifest, line, !taken++, err) ||
               error_wrap(err, "%s:%zu", path, number);
    }
    read = read && (!ferror(file) || error_system(err, "cannot read %s", path));
    fclose(file);
    SORT(&manifest->records, record_order);
    return read;
}

const Record *manifest_find(const Manifest *manifest, const char *name)
{
    const Record key = {.name = name};
    return manifest->records.count ? bsearch(&key, manifest->records.items, manifest->records.count,
                                             sizeof key, record_order)
                                   : NULL;
}

static void set_text(json_t *line, const char *key, const char *text)
{
    if (text && *text)
        json_put(line, key, json_text(text));
}

static json_t *describe(const Record *record)
{
    json_t *line = json_object();

    set_text(line, "name", record->name);
    set_text(line, "origin", ORIGINS[record->origin]);
    set_text(line, "generator", record->generator);
    set_text(line, "family", record->family);
    if (record->origin == ORIGIN_GENERATED) {
        json_put(line, "seed", json_integer(record->seed));
        json_put(line, "size", json_integer(record->size));
    }
    if (record->arguments.count)
        json_put(line, "args", json_texts(&record->arguments));
    if (record->draw > 1)
        json_put(line, "draw", json_integer(record->draw));
    set_text(line, "note", record->note);
    set_text(line, "undersize", record->undersize);
    set_text(line, "input", record->input.hex);
    set_text(line, "answer", record->answer.hex);
    for (ExtraKind kind = 0; kind < EXTRA_COUNT; kind++)
        set_text(line, EXTRA_EXTENSIONS[kind], record->extras[kind].hex);
    return line;
}

static bool print_line(const json_t *line, Blob *text, Error *err)
{
    AUTO(Text) printed = json_dumps(line, 0);
    return blob_append(text, str(printed), err) && blob_append(text, str("\n"), err);
}

bool manifest_print(Manifest *manifest, Blob *text, Error *err)
{
    AUTO(Json) header = json_pack("{si}", "format", MANIFEST_FORMAT);

    set_text(header, "generator", manifest->generator.hex);
    if (!stamp_equal(manifest->description, manifest->generator))
        set_text(header, "description", manifest->description.hex);
    set_text(header, "validator", manifest->validator.hex);
    set_text(header, "reference", manifest->answers.reference.hex);
    set_text(header, "build", manifest->answers.build.hex);
    if (!print_line(header, text, err))
        return false;
    SORT(&manifest->records, record_order);
    FOR_EACH (record, &manifest->records) {
        AUTO(Json) line = describe(record);
        if (!print_line(line, text, err))
            return false;
    }
    return true;
}

void manifest_free(Manifest *manifest)
{
    free(manifest->records.items);
    arena_free(&manifest->arena);
    *manifest = (Manifest){0};
}
