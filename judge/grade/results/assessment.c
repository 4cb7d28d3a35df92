#include "grade/results/assessment.h"

#include "base/wire.h"
#include "grade/submission/build.h"
#include "run/toolchain/apply_rules.h"
#include "run/toolchain/teacher_files.h"

typedef struct {
    Assessments *list;
    Host *host;
} Building;

static bool build_in_worker(void *context, Str job, Buf *reply, Error *err)
{
    const Building *building = context;
    Submission submission = building->list->items[pool_index(job)].submission;
    AUTO(Program) program = {0};
    bool built = submission.absence || submission_build(building->host, &submission, &program, err);

    WIRE_PUT(reply, submission.helpers.count);
    wire_put_str(reply, str(built ? "" : err->message));
    program_pack(&program, reply);
    return true;
}

static void take_program(void *context, Str job, Str reply)
{
    Assessment *graded = &((Building *)context)->list->items[pool_index(job)];
    Submission *submission = &graded->submission;
    SubmissionResult *result = &graded->result;
    size_t helpers;

    WIRE_GET(&reply, helpers);
    submission_drop_helpers(submission, helpers);
    Str fault = wire_get_str(&reply);
    program_unpack(&graded->program, &reply);
    if (fault.length) {
        result->verdict = VERDICT_JE;
        result->message = str_copy(fault);
        result->fault = str_copy(fault);
    } else if (submission->absence || graded->program.complaint) {
        result->verdict = VERDICT_CE;
        result->message =
            text_copy(submission->absence ? submission->absence : graded->program.complaint);
        const char *censored = graded->program.authors_complaint;
        if (censored && strcmp(censored, graded->program.complaint) != 0)
            result->team_message = text_copy(censored);
    }
    submission->language =
        graded->program.language ? graded->program.language : submission->language;
    result->language = submission->language ? text_copy(submission->language->name) : NULL;
}

/* A slip in the teacher's rules, files or flags must not become anybody's verdict. */
static bool check_rules(const Assessments *list, Host *host, Error *err)
{
    AUTO(Strings) checked = {0};

    FOR_EACH (graded, list) {
        const ProgramRules *rules = graded->submission.rules;
        const Language *language = graded->program.language;
        AUTO(Source) source = {0};
        AUTO(TeacherFiles) files = {0};
        AUTO(Program) program = {0};
        if (rules->place && graded->result.fault &&
            !teacher_files_list(&files, rules, graded->submission.language, err))
            return false;
        if (graded->program.folder && !rules_check_language(rules, language, err))
            return error_wrap(err, "%s", graded->submission.path);
        if (!graded->program.complaint || !rules->place ||
            !language_can(language, ABILITY_GCC_OPTIONS) ||
            strings_contain(&checked, language->name) || host_toolchain(host, language)->missing)
            continue;
        strings_add(&checked, language->name);
        if (!source_of_teacher(&source, rules, language, err) ||
            !program_build(&program, host, &source, BUILD_PLAIN, err))
            return false;
        /* They may include a file that each student writes. */
        if (program.complaint &&
            !text_matches(program.complaint, "fatal error: .*(No such file|file not found)"))
            return error_usage(err, "%s: these files and flags do not compile by themselves:\n%s",
                               rules->place, program.complaint);
    }
    return true;
}

bool assessments_build(Assessments *list, Submissions *submissions, Host *host, Error *err)
{
    FOR_EACH (submission, submissions) {
        PUSH(list, (Assessment){*submission, list->count, .result.failed_case = NO_CASE});
        if (submission->language)
            host_toolchain(host, submission->language);
    }
    submissions->count = 0;
    return host_pool(host,
                     (PoolPlan){&(Building){list, host}, .count = list->count,
                                .work = build_in_worker, .done = take_program,
                                .activity = "Compiling"},
                     err) &&
           check_rules(list, host, err);
}
json_t *assessment_store_details(const Assessment *graded, json_t *object)
{
    json_put(object, "failures", result_store_failures(&graded->result));
    json_put(object, "listing", graded->listing ? json_incref(graded->listing) : json_array());
    return object;
}

json_t *assessment_store(const Assessment *graded, const Scheme *scheme, bool in_shard)
{
    const Submission *submission = &graded->submission;
    const Student *student = &submission->student;
    json_t *object = json_pack("{sososb}", "path", json_text(submission->path), "student",
                               student->id ? json_pack("{soso}", "name", json_text(student->name),
                                                       "id", json_text(student->id))
                                           : json_null(),
                               "late", student->late);

    result_store(&graded->result, scheme, object);
    json_put(object, "notes", json_texts(&submission->notes));
    if (in_shard)
        json_put(object, "shard",
                 json_pack("{sIsoso}", "order", (json_int_t)graded->order, "prefix",
                           json_text(student->prefix), "operand", json_text(submission->operand)));
    return feedback_store(&graded->feedback,
                          in_shard ? assessment_store_details(graded, object) : object);
}

bool assessment_load(Assessment *graded, const Scheme *scheme, const json_t *object)
{
    const json_t *student = json_object_get(object, "student"),
                 *shard = json_object_get(object, "shard");
    Submission *submission = &graded->submission;

    if (!json_text_at(object, "path") || !json_is_integer(json_object_get(shard, "order")))
        return false;
    submission_show_as(submission, json_text_at(object, "path"));
    if (json_text_at(shard, "operand")) { /* The first release's shards have none. */
        free(submission->operand);
        submission->operand = json_copy_at(shard, "operand");
    }
    submission->student = (Student){json_copy_at(student, "name"), json_copy_at(student, "id"),
                                    json_copy_at(shard, "prefix"),
                                    .late = json_is_true(json_object_get(object, "late"))};
    submission->notes = json_texts_at(object, "notes");
    graded->order = (size_t)json_amount_at(shard, "order");
    feedback_load(&graded->feedback, object);
    if (json_is_array(json_object_get(object, "listing")))
        graded->listing = json_incref(json_object_get(object, "listing"));
    return result_load(&graded->result, scheme, object);
}

void assessment_free(Assessment *graded)
{
    submission_free(&graded->submission);
    program_free(&graded->program);
    result_free(&graded->result);
    feedback_free(&graded->feedback);
    json_decref(graded->listing);
}

void assessments_free(Assessments *list)
{
    FOR_EACH (graded, list)
        assessment_free(graded);
    free(list->items);
    *list = (Assessments){0};
}
