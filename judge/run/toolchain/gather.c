#include "run/toolchain/gather.h"

#include "base/files.h"
#include "run/toolchain/find_driver.h"
#include "run/toolchain/load.h"
#include "run/toolchain/scan.h"
#include "run/toolchain/surroundings.h"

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
        size_t before = paths->count;
        FOR_EACH (name, &names) {
            AUTO(Text) child = path_join(path, *name);
            if (**name != '.' && path_is_file(child) &&
                language_of(&config->languages, child, false))
                strings_add(paths, child);
        }
        bool has_only_headers = paths->count == before && spec->sources.count == 1;
        FOR_EACH (name, &names)
            if (has_only_headers && is_companion_name(&config->languages, *name))
                PUSH(paths, path_join(path, *name));
    }
    return true;
}

/* A source that is being put together. */
typedef struct {
    Source *source;
    Strings origins; /* Where each of its files is. */
    Strings reals;   /* The same without links, once they are needed. */
    size_t listed;   /* The first so many were named, and the rest are included. */
    Text boundary;   /* No include may leave this folder. NULL for none. */
} Gathering;

static void gathering_free(Gathering *gathering)
{
    strings_free(&gathering->origins);
    strings_free(&gathering->reals);
    text_free(&gathering->boundary);
}
DEFINE_AUTO(Gathering, gathering_free)

/* Beside the file that includes it, or else beside a named one. NULL if it is not there. */
static char *find_header(const Gathering *gathering, size_t from, const char *name)
{
    for (size_t i = 0; i <= gathering->listed && name[0] != '/'; i++) {
        AUTO(Text) folder = path_parent(gathering->origins.items[i ? i - 1 : from]);
        AUTO(Text) header = path_join(folder, name);
        if (!path_is_file(header))
            continue;
        AUTO(Text) real = strstr(name, "..") && gathering->boundary ? path_resolve(header) : NULL;
        if (!real || path_within(real, gathering->boundary))
            return text_copy(header);
    }
    return NULL;
}

/* Adds it if it is new. `known` gets its name among the files, or stays NULL. */
static bool add_header(Gathering *gathering, size_t from, const char *name, const char **known,
                       Error *err)
{
    Source *source = gathering->source;
    AUTO(Text) header = find_header(gathering, from, name);
    AUTO(Text) real = header ? path_resolve(header) : NULL;

    source->kit |= !strcmp(name, "gauntlet/kit.h");
    source->testlib |= !strcmp(path_name(name), "testlib.h");
    for (size_t i = 0; header && i < gathering->origins.count; i++) {
        if (i == gathering->reals.count)
            PUSH(&gathering->reals, path_resolve(gathering->origins.items[i]));
        *known = !strcmp(gathering->reals.items[i], real) ? source->files.items[i].name : *known;
    }
    if (!header || *known || (source_has_file(source, name) && from < gathering->listed))
        return true;
    size_t number = source->files.count;
    const char *wanted = strstr(name, "..") ? path_name(name) : name;
    AUTO(Text) unique = source_has_file(source, wanted)
                            ? text_format("%zu-%s", number, path_name(name))
                            : text_copy(wanted);
    if (!source_add(source, unique, header, err))
        return false;
    if (source->files.count > number) {
        strings_add(&gathering->origins, header);
        source->files.items[number].is_included = true;
        *known = source->files.items[number].name;
    }
    return true;
}

/* A header from a folder above lies beside the sources here, so its #include is changed to match.
 */
static bool add_headers(Gathering *gathering, Error *err)
{
    Source *source = gathering->source;

    for (size_t i = 0; i < source->files.count && source->language->companions.count; i++) {
        Str whole = buf_view(&source->files.items[i].text);
        AUTO(Buf) changed = {0};
        for (Str rest = whole, line; str_split(&rest, '\n', &line);) {
            AUTO(Text) name = source_included_name(line);
            const char *known = NULL;
            if (name && !add_header(gathering, i, name, &known, err))
                return false;
            if (known && strcmp(known, name) != 0)
                buf_printf(&changed, "#include \"%s\"", known);
            else
                buf_append(&changed, line);
            buf_append(&changed,
                       str(line.data + line.length < whole.data + whole.length ? "\n" : ""));
        }
        buf_set(&source->files.items[i].text, buf_view(&changed));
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
    FOR_EACH (problem, &config->problems) /* A reference may be a header and nothing else. */
        if (!source->language && paths.count &&
            problem->rules.reference->items == spec->sources.items)
            source->language = rules_language_of_header(&problem->rules, paths.items[0]);
    if (!source->language || !paths.count)
        return error_usage(err, "%s is in no known language", spec->sources.items[0]);
    FOR_EACH (path, &paths) {
        if (source_has_file(source, path_name(*path)))
            return error_usage(err, "two of its files are called %s", path_name(*path));
        if (!source_add(source, path_name(*path), *path, err))
            return false;
    }
    AUTO(Gathering) gathering = {
        source, .listed = paths.count,
        .boundary = config->folder && spec->place ? path_resolve(config->folder) : NULL};
    strings_add_all(&gathering.origins, &paths);
    Access access = spec->place ? ACCESS_NONE : config->own.access;
    if (!source->refusal && access != ACCESS_OWN && !add_headers(&gathering, err))
        return false;
    strings_add_all(&source->libraries, &spec->libraries);
    source_settle(source);
    AUTO(Text) folder = path_parent(paths.items[0]);
    return access == ACCESS_NONE || source_surround(source, &config->own, access, folder, err);
}

bool source_gather(Source *source, const Config *config, const ProgramSpec *spec, Error *err)
{
    return gather(source, config, spec, err) || (spec->place && error_wrap(err, "%s", spec->place));
}
