#include "cli/verify.h"

#include "base/interrupt.h"
#include "base/output.h"
#include "cli/replay.h"
#include "cli/reports.h"
#include "report/conclusions.h"
#include "report/conclusions_html.h"
#include "report/json.h"
#include "report/terminal.h"
#include "report/verification.h"
#include "search/audit/beyond.h"
#include "verify/verify.h"

typedef struct {
    Invocation *call;
    int64_t seed;
    bool has_several;
    Conclusions conclusions;
    Json reports;  /* One for each problem. */
    Error failure; /* The first problem's that had one; else of no kind. */
} ContestRun;

static void contest_run_free(ContestRun *run)
{
    conclusions_free(&run->conclusions);
    json_decref(run->reports);
}
DEFINE_AUTO(ContestRun, contest_run_free)

/* Takes the report. */
static void conclude(ContestRun *run, Conclusion conclusion, json_t *report)
{
    FOR_EACH (hole, &conclusion.holes)
        hole->command = replay_from_words(run->call, &hole->replay, &hole->input);
    conclusion_store(&conclusion, report);
    json_array_append_new(run->reports, report);
    if (run->has_several && !run->call->options.json) {
        conclusion_print(&conclusion);
        say("\n");
    }
    PUSH(&run->conclusions, conclusion);
}

static bool verify_one(ContestRun *run, const Problem *problem, Error *err)
{
    const Options *given = &run->call->options;
    AUTO(Roles) roles = {.host = &run->call->host, .problem = problem};
    AUTO(Verification) result = {0};
    Error failure;

    if (!verify_run(&roles, given->all ? SKIP_NOTHING : SKIP_AFTER_THREE_TIMEOUTS, &result, err))
        return false;
    bool search_failed =
        given->search_time &&
        !search_beyond_cases(&roles, run->seed, given->search_time, &result, &failure);
    if (interrupt_pending())
        return error_interrupted(err);
    if (search_failed)
        PUSH(&result.unchecked, text_format("the rest of the search: %s", failure.message));
    if (!given->json)
        verification_print(problem, &run->call->host.sandbox, &result);
    json_t *report = verification_json(problem, &result);
    conclude(run, conclusion_draw(problem->name, &result), report);
    return true;
}

/* One broken problem does not keep the others of a contest from being checked. */
static void note_failure(ContestRun *run, const Problem *problem, const Error *failure)
{
    if (!run->failure.kind)
        run->failure = *failure;
    terminal_error(failure->message);
    conclude(run, (Conclusion){problem->name, .error = text_copy(failure->message)}, json_object());
}

static void print_json(const ContestRun *run)
{
    json_t *result = report_header_json(NULL, &run->call->host.sandbox);

    conclusions_store(&run->conclusions, result);
    if (run->call->options.search_time)
        json_put(result, "seed", json_integer(run->seed));
    if (run->failure.kind) {
        json_put(result, "error", json_text(run->failure.message));
        json_put(result, "status", json_integer(run->failure.kind));
    }
    json_put(result, "problems", json_incref(run->reports));
    json_print(result);
}

static bool write_page(const char *path, const Conclusions *conclusions, Error *err)
{
    AUTO(Output) output = {0};

    if (!output_open(&output, path, err))
        return false;
    conclusions_write_html(output.stream, conclusions);
    return output_commit(&output, err);
}

bool run_verify(Invocation *call, Error *err)
{
    const Options *given = &call->options;
    AUTO(ContestRun) run = {call, seed_or_fresh(call), .reports = json_array()};
    Problems problems = {0};

    if (given->seed >= 0 && !given->search_time)
        return error_usage(err, "--seed goes with --search");
    if (!open_problems(call, &problems, err) ||
        (given->html && !reports_check_file(call, given->html, err)))
        return false;
    run.has_several = problems.count > 1;
    FOR_EACH (problem, &problems) {
        if (verify_one(&run, *problem, err))
            continue;
        if (!run.has_several || interrupt_pending())
            return false;
        note_failure(&run, *problem, err);
    }
    if (!given->json)
        conclusions_print(&run.conclusions);
    if (given->html && !write_page(given->html, &run.conclusions, err))
        return false;
    if (given->json)
        print_json(&run);
    bool is_flawed = conclusions_worst_outlook(&run.conclusions) == OUTLOOK_FLAWED;
    call->status = run.failure.kind ? (int)run.failure.kind : is_flawed;
    return true;
}
