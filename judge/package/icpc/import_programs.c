#include "package/icpc/import_programs.h"

#include "base/blob.h"
#include "run/problem/set_aside.h"

static bool is_python2(const Entry *entry)
{
    return text_ends_with(entry->name, ".py") && entry_contains(entry, "python2", true);
}

const char *program_obstacle(const Package *package, const char *program,
                             const Languages *languages)
{
    AUTO(Text) build = path_join(program, "build");
    AUTO(Text) run = path_join(program, "run");
    bool has_source = false;

    if (contents_find(package->files, run) ||
        (contents_find(package->files, build) &&
         !entry_contains(contents_find(package->files, build), PLAIN_BUILD_MARK, false)))
        return "it has its own build or run script, which is not supported";
    FOR_EACH (entry, &package->files->entries) {
        if (path_within(entry->name, program) && is_python2(entry))
            return "Python 2 is not supported";
        has_source |=
            path_within(entry->name, program) && language_of(languages, entry->name, false);
    }
    return has_source ? NULL : "its language is not supported";
}

/* A small text beside a program's sources, which it may read. */
static bool is_data_file(const Entry *entry, const char *program, const Languages *languages)
{
    AUTO(Text) folder = path_parent(entry->name);
    AUTO(Blob) text = {0};
    Error unreadable;

    return entry->location && !strcmp(folder, program) &&
           strcmp(path_name(entry->name), "build") != 0 &&
           !is_source_name(languages, entry->name) &&
           blob_load(&text, entry->location, &unreadable) && blob_is_small(&text) &&
           !memchr(buf_text(&text.head), '\0', text.size);
}

ProgramSpec import_program(const Package *package, const Languages *languages, const char *kind,
                           const char *program)
{
    const char *name = package->imported->problem.name;
    Strings sources = {0};

    PUSH(&sources, contents_take_program(package->files, program, kind));
    FOR_EACH (entry, &package->files->entries)
        if (is_data_file(entry, program, languages))
            PUSH(&sources, text_format("%s/%s/%s", kind, name, entry->name));
    /* The package's programs follow its convention, even if they are written with testlib. */
    return (ProgramSpec){strings_keep(&package->imported->arena, sources), .convention = "icpc"};
}

static void keep_validator(Package *package, const char *program)
{
    FOR_EACH (entry, &package->files->entries) {
        if (!path_within(entry->name, program))
            continue;
        AUTO(Text) path = text_format("input_validators%s", strchr(entry->name, '/'));
        imported_keep_file(package->imported, path, entry->location);
    }
}

/* The program's file in a language that only validates, or NULL. */
static const Entry *find_script(const Package *package, const Languages *languages,
                                const char *program)
{
    FOR_EACH (entry, &package->files->entries) {
        const Language *language =
            path_within(entry->name, program) ? language_of(languages, entry->name, false) : NULL;
        if (language && language->validates_only)
            return entry;
    }
    return NULL;
}

static void import_validator(Package *package, Host *host, const char *program)
{
    const Languages *languages = &host->config->languages;
    const char *reason = program_obstacle(package, program, languages);
    const Entry *script = reason ? NULL : find_script(package, languages, program);
    AUTO(Text) fault = script ? script_fault(host, language_of(languages, script->name, false),
                                             path_name(script->name), script->location)
                              : NULL;

    contents_take(package->files, program, "generator", program);
    if (reason && is_source_name(languages, program) && !language_of(languages, program, false))
        return; /* A header. */
    if (reason || fault) {
        LEAVE_OUT(package->imported, "%s is not run: %s", program, reason ? reason : fault);
        keep_validator(package, program);
        return;
    }
    ProgramSpec spec = import_program(package, languages, "generator", program);
    spec.convention = script ? NULL : spec.convention;
    imported_add_validator(package->imported, spec);
}

static void import_validators(Package *package, Host *host)
{
    static const char *const folders[] = {"input_validators", "input_format_validators"};

    for (size_t i = 0; i < COUNT(folders); i++) {
        AUTO(Strings) names = contents_list(package->files, folders[i]);
        FOR_EACH (name, &names) {
            AUTO(Text) program = path_join(folders[i], *name);
            import_validator(package, host, program);
        }
    }
}

/* The one program in a folder, which may be that folder itself. */
static bool find_checker(const Package *package, const Languages *languages, const char *folder,
                         bool is_program, Text *program, Error *err)
{
    AUTO(Strings) names = contents_list(package->files, folder);
    AUTO(Text) only = names.count == 1 ? path_join(folder, names.items[0]) : NULL;

    size_t programs = 0;
    FOR_EACH (name, &names)
        if (!is_companion_name(languages, *name) && !programs++ && !is_program) {
            text_free(&only);
            only = path_join(folder, *name);
        }
    if (programs > 1 && !is_program)
        return error_usage(err, "%s/%s: more than one output validator is not supported",
                           package->files->path, folder);
    *program = !names.count ? NULL : text_copy(only ? only : folder);
    return true;
}

static bool import_checker(Package *package, const Languages *languages, Error *err)
{
    AUTO(Text) program = NULL;

    if (!find_checker(package, languages, "output_validator", true, &program, err) ||
        (!program && (package->custom_checker || package->format != PACKAGE_LEGACY) &&
         !find_checker(package, languages, "output_validators", false, &program, err)))
        return false;
    if (!program)
        return !package->custom_checker ||
               error_usage(err,
                           "%s/problem.yaml asks for an output validator, and the package has none",
                           package->files->path);
    const char *reason = program_obstacle(package, program, languages);
    if (reason)
        return error_usage(err, "%s/%s: %s", package->files->path, program, reason);
    package->custom_checker = true;
    package->imported->problem.programs[ROLE_CHECKER] =
        import_program(package, languages, "reference", program);
    return true;
}

static void import_submissions(Package *package, const Languages *languages)
{
    AUTO(Strings) folders = contents_list(package->files, "submissions");

    FOR_EACH (folder, &folders) {
        AUTO(Text) path = path_join("submissions", *folder);
        AUTO(Strings) names = contents_list(package->files, path);
        FOR_EACH (name, &names) {
            AUTO(Text) program = path_join(path, *name);
            const char *reason = program_obstacle(package, program, languages);
            /* One that would be taken for a known language is kept, but hidden. */
            AUTO(Text) target = text_format("%s/%s%s", *folder,
                                            reason && (language_of(languages, *name, false) ||
                                                       !contents_find(package->files, program))
                                                ? "."
                                                : "",
                                            *name);
            if (reason) {
                LEAVE_OUT(package->imported, "%s is not run: %s", program, reason);
                strings_add(&package->imported->problem.package.set_aside, target);
            } else {
                strings_add(&package->solutions, target);
            }
            contents_take(package->files, program, "submissions", target);
        }
    }
}

/* The format's codes for languages are gauntlet's names, but for this one. */
static const char *language_name(const char *code)
{
    return strcmp(code, "python3") != 0 ? code : "python";
}

static bool import_languages(Package *package, const Languages *languages, Error *err)
{
    const Node *node = node_get(package->settings, "languages");
    AUTO(Strings) codes = node_words(node);
    Strings names = {0};

    if (!codes.count || strings_contain(&codes, "all"))
        return true;
    FOR_EACH (code, &codes) {
        size_t before = names.count;
        FOR_EACH (language, languages)
            if (!strcmp((*language)->name, language_name(*code)))
                strings_add(&names, (*language)->name);
        if (names.count == before)
            LEAVE_OUT(package->imported, "problem.yaml:%zu: the language %s is not supported",
                      node->line, *code);
    }
    package->imported->problem.rules.languages = strings_keep(&package->imported->arena, names);
    return names.count || node_error(node, err, "none of these languages is supported");
}

static void import_included(Package *package)
{
    AUTO(Strings) codes = contents_list(package->files, "include");
    Imported *imported = package->imported;

    FOR_EACH (code, &codes) {
        AUTO(Text) from = path_join("include", *code);
        AUTO(Text) to = path_join("include", language_name(*code));
        contents_take(package->files, from, "reference", to);
    }
    if (codes.count)
        imported->problem.rules.include = arena_keep(
            &imported->arena, text_format("reference/%s/include", imported->problem.name));
}

bool import_programs(Package *package, Host *host, Error *err)
{
    import_included(package);
    import_validators(package, host);
    import_submissions(package, &host->config->languages);
    return import_languages(package, &host->config->languages, err) &&
           import_checker(package, &host->config->languages, err);
}
