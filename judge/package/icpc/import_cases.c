/* The cases keep their folders: data/secret/big/1.in becomes the case secret/big/1. */
#include "config/values.h"
#include "package/icpc/package.h"

bool group_setting(Package *package, const char *folder, const char *keys, bool inherited,
                   const Node **value, Error *err)
{
    static const char *const files[] = {"test_group.yaml", "testdata.yaml"};
    AUTO(Text) parent = path_parent(folder);

    *value = NULL;
    for (size_t i = 0; i < COUNT(files) && !*value; i++) {
        AUTO(Text) name = path_join(folder, files[i]);
        const Node *root = NULL;
        if (package_find(package, name) && !package_read_yaml(package, name, &root, err))
            return false;
        for (Str rest = str(keys), word; !*value && str_token(&rest, &word);) {
            AUTO(Text) key = str_copy(word);
            *value = node_get(root, key);
        }
    }
    return *value || !inherited || !strcmp(folder, "data") ||
           group_setting(package, parent, keys, true, value, err);
}

static void add_pattern(Strings *patterns, Str name, const char *ending)
{
    AUTO(Buf) pattern = {0};

    for (size_t i = 0; i < name.length; i++)
        buf_printf(&pattern, "%s%c", strchr("*?[\\", name.data[i]) ? "\\" : "", name.data[i]);
    buf_append(&pattern, str(ending));
    if (!patterns->count || strcmp(patterns->items[patterns->count - 1], buf_text(&pattern)) != 0)
        strings_add(patterns, buf_text(&pattern));
}

static size_t count_below(const Strings *names, Str prefix)
{
    size_t count = 0;

    FOR_EACH (name, names)
        count += !strncmp(*name, prefix.data, prefix.length);
    return count;
}

void add_case_patterns(Buf *out, const Strings *all, const Strings *chosen)
{
    AUTO(Strings) patterns = {0};
    Str whole = {0}; /* The last folder that was taken whole. */

    FOR_EACH (name, chosen) {
        if (whole.length && !strncmp(*name, whole.data, whole.length))
            continue;
        const char *slash = strchr(*name, '/');
        for (; slash; slash = strchr(slash + 1, '/')) {
            Str folder = {*name, (size_t)(slash - *name) + 1};
            if (count_below(all, folder) == count_below(chosen, folder))
                break;
        }
        whole = (Str){*name, slash ? (size_t)(slash - *name) + 1 : 0};
        add_pattern(&patterns, slash ? whole : str(*name), slash ? "*" : "");
    }
    yaml_add_list(out, &patterns);
}

/* The default output validator's flags, as a `compare` setting. */
static bool add_comparison(const Strings *flags, const char *place, Buf *out, Error *err)
{
    const char *absolute = NULL, *relative = NULL;
    bool sensitive = false, spaces = false;
    double unused;

    for (size_t i = 0; i < flags->count; i++) {
        const char *flag = flags->items[i];
        bool both = !strcmp(flag, "float_tolerance"),
             is_absolute = both || !strcmp(flag, "float_absolute_tolerance");
        bool is_relative = both || !strcmp(flag, "float_relative_tolerance");
        sensitive |= !strcmp(flag, "case_sensitive");
        spaces |= !strcmp(flag, "space_change_sensitive");
        if (!is_absolute && !is_relative && strcmp(flag, "case_sensitive") != 0 &&
            strcmp(flag, "space_change_sensitive") != 0)
            return error_usage(err, "%s: the default output validator has no flag \"%s\"", place,
                               flag);
        if ((is_absolute || is_relative) &&
            (++i == flags->count || !parse_decimal(str(flags->items[i]), &unused) || unused < 0))
            return error_usage(err, "%s: %s needs a number that is not negative", place, flag);
        absolute = is_absolute ? flags->items[i] : absolute;
        relative = is_relative ? flags->items[i] : relative;
    }
    buf_printf(out, "compare: {ignore_case: %s%s", sensitive ? "false" : "true",
               spaces ? ", same_spaces: true" : "");
    if (absolute)
        buf_printf(out, ", absolute_tolerance: %s", absolute);
    if (relative)
        buf_printf(out, ", relative_tolerance: %s", relative);
    buf_push(out, '}');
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

/* The comparison and the programs' arguments for one case, as the rest of a line of `overrides`. */
static bool describe_case(Package *package, const char *name, Buf *judging, Buf *validating,
                          Error *err)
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
    AUTO(Strings) checks = node_words(
        input && input->kind == NODE_MAP && input->values.count ? input->values.items[0] : input);
    AUTO(Text) place = node_place(output ? output : general ? general : package->settings);
    strings_add_all(&flags, &more);
    if (checks.count) {
        buf_append(validating, str(", validator_args: "));
        yaml_add_list(validating, &checks);
    }
    if (!package->custom_checker)
        return add_comparison(&flags, place, judging, err);
    if (flags.count) {
        buf_append(judging, str("checker_args: "));
        yaml_add_list(judging, &flags);
    }
    return true;
}

static bool add_overrides(Package *package, Draft *draft, const Strings *cases, Error *err)
{
    AUTO(Strings) settings = {0}; /* For each case. */
    AUTO(Strings) distinct = {0};
    AUTO(Buf) usual = {0};

    /* Backwards, so that the problem's own comparison is that of a secret case. */
    for (size_t i = cases->count; i--;) {
        AUTO(Buf) judging = {0};
        AUTO(Buf) validating = {0};
        if (!describe_case(package, cases->items[i], &judging, &validating, err))
            return false;
        if (!settings.count && !package->custom_checker)
            buf_set(&usual, buf_view(&judging));
        bool is_usual = str_equal(buf_view(&judging), buf_view(&usual));
        PUSH(&settings, text_format("%s%s%s", is_usual ? "" : ", ",
                                    is_usual ? "" : buf_text(&judging), buf_text(&validating)));
        if (*settings.items[settings.count - 1] &&
            !strings_contain(&distinct, settings.items[settings.count - 1]))
            strings_add(&distinct, settings.items[settings.count - 1]);
    }
    buf_printf(&draft->settings, "%s%s%s", buf_text(&usual), usual.length ? "\n" : "",
               distinct.count ? "overrides:\n" : "");
    FOR_EACH (setting, &distinct) {
        AUTO(Strings) chosen = {0};
        for (size_t i = 0; i < settings.count; i++)
            if (!strcmp(settings.items[settings.count - 1 - i], *setting))
                strings_add(&chosen, cases->items[i]);
        buf_append(&draft->settings, str("  - {cases: "));
        add_case_patterns(&draft->settings, cases, &chosen);
        buf_printf(&draft->settings, "%s}\n", *setting);
    }
    return true;
}

bool import_cases(Package *package, Draft *draft, Error *err)
{
    AUTO(Strings) cases = {0};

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
        if (!found && !package->interactive)
            return error_usage(err, "%s/%s has no answer: %s is missing", package->path,
                               entry->name, path_name(answer));
        if (!draft_copy(draft, "cases", input, entry->location, err) ||
            !draft_copy(draft, "cases", path_below(answer, "data"),
                        found ? found->location : "/dev/null", err))
            return false;
        strings_add(&cases, name);
    }
    if (!cases.count)
        return error_usage(err, "%s has no case in data/sample or data/secret", package->path);
    return add_overrides(package, draft, &cases, err) &&
           (!package->scoring || import_groups(package, draft, &cases, err));
}
