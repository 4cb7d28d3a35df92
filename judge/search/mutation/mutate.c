/* A mutant is compiled, run and thrown away within one worker. Only its status is cached: one that
 * a case caught stays caught for as long as that case is stored. */
#include "search/mutation/mutate.h"

#include "base/clock.h"
#include "base/wire.h"
#include "grade/grading/matrix.h"
#include "grade/submission/programs.h"
#include "run/problem/load_case.h"
#include "run/syntax/parse.h"
#include "run/toolchain/compile.h"
#include "search/engine/subject.h"

/* A mutant has timed out at this multiple of the original's slowest run, plus a slack for noise. */
enum { SLOWDOWN = 5 };
#define SLACK (30 * MILLISECOND)

typedef struct {
    size_t index;
    int64_t cost;
    Stamp stamp;
} RankedCase;

typedef struct {
    Roles *roles;
    const CaseSet *cases;
    MutationTest *test;
    Stamp original_code, all_cases;
    ARRAY(RankedCase)
    ranked; /* Cheapest first; each worker then moves a case that catches to the front. */
    size_t next, finished;
    Triager triager;
    enum { ORIGINAL_UNTRIED, ORIGINAL_CLEAN, ORIGINAL_OBJECTED } sanitized;
} MutantRun;

static bool is_preferred(const Language *language, const Language *other)
{
    if (dialect_of(language) != dialect_of(other))
        return dialect_of(language) < dialect_of(other);
    return strcmp(language->name, other->name) < 0;
}

bool mutate_default_path(Roles *roles, Text *path, Error *err)
{
    AUTO(Submissions) accepted = {0};
    const Submission *best = NULL;

    if (!submissions_find_filed(&accepted, roles, "accepted", err))
        return false;
    FOR_EACH (solution, &accepted)
        if (language_can(solution->language, ABILITY_EDITS) &&
            (!best || is_preferred(solution->language, best->language)))
            best = solution;
    *path = best ? text_copy(best->path) : NULL;
    return true;
}

/* Puts the mutant's text into the source, which keeps all its flags. Returns the original's. */
static Buf mutant_enter(MutationTest *test, size_t index)
{
    Buf *text = &test->source.files.items[test->mutants.file].text, original = *text, changed = {0};

    mutant_text(&test->mutants, index, &changed);
    *text = changed;
    return original;
}

static void mutant_leave(MutationTest *test, Buf original)
{
    Buf *text = &test->source.files.items[test->mutants.file].text;

    buf_free(text);
    *text = original;
}

static bool build_variant(Host *host, MutationTest *test, size_t index, const char *folder,
                          Program *program, Error *err)
{
    Buf original = mutant_enter(test, index);
    bool built = program_build_into(program, host, &test->source, folder, NULL, err);

    mutant_leave(test, original);
    return built;
}

/* Python has no program but its text. */
bool mutant_stamp_code(const Mutants *mutants, ptrdiff_t index, const Program *program,
                       Stamp *stamp, Error *err)
{
    AUTO(Text) path = path_join(program->folder, "program");
    AUTO(Blob) code = {0};
    AUTO(Buf) text = {0};

    if (mutants->tree.dialect != DIALECT_PYTHON)
        return blob_load(&code, path, err) && stamp_blob(&code, stamp, err);
    if (index == NONE)
        buf_set(&text, buf_view(&mutants->tree.source->files.items[mutants->file].text));
    else
        mutant_text(mutants, (size_t)index, &text);
    Hash hash = hash_start();
    hash_field(&hash, buf_view(&text));
    Digest digest = hash_finish(&hash);
    *stamp = stamp_of(&digest);
    return true;
}

Limits mutant_limits(const Problem *problem, const Assessment *original)
{
    Limits limits = problem->limits;

    limits.time = MIN(limits.time, SLOWDOWN * result_peak(&original->result).cpu + SLACK);
    return limits;
}

static bool run_mutant(MutantRun *run, const Program *program, MutantResult *result, Error *err)
{
    RankedCase *ranked = run->ranked.items;
    AUTO(Subject) mutant = subject_of(run->roles, program, run->test->limits);
    AUTO(Case) item = {0};
    Outcome outcome;

    result->status = MUTANT_SURVIVED;
    result->reason = run->all_cases;
    for (size_t i = 0; i < run->ranked.count && result->status == MUTANT_SURVIVED; i++) {
        RankedCase tried = ranked[i];
        if (!case_load(run->roles, run->cases, &run->cases->cases.items[tried.index], &item, err) ||
            !subject_outcome(&mutant, RUN_QUICK, &item, &outcome, err))
            return error_wrap(err, "on the case %s", run->cases->cases.items[tried.index].name);
        if (outcome.verdict == VERDICT_AC)
            continue;
        result->status = outcome.verdict == VERDICT_TLE ? MUTANT_TIMED_OUT : MUTANT_CAUGHT;
        result->reason = tried.stamp;
        memmove(ranked + 1, ranked, i * sizeof *ranked);
        ranked[0] = tried;
    }
    return true;
}

/* The sanitizers say nothing about a mutant if they object to the original too. */
static bool triage_survivor(MutantRun *run, size_t index, const Program *program, Triage *triage,
                            Error *err)
{
    Source *source = &run->test->source;
    Triage own = {.kind = SURVIVOR_UNKNOWN};

    if (!triage_by_search(&run->triager, program, triage, err))
        return false;
    if (run->sanitized == ORIGINAL_UNTRIED) {
        if (!triage_by_sanitizers(&run->triager, source, &own, err))
            return false;
        run->sanitized = own.kind == SURVIVOR_UNKNOWN ? ORIGINAL_CLEAN : ORIGINAL_OBJECTED;
    }
    if (triage->kind != SURVIVOR_UNKNOWN || run->sanitized == ORIGINAL_OBJECTED)
        return true;
    Buf original = mutant_enter(run->test, index);
    bool ran = triage_by_sanitizers(&run->triager, source, triage, err);
    mutant_leave(run->test, original);
    return ran;
}

static bool name_mutant(const MutationTest *test, size_t index, Error *err)
{
    AUTO(MutantView) view = mutant_view(&test->mutants, index);

    return error_wrap(err, "the mutant of line %zu, [-%s-]{+%s+}", view.line, view.removed,
                      view.added);
}

static void leave(void *context)
{
    triager_close(&((MutantRun *)context)->triager);
}

static bool work(void *context, Str job, Buf *reply, Error *err)
{
    MutantRun *run = context;
    Host *host = run->roles->host;
    AUTO(Text) prefix = path_join(host->cache.temporary, "mutant-");
    AUTO(TempFolder) folder = NULL;
    AUTO(Program) program = {0};
    MutantResult result = {.status = MUTANT_NO_COMPILE};

    if (!temp_folder_make(prefix, &folder, err) ||
        !build_variant(host, run->test, pool_index(job), folder, &program, err) ||
        (program.folder && !mutant_stamp_code(&run->test->mutants, (ptrdiff_t)pool_index(job),
                                              &program, &result.code, err)))
        return false;
    if (program.folder && stamp_equal(result.code, run->original_code))
        result.status = MUTANT_SAME_CODE;
    else if (program.folder && !run_mutant(run, &program, &result, err))
        return name_mutant(run->test, pool_index(job), err);
    result.triage.kind = SURVIVOR_KINDS;
    if (result.status == MUTANT_SURVIVED &&
        !triage_survivor(run, pool_index(job), &program, &result.triage, err))
        return false;
    WIRE_PUT(reply, result);
    return true;
}

static bool still_holds(const MutantRun *run, const MutantResult *result)
{
    if (result->status == MUTANT_SURVIVED)
        return stamp_equal(result->reason, run->all_cases) && result->triage.kind != SURVIVOR_KINDS;
    FOR_EACH (tried, &run->ranked)
        if (stamp_equal(result->reason, tried->stamp))
            return true;
    return result->status == MUTANT_NO_COMPILE || result->status == MUTANT_SAME_CODE;
}

static bool next_job(void *context, int worker, Buf *job)
{
    MutantRun *run = context;
    const MutationTest *test = run->test;

    (void)worker;
    for (; run->next < test->mutants.edits.count && still_holds(run, &test->results[run->next]);
         run->next++)
        run->finished++;
    if (run->next == test->mutants.edits.count)
        return false;
    WIRE_PUT(job, run->next);
    run->next++;
    return true;
}

static void take_result(void *context, Str job, Str reply)
{
    MutantRun *run = context;

    WIRE_GET(&reply, run->test->results[pool_index(job)]);
    run->roles->host->observer->progress("Mutating", ++run->finished,
                                         run->test->mutants.edits.count);
}

static int cost_order(const void *a, const void *b)
{
    const RankedCase *first = a, *second = b;
    return first->cost != second->cost ? (first->cost < second->cost ? -1 : 1)
                                       : strcmp(first->stamp.hex, second->stamp.hex);
}

static bool rank_cases(MutantRun *run, Error *err)
{
    Hash all = hash_start();

    if (!cases_key_all(run->roles, run->cases, err))
        return false;
    for (size_t i = 0; i < run->cases->cases.count; i++) {
        const Digest *key = &run->cases->cases.items[i].key;
        hash_field(&all, str(key->hex));
        PUSH(&run->ranked,
             (RankedCase){i, run->test->original.items[0].result.outcomes[i].cpu, stamp_of(key)});
    }
    for (Role role = ROLE_GENERATOR; role <= ROLE_REFERENCE; role++) /* For the triage. */
        hash_field(&all, str(roles_fingerprint(run->roles, role).hex));
    Digest digest = hash_finish(&all);
    run->all_cases = stamp_of(&digest);
    SORT(&run->ranked, cost_order);
    return true;
}

static Digest run_key(const MutantRun *run)
{
    Digest compiled = compile_key(run->roles->host, &run->test->source, BUILD_PLAIN);
    Digest judging = trial_digest(run->roles);
    Hash hash = hash_start();

    hash_field(&hash, str("mutants"));
    hash_field(&hash, str(compiled.hex));
    hash_field(&hash, str(judging.hex));
    FOR_EACH (edit, &run->test->mutants.edits) {
        hash_number(&hash, edit->splice_count);
        for (const Splice *splice = edit->splices; splice < edit->splices + edit->splice_count;
             splice++) {
            hash_number(&hash, splice->bytes.first);
            hash_number(&hash, splice->bytes.end);
            hash_field(&hash, str(splice->with));
        }
    }
    return hash_finish(&hash);
}

static bool run_mutants(MutantRun *run, Error *err)
{
    MutationTest *test = run->test;
    Host *host = run->roles->host;
    Str results = {(const char *)test->results, test->mutants.edits.count * sizeof *test->results};
    Digest key = run_key(run);
    AUTO(Text) entry = cache_entry(&host->cache, &key);
    AUTO(Buf) cached = {0};
    Error ignored;

    if (cache_has(entry) && file_read(entry, results.length, &cached, &ignored) &&
        cached.length == results.length)
        memcpy(test->results, cached.data, cached.length);
    bool ran =
        mutant_stamp_code(&test->mutants, NONE, &test->original.items[0].program,
                          &run->original_code, err) &&
        rank_cases(run, err) &&
        roles_pool(run->roles,
                   (PoolPlan){run, next_job, .work = work, .done = take_result, .leave = leave},
                   err);
    for (size_t i = 0; !ran && i < test->mutants.edits.count; i++)
        if (!still_holds(run, &test->results[i]))
            test->results[i] = (MutantResult){.status = MUTANT_UNKNOWN};
    file_replace(entry, results, &ignored); /* An interrupted run's work is worth keeping too. */
    return ran;
}

static void count_statuses(MutationTest *test)
{
    for (size_t i = 0; i < test->mutants.edits.count; i++) {
        MutantResult *result = &test->results[i];
        for (size_t earlier = 0; earlier < i && result->status > MUTANT_NO_COMPILE; earlier++)
            if (stamp_equal(test->results[earlier].code, result->code))
                result->status = MUTANT_SAME_CODE;
        test->counts[result->status]++;
    }
}

bool mutate_admit(Roles *roles, const CaseSet *cases, const char *path, Assessments *original,
                  Error *err)
{
    AUTO(Submissions) found = {0};

    if (!submissions_find_one(&found, roles, path, err))
        return false;
    if (!language_can(found.items[0].language, ABILITY_EDITS))
        return error_usage(err, "%s is %s, and only C, C++ and Python can be mutated", path,
                           found.items[0].language->title);
    if (!matrix_run(&(Matrix){roles, cases, .skip = SKIP_AFTER_FAILURE}, &found, original, err))
        return false;
    const SubmissionResult *result = &original->items[0].result;
    if (result->fault)
        return error_judge(err, "%s: %s", path, result->fault);
    if (result->verdict != VERDICT_AC)
        return error_usage(
            err, "%s gets %s%s%s, and only an accepted solution can be mutated", path,
            verdict_code(result->verdict), result->failed_case == NO_CASE ? "" : " on ",
            result->failed_case == NO_CASE ? "" : cases->cases.items[result->failed_case].name);
    return true;
}

bool mutate_run(Roles *roles, const CaseSet *cases, const char *path, MutationTest *test,
                Error *err)
{
    int64_t started = clock_now();
    MutantRun run = {.roles = roles, .cases = cases, .test = test};

    if (!mutate_admit(roles, cases, path, &test->original, err) ||
        !submission_source(&test->original.items[0].submission, &test->source, err))
        return false;
    source_keep_standard(&test->source, &test->original.items[0].program);
    if (!mutants_find(roles->host, &test->source, &test->mutants, err) ||
        !roles_prepare(roles, ~ROLE_BIT(ROLE_TRACER), err))
        return false;
    run.triager = (Triager){oracle_of(roles), cases, .original = &test->original.items[0].program};
    test->case_count = cases->cases.count;
    test->limits = mutant_limits(roles->problem, test->original.items);
    test->results = allocate(test->mutants.edits.count, sizeof *test->results);
    bool ran = run_mutants(&run, err);
    free(run.ranked.items);
    count_statuses(test);
    test->time = clock_now() - started;
    return ran;
}

void mutation_test_free(MutationTest *test)
{
    assessments_free(&test->original);
    mutants_free(&test->mutants);
    source_free(&test->source);
    free(test->results);
}
