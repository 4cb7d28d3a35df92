/* From the paths that a user gives to the programs in them. */
#include "submission/submission.h"
#include "toolchain/load.h"
#include "toolchain/references.h"

#include <errno.h>
#include <unistd.h>

static bool is_companion(const Languages *languages, const char *name)
{
    FOR_EACH (language, languages)
        if (language_accompanies(*language, name))
            return true;
    return false;
}

bool is_source_name(const Languages *languages, const char *name)
{
    return language_of(languages, name, false) || is_companion(languages, name);
}

bool folder_is_filed(const char *folder)
{
    AUTO(Text) real = path_resolve(folder);
    AUTO(Strings) names = {0};
    Verdict verdict;
    Error unreadable;

    strings_add(&names, path_name(real));
    folder_list(folder, &names, &unreadable);
    FOR_EACH (name, &names)
        if (verdict_of_folder(*name, &verdict))
            return true;
    return false;
}

/* The language of a folder whose source files are all in one, or NULL. */
static const Language *sole_language(const Languages *languages, const Strings *files)
{
    const Language *sole = NULL;

    FOR_EACH (file, files) {
        const Language *language =
            path_is_litter(*file) ? NULL : language_of(languages, *file, false);
        if (language && sole && language != sole)
            return NULL;
        sole = language ? language : sole;
    }
    return sole;
}

/* Several files, and just one place to start. */
static bool is_one_program(const Source *source)
{
    size_t starts = 0, below_first = 0;
    Str first = {0}, rest = str(source->files.count ? source->files.items[0].name : "");

    if (str_contains(rest, "/") && str_split(&rest, '/', &first))
        first.length++;
    for (size_t i = 0; i < source->files.count; i++) {
        starts += source_starts_in(source, i);
        below_first += first.length &&
                       str_equal(str_head(str(source->files.items[i].name), first.length), first);
    }
    return source->files.count > 1 && starts == 1 && below_first < source->files.count;
}

typedef enum { ANYTHING, COLLECTION, QUIETLY } Mode;

static bool find_in_folder(Submissions *list, const Host *host, const char *folder, Mode mode,
                           Error *err)
{
    const Languages *languages = &host->config->languages;
    AUTO(Text) real = path_resolve(folder);
    AUTO(Strings) files = {0};
    AUTO(Strings) names = {0};
    AUTO(Source) source = {0};

    if (!folder_walk(folder, &files, err) || !folder_list(folder, &names, err))
        return false;
    const Language *language =
        mode == COLLECTION || folder_is_filed(folder) ? NULL : sole_language(languages, &files);
    if (language && files.count > 1 && !source_load(&source, language, folder, err))
        return false;
    if (is_one_program(&source)) {
        submissions_add(list, folder, language);
        return true;
    }
    FOR_EACH (name, &names) {
        AUTO(Text) path = path_join(folder, *name);
        AUTO(Text) target = path_resolve(path);
        if (path_is_litter(*name))
            continue;
        if (path_is_folder(path) && path_within(target, real) && strcmp(target, real) != 0) {
            if (!find_in_folder(list, host, path, mode == QUIETLY ? mode : ANYTHING, err))
                return false;
        } else if (path_is_file(path) && (language = language_of(languages, *name, false))) {
            submissions_add(list, path, language);
        } else if (mode != QUIETLY && !is_companion(languages, *name)) {
            host_warn(host, "%s is no source file in a known language, and is left out", path);
        }
    }
    return true;
}

bool submissions_find(Submissions *list, const Host *host, const char *path, Error *err)
{
    const Language *language = language_of(&host->config->languages, path, false);
    size_t before = list->count;

    if (access(path, R_OK) != 0)
        return error_usage(err, "cannot read %s: %s", path, strerror(errno));
    if (path_is_folder(path))
        return find_in_folder(list, host, path, ANYTHING, err) &&
               (list->count > before || error_usage(err, "%s holds no source file", path));
    if (!language || !path_is_file(path))
        return error_usage(
            err, "%s is no source file in a known language; `gauntlet doctor` lists them", path);
    submissions_add(list, path, language);
    return true;
}

bool submissions_find_quietly(Submissions *list, const Host *host, const char *folder, Error *err)
{
    return find_in_folder(list, host, folder, QUIETLY, err);
}

bool submissions_find_filed(Submissions *list, const Host *host, const Problem *problem,
                            const char *folder, Error *err)
{
    AUTO(Text) path = problem->submissions ? path_join(problem->submissions, folder) : NULL;
    return !path || !path_is_folder(path) || find_in_folder(list, host, path, COLLECTION, err);
}
