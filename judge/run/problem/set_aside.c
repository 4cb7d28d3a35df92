#include "run/problem/set_aside.h"

#include "run/toolchain/load.h"
#include "workspace/cases/self_tests.h"

bool is_prose_name(const char *name)
{
    return text_matches(path_name(name), "^README|\\.(md|txt|pdf|tex)$");
}

static bool is_python2(const char *path)
{
    AUTO(Blob) text = {0};
    Error unreadable;
    Str line;

    if (!text_ends_with(path, ".py") || !blob_load(&text, path, &unreadable))
        return false;
    Str rest = blob_head(&text);
    return str_split(&rest, '\n', &line) && str_contains(line, "python2");
}

char *script_fault(Host *host, const Language *language, const char *name, const char *location)
{
    AUTO(Source) source = {.language = language};
    AUTO(Program) program = {0};
    Error trouble;

    if (!source_add(&source, name, location, &trouble))
        return text_copy(trouble.message);
    source_settle(&source);
    if (!program_build(&program, host, &source, BUILD_PLAIN, &trouble))
        return text_copy(trouble.message);
    return program.complaint ? str_copy((Str){program.complaint, strcspn(program.complaint, "\n")})
                             : NULL;
}

char *program_hindrance(Host *host, const char *path)
{
    AUTO(Strings) names = {0};
    const Language *language = NULL;
    Error unreadable;

    if (path_is_folder(path) && !folder_list(path, &names, &unreadable))
        return text_copy(unreadable.message);
    if (strings_contain(&names, "run") || strings_contain(&names, "build"))
        return text_copy("it has its own build or run script, which is not supported");
    for (size_t i = 0; i < MAX(names.count, 1); i++) {
        AUTO(Text) file = names.count ? path_join(path, names.items[i]) : text_copy(path);
        if (is_python2(file))
            return text_copy("Python 2 is not supported");
        const Language *own = language_of(&host->config->languages, file, false);
        if (own && own->validates_only)
            return script_fault(host, own, path_name(file), file);
        language = language ? language : own;
    }
    if (!language)
        return text_copy("its language is not supported");
    const char *missing = host_toolchain(host, language)->missing;
    return missing ? text_copy(missing) : NULL;
}

bool set_aside_validators(const Roles *roles, Strings *lines, Error *err)
{
    static const char *const folders[] = {"input_validators", POLYGON_VALIDATORS};

    for (size_t i = 0; i < COUNT(folders); i++) {
        AUTO(Text) folder = problem_kept_path(roles->host->config, roles->problem, folders[i]);
        AUTO(Strings) names = {0};
        if (folder && path_exists(folder) && !folder_list(folder, &names, err))
            return false;
        FOR_EACH (name, &names) {
            AUTO(Text) path = path_join(folder, *name);
            if (**name == '.' || is_prose_name(*name))
                continue;
            AUTO(Text) hindrance = program_hindrance(roles->host, path);
            PUSH(lines, text_format("%s: this validator was set aside%s%s. %s, or delete it if the "
                                    "other validators check all that it does",
                                    path, hindrance ? ": " : "", hindrance ? hindrance : "",
                                    hindrance ? "Give the problem one that runs here in its place"
                                              : "It can run now, so import the package again"));
        }
    }
    return true;
}

static void add_solutions(const Roles *roles, Strings *lines)
{
    FOR_EACH (name, &roles->problem->package.set_aside) {
        AUTO(Text) path = path_join(roles->problem->submissions, *name);
        if (!path_exists(path) || is_prose_name(path) ||
            is_companion_name(&roles->host->config->languages, path))
            continue;
        AUTO(Text) hindrance = program_hindrance(roles->host, path);
        /* One that is not hidden is run as soon as config.yaml has its language. */
        bool is_hidden = *path_name(path) == '.';
        if (is_hidden || !language_of(&roles->host->config->languages, path, false))
            PUSH(lines, text_format("%s: this solution was set aside%s%s. %s, or delete it", path,
                                    hindrance ? ": " : "", hindrance ? hindrance : "",
                                    is_hidden ? "Make it run here and take the dot off its name"
                                              : "Add that under `languages`"));
    }
}

bool set_aside_parts(const Roles *roles, Strings *lines, Error *err)
{
    AUTO(Text) path = problem_own_path(roles->host->config, roles->problem, NOT_IMPORTED_FILE);
    AUTO(Buf) text = {0};

    if (!set_aside_validators(roles, lines, err) ||
        (path_exists(path) && !file_read(path, 16 * MIB, &text, err)))
        return false;
    add_solutions(roles, lines);
    for (Str rest = buf_view(&text), line; str_split(&rest, '\n', &line);)
        if ((line = str_trim(line)).length && line.data[0] != '#')
            PUSH(lines, text_format("%.*s (listed in %s)", STR_ARGS(line), path));
    return true;
}
