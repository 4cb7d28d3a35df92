#include "description/primes.h"

#include "base/memory.h"

static uint64_t multiply_modulo(uint64_t a, uint64_t b, uint64_t modulus)
{
    return (uint64_t)((unsigned __int128)a * b % modulus);
}

bool is_strong_probable_prime(int64_t number, int64_t base)
{
    uint64_t modulus = (uint64_t)number, power = 1, square = (uint64_t)base % modulus;
    int twos = __builtin_ctzll(modulus - 1);

    for (uint64_t exponent = (modulus - 1) >> twos; exponent; exponent /= 2) {
        if (exponent % 2)
            power = multiply_modulo(power, square, modulus);
        square = multiply_modulo(square, square, modulus);
    }
    if (power == 1)
        return true;
    for (; twos--; power = multiply_modulo(power, power, modulus))
        if (power == modulus - 1)
            return true;
    return false;
}

bool is_prime(int64_t number)
{
    /* No composite below 2^64 passes for all of these, and none below 3215031751 for the first
     * four. */
    static const int64_t bases[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
    size_t rounds = number < 3215031751 ? 4 : COUNT(bases);

    for (size_t i = 0; i < COUNT(bases); i++)
        if (number < 2 || number % bases[i] == 0)
            return number == bases[i];
    for (size_t i = 0; i < rounds; i++)
        if (!is_strong_probable_prime(number, bases[i]))
            return false;
    return true;
}
