/* Inputs are numbered, and each follows from the seed and its number. Workers get runs of numbers,
 * sized to take about JOB_TIME. The search ends once a failure is known and no run that starts
 * before it is under way, so the finding is the earliest one, however many workers there are.
 *
 * Once the stream has had a start, every second worker looks inside the program instead. A lone
 * worker takes turns. */
#include "stress/stress.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "base/wire.h"
#include "description/arithmetic.h"
#include "generate/make_case.h"
#include "generate/mix.h"
#include "generate/plan.h"
#include "problem/pace.h"

#include <fcntl.h>
#include <inttypes.h>
#include <unistd.h>

/* Long enough to hide a message, and short enough to stop soon after a failure. */
#define JOB_TIME (40 * MILLISECOND)
#define NOT_STOPPED INT64_MAX
/* Validating every input would cost as much as solving it. Any that leads to a report is checked.
 */
enum { ALWAYS_VALIDATED = 64, THEN_EVERY = 16 };

/* The stream's start: so many inputs, or so much time. Most mistakes show in it, before a second
 * build would be ready. */
enum { PLAIN_START = 400 };
#define PLAIN_TIME (700 * MILLISECOND)
/* A lone worker that compiles cannot search, so it does not begin that just before the end. */
#define COMPILE_ROOM (2 * SECOND)

typedef struct {
    int64_t first, count;
    int inspector; /* Its number from 1, or 0 for a run of the stream. */
} Job;

typedef struct {
    Tally tally;
    int64_t time;
    int64_t stopped_at; /* By a failure or an error. */
    bool is_error, reference_failed, lacks_answer, cannot_inspect;
    Error error;
    Outcome outcome;
} Report;

typedef struct {
    Roles *roles;
    const StressOptions *options;
    StressResult *result;
    Mix mix;
    const Source *source;
    int64_t started, deadline;
    bool can_inspect;
    int64_t inspected, spent[2]; /* Inputs given to inspectors; time on the stream and on those. */

    int64_t issued, job_size;
    int64_t *under_way; /* For each worker, the start of its job or NOT_STOPPED. */
    Report earliest;

    Tester tester; /* In a worker. */
    Inspector inspector;
    uint64_t recent[4096];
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
    sum->guided += part->guided;
    for (size_t i = 0; i < SIZE_BANDS; i++)
        sum->in_band[i] += part->in_band[i];
}

/* A description's smallest inputs come up again and again. One that this worker has passed lately
 * is counted and not run. */
static bool is_repeat(Search *search, const Blob *input)
{
    enum { LARGEST_REPEATED = 64 };
    uint64_t hash = 0;

    if (!problem_draws(search->roles->problem) || input->size > LARGEST_REPEATED)
        return false;
    for (size_t i = 0; i < input->size; i++)
        hash = hash_step(hash, input->head.data[i]);
    uint64_t *slot = &search->recent[(hash >> 32) % COUNT(search->recent)];
    bool is_known = *slot == hash;
    *slot = hash;
    return is_known;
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
    if (is_repeat(search, &attempt->item.input)) {
        count_input(&report->tally, attempt->item.input.size);
        attempt->outcome.verdict = VERDICT_NONE;
        return true;
    }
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
    return passed || !tester_forks(&search->tester) ||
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

static bool inspect(Search *search, Job job, Report *report, Insight *insight, Error *err)
{
    Inspector *inspector = &search->inspector;
    Attempt *attempt = &search->attempt;

    if (!inspector->guide.roles)
        inspector_init(inspector, &search->tester, search->source,
                       search->options->seed + (job.inspector - 1) * ((int64_t)SEED_MASK + 1),
                       search->mix.settings);
    for (int64_t i = 0; i < job.count && clock_now() < search->deadline &&
                        !(report->cannot_inspect = !guide_works(&inspector->guide));
         i++) {
        if (!inspector_step(inspector, attempt, insight, err))
            return false;
        count_input(&report->tally, attempt->item.input.size);
        report->tally.guided++;
        report->tally.uncompared += report->lacks_answer = attempt->item.lacks_answer;
        report->outcome = attempt->outcome;
        if (verdict_fails(attempt->outcome.verdict))
            return pass_failure(search, attempt, report->stopped_at = -job.inspector, true, err);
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
    AUTO(Insight) insight = {0};
    if (job.inspector && !inspect(search, job, &report, &insight, err))
        return false;
    for (int64_t i = job.first;
         !job.inspector && i < job.first + job.count && (!i || clock_now() < search->deadline);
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
    if (job.inspector && search->inspector.sanitized.refusal)
        snprintf(insight.sanitizer_trouble, sizeof insight.sanitizer_trouble, "%s",
                 search->inspector.sanitized.refusal);
    WIRE_PUT(result, report);
    insight_pack(&insight, result);
    buf_append(result, buf_view(&search->attempt.message));
    return true;
}

static bool wants_inspector(const Search *search, int worker)
{
    int64_t count = search->options->count, now = clock_now();
    bool has_started = search->issued >= (count ? MIN(PLAIN_START, count / 2) : PLAIN_START) ||
                       (!count && now - search->started > PLAIN_TIME);

    if (!search->can_inspect || !has_started || (count && search->inspected >= count / 2))
        return false;
    if (search->roles->host->jobs > 1)
        return worker % 2;
    return count ? search->inspected < search->issued
                 : search->spent[1] < search->spent[0] &&
                       (search->inspected || search->deadline - now > COMPILE_ROOM);
}

static bool next_job(void *context, int worker, Buf *message)
{
    enum { INSPECTED_AT_ONCE = 48 };
    Search *search = context;
    int64_t count = search->options->count;
    int64_t left =
        !count ? INT64_MAX
               : count - search->issued - (search->can_inspect ? count / 2 : search->inspected);
    Job job = {search->issued, MIN(search->job_size, 1 + left / (2 * search->roles->host->jobs)),
               0};

    search->under_way[worker] = NOT_STOPPED;
    if (wants_inspector(search, worker))
        job =
            (Job){search->issued,
                  count ? MIN(INSPECTED_AT_ONCE, count / 2 - search->inspected) : INSPECTED_AT_ONCE,
                  worker / 2 + 1};
    if ((!job.inspector && left <= 0) || search->earliest.stopped_at != NOT_STOPPED ||
        (job.first && clock_now() >= search->deadline))
        return false;
    search->under_way[worker] = job.inspector ? NOT_STOPPED : job.first;
    *(job.inspector ? &search->inspected : &search->issued) += job.count;
    search->result->has_looked_inside |= job.inspector;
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
    insight_unpack(&search->result->insight, &result);
    search->spent[job.inspector > 0] += report.time;
    search->can_inspect &= !report.cannot_inspect;
    search->inspected -= job.inspector ? job.count - report.tally.inputs : 0;
    for (int i = 0; i < search->roles->host->jobs && !job.inspector; i++)
        if (search->under_way[i] == job.first)
            search->under_way[i] = NOT_STOPPED;
    add_tally(&search->result->tally, &report.tally);
    if (!job.inspector)
        search->job_size =
            MIN(2 * search->job_size, 1 + report.tally.inputs * JOB_TIME / (report.time + 1));
    /* A finding of the stream is preferred, because its seed replays it. */
    if (job.inspector ? search->earliest.stopped_at == NOT_STOPPED
                      : report.stopped_at < search->earliest.stopped_at) {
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
    /* Past the deadline, an inspector that is still compiling is not waited for. */
    return search->earliest.stopped_at != NOT_STOPPED ||
           (search->issued && clock_now() - search->deadline > 200 * MILLISECOND);
}

static void leave(void *context)
{
    Search *search = context;
    inspector_close(&search->inspector);
    tester_close(&search->tester);
}

static bool fetch_finding(Search *search, Error *err)
{
    StressResult *result = search->result;
    Recipe recipe = mix_recipe(&search->mix, MAX(search->earliest.stopped_at, 0));
    AUTO(Blob) again = {0};

    result->reference_failed = search->earliest.reference_failed;
    result->found = !result->reference_failed;
    result->failure.item.settings =
        search->earliest.stopped_at < 0 ? search->mix.settings : recipe.settings;
    result->failure.item.lacks_answer = search->earliest.lacks_answer;
    result->failure.outcome = search->earliest.outcome;
    result->position = MAX(search->earliest.stopped_at + 1, 0);
    result->origin = result->position ? recipe_describe(&recipe) : text_copy("the guided search");
    /* What other workers ran beyond it would make the count depend on their number. */
    result->tally.inputs =
        result->position ? result->position + result->tally.guided : result->tally.inputs;
    if (!pass_failure(search, &result->failure, search->earliest.stopped_at, false, err))
        return false;
    if (!result->position || problem_draws(search->roles->problem))
        return true;
    if (!roles_generate(search->roles, &recipe, &again, err))
        return false;
    if (!str_equal(blob_view(&again), blob_view(&result->failure.item.input)))
        host_warn(search->roles->host,
                  "the generator %s is not deterministic: it has printed two different "
                  "inputs for %s, so a replay will differ",
                  recipe_generator(search->roles->problem, &recipe)->sources.items[0],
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

    if (!problem_has(roles->problem, ROLE_GENERATOR))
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
    int64_t started = search->started = clock_now();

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

bool stress_search(Roles *roles, const Program *program, const Source *source,
                   const StressOptions *options, StressResult *result, Error *err)
{
    const unsigned needed = ROLE_BIT(ROLE_GENERATOR) | ROLE_BIT(ROLE_VALIDATOR) |
                            ROLE_BIT(ROLE_REFERENCE) | JUDGING_ROLES;
    AUTO(Arena) arena = {0};
    Search search = {
        roles,
        options,
        result,
        .source = source,
        .can_inspect = !options->is_plain && guide_is_possible(roles, program->language) &&
                       (!options->count || problem_draws(roles->problem)),
        .job_size = 1,
        .earliest = {.stopped_at = NOT_STOPPED},
        .under_way = arena_allocate(&arena, (size_t)roles->host->jobs, sizeof(int64_t))};

    tester_init(&search.tester, roles, program, roles->problem->limits);
    bool searched = roles_prepare(roles, needed, err) &&

                    mix_open(&search.mix, roles, options->seed, err) && search_stream(&search, err);
    mix_free(&search.mix);
    return searched;
}

void stress_result_free(StressResult *result)
{
    attempt_free(&result->failure);
    insight_free(&result->insight);
    text_free(&result->origin);
}
