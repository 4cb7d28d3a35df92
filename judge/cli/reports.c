#include "cli/reports.h"

#include "base/output.h"
#include "grade/grading/shards.h"
#include "report/gradescope.h"
#include "report/grading_csv.h"
#include "report/grading_feedback.h"
#include "report/grading_html.h"
#include "report/grading_json.h"
#include "report/grading_junit.h"
#include "report/grading_text.h"
#include "report/sheet/assignments.h"
#include "report/sheet/earlier.h"
#include "report/sheet/fill.h"
#include "report/sheet/sheet.h"
#include "report/terminal.h"
#include "workspace/archive/archive.h"

#include <strings.h>
#include <unistd.h>

/* `--csv *.c` lacks the report's name, and must not take the first program's. */
static bool is_input(const Invocation *call, const char *real_path)
{
    static const char *const extensions[] = {".in", ".ans", ".yaml", ".yml"};
    AUTO(Text) cases = call->problem.cases ? path_resolve(call->problem.cases) : NULL;
    bool is_one = is_source_name(&call->config.languages, real_path) ||
                  archive_extension(real_path) || (cases && path_within(real_path, cases));

    for (size_t i = 0; i < COUNT(extensions); i++)
        is_one |= !strcasecmp(path_extension(real_path), extensions[i]);
    FOR_EACH (operand, &call->operands) {
        AUTO(Text) given = path_resolve(*operand);
        is_one |= !strcmp(given, real_path);
    }
    return is_one;
}

/* A gradebook of numbered students can look like a worksheet in an unknown language. */
static bool is_sheet(const char *path)
{
    AUTO(Sheet) sheet = {0};
    AUTO(Blob) text = {0};
    Error is_none;

    if (!blob_load(&text, path, &is_none))
        return false;
    Str start = str_skip_bom(blob_head(&text));
    return !str_take_prefix(&start, GRADEBOOK_START) && sheet_open(&sheet, path, &is_none);
}

/* `taken` has the real paths of the reports before it. */
static bool check_file(const Invocation *call, const char *path, bool may_be_sheet, Strings *taken,
                       Error *err)
{
    AUTO(Text) folder = path_parent(path);
    AUTO(Text) real_path = path_resolve(path);

    if (path_is_folder(path))
        return error_usage(err, "%s is a folder, and a report is a file", path);
    if (path_is_file(path) && is_input(call, real_path))
        return error_usage(err, "a report would replace %s; give it a name of its own", path);
    if (path_is_file(path) && !may_be_sheet && is_sheet(path))
        return error_usage(
            err,
            "a report would replace %s, which is a Moodle or Canvas sheet; give it a "
            "name of its own, or fill that in with --sheet",
            path);
    if (!path_is_folder(folder) || access(path_exists(path) ? path : folder, W_OK) != 0)
        return error_usage(err, "cannot write %s: its folder is missing, or it is read-only", path);
    if (strings_contain(taken, real_path) && (path_is_file(path) || !path_exists(path)))
        return error_usage(err, "two reports would be written to %s", path);
    strings_add(taken, real_path);
    return true;
}

bool reports_check_file(const Invocation *call, const char *path, Error *err)
{
    AUTO(Strings) taken = {0};

    return check_file(call, path, false, &taken, err);
}

static bool has_several_rows(const char *path)
{
    CsvFile file = {0};
    Error unreadable;
    bool has = path_is_file(path) && csv_file_read(&file, path, &unreadable) &&
               csv_file_split(&file, ',') && file.rows.count > 2;

    csv_file_free(&file);
    return has;
}

/* One for each of several problems: report-add.html and report-mul.html. */
static char *page_path(const char *path, const char *problem, size_t problem_count)
{
    return problem_count == 1 ? text_copy(path)
                              : text_format("%.*s-%s%s", (int)(path_extension(path) - path), path,
                                            problem, path_extension(path));
}

static bool open_sheet(Sheet *sheet, const Options *options, const Strings *problems, Error *err)
{
    return sheet_open(sheet, options->sheet, err) &&
           sheet_choose_columns(sheet, problems, &options->columns, err);
}

bool reports_check(const Invocation *call, const Strings *problems, Error *err)
{
    const Options *options = &call->options;
    const char *const files[] = {options->out, options->junit, options->gradescope};
    AUTO(Sheet) sheet = {0};
    AUTO(Strings) taken = {0};

    if (options->sheet && !options->csv)
        return error_usage(err, "--sheet needs --csv, which names the filled-in copy");
    if ((options->columns.count || options->overwrite) && !options->sheet)
        return error_usage(err, "--column and --overwrite go with --sheet");
    if (options->sheet && !open_sheet(&sheet, options, problems, err))
        return false;
    if (options->csv && !check_file(call, options->csv, options->sheet, &taken, err))
        return false;
    if (options->csv && options->student && !options->sheet && has_several_rows(options->csv))
        return error_usage(err,
                           "one student's row would replace all of %s; give it a name of its own",
                           options->csv);
    for (size_t i = 0; i < COUNT(files); i++)
        if (files[i] && !check_file(call, files[i], false, &taken, err))
            return false;
    for (size_t i = 0; options->html && i < problems->count; i++) {
        AUTO(Text) page = page_path(options->html, problems->items[i], problems->count);
        if (!check_file(call, page, false, &taken, err))
            return false;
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

static bool write_pages(const char *path, const Gradings *gradings, Error *err)
{
    FOR_EACH (grading, gradings) {
        const Gradings one = {grading, 1, 0};
        AUTO(Text) page = page_path(path, grading->problem, gradings->count);
        if (!write_file(page, grading_write_html, &(ClassResults){.problems = &one}, err))
            return false;
    }
    return true;
}

static bool write_sheet(const Options *options, const ClassResults *results, Error *err)
{
    AUTO(Strings) problems = {0};
    AUTO(Strings) remarks = {0};
    AUTO(Sheet) sheet = {0};
    AUTO(Output) output = {0};

    FOR_EACH (grading, results->problems)
        strings_add(&problems, grading->problem);
    if (!open_sheet(&sheet, options, &problems, err) ||
        !sheet_fill(&sheet, results, options->overwrite, &remarks, err) ||
        !(options->overwrite || sheet_check_earlier(&sheet, options->csv, err)) ||
        !output_open(&output, options->csv, err))
        return false;
    csv_file_write(&sheet.file, output.stream);
    if (!output_commit(&output, err))
        return false;
    AUTO(Text) given = path_resolve(options->sheet);
    if (strcmp(given, output.path) != 0) /* Or else it holds the only copy of the older marks. */
        sheet_record(options->csv);
    sheet_describe_columns(&sheet, results, &TERMINAL_OBSERVER);
    FOR_EACH (remark, &remarks)
        TERMINAL_OBSERVER.warn(*remark);
    return true;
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
                                     ? text_format("%s gets no mark: %s", graded->submission.path,
                                                   graded->result.fault)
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

    if (!config_load(&call->config, NULL, err) || !shards_merge(&merged, &call->operands, err))
        return false;
    if (merged.lacks_marks && (call->options.csv || call->options.feedback))
        return error_usage(
            err, "these shards give no marks, for --case or --fail-fast left out cases that count");
    return reports_check(call, STRINGS(merged.problem), err) &&
           reports_write(call, &(Gradings){&merged, 1, 0}, err);
}
