#include "verify/left_out.h"

#include "grade/submission/programs.h"
#include "run/problem/set_aside.h"
#include "verify/expectation.h"

#include <sys/stat.h>

/* Notes, data, pictures, and what a build leaves. */
#define NO_PROGRAM_NAME                                                                       \
    "^([Rr]eadme|NOTES?|[Nn]otes?|TODO|LICEN[CS]E|[Mm]akefile)$|\\.(rst|org|html|log|in|out|" \
    "ans|csv|json|ya?ml|toml|desc|png|jpe?g|gif|svg|o|d|class|pyc|exe|hi)$"

static bool is_plainly_no_program(const Languages *languages, const char *path)
{
    AUTO(Blob) content = {0};
    Error unreadable;

    return is_prose_name(path) || is_companion_name(languages, path) ||
           text_matches(path_name(path), NO_PROGRAM_NAME) ||
           (path_is_file(path) && blob_load(&content, path, &unreadable) &&
            str_is(str_head(blob_head(&content), 4), "\177ELF"));
}

static bool is_run(const Submissions *found, const char *path)
{
    FOR_EACH (solution, found)
        if (!strcmp(solution->location, path) || strings_contain(&solution->helpers, path))
            return true;
    return false;
}

static bool holds_one(const Submissions *found, const char *folder)
{
    FOR_EACH (solution, found)
        if (path_within(solution->location, folder))
            return true;
    return false;
}

static bool was_set_aside(const Problem *problem, const char *path)
{
    return strings_contain(&problem->package.set_aside, path_below(path, problem->submissions));
}

static bool add_left_out(const Roles *roles, const Submissions *found, const char *folder,
                         Strings *paths, Error *err)
{
    AUTO(Strings) names = {0};

    if (!folder_list(folder, &names, err))
        return false;
    FOR_EACH (name, &names) {
        AUTO(Text) path = path_join(folder, *name);
        bool is_set_aside = was_set_aside(roles->problem, path);
        struct stat own;
        if (is_run(found, path) ||
            (!is_set_aside && (path_is_litter(*name) || (*name)[strlen(*name) - 1] == '~')))
            continue;
        if (!is_set_aside && lstat(path, &own) == 0 &&
            (S_ISDIR(own.st_mode) || holds_one(found, path))) {
            if (!add_left_out(roles, found, path, paths, err))
                return false;
        } else if (!is_plainly_no_program(&roles->host->config->languages, path)) {
            strings_add(paths, path);
        }
    }
    return true;
}

bool left_out_find(const Roles *roles, Strings *paths, Error *err)
{
    const Problem *problem = roles->problem;
    AUTO(Strings) folders = {0};

    if (problem->submissions && path_is_folder(problem->submissions) &&
        !folder_list(problem->submissions, &folders, err))
        return false;
    FOR_EACH (folder, &folders) {
        AUTO(Text) path = path_join(problem->submissions, *folder);
        AUTO(Submissions) found = {0};
        Verdict verdict;
        if (path_is_folder(path) &&
            (verdict_of_folder(*folder, &verdict) ||
             expectations_cover_folder(&problem->expectations, *folder)) &&
            !(programs_find(&found, roles, path, AUTHORS_MANY, true, err) &&
              add_left_out(roles, &found, path, paths, err)))
            return false;
    }
    return true;
}

bool left_out_check(const Roles *roles, Verification *result, Error *err)
{
    AUTO(Strings) paths = {0};

    if (!left_out_find(roles, &paths, err))
        return false;
    FOR_EACH (path, &paths)
        if (!was_set_aside(roles->problem, *path)) /* Those are listed with their own causes. */
            PUSH(&result->unchecked,
                 text_format("%s: " LEFT_OUT_CAUSE
                             ". Add its language under `languages`, or move it away",
                             *path));
    return true;
}
