#include "cli/gen.h"

#include "base/clock.h"
#include "cli/gen_input.h"
#include "generate/gen.h"
#include "report/json.h"
#include "report/terminal.h"
#include "workspace/config/values.h"

static const char *const CHANGE_NAMES[CHANGE_COUNT] = {"unchanged", "added", "updated", "removed"};

static void print_report(const Problem *problem, const GenOptions *options, const GenReport *report,
                         int64_t time)
{
    AUTO(Text) took = format_duration(time);
    const char *separator = ": ";

    FOR_EACH (drift, &report->drift)
        say("%s\n", *drift);
    paint(STYLE_BOLD, "%s", problem->name);
    say(": %s case%s in %s", GROUPED(report->total), PLURAL(report->total), options->folder);
    if (options->check && report->drift.count)
        paint(STYLE_RED, ", %s drifted; `gauntlet gen` makes them again",
              GROUPED(report->drift.count));
    else if (options->check)
        paint(STYLE_GREEN, ", all current");
    for (Change change = 0; change < CHANGE_COUNT && !options->check; change++) {
        if (!report->changes[change])
            continue;
        say("%s%s %s", separator, GROUPED(report->changes[change]),
            change == CHANGE_NONE && options->force ? "made again, byte for byte"
                                                    : CHANGE_NAMES[change]);
        separator = ", ";
    }
    if (report->undersized.count)
        paint(STYLE_YELLOW, "; %s smaller than planned", GROUPED(report->undersized.count));
    paint(STYLE_DIM, " (%s)", took);
    say("\n");
}

static json_t *report_json(const Problem *problem, const GenOptions *options,
                           const GenReport *report)
{
    json_t *object = json_pack("{sososI}", "problem", json_text(problem->name), "folder",
                               json_text(options->folder), "cases", (json_int_t)report->total);

    for (Change change = 0; change < CHANGE_COUNT; change++)
        json_put(object, CHANGE_NAMES[change], json_integer((json_int_t)report->changes[change]));
    json_put(object, "drift", json_texts(&report->drift));
    json_put(object, "undersized", json_texts(&report->undersized));
    return object;
}

bool run_gen(Invocation *call, Error *err)
{
    const Options *given = &call->options;
    AUTO(Json) reports = json_array();
    Problems problems = {0};

    if (options_describe_input(given))
        return run_gen_input(call, err);
    if (given->size || given->shape)
        return error_usage(err,
                           "--size and --shape go with --input DESCRIPTION or --statement FILE");
    if (given->seed >= 0 && !given->out)
        return error_usage(err,
                           "--seed needs --out DIR; the stored cases follow `seed` in config.yaml");
    if (!open_problems(call, &problems, err))
        return false;
    FOR_EACH (item, &problems) {
        const Problem *problem = *item;
        AUTO(Roles) roles = {.host = &call->host, .problem = problem};
        AUTO(Text) folder = !given->out           ? text_copy(problem->cases)
                            : problems.count == 1 ? text_copy(given->out)
                                                  : path_join(given->out, problem->name);
        GenOptions options = {folder, given->seed >= 0 ? given->seed : problem->seed, given->check,
                              .force = given->force};
        AUTO(GenReport) report = {0};
        int64_t started = clock_now();
        if (!gen_run(&roles, &options, &report, err))
            return false;
        json_array_append_new(reports, report_json(problem, &options, &report));
        if (!given->json)
            print_report(problem, &options, &report, clock_now() - started);
        call->status |= report.drift.count > 0;
    }
    if (given->json)
        json_print_problems(&call->host.sandbox, !call->status, reports);
    return true;
}
