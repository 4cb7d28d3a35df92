#include "package/import.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "generate/gen.h"
#include "generate/update_case.h"
#include "grade/grading/matrix.h"
#include "grade/submission/build.h"
#include "grade/submission/programs.h"
#include "package/full_marks.h"
#include "package/icpc/import.h"
#include "package/main_solution.h"
#include "package/polygon/descriptor.h"
#include "package/polygon/import.h"
#include "package/time_limit.h"
#include "run/problem/generator.h"
#include "run/problem/load_case.h"
#include "run/problem/set_aside.h"
#include "run/trial/trial.h"
#include "workspace/config/problem_write.h"

#include <math.h>
#include <sys/stat.h>

static bool is_quicker(const Assessment *a, const Assessment *b)
{
    bool a_is_native = language_can(a->submission.language, ABILITY_QUICK_START);

    if (!b || a_is_native != language_can(b->submission.language, ABILITY_QUICK_START))
        return !b || a_is_native;
    /* Only a clear difference counts, so that the choice is the same each time. */
    return 2 * result_peak(&a->result).cpu + 20 * MILLISECOND < result_peak(&b->result).cpu;
}

static size_t count_passing(const Assessments *solutions)
{
    size_t count = 0;

    FOR_EACH (solution, solutions)
        count += solution->result.verdict == VERDICT_AC;
    return count;
}

static bool run_accepted(Roles *roles, const CaseSet *cases, Assessments *accepted, Error *err)
{
    AUTO(Submissions) found = {0};

    return submissions_find_filed(&found, roles, "accepted", err) &&
           matrix_run(&(Matrix){roles, cases, .skip = SKIP_AFTER_FAILURE}, &found, accepted, err);
}

static void choose_python(Imported *imported, Host *host)
{
    bool has_python = false;

    FOR_EACH (file, &imported->files)
        has_python |= !strcmp(file->kind, "submissions") && text_ends_with(file->path, ".py");
    FOR_EACH (language, &host->config->languages) {
        if (!has_python || imported->python == PYTHON_PLAIN ||
            strcmp((*language)->name, "pypy") != 0)
            continue;
        const char *missing = host_toolchain(host, *language)->missing;
        if (!missing)
            imported->problem.rules.preferred = imported_list_of(imported, text_copy("pypy"));
        else if (imported->python == PYTHON_PYPY)
            LEAVE_OUT(imported,
                      "its Python solutions are meant for PyPy, and may time out. %s, and give the "
                      "problem `prefer: [pypy]`",
                      missing);
    }
}

/* PyPy lags behind Python's syntax and lacks many modules, so a package that has not asked for it
 * may need the other. */
static bool reconsider_python(Imported *imported, Roles *roles, Problem *drafted,
                              const CaseSet *cases, Assessments *accepted, Error *err)
{
    AUTO(Assessments) plain = {0};
    bool fails = false;

    FOR_EACH (solution, accepted)
        fails |=
            solution->submission.language->variant_of && solution->result.verdict != VERDICT_AC;
    if (!fails || imported->python == PYTHON_PYPY)
        return true;
    drafted->rules.preferred = (Strings){0};
    if (!run_accepted(roles, cases, &plain, err))
        return false;
    if (count_passing(&plain) > count_passing(accepted)) {
        Assessments worse = *accepted;
        *accepted = plain;
        plain = worse;
        imported->problem.rules.preferred = (Strings){0};
    }
    drafted->rules.preferred = imported->problem.rules.preferred;
    return true;
}

static bool study_accepted(Imported *imported, Draft *draft, Roles *roles, Problem *drafted,
                           Error *err)
{
    Problem *problem = &imported->problem;
    AUTO(CaseSet) cases = {0};
    AUTO(Assessments) accepted = {0};
    const Assessment *quickest = NULL;

    if (!cases_open(&cases, drafted->cases, CASES_READ, roles->host->observer, err) ||
        !run_accepted(roles, &cases, &accepted, err) ||
        !reconsider_python(imported, roles, drafted, &cases, &accepted, err))
        return false;
    FOR_EACH (solution, &accepted) {
        size_t failed = solution->result.failed_case;
        if (solution->result.verdict == VERDICT_AC)
            quickest = is_quicker(solution, quickest) ? solution : quickest;
        else
            LEAVE_OUT(imported, "%s gets %s%s%s: %.*s",
                      path_below(solution->submission.path, draft->folder),
                      verdict_code(solution->result.verdict), failed == NO_CASE ? "" : " on ",
                      failed == NO_CASE ? "" : cases.cases.items[failed].name,
                      (int)strcspn(solution->result.message, "\n"), solution->result.message);
    }
    if (!problem->limits.time && !quickest)
        return error_usage(err,
                           "%s gives no time limit, and none of its accepted solutions passes here "
                           "to derive one from%s%s; put the seconds in a file .timelimit",
                           imported->origin, accepted.count ? ": " : "",
                           accepted.count ? imported->left_out.items[imported->left_out.count - 1]
                                          : "");
    if (!problem->limits.time) {
        if (!time_limit_derive(imported, roles, drafted, &cases, &accepted, err))
            return false;
        buf_append(&draft->settings, str("# The time limit is derived from the solutions.\n"));
    }
    if (quickest && problem->kind->has_output && !problem_has(problem, ROLE_REFERENCE))
        problem->programs[ROLE_REFERENCE].sources = imported_list_of(
            imported, text_copy(path_below(quickest->submission.path, draft->folder)));
    return true;
}

/* The main solution, or else the first accepted one that compiles: some need Windows. */
static bool choose_main(Imported *imported, Draft *draft, Roles *roles, Problem *drafted,
                        Error *err)
{
    AUTO(Text) path = path_join(drafted->submissions, imported->main_solution);
    AUTO(Submissions) found = {0};

    if (!submissions_find_one(&found, roles, path, err) ||
        !submissions_find_filed(&found, roles, "accepted", err))
        return false;
    FOR_EACH (solution, &found) {
        Submission copy = *solution;
        AUTO(Program) program = {0};
        if (host_toolchain(roles->host, solution->language)->missing)
            continue;
        if (!submission_build(roles->host, &copy, &program, err))
            return false;
        if (program.complaint)
            continue;
        if (solution == found.items)
            return true;
        const char *name = path_below(solution->path, drafted->submissions);
        LEAVE_OUT(imported, "the main solution %s cannot be built here, so %s takes its place",
                  imported->main_solution, name);
        imported->main_solution = imported_keep(imported, name);
        if (drafted->kind->has_output)
            drafted->programs[ROLE_REFERENCE].sources =
                imported->problem.programs[ROLE_REFERENCE].sources = imported_list_of(
                    imported, text_copy(path_below(solution->path, draft->folder)));
        return true;
    }
    return true;
}

static bool record_logs(const Imported *imported, Draft *draft, Roles *roles, Error *err)
{
    AUTO(Program) program = {0};
    AUTO(Trial) trial = {0};

    if (!main_solution_build(imported, roles, &program, err))
        return false;
    trial_init(&trial, roles, &program, roles->problem->limits);
    FOR_EACH (name, &imported->logged) {
        AUTO(Text) input = text_format("%s/%s.in", roles->problem->cases, *name);
        AUTO(Text) answer = text_format("%s.ans", *name);
        AUTO(Case) item = {0};
        Outcome outcome;
        if (!case_load_file(roles->problem, input, &item, err))
            return false;
        item.lacks_answer = true;
        if (!trial_run(&trial, &item, &outcome, err) ||
            !draft_put(draft, "cases", answer, &trial.runner.output, err))
            return false;
        if (outcome.verdict != VERDICT_AC)
            return error_usage(err, "the main solution gets %s on %s: %s",
                               verdict_code(outcome.verdict), *name, buf_text(&trial.message));
    }
    return true;
}

static bool make_missing(const Imported *imported, Draft *draft, Roles *roles, Error *err)
{
    AUTO(GenReport) report = {0};

    return (!imported->lacks_files ||
            gen_run(
                roles,
                &(GenOptions){roles->problem->cases, roles->problem->seed, .only_missing = true},
                &report, err)) &&
           (!imported->logged.count || record_logs(imported, draft, roles, err));
}

/* A self-test that cannot be made does not keep the problem out. */
static bool make_planned_files(Imported *imported, Draft *draft, Roles *roles, Error *err)
{
    FOR_EACH (file, &imported->planned_files) {
        AUTO(Blob) input = {0};
        Recipe recipe = {0};
        recipe_follow(&recipe, &file->line);
        if (!roles_generate(roles, &recipe, &input, err)) {
            AUTO(Text) folder = text_format("%s/", draft->folder);
            if (interrupt_pending())
                return false;
            err->message[strcspn(err->message, "\n")] = '\0';
            imported_leave_unchecked(imported, file->path, text_replace(err->message, folder, ""));
            continue;
        }
        const Blob *made = file->line.answer_file ? roles_generated_answer(roles, &recipe) : &input;
        if (made && !draft_put(draft, "reference", file->path, made, err))
            return false;
    }
    return true;
}

static bool put_unchecked(const Imported *imported, Draft *draft, Error *err)
{
    AUTO(Buf) text = {0};
    AUTO(Blob) contents = {0};

    buf_append(&text,
               str("# `verify` names each of these as not checked, until its line is deleted.\n"));
    FOR_EACH (sentence, &imported->unchecked) {
        AUTO(Text) line = text_replace(*sentence, "\n", " ");
        buf_printf(&text, "%s\n", line);
    }
    blob_take(&contents, &text);
    return !imported->unchecked.count ||
           draft_put(draft, "reference", NOT_IMPORTED_FILE, &contents, err);
}

/* With the paths that the files have in the package, for the draft will be gone. */
static bool blame_package(const Imported *imported, const Draft *draft, Error *err)
{
    AUTO(Text) generator = text_format("generator/%s/", draft->name);
    AUTO(Text) reference = text_format("reference/%s/", draft->name);
    AUTO(Text) folder = text_format("%s/", draft->folder);
    AUTO(Text) short_one = text_replace(err->message, folder, "");
    AUTO(Text) shorter = text_replace(short_one, generator, "");
    AUTO(Text) message = text_replace(shorter, reference, "");

    return error_set(err, err->kind == ERROR_FINDING ? ERROR_USAGE : err->kind, "%s: %s",
                     imported->origin, message);
}

static bool try_draft(Imported *imported, Draft *draft, const Host *host, Error *err)
{
    AUTO(Config) config = {0};
    /* What is left out has been noted already, under the package's own names. */
    const Observer observer = {host->observer->progress, host->observer->note,
                               SILENT_OBSERVER.warn};
    AUTO(Host) trial_host = {.config = &config, .observer = &observer, .jobs = host->jobs};
    AUTO(Strings) layers = sandbox_layers(&host->sandbox);
    Problem drafted = imported->problem;
    const Problem *loaded;

    drafted.limits.time = drafted.limits.time ? drafted.limits.time : DERIVING_LIMIT;
    if (!draft_write_config(draft, &drafted, err) || !config_load(&config, draft->folder, err) ||
        !config_problem(&config, draft->name, &loaded, err))
        return blame_package(imported, draft, err);
    config.languages = host->config->languages;
    drafted = *loaded;
    AUTO(Roles) roles = {.host = &trial_host, .problem = &drafted};
    if (!host_open(&trial_host, layers.count, &host->sandbox.hidden, err))
        return false;
    if ((imported->main_solution && !choose_main(imported, draft, &roles, &drafted, err)) ||
        !roles_prepare(&roles, ROLE_BIT(ROLE_VALIDATOR) | JUDGING_ROLES, err) ||
        !make_missing(imported, draft, &roles, err) ||
        !make_planned_files(imported, draft, &roles, err) ||
        !full_marks_measure(imported, &roles, err))
        return blame_package(imported, draft, err);
    return study_accepted(imported, draft, &roles, &drafted, err);
}

/* Links can make much of little. */
static bool check_size(const Imported *imported, Error *err)
{
    const int64_t most = 16384 * MIB;
    int64_t size = 0;
    struct stat status;

    FOR_EACH (file, &imported->files)
        if (stat(file->location, &status) == 0 && (size += status.st_size) > most)
            return error_usage(err, "%s has more than the limit of 16 GiB", imported->origin);
    return true;
}

bool import_into_draft(Contents *contents, Draft *draft, Host *host, Error *err)
{
    Imported *imported = contents->imported;

    imported->origin = contents->path;
    imported->problem = problem_defaults(draft->name);
    if (!(polygon_is_package(contents) ? polygon_read : icpc_read)(contents, host, err) ||
        !check_size(imported, err))
        return false;
    contents_name_refused(contents);
    choose_python(imported, host);
    FOR_EACH (file, &imported->files)
        if (!draft_copy(draft, file->kind, file->path, file->location, err))
            return false;
    if (!try_draft(imported, draft, host, err) || !put_unchecked(imported, draft, err))
        return false;
    problem_write(&imported->problem, &draft->settings);
    return true;
}
