#include "description/rules/number_class.h"

#include "description/rules/primes.h"

static Wide prime_at_least(Wide value)
{
    value = MAX(value, 2);
    while (value <= INT64_MAX && !is_prime((int64_t)value))
        value++;
    return value;
}

static Wide prime_at_most(Wide value)
{
    while (value >= 2 && value <= INT64_MAX && !is_prime((int64_t)value))
        value--;
    return value < 2 ? -UNBOUNDED : value;
}

static bool is_power_of_two(int64_t value)
{
    return value > 0 && !(value & (value - 1));
}

static Wide power_at_most(Wide value)
{
    if (value < 1 || value > INT64_MAX)
        return value < 1 ? -UNBOUNDED : value;
    return (Wide)1 << (63 - __builtin_clzll((uint64_t)value));
}

static Wide power_at_least(Wide value)
{
    return value <= 1 ? 1 : value > INT64_MAX ? value : 2 * power_at_most(value - 1);
}

const NumberClass PRIMES = {prime_at_least, prime_at_most, is_prime, "is not a prime, against"},
                  POWERS_OF_TWO = {power_at_least, power_at_most, is_power_of_two,
                                   "is not a power of two, against"};

Wide number_class_nearest(const NumberClass *number_class, Wide value, Interval range)
{
    Wide found = number_class->at_most(MIN(value, range.high));

    found = found >= range.low ? found : number_class->at_least(range.low);
    return found <= range.high ? found : value;
}
