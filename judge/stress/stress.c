/* Inputs are numbered, and each follows from the seed and its number. Workers get runs of numbers,
 * sized to take about JOB_TIME. The search ends once a failure is known and no run that starts
 * before it is under way, so the finding is the earliest one, however many workers there are. */
#include "stress/stress.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "base/wire.h"
#include "generate/make_case.h"
#include "generate/mix.h"
#include "problem/pace.h"
#include "problem/request.h"

#include <fcntl.h>
#include <inttypes.h>
#include <unistd.h>

/* Long enough to hide a message, and short enough to stop soon after a failure. */
#define JOB_TIME (40 * MILLISECOND)
#define NOT_STOPPED INT64_MAX
/* Validating every input would cost as much as solving it. Any that leads to a report is checked.
 */
enum { ALWAYS_VALIDATED = 64, THEN_EVERY = 16 };

typedef struct {
    int64_t first, count;
} Job;

typedef struct {
    Tally tally;
    int64_t time;
    int64_t stopped_at; /* By a failure or an error. */
    bool is_error, reference_failed, lacks_answer;
    Error error;
    Outcome outcome;
} Report;

typedef struct {
    Roles *roles;
    const StressOptions *options;
    StressResult *result;
    Mix mix;
    int64_t deadline;

    int64_t issued, job_size;
    int64_t *under_way; /* For each worker, the start of its job or NOT_STOPPED. */
    Report earliest;

    Tester tester; /* In a worker. */
    Attempt attempt;
} Search;

static void count_input(Tally *tally, size_t bytes)
{
    size_t band = 0;

    while (band + 1 < SIZE_BANDS && bytes >= (size_t)16 << 2 * band)
        band++;
    tally->in_band[band]++;
    tally->smallest = tally->inputs++ ? MIN(tally->smallest, bytes) : bytes;
    tally->largest = MAX(tally->largest, bytes);
}

static void add_tally(Tally *sum, const Tally *part)
{
    if (part->inputs)
        sum->smallest = sum->inputs ? MIN(sum->smallest, part->smallest) : part->smallest;
    sum->largest = MAX(sum->largest, part->largest);
    sum->inputs += part->inputs;
    sum->uncompared += part->uncompared;
    for (size_t i = 0; i < SIZE_BANDS; i++)
        sum->in_band[i] += part->in_band[i];
}

static bool cycle(Search *search, int64_t index, Report *report, Error *err)
{
    Attempt *attempt = &search->attempt;
    Recipe recipe = mix_recipe(&search->mix, index);
    bool checked = index < ALWAYS_VALIDATED || index % THEN_EVERY == 0;
    AUTO(Validation) validation = {0};

    if (!case_make(search->roles, &recipe, checked ? MAKE_REQUIRE_VALID : 0, &attempt->item,
                   &validation, err))
        return false;
    if (!roles_solve_if_quick(search->roles, &attempt->item, err)) {
        buf_set(&attempt->message, str(err->message));
        report->reference_failed =
            !interrupt_pending() &&
            case_require_valid(search->roles, &recipe, &attempt->item, &validation, err);
        return false;
    }
    bool ran = tester_try(&search->tester, attempt, err),
         passed = ran && !verdict_fails(attempt->outcome.verdict);
    if (!passed && !case_require_valid(search->roles, &recipe, &attempt->item, &validation, err))
        return false;
    AUTO(Text) made = ran ? NULL : recipe_describe(&recipe);
    if (made)
        return error_wrap(err, "on the input from %s", made);
    count_input(&report->tally, attempt->item.input.size);
    report->tally.uncompared += report->lacks_answer = attempt->item.lacks_answer;
    return passed || !tester_is_quick(&search->tester) ||
           tester_confirm(&search->tester, attempt, err);
}

/* A failure travels as files, because it may be large. */
static bool pass_failure(Search *search, Attempt *attempt, int64_t index, bool saving, Error *err)
{
    Blob *texts[] = {&attempt->item.input, &attempt->item.answer, &attempt->output};

    for (size_t i = 0; i < COUNT(texts); i++) {
        AUTO(Text) path = text_format("%s/failure-%" PRId64 "-%zu",
                                      search->roles->host->cache.temporary, index, i);
        if (saving)
            unlink(path);
        if (!(saving ? blob_save(texts[i], AT_FDCWD, path, err) : blob_load(texts[i], path, err)))
            return false;
    }
    return true;
}

static bool work(void *context, Str message, Buf *result, Error *err)
{
    Search *search = context;
    Report report = {.stopped_at = NOT_STOPPED};
    int64_t started = clock_now();
    Job job;

    WIRE_GET(&message, job);
    for (int64_t i = job.first; i < job.first + job.count && (!i || clock_now() < search->deadline);
         i++) {
        report.is_error = !cycle(search, i, &report, &report.error);
        report.outcome = search->attempt.outcome;
        if (report.is_error || verdict_fails(report.outcome.verdict)) {
            report.stopped_at = i;
            if ((!report.is_error || report.reference_failed) &&
                !pass_failure(search, &search->attempt, i, true, err))
                return false;
            break;
        }
    }
    report.time = clock_now() - started;
    WIRE_PUT(result, report);
    buf_append(result, buf_view(&search->attempt.message));
    return true;
}

static bool next_job(void *context, int worker, Buf *message)
{
    Search *search = context;
    int64_t left = search->options->count ? search->options->count - search->issued : INT64_MAX;
    Job job = {search->issued, MIN(search->job_size, 1 + left / (2 * search->roles->host->jobs))};

    search->under_way[worker] = NOT_STOPPED;
    if (!left || search->earliest.stopped_at != NOT_STOPPED ||
        (job.first && clock_now() >= search->deadline))
        return false;
    search->under_way[worker] = job.first;
    search->issued += job.count;
    WIRE_PUT(message, job);
    return true;
}

static void take_report(void *context, Str message, Str result)
{
    Search *search = context;
    Report report;
    Job job;

    WIRE_GET(&message, job);
    WIRE_GET(&result, report);
    for (int i = 0; i < search->roles->host->jobs; i++)
        if (search->under_way[i] == job.first)
            search->under_way[i] = NOT_STOPPED;
    add_tally(&search->result->tally, &report.tally);
    search->job_size =
        MIN(2 * search->job_size, 1 + report.tally.inputs * JOB_TIME / (report.time + 1));
    if (report.stopped_at < search->earliest.stopped_at) {
        search->earliest = report;
        buf_set(&search->result->failure.message, result);
    }
    search->roles->host->observer->progress("Searching", (size_t)search->result->tally.inputs, 0);
}

static bool has_earliest(void *context)
{
    const Search *search = context;

    for (int i = 0; i < search->roles->host->jobs; i++)
        if (search->under_way[i] < search->earliest.stopped_at)
            return false;
    return search->earliest.stopped_at != NOT_STOPPED;
}

static void leave(void *context)
{
    Search *search = context;

    tester_close(&search->tester);
}

static bool fetch_finding(Search *search, Error *err)
{
    StressResult *result = search->result;
    Recipe recipe = mix_recipe(&search->mix, search->earliest.stopped_at);
    AUTO(Blob) again = {0};

    result->reference_failed = search->earliest.reference_failed;
    result->found = !result->reference_failed;
    result->failure.item.settings = recipe.settings;
    result->failure.item.lacks_answer = search->earliest.lacks_answer;
    result->failure.outcome = search->earliest.outcome;
    result->origin = recipe_describe(&recipe);
    /* What other workers ran beyond it would make the count depend on their number. */
    result->tally.inputs = MIN(result->tally.inputs, search->earliest.stopped_at + 1);
    if (!pass_failure(search, &result->failure, search->earliest.stopped_at, false, err) ||
        !roles_generate(search->roles, &recipe, &again, err))
        return false;
    if (!problem_draws(search->roles->problem) &&
        !str_equal(blob_view(&again), blob_view(&result->failure.item.input)))
        host_warn(search->roles->host,
                  "the generator %s is not deterministic: it has printed two different "
                  "inputs for %s, so a replay will differ",
                  search->roles->problem->programs[ROLE_GENERATOR].sources.items[0],
                  result->origin);
    return true;
}

/* A pass means nothing if every input was the same. */
static bool check_variety(Search *search, Error *err)
{
    enum { COMPARED = 8 };
    Roles *roles = search->roles;
    AUTO(Blob) first = {0};
    AUTO(Blob) input = {0};

    if (problem_draws(roles->problem))
        return true;

    for (int64_t i = 0; i < COMPARED; i++) {
        Recipe recipe = mix_recipe(&search->mix, i);
        if (!roles_generate(roles, &recipe, i ? &input : &first, err))
            return false;
        if (i && !str_equal(blob_view(&input), blob_view(&first)))
            return true;
    }
    host_warn(roles->host, "the generator %s prints %s for %d different seeds; it must %s",
              roles->problem->programs[ROLE_GENERATOR].sources.items[0],
              first.size ? "the same input" : "nothing", COMPARED,
              first.size ? "take its seed from its last argument" : "write to standard output");
    return true;
}

static bool search_stream(Search *search, Error *err)
{
    Roles *roles = search->roles;
    int64_t started = clock_now();

    search->deadline = search->options->time ? started + search->options->time : INT64_MAX;
    for (int i = 0; i < roles->host->jobs; i++)
        search->under_way[i] = NOT_STOPPED;
    bool ran = roles_pool(roles,
                          (PoolPlan){search, next_job, .work = work, .done = take_report,
                                     .enough = has_earliest, .leave = leave},
                          err);
    search->result->time = clock_now() - started;
    if (!ran && interrupt_pending())
        host_note(roles->host, "Stopped after %" PRId64 " inputs, with seed %" PRId64,
                  search->result->tally.inputs, search->options->seed);
    if (!ran || search->earliest.stopped_at == NOT_STOPPED)
        return ran && check_variety(search, err);
    *err = search->earliest.error;
    if (err->kind == ERROR_FINDING) /* Here a finding is a failure of the program alone. */
        error_blame(err, ERROR_JUDGE);
    return (!search->earliest.is_error || search->earliest.reference_failed) &&
           fetch_finding(search, err);
}

bool stress_search(Roles *roles, const Program *program, const StressOptions *options,
                   StressResult *result, Error *err)
{
    const unsigned needed = ROLE_BIT(ROLE_GENERATOR) | ROLE_BIT(ROLE_VALIDATOR) |
                            ROLE_BIT(ROLE_REFERENCE) | JUDGING_ROLES;
    AUTO(Arena) arena = {0};
    Search search = {roles,
                     options,
                     result,
                     .job_size = 1,
                     .earliest = {.stopped_at = NOT_STOPPED},
                     .under_way =
                         arena_allocate(&arena, (size_t)roles->host->jobs, sizeof(int64_t))};
    RoleProgram *reference;

    tester_init(&search.tester, roles, program, roles->problem->limits);
    bool searched = roles_prepare(roles, needed, err) &&
                    (!problem_needs_reference(roles->problem) ||
                     roles_program(roles, ROLE_REFERENCE, 0, &reference, err)) &&
                    mix_open(&search.mix, roles, options->seed, err) && search_stream(&search, err);
    mix_free(&search.mix);
    return searched;
}

void stress_result_free(StressResult *result)
{
    attempt_free(&result->failure);
    text_free(&result->origin);
}
