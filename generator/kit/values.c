/* Numbers within bounds. */
#include "shapes.h"

typedef __int128 Wide;

static int64_t within(Wide value, int64_t low, int64_t high)
{
    return (int64_t)GREATER(low, LESSER(value, high));
}

static uint64_t power_modulo(uint64_t base, uint64_t exponent, uint64_t modulus)
{
    unsigned __int128 result = 1, square = base;

    for (; exponent; exponent /= 2, square = square * square % modulus)
        result = exponent % 2 ? result * square % modulus : result;
    return (uint64_t)result;
}

/* Miller and Rabin's test, with bases that make it exact below 2^64. */
static bool is_prime(int64_t number)
{
    static const int64_t bases[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
    const size_t count = sizeof bases / sizeof *bases;

    for (size_t i = 0; i < count; i++)
        if (number < 2 || number % bases[i] == 0)
            return number == bases[i];
    uint64_t modulus = (uint64_t)number, less = modulus - 1;
    for (size_t i = 0; i < count && number > 37 * 37; i++) {
        int twos = __builtin_ctzll(less);
        uint64_t x = power_modulo((uint64_t)bases[i], less >> twos, modulus);
        bool passes = x == 1;
        for (; twos-- && !passes; x = power_modulo(x, 2, modulus))
            passes = x == less;
        if (!passes)
            return false;
    }
    return true;
}

static int64_t prime_up_to(int64_t value, int64_t low)
{
    while (value > GREATER(low, 2) && !is_prime(value))
        value--;
    return value;
}

/* Often the very largest, and else of any number of digits. */
static int64_t draw_magnitude(KitRandom *random, int64_t low, int64_t high)
{
    return kit_chance(random, 25) ? high : kit_log_between(random, within(0, low, high), high);
}

static Wide draw_power(KitRandom *random, int64_t low, int64_t high)
{
    Wide most = draw_magnitude(random, low, high), power = 1;
    int base = kit_chance(random, 65) ? 2 : 10;

    while (power * base <= most + 1)
        power *= base;
    return power + (kit_chance(random, 50) ? kit_between(random, -1, 1) : 0);
}

/* `centre` and `reach` are drawn once for all values, so that ties come about. */
static Wide draw_value(KitRandom *random, int shape, int64_t low, int64_t high, int64_t centre,
                       int reach)
{
    const Wide bounds[] = {low, low, (Wide)low + 1, high, high, (Wide)high - 1, 0, 1, -1};
    Wide sign = low < 0 && kit_chance(random, 40) ? -1 : 1, root;

    switch (shape) {
    case VALUES_SMALL:
    case VALUES_NARROW:
        return kit_between64(random, within((Wide)centre - reach, low, high),
                             within((Wide)centre + reach, low, high));
    case VALUES_BOUNDS:
        return bounds[kit_between(random, 0, sizeof bounds / sizeof *bounds - 1)];
    case VALUES_POWERS:
        return sign * draw_power(random, low, high);
    case VALUES_SQUARES:
        root = kit_root(draw_magnitude(random, low, high));
        return root * root + (kit_chance(random, 30) ? kit_between(random, -1, 1) : 0);
    case VALUES_PRIMES:
        if (kit_chance(random, 65))
            return prime_up_to(draw_magnitude(random, low, high), low);
        /* Products of two primes are as hard to factor. */
        root = prime_up_to(
            kit_root(kit_chance(random, 60) ? high : draw_magnitude(random, low, high)), 2);
        return root * (kit_chance(random, 60) ? root : prime_up_to((int64_t)root - 1, 2));
    case VALUES_LOG_SCALE:
        return high < 0 || sign < 0
                   ? -(Wide)kit_log_between(random, within(-(Wide)high, 0, INT64_MAX),
                                            within(-(Wide)low, 0, INT64_MAX))
                   : kit_log_between(random, GREATER(low, 0), high);
    case VALUES_MIN:
        return low;
    case VALUES_MAX:
        return high;
    default:
        return 0;
    }
}

/* libstdc++ puts a key in bucket key % count, and goes through these counts as the table grows. So
 * other keys first grow it to one count, and then multiples of that are repeated. The count is the
 * one that makes the most work. */
static void collide_in_unordered_map(int64_t *values, size_t count, int64_t low, int64_t high)
{
    static const int64_t buckets[] = {13,    29,     59,     127,    257,    541,
                                      1109,  2357,   5087,   10273,  20753,  42043,
                                      85229, 172933, 351061, 712697, 1447153};
    int64_t start = within(0, low, high), step = 1, colliding = 1, others = 0;
    Wide best = 0, room = (Wide)high - start;

    for (size_t i = 1; i < sizeof buckets / sizeof *buckets; i++) {
        int64_t many = (int64_t)LESSER(room / buckets[i] + 1, LESSER(buckets[i], (int64_t)count));
        int64_t filling = GREATER(0, buckets[i - 1] + 1 - many);
        Wide work = (Wide)many * ((int64_t)count - buckets[i - 1]);
        if (work <= best)
            continue;
        best = work;
        step = buckets[i];
        colliding = many;
        others = filling;
    }
    for (int64_t i = 0; i < (int64_t)count; i++)
        values[i] =
            within(start + (i < others ? (Wide)i + 1 : (Wide)((i - others) % colliding) * step),
                   low, high);
}

/* Python's dict tries the slots of one fixed sequence for a key. The first keys each sit in their
 * own slot of that sequence, in a table of a size that they fill by over a third; then that key is
 * repeated. */
static void collide_in_dict(int64_t *values, size_t count, int64_t low, int64_t high)
{
    int64_t key = within(1, low, high);
    uint64_t slots = 8, slot = (uint64_t)key, perturbation = (uint64_t)key;

    while (slots < count && (Wide)key + 2 * slots <= high)
        slots *= 2;
    size_t filled = GREATER(slots / 3 + 2, LESSER(count / 2, 2 * slots / 3 - 2));
    for (size_t i = 0; i < count; i++) {
        uint64_t above = (slot - (uint64_t)key) & (slots - 1);
        values[i] = i < filled ? within((Wide)key + (above ? above : slots), low, high) : key;
        perturbation >>= 5;
        slot = 5 * slot + 1 + perturbation;
    }
}

void kit_values(KitRandom *random, const char *shape, int64_t *values, size_t count, int64_t low,
                int64_t high)
{
    /* Finding a prime is slow, so those of a long array are repeated. */
    enum { MOST_PRIMES = 200 };
    static const int reaches[] = {1, 1, 2, 3, 5, 10, 10, 30, 100};
    int number = kit_shape_number(random, KIT_VALUES, shape);
    int reach = reaches[kit_between(random, 0, number == VALUES_NARROW ? 3 : 8)];
    int64_t centre = within(0, low, high);

    if (number == VALUES_NARROW)
        centre = kit_chance(random, 30) ? high : kit_between64(random, low, high);
    if (number == VALUES_ANTI_UNORDERED_MAP)
        collide_in_unordered_map(values, count, low, high);
    else if (number == VALUES_ANTI_DICT)
        collide_in_dict(values, count, low, high);
    for (size_t i = 0; i < count && number < VALUES_ANTI_UNORDERED_MAP; i++) {
        if (number == VALUES_UNIFORM)
            values[i] = kit_between64(random, low, high);
        else if (number == VALUES_PRIMES && i >= MOST_PRIMES)
            values[i] = values[kit_between(random, 0, MOST_PRIMES - 1)];
        else
            values[i] = within(draw_value(random, number, low, high, centre, reach), low, high);
    }
}
