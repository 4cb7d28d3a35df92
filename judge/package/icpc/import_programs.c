#include "package/icpc/import_programs.h"

#include "base/blob.h"
#include "package/icpc/import_expectations.h"
#include "submission/programs.h"

static bool file_contains(const Entry *entry, const char *part, bool in_first_line)
{
    AUTO(Blob) text = {0};
    Error unreadable;
    Str rest, line = {0};

    if (!entry || !blob_load(&text, entry->location, &unreadable))
        return false;
    rest = blob_head(&text);
    return in_first_line ? str_split(&rest, '\n', &line) && str_contains(line, part)
                         : str_contains(rest, part);
}

static bool is_python2(const Entry *entry)
{
    return text_ends_with(entry->name, ".py") && file_contains(entry, "python2", true);
}

/* Why gauntlet cannot build the file or folder, or NULL. */
static const char *obstacle(const Package *package, const char *program, const Languages *languages)
{
    AUTO(Text) build = path_join(program, "build");
    AUTO(Text) run = path_join(program, "run");
    bool has_source = false;

    if (package_find(package, run) ||
        (package_find(package, build) &&
         !file_contains(package_find(package, build), PLAIN_BUILD_MARK, false)))
        return "it has its own build or run script, which is not supported";
    FOR_EACH (entry, &package->entries) {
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

    return !strcmp(folder, program) && strcmp(path_name(entry->name), "build") != 0 &&
           !is_source_name(languages, entry->name) &&
           blob_load(&text, entry->location, &unreadable) && blob_is_small(&text) &&
           !memchr(buf_text(&text.head), '\0', text.size);
}

static ProgramSpec take_program(const Package *package, const Languages *languages,
                                const char *kind, const char *program)
{
    const char *name = package->imported->problem.name;
    Strings sources = {0};

    PUSH(&sources, text_format("%s/%s/%s", kind, name, program));
    FOR_EACH (entry, &package->entries)
        if (is_data_file(entry, program, languages))
            PUSH(&sources, text_format("%s/%s/%s", kind, name, entry->name));
    /* The package's programs follow its convention, even if they are written with testlib. */
    return (ProgramSpec){strings_keep(&package->imported->arena, sources), .convention = "icpc"};
}

static void import_validators(Package *package, const Languages *languages)
{
    static const char *const folders[] = {"input_validators", "input_format_validators"};
    Problem *problem = &package->imported->problem;

    for (size_t i = 0; i < COUNT(folders); i++) {
        AUTO(Strings) names = package_list(package, folders[i]);
        FOR_EACH (name, &names) {
            AUTO(Text) program = path_join(folders[i], *name);
            const char *reason = obstacle(package, program, languages);
            package_take(package, program, "generator", program);
            if (reason && is_source_name(languages, program) &&
                !language_of(languages, program, false))
                continue; /* A header. */
            if (reason)
                LEAVE_OUT(package->imported, "%s is not run: %s", program, reason);
            else if (problem_has(problem, ROLE_VALIDATOR))
                PUSH(&problem->more_validators,
                     take_program(package, languages, "generator", program));
            else
                problem->programs[ROLE_VALIDATOR] =
                    take_program(package, languages, "generator", program);
        }
    }
}

/* The one program in a folder, which may be that folder itself. */
static bool find_checker(const Package *package, const char *folder, bool is_program, Text *program,
                         Error *err)
{
    AUTO(Strings) names = package_list(package, folder);
    AUTO(Text) only = names.count == 1 ? path_join(folder, names.items[0]) : NULL;

    if (names.count > 1 && !is_program)
        return error_usage(err, "%s/%s: more than one output validator is not supported",
                           package->path, folder);
    *program = !names.count ? NULL : text_copy(only ? only : folder);
    return true;
}

static bool import_checker(Package *package, const Languages *languages, Error *err)
{
    AUTO(Text) program = NULL;

    if (!find_checker(package, "output_validator", true, &program, err) ||
        (!program && (package->custom_checker || package->format != PACKAGE_LEGACY) &&
         !find_checker(package, "output_validators", false, &program, err)))
        return false;
    if (!program)
        return !package->custom_checker ||
               error_usage(err,
                           "%s/problem.yaml asks for an output validator, and the package has none",
                           package->path);
    const char *reason = obstacle(package, program, languages);
    if (reason)
        return error_usage(err, "%s/%s: %s", package->path, program, reason);
    package->custom_checker = true;
    package->imported->problem.programs[ROLE_CHECKER] =
        take_program(package, languages, "reference", program);
    package_take(package, program, "reference", program);
    return true;
}

static void import_submissions(Package *package, const Languages *languages)
{
    AUTO(Strings) folders = package_list(package, "submissions");

    FOR_EACH (folder, &folders) {
        AUTO(Text) path = path_join("submissions", *folder);
        AUTO(Strings) names = package_list(package, path);
        FOR_EACH (name, &names) {
            AUTO(Text) program = path_join(path, *name);
            const char *reason = obstacle(package, program, languages);
            /* One that would be taken for a known language is kept, but hidden. */
            AUTO(Text) target = text_format(
                "%s/%s%s", *folder,
                reason && (language_of(languages, *name, false) || !package_find(package, program))
                    ? "."
                    : "",
                *name);
            if (reason)
                LEAVE_OUT(package->imported, "%s is not run: %s", program, reason);
            package_take(package, program, "submissions", target);
        }
    }
}

bool import_programs(Package *package, const Languages *languages, Error *err)
{
    AUTO(Strings) included = package_list(package, "include");

    if (included.count)
        return error_usage(err,
                           "%s/include: code that is added to every submission is not supported",
                           package->path);
    import_validators(package, languages);
    if (!import_checker(package, languages, err))
        return false;
    import_submissions(package, languages);
    return import_expectations(package, err);
}
