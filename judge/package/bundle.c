#include "package/bundle.h"

#include "cases/test_split.h"
#include "config/problem_write.h"
#include "feedback/catalogue.h"
#include "generate/stale.h"
#include "grading/matrix.h"
#include "problem/load_case.h"
#include "results/behaviour.h"
#include "toolchain/gather.h"
#include "toolchain/teacher_files.h"
#include "workspace/draft.h"

#include <fcntl.h>

typedef struct {
    Roles *roles;
    Strings *remarks;
    CaseSet cases; /* The public ones. */
    Draft draft;
    Problem problem; /* As the students get it. */
    Arena arena;
} StudentBundle;

static void bundle_close(StudentBundle *bundle)
{
    cases_close(&bundle->cases);
    draft_close(&bundle->draft);
    free(bundle->problem.groups.items);
    free(bundle->problem.overrides.items);
    free(bundle->problem.hints.items);
    arena_free(&bundle->arena);
}
DEFINE_AUTO(StudentBundle, bundle_close)

static bool keep_public_cases(StudentBundle *bundle, Error *err)
{
    const Problem *problem = bundle->roles->problem;
    StoredCases *cases = &bundle->cases.cases;
    size_t kept = 0;

    if (!cases_open(&bundle->cases, problem->cases, CASES_READ, bundle->roles->host->observer,
                    err) ||
        !answers_require_current(bundle->roles, &bundle->cases, err) ||
        !cases_split_tests(&bundle->cases, problem, err))
        return false;
    FOR_EACH (item, cases)
        if (item->test && !case_is_public(&problem->groups, item->name))
            return error_usage(err,
                               "%s is secret, and the driver would give it away; put the driver's "
                               "tests in a group with `public: true`",
                               item->name);
    FOR_EACH (item, cases) {
        if (case_is_public(&problem->groups, item->name))
            cases->items[kept++] = *item;
        else
            stored_case_free(item);
    }
    cases->count = kept;
    return kept ||
           error_usage(err, "%s has no public case; add a sample, or a group with `public: true`",
                       problem->name);
}

static bool put_extra(StudentBundle *bundle, const char *stem, const CaseExtras *extras,
                      ExtraKind kind, Error *err)
{
    AUTO(Text) name = text_format("%s%s", stem, EXTRA_EXTENSIONS[kind]);
    AUTO(Text) from = path_join(bundle->cases.folder, name);
    AUTO(Text) to = text_format("%s/cases/%s/%s", bundle->draft.folder, bundle->draft.name, name);

    if (!extra_is_folder(kind))
        return draft_copy(&bundle->draft, "cases", name, from, err);
    if (!folder_make(to, err))
        return false;
    AUTO(Fd) folder = open(to, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    return case_files_write(kind == EXTRA_FILES ? &extras->files : &extras->expected, folder, err);
}

static bool put_cases(StudentBundle *bundle, Error *err)
{
    FOR_EACH (item, &bundle->cases.cases) {
        AUTO(Text) input = text_format("%s.in", item->stem);
        AUTO(Text) answer = text_format("%s.ans", item->stem);
        AUTO(Case) loaded = {0};
        if (item > bundle->cases.cases.items && !strcmp(item[-1].stem, item->stem))
            continue;
        if (!case_load(bundle->roles, &bundle->cases, item, &loaded, err) ||
            !draft_put(&bundle->draft, "cases", input, &loaded.input, err) ||
            !draft_put(&bundle->draft, "cases", answer, &loaded.answer, err))
            return false;
        for (ExtraKind kind = 0; kind < EXTRA_COUNT; kind++)
            if (extras_have(&loaded.extras, kind) &&
                !put_extra(bundle, item->stem, &loaded.extras, kind, err))
                return false;
    }
    return true;
}

/* The patterns themselves may name secret cases. */
static Strings public_names(StudentBundle *bundle, const Strings *patterns)
{
    Strings names = {0};

    FOR_EACH (item, &bundle->cases.cases)
        if (name_matches(patterns, item->name))
            strings_add(&names, item->name);
    return strings_keep(&bundle->arena, names);
}

static void keep_public_settings(StudentBundle *bundle)
{
    FOR_EACH (group, &bundle->roles->problem->groups) {
        Group own = {group->name,
                     public_names(bundle, &group->cases),
                     group->points,
                     group->per_case,
                     .public = true,
                     .stops_at_failure = group->stops_at_failure,
                     .required = public_names(bundle, &group->required)};
        if (own.cases.count)
            PUSH(&bundle->problem.groups, own);
        else
            PUSH(bundle->remarks,
                 text_format(
                     "%s: the group %s has no public case, so the bundle lacks its %g points",
                     bundle->problem.name, group->name, group->points));
    }
    FOR_EACH (override, &bundle->roles->problem->overrides) {
        Override own = {public_names(bundle, &override->cases), override->settings};
        if (own.cases.count)
            PUSH(&bundle->problem.overrides, own);
    }
}

/* A mistake gets a hint if the public cases tell it from all other known ones. */
static bool add_hints(StudentBundle *bundle, Error *err)
{
    AUTO(Catalogue) catalogue = {0};
    AUTO(Submissions) found = {0};
    AUTO(Assessments) known = {0};
    AUTO(Strings) behaviours = {0};

    if (!catalogue_open(&catalogue, bundle->roles, &bundle->cases, err))
        return false;
    FOR_EACH (solution, &catalogue.known)
        PUSH(&found, submission_copy(&solution->submission));
    if (!matrix_run(&(Matrix){bundle->roles, &bundle->cases, .skip = SKIP_AFTER_THREE_TIMEOUTS},
                    &found, &known, err))
        return false;
    FOR_EACH (solution, &known)
        PUSH(&behaviours, behaviour_of(&solution->result));
    for (size_t i = 0; i < behaviours.count; i++) {
        bool is_distinct = known.items[i].result.verdict == VERDICT_WA;
        for (size_t j = 0; j < behaviours.count; j++)
            if (!strcmp(behaviours.items[i], behaviours.items[j]))
                is_distinct &=
                    j >= i && !strcmp(catalogue.names.items[i], catalogue.names.items[j]);
        if (is_distinct)
            PUSH(
                &bundle->problem.hints,
                (KnownMistake){arena_keep(&bundle->arena, text_copy(catalogue.names.items[i])),
                               *catalogue.hints.items[i]
                                   ? arena_keep(&bundle->arena, text_copy(catalogue.hints.items[i]))
                                   : NULL,
                               arena_keep(&bundle->arena, text_copy(behaviours.items[i]))});
    }
    return true;
}

/* Nothing goes in that is a part of the reference, but for a header. */
static bool put_source(StudentBundle *bundle, const Source *reference, const char *folder,
                       const char *name, Str text, Error *err)
{
    AUTO(Text) path = path_join(folder, name);
    AUTO(Blob) contents = {0};

    FOR_EACH (file, &reference->files)
        if (text.length && str_equal(text, buf_view(&file->text)) &&
            !language_accompanies(reference->language, file->name))
            return error_usage(
                err, "%s cannot be bundled: students need %s, and that is a part of the reference",
                bundle->problem.name, name);
    blob_set(&contents, text);
    return draft_put(&bundle->draft, "reference", path, &contents, err);
}

static char *bundled_path(StudentBundle *bundle, const char *name)
{
    return arena_keep(&bundle->arena, text_format("reference/%s/%s", bundle->problem.name, name));
}

static bool put_judging_program(StudentBundle *bundle, const Source *reference, Role role,
                                Error *err)
{
    const ProgramSpec *spec = &bundle->roles->problem->programs[role];
    AUTO(Source) source = {0};
    Strings *sources = &bundle->problem.programs[role].sources;

    if (!source_gather(&source, bundle->roles->host->config, spec, err))
        return false;
    bundle->problem.programs[role] =
        (ProgramSpec){{arena_allocate(&bundle->arena, source.files.count, sizeof(char *)), 0, 0},
                      spec->libraries,
                      spec->arguments,
                      .convention = spec->convention,
                      .full_points = spec->full_points};
    FOR_EACH (file, &source.files) {
        AUTO(Text) path = path_join(ROLE_NAMES[role], file->name);
        if (!put_source(bundle, reference, ROLE_NAMES[role], file->name, buf_view(&file->text),
                        err))
            return false;
        if (!language_accompanies(source.language, file->name))
            sources->items[sources->count++] = bundled_path(bundle, path);
    }
    PUSH(bundle->remarks, text_format("%s: students can read the %s, for the bundle needs it",
                                      bundle->problem.name, ROLE_NAMES[role]));
    return true;
}

static bool put_teachers_files(StudentBundle *bundle, const Source *reference, Error *err)
{
    const ProgramRules *rules = &bundle->roles->problem->rules;

    FOR_EACH (language, rules->known) {
        AUTO(TeacherFiles) files = {0};
        AUTO(Text) own = path_join("include", (*language)->name);
        if (!teacher_files_list(&files, rules, *language, err))
            return false;
        for (size_t i = language == rules->known->items ? 0 : files.listed; i < files.names.count;
             i++) {
            AUTO(Blob) text = {0};
            if (!blob_load(&text, files.paths.items[i], err) ||
                !put_source(bundle, reference, i < files.listed ? "with" : own,
                            files.names.items[i], blob_view(&text), err))
                return false;
            if (i >= files.listed)
                bundle->problem.rules.include = bundled_path(bundle, "include");
        }
    }
    Strings *with = &bundle->problem.rules.with;
    *with = (Strings){arena_allocate(&bundle->arena, 1, sizeof(char *)), with->count > 0, 0};
    with->items[0] = bundled_path(bundle, "with");
    return true;
}

bool bundle_add(Roles *roles, const char *workspace, Strings *remarks, Error *err)
{
    const Problem *problem = roles->problem;
    const Config *config = roles->host->config;
    AUTO(StudentBundle) bundle = {roles, remarks, .problem = problem_defaults(problem->name)};
    AUTO(Text) statement =
        problem->statement ? path_join(config->folder, problem->statement) : NULL;
    AUTO(Source) reference = {0};

    bundle.problem.noun = problem->noun;
    bundle.problem.kind = problem->kind;
    bundle.problem.passes = problem->passes;
    bundle.problem.limits = problem->limits;
    bundle.problem.role_time_limit = problem->role_time_limit;
    bundle.problem.comparison = problem->comparison;
    bundle.problem.rules = problem->rules;
    bundle.problem.statement = statement ? bundled_path(&bundle, path_name(statement)) : NULL;
    if (!keep_public_cases(&bundle, err) ||
        !draft_open(&bundle.draft, workspace, problem->name, err) ||
        (problem_has(problem, ROLE_REFERENCE) &&
         !source_gather(&reference, config, &problem->programs[ROLE_REFERENCE], err)) ||
        (statement &&
         !draft_copy(&bundle.draft, "reference", path_name(statement), statement, err)) ||
        !put_cases(&bundle, err) || !put_teachers_files(&bundle, &reference, err) ||
        !add_hints(&bundle, err))
        return false;
    for (Role role = 0; role < ROLE_COUNT; role++)
        if ((JUDGING_ROLES & ROLE_BIT(role)) && problem_has(problem, role) &&
            !put_judging_program(&bundle, &reference, role, err))
            return false;
    keep_public_settings(&bundle);
    problem_write(&bundle.problem, &bundle.draft.settings);
    return draft_commit(&bundle.draft, err);
}

bool bundle_write_instructions(const char *workspace, const Strings *problems, Error *err)
{
    AUTO(Text) path = path_join(workspace, "README.txt");
    AUTO(Text) names = strings_join(problems, ",");
    AUTO(Text) text =
        text_format("To try your work on the public cases, install gauntlet and run this here:\n\n "
                    "   gauntlet grade %s --one-student YOUR-FILE-OR-FOLDER\n\nYour mark may also "
                    "depend on secret cases.\n",
                    names);

    return file_replace(path, str(text), err);
}
