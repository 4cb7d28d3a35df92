#include "fuzz/targets.h"

#include "base/clock.h"
#include "workspace/config/config.h"
#include "workspace/config/values.h"

#include <math.h>

int fuzz_config(const uint8_t *data, size_t size)
{
    Str text = {(const char *)data, size};
    AUTO(Config) config = {0};
    int64_t amount;
    double number;
    Error err;

    HOLDS(!parse_duration(text, &amount) || amount >= MILLISECOND);
    HOLDS(!parse_bytes(text, &amount) || amount > 0);
    HOLDS(!parse_decimal(text, &number) || isfinite(number));
    if (!config_parse(&config, text, ".", &err)) {
        HOLDS(err.kind == ERROR_USAGE && text_starts_with(err.message, "config.yaml:"));
        HOLDS(is_digit(err.message[strlen("config.yaml:")]));
        return 0;
    }
    FOR_EACH (problem, &config.problems)
        HOLDS(problem->limits.time > 0 && problem->limits.memory > 0 &&
              !strchr(problem->name, '/'));
    return 0;
}
