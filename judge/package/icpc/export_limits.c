#include "package/icpc/export_limits.h"

#include "base/clock.h"
#include "package/imported.h"
#include "workspace/config/values.h"

#include <math.h>

/* Its key in the legacy format, and its key under `time_multipliers` in the other. */
typedef struct {
    const char *legacy, *current;
} Multiplier;

static const Multiplier TO_LIMIT = {"time_multiplier", "ac_to_time_limit"},
                        TO_TIMEOUT = {"time_safety_margin", "time_limit_to_tle"};

static const Node *kept_limits(const Export *export)
{
    return node_get(export->roles->problem->package.about, "limits");
}

/* 0 if there is none. */
static double kept_number(const Node *map, const char *key)
{
    const Node *node = node_get(map, key);
    double value;

    return node && parse_decimal(str(node->text), &value) && value > 0 && value < 1e6 ? value : 0;
}

static double kept_multiplier(const Export *export, Multiplier keys)
{
    double value = kept_number(node_get(kept_limits(export), "time_multipliers"), keys.current);

    return value > 0 ? value : kept_number(kept_limits(export), keys.legacy);
}

static void put_multiplier(const Export *export, json_t *limits, Multiplier keys, double value)
{
    if (value <= 0)
        return;
    if (export->legacy) {
        json_put(limits, keys.legacy, json_real(value));
        return;
    }
    if (!json_object_get(limits, "time_multipliers"))
        json_put(limits, "time_multipliers", json_object());
    json_put(json_object_get(limits, "time_multipliers"), keys.current, json_real(value));
}

double export_timeout_margin(const Export *export)
{
    double kept = kept_multiplier(export, TO_TIMEOUT), usual = export->legacy ? 2 : 1.5;

    return kept > 0 ? kept : usual;
}

static void put_multipliers(Export *export, const TimeMargins *margins, json_t *limits)
{
    double to_limit = kept_multiplier(export, TO_LIMIT);

    if (to_limit * (double)margins->slowest > (double)margins->limit) {
        LEAVE_OUT(export,
                  "the imported time multiplier of %g is left out: the time limit is less than "
                  "that many times the slowest run here",
                  to_limit);
        to_limit = 0;
    }
    /* verifyproblem derives its own limit, which this keeps near ours. */
    if (to_limit <= 0 && export->legacy && 5 * margins->slowest > margins->limit)
        to_limit = 2;
    put_multiplier(export, limits, TO_LIMIT, to_limit);
    put_multiplier(export, limits, TO_TIMEOUT,
                   margins->is_narrow ? 1 : kept_multiplier(export, TO_TIMEOUT));
}

static void put_time_limit(Export *export, int64_t limit, json_t *limits)
{
    double kept = kept_number(kept_limits(export), "time_resolution"),
           usual = limit % SECOND ? 0.001 : 1;
    int64_t step = llround(kept * SECOND);
    bool fits = step && limit % step == 0;

    if (kept > 0 && (export->legacy ? kept != usual : !fits))
        LEAVE_OUT(export, "the imported `time_resolution` is left out: %s",
                  export->legacy ? "the legacy format has none"
                                 : "the time limit is no multiple of it");
    if (export->legacy)
        return;
    json_put(limits, "time_limit", json_real(to_seconds(limit)));
    json_put(limits, "time_resolution", json_real(fits ? kept : usual));
}

json_t *export_limits(Export *export, const TimeMargins *margins)
{
    const int64_t usual_validation_time = 60 * SECOND;
    const Problem *problem = export->roles->problem;
    json_t *limits =
        json_pack("{sIsI}", "memory", (json_int_t)((problem->limits.memory + MIB - 1) / MIB),
                  "output", (json_int_t)((problem->limits.output + MIB - 1) / MIB));

    if (problem->passes)
        json_put(limits, "validation_passes", json_integer(problem->passes));
    if (problem->role_time_limit > usual_validation_time ||
        node_get(kept_limits(export), "validation_time"))
        json_put(limits, "validation_time",
                 json_integer((problem->role_time_limit + SECOND - 1) / SECOND));
    put_multipliers(export, margins, limits);
    put_time_limit(export, margins->limit, limits);
    return limits;
}
