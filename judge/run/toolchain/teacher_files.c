#include "run/toolchain/teacher_files.h"

#include "base/blob.h"
#include "run/toolchain/scan.h"
#include "workspace/cases/self_tests.h"

#include <strings.h>

/* Neither a submission nor a bundle gets these, even where a folder above them is under `with`. */
static bool is_for_verify(const char *path)
{
    return text_matches(path, "(^|/)reference/+[^/]+/+(" SELF_TESTS_FOLDER
                              "|" ANSWER_VALIDATORS_FOLDER ")/");
}

static bool add_folder(TeacherFiles *files, const char *folder, const char *prefix, Error *err)
{
    AUTO(Strings) names = {0};

    if (!folder_walk(folder, &names, err))
        return false;
    FOR_EACH (name, &names) {
        AUTO(Text) path = path_join(folder, *name);
        if (is_for_verify(path))
            continue;
        PUSH(&files->names, path_join(prefix, *name));
        strings_add(&files->paths, path);
    }
    return true;
}

/* They keep their places below the folder of the topmost file, so that their includes work. */
static bool list_with(TeacherFiles *files, const ProgramRules *rules, Error *err)
{
    AUTO(Text) top = NULL;

    for (int pass = 0; pass < 2; pass++)
        FOR_EACH (entry, &rules->with) {
            AUTO(Text) path = path_join(rules->workspace, *entry);
            AUTO(Text) parent = path_parent(path);
            bool is_file = path_is_file(path), is_below = top && path_within(parent, top);
            if (!is_file && !path_is_folder(path))
                return error_usage(err, "%s: %s does not exist", rules->place, path);
            if (!pass && is_file && (!top || path_depth(parent) < path_depth(top))) {
                text_free(&top);
                top = text_copy(parent);
            } else if (pass && is_file) {
                strings_add(&files->names, is_below ? path_below(path, top) : path_name(path));
                strings_add(&files->paths, path);
            } else if (pass && !add_folder(files, path,
                                           is_below && strlen(path) > strlen(top) + 1
                                               ? path_below(path, top)
                                               : "",
                                           err)) {
                return false;
            }
        }
    return true;
}

bool teacher_files_list(TeacherFiles *files, const ProgramRules *rules, const Language *language,
                        Error *err)
{
    if (!list_with(files, rules, err))
        return false;
    files->listed = files->names.count;
    FOR_EACH (name, &files->names)
        FOR_EACH (asked, &rules->files)
            if (!strcasecmp(path_name(*name), path_name(*asked)))
                return error_usage(err,
                                   "%s: %s is what students hand in, so it cannot be one of your "
                                   "files under `with`, "
                                   "which would take its place",
                                   rules->place, *name);
    if (!rules->include)
        return true;
    AUTO(Text) folder = path_join(rules->workspace, rules->include);
    AUTO(Text) own = path_join(folder, language_family(language));
    AUTO(Text) others = path_join(folder, "default");
    if (!path_is_folder(folder))
        return error_usage(err, "%s: %s is no folder", rules->place, folder);
    const char *chosen = path_is_folder(own) ? own : others;
    return !path_is_folder(chosen) || add_folder(files, chosen, "", err);
}

void teacher_files_free(TeacherFiles *files)
{
    strings_free(&files->names);
    strings_free(&files->paths);
}

void teacher_solution_load(Source *solution, const ProgramRules *rules)
{
    AUTO(TeacherFiles) files = {0};
    Error told_elsewhere;

    if (rules->reference)
        list_with(
            &files,
            &(ProgramRules){.with = *rules->reference, .workspace = rules->workspace, .place = ""},
            &told_elsewhere);
    for (size_t i = 0; i < files.names.count; i++)
        if (is_source_name(rules->known, files.names.items[i]) &&
            !teacher_files_have(rules, solution->language, path_name(files.names.items[i])))
            source_add(solution, files.names.items[i], files.paths.items[i], &told_elsewhere);
}

/* Students are given the headers that a solution needs. */
static void open_included_headers(Source *teachers, const SourceFile *from)
{
    for (Str rest = buf_view(&from->text), line; str_split(&rest, '\n', &line);) {
        AUTO(Text) name = source_included_name(line);
        FOR_EACH (file, &teachers->files) {
            if (!name || !file->is_secret || strcmp(path_name(name), path_name(file->name)) != 0 ||
                !language_accompanies(teachers->language, name))
                continue;
            file->is_secret = false;
            open_included_headers(teachers, file);
        }
    }
}

static void mark_secrets(Source *teachers, const ProgramRules *rules)
{
    AUTO(Source) solution = {.language = teachers->language};

    FOR_EACH (file, &teachers->files)
        file->is_teachers = file->is_secret = true;
    if (!teachers->files.count)
        return;
    teacher_solution_load(&solution, rules);
    FOR_EACH (file, &solution.files)
        open_included_headers(teachers, file);
    teachers->reference_code = source_authors_code(&solution);
}

bool teacher_files_load(Source *source, const ProgramRules *rules, Error *err)
{
    AUTO(TeacherFiles) files = {0};

    if (!teacher_files_list(&files, rules, source->language, err))
        return false;
    for (size_t i = 0; i < files.names.count; i++) {
        const char *name = files.names.items[i];
        if ((rules_choose_language(rules, language_of(rules->known, name, true)) ==
                 source->language ||
             language_accompanies(source->language, name)) &&
            !source_add(source, name, files.paths.items[i], err))
            return false;
    }
    mark_secrets(source, rules);
    return !source->refusal || error_usage(err, "%s: %s", rules->place, source->refusal);
}

bool teacher_files_have(const ProgramRules *rules, const Language *language, const char *name)
{
    AUTO(TeacherFiles) files = {0};
    Error earlier;

    return teacher_files_list(&files, rules, language, &earlier) &&
           strings_contain(&files.names, name);
}

static bool is_listed(const ProgramRules *rules, const char *path)
{
    FOR_EACH (entry, &rules->with) {
        AUTO(Text) listed = path_join(rules->workspace, *entry);
        if (!strcmp(listed, path))
            return true;
    }
    return false;
}

bool teacher_files_place(const ProgramRules *rules, const Language *language, int folder,
                         Error *err)
{
    AUTO(TeacherFiles) files = {0};

    if (!teacher_files_list(&files, rules, language, err))
        return false;
    for (size_t i = 0; i < files.names.count; i++) {
        const char *name = files.names.items[i];
        AUTO(Text) path = text_format("/proc/self/fd/%d/%s", folder, name);
        AUTO(Text) parent = path_parent(path);
        AUTO(Blob) contents = {0};
        bool is_stray = path_is_backup(name) && !is_listed(rules, files.paths.items[i]);
        if ((i < files.listed && is_source_name(rules->known, name)) || is_stray ||
            path_exists(path))
            continue;
        if (!folder_make(parent, err) || !blob_load(&contents, files.paths.items[i], err) ||
            !blob_save(&contents, folder, name, err))
            return false;
    }
    return true;
}
