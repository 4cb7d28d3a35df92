/* The sets of numbers that are too large to list, such as the primes. A variable may be kept to
 * one.
 */
#pragma once

#include "description/model.h"

/* The member nearest to a value on one side: beyond 64 bits if the value is, or if there is none.
 */
typedef struct NumberClass {
    Wide (*at_least)(Wide value);
    Wide (*at_most)(Wide value);
    bool (*has)(int64_t value);
    const char *complaint; /* As a PropertyCheck gives it. */
} NumberClass;

extern const NumberClass PRIMES, POWERS_OF_TWO;

/* The greatest member of the range up to the value, or else the least. The value itself if
 * the range has none. */
Wide number_class_nearest(const NumberClass *number_class, Wide value, Interval range);

/* As far as its set and its class go. */
static inline bool variable_allows(const Variable *variable, Wide value)
{
    return (!variable->members.count || numbers_contain(&variable->members, value)) &&
           (!variable->number_class || variable->number_class->has((int64_t)value));
}
