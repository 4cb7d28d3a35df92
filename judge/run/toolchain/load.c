#include "run/toolchain/load.h"

#include "base/files.h"
#include "run/toolchain/references.h"
#include "run/toolchain/scan.h"

#include <strings.h>

static void choose_main(Source *source)
{
    int best = 0;

    for (size_t i = 0; i < source->files.count && source->files.count > 1; i++) {
        AUTO(Text) stem = path_stem(source->files.items[i].name);
        bool named = !strcasecmp(stem, "main") || !strcmp(stem, "__main__");
        int merit = language_owns(source->language, source->files.items[i].name) &&
                            !source->files.items[i].is_included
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
        source_refuse(source, "has no source file", "the program");
        return;
    }
    if (!starts_in_first)
        choose_main(source);
    const SourceFile *main = &source->files.items[source->main];
    if (!str_trim(buf_view(&main->text)).length)
        source_refuse(source, "is empty", main->name);
    if (source->language->named_by_class)
        scan_classes(buf_view(&main->text), &public_class, &source->class_name);
    bool is_bare = source->language->named_by_class && scan_has_bare_main(buf_view(&main->text));
    if (source->files.count == 1)
        rename_lone_file(source, is_bare ? "Main" : public_class);
    if (is_bare) { /* Its class is named after its file. */
        text_free(&source->class_name);
        source->class_name = path_stem(main->name);
    }
}

void source_settle(Source *source)
{
    settle(source, false);
}

void source_restore_name(Source *source)
{
    if (!source->given_name)
        return;
    char **name = &source->files.items[source->main].name;
    AUTO(Text) plain = *name;
    bool fits = !strcmp(path_extension(source->given_name), path_extension(plain));
    *name = text_format("%s%s", source->given_name, fits ? "" : path_extension(plain));
    text_free(&source->given_name);
}

void source_start_in(Source *source, size_t index)
{
    text_free(&source->class_name);
    text_free(&source->given_name);
    source->main = index;
    settle(source, true);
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
            source_refuse(source, "is a link to something that is no file of the submission",
                          *name);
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
    source_add_text(source, name, text);
    source_settle(source);
}
