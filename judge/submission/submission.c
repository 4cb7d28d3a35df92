#include "submission/submission.h"

#include "base/wire.h"
#include "toolchain/load.h"

typedef struct {
    Submissions *list;
    Host *host;

} Building;

void submissions_add(Submissions *list, const char *path, const Language *language)
{
    PUSH(list, (Submission){text_copy(path), text_copy(path), .language = language,
                            .failed_case = NO_CASE});
}

bool submission_source(const Submission *submission, Source *source, Error *err)
{
    return source_load_with(source, submission->language, submission->location,
                            &submission->helpers, err);
}

static bool build_as(Host *host, const Submission *submission, Program *program, Error *err)
{
    AUTO(Source) source = {0};
    return submission_source(submission, &source, err) &&
           program_build(program, host, &source, false, err);
}

static void swap_programs(Program *a, Program *b)
{
    Program first = *a;
    *a = *b;
    *b = first;
}

/* MAIN.C is C from Windows or C++ from Unix, so both get a try. A unit test or a draft beside a
 * program must not cost its mark, so it also gets tries with fewer files. */
static bool build(Host *host, Submission *submission, Program *program, Error *err)
{
    Submission other = *submission, lean = *submission;
    AUTO(Program) second = {0};
    Error ignored;

    other.language = language_of(&host->config->languages, submission->location, true);
    if (!build_as(host, submission, program, err))
        return false;
    if (program->complaint && other.language && other.language != submission->language &&
        build_as(host, &other, &second, &ignored))
        swap_programs(program, &second);
    for (size_t i = 0; i < COUNT(submission->fewer_helpers) && program->complaint; i++) {
        AUTO(Program) leaner = {0};
        if (submission->fewer_helpers[i] == lean.helpers.count)
            continue;
        lean.helpers.count = submission->fewer_helpers[i];
        if (build_as(host, &lean, &leaner, &ignored) && !leaner.complaint) {
            swap_programs(program, &leaner);
            submission->helpers.count = lean.helpers.count;
        }
    }
    return true;
}

static bool build_in_worker(void *context, Str job, Buf *result, Error *err)
{
    Building *building = context;
    Submission submission = building->list->items[pool_index(job)];
    AUTO(Program) program = {0};

    if (submission.verdict != VERDICT_AC)
        return true;
    bool built = build(building->host, &submission, &program, err);
    WIRE_PUT(result, submission.helpers.count);
    wire_put_str(result, str(built ? "" : err->message));
    program_pack(&program, result);
    return true;
}

static void drop_helpers(Submission *submission, size_t kept)
{
    Strings *helpers = &submission->helpers;
    AUTO(Text) more = text_format(" and %zu more", helpers->count - kept - 1);

    if (helpers->count > kept)
        PUSH(&submission->notes,
             text_format("it compiles only without %s%s", path_name(helpers->items[kept]),
                         helpers->count > kept + 1 ? more : ""));
    while (helpers->count > kept)
        free(helpers->items[--helpers->count]);
}

static bool lacks_own_header(const Submission *submission)
{
    return !submission->student.id && submission->program.given_name &&
           strstr(submission->program.complaint, "#include \"") &&
           strstr(submission->program.complaint, "No such file");
}

static void take_program(void *context, Str job, Str result)
{
    Building *building = context;
    Submission *submission = &building->list->items[pool_index(job)];

    if (!result.length)
        return;
    size_t helpers;
    WIRE_GET(&result, helpers);
    drop_helpers(submission, helpers);
    Str fault = wire_get_str(&result);
    program_unpack(&submission->program, &result);
    if (fault.length) {
        submission->verdict = VERDICT_JE;
        submission->message = str_copy(fault);
        submission->fault = str_copy(fault);
        return;
    }
    submission->language = submission->program.language;
    if (submission->program.complaint) {
        submission->verdict = VERDICT_CE;
        submission->message = text_format("%s%s", submission->program.complaint,
                                          lacks_own_header(submission)
                                              ? "\nA file is compiled alone. To use a header, give "
                                                "a folder that holds it and one program."
                                              : "");
    }
}

bool submissions_build(Submissions *list, Host *host, Error *err)
{
    Building building = {list, host};

    FOR_EACH (submission, list)
        if (submission->language)
            host_toolchain(host, submission->language);
    return host_pool(host,
                     (PoolPlan){&building, .count = list->count, .work = build_in_worker,
                                .done = take_program, .activity = "Compiling"},
                     err);
}

void diagnosis_free(Diagnosis *diagnosis)
{
    text_free(&diagnosis->name);
    text_free(&diagnosis->hint);
}

void submission_free(Submission *submission)
{
    const Student *student = &submission->student;
    const Example *example = &submission->example;
    char *texts[] = {
        submission->path,     submission->location, submission->message, submission->input,
        submission->expected, submission->output,   submission->fault,   submission->explanation,
        student->name,        student->id,          student->prefix,     example->input,
        example->expected,    example->output,      example->message,    example->trace};

    for (size_t i = 0; i < COUNT(texts); i++)
        free(texts[i]);
    free(submission->outcomes);
    strings_free(&submission->helpers);
    strings_free(&submission->notes);
    program_free(&submission->program);
    diagnosis_free(&submission->diagnosis);
}

void submissions_free(Submissions *list)
{
    FOR_EACH (submission, list)
        submission_free(submission);
    free(list->items);
    *list = (Submissions){0};
}
