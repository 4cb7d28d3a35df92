#include "workspace/config/values.h"

#include "base/clock.h"

#include <math.h>
#include <strings.h>

typedef struct {
    const char *name;
    int64_t worth;
} Unit;

static size_t skip_digits(Str text, size_t at)
{
    while (at < text.length && is_digit(text.data[at]))
        at++;
    return at;
}

static size_t skip_one_of(Str text, size_t at, char first, char second)
{
    return at + (at < text.length && (text.data[at] == first || text.data[at] == second));
}

/* The length of the decimal number that starts the text, or 0. */
static size_t decimal_length(Str text)
{
    size_t start = skip_one_of(text, 0, '+', '-'), point = skip_digits(text, start);
    size_t fraction = skip_one_of(text, point, '.', '.'), end = skip_digits(text, fraction);

    if (point == start && end == fraction)
        return 0;
    size_t marked = skip_one_of(text, end, 'e', 'E'),
           exponent = skip_one_of(text, marked, '+', '-');
    size_t last = skip_digits(text, exponent);
    return marked > end && last > exponent ? last : end;
}

bool is_decimal(Str text)
{
    return text.length && decimal_length(text) == text.length;
}

bool parse_decimal(Str text, double *value)
{
    if (!is_decimal(text))
        return false;
    AUTO(Text) copy = str_copy(text);
    *value = strtod(copy, NULL);
    return isfinite(*value);
}

static bool parse_amount(Str text, const Unit *units, int64_t least, int64_t most, int64_t *amount)
{
    double number;

    text = str_trim(text);
    size_t length = decimal_length(text);
    Str name = str_trim(str_skip(text, length));
    if (!parse_decimal(str_head(text, length), &number))
        return false;
    for (const Unit *unit = units; unit->name; unit++) {
        if (strlen(unit->name) != name.length ||
            (name.length && strncasecmp(unit->name, name.data, name.length) != 0))
            continue;
        number = round(number * (double)unit->worth);
        if (number < (double)least || number > (double)most)
            return false;
        *amount = (int64_t)number;
        return true;
    }
    return false;
}

bool parse_duration(Str text, int64_t *time)
{
    static const Unit units[] = {{"", SECOND},
                                 {"s", SECOND},
                                 {"ms", MILLISECOND},
                                 {"m", 60 * SECOND},
                                 {"min", 60 * SECOND},
                                 {"h", 3600 * SECOND},
                                 {0}};
    return parse_amount(text, units, MILLISECOND, SECOND * 3600 * 24 * 30, time);
}

bool parse_bytes(Str text, int64_t *bytes)
{
    static const Unit units[] = {
        {"", MIB},         {"b", 1},           {"k", KIB},          {"kb", KIB},
        {"kib", KIB},      {"m", MIB},         {"mb", MIB},         {"mib", MIB},
        {"g", 1024 * MIB}, {"gb", 1024 * MIB}, {"gib", 1024 * MIB}, {0}};
    return parse_amount(text, units, 1, MIB * MIB, bytes);
}

char *format_duration(int64_t time)
{
    if (time < 10 * MILLISECOND)
        return text_format("%.2g ms", to_milliseconds(time));
    if (time < SECOND)
        return text_format("%.0f ms", to_milliseconds(time));
    return text_format(time < 100 * SECOND ? "%.3g s" : "%.0f s", to_seconds(time));
}

char *format_bytes(int64_t bytes)
{
    if (bytes < KIB)
        return text_format("%d bytes", (int)bytes);
    double amount = (double)bytes / (double)(bytes < MIB ? KIB : MIB);
    return text_format(amount < 10 ? "%.2g %s" : "%.0f %s", amount, bytes < MIB ? "KiB" : "MiB");
}

bool parse_status(Str text, int *status)
{
    bool is_any = text.length == strlen("any") && !strncasecmp(text.data, "any", text.length);
    int64_t number = STATUS_ANY;
    bool is_status = is_any || (str_to_int(text, &number) && number >= 0 && number <= UINT8_MAX);

    *status = is_status ? (int)number : 0;
    return is_status;
}
