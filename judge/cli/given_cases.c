#include "cli/given_cases.h"

#include "workspace/archive/archive.h"
#include "workspace/cases/case_archive.h"
#include "workspace/cases/cases.h"
#include "workspace/cases/sample_json.h"
#include "workspace/config/values.h"

#include <fcntl.h>

static const char *keep(const GivenCases *call, const char *text)
{
    return arena_keep(call->arena, text_copy(text));
}

/* An option comes first, and a PROBLEM is judged as its config.yaml says. */
static void take_settings(Problem *problem, const GivenCases *call, const SampleJson *samples,
                          Strings *taken)
{
    const Options *given = call->options;
    AUTO(Text) time = format_duration(samples->time_limit);
    AUTO(Text) memory = format_bytes(samples->memory_limit);

    if (call->problem_is_named)
        return;
    if (samples->time_limit && !given->time_limit) {
        problem->limits.time = samples->time_limit;
        PUSH(taken, text_format("the time limit of %s", time));
    }
    if (samples->memory_limit && !given->memory_limit) {
        problem->limits.memory = samples->memory_limit;
        PUSH(taken, text_format("the memory limit of %s", memory));
    }
    if (samples->input_file && !given->input_file && problem->kind->has_output) {
        problem->rules.input_file = keep(call, samples->input_file);
        PUSH(taken, text_format("the input file %s", samples->input_file));
    }
    if (samples->output_file && !given->output_file && problem->kind->has_output) {
        problem->rules.output_file = keep(call, samples->output_file);
        PUSH(taken, text_format("the output file %s", samples->output_file));
    }
}

/* Why a test cannot be used, or NULL. Only a search has a use for an input without an answer. */
static const char *unfitness(const Problem *problem, const GivenCases *call,
                             const SampleJson *samples, const JsonTest *test)
{
    bool searches = strings_contain(STRINGS("stress", "shrink"), call->command);

    if (!test->answer.length && !str_trim(buf_view(&test->input)).length)
        return "is empty";
    if (samples->is_interactive && test->answer.length)
        return "has an output, so it shows a dialogue and is no input for the interactor";
    if (!test->answer.length && problem->kind->has_output && !searches)
        return "has no expected output";
    return NULL;
}

static bool write_test(int folder, size_t number, const JsonTest *test, Error *err)
{
    AUTO(Text) input = text_format("%zu.in", number);
    AUTO(Text) answer = text_format("%zu.ans", number);

    return file_create(folder, input, buf_view(&test->input), 0600, err) &&
           file_create(folder, answer, buf_view(&test->answer), 0600, err);
}

static bool unpack_json(Problem *problem, const GivenCases *call, const char *path,
                        const char *folder, Error *err)
{
    AUTO(SampleJson) samples = {0};
    AUTO(Strings) taken = {0};
    size_t written = 0;

    if (!sample_json_read(&samples, path, err) || !folder_make(folder, err))
        return false;
    if (samples.is_interactive && !problem->kind->converses)
        return error_usage(err,
                           "%s is of an interactive problem, so no output can be compared with its "
                           "samples; give --interactor FILE",
                           path);
    AUTO(Fd) opened = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    for (size_t i = 0; i < samples.tests.count; i++) {
        const char *reason = unfitness(problem, call, &samples, &samples.tests.items[i]);
        if (reason)
            host_warn(call->host, "%s: test %zu is left out, because it %s", path, i + 1, reason);
        else if (!write_test(opened, i + 1, &samples.tests.items[i], err))
            return error_wrap(err, "%s", path);
        written += !reason;
    }
    if (!written && !(samples.is_interactive && problem_generates(problem)))
        return error_usage(err, "%s has no test that can be used", path);
    PUSH(&taken, text_format("%zu test%s", written, written == 1 ? "" : "s"));
    take_settings(problem, call, &samples, &taken);
    AUTO(Text) list = strings_join(&taken, ", ");
    host_note(call->host, "Taken from %s: %s", path, list);
    if (samples.has_input_pattern && !problem->rules.input_file)
        host_note(call->host, "It names its input file by a pattern, so programs use standard "
                              "input and output; --input-file and --output-file change that");
    if (samples.checker && !problem_has(problem, ROLE_CHECKER))
        host_warn(call->host,
                  "%s names the checker %s, which is not run, so another right answer would be "
                  "called wrong; give --checker FILE",
                  path, samples.checker);
    return true;
}

/* Any other fault of the folder is told when its cases are read. */
static bool require_sure_answers(const GivenCases *call, const char *folder, Error *err)
{
    AUTO(CaseSet) set = {0};
    Error told_later;

    return !cases_open(&set, folder, CASES_READ, call->host->observer, &told_later) ||
           cases_require_sure_answers(folder, &set.cases, &set.unused, err) ||
           error_wrap(err, "%s", call->options->cases);
}

bool given_cases_open(Problem *problem, const GivenCases *call, Error *err)
{
    const char *given = call->options->cases;
    AUTO(Text) found = NULL;

    if (!given)
        return true;
    if (!path_exists(given))
        return error_usage(err, "--cases: there is no folder or file %s", given);
    if (path_is_folder(given) && !sample_json_find(given, call->programs, &found, err))
        return false;
    if (path_is_folder(given) && !found)
        return require_sure_answers(call, given, err);
    AUTO(Text) folder = path_join(call->host->cache.temporary, "given-cases");
    problem->cases = keep(call, found ? found : given);
    problem->unpacked_cases = keep(call, folder);
    return archive_extension(problem->cases)
               ? case_archive_unpack(given, folder, err) && require_sure_answers(call, folder, err)
               : unpack_json(problem, call, problem->cases, folder, err);
}
