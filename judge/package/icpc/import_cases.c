#include "package/icpc/import_cases.h"

#include "base/paths.h"
#include "config/values.h"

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

    if (package_find(package, own) && !package_read_yaml(package, own, &root, err))
        return false;
    if (node_get(root, "args") && node_get(root, "args")->values.count)
        return node_error(node_get(root, "args"), err,
                          "arguments for the submissions are not supported");
    *value = node_get(root, key);
    return *value || group_setting(package, folder, keys, true, value, err);
}

static bool read_settings(Package *package, const char *name, CaseSettings *settings, Error *err)
{
    const Node *general = node_get(package->settings, "validator_flags"), *output, *input,
               *arguments;
    AUTO(Text) file = text_format("data/%s.in", name);
    AUTO(Text) folder = path_parent(file);
    AUTO(Strings) flags = node_words(general);

    if (!case_setting(package, name, "output_validator_args output_validator_flags", &output,
                      err) ||
        !case_setting(package, name, "input_validator_args input_validator_flags", &input, err) ||
        !group_setting(package, folder, "args", true, &arguments, err))
        return false;
    if (arguments && arguments->values.count)
        return node_error(arguments, err, "arguments for the submissions are not supported");
    if (input && input->kind == NODE_MAP && input->values.count > 1)
        return node_error(input, err,
                          "different arguments for different input validators are not supported");
    AUTO(Strings) more = node_words(output);
    Strings checks = node_words(
        input && input->kind == NODE_MAP && input->values.count ? input->values.items[0] : input);
    AUTO(Text) place = node_place(output ? output : general ? general : package->settings);
    strings_add_all(&flags, &more);
    settings->validator_arguments = strings_keep(&package->imported->arena, checks);
    if (!package->custom_checker)
        return read_comparison(&flags, place, &settings->comparison, err);
    settings->checker_arguments = strings_keep(&package->imported->arena, flags);
    flags = (Strings){0};
    return true;
}

static bool same_settings(const CaseSettings *a, const CaseSettings *b)
{
    return comparison_equal(&a->comparison, &b->comparison) &&
           strings_equal(&a->checker_arguments, &b->checker_arguments) &&
           strings_equal(&a->validator_arguments, &b->validator_arguments);
}

/* The problem's own comparison is that of the last case, a secret one. Each other set of settings
 * becomes an override. */
static bool add_overrides(Package *package, const Strings *cases, Error *err)
{
    Problem *problem = &package->imported->problem;
    CaseSettings *settings = arena_allocate(&package->arena, cases->count, sizeof *settings);

    for (size_t i = cases->count; i--;)
        if (!read_settings(package, cases->items[i], &settings[i], err))
            return false;
    problem->comparison = settings[cases->count - 1].comparison;
    for (size_t i = cases->count; i--;) {
        bool known =
            same_settings(&settings[i], &(CaseSettings){.comparison = problem->comparison});
        AUTO(Strings) chosen = {0};
        FOR_EACH (override, &problem->overrides)
            known |= same_settings(&settings[i], &override->settings);
        for (size_t j = 0; j <= i && !known; j++)
            if (same_settings(&settings[i], &settings[j]))
                strings_add(&chosen, cases->items[j]);
        settings[i].compares = !comparison_equal(&settings[i].comparison, &problem->comparison);
        if (!known)
            PUSH(
                &problem->overrides,
                (Override){imported_case_patterns(package->imported, cases, &chosen), settings[i]});
    }
    return true;
}

bool import_cases(Package *package, Strings *cases, Error *err)
{

    FOR_EACH (entry, &package->entries) {
        if (!path_within(entry->name, "data/sample") && !path_within(entry->name, "data/secret"))
            continue;
        if (strstr(entry->name, ".files/"))
            return error_usage(err, "%s/%s: files for the submissions to read are not supported",
                               package->path, entry->name);
        if (!text_ends_with(entry->name, ".in"))
            continue;
        const char *input = path_below(entry->name, "data");
        AUTO(Text) name = str_copy((Str){input, strlen(input) - strlen(".in")});
        AUTO(Text) answer = text_format("data/%s.ans", name);
        const Entry *found = package_find(package, answer);
        if (!found && package->imported->problem.kind->has_output)
            return error_usage(err, "%s/%s has no answer: %s is missing", package->path,
                               entry->name, path_name(answer));
        imported_add_file(package->imported, "cases", input, entry->location);
        imported_add_file(package->imported, "cases", path_below(answer, "data"),
                          found ? found->location : "/dev/null");
        strings_add(cases, name);
    }
    if (!cases->count)
        return error_usage(err, "%s has no case in data/sample or data/secret", package->path);
    return add_overrides(package, cases, err);
}
