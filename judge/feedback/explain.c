#include "feedback/explain.h"

#include "base/clock.h"
#include "problem/load_case.h"

typedef struct {
    Roles *roles;
    const CaseSet *cases;
    Assessments *assessments;
} Explaining;

static Str after(Str text, const char *marker)
{
    const char *found = text.length ? memmem(text.data, text.length, marker, strlen(marker)) : NULL;
    return found ? str_skip(text, (size_t)(found - text.data) + strlen(marker)) : (Str){0};
}

/* What the sanitizer calls the fault, without its addresses. */
static Str headline(Str report)
{
    Str rest = after(report, "runtime error: "), line = {0};

    if (str_split(&rest, '\n', &line))
        return line;
    rest = after(report, "ERROR: AddressSanitizer: ");
    str_token(&rest, &line);
    if (!str_is(line, "ABRT"))
        return line;
    if (str_contains(report, "Assertion '__n < this->size()' failed"))
        return str("an index is past the end of its container");
    return str("the program aborted");
}

/* The first FILE:LINE in the report that is in the submission's own source. */
static const SourceFile *first_place(const Source *source, Str report, int64_t *number)
{
    for (Str token; str_token(&report, &token);) {
        Str path, digits;
        if (!str_split(&token, ':', &path) || !str_split(&token, ':', &digits) ||
            !str_to_int(digits, number))
            continue;
        AUTO(Text) named = str_copy(path);
        FOR_EACH (file, &source->files)
            if (!strcmp(path_name(named), path_name(file->name)) &&
                !text_starts_with(named, "/usr/"))
                return file;
    }
    return NULL;
}

static void describe(const Source *source, const Program *program, Str report, Buf *explanation)
{
    int64_t number = 0;
    const SourceFile *file = first_place(source, report, &number);
    Str fault = headline(report), line;

    if (!fault.length) {
        buf_append(explanation, str("The sanitizers find no fault on this case."));
        return;
    }
    if (file)
        buf_printf(explanation, "%s:%lld: ", program->given_name ? program->given_name : file->name,
                   (long long)number);
    buf_append(explanation, fault);
    Str rest = file ? buf_view(&file->text) : (Str){0};
    for (int64_t at = 1; str_split(&rest, '\n', &line); at++)
        if (at == number)
            buf_printf(explanation, "\n%5lld | %.*s", (long long)at,
                       STR_ARGS(str_head(str_trim(line), 200)));
}

static bool explain(const Explaining *explaining, const Assessment *graded, Buf *explanation,
                    Error *err)
{
    Roles *roles = explaining->roles;
    Limits limits = roles->problem->limits;
    AUTO(Source) source = {0};
    AUTO(Program) program = {0};
    AUTO(Runner) runner = {0};
    AUTO(Case) item = {0};

    if (!roles->problem->kind->has_output)
        return error_usage(err, "the problem is %s", roles->problem->kind->name);
    if (!host_toolchain(roles->host, graded->submission.language)->language->sanitize.count)
        return error_usage(err, "%s has no sanitizers here", graded->submission.language->title);
    if (!submission_source(&graded->submission, &source, err) ||
        !program_build(&program, roles->host, &source, true, err))
        return false;
    if (program.complaint)
        return error_judge(err, "it does not build with the sanitizers:\n%s", program.complaint);
    /* Sanitizers slow a program up to five times, and their shadow memory and quarantine are large.
     */
    limits.time = 5 * limits.time + 2 * SECOND;
    limits.memory = 4 * limits.memory + 512 * MIB;
    runner_init(&runner, roles->host, &program, limits);
    if (!case_load(roles, explaining->cases,
                   &explaining->cases->cases.items[graded->result.failed_case], &item, err) ||
        !runner_run(&runner, NULL, &item.input, err))
        return false;
    Str report = run_log(&runner.facts);
    if (str_contains(report, "Sanitizer") && !headline(report).length)
        return error_judge(err, "the sanitizers cannot run here:\n%.*s",
                           STR_ARGS(str_head(report, 400)));
    describe(&source, &program, report, explanation);
    return true;
}

static bool work(void *context, Str job, Buf *result, Error *err)
{
    const Explaining *explaining = context;
    const Assessment *graded = &explaining->assessments->items[pool_index(job)];

    if (graded->result.failed_case != NO_CASE && graded->result.verdict != VERDICT_JE &&
        !explain(explaining, graded, result, err))
        buf_printf(result, "No explanation: %s", err->message);
    return true;
}

static void take_result(void *context, Str job, Str result)
{
    const Explaining *explaining = context;

    if (result.length)
        explaining->assessments->items[pool_index(job)].feedback.explanation = str_copy(result);
}

bool explain_failures(Roles *roles, const CaseSet *cases, Assessments *assessments, Error *err)
{
    Explaining explaining = {roles, cases, assessments};
    return host_pool(roles->host,
                     (PoolPlan){&explaining, .count = assessments->count, .work = work,
                                .done = take_result, .activity = "Explaining"},
                     err);
}
