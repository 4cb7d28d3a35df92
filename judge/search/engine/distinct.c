/* A Bloom filter's only error is to take a new hash for a known one, so what it lets through is
 * never too many, and at first exact. It fills up at about a million. From there on, a HyperLogLog
 * estimate is the greater count, less a margin of six times its standard error. */
#include "search/engine/distinct.h"

#include "description/arithmetic.h"

enum { FILTER_BITS = 1 << 23, PROBES = 3 };
/* The standard error is then 0.8%. Below the least count, the estimate is biased upwards. */
enum { REGISTER_BITS = 14, REGISTERS = 1 << REGISTER_BITS, LEAST_ESTIMATED = 8 * REGISTERS };
#define MARGIN 0.95
#define BIAS 0.7213

typedef struct {
    int64_t filtered;
    uint8_t
        ranks[REGISTERS]; /* The most leading zeros, plus 1, among the hashes that went there. */
    double weight;        /* The sum of 2 to the minus each rank. */
} Counter;

struct Distinct {
    uint8_t filter[FILTER_BITS / 8];
    Counter counters[DISTINCT_KINDS];
};

Distinct *distinct_new(void)
{
    Distinct *self = allocate(1, sizeof *self);

    for (size_t i = 0; i < COUNT(self->counters); i++)
        self->counters[i].weight = REGISTERS;
    return self;
}

static bool passes_filter(Distinct *self, uint64_t hash)
{
    bool is_new = false;

    for (int probe = 0; probe < PROBES; probe++) {
        uint64_t bit = hash_step(hash, probe) % FILTER_BITS;
        is_new |= !(self->filter[bit / 8] >> bit % 8 & 1);
        self->filter[bit / 8] |= (uint8_t)(1U << bit % 8);
    }
    return is_new;
}

static double estimate_with(Counter *counter, uint64_t hash)
{
    uint8_t *known = &counter->ranks[hash % REGISTERS];
    int rank = 1 + __builtin_clzll(hash | REGISTERS);

    if (rank > *known) {
        counter->weight += 1 / (double)(UINT64_C(1) << rank) - 1 / (double)(UINT64_C(1) << *known);
        *known = (uint8_t)rank;
    }
    return BIAS * REGISTERS * REGISTERS / counter->weight;
}

int64_t distinct_add(Distinct *self, unsigned kind, uint64_t hash)
{
    Counter *counter = &self->counters[kind];
    uint64_t mixed = hash_step(hash * DISTINCT_KINDS, kind);
    int64_t estimate = (int64_t)(MARGIN * estimate_with(counter, mixed));

    counter->filtered += passes_filter(self, mixed);
    return estimate < LEAST_ESTIMATED ? counter->filtered : MAX(counter->filtered, estimate);
}
