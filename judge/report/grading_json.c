#include "feedback/review.h"
#include "report/grading.h"
#include "report/json.h"
#include "results/journal.h"

#include <math.h>

static json_t *json_points(double points)
{
    return points == floor(points) && points < 1e15 ? json_integer((json_int_t)points)
                                                    : json_real(points);
}

static json_t *groups_json(const Problem *problem)
{
    json_t *groups = json_array();

    FOR_EACH (group, &problem->groups)
        json_array_append_new(groups, json_pack("{sososssbso}", "name", json_text(group->name),
                                                "points", json_points(group->points), "scoring",
                                                group->per_case ? "each" : "all", "public",
                                                group->public, "cases", json_texts(&group->cases)));
    return groups;
}

json_t *grading_header_json(const Grading *grading)
{
    const Problem *problem = grading->problem;
    json_t *result = result_json(problem, NULL);

    json_put(result, "sandbox", json_texts(grading->layers));
    json_put(result, "time_limit_ms", json_milliseconds(problem->limits.time));
    json_put(result, "memory_limit_kib", json_integer(problem->limits.memory / KIB));
    json_put(result, "max_score", json_points(scheme_most(grading->scheme)));
    json_put(result, "groups", groups_json(problem));
    return result;
}

json_t *grading_submission_json(const Grading *grading, const Submission *submission)
{
    const Student *student = &submission->student;
    json_t *object = json_object(), *points = json_object();

    json_put(object, "path", json_text(submission->path));
    json_put(object, "student",
             student->id ? json_pack("{soso}", "name", json_text(student->name), "id",
                                     json_text(student->id))
                         : json_null());
    json_put(object, "late", json_boolean(student->late));
    json_put(object, "language",
             json_text(submission->language ? submission->language->name : NULL));
    json_put(object, "verdict", json_text(verdict_code(submission->verdict)));
    json_put(object, "passed", json_integer((json_int_t)submission->passed));
    json_put(object, "total", json_integer((json_int_t)grading->cases->cases.count));
    json_put(object, "score", json_points(scheme_score(grading->scheme, submission->outcomes)));
    for (size_t i = 0; i < grading->problem->groups.count; i++)
        json_put(points, grading->problem->groups.items[i].name,
                 json_points(scheme_group_points(grading->scheme, i, submission->outcomes)));
    json_put(object, "points", points);
    review_put_json(object, submission);
    json_put(object, "message", json_bytes(str(submission->message)));
    json_put(object, "notes", json_texts(&submission->notes));
    if (submission->language)
        json_put(
            object, "time_limit_ms",
            json_milliseconds(limits_for(grading->problem->limits, submission->language).time));
    if (submission->failed_case != NO_CASE)
        json_put(object, "failure",
                 json_pack("{sosososo}", "case",
                           json_text(grading->cases->cases.items[submission->failed_case].name),
                           "input", json_text(submission->input), "expected",
                           json_text(submission->expected), "output",
                           json_text(submission->output)));
    if (submission->explanation)
        json_put(object, "explanation", json_text(submission->explanation));
    if (submission->fault)
        json_put(object, "fault", json_text(submission->fault));
    return object;
}

/* What `merge` needs beyond an ordinary result. */
static json_t *shard_json(const Grading *grading)
{
    json_t *names = json_array();

    FOR_EACH (item, &grading->cases->cases)
        json_array_append_new(names, json_text(item->name));
    return json_pack("{sIsIsssososo}", "index", (json_int_t)grading->shard.index, "count",
                     (json_int_t)grading->shard.count, "run", grading->shard.run.hex, "noun",
                     json_text(grading->problem->noun), "command", json_text(grading->command),
                     "cases", names);
}

void grading_write_json(FILE *out, const Grading *grading)
{
    json_t *result = grading_header_json(grading);
    JsonStream stream = {.out = out};

    if (grading->shard.count)
        json_put(result, "shard", shard_json(grading));
    json_open(&stream, result, "submissions");
    FOR_EACH (submission, grading->submissions) {
        json_t *object = grading_submission_json(grading, submission);
        if (grading->shard.count)
            json_put(object, "shard",
                     json_pack("{sIso}", "order", (json_int_t)submission->order, "prefix",
                               json_text(submission->student.prefix)));
        json_open(&stream, object, "cases");
        for (size_t i = 0; i < grading->cases->cases.count; i++) {
            AUTO(Json) outcome = outcome_json(&submission->outcomes[i]);
            json_t *item =
                json_pack("{so}", "name", json_text(grading->cases->cases.items[i].name));
            json_object_update(item, outcome);
            json_item(&stream, item);
        }
        json_close(&stream);
    }
    json_close(&stream);
}
