#include "feedback/review.h"

#include "base/interrupt.h"
#include "feedback/diagnose.h"
#include "feedback/example.h"
#include "problem/load_case.h"
#include "results/journal.h"
#include "results/score.h"
#include "toolchain/gather.h"
#include "toolchain/load.h"

static const char *const EVIDENCE[] = {"compared", "agreed", "both_wrong", "left_out"};
static const char *const EXAMPLE[] = {"input", "expected", "output", "message", "trace"};

void review_put_json(json_t *object, const Submission *submission)
{
    const Diagnosis *diagnosis = &submission->diagnosis;
    const Example *example = &submission->example;
    const size_t counts[] = {diagnosis->compared, diagnosis->agreed, diagnosis->both_wrong,
                             diagnosis->excused};
    const char *const texts[] = {example->input, example->expected, example->output,
                                 example->message, example->trace};

    json_put(object, "diagnosis", json_text(diagnosis->name));
    if (diagnosis->name) {
        json_t *evidence = json_object();
        for (size_t i = 0; i < COUNT(counts); i++)
            json_put(evidence, EVIDENCE[i], json_integer((json_int_t)counts[i]));
        json_put(object, "hint", json_text(diagnosis->hint));
        json_put(object, "evidence", evidence);
    }
    if (example->input) {
        json_t *shown = json_object();
        for (size_t i = 0; i < COUNT(texts); i++)
            json_put(shown, EXAMPLE[i], json_text(texts[i]));
        json_put(object, "example", shown);
    }
}

void review_from_json(const json_t *object, Submission *submission)
{
    Diagnosis *diagnosis = &submission->diagnosis;
    Example *example = &submission->example;
    size_t *counts[] = {&diagnosis->compared, &diagnosis->agreed, &diagnosis->both_wrong,
                        &diagnosis->excused};
    char **texts[] = {&example->input, &example->expected, &example->output, &example->message,
                      &example->trace};
    const json_t *shown = json_object_get(object, "example");

    if (json_text_at(object, "diagnosis")) {
        diagnosis->name = text_copy(json_text_at(object, "diagnosis"));
        diagnosis->hint = str_copy(str(json_text_at(object, "hint")));
    }
    for (size_t i = 0; i < COUNT(counts); i++)
        *counts[i] = (size_t)json_integer_value(
            json_object_get(json_object_get(object, "evidence"), EVIDENCE[i]));
    for (size_t i = 0; i < COUNT(texts) && shown; i++)
        *texts[i] = str_copy(str(json_text_at(shown, EXAMPLE[i])));
}

/* Of all that a review depends on, beside the program. */
static bool review_key(Roles *roles, const CaseSet *cases, ReviewOptions options, Digest *key,
                       Error *err)
{
    AUTO(Submissions) known = {0};
    Hash hash = hash_start();

    hash_field(&hash, str("review " GAUNTLET_VERSION));
    hash_number(&hash, 2 * options.diagnosis + options.examples);
    if (!cases_key_all(roles, cases, err) ||
        !submissions_find_filed(&known, roles->host, roles->problem, "wrong_answer", err))
        return false;
    FOR_EACH (item, &cases->cases) {
        hash_field(&hash, str(item->key.hex));
        hash_number(&hash, case_is_public(roles->problem, item->name));
    }
    for (size_t i = 0; i < ROLE_COUNT + known.count; i++) {
        const Submission *wrong = i < ROLE_COUNT ? NULL : &known.items[i - ROLE_COUNT];
        AUTO(Source) source = {0};
        if (!wrong && !problem_has(roles->problem, i))
            continue;
        if (!(wrong
                  ? source_load(&source, wrong->language, wrong->location, err)
                  : source_gather(&source, roles->host->config, &roles->problem->programs[i], err)))
            return false;
        Digest text = source_digest(&source);
        hash_field(&hash, str(text.hex));
        hash_field(&hash, str(source.given_name));
    }
    *key = hash_finish(&hash);
    return true;
}

static bool review_failures(Roles *roles, const CaseSet *cases, Submissions *submissions,
                            ReviewOptions options, Error *err)
{
    Digest key;

    if (!review_key(roles, cases, options, &key, err))
        return false;
    FOR_EACH (submission, submissions) {
        AUTO(Text) path = options.resume && submission->failed_case != NO_CASE
                              ? journal_path(roles, submission)
                              : NULL;
        AUTO(Json) lines = path ? journal_read(path) : NULL;
        submission->is_reviewed = json_object_get(lines, key.hex);
        if (submission->is_reviewed)
            review_from_json(json_object_get(lines, key.hex), submission);
    }
    if ((options.diagnosis && !diagnose(roles, cases, NULL, submissions, err)) ||
        (options.examples && !examples_find(roles, cases, submissions, err)))
        return false;
    FOR_EACH (submission, submissions) {
        if (submission->failed_case == NO_CASE || submission->is_reviewed || submission->fault)
            continue;
        AUTO(Text) path = journal_path(roles, submission);
        AUTO(Buf) line = {0};
        json_t *object = json_object();
        review_put_json(object, submission);
        journal_add(&line, key.hex, object);
        journal_write(path, buf_view(&line));
    }
    return true;
}

bool review(Roles *roles, const CaseSet *cases, Submissions *submissions, ReviewOptions options,
            Error *err)
{
    bool needed = false;

    FOR_EACH (submission, submissions)
        needed |= submission->failed_case != NO_CASE && (options.diagnosis || options.examples);
    if (!needed || review_failures(roles, cases, submissions, options, err))
        return true;
    if (!interrupt_pending())
        host_warn(roles->host, "diagnoses or examples are missing: %s", err->message);
    return !interrupt_pending();
}
