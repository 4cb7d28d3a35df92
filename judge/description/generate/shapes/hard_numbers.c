#include "description/generate/shapes/hard_numbers.h"

#include "description/arithmetic.h"
#include "description/rules/primes.h"

#include <math.h>

/* Candidates in one search. They bound its time to about a millisecond. */
enum { MOST_CANDIDATES = 20000 };

static const int SMALL_PRIMES[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53};

int64_t whole_root(Wide value, int degree)
{
    if (value < 1)
        return 0;
    Wide root = (Wide)powl((long double)value, 1.0L / degree) + 2;
    while (wide_power(root, degree) > value)
        root--;
    return (int64_t)root;
}

int64_t draw_usual_modulus(KitRandom *random, Wide most)
{
    static const int64_t moduli[] = {LEAST_USUAL_MODULUS, 1000000007, 1000000009};
    static const int weights[] = {5, 5, 1};
    int count = COUNT(moduli);

    while (count > 1 && moduli[count - 1] > most)
        count--;
    return moduli[kit_weighted(random, weights, count)];
}

/* The range's top, or somewhere in its upper half, or a number of fewer digits. */
static int64_t draw_ceiling(KitRandom *random, Interval range)
{
    /* There must be room below it for what is looked for. */
    Wide least = MIN(2 * range.low, (range.low + range.high) / 2);
    int64_t high = (int64_t)MAX(range.high, 1), low = (int64_t)MAX(least, 1);

    if (kit_chance(random, 50))
        return high;
    return kit_chance(random, 60) ? kit_between64(random, MAX(low, high / 2), high)
                                  : kit_log_between(random, low, high);
}

/* 2 if there is none. */
static int64_t prime_up_to(int64_t value)
{
    while (value > 2 && !is_prime_in_passing(value))
        value--;
    return MAX(value, 2);
}

Wide draw_perfect_power(KitRandom *random, Interval range)
{
    static const int degrees[] = {2, 2, 2, 3, 3, 4, 5};
    int degree = degrees[kit_between(random, 0, COUNT(degrees) - 1)];
    Wide power = wide_power(whole_root(draw_ceiling(random, range), degree), degree);
    Wide near = power + kit_between(random, -1, 1);

    return near > range.high ? power : near;
}

Wide draw_fibonacci(KitRandom *random, Interval range)
{
    Wide ceiling = draw_ceiling(random, range), before = 1, last = 1;

    while (before + last <= ceiling) {
        last += before;
        before = last - before;
    }
    return before >= range.low && kit_chance(random, 40) ? before : last;
}

Wide draw_largest_prime(KitRandom *random, Interval range)
{
    enum { NEAR = 2000 };
    Wide below = kit_chance(random, 60) ? 0 : kit_between(random, 0, NEAR);

    return prime_up_to((int64_t)(range.high - MIN(below, (range.high - range.low) / 8)));
}

Wide draw_prime_square(KitRandom *random, Interval range)
{
    Wide prime = prime_up_to(whole_root(draw_ceiling(random, range), 2));

    return prime * prime;
}

Wide draw_semiprime(KitRandom *random, Interval range)
{
    int64_t ceiling = draw_ceiling(random, range), first = prime_up_to(whole_root(ceiling, 2) - 1),
            second = prime_up_to(ceiling / first);

    return (Wide)first * second;
}

/* One of a sorted list that is within the range, most often the last. 0 if there is none. */
static int64_t draw_listed(KitRandom *random, const int64_t *list, int count, Interval range)
{
    int first = 0, last = count - 1;

    while (first < count && list[first] < range.low)
        first++;
    while (last >= 0 && list[last] > range.high)
        last--;
    if (first > last)
        return 0;
    return list[kit_chance(random, 60) ? last : kit_between(random, first, last)];
}

/* Whether each factor * k + 1 is a prime. Most are ruled out by division, which is far cheaper. */
static bool are_all_prime(const int *factors, int count, int64_t k)
{
    for (size_t p = 0; p < COUNT(SMALL_PRIMES); p++)
        for (int i = 0; i < count; i++)
            if ((factors[i] * k + 1) % SMALL_PRIMES[p] == 0 &&
                factors[i] * k + 1 != SMALL_PRIMES[p])
                return false;
    for (int i = 0; i < count; i++)
        if (!is_prime_in_passing(factors[i] * k + 1))
            return false;
    return true;
}

/* The greatest product up to the ceiling of the primes factor * k + 1, for one k. With `base`, it
 * must also be a strong pseudoprime to that. 0 if none is found. */
static int64_t find_product(const int *factors, int count, int64_t ceiling, int base)
{
    int64_t scale = 1;

    for (int i = 0; i < count; i++)
        scale *= factors[i];
    int64_t start = whole_root(ceiling / scale, count);
    for (int64_t k = start; k > MAX(0, start - MOST_CANDIDATES); k--) {
        Wide product = 1;
        for (int i = 0; i < count; i++)
            product *= factors[i] * k + 1;
        if (product <= ceiling && are_all_prime(factors, count, k) &&
            (!base || is_strong_probable_prime((int64_t)product, base)))
            return (int64_t)product;
    }
    return 0;
}

Wide draw_pseudoprime(KitRandom *random, Interval range)
{
    /* The least that fools each usual set of bases. */
    static const int64_t records[] = {
        2047,                /* 2 */
        1373653,             /* 2, 3 */
        9080191,             /* 31, 73 */
        25326001,            /* 2, 3, 5 */
        3215031751,          /* 2 to 7 */
        4759123141,          /* 2, 7, 61 */
        1122004669633,       /* 2, 13, 23, 1662803 */
        2152302898747,       /* 2 to 11 */
        3474749660383,       /* 2 to 13 */
        46856248255981,      /* 2, 3, 7, 61, 24251 */
        341550071728321,     /* 2 to 19 */
        3825123056546413051, /* 2 to 31 */
    };
    /* A product of primes p and 2p - 1 passes for about a quarter of all bases. */
    static const int factors[] = {2, 4};
    int64_t listed = draw_listed(random, records, COUNT(records), range);

    if (listed && kit_chance(random, 90))
        return listed;
    int64_t found = find_product(factors, COUNT(factors), draw_ceiling(random, range), 2);
    return found && found >= range.low ? found : listed;
}

Wide draw_carmichael(KitRandom *random, Interval range)
{
    static const int64_t least[] = {561, 1105, 1729, 2465, 2821, 6601, 8911};
    /* Chernick's form. Its three primes are too large for trial division to find. */
    static const int factors[] = {6, 12, 18};
    int64_t listed = draw_listed(random, least, COUNT(least), range),
            found = find_product(factors, COUNT(factors), draw_ceiling(random, range), 0);

    return found > least[COUNT(least) - 1] && found >= range.low ? found : listed;
}

typedef struct {
    int64_t number, divisors;
} Composite;

/* A number with more divisors than any below it has the first primes, with exponents that never
 * rise. This tries all such numbers. An exponent of 3 or more past the first few primes would make
 * one far too large, which keeps the search short. */
static void find_most_divisors(Composite start, size_t next, int most_exponent, int64_t ceiling,
                               Composite *best)
{
    enum { FIRST_FEW = 4 };
    Wide number = start.number;

    if (start.divisors > best->divisors ||
        (start.divisors == best->divisors && start.number > best->number))
        *best = start;
    for (int exponent = 1; next < COUNT(SMALL_PRIMES) && exponent <= most_exponent &&
                           (next < FIRST_FEW || exponent < 3);
         exponent++) {
        number *= SMALL_PRIMES[next];
        if (number > ceiling)
            return;
        find_most_divisors((Composite){(int64_t)number, start.divisors * (exponent + 1)}, next + 1,
                           exponent, ceiling, best);
    }
}

/* The answer is the same for every ceiling from itself up to the one that it was found for, so a
 * few answers serve most draws. */
static Composite most_divisible_up_to(int64_t ceiling)
{
    enum { MOST_TWOS = 10 };
    static struct {
        Composite best;
        int64_t ceiling;
    } known[256];
    int digits = 64 - __builtin_clzll((uint64_t)ceiling | 4);
    typeof(&*known) slot =
        &known[(4 * (size_t)digits + (size_t)(ceiling >> (digits - 3) & 3)) % COUNT(known)];

    if (ceiling > slot->ceiling || ceiling < slot->best.number) {
        *slot = (typeof(*slot)){{1, 1}, ceiling};
        find_most_divisors(slot->best, 0, MOST_TWOS, ceiling, &slot->best);
    }
    return slot->best;
}

Wide draw_highly_composite(KitRandom *random, Interval range)
{
    int64_t ceiling = draw_ceiling(random, range);
    Composite best = {1, 1};

    if (kit_chance(random, 80))
        best = most_divisible_up_to(ceiling);
    else
        for (const int *prime = SMALL_PRIMES; (Wide)best.number * *prime <= ceiling; prime++)
            best.number *= *prime;
    /* A range that starts above it gets a multiple of as much of it as fits. */
    for (size_t i = COUNT(SMALL_PRIMES); i--;)
        while (best.number % SMALL_PRIMES[i] == 0 &&
               ceiling / best.number * best.number < range.low)
            best.number /= SMALL_PRIMES[i];
    return best.number >= range.low ? best.number : ceiling / best.number * best.number;
}
