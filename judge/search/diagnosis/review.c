#include "search/diagnosis/review.h"

#include "base/interrupt.h"
#include "description/generate/fill_plan.h"
#include "grade/results/behaviour.h"
#include "grade/results/journal.h"
#include "run/problem/load_case.h"
#include "run/toolchain/gather.h"
#include "search/diagnosis/catalogue.h"
#include "search/diagnosis/diagnose.h"
#include "search/diagnosis/example.h"

/* Of all that a review depends on, beside the program. */
static bool review_key(Roles *roles, const CaseSet *cases, ReviewOptions options, Digest *key,
                       Error *err)
{
    AUTO(Submissions) known = {0};
    Hash hash = hash_start();

    hash_field(&hash, str("review"));
    hash_number(&hash, 2 * options.diagnosis + options.examples);
    if (roles->problem->described)
        hash_field(&hash, str(roles->problem->described->description->text));
    if (!cases_key_all(roles, cases, err) || !catalogue_find(&known, roles, err))
        return false;
    FOR_EACH (item, &cases->cases) {
        hash_field(&hash, str(item->key.hex));
        hash_number(&hash, case_is_public(&roles->problem->groups, item->name));
    }
    for (size_t i = 0; i < ROLE_COUNT + known.count; i++) {
        const Submission *wrong = i < ROLE_COUNT ? NULL : &known.items[i - ROLE_COUNT];
        AUTO(Source) source = {0};
        if (!wrong && !problem_has(roles->problem, i))
            continue;
        if (!(wrong
                  ? submission_source(wrong, &source, err)
                  : source_gather(&source, roles->host->config, &roles->problem->programs[i], err)))
            return false;
        Digest text = source_digest(&source);
        hash_field(&hash, str(text.hex));
        hash_field(&hash, str(source.given_name));
    }
    *key = hash_finish(&hash);
    return true;
}

static bool review_failures(Roles *roles, const CaseSet *cases, Assessments *assessments,
                            ReviewOptions options, Error *err)
{
    Digest key;

    if (!review_key(roles, cases, options, &key, err))
        return false;
    FOR_EACH (graded, assessments) {
        AUTO(Text) path = options.resume && graded->result.failed_case != NO_CASE
                              ? journal_path(roles, &graded->program)
                              : NULL;
        AUTO(Json) lines = path ? journal_read(path) : NULL;
        graded->feedback.is_recalled = json_object_get(lines, key.hex);
        if (graded->feedback.is_recalled)
            feedback_load(&graded->feedback, json_object_get(lines, key.hex));
    }
    if (options.diagnosis) {
        if (!diagnose(roles, cases, NULL, assessments, err))
            return false;
        behaviours_name(assessments, &roles->problem->hints);
        behaviours_mark(assessments);
    }
    if (!examples_find(roles, cases, assessments, options.examples, err))
        return false;
    FOR_EACH (graded, assessments) {
        if (graded->result.failed_case == NO_CASE || graded->feedback.is_recalled ||
            graded->result.fault)
            continue;
        AUTO(Text) path = journal_path(roles, &graded->program);
        AUTO(Buf) line = {0};
        journal_add(&line, key.hex, feedback_store(&graded->feedback, json_object()));
        journal_write(path, buf_view(&line));
    }
    return true;
}

bool review(Roles *roles, const CaseSet *cases, Assessments *assessments, ReviewOptions options,
            Error *err)
{
    bool needed = false;

    FOR_EACH (graded, assessments)
        needed |= graded->result.failed_case != NO_CASE && (options.diagnosis || options.examples);
    if (needed && !review_failures(roles, cases, assessments, options, err)) {
        if (interrupt_pending())
            return false;
        host_warn(roles->host, "diagnoses or examples are missing: %s", err->message);
    }
    return true;
}
