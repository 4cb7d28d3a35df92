#include "package/icpc/export_data.h"

#include "package/icpc/export_groups.h"
#include "package/icpc/export_programs.h"
#include "package/imported.h"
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

/* One list if all validators get the same, and else a mapping. */
static void add_validator_arguments(const Export *export, const CaseSettings *own, json_t *settings,
                                    bool even_if_empty)
{
    AUTO(Json) each = json_object();
    AUTO(Strings) first = {0};
    const ProgramSpec *spec;
    bool are_alike = true;

    for (size_t i = 0; (spec = problem_program(export->roles->problem, ROLE_VALIDATOR, i)); i++) {
        AUTO(Text) name = exported_validator_name(i);
        AUTO(Strings) arguments = {0};
        strings_add_all(&arguments, &spec->arguments);
        case_validator_arguments(own, spec->sources.items[0], &arguments);
        add_flags(export, each, name, &arguments, false);
        if (!i)
            strings_add_all(&first, &arguments);
        are_alike &= strings_equal(&first, &arguments);
    }
    const char *key = export->legacy ? "input_validator_flags" : "input_validator_args";
    if (are_alike)
        add_flags(export, settings, key, &first, even_if_empty);
    else
        json_put(settings, key, json_incref(each));
}

/* `base` are the settings of the folder, which a case's own replace; or NULL. */
static json_t *add_arguments(const Export *export, const CaseSettings *own,
                             const CaseSettings *base, json_t *settings)
{
    AUTO(Strings) judging = judging_flags(export->roles->problem, own);

    if (!export->legacy)
        add_flags(export, settings, "output_validator_args", &judging, base);
    else if (own->checker_arguments.count)
        add_flags(export, settings, "output_validator_flags", &own->checker_arguments, false);
    add_validator_arguments(export, own, settings, base);
    return settings;
}

static bool put_case(Export *export, const char *folder, const CaseSettings *base,
                     const StoredCase *item, Error *err)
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
    if (loaded.settings.override == base->override && !(export->legacy && base->compares))
        return true;
    if (export->legacy)
        return error_usage(
            err, "%s has `overrides`, and the legacy format has no settings for single cases",
            item->name);
    return export_put_yaml(export, settings_name,
                           add_arguments(export, &loaded.settings, base, json_object()), err);
}

/* The cases that `chosen` picks go into the folder, with these settings, which it takes. */
static bool put_folder(Export *export, const char *folder, json_t *scoring, const bool *chosen,
                       Error *err)
{
    const CaseSet *cases = &export->verified.cases;
    AUTO(Text) name = path_join(folder, export->legacy ? "testdata.yaml" : "test_group.yaml");
    CaseSettings base = {0};
    size_t count = 0;

    for (size_t i = 0; chosen && i < cases->cases.count; i++)
        base = chosen[i] ? problem_case_settings(export->roles->problem, cases->cases.items[i].name)
                         : base;
    /* A folder's groups would inherit them. */
    AUTO(Json) settings = chosen ? add_arguments(export, &base, NULL, scoring) : scoring;

    for (size_t i = 0; chosen && i < cases->cases.count; i++) {
        count += chosen[i];
        if (chosen[i] && !put_case(export, folder, &base, &cases->cases.items[i], err))
            return false;
    }
    return (chosen && !count) || !json_object_size(settings) ||
           export_put_yaml(export, name, json_incref(settings), err);
}

static bool put_groups(Export *export, bool *chosen, Error *err)
{
    const Scheme *scheme = &export->verified.scheme;

    for (size_t group = 0; group < scheme->groups.count; group++) {
        AUTO(Text) name = package_file_name(scheme->groups.items[group].name);
        AUTO(Text) folder = path_join("data/secret", name);
        AUTO(Json) scoring = NULL;
        if (!export_group(export, group, chosen, &scoring, err) ||
            !put_folder(export, folder, json_incref(scoring), chosen, err))
            return false;
    }
    for (size_t i = 0; i < scheme->cases.count; i++)
        chosen[i] = !scheme->members[i] && !case_is_sample(scheme->cases.items[i]);
    if (export_point_factor(export) > 1)
        LEAVE_OUT(export, "all points are multiplied by %d, for the format has only whole ones",
                  export_point_factor(export));
    return put_folder(export, "data/secret/unscored", export_unscored_settings(export), chosen,
                      err) &&
           put_folder(export, "data/secret", export_secret_settings(export), NULL, err) &&
           (!export->legacy ||
            export_put_yaml(export, "data/testdata.yaml", export_root_settings(export), err));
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
