/* Validators and submissions. They keep their paths, so that a message names the package's file. */
#include "package/icpc/package.h"
#include "submission/programs.h"

#define CRASH "RE, MLE, OLE" /* The format has one verdict for these. */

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

static void add_program(const Package *package, Draft *draft, const Languages *languages,
                        const char *before, const char *kind, const char *program)
{
    AUTO(Strings) sources = {0};

    PUSH(&sources, text_format("%s/%s/%s", kind, draft->name, program));
    FOR_EACH (entry, &package->entries)
        if (is_data_file(entry, program, languages))
            PUSH(&sources, text_format("%s/%s/%s", kind, draft->name, entry->name));
    /* The package's programs follow its convention, even if they are written with testlib. */
    buf_printf(&draft->settings, "%s{convention: icpc, sources: ", before);
    yaml_add_list(&draft->settings, &sources);
    buf_append(&draft->settings, str("}\n"));
}

static bool import_validators(Package *package, Draft *draft, const Languages *languages,
                              Error *err)
{
    static const char *const folders[] = {"input_validators", "input_format_validators"};
    size_t count = 0;

    for (size_t i = 0; i < COUNT(folders); i++) {
        AUTO(Strings) names = package_list(package, folders[i]);
        FOR_EACH (name, &names) {
            AUTO(Text) program = path_join(folders[i], *name);
            const char *reason = obstacle(package, program, languages);
            if (!package_copy(package, program, draft, "generator", program, err))
                return false;
            if (reason && is_source_name(languages, program) &&
                !language_of(languages, program, false))
                continue; /* A header. */
            if (reason)
                LEAVE_OUT(package, "%s is not run: %s", program, reason);
            else
                add_program(package, draft, languages, count++ ? "  - " : "validators:\n  - ",
                            "generator", program);
        }
    }
    return true;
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

static bool import_checker(Package *package, Draft *draft, const Languages *languages, Error *err)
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
    add_program(package, draft, languages,
                package->interactive ? "interactive: true\nchecker: " : "checker: ", "reference",
                program);
    return package_copy(package, program, draft, "reference", program, err);
}

static bool import_submissions(Package *package, Draft *draft, const Languages *languages,
                               Error *err)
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
                LEAVE_OUT(package, "%s is not run: %s", program, reason);
            if (!package_copy(package, program, draft, "submissions", target, err))
                return false;
        }
    }
    return true;
}

static bool add_verdicts(const Node *list, const char *key, Buf *settings, Error *err)
{
    AUTO(Strings) codes = node_words(list);

    FOR_EACH (code, &codes) {
        if (!strings_contain(&(Strings){(char *[]){"AC", "WA", "TLE", "RTE"}, 4, 0}, *code))
            return node_error(list, err, "\"%s\" is none of AC, WA, TLE and RTE", *code);
        if (code == codes.items)
            buf_printf(settings, ", %s: [", key);
        buf_printf(settings, "%s%s", !strcmp(*code, "RTE") ? CRASH : *code,
                   code + 1 < codes.items + codes.count ? ", " : "]");
    }
    return true;
}

/* A pattern also stands for what is below it, and may offer {one,another}. */
static void expand_pattern(const char *pattern, Strings *patterns)
{
    const char *open = strchr(pattern, '{'), *close = open ? strchr(open, '}') : NULL;

    if (!close || patterns->count > 200) {
        strings_add(patterns, pattern);
        PUSH(patterns, text_format("%s/*", pattern));
        return;
    }
    for (Str rest = {open + 1, (size_t)(close - open - 1)}, choice;
         str_split(&rest, ',', &choice);) {
        AUTO(Text) chosen =
            text_format("%.*s%.*s%s", (int)(open - pattern), pattern, STR_ARGS(choice), close + 1);
        expand_pattern(chosen, patterns);
    }
}

static bool add_own_rules(Package *package, const Node *rules, Buf *settings, Error *err)
{
    for (size_t i = 0; i < rules->keys.count; i++) {
        const Node *rule = rules->values.items[i];
        AUTO(Strings) patterns = {0};
        FOR_EACH (key, &rule->keys)
            if (!strings_contain(
                    &(Strings){(char *[]){"permitted", "required", "authors", "model_solution"}, 4,
                               0},
                    (*key)->text))
                LEAVE_OUT(
                    package,
                    "submissions/submissions.yaml:%zu: `%s` is not supported, and not checked",
                    (*key)->line, (*key)->text);
        if (!node_get(rule, "permitted") && !node_get(rule, "required"))
            continue;
        expand_pattern(rules->keys.items[i]->text, &patterns);
        buf_append(settings, str("  - {solutions: "));
        yaml_add_list(settings, &patterns);
        if (!add_verdicts(node_get(rule, "permitted"), "permitted", settings, err) ||
            !add_verdicts(node_get(rule, "required"), "required", settings, err))
            return false;
        buf_append(settings, str("}\n"));
    }
    return true;
}

static bool import_expectations(Package *package, Draft *draft, Error *err)
{
    static const struct {
        const char *folder, *required, *permitted[2]; /* Before 2025-09, and from then on. */
    } defaults[] = {
        {"accepted", "AC", {"AC", "AC"}},
        {"wrong_answer", "WA", {"AC, WA", "AC, WA"}},
        {"time_limit_exceeded", "TLE", {"AC, WA, TLE", "AC, TLE"}},
        {"run_time_error", CRASH, {"AC, WA, TLE, " CRASH, "AC, " CRASH}},
        {"rejected", "WA, TLE, " CRASH, {"AC, WA, TLE, " CRASH, "AC, WA, TLE, " CRASH}},
        {"brute_force", "TLE, " CRASH, {"AC, TLE, " CRASH, "AC, TLE, " CRASH}},
    };
    AUTO(Strings) folders = package_list(package, "submissions");
    const Node *rules;

    if (!package_read_yaml(package, "submissions/submissions.yaml", &rules, err))
        return false;
    buf_append(&draft->settings, str("expect:\n"));
    for (size_t i = 0; i < COUNT(defaults); i++) {
        const Node *own = node_get(rules, defaults[i].folder); /* Its keys replace the defaults. */
        if (!strings_contain(&folders, defaults[i].folder))
            continue;
        buf_printf(&draft->settings, "  - {solutions: \"%s/*\"", defaults[i].folder);
        if (!node_get(own, "permitted"))
            buf_printf(&draft->settings, ", permitted: [%s]",
                       defaults[i].permitted[package->format == PACKAGE_2025]);
        if (!node_get(own, "required"))
            buf_printf(&draft->settings, ", required: [%s]", defaults[i].required);
        buf_append(&draft->settings, str("}\n"));
    }
    if (strings_contain(&folders, "partially_accepted"))
        buf_append(&draft->settings,
                   str("  - {solutions: \"partially_accepted/*\", partial: true}\n"));
    return add_own_rules(package, rules, &draft->settings, err);
}

bool import_programs(Package *package, Draft *draft, const Languages *languages, Error *err)
{
    AUTO(Strings) included = package_list(package, "include");

    if (included.count)
        return error_usage(err,
                           "%s/include: code that is added to every submission is not supported",
                           package->path);
    return import_validators(package, draft, languages, err) &&
           import_checker(package, draft, languages, err) &&
           import_submissions(package, draft, languages, err) &&
           import_expectations(package, draft, err);
}
