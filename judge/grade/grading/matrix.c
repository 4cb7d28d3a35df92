/* A job is a run of neighbouring cases for one program, so that the worker keeps its box. The
 * worker answers early when a result may end the row, and the rest of the job goes back. Workers
 * run ahead of the skip rule; what it would have skipped is dropped at the end. */
#include "grade/grading/matrix.h"

#include "base/clock.h"
#include "base/wire.h"
#include "grade/grading/repeats.h"
#include "grade/results/journal.h"
#include "run/problem/load_case.h"
#include "run/trial/trial.h"

/* Long enough to hide the cost of a message, and short enough for progress to show. */
enum { LONGEST_JOB = 128 };
/* Of one program. A page holds them all. */
enum { MOST_DETAILED_FAILURES = 100 };
#define JOB_TIME (100 * MILLISECOND)

typedef struct {
    size_t row, first, count;
} Job;

typedef struct {
    const Matrix *matrix;
    Assessments *graded;
    size_t columns;

    Row *rows;
    size_t *row_of_worker;
    size_t unstarted; /* The first row that no worker has had. */
    size_t counted, ran;

    Trial trial; /* In a worker. */
    Case item;
    Buf expected, printed;
} Run;

static bool has_work(Run *run, size_t index)
{
    return index < run->graded->count && row_advance(&run->rows[index]);
}

static bool choose_row(Run *run, size_t *row)
{
    size_t count = run->graded->count;

    if (has_work(run, *row))
        return true;
    while (run->unstarted < count)
        if (has_work(run, *row = run->unstarted++))
            return true;
    for (*row = 0; *row < count; ++*row)
        if (has_work(run, *row))
            return true;
    return false;
}

static bool next_job(void *context, int worker, Buf *message)
{
    Run *run = context;
    size_t workers = (size_t)run->matrix->roles->host->jobs;

    if (!choose_row(run, &run->row_of_worker[worker]))
        return false;
    const Row *row = &run->rows[run->row_of_worker[worker]];
    Job job = {run->row_of_worker[worker], row->next, 0};
    /* Shorter towards the end, so that the workers finish together. */
    size_t left = run->columns * (run->graded->count - run->unstarted + 1) - row->next;
    while (job.count < MIN(LONGEST_JOB, 1 + left / (2 * workers)) &&
           row_wants(row, job.first + job.count) &&
           !(job.count && row_repeats(row, job.first + job.count)))
        row->states[job.first + job.count++] = CASE_RUNNING;
    WIRE_PUT(message, job);
    return true;
}

static bool run_case(Run *run, size_t index, Outcome *outcome, Buf *lines, Error *err)
{
    const Matrix *matrix = run->matrix;
    StoredCase *item = &matrix->cases->cases.items[index];

    if (!case_load(matrix->roles, matrix->cases, item, &run->item, err) ||
        (matrix->journal && !case_key(matrix->roles, matrix->cases, item, &run->item, err)) ||
        !trial_run(&run->trial, &run->item, outcome, err))
        return false;
    if (verdict_fails(outcome->verdict))
        trial_excerpts(&run->trial, &run->expected, &run->printed);
    if (outcome->verdict == VERDICT_RE)
        outcome->crash = trial_crash_kind(&run->trial);
    if (!matrix->journal)
        return true;
    json_t *line = outcome_store(outcome, json_object());
    if (verdict_fails(outcome->verdict)) {
        AUTO(Text) team_message = text_without_nul(buf_view(&run->trial.team_message));
        AUTO(Text) message = text_without_nul(buf_view(&run->trial.message));
        AUTO(Text) output =
            text_without_nul(str_head(blob_head(&run->trial.runner.output), EXCERPT_BYTES));
        json_put(line, "behaviour", json_integer((json_int_t)outcome->signature));
        json_put(line, "crash", json_integer((json_int_t)outcome->crash));
        json_put(line, "message", json_text(message));
        json_put(line, "output", json_text(output));
        json_put(line, "expected", json_bytes(buf_view(&run->expected)));
        json_put(line, "printed", json_bytes(buf_view(&run->printed)));
        if (strcmp(message, team_message) != 0)
            json_put(line, "team_message", json_text(team_message));
    }
    journal_add(lines, item->key.hex, line);
    return true;
}

static bool run_job(void *context, Str message, Buf *result, Error *err)
{
    Run *run = context;
    const Matrix *matrix = run->matrix;
    int64_t deadline = clock_now() + JOB_TIME;
    AUTO(Buf) lines = {0};
    Job job;

    WIRE_GET(&message, job);
    const Program *program = &run->graded->items[job.row].program;
    if (run->trial.runner.program != program) {
        trial_close(&run->trial);
        trial_init(&run->trial, matrix->roles, program, matrix->roles->problem->limits);
    }
    for (size_t i = job.first; i < job.first + job.count; i++) {
        Outcome outcome;
        buf_resize(&run->expected, 0);
        buf_resize(&run->printed, 0);
        if (!run_case(run, i, &outcome, &lines, err)) {
            outcome = (Outcome){.verdict = VERDICT_JE};
            buf_set(&run->trial.message, str(err->message));
            blob_set(&run->trial.runner.output, str(""));
        }
        bool fails = verdict_fails(outcome.verdict);
        WIRE_PUT(result, outcome);
        wire_put_str(result, buf_view(&run->trial.message));
        wire_put_str(result,
                     outcome.verdict == VERDICT_JE ? str("") : buf_view(&run->trial.team_message));
        wire_put_str(result,
                     str_head(blob_head(&run->trial.runner.output), fails ? EXCERPT_BYTES : 0));
        wire_put_str(result, buf_view(&run->expected));
        wire_put_str(result, buf_view(&run->printed));
        if (is_timeout(outcome.verdict) || (fails && matrix->skip == SKIP_AFTER_FAILURE) ||
            clock_now() > deadline)
            break;
    }
    if (lines.length)
        journal_write(run->rows[job.row].journal, buf_view(&lines));
    return true;
}

static void count_progress(Run *run, Row *row, size_t gained)
{
    size_t counted = row_advance(row) ? MIN(row->counted + gained, run->columns) : run->columns;

    run->counted += counted - row->counted;
    row->counted = counted;
}

static void take_result(void *context, Str message, Str result)
{
    Run *run = context;
    Job job;

    WIRE_GET(&message, job);
    Row *row = &run->rows[job.row];
    size_t at = job.first;
    for (; result.length; at++) {
        Outcome outcome;
        WIRE_GET(&result, outcome);
        FailureTexts texts;
        Str *parts[] = {&texts.message, &texts.team_message, &texts.output, &texts.expected,
                        &texts.printed};
        for (size_t i = 0; i < COUNT(parts); i++)
            *parts[i] = wire_get_str(&result);
        row_record(row, at, outcome, texts);
    }
    size_t gained = at - job.first;
    row->next = MIN(row->next, at);
    for (; at < job.first + job.count; at++)
        row->states[at] = CASE_WAITING;
    run->ran += gained;
    count_progress(run, row, gained);
    run->matrix->roles->host->observer->progress("Running", run->counted,
                                                 run->columns * run->graded->count);
}

static void leave(void *context)
{
    Run *run = context;

    trial_close(&run->trial);
    buf_free(&run->expected);
    buf_free(&run->printed);
}

static size_t recall(Run *run, Row *row)
{
    AUTO(Json) lines = journal_read(row->journal);
    size_t recalled = 0;

    for (size_t i = 0; i < run->columns; i++) {
        const json_t *line = json_object_get(lines, run->matrix->cases->cases.items[i].key.hex);
        Outcome outcome;
        if (!outcome_load(&outcome, line))
            continue;
        if (outcome.verdict == VERDICT_WA)
            outcome.signature = (uint64_t)json_integer_value(json_object_get(line, "behaviour"));
        outcome.crash = (uint64_t)json_integer_value(json_object_get(line, "crash"));
        row_record(row, i, outcome,
                   (FailureTexts){
                       str(json_text_at(line, "message")), str(json_text_at(line, "team_message")),
                       str(json_text_at(line, "output")), str(json_text_at(line, "expected")),
                       str(json_text_at(line, "printed"))});
        recalled++;
    }
    return recalled;
}

static bool fill(Run *run, Error *err)
{
    const Matrix *matrix = run->matrix;
    bool resumes = matrix->journal == JOURNAL_RESUME;
    size_t recalled = 0;

    if (!roles_prepare(matrix->roles, JUDGING_ROLES, err) ||
        (resumes && !cases_key_all(matrix->roles, matrix->cases, err)))
        return false;
    for (Row *row = run->rows; row < run->rows + run->graded->count; row++) {
        size_t known = 0;
        const Program *program = &run->graded->items[row - run->rows].program;
        if (matrix->journal && program->folder) {
            row->journal = journal_path(matrix->roles, program);
            if (resumes)
                known = recall(run, row);
            else
                journal_trim(row->journal, run->columns);
        }
        recalled += known;
        count_progress(run, row, known);
    }
    if (!roles_pool(matrix->roles,
                    (PoolPlan){run, next_job, .work = run_job, .done = take_result, .leave = leave},
                    err))
        return false;
    if (resumes)
        host_note(matrix->roles->host,
                  "Resumed: %zu results were recorded already, and %zu were missing", recalled,
                  run->ran);
    for (size_t i = 0; i < run->graded->count; i++)
        if (!row_finish(&run->rows[i], matrix->cases, err))
            return false;
    return true;
}

bool matrix_run(const Matrix *matrix, Submissions *submissions, Assessments *graded, Error *err)
{
    int workers = matrix->roles->host->jobs;
    AUTO(Arena) arena = {0};

    if (!assessments_build(graded, submissions, matrix->roles->host, err))
        return false;
    Run run = {matrix, graded, matrix->cases->cases.count,
               arena_allocate(&arena, graded->count, sizeof(Row)),
               .row_of_worker = arena_allocate(&arena, (size_t)workers, sizeof(size_t))};
    size_t *repeats = NULL;
    if (!matrix->journal && graded->count) {
        repeats = arena_allocate(&arena, run.columns, sizeof *repeats);
        repeats_find(matrix->roles, matrix->cases, repeats);
    }
    for (int i = 0; i < workers; i++)
        run.row_of_worker[i] = SIZE_MAX;
    for (size_t i = 0; i < graded->count; i++) {
        Assessment *one = &graded->items[i];
        if (one->submission.language)
            one->result.time_limit =
                limits_for(matrix->roles->problem->limits, one->submission.language).time;
        row_open(&run.rows[i], &one->result, run.columns, matrix->skip, matrix->scheme);
        run.rows[i].repeats = repeats;
        if (matrix->is_detailed)
            run.rows[i].most_failures = MOST_DETAILED_FAILURES;
    }
    bool filled = fill(&run, err);
    for (size_t i = 0; i < graded->count; i++)
        row_free(&run.rows[i]);
    return filled;
}
