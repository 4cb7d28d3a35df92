#include "submission/programs.h"

#include "submission/project.h"
#include "toolchain/load.h"
#include "trial/verdict.h"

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

bool programs_find(Submissions *list, const Host *host, const char *folder, Authors authors,
                   bool quiet, Error *err)
{
    const Languages *languages = &host->config->languages;
    AUTO(Text) real = path_resolve(folder);
    AUTO(Strings) files = {0};
    AUTO(Strings) names = {0};
    AUTO(Source) source = {0};

    if (!folder_walk(folder, &files, err) || !folder_list(folder, &names, err))
        return false;
    authors = folder_is_filed(folder) ? AUTHORS_MANY : authors;
    if (authors == AUTHORS_ONE)
        return project_find(list, languages, folder, &files, err);
    const Language *language = authors == AUTHORS_UNKNOWN ? sole_language(languages, &files) : NULL;
    if (language && files.count > 1 && !source_load(&source, language, folder, err))
        return false;
    if (project_is_one_program(&source)) {
        PUSH(list, submission_at(folder, language));
        return true;
    }
    FOR_EACH (name, &names) {
        AUTO(Text) path = path_join(folder, *name);
        AUTO(Text) target = path_resolve(path);
        if (path_is_litter(*name))
            continue;
        if (path_is_folder(path) && path_within(target, real) && strcmp(target, real) != 0) {
            if (!programs_find(list, host, path, AUTHORS_UNKNOWN, quiet, err))
                return false;
        } else if (path_is_file(path) && (language = language_of(languages, *name, false))) {
            PUSH(list, submission_at(path, language));
        } else if (!quiet && !is_companion(languages, *name)) {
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
        return programs_find(list, host, path, AUTHORS_UNKNOWN, false, err) &&
               (list->count > before || error_usage(err, "%s holds no source file", path));
    if (!language || !path_is_file(path))
        return error_usage(
            err, "%s is no source file in a known language; `gauntlet doctor` lists them", path);
    PUSH(list, submission_at(path, language));
    return true;
}

bool submissions_find_one(Submissions *list, const Host *host, const char *path, Error *err)
{
    return submissions_find(list, host, path, err) &&
           (list->count == 1 ||
            error_usage(err, "%s holds %zu programs; name one", path, list->count));
}

bool submissions_find_filed(Submissions *list, const Host *host, const Problem *problem,
                            const char *folders, Error *err)
{
    for (Str rest = str(folders), name; problem->submissions && str_split(&rest, ',', &name);) {
        AUTO(Text) path = text_format("%s/%.*s", problem->submissions, STR_ARGS(name));
        if (path_is_folder(path) && !programs_find(list, host, path, AUTHORS_MANY, false, err))
            return false;
    }
    return true;
}
