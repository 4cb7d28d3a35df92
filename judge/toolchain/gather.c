#include "toolchain/gather.h"

#include "base/files.h"
#include "toolchain/load.h"
#include "toolchain/scan.h"

static bool list_files(const Config *config, const ProgramSpec *spec, Strings *paths, Error *err)
{
    FOR_EACH (listed, &spec->sources) {
        AUTO(Text) path = path_join(config->folder && spec->place ? config->folder : ".", *listed);
        AUTO(Strings) names = {0};
        if (path_is_file(path)) {
            strings_add(paths, path);
            continue;
        }
        if (!path_is_folder(path))
            return error_usage(err, "%s does not exist", path);
        if (!folder_list(path, &names, err))
            return false;
        FOR_EACH (name, &names) {
            AUTO(Text) child = path_join(path, *name);
            if (**name != '.' && path_is_file(child) &&
                language_of(&config->languages, child, false))
                strings_add(paths, child);
        }
    }
    return true;
}

static bool has_file(const Source *source, const char *name)
{
    FOR_EACH (file, &source->files)
        if (!strcmp(file->name, name))
            return true;
    return false;
}

static bool add_header(Source *source, const Strings *paths, const char *name, Error *err)
{
    source->kit |= !strcmp(name, "gauntlet/kit.h");
    source->testlib |= !strcmp(path_name(name), "testlib.h");
    if (name[0] == '/' || strstr(name, "..") || has_file(source, name))
        return true;
    FOR_EACH (path, paths) {
        AUTO(Text) folder = path_parent(*path);
        AUTO(Text) header = path_join(folder, name);
        if (path_is_file(header))
            return source_add(source, name, header, err);
    }
    return true;
}

static bool add_headers(Source *source, const Strings *paths, Error *err)
{
    for (size_t i = 0; i < source->files.count && source->language->companions.count; i++) {
        for (Str rest = buf_view(&source->files.items[i].text), line;
             str_split(&rest, '\n', &line);) {
            AUTO(Text) name = source_included_name(line);
            if (name && !add_header(source, paths, name, err))
                return false;
        }
    }
    return true;
}

static bool gather(Source *source, const Config *config, const ProgramSpec *spec, Error *err)
{
    AUTO(Strings) paths = {0};

    if (!list_files(config, spec, &paths, err))
        return false;
    FOR_EACH (path, &paths) {
        const Language *language = language_of(&config->languages, *path, false);
        if (language && source->language && language != source->language)
            return error_usage(err, "%s is %s, but the files before it are %s", *path,
                               language->title, source->language->title);
        source->language = language ? language : source->language;
    }
    if (!source->language)
        return error_usage(err, "%s is in no known language", spec->sources.items[0]);
    FOR_EACH (path, &paths) {
        if (has_file(source, path_name(*path)))
            return error_usage(err, "two of its files are called %s", path_name(*path));
        if (!source_add(source, path_name(*path), *path, err))
            return false;
    }
    if (!add_headers(source, &paths, err))
        return false;
    strings_add_all(&source->libraries, &spec->libraries);
    source_settle(source);
    return true;
}

bool source_gather(Source *source, const Config *config, const ProgramSpec *spec, Error *err)
{
    return gather(source, config, spec, err) || (spec->place && error_wrap(err, "%s", spec->place));
}
