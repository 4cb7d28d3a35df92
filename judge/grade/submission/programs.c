#include "grade/submission/programs.h"

#include "grade/submission/project.h"
#include "run/toolchain/find_driver.h"
#include "run/toolchain/load.h"
#include "run/trial/verdict.h"

#include <errno.h>
#include <unistd.h>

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

/* It has the file that the problem asks for, or a header to go with a driver. */
static bool is_one_authors(const ProgramRules *rules, const Strings *names)
{
    if (!rules->files.count && !rules->with.count)
        return false;
    FOR_EACH (name, names)
        FOR_EACH (language, rules->known)
            if (rules_name_file(rules, *name) ||
                (language_accompanies(*language, *name) && rules_have_driver(rules, *language)))
                return true;
    return false;
}

static bool answers_another(const Roles *roles, const char *name)
{
    FOR_EACH (problem, &roles->host->config->problems)
        if (roles->problem->rules.files.count && rules_name_file(&problem->rules, name))
            return true;
    return false;
}

bool programs_find(Submissions *list, const Roles *roles, const char *folder, Authors authors,
                   bool quiet, Error *err)
{
    const Host *host = roles->host;
    const ProgramRules *rules = &roles->problem->rules;
    const Languages *languages = &host->config->languages;
    AUTO(Text) real = path_resolve(folder);
    AUTO(Strings) files = {0};
    AUTO(Strings) names = {0};
    AUTO(Source) source = {0};

    if (!folder_walk(folder, &files, err) || !folder_list(folder, &names, err))
        return false;
    authors = folder_is_filed(folder) ? AUTHORS_MANY : authors;
    if (authors == AUTHORS_ONE || (authors == AUTHORS_UNKNOWN && is_one_authors(rules, &names))) {
        size_t before = list->count;
        if (!project_find(list, languages, rules, folder, &files, err))
            return false;
        if (authors == AUTHORS_UNKNOWN && list->count == before + 1 &&
            list->items[before].helpers.count)
            submission_show_as(&list->items[before], folder);
        return true;
    }
    const Language *language = authors == AUTHORS_UNKNOWN ? sole_language(languages, &files) : NULL;
    if (language && files.count > 1 && !source_load(&source, language, folder, err))
        return false;
    if (project_is_one_program(&source, rules)) {
        PUSH(list, submission_at(folder, language, rules));
        return true;
    }
    FOR_EACH (name, &names) {
        AUTO(Text) path = path_join(folder, *name);
        AUTO(Text) target = path_resolve(path);
        if (path_is_litter(*name))
            continue;
        if (path_is_folder(path) && path_within(target, real) && strcmp(target, real) != 0) {
            if (!programs_find(list, roles, path, AUTHORS_UNKNOWN, quiet, err))
                return false;
        } else if (authors == AUTHORS_UNKNOWN && answers_another(roles, *name)) {
            host_note(host, "%s is left out, for it answers another problem", path);
        } else if (path_is_file(path) && (language = language_of(languages, *name, false))) {
            PUSH(list, submission_at(path, language, rules));
        } else if (!quiet && !is_companion_name(languages, *name)) {
            host_warn(host, "%s is no source file in a known language, and is left out", path);
        }
    }
    return true;
}

bool submissions_find(Submissions *list, const Roles *roles, const char *path, Error *err)
{
    const Language *language = language_of(&roles->host->config->languages, path, false);

    language = language ? language : rules_language_of_header(&roles->problem->rules, path);
    language = language ? language : roles->host->config->own.language;
    size_t before = list->count;

    if (access(path, R_OK) != 0)
        return error_usage(err, "cannot read %s: %s", path, strerror(errno));
    if (path_is_folder(path))
        return programs_find(list, roles, path, AUTHORS_UNKNOWN, false, err) &&
               (list->count > before || error_usage(err, "%s holds no source file", path));
    if (!language || !path_is_file(path))
        return error_usage(
            err, "%s is no source file in a known language; `gauntlet doctor` lists them", path);
    PUSH(list, submission_at(path, language, &roles->problem->rules));
    return true;
}

bool submissions_set_up(Submissions *list, size_t first, const OwnSetup *setup, bool is_class,
                        Error *err)
{
    if (is_class && setup->path_flags.count)
        return error_usage(err, "a folder or a zip is graded as a class, which is shown none of "
                                "your files, so there can be no -I and no path in --flags. Name "
                                "the source files, or give a problem `build: {with: [FILE]}`");
    for (Submission *found = list->items + first; found < list->items + list->count; found++) {
        found->setup = setup;
        found->access = is_class ? ACCESS_NONE : setup->access;
        if (found->language)
            found->language = own_setup_language(setup, found->language);
    }
    if (list->count < 2)
        return true;
    FOR_EACH (folder, &setup->header_folders)
        FOR_EACH (found, list) {
            AUTO(Text) real = path_resolve(found->location);
            if (path_within(real, *folder) && own_setup_may_show(setup, *folder))
                return error_usage(err,
                                   "-I would show %s to the other programs; keep the headers in a "
                                   "folder of their own, or grade one program at a time",
                                   found->path);
        }
    return true;
}

bool submissions_find_one(Submissions *list, const Roles *roles, const char *path, Error *err)
{
    return submissions_find(list, roles, path, err) &&
           (list->count == 1 ||
            error_usage(err, "%s holds %zu programs; name one", path, list->count)) &&
           submissions_set_up(list, 0, &roles->host->config->own, false, err);
}

bool submissions_find_filed(Submissions *list, const Roles *roles, const char *folders, Error *err)
{
    for (Str rest = str(folders), name;
         roles->problem->submissions && str_split(&rest, ',', &name);) {
        AUTO(Text) path = text_format("%s/%.*s", roles->problem->submissions, STR_ARGS(name));
        if (path_is_folder(path) && !programs_find(list, roles, path, AUTHORS_MANY, false, err))
            return false;
    }
    return true;
}
