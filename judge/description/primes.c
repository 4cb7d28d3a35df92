#include "description/primes.h"

#include "base/memory.h"

typedef unsigned __int128 Product;

/* Arithmetic modulo an odd number in Montgomery's form, which needs no division. */
typedef struct {
    uint64_t modulus, inverse, one;
} Ring;

static uint64_t multiply(const Ring *ring, uint64_t a, uint64_t b)
{
    Product product = (Product)a * b;
    uint64_t high = (uint64_t)(product >> 64), factor = (uint64_t)product * ring->inverse,
             excess = (uint64_t)((Product)factor * ring->modulus >> 64);

    return high - excess + (high < excess ? ring->modulus : 0);
}

/* Miller and Rabin's test. The bases go side by side, so that their products overlap in time. */
static bool passes(const Ring *ring, const uint64_t *bases, int count)
{
    enum { MOST_BASES = 6 };
    uint64_t less = ring->modulus - 1, minus_one = ring->modulus - ring->one;
    uint64_t base[MOST_BASES], power[MOST_BASES];
    int twos = __builtin_ctzll(less);

    for (int i = 0; i < count; i++)
        power[i] = base[i] = (uint64_t)((Product)bases[i] * ring->one % ring->modulus);
    for (int bit = 62 - __builtin_clzll(less); bit >= twos; bit--) {
        for (int i = 0; i < count; i++)
            power[i] = multiply(ring, power[i], power[i]);
        for (int i = 0; i < count && (less >> bit & 1); i++)
            power[i] = multiply(ring, power[i], base[i]);
    }
    for (int i = 0; i < count; i++) {
        bool is_fine = !base[i] || power[i] == ring->one;
        for (int left = twos; left-- && !is_fine; power[i] = multiply(ring, power[i], power[i]))
            is_fine = power[i] == minus_one;
        if (!is_fine)
            return false;
    }
    return true;
}

static Ring ring_of(uint64_t odd)
{
    Ring ring = {odd, odd, -odd % odd};

    for (int step = 0; step < 5; step++) /* Each doubles the bits that are right. */
        ring.inverse *= 2 - odd * ring.inverse;
    return ring;
}

bool is_strong_probable_prime(int64_t number, int64_t base)
{
    const Ring ring = ring_of((uint64_t)number);

    return base % number && passes(&ring, &(uint64_t){(uint64_t)base}, 1);
}

bool is_prime(int64_t value)
{
    /* With 2, these bases leave no composite number below 2^32, and none below 2^64. */
    static const uint64_t two[] = {2}, for_32_bits[] = {7, 61},
                          for_64_bits[] = {325, 9375, 28178, 450775, 9780504, 1795265022};
    static const uint64_t small[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47};
    /* A value is tested several times on its way into an input. */
    static uint64_t known[1 << 19];
    uint64_t number = (uint64_t)value;

    if (value < 2)
        return false;
#pragma GCC unroll 16
    for (size_t i = 0; i < COUNT(small); i++)
        if (number % small[i] == 0)
            return number == small[i];
    uint64_t *slot = &known[number / 2 % COUNT(known)];
    if (number < 53 * 53 || *slot == number)
        return true;
    const Ring ring = ring_of(number);
    if (!passes(&ring, two, 1) || !(number >> 32 ? passes(&ring, for_64_bits, COUNT(for_64_bits))
                                                 : passes(&ring, for_32_bits, COUNT(for_32_bits))))
        return false;
    *slot = number;
    return true;
}
