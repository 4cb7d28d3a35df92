#include "package/icpc/import_cases.h"

#include "base/paths.h"
#include "base/shell.h"

bool case_setting(Package *package, const char *name, const char *keys, const Node **value,
                  Error *err)
{
    AUTO(Text) own = text_format("data/%s.yaml", name);
    AUTO(Text) folder = path_parent(own);
    const Node *root = NULL;

    if (contents_find(package->files, own) && !package_read_yaml(package, own, &root, err))
        return false;

    *value = node_get_any(root, keys);
    return *value || group_setting(package, folder, keys, true, value, err);
}

bool case_output_flags(Package *package, const char *name, Strings *flags, Text *place, Error *err)
{
    const Node *general = node_get(package->settings, "validator_flags"), *output;
    AUTO(Text) domjudge = NULL;

    *flags = node_words(general);
    if ((!general && !package_side_setting(package, "domjudge-problem.ini", "special_compare_args",
                                           &domjudge, err)) ||
        !case_setting(package, name, OUTPUT_FLAG_KEYS, &output, err))
        return false;
    strings_add_pieces(flags, str(domjudge), ' ');
    AUTO(Strings) more = node_words(node_get(output, "flags") ? node_get(output, "flags") : output);
    strings_add_all(flags, &more);
    *place = node_place(output ? output : general ? general : package->settings);
    return true;
}

static bool read_settings(Package *package, const char *name, CaseSettings *settings, Error *err)
{
    AUTO(Strings) flags = {0};
    AUTO(Text) place = NULL;
    const Node *input;

    if (!case_output_flags(package, name, &flags, &place, err) ||
        !case_setting(package, name, INPUT_FLAG_KEYS, &input, err))
        return false;
    validator_arguments_read(input, settings, &package->imported->arena);
    if (!package->custom_checker)
        return comparison_from_flags(&flags, place, &settings->comparison, err);
    settings->checker_arguments = strings_keep(&package->imported->arena, flags);
    flags = (Strings){0};
    return true;
}

/* The arguments and files that a submission is given. */
static bool take_extras(Package *package, const char *name, Error *err)
{
    AUTO(Text) files = text_format("%s.files", name);
    AUTO(Text) folder = path_join("data", files);
    AUTO(Text) file = text_format("data/%s.args", name);
    AUTO(Buf) line = {0};
    const Node *arguments;

    contents_take(package->files, folder, "cases", files);
    if (!case_setting(package, name, "args", &arguments, err))
        return false;
    AUTO(Strings) words = node_words(arguments);
    FOR_EACH (word, &words) {
        AUTO(Text) quoted = shell_quote(*word);
        buf_printf(&line, "%s%s", quoted, word == &words.items[words.count - 1] ? "\n" : " ");
    }
    if (words.count && !contents_put(package->files, file, &line, err))
        return false;
    if (words.count)
        contents_take(package->files, file, "cases", path_below(file, "data"));
    return true;
}

/* The format has its tools pass over such names. The legacy one does not, so there a whole case
 * stays. */
static bool is_ignored(const Package *package, const char *name, bool has_answer)
{
    return (package->format != PACKAGE_LEGACY || !has_answer) &&
           !text_matches(name, "^[a-zA-Z0-9_][a-zA-Z0-9_.-]*(/[a-zA-Z0-9_][a-zA-Z0-9_.-]*)*$");
}

static bool take_case(Package *package, const Entry *entry, Error *err)
{
    Imported *imported = package->imported;
    const char *input = path_below(entry->name, "data");
    AUTO(Text) name = str_copy((Str){input, strlen(input) - strlen(".in")});
    AUTO(Text) answer = text_format("data/%s.ans", name);
    const Entry *found = contents_find(package->files, answer);

    if (is_ignored(package, name, found)) {
        LEAVE_OUT(imported,
                  "%s is ignored: the format allows only letters, digits and \"_.-\" in a name",
                  entry->name);
        return true;
    }
    strings_add(&package->cases, name);
    if (!entry->location) /* It is in the plan. */
        return true;
    if (!found && imported->problem.kind->has_output && !imported->lacks_files)
        return error_usage(err, "%s/%s has no answer: %s is missing", package->files->path,
                           entry->name, path_name(answer));
    imported_add_file(imported, "cases", input, entry->location);
    if (found || !imported->problem.kind->has_output)
        imported_add_file(imported, "cases", path_below(answer, "data"),
                          found ? found->location : "/dev/null");
    return true;
}

/* So that none is overlooked. */
static bool read_group_settings(Package *package, Error *err)
{
    const Node *root;

    FOR_EACH (entry, &package->files->entries)
        if (text_ends_with(entry->name, ".yaml") && !strstr(entry->name, ".files/") &&
            text_matches(entry->name,
                         "^data/((sample|secret)/(.*/)?)?(testdata|test_group)\\.yaml$") &&
            !package_read_yaml(package, entry->name, &root, err))
            return false;
    return true;
}

bool import_cases(Package *package, Error *err)
{
    if (!read_group_settings(package, err))
        return false;
    FOR_EACH (entry, &package->files->entries)
        if ((path_within(entry->name, "data/sample") || path_within(entry->name, "data/secret")) &&
            text_ends_with(entry->name, ".in") && !strstr(entry->name, ".files/") &&
            !take_case(package, entry, err))
            return false;
    if (!package->cases.count)
        return error_usage(err, "%s has no case in data/sample or data/secret",
                           package->files->path);
    package->case_settings =
        arena_allocate(&package->arena, package->cases.count, sizeof(CaseSettings));
    for (size_t i = package->cases.count; i--;)
        if (!read_settings(package, package->cases.items[i], &package->case_settings[i], err) ||
            !take_extras(package, package->cases.items[i], err))
            return false;
    return true;
}
