#include "package/bundle.h"

#include "generate/as_planned.h"
#include "generate/makers.h"
#include "generate/stale.h"
#include "grade/grading/idle.h"
#include "grade/grading/matrix.h"
#include "grade/results/behaviour.h"
#include "package/bundle_figures.h"
#include "package/bundle_files.h"
#include "package/bundle_secrets.h"
#include "run/problem/load_case.h"
#include "run/toolchain/gather.h"
#include "run/toolchain/scan.h"
#include "run/toolchain/teacher_files.h"
#include "search/diagnosis/catalogue.h"
#include "workspace/adding/draft.h"
#include "workspace/cases/test_split.h"
#include "workspace/config/emit.h"
#include "workspace/config/problem_write.h"

#include <fcntl.h>

typedef struct {
    Roles *roles;
    Strings *remarks;
    CaseSet cases; /* The public ones. */
    Scheme scheme; /* Of all the cases. */
    Source reference;
    KeptTexts secrets;
    GivenFiles given;
    Draft draft;
    Problem problem; /* As the students get it. */
    Arena arena;
} StudentBundle;

static void bundle_close(StudentBundle *bundle)
{
    cases_close(&bundle->cases);
    scheme_free(&bundle->scheme);
    source_free(&bundle->reference);
    kept_texts_free(&bundle->secrets);
    given_files_free(&bundle->given);
    draft_close(&bundle->draft);
    free(bundle->problem.groups.items);
    free(bundle->problem.overrides.items);
    free(bundle->problem.hints.items);
    arena_free(&bundle->arena);
}
DEFINE_AUTO(StudentBundle, bundle_close)

static bool open_cases(StudentBundle *bundle, Error *err)
{
    Roles *roles = bundle->roles;
    const Problem *problem = roles->problem;
    AUTO(IdleFinding) idle = {0};

    return cases_open(&bundle->cases, problem->cases, CASES_READ, roles->host->observer, err) &&
           plan_require_followed(problem, &bundle->cases, err) &&
           answers_require_current(roles, &bundle->cases, err) &&
           cases_split_tests(&bundle->cases, problem, err) &&
           scheme_open(&bundle->scheme, problem, &bundle->cases, false, err) &&
           idle_try(roles, &bundle->cases, &idle, err) && idle_require_sound(&idle, problem, err) &&
           (!program_is_here(roles, &problem->programs[ROLE_REFERENCE]) ||
            source_gather(&bundle->reference, roles->host->config,
                          &problem->programs[ROLE_REFERENCE], err)) &&
           kept_texts_list(&bundle->secrets, problem, &bundle->cases, &bundle->reference, err);
}

static bool keep_public_cases(StudentBundle *bundle, Error *err)
{
    const Problem *problem = bundle->roles->problem;
    StoredCases *cases = &bundle->cases.cases;
    size_t kept = 0;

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
    FOR_EACH (file, &extras->files) {
        const char *secret =
            kind == EXTRA_FILES ? kept_texts_find_copy(&bundle->secrets, blob_view(&file->contents))
                                : NULL;
        if (secret)
            return error_usage(err, "%s cannot be bundled: %s/%s is public, and gives away %s",
                               bundle->problem.name, from, file->name, secret);
    }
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

/* A bit for each group whose points a secret case can change. */
static uint64_t find_withheld_groups(const Scheme *scheme, const Problem *problem)
{
    uint64_t withheld = 0;

    for (size_t i = 0; i < scheme->cases.count; i++)
        if (!case_is_public(&problem->groups, scheme->cases.items[i]))
            withheld |= scheme->members[i] | scheme->required_by[i];
    for (uint64_t before = 0; before != withheld;) {
        before = withheld;
        FOR_EACH (group, &problem->groups)
            FOR_EACH (name, &group->required_groups)
                withheld |=
                    (withheld >> (groups_find(&problem->groups, *name) - problem->groups.items) & 1)
                    << (group - problem->groups.items);
    }
    return withheld;
}

/* The groups that the public cases decide stay as they are. One group stands for all others, so
 * that nothing is told of those. */
static void keep_public_groups(StudentBundle *bundle)
{
    static char *all[] = {"*"};
    const Problem *problem = bundle->roles->problem;
    uint64_t withheld = find_withheld_groups(&bundle->scheme, problem);
    Group rest = {"with secret cases", {all, 1, 0}, .public = true, .is_withheld = true};
    bool has_rest =
        !problem->groups.count && (bundle->cases.cases.count < bundle->scheme.cases.count ||
                                   graders_give_scores(&problem->graders));

    rest.points = has_rest ? scheme_most(&bundle->scheme) : 0;
    FOR_EACH (group, &problem->groups) {
        if (withheld >> (group - problem->groups.items) & 1) {
            rest.points += group->points;
            has_rest = true;
            continue;
        }
        PUSH(&bundle->problem.groups,
             (Group){group->name, public_names(bundle, &group->cases), group->points,
                     group->per_case, .public = true, .stops_at_failure = group->stops_at_failure,
                     .required = public_names(bundle, &group->required),
                     .required_groups = group->required_groups});
    }
    if (has_rest)
        PUSH(&bundle->problem.groups, rest);
    if (rest.points > 0)
        PUSH(bundle->remarks,
             text_format("%s: %g of its %g points also depend on secret cases, so the bundle does "
                         "not give them",
                         problem->name, rest.points, scheme_most(&bundle->scheme)));
}

/* Only those that apply to a public case, and without what they tell a validator. */
static void keep_public_overrides(StudentBundle *bundle)
{
    const Problem *problem = bundle->roles->problem;

    FOR_EACH (override, &problem->overrides) {
        Override own = {.settings = override->settings};
        own.settings.validator_arguments = (Strings){0};
        own.settings.named_arguments.count = 0;
        FOR_EACH (item, &bundle->cases.cases)
            if (problem_case_settings(problem, item->name).override == override->settings.override)
                strings_add(&own.cases, item->name);
        own.cases = strings_keep(&bundle->arena, own.cases);
        if (own.cases.count)
            PUSH(&bundle->problem.overrides, own);
    }
}

/* The problem is sound, even if its public cases alone would let a program that does nothing pass.
 */
static bool excuse_public_cases(StudentBundle *bundle, Error *err)
{
    Problem public = *bundle->roles->problem;
    AUTO(Roles) roles = {bundle->roles->host, .problem = &public};
    AUTO(IdleFinding) idle = {0};

    public.groups = bundle->problem.groups;
    public.graders = bundle->problem.graders;
    public.no_output = (Strings){0};
    if (!idle_try(&roles, &bundle->cases, &idle, err))
        return false;
    if (idle.flaw)
        bundle->problem.no_output = public_names(bundle, STRINGS("*"));
    return true;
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
    FOR_EACH (solution, &catalogue.built)
        if (solution->program.folder)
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

/* The library is the same for everybody, and has numbers of every kind. */
static bool put_file(StudentBundle *bundle, const char *folder, const char *name, Str text,
                     Error *err)
{
    const char *secret = !strcmp(path_name(name), "testlib.h")
                             ? NULL
                             : kept_texts_find(&bundle->secrets, text,
                                               !is_source_name(bundle->problem.rules.known, name));
    AUTO(Text) path = path_join(folder, name);
    AUTO(Blob) contents = {0};

    if (secret)
        return error_usage(err,
                           "%s cannot be bundled: students need %s (%s), and that gives away %s",
                           bundle->problem.name, name, folder, secret);
    blob_set(&contents, text);
    return draft_put(&bundle->draft, "reference", path, &contents, err);
}

/* A header of the reference that has functions in it, and that students are not given anyway. */
static bool is_solving_header(const StudentBundle *bundle, const SourceFile *header)
{
    AUTO(Text) code = scan_code_only(buf_view(&header->text), "//");
    bool is_shared = false;

    FOR_EACH (file, &bundle->reference.files)
        is_shared |= str_equal(buf_view(&file->text), buf_view(&header->text));
    FOR_EACH (file, &bundle->given)
        is_shared &=
            !file->is_needed || strcmp(path_name(file->name), path_name(header->name)) != 0;
    return is_shared && strcmp(path_name(header->name), "testlib.h") != 0 &&
           text_matches(code, "\\)[[:space:][:lower:]]*\\{");
}

static char *bundled_path(StudentBundle *bundle, const char *name)
{
    return arena_keep(&bundle->arena, text_format("reference/%s/%s", bundle->problem.name, name));
}

static bool put_judging_program(StudentBundle *bundle, Role role, Error *err)
{
    const ProgramSpec *spec = &bundle->roles->problem->programs[role];
    AUTO(Source) source = {0};
    AUTO(Strings) needed = {0};
    Strings *sources = &bundle->problem.programs[role].sources;

    if (!source_gather(&source, bundle->roles->host->config, spec, err))
        return false;
    bundle->problem.programs[role] =
        (ProgramSpec){{arena_allocate(&bundle->arena, source.files.count, sizeof(char *)), 0, 0},
                      spec->libraries,
                      spec->arguments,
                      .convention = spec->convention,
                      .full_points = spec->full_points};
    program_files_choose(&source, spec, bundle->problem.rules.known, &needed);
    FOR_EACH (file, &source.files) {
        AUTO(Text) path = path_join(ROLE_NAMES[role], file->name);
        if (!strings_contain(&needed, file->name)) {
            PUSH(bundle->remarks, text_format("%s: %s is left out, for the %s does not name it",
                                              bundle->problem.name, file->name, ROLE_NAMES[role]));
            continue;
        }
        if (language_accompanies(source.language, file->name) && is_solving_header(bundle, file))
            return error_usage(
                err, "%s cannot be bundled: the %s needs %s, and that is a part of the reference",
                bundle->problem.name, ROLE_NAMES[role], file->name);
        if (!put_file(bundle, ROLE_NAMES[role], file->name, buf_view(&file->text), err))
            return false;
        if (!language_accompanies(source.language, file->name))
            sources->items[sources->count++] = bundled_path(bundle, path);
    }
    PUSH(bundle->remarks, text_format("%s: students can read the %s, for the bundle needs it",
                                      bundle->problem.name, ROLE_NAMES[role]));
    return true;
}

static bool put_given_files(StudentBundle *bundle, Error *err)
{
    Strings with = {0};

    if (!given_files_choose(&bundle->given, bundle->roles, &bundle->cases, &bundle->reference, err))
        return false;
    size_t needed = 0;
    FOR_EACH (file, &bundle->given) {
        needed += file->is_needed;
        if (!file->is_needed)
            PUSH(bundle->remarks,
                 text_format("%s: %s is left out, for the public cases do not need it",
                             bundle->problem.name, file->path));
        else if (!put_file(bundle, "with", file->name, blob_view(&file->contents), err))
            return false;
    }
    if (needed)
        strings_add(&with, bundled_path(bundle, "with"));
    bundle->problem.rules.with = strings_keep(&bundle->arena, with);
    return true;
}

/* These folders are made for the students, each for its language. */
static bool put_included_files(StudentBundle *bundle, Error *err)
{
    const ProgramRules *rules = &bundle->roles->problem->rules;

    bundle->problem.rules.include = NULL;
    FOR_EACH (language, rules->known) {
        AUTO(TeacherFiles) files = {0};
        AUTO(Text) folder = path_join("include", (*language)->name);
        if (!rules->include || (rules->languages.count &&
                                !strings_contain(&rules->languages, language_family(*language)) &&
                                !strings_contain(&rules->languages, (*language)->name)))
            continue;
        if (!teacher_files_list(&files, rules, *language, err))
            return false;
        for (size_t i = files.listed; i < files.names.count; i++) {
            AUTO(Blob) text = {0};
            if (path_is_backup(files.names.items[i]))
                continue;
            if (!blob_load(&text, files.paths.items[i], err) ||
                !put_file(bundle, folder, files.names.items[i], blob_view(&text), err))
                return false;
            bundle->problem.rules.include = bundled_path(bundle, "include");
        }
    }
    return true;
}

static bool put_statement(StudentBundle *bundle, const char *path, Error *err)
{
    AUTO(Text) folder = path_parent(path);
    AUTO(Strings) figures = {0};
    AUTO(Strings) missing = {0};

    if (!draft_copy(&bundle->draft, "reference", path_name(path), path, err) ||
        !statement_list_figures(path, &figures, &missing, err))
        return false;
    FOR_EACH (name, &figures) {
        AUTO(Text) from = path_join(folder, *name);
        if (!draft_copy(&bundle->draft, "reference", *name, from, err))
            return false;
    }
    FOR_EACH (name, &missing)
        PUSH(bundle->remarks,
             text_format("%s: the statement's image %s is left out: it is no file in or below %s",
                         bundle->problem.name, *name, folder));
    return true;
}

bool bundle_add(Roles *roles, const char *workspace, Strings *remarks, Error *err)
{
    const Problem *problem = roles->problem;
    const Config *config = roles->host->config;
    AUTO(StudentBundle) bundle = {roles, remarks, .problem = problem_defaults(problem->name)};
    AUTO(Text) statement =
        problem->statement ? path_join(config->folder, problem->statement) : NULL;

    bundle.problem.noun = problem->noun;
    bundle.problem.kind = problem->kind;
    bundle.problem.passes = problem->passes;
    bundle.problem.limits = problem->limits;
    bundle.problem.role_time_limit = problem->role_time_limit;
    bundle.problem.comparison = problem->comparison;
    bundle.problem.rules = problem->rules;
    bundle.problem.statement = statement ? bundled_path(&bundle, path_name(statement)) : NULL;
    if (!open_cases(&bundle, err) || !keep_public_cases(&bundle, err) ||
        !draft_open(&bundle.draft, workspace, problem->name, err) ||
        (statement && !put_statement(&bundle, statement, err)) || !put_cases(&bundle, err) ||
        !put_given_files(&bundle, err) || !put_included_files(&bundle, err) ||
        !add_hints(&bundle, err))
        return false;
    for (Role role = 0; role < ROLE_COUNT; role++)
        if ((JUDGING_ROLES & ROLE_BIT(role)) && problem_has(problem, role) &&
            !put_judging_program(&bundle, role, err))
            return false;
    keep_public_groups(&bundle);
    keep_public_overrides(&bundle);
    if (!excuse_public_cases(&bundle, err))
        return false;
    problem_write(&bundle.problem, &bundle.draft.settings);
    return draft_commit(&bundle.draft, err);
}

bool bundle_add_languages(const char *workspace, const Config *config, Error *err)
{
    AUTO(Text) path = path_join(workspace, "config.yaml");
    AUTO(Buf) text = {0};

    if (!config->language_changes || !config->language_changes->keys.count)
        return true;
    AUTO(Json) changes = json_pack("{so}", "languages", node_to_json(config->language_changes));
    if (!file_read(path, DOCUMENT_MOST_BYTES, &text, err))
        return false;
    yaml_emit(changes, &text);
    return file_replace(path, buf_view(&text), err);
}

bool bundle_write_instructions(const char *workspace, const Strings *problems, Error *err)
{
    AUTO(Text) path = path_join(workspace, "README.txt");
    AUTO(Text) names = strings_join(problems, ",");
    AUTO(Text) text = text_format(
        "To try your work on the public cases, install gauntlet and run this here:\n\n "
        "   gauntlet grade %s --one-student YOUR-FILE-OR-FOLDER\n\nIt gives only the "
        "points that those cases decide, and says how many more depend on secret ones.\n",
        names);

    return file_replace(path, str(text), err);
}

static bool list_below(const char *workspace, const char *prefix, Strings *files, Error *err)
{
    AUTO(Text) folder = path_join(workspace, prefix);
    AUTO(Strings) entries = {0};

    if (!folder_list(folder, &entries, err))
        return false;
    FOR_EACH (entry, &entries) {
        AUTO(Text) name = path_join(prefix, *entry);
        AUTO(Text) path = path_join(workspace, name);
        if (!path_is_folder(path))
            strings_add(files, name);
        else if (!list_below(workspace, name, files, err))
            return false;
    }
    return true;
}

bool bundle_list_files(const char *workspace, Strings *files, Error *err)
{
    if (!list_below(workspace, "", files, err))
        return false;
    strings_sort(files);
    return true;
}
