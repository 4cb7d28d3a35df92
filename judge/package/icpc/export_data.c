/* The cases and their groups. */
#include "package/icpc/package.h"
#include "problem/load_case.h"

#include <fcntl.h>
#include <yaml.h>

char *package_file_name(const char *name)
{
    char *safe = text_copy(name);

    for (char *at = safe; *at; at++)
        *at = is_word_letter(*at) || (at > safe && strchr("-.", *at)) ? *at
              : *at == '/'                                            ? '-'
                                                                      : '_';
    return safe;
}

/* The default output validator ignores case unless it is told not to. */
static Strings judging_flags(const Problem *problem, const CaseSettings *own)
{
    const Comparison *how = problem_comparison(problem, own);
    Strings flags = {0};

    if (problem_has(problem, ROLE_CHECKER)) {
        strings_add_all(&flags, &problem->programs[ROLE_CHECKER].arguments);
        strings_add_all(&flags, &own->checker_arguments);
        return flags;
    }
    if (!how->ignore_case)
        strings_add(&flags, "case_sensitive");
    if (how->exact || how->same_spaces)
        strings_add(&flags, "space_change_sensitive");
    for (int relative = 0; relative < 2 && how->floats; relative++) {
        strings_add(&flags, relative ? "float_relative_tolerance" : "float_absolute_tolerance");
        PUSH(&flags, text_format("%.15g", relative ? how->relative : how->absolute));
    }
    return flags;
}

static void add_flags(const Export *export, Buf *settings, const char *key, const Strings *flags,
                      bool even_if_empty)
{
    AUTO(Text) joined = strings_join(flags, " ");

    if (!flags->count && !even_if_empty)
        return;
    buf_printf(settings, "%s: ", key);
    if (export->legacy)
        yaml_add_text(settings, joined);
    else
        yaml_add_list(settings, flags);
    buf_push(settings, '\n');
}

void export_add_legacy_flags(const Export *export, Buf *settings)
{
    AUTO(Strings) flags = judging_flags(export->roles->problem, &(CaseSettings){0});
    add_flags(export, settings, "validator_flags", &flags, false);
}

static void add_arguments(const Export *export, const CaseSettings *own, Buf *settings)
{
    const Problem *problem = export->roles->problem;
    AUTO(Strings) judging = judging_flags(problem, own);
    AUTO(Strings) validating = {0};

    strings_add_all(&validating, &problem->programs[ROLE_VALIDATOR].arguments);
    strings_add_all(&validating, &own->validator_arguments);
    if (!export->legacy)
        add_flags(export, settings, "output_validator_args", &judging, own->override);
    add_flags(export, settings, export->legacy ? "input_validator_flags" : "input_validator_args",
              &validating, false);
}

static bool put_case(Export *export, const char *folder, const StoredCase *item, Error *err)
{
    AUTO(Text) name = package_file_name(path_below(path_below(item->name, "secret"), "sample"));
    AUTO(Text) start = text_format("%s/%s/%s", export->folder, folder, name);
    AUTO(Text) parent = path_parent(start);
    AUTO(Text) input_path = text_format("%s.in", start);
    AUTO(Text) answer_path = text_format("%s.ans", start);
    AUTO(Text) settings_name = text_format("%s/%s.yaml", folder, name);
    AUTO(Case) loaded = {0};
    AUTO(Buf) settings = {0};

    if (!case_load(export->roles, &export->verified.cases, item, &loaded, err) ||
        !folder_make(parent, err) || !blob_save(&loaded.input, AT_FDCWD, input_path, err) ||
        !blob_save(&loaded.answer, AT_FDCWD, answer_path, err))
        return false;
    if (!loaded.settings.override)
        return true;
    if (export->legacy)
        return error_usage(
            err, "%s has `overrides`, and the legacy format has no settings for single cases",
            item->name);
    add_arguments(export, &loaded.settings, &settings);
    return export_put(export, settings_name, buf_view(&settings), err);
}

/* The cases that `chosen` picks go into the folder, with these settings beside the arguments. */
static bool put_folder(Export *export, const char *folder, const char *scoring, const bool *chosen,
                       Error *err)
{
    const CaseSet *cases = &export->verified.cases;
    AUTO(Text) name = path_join(folder, export->legacy ? "testdata.yaml" : "test_group.yaml");
    AUTO(Buf) settings = {0};
    size_t count = 0;

    for (size_t i = 0; chosen && i < cases->cases.count; i++) {
        count += chosen[i];
        if (chosen[i] && !put_case(export, folder, &cases->cases.items[i], err))
            return false;
    }
    buf_append(&settings, str(scoring));
    add_arguments(export, &(CaseSettings){0}, &settings);
    return (chosen && !count) || !settings.length ||
           export_put(export, name, buf_view(&settings), err);
}

static char *group_scoring(const Export *export, double points, bool per_case, size_t count)
{
    if (!export->legacy)
        return text_format("max_score: %.12g\nscore_aggregation: %s\n", points,
                           per_case ? "sum" : "pass-fail");
    return text_format(
        "on_reject: %s\naccept_score: %.12g\ngrader_flags: %s\n", per_case ? "continue" : "break",
        per_case && count ? points / (double)count : points, per_case ? "sum" : "min");
}

static bool put_groups(Export *export, bool *chosen, Error *err)
{
    const Scheme *scheme = &export->verified.scheme;
    AUTO(Text) total =
        export->legacy
            ? text_copy("on_reject: continue\ngrader_flags: first_error accept_if_any_accepted\n")
            : text_format("max_score: %.12g\n", scheme_most(scheme));

    /* One more than there are, for the cases that are in none. */
    for (size_t group = 0; group <= scheme->groups.count; group++) {
        const Group *entry = group < scheme->groups.count ? &scheme->groups.items[group]
                                                          : &(Group){.name = "unscored"};
        size_t count = 0;
        for (size_t i = 0; i < scheme->cases.count; i++) {
            chosen[i] = group < scheme->groups.count
                            ? scheme->members[i] >> group & 1
                            : !scheme->members[i] &&
                                  !case_is_sample(export->verified.cases.cases.items[i].name);
            count += chosen[i];
        }
        AUTO(Text) name = package_file_name(entry->name);
        AUTO(Text) folder = path_join("data/secret", name);
        AUTO(Text) scoring = group_scoring(export, entry->points, entry->per_case, count);
        if (!put_folder(export, folder, scoring, chosen, err))
            return false;
    }
    return put_folder(export, "data/secret", total, NULL, err) &&
           (!export->legacy ||
            export_put(export, "data/testdata.yaml",
                       str("on_reject: continue\ngrader_flags: ignore_sample\n"), err));
}

bool export_data(Export *export, Error *err)
{
    const CaseSet *cases = &export->verified.cases;
    AUTO(Arena) arena = {0};
    bool *chosen = arena_allocate(&arena, cases->cases.count, sizeof(bool)), has_secret = false;

    for (size_t i = 0; i < cases->cases.count; i++) {
        chosen[i] = case_is_sample(cases->cases.items[i].name);
        has_secret |= !chosen[i];
    }
    if (!put_folder(export, "data/sample", "", chosen, err))
        return false;
    if (export->roles->problem->groups.count)
        return put_groups(export, chosen, err);
    for (size_t i = 0; i < cases->cases.count; i++)
        chosen[i] = !chosen[i] || !has_secret; /* A package needs a secret case. */
    return put_folder(export, "data/secret", "", chosen, err);
}
