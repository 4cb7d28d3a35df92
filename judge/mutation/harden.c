/* Before the search, the stored cases show which wrong solutions and mutants pass and how far each
 * feature goes. After it, the inputs that were found are taken largest first: a target that an
 * input already kept catches needs no other, and any other input is shrunk and kept. */
#include "mutation/harden.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "generate/add_cases.h"
#include "generate/plan.h"
#include "generate/stale.h"
#include "grading/matrix.h"
#include "mutation/harden_limits.h"
#include "mutation/harden_search.h"
#include "problem/features.h"
#include "problem/load_case.h"
#include "problem/request.h"
#include "search/editor.h"
#include "search/shrink.h"
#include "submission/programs.h"
#include "verify/audit.h"

#include <inttypes.h>
#include <stdio.h>

/* For each new case. There may be dozens, and they need only be readable. */
#define SHRINK_TIME SECOND

static bool add_passing_solutions(Hardening *hardening, Error *err)
{
    Roles *roles = hardening->roles;
    AUTO(Submissions) found = {0};
    AUTO(Assessments) wrong = {0};

    if (!submissions_find_filed(&found, roles,
                                "wrong_answer,run_time_error,time_limit_exceeded,memory_limit_"
                                "exceeded,output_limit_exceeded",
                                err) ||
        !matrix_run(&(Matrix){roles, &hardening->cases, .skip = SKIP_AFTER_FAILURE}, &found, &wrong,
                    err))
        return false;
    FOR_EACH (solution, &wrong) {
        if (solution->result.fault)
            host_warn(roles->host, "%s is left out: %s", solution->submission.path,
                      solution->result.fault);
        if (solution->result.verdict != VERDICT_AC)
            continue;
        Target target = {
            text_copy(path_below(solution->submission.path, roles->problem->submissions)),
            .program = solution->program};
        AUTO(Text) folder = str_copy((Str){target.label, strcspn(target.label, "/")});
        bool is_read = submission_source(&solution->submission, &target.source, err);
        verdict_of_folder(folder, &target.expected);
        PUSH(&hardening->targets, target);
        solution->program = (Program){0};
        if (!is_read)
            return false;
    }
    return true;
}

typedef struct {
    Hardening *hardening;
    ARRAY(size_t) indexes;
    size_t first_target;
} Survivors;

static bool build_survivor(void *context, Str job, Buf *result, Error *err)
{
    Survivors *survivors = context;
    AUTO(Program) program = {0};

    if (!mutant_build(survivors->hardening->roles->host, &survivors->hardening->mutation,
                      survivors->indexes.items[pool_index(job)], &program, err))
        return false;
    program_pack(&program, result);
    return !program.complaint ||
           error_judge(err, "a mutant no longer compiles: %s", program.complaint);
}

static void take_survivor(void *context, Str job, Str result)
{
    Survivors *survivors = context;

    program_unpack(
        &survivors->hardening->targets.items[survivors->first_target + pool_index(job)].program,
        &result);
}

static bool add_survivors(Hardening *hardening, Error *err)
{
    Roles *roles = hardening->roles;
    MutationTest *test = &hardening->mutation;
    AUTO(Text) path = hardening->options->solution ? text_copy(hardening->options->solution) : NULL;
    Survivors survivors = {hardening, {0}, hardening->targets.count};

    if (!path && !mutate_default_path(roles, &path, err))
        return false;
    if (!path) {
        host_warn(roles->host,
                  "%s has no accepted solution in C or C++, so there are no mutants to catch",
                  roles->problem->name);
        return true;
    }
    if (!mutate_run(roles, &hardening->cases, path, test, err))
        return false;
    for (size_t i = 0; i < test->mutations.count; i++) {
        if (test->results[i].status != MUTANT_SURVIVED)
            continue;
        AUTO(MutationView) view =
            mutation_view(mutation_test_text(test), &test->mutations.items[i]);
        PUSH(&survivors.indexes, i);
        PUSH(&hardening->targets,
             (Target){text_format("%s:%zu [-%s-]{+%s+}", path_name(path), view.line, view.removed,
                                  test->mutations.items[i].with),
                      .is_mutant = true});
    }
    bool built =
        host_pool(roles->host,
                  (PoolPlan){&survivors, .count = survivors.indexes.count, .work = build_survivor,
                             .done = take_survivor, .activity = "Compiling the survivors"},
                  err);
    free(survivors.indexes.items);
    return built;
}

static bool raise_peak(Hardening *hardening, const Feature *feature, const StoredCase *item,
                       Error *err)
{
    const Strings *named = &hardening->roles->problem->maximize;
    AUTO(Case) loaded = {0};
    size_t at = 0;

    /* One with only a lower limit says how near an input comes to that. */
    if (named->count ? !strings_contain(named, feature->name)
                     : feature->low > INT64_MIN && feature->high == INT64_MAX)
        return true;
    while (at < hardening->peaks.count &&
           strcmp(hardening->peaks.items[at].name, feature->name) != 0)
        at++;
    if (at == hardening->peaks.count)
        PUSH(&hardening->peaks, (Peak){.stored = INT64_MIN});
    Peak *peak = &hardening->peaks.items[at];
    if (feature->value <= peak->stored)
        return true;
    snprintf(peak->name, sizeof peak->name, "%s", feature->name);
    peak->stored = peak->best = feature->value;
    peak->limit = feature->high;
    if (!case_load(hardening->roles, &hardening->cases, item, &loaded, err))
        return false;
    buf_set(&peak->input, blob_view(&loaded.input));
    return true;
}

static bool add_peaks(Hardening *hardening, Error *err)
{
    AUTO(Arena) arena = {0};
    CaseAudit *audits;

    if (!audit_cases(hardening->roles, &hardening->cases, false, &arena, &audits, err))
        return false;
    for (size_t i = 0; i < hardening->cases.cases.count; i++) {
        Feature feature;
        if (audits[i].flaw)
            return error_set(err, ERROR_FINDING, "%s", audits[i].flaw);
        for (Str rest = str(audits[i].features); feature_next(&rest, &feature);)
            if (!raise_peak(hardening, &feature, &hardening->cases.cases.items[i], err))
                return false;
    }
    FOR_EACH (name, &hardening->roles->problem->maximize) {
        bool known = false;
        FOR_EACH (peak, &hardening->peaks)
            known |= !strcmp(peak->name, *name);
        if (!known)
            return error_usage(
                err, "`maximize` names the feature \"%s\", which the validator does not print",
                *name);
    }
    return true;
}

static int size_order(const void *a, const void *b)
{
    const NewCase *first = a, *second = b;

    if (first->texts.item.input.size != second->texts.item.input.size)
        return first->texts.item.input.size > second->texts.item.input.size ? -1 : 1;
    return first->target < second->target ? -1 : 1;
}

typedef ARRAY(NewCase) NewCases;

static bool keep_peaks(Hardening *hardening, NewCases *kept, Error *err)
{
    FOR_EACH (peak, &hardening->peaks) {
        size_t at = 0;
        if (peak->best == peak->stored)
            continue;
        while (at < kept->count &&
               !str_equal(blob_view(&kept->items[at].texts.item.input), buf_view(&peak->input)))
            at++;
        if (at == kept->count)
            PUSH(kept, (NewCase){.texts.item.settings = hardening->settings, .target = NO_CASE});
        Attempt *texts = &kept->items[at].texts;
        blob_set(&texts->item.input, buf_view(&peak->input));
        PUSH(&kept->items[at].reasons, text_format("raises %s from %" PRId64 " to %" PRId64,
                                                   peak->name, peak->stored, peak->best));
        if (!roles_solve(hardening->roles, &texts->item, err))
            return false;
    }
    return true;
}

/* A small case is easier to read. It is no use if it catches the target only by luck, and a
 * time-out would shrink to the very edge of the limit. */
static bool shrink_catch(Hardening *hardening, Tester *tester, Attempt *found, Error *err)
{
    AUTO(Attempt) small = {.item.settings = hardening->settings};
    ShrinkEffort effort = {0};
    bool fails;

    blob_set(&small.item.input, blob_view(&found->item.input));
    if (!roles_solve(hardening->roles, &small.item, err) || !tester_confirm(tester, &small, err))
        return false;
    if (hardening->interrupted || !problem_validates(hardening->roles->problem) ||
        (small.outcome.verdict != VERDICT_WA && small.outcome.verdict != VERDICT_RE))
        return true;
    if (!shrink_failure(tester, &small, (ShrinkOptions){SHRINK_TIME, false, NULL}, &effort, err) ||
        !fails_reliably(tester, &small, &fails, err))
        return false;
    if (fails)
        attempt_swap(found, &small);
    return true;
}

static bool keep_catch(Hardening *hardening, NewCase *found, NewCases *kept, Error *err)
{
    Target *target = &hardening->targets.items[found->target];
    AUTO(Tester) tester = {0};
    NewCase *catcher = NULL;

    tester_init(&tester, hardening->roles, &target->program, hardening->roles->problem->limits);
    for (size_t i = 0; i < kept->count && !catcher; i++) {
        bool fails;
        if (!fails_reliably(&tester, &kept->items[i].texts, &fails, err))
            return false;
        catcher = fails ? &kept->items[i] : NULL;
    }
    if (!catcher && !roles_solve(hardening->roles, &found->texts.item, err)) {
        if (interrupt_pending())
            return false;
        host_warn(hardening->roles->host, "an input that catches %s is not added, because %s",
                  target->label, err->message);
        target->caught = false;
        return true;
    }
    if (!catcher) {
        if (!shrink_catch(hardening, &tester, &found->texts, err))
            return false;
        PUSH(kept, *found);
        *found = (NewCase){0};
        catcher = &kept->items[kept->count - 1];
    }
    PUSH(&catcher->reasons, text_format("catches %s", target->label));
    return true;
}

/* Records and large inputs come first, because they tend to catch the others' targets as well. */
static bool choose_cases(Hardening *hardening, Error *err)
{
    NewCases kept = {0};
    bool done = keep_peaks(hardening, &kept, err);

    SORT(&hardening->new_cases, size_order);
    for (size_t i = 0; i < hardening->new_cases.count;) {
        NewCase *found = &hardening->new_cases.items[i];
        hardening->roles->host->observer->progress("Choosing cases", i, hardening->new_cases.count);
        done = done && keep_catch(hardening, found, &kept, err);
        if (!done && interrupt_absorb()) {
            done = hardening->interrupted = true;
            continue;
        }
        new_case_free(found);
        i++;
    }
    free(hardening->new_cases.items);
    hardening->new_cases.items = kept.items;
    hardening->new_cases.count = kept.count;
    return done;
}

static bool store(Hardening *hardening, Error *err)
{
    size_t count = hardening->new_cases.count;
    AUTO(Arena) arena = {0};
    Addition *additions = arena_allocate(&arena, count, sizeof(Addition));

    for (size_t i = 0; i < count; i++) {
        NewCase *new_case = &hardening->new_cases.items[i];
        additions[i] =
            (Addition){&new_case->texts.item,
                       arena_keep(&arena, strings_join(&new_case->reasons, "; ")), NULL, false};
    }
    cases_close(&hardening->cases); /* Its lock would keep us out. */
    bool stored = cases_add(hardening->roles, ORIGIN_HARDEN, additions, count, err);
    for (size_t i = 0; i < count; i++)
        hardening->new_cases.items[i].name = additions[i].name;
    return stored;
}

bool harden_run(Hardening *hardening, Error *err)
{
    Roles *roles = hardening->roles;
    const Problem *problem = roles->problem;

    if (!roles_require_streams(roles, true, err))
        return false;
    if (!problem_has(problem, ROLE_REFERENCE) ||
        !(problem_generates(problem) || problem_edits(problem)))
        return error_usage(
            err, "harden needs a reference, and an `input`, a generator or an editor; %s lacks %s",
            problem->name,
            problem_has(problem, ROLE_REFERENCE) ? "all of the last three" : "the reference");
    hardening->settings = added_case_settings(problem, ORIGIN_HARDEN);
    if (!roles_prepare(roles, ~ROLE_BIT(ROLE_TRACER), err) ||
        !cases_open(&hardening->cases, problem->cases, CASES_READ, roles->host->observer, err) ||
        !answers_require_current(roles, &hardening->cases, err) || !add_peaks(hardening, err) ||
        !add_passing_solutions(hardening, err) || !add_survivors(hardening, err))
        return false;
    bool searched = harden_limits(hardening, err) && harden_search(hardening, err);
    hardening->interrupted = interrupt_absorb();
    return (searched || hardening->interrupted) && choose_cases(hardening, err) &&
           harden_note_slowed(hardening, err) &&
           (hardening->options->dry_run || !hardening->new_cases.count || store(hardening, err));
}
