#include "cli/reports.h"

#include "base/output.h"
#include "grading/shards.h"
#include "report/gradescope.h"
#include "report/grading_csv.h"
#include "report/grading_feedback.h"
#include "report/grading_html.h"
#include "report/grading_json.h"
#include "report/grading_junit.h"
#include "report/grading_text.h"
#include "report/sheet/fill.h"
#include "report/sheet/sheet.h"
#include "report/terminal.h"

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

bool reports_check(const Invocation *call, const Strings *problems, Error *err)
{
    const Options *options = &call->options;
    const char *const files[] = {options->out, options->csv, options->junit, options->html,
                                 options->gradescope};
    AUTO(Sheet) sheet = {0};

    if (options->sheet && !options->csv)
        return error_usage(err, "--sheet needs --csv, which names the filled-in copy");
    if (options->columns.count && !options->sheet)
        return error_usage(err, "--column goes with --sheet");
    if (options->sheet && !sheet_open(&sheet, options->sheet, problems, &options->columns, err))
        return false;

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
static bool write_file(const char *path, void (*writer)(FILE *, const ClassResults *),
                       const ClassResults *results, Error *err)
{
    AUTO(Output) output = {0};

    if (!path)
        return true;
    if (!output_open(&output, path, err))
        return false;
    writer(output.stream, results);
    return output_commit(&output, err);
}

/* One for each problem: report-add.html and report-mul.html. */
static bool write_pages(const char *path, const Gradings *gradings, Error *err)
{
    FOR_EACH (grading, gradings) {
        const Gradings one = {grading, 1, 0};
        AUTO(Text) own = text_format("%.*s-%s%s", (int)(path_extension(path) - path), path,
                                     grading->problem, path_extension(path));
        if (!write_file(gradings->count > 1 ? own : path, grading_write_html,
                        &(ClassResults){.problems = &one}, err))
            return false;
    }
    return true;
}

static bool write_sheet(const Options *options, const ClassResults *results, Error *err)
{
    AUTO(Strings) problems = {0};
    AUTO(Sheet) sheet = {0};
    AUTO(Output) output = {0};

    FOR_EACH (grading, results->problems)
        strings_add(&problems, grading->problem);
    if (!sheet_open(&sheet, options->sheet, &problems, &options->columns, err) ||
        !sheet_fill(&sheet, results, &TERMINAL_OBSERVER, err) ||
        !output_open(&output, options->csv, err))
        return false;
    csv_file_write(&sheet.file, output.stream);
    return output_commit(&output, err);
}

bool reports_write(Invocation *call, const Gradings *gradings, Error *err)
{
    const Options *options = &call->options;
    AUTO(ClassResults) results = class_results_of(gradings);
    bool prints_json = options->json || (gradings->items[0].shard.count && !options->out);

    if (!write_file(options->out, grading_write_json, &results, err) ||
        !write_file(options->junit, grading_write_junit, &results, err) ||
        !write_file(options->gradescope, gradescope_write, &results, err) ||
        (options->html && !write_pages(options->html, gradings, err)) ||
        (options->feedback && !grading_write_feedback(&results, options->feedback, err)) ||
        (!options->sheet && !write_file(options->csv, grading_write_csv, &results, err)))
        return false;
    terminal_settle();
    FOR_EACH (grading, gradings) {
        if (!prints_json && grading->assessments.count) {
            say("%s", grading == gradings->items ? "" : "\n");
            grading_print_text(grading);
        }
        FOR_EACH (graded, &grading->assessments) {
            AUTO(Text) warning = graded->result.fault
                                     ? text_format("%s: on a later case %s",
                                                   graded->submission.path, graded->result.fault)
                                     : NULL;
            if (warning && graded->result.verdict != VERDICT_JE)
                TERMINAL_OBSERVER.warn(warning);
            call->status =
                MAX(call->status,
                    graded->result.fault ? ERROR_JUDGE : graded->result.verdict != VERDICT_AC);
        }
    }
    /* Last, so that the names of those who got no mark stay on the screen. */
    if (options->sheet && !write_sheet(options, &results, err))
        return false;
    if (prints_json)
        grading_write_json(stdout, &results);
    return true;
}

bool run_merge(Invocation *call, Error *err)
{
    AUTO(Grading) merged = {0};

    return config_load(&call->config, NULL, err) && shards_merge(&merged, &call->operands, err) &&
           reports_check(call, STRINGS(merged.problem), err) &&
           reports_write(call, &(Gradings){&merged, 1, 0}, err);
}
