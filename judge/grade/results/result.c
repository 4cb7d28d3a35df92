#include "grade/results/result.h"

Outcome result_peak(const SubmissionResult *result)
{
    Outcome peak = {.verdict = result->verdict};

    for (size_t i = 0; i < result->case_count; i++) {
        peak.cpu = MAX(peak.cpu, result->outcomes[i].cpu);
        peak.wall = MAX(peak.wall, result->outcomes[i].wall);
        peak.memory_kib = MAX(peak.memory_kib, result->outcomes[i].memory_kib);
    }
    return peak;
}

void result_store(const SubmissionResult *result, const Scheme *scheme, json_t *object)
{
    json_t *points = json_object();

    json_put(object, "language", json_text(result->language));
    json_put(object, "verdict", json_text(verdict_code(result->verdict)));
    json_put(object, "passed", json_integer((json_int_t)result->passed));
    json_put(object, "total", json_integer((json_int_t)result->case_count));
    json_put(object, "score", json_amount(scheme_score(scheme, result->outcomes)));
    for (size_t i = 0; i < scheme->groups.count; i++)
        json_put(points, scheme->groups.items[i].name,
                 json_amount(scheme_group_points(scheme, i, result->outcomes)));
    json_put(object, "points", points);
    json_put(object, "message", json_bytes(str(result->message)));
    if (result->team_message)
        json_put(object, "team_message", json_text(result->team_message));
    if (result->language)
        json_put(object, "time_limit_ms", json_milliseconds(result->time_limit));
    if (result->failed_case != NO_CASE)
        json_put(object, "failure",
                 json_pack("{sosososo}", "case",
                           json_text(scheme->cases.items[result->failed_case]), "input",
                           json_text(result->input), "expected", json_text(result->expected),
                           "output", json_text(result->output)));
    if (result->fault)
        json_put(object, "fault", json_text(result->fault));
}
json_t *result_store_failures(const SubmissionResult *result)
{
    json_t *list = json_array();

    FOR_EACH (failure, &result->failures)
        json_array_append_new(list, json_pack("{sIsosososo}", "case", (json_int_t)failure->index,
                                              "message", json_text(failure->message),
                                              "team_message", json_text(failure->team_message),
                                              "expected", json_text(failure->expected), "output",
                                              json_text(failure->printed)));
    return list;
}

const CaseFailure *result_failure(const SubmissionResult *result, size_t index)
{
    FOR_EACH (failure, &result->failures)
        if (failure->index == index)
            return failure;
    return NULL;
}

/* The first release's shards have the first failure alone. */
static bool load_failures(SubmissionResult *result, const json_t *list)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        PUSH(&result->failures, (CaseFailure){(size_t)json_amount_at(item, "case"),
                                              str_copy(str(json_text_at(item, "message"))),
                                              json_copy_at(item, "team_message"),
                                              str_copy(str(json_text_at(item, "expected"))),
                                              str_copy(str(json_text_at(item, "output")))});
        if (result->failures.items[i].index >= result->case_count)
            return false;
    }
    if (!result->failures.count)
        PUSH(&result->failures,
             (CaseFailure){result->failed_case, text_copy(result->message),
                           text_copy(result->team_message), text_copy(result->expected),
                           text_copy(result->output)});
    return result->failures.items[0].index == result->failed_case;
}

bool result_load(SubmissionResult *result, const Scheme *scheme, const json_t *object)
{
    const json_t *failure = json_object_get(object, "failure"),
                 *cases = json_object_get(object, "cases");

    *result = (SubmissionResult){VERDICT_NONE,
                                 json_copy_at(object, "message"),
                                 json_copy_at(object, "team_message"),
                                 json_copy_at(object, "fault"),
                                 json_copy_at(object, "language"),
                                 json_time_at(object, "time_limit_ms"),
                                 allocate(scheme->cases.count, sizeof(Outcome)),
                                 scheme->cases.count,
                                 0,
                                 NO_CASE,
                                 json_copy_at(failure, "input"),
                                 json_copy_at(failure, "expected"),
                                 json_copy_at(failure, "output"),
                                 {0}};
    for (size_t i = 0; i < result->case_count; i++) {
        if (!outcome_load(&result->outcomes[i], json_array_get(cases, i)))
            return false;
        result->passed += result->outcomes[i].verdict == VERDICT_AC;
        if (verdict_fails(result->outcomes[i].verdict))
            result->failed_case = MIN(result->failed_case, i);
    }
    if (!verdict_of_code(json_text_at(object, "verdict"), &result->verdict) || !result->message ||
        json_array_size(cases) != result->case_count)
        return false;
    if (result->failed_case != NO_CASE)
        return result->verdict == result->outcomes[result->failed_case].verdict && result->input &&
               result->expected && result->output &&
               load_failures(result, json_object_get(object, "failures"));
    return result->verdict == VERDICT_AC
               ? result->passed == result->case_count
               : result->verdict == VERDICT_CE || result->verdict == VERDICT_JE;
}
void case_failure_free(CaseFailure *failure)
{
    free(failure->message);
    free(failure->team_message);
    free(failure->expected);
    free(failure->printed);
}

void result_free(SubmissionResult *result)
{
    void *parts[] = {result->message, result->fault,    result->language, result->outcomes,
                     result->input,   result->expected, result->output,   result->team_message};

    for (size_t i = 0; i < COUNT(parts); i++)
        free(parts[i]);
    FOR_EACH (failure, &result->failures)
        case_failure_free(failure);
    free(result->failures.items);
}
