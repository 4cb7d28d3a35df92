#include "cli/reports.h"

#include "base/output.h"
#include "grading/shards.h"
#include "report/grading_csv.h"
#include "report/grading_feedback.h"
#include "report/grading_html.h"
#include "report/grading_json.h"
#include "report/grading_junit.h"
#include "report/grading_text.h"
#include "report/terminal.h"
#include "submission/programs.h"

#include <strings.h>
#include <unistd.h>

/* `--csv *.c` lacks the report's name, and must not take the first program's. */
static bool is_input_name(const Invocation *call, const char *path)
{
    static const char *const extensions[] = {".zip", ".in", ".ans", ".yaml"};
    bool is_input = is_source_name(&call->config.languages, path);

    for (size_t i = 0; i < COUNT(extensions); i++)
        is_input |= !strcasecmp(path_extension(path), extensions[i]);
    return is_input;
}

bool reports_check(const Invocation *call, Error *err)
{
    const Options *options = &call->options;
    const char *const files[] = {options->out, options->csv, options->junit, options->html};

    for (size_t i = 0; i < COUNT(files); i++) {
        AUTO(Text) folder = files[i] ? path_parent(files[i]) : NULL;
        if (folder && path_is_folder(files[i]))
            return error_usage(err, "%s is a folder, and a report is a file", files[i]);
        if (folder && path_is_file(files[i]) && is_input_name(call, files[i]))
            return error_usage(err, "a report would replace %s; give it a name of its own",
                               files[i]);
        if (folder && (!path_is_folder(folder) ||
                       access(path_exists(files[i]) ? files[i] : folder, W_OK) != 0))
            return error_usage(err, "cannot write %s: its folder is missing, or it is read-only",
                               files[i]);
    }
    return !options->feedback || !path_is_file(options->feedback) ||
           error_usage(err, "%s is a file, and --feedback takes a folder", options->feedback);
}

static bool write_file(const char *path, void (*writer)(FILE *, const Grading *),
                       const Grading *grading, Error *err)
{
    AUTO(Output) output = {0};

    if (!path)
        return true;
    if (!output_open(&output, path, err))
        return false;
    writer(output.stream, grading);
    return output_commit(&output, err);
}

bool reports_write(Invocation *call, const Grading *grading, Error *err)
{
    const Options *options = &call->options;

    if (!write_file(options->out, grading_write_json, grading, err) ||
        !write_file(options->csv, grading_write_csv, grading, err) ||
        !write_file(options->junit, grading_write_junit, grading, err) ||
        !write_file(options->html, grading_write_html, grading, err) ||
        (options->feedback && !grading_write_feedback(grading, options->feedback, err)))
        return false;
    terminal_settle();
    if (options->json || (grading->shard.count && !options->out))
        grading_write_json(stdout, grading);
    else if (grading->assessments.count)
        grading_print_text(grading);
    FOR_EACH (graded, &grading->assessments) {
        AUTO(Text) warning = graded->result.fault
                                 ? text_format("%s: on a later case %s", graded->submission.path,
                                               graded->result.fault)
                                 : NULL;
        if (warning && graded->result.verdict != VERDICT_JE)
            TERMINAL_OBSERVER.warn(warning);
        call->status =
            MAX(call->status,
                graded->result.fault ? ERROR_JUDGE : graded->result.verdict != VERDICT_AC);
    }
    return true;
}

bool run_merge(Invocation *call, Error *err)
{
    AUTO(Grading) merged = {0};

    return config_load(&call->config, NULL, err) && reports_check(call, err) &&
           shards_merge(&merged, &call->operands, err) && reports_write(call, &merged, err);
}
