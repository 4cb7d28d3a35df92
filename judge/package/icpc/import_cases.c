#include "package/icpc/import_cases.h"

#include "base/paths.h"
#include "base/shell.h"
#include "workspace/config/values.h"

/* From the default output validator's flags. */
static bool read_comparison(const Strings *flags, const char *place, Comparison *how, Error *err)
{
    *how = (Comparison){.ignore_case = !strings_contain(flags, "case_sensitive"),
                        .same_spaces = strings_contain(flags, "space_change_sensitive")};
    for (size_t i = 0; i < flags->count; i++) {
        const char *flag = flags->items[i];
        bool both = !strcmp(flag, "float_tolerance"),
             is_absolute = both || !strcmp(flag, "float_absolute_tolerance");
        bool is_relative = both || !strcmp(flag, "float_relative_tolerance");
        double tolerance;
        if (strings_contain(STRINGS("case_sensitive", "space_change_sensitive"), flag))
            continue;
        if (!is_absolute && !is_relative)
            return error_usage(err, "%s: the default output validator has no flag \"%s\"", place,
                               flag);
        if (++i == flags->count || !parse_decimal(str(flags->items[i]), &tolerance) ||
            tolerance < 0)
            return error_usage(err, "%s: %s needs a number that is not negative", place, flag);
        how->floats = true;
        how->absolute = is_absolute ? tolerance : how->absolute;
        how->relative = is_relative ? tolerance : how->relative;
    }
    return true;
}

static bool case_setting(Package *package, const char *name, const char *keys, const Node **value,
                         Error *err)
{
    AUTO(Text) own = text_format("data/%s.yaml", name);
    AUTO(Text) folder = path_parent(own);
    AUTO(Text) key = str_copy((Str){keys, strcspn(keys, " ")});
    const Node *root = NULL;

    if (contents_find(package->files, own) && !package_read_yaml(package, own, &root, err))
        return false;

    *value = node_get(root, key);
    return *value || group_setting(package, folder, keys, true, value, err);
}

/* A mapping has the arguments of each validator, or in the legacy format is {name, flags}, alone or
 * in a list. */
static void read_validator_arguments(Package *package, const Node *node, CaseSettings *settings)
{
    Arena *arena = &package->imported->arena;
    bool is_pair =
        node && node_get(node, "name") && node_get(node, "flags") && node->keys.count == 2;

    if (is_pair) {
        PUSH(&settings->named_arguments,
             (NamedArguments){imported_keep(package->imported, node_get(node, "name")->text
                                                                   ? node_get(node, "name")->text
                                                                   : ""),
                              strings_keep(arena, node_words(node_get(node, "flags")))});
    } else if (node && node->kind == NODE_MAP) {
        for (size_t i = 0; i < node->keys.count; i++)
            PUSH(&settings->named_arguments,
                 (NamedArguments){imported_keep(package->imported, node->keys.items[i]->text),
                                  strings_keep(arena, node_words(node->values.items[i]))});
    } else if (node && node->values.count && node->values.items[0]->kind == NODE_MAP) {
        FOR_EACH (item, &node->values)
            read_validator_arguments(package, *item, settings);
    } else {
        settings->validator_arguments = strings_keep(arena, node_words(node));
    }
}

static bool read_settings(Package *package, const char *name, CaseSettings *settings, Error *err)
{
    const Node *general = node_get(package->settings, "validator_flags"), *output, *input;
    AUTO(Strings) flags = node_words(general);
    AUTO(Text) domjudge = NULL;

    if (!general && !package_side_setting(package, "domjudge-problem.ini", "special_compare_args",
                                          &domjudge, err))
        return false;
    strings_add_pieces(&flags, str(domjudge), ' ');
    if (!case_setting(package, name, "output_validator_args output_validator_flags", &output,
                      err) ||
        !case_setting(package, name, "input_validator_args input_validator_flags", &input, err))
        return false;
    AUTO(Strings) more = node_words(node_get(output, "flags") ? node_get(output, "flags") : output);
    AUTO(Text) place = node_place(output ? output : general ? general : package->settings);
    strings_add_all(&flags, &more);
    read_validator_arguments(package, input, settings);
    arena_keep(&package->imported->arena, settings->named_arguments.items);
    if (!package->custom_checker)
        return read_comparison(&flags, place, &settings->comparison, err);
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
