#include "package/icpc/export_data.h"

#include "problem/load_case.h"

#include <fcntl.h>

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

static void add_flags(const Export *export, json_t *settings, const char *key, const Strings *flags,
                      bool even_if_empty)
{
    AUTO(Text) joined = strings_join(flags, " ");

    if (flags->count || even_if_empty)
        json_put(settings, key, export->legacy ? json_text(joined) : json_texts(flags));
}

void export_add_legacy_flags(const Export *export, json_t *settings)
{
    AUTO(Strings) flags = judging_flags(export->roles->problem, &(CaseSettings){0});
    add_flags(export, settings, "validator_flags", &flags, false);
}

static json_t *add_arguments(const Export *export, const CaseSettings *own, json_t *settings)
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
    return settings;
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
    return export_put_yaml(export, settings_name,
                           add_arguments(export, &loaded.settings, json_object()), err);
}

/* The cases that `chosen` picks go into the folder, with these settings, which it takes. */
static bool put_folder(Export *export, const char *folder, json_t *scoring, const bool *chosen,
                       Error *err)
{
    const CaseSet *cases = &export->verified.cases;
    AUTO(Text) name = path_join(folder, export->legacy ? "testdata.yaml" : "test_group.yaml");
    AUTO(Json) settings = add_arguments(export, &(CaseSettings){0}, scoring);
    size_t count = 0;

    for (size_t i = 0; chosen && i < cases->cases.count; i++) {
        count += chosen[i];
        if (chosen[i] && !put_case(export, folder, &cases->cases.items[i], err))
            return false;
    }
    return (chosen && !count) || !json_object_size(settings) ||
           export_put_yaml(export, name, json_incref(settings), err);
}

static json_t *group_scoring(const Export *export, double points, bool per_case, size_t count)
{
    if (!export->legacy)
        return json_pack("{soss}", "max_score", json_amount(points), "score_aggregation",
                         per_case ? "sum" : "pass-fail");
    return json_pack("{sssoss}", "on_reject", per_case ? "continue" : "break", "accept_score",
                     json_amount(per_case && count ? points / (double)count : points),
                     "grader_flags", per_case ? "sum" : "min");
}

static json_t *legacy_total(const char *flags)
{
    return json_pack("{ssss}", "on_reject", "continue", "grader_flags", flags);
}

static bool put_groups(Export *export, bool *chosen, Error *err)
{
    const Scheme *scheme = &export->verified.scheme;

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
        json_t *scoring = group_scoring(export, entry->points, entry->per_case, count);
        if (!put_folder(export, folder, scoring, chosen, err))
            return false;
    }
    json_t *total = export->legacy
                        ? legacy_total("first_error accept_if_any_accepted")
                        : json_pack("{so}", "max_score", json_amount(scheme_most(scheme)));
    return put_folder(export, "data/secret", total, NULL, err) &&
           (!export->legacy ||
            export_put_yaml(export, "data/testdata.yaml", legacy_total("ignore_sample"), err));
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
    if (!put_folder(export, "data/sample", json_object(), chosen, err))
        return false;
    if (export->roles->problem->groups.count)
        return put_groups(export, chosen, err);
    for (size_t i = 0; i < cases->cases.count; i++)
        chosen[i] = !chosen[i] || !has_secret; /* A package needs a secret case. */
    return put_folder(export, "data/secret", json_object(), chosen, err);
}
