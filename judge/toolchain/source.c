#include "toolchain/source.h"

#include "base/files.h"

#include <strings.h>

static void refuse(Source *source, const char *reason, const char *name)
{
    if (!source->refusal)
        source->refusal = text_format("%s %s", name, reason);
}

static void add_text(Source *source, const char *name, Str text)
{
    SourceFile file = {.name = text_copy(name)};

    buf_set(&file.text, text);
    encoding_normalise(&file.text, source->language->utf8);
    if (memchr(buf_text(&file.text), '\0', file.text.length))
        refuse(source, "is a binary file, not source text", name);
    PUSH(&source->files, file);
}

bool source_add(Source *source, const char *name, const char *path, Error *err)
{
    AUTO(Buf) text = {0};
    size_t room = SOURCE_MOST_BYTES;

    FOR_EACH (file, &source->files)
        room -= MIN(room, file->text.length);
    if (source->files.count == SOURCE_MOST_FILES) {
        refuse(source, "takes the program past the limit of 256 files", name);
    } else if (file_read(path, room, &text, err)) {
        add_text(source, name, buf_view(&text));
    } else if (err->kind == ERROR_USAGE) {
        refuse(source, "takes the program past the limit of 8 MiB", name);
    } else {
        return false;
    }
    return true;
}

static void choose_main(Source *source)
{
    int best = 0;

    for (size_t i = 0; i < source->files.count && source->files.count > 1; i++) {
        AUTO(Text) stem = path_stem(source->files.items[i].name);
        bool named = !strcasecmp(stem, "main") || !strcmp(stem, "__main__");
        int merit = language_owns(source->language, source->files.items[i].name)
                        ? 1 + named + 2 * source_starts_in(source, i)
                        : 0;
        if (merit > best) {
            best = merit;
            source->main = i;
        }
    }
}

/* Compilers misread odd names, and a name that never varies lets equal texts share one build. */
static void rename_lone_file(Source *source, const char *public_class)
{
    SourceFile *file = &source->files.items[0];
    const char *extension = source->language->extensions.items[0];

    FOR_EACH (known, &source->language->extensions)
        if (!strcasecmp(*known, path_extension(file->name)) && strcmp(*known, ".C") != 0)
            extension = *known;
    source->given_name = file->name;
    file->name = text_format("%s%s", public_class ? public_class : "main", extension);
}

static void settle(Source *source, bool starts_in_first)
{
    AUTO(Text) public_class = NULL;

    if (source->refusal || !source->files.count) {
        refuse(source, "has no source file", "the program");
        return;
    }
    if (!starts_in_first)
        choose_main(source);
    const SourceFile *main = &source->files.items[source->main];
    if (!str_trim(buf_view(&main->text)).length)
        refuse(source, "is empty", main->name);
    if (source->language->named_by_class)
        scan_classes(buf_view(&main->text), &public_class, &source->class_name);
    if (source->files.count == 1)
        rename_lone_file(source, public_class);
}

void source_settle(Source *source)
{
    settle(source, false);
}

static bool add_folder(Source *source, const char *folder, Error *err)
{
    AUTO(Strings) names = {0};
    AUTO(Text) real_folder = path_resolve(folder);

    if (!folder_walk(folder, &names, err))
        return false;
    FOR_EACH (name, &names) {
        AUTO(Text) path = path_join(folder, *name);
        AUTO(Text) real = path_resolve(path);
        if (path_is_litter(*name) || (!language_owns(source->language, *name) &&
                                      !language_accompanies(source->language, *name)))
            continue;
        if (!path_within(real, real_folder) || !path_is_file(real))
            refuse(source, "is a link to something that is no file of the submission", *name);
        else if (!source_add(source, *name, path, err))
            return false;
    }
    return true;
}

bool source_load(Source *source, const Language *language, const char *path, Error *err)
{
    source->language = language;
    if (!(path_is_folder(path) ? add_folder(source, path, err)
                               : source_add(source, path_name(path), path, err)))
        return false;
    source_settle(source);
    return true;
}

bool source_load_with(Source *source, const Language *language, const char *path,
                      const Strings *helpers, Error *err)
{
    size_t folder = path_shared_folder(path, path);

    if (!helpers->count)
        return source_load(source, language, path, err);
    source->language = language;
    FOR_EACH (helper, helpers)
        folder = MIN(folder, path_shared_folder(path, *helper));
    if (!source_add(source, path + folder, path, err))
        return false;
    FOR_EACH (helper, helpers)
        if (!source_add(source, *helper + folder, *helper, err))
            return false;
    settle(source, true);
    return true;
}

void source_from_text(Source *source, const Language *language, const char *name, Str text)
{
    source->language = language;
    add_text(source, name, text);
    source_settle(source);
}

Digest source_digest(const Source *source)
{
    Hash hash = hash_start();

    hash_field(&hash, str(source->language->name));
    hash_fields(&hash, &source->libraries);
    FOR_EACH (file, &source->files) {
        hash_field(&hash, str(file->name));
        hash_field(&hash, buf_view(&file->text));
    }
    return hash_finish(&hash);
}

void source_free(Source *source)
{
    FOR_EACH (file, &source->files) {
        text_free(&file->name);
        text_free(&file->references);
        buf_free(&file->text);
    }
    free(source->files.items);
    text_free(&source->class_name);
    text_free(&source->given_name);
    text_free(&source->refusal);
    strings_free(&source->libraries);
    *source = (Source){0};
}
