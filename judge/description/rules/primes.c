#include "description/rules/primes.h"

#include "base/memory.h"

typedef unsigned __int128 Product;

/* Arithmetic modulo an odd number in Montgomery's form, which needs no division. */
typedef struct {
    uint64_t modulus, inverse, one;
} Ring;

static inline uint64_t multiply(const Ring *ring, uint64_t a, uint64_t b)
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

/* The same test to the base 2, where adding takes the place of multiplying by the base. */
static bool passes_with_two(const Ring *ring)
{
    uint64_t less = ring->modulus - 1, power = ring->one;
    int twos = __builtin_ctzll(less);

    for (int bit = 63 - __builtin_clzll(less); bit >= twos; bit--) {
        power = multiply(ring, power, power) << (less >> bit & 1);
        power = MIN(power, power - ring->modulus);
    }
    if (power == ring->one)
        return true;
    while (power != ring->modulus - ring->one && --twos)
        power = multiply(ring, power, power);
    return twos;
}

/* Modulo 2^64. */
static uint64_t inverse_of(uint64_t odd)
{
    uint64_t inverse = odd;

    for (int step = 0; step < 5; step++) /* Each doubles the bits that are right. */
        inverse *= 2 - odd * inverse;
    return inverse;
}

static Ring ring_of(uint64_t odd)
{
    return (Ring){odd, inverse_of(odd), -odd % odd};
}

/* The least odd prime factor among the first few, or 0. Multiplying by a prime's inverse divides
 * its multiples exactly, and so sends all other numbers past the greatest quotient. */
static uint64_t small_factor(uint64_t number)
{
    static struct {
        uint64_t prime, inverse, most;
    } divisors[64];
    static size_t count;

    for (uint64_t odd = 3; count < COUNT(divisors); odd += 2) {
        size_t i = 0;
        while (i < count && odd % divisors[i].prime)
            i++;
        if (i == count)
            divisors[count++] = (typeof(*divisors)){odd, inverse_of(odd), UINT64_MAX / odd};
    }
    for (size_t i = 0; i < COUNT(divisors); i++)
        if (number * divisors[i].inverse <= divisors[i].most)
            return divisors[i].prime;
    return 0;
}

bool is_strong_probable_prime(int64_t number, int64_t base)
{
    const Ring ring = ring_of((uint64_t)number);

    return base % number && passes(&ring, &(uint64_t){(uint64_t)base}, 1);
}

/* For an odd number that has no small factor. */
static bool passes_all(uint64_t number)
{
    /* With 2, these bases leave no composite number below 2^32, and none below 2^64. */
    static const uint64_t for_32_bits[] = {7, 61},
                          for_64_bits[] = {325, 9375, 28178, 450775, 9780504, 1795265022};
    const Ring ring = ring_of(number);

    return passes_with_two(&ring) &&
           (number >> 32 ? passes(&ring, for_64_bits, COUNT(for_64_bits))
                         : passes(&ring, for_32_bits, COUNT(for_32_bits)));
}

/* `slots` hold two primes that were found before. */
static bool test_prime(int64_t value, uint64_t slots[2])
{
    uint64_t number = (uint64_t)value;

    if (value < 3 || value % 2 == 0)
        return value == 2;
    uint64_t factor = small_factor(number);
    if (factor)
        return factor == number;
    if (slots[0] == number || slots[1] == number)
        return true;
    if (!passes_all(number))
        return false;
    slots[1] = slots[0];
    slots[0] = number;
    return true;
}

bool is_prime(int64_t value)
{
    /* A value is tested several times on its way into an input. */
    static uint64_t known[1 << 18][2];

    return test_prime(value, known[(uint64_t)value / 2 % COUNT(known)]);
}

bool is_prime_in_passing(int64_t value)
{
    static uint64_t known[1 << 10][2];

    return test_prime(value, known[(uint64_t)value / 2 % COUNT(known)]);
}
