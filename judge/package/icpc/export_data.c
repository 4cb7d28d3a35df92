#include "package/icpc/export_data.h"

#include "package/icpc/export_description.h"
#include "package/icpc/export_groups.h"
#include "package/icpc/export_kept.h"
#include "package/icpc/export_programs.h"
#include "package/imported.h"
#include "run/problem/load_case.h"
#include "workspace/config/emit.h"

#include <fcntl.h>
#include <stdio.h>

/* A folder of cases that is being written. */
typedef struct {
    const char *name; /* Below data. */
    bool takes_part_marks;
    bool keeps_order;   /* Its score depends on that of its cases. */
    CaseSettings base;  /* Its settings, which a case's own replace. */
    const Group *ruled; /* Whose `where` its cases keep; or NULL. */
} Folder;

/* The default output validator ignores case unless it is told not to. */
static Strings judging_flags(const Problem *problem, const CaseSettings *own)
{
    const Comparison *how = problem_comparison(problem, own);
    Strings flags = {0};

    if (problem_has(problem, ROLE_CHECKER)) {
        strings_add_all(&flags, &problem->programs[ROLE_CHECKER].arguments);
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
static void add_validator_arguments(const Export *export, const Folder *folder,
                                    const CaseSettings *own, json_t *settings, bool even_if_empty)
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
    if (folder->ruled) {
        AUTO(Strings) rules = {0};
        PUSH(&rules, export_where_argument(export->roles->problem, folder->ruled));
        add_flags(export, each, "description", &rules, false);
        if (problem_has(export->roles->problem, ROLE_VALIDATOR))
            are_alike = false;
        else
            strings_add_all(&first, &rules);
    }
    const char *key = export->legacy ? "input_validator_flags" : "input_validator_args";
    if (are_alike)
        add_flags(export, settings, key, &first, even_if_empty);
    else
        json_put(settings, key, json_incref(each));
}

/* The checker's arguments for the case, and the adapter's. */
static Strings own_flags(const Export *export, const Folder *folder, const CaseSettings *own)
{
    Strings flags = {0};

    strings_add_all(&flags, &own->checker_arguments);
    if (export->adapts_checker && (own->full_points > 0 || own->is_worth_nothing))
        PUSH(&flags, text_format("--full-points=%.15g", own->full_points));
    if (folder->takes_part_marks)
        strings_add(&flags, "--part-marks");
    return flags;
}

/* With `replaces`, an empty list is written too, in the place of one that would be inherited. */
static void add_arguments(const Export *export, const Folder *folder, const CaseSettings *own,
                          bool replaces, json_t *settings)
{
    AUTO(Strings) flags =
        export->legacy ? (Strings){0} : judging_flags(export->roles->problem, own);
    AUTO(Strings) more = own_flags(export, folder, own);

    if (problem_has(export->roles->problem, ROLE_CHECKER))
        strings_add_all(&flags, &more);
    add_flags(export, settings, export->legacy ? "output_validator_flags" : "output_validator_args",
              &flags, replaces);
    add_validator_arguments(export, folder, own, settings, replaces);
}

void export_add_arguments(const Export *export, const CaseSettings *own, json_t *settings)
{
    add_arguments(export, &(Folder){0}, own, false, settings);
}

static bool put_case(Export *export, const Folder *folder, size_t index, const char *name,
                     Error *err)
{
    const StoredCase *item = &export->verified.cases.cases.items[index];
    AUTO(Text) start = text_format("data/%s/%s", folder->name, name);
    AUTO(Text) input_path = text_format("%s/%s.in", export->folder, start);
    AUTO(Text) answer_path = text_format("%s/%s.ans", export->folder, start);
    AUTO(Text) parent = path_parent(input_path);
    AUTO(Text) settings_name = text_format("%s.yaml", start);
    AUTO(Json) settings = json_object();
    AUTO(Case) loaded = {0};

    if (!case_load(export->roles, &export->verified.cases, item, &loaded, err) ||
        !folder_make(parent, err) || !blob_save(&loaded.input, AT_FDCWD, input_path, err) ||
        !blob_save(&loaded.answer, AT_FDCWD, answer_path, err) ||
        !export_kept_of_case(export, item->name, start, settings, err))
        return false;
    PUSH(&export->cases,
         (PlacedCase){path_join(folder->name, name), index, folder->takes_part_marks});
    bool has_own = loaded.settings.override != folder->base.override;
    if (export->legacy && (has_own || folder->base.compares))
        return error_usage(
            err, "%s has `overrides`, and the legacy format has no settings for single cases",
            item->name);
    if (has_own)
        add_arguments(export, folder, &loaded.settings, true, settings);
    const Node *answer_flags = self_tests_answer_flags(&export->self_tests, item->name);
    if (answer_flags)
        json_put(settings, "answer_validator_args", node_to_json(answer_flags));
    return !json_object_size(settings) ||
           export_put_yaml(export, settings_name, json_incref(settings), err);
}

/* The chosen cases' own, unless two would be the same or an order that counts would change. Then
 * all are numbered. */
static Strings name_cases(const Export *export, const Folder *folder, const bool *chosen)
{
    const Scheme *scheme = &export->verified.scheme;
    AUTO(Strings) sorted = {0};
    Strings names = {0};
    bool needs_numbers = false;

    for (size_t i = 0; i < scheme->cases.count; i++) {
        const char *below = path_below(scheme->cases.items[i], folder->name);
        if (chosen[i] && scheme->group_nodes)
            strings_add(&names, below);
        else if (chosen[i])
            PUSH(&names, package_file_name(path_below(path_below(below, "secret"), "sample")));
    }
    strings_add_all(&sorted, &names);
    strings_sort(&sorted);
    for (size_t i = 1; i < names.count; i++)
        needs_numbers |=
            !strcmp(sorted.items[i - 1], sorted.items[i]) ||
            (folder->keeps_order && case_tree_order(names.items[i - 1], names.items[i]) > 0);
    for (size_t i = 0; i < names.count && needs_numbers; i++) {
        AUTO(Text) plain = names.items[i];
        names.items[i] =
            text_format("%0*zu-%s", snprintf(NULL, 0, "%zu", names.count), i + 1, plain);
    }
    return names;
}

/* Takes the settings. */
static bool put_settings(Export *export, const char *folder, json_t *settings, Error *err)
{
    AUTO(Json) taken = settings;
    AUTO(Text) file = path_join(folder, export->legacy ? "testdata.yaml" : "test_group.yaml");
    AUTO(Text) name = path_join("data", file);

    return !json_object_size(taken) || export_put_yaml(export, name, json_incref(taken), err);
}

/* The cases that `chosen` picks go into the folder, with these settings, which it takes. */
static bool put_folder(Export *export, Folder folder, json_t *scoring, const bool *chosen,
                       Error *err)
{
    const Scheme *scheme = &export->verified.scheme;
    AUTO(Json) settings = scoring;
    AUTO(Strings) names = name_cases(export, &folder, chosen);

    if (!names.count)
        return true;
    for (size_t i = 0; i < scheme->cases.count; i++)
        if (chosen[i])
            folder.base = problem_case_settings(export->roles->problem, scheme->cases.items[i]);
    add_arguments(export, &folder, &folder.base, scheme->group_nodes, settings);
    for (size_t i = 0, named = 0; i < scheme->cases.count; i++)
        if (chosen[i] && !put_case(export, &folder, i, names.items[named++], err))
            return false;
    return put_settings(export, folder.name, json_incref(settings), err);
}

/* Each folder stays as it is, with its grader. */
static bool put_tree(Export *export, bool *chosen, Error *err)
{
    const Scheme *scheme = &export->verified.scheme;
    const CaseTree *tree = &scheme->tree;

    for (size_t node = 0; node < tree->count; node++) {
        const CaseNode *folder = &tree->items[node];
        bool has_cases = false;
        if (folder->is_case)
            continue;
        memset(chosen, 0, scheme->cases.count * sizeof *chosen);
        FOR_EACH_CHILD (child, tree, node)
            if (tree->items[child].is_case)
                has_cases = chosen[tree->items[child].case_index] = true;
        json_t *settings = export_grader(export, *folder->grader, folder->name);
        if (!(has_cases ? put_folder(export, (Folder){.name = folder->name}, settings, chosen, err)
                        : put_settings(export, folder->name, settings, err)))
            return false;
    }
    return true;
}

/* NULL if it has no `where`, or if its folder gets required cases, which need not keep that. */
static const Group *find_ruled(Export *export, size_t group, const bool *chosen)
{
    const Scheme *scheme = &export->verified.scheme;
    const Group *entry = &scheme->groups.items[group];

    for (size_t i = 0; i < scheme->cases.count && entry->where; i++) {
        if (chosen[i] && !(scheme->members[i] >> group & 1)) {
            LEAVE_OUT(export,
                      "the `where` of the group %s is left out, for its folder also gets the cases "
                      "that it requires",
                      entry->name);
            return NULL;
        }
    }
    return entry->where ? entry : NULL;
}

static bool put_groups(Export *export, bool *chosen, Error *err)
{
    const Scheme *scheme = &export->verified.scheme;
    AUTO(Strings) names = {0};

    for (size_t group = 0; group < scheme->groups.count; group++) {
        const Group *entry = &scheme->groups.items[group];
        AUTO(Text) name = export_group_folder(entry->name);
        AUTO(Json) scoring = NULL;
        if (strings_contain(&names, name))
            return error_usage(err, "%s: an earlier group would be the folder %s too", entry->place,
                               name);
        strings_add(&names, name);
        if (!export_group(export, group, chosen, &scoring, err) ||
            !put_folder(export,
                        (Folder){name, export->has_part_marks,
                                 .keeps_order = entry->stops_at_failure,
                                 .ruled = find_ruled(export, group, chosen)},
                        json_incref(scoring), chosen, err))
            return false;
    }
    for (size_t i = 0; i < scheme->cases.count; i++)
        chosen[i] = !scheme->members[i] && !case_is_sample(scheme->cases.items[i]);
    if (export_point_factor(export) > 1)
        LEAVE_OUT(export, "all points are multiplied by %d, for the format has only whole ones",
                  export_point_factor(export));
    const char *rest =
        strings_contain(&names, "secret/unscored") ? "secret/unscored-rest" : "secret/unscored";
    return put_folder(export, (Folder){.name = rest}, export_unscored_settings(export, rest),
                      chosen, err) &&
           put_settings(export, "secret", export_secret_settings(export), err) &&
           (!export->legacy || put_settings(export, "", export_root_settings(export), err));
}

bool export_data(Export *export, Error *err)
{
    const CaseSet *cases = &export->verified.cases;
    bool has_groups = export->roles->problem->groups.count, has_secret = false;
    AUTO(Arena) arena = {0};
    bool *chosen = arena_allocate(&arena, cases->cases.count, sizeof(bool));

    if (!export_check_points(export, err))
        return false;
    if (export->verified.scheme.group_nodes)
        return put_tree(export, chosen, err);
    for (size_t i = 0; i < cases->cases.count; i++) {
        chosen[i] = case_is_sample(cases->cases.items[i].name);
        has_secret |= !chosen[i];
    }
    if (!put_folder(export, (Folder){.name = "sample"},
                    has_groups && export->legacy ? export_unscored_settings(export, "sample")
                                                 : json_object(),
                    chosen, err))
        return false;
    if (has_groups)
        return put_groups(export, chosen, err);
    if (export->has_part_marks)
        LEAVE_OUT(export, "without `groups` the package only passes or fails, so a part mark of "
                          "the checker's is WA there too, but has no score");
    for (size_t i = 0; i < cases->cases.count; i++)
        chosen[i] = !chosen[i] || !has_secret; /* A package needs a secret case. */
    return put_folder(export, (Folder){.name = "secret"}, json_object(), chosen, err);
}
