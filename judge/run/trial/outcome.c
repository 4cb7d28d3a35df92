#include "run/trial/outcome.h"

#include "base/json.h"
#include "base/memory.h"

json_t *outcome_store(const Outcome *outcome, json_t *object)
{
    json_put(object, "verdict", json_text(verdict_code(outcome->verdict)));
    json_put(object, "cpu_ms", json_milliseconds(outcome->cpu));
    json_put(object, "wall_ms", json_milliseconds(outcome->wall));
    json_put(object, "memory_kib", json_integer(outcome->memory_kib));
    if (outcome->score != (outcome->verdict == VERDICT_AC))
        json_put(object, "score", json_real(outcome->score));
    return object;
}

bool outcome_load(Outcome *outcome, const json_t *object)
{
    *outcome =
        (Outcome){.memory_kib = (int32_t)MIN(json_amount_at(object, "memory_kib"), INT32_MAX),
                  .cpu = json_time_at(object, "cpu_ms"),
                  .wall = json_time_at(object, "wall_ms")};
    bool known = verdict_of_code(json_text_at(object, "verdict"), &outcome->verdict);

    outcome->score = json_object_get(object, "score") ? json_amount_at(object, "score")
                                                      : outcome->verdict == VERDICT_AC;
    return known;
}
