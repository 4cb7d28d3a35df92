/* Numbers that break programs about primes, divisors and roots. Each function aims at the top of
 * the range, and gives a number outside it if it finds none inside. */
#pragma once

#include "description/model.h"
#include "gauntlet/kit.h"

enum { LEAST_USUAL_MODULUS = 998244353 };

/* The greatest number from 0 up whose power of that degree is at most the value. */
int64_t whole_root(Wide value, int degree);
/* A prime that answers are often taken modulo: if it can be, one that is at most `most`. */
int64_t draw_usual_modulus(KitRandom *random, Wide most);

/* A square, a cube or a higher power, or next to one. */
Wide draw_perfect_power(KitRandom *random, Interval range);
Wide draw_fibonacci(KitRandom *random, Interval range);
Wide draw_largest_prime(KitRandom *random, Interval range);
Wide draw_prime_square(KitRandom *random, Interval range);
/* The product of two primes that are close. */
Wide draw_semiprime(KitRandom *random, Interval range);
/* A composite that passes Miller and Rabin's test for the bases that programs choose. */
Wide draw_pseudoprime(KitRandom *random, Interval range);
/* A composite that passes Fermat's test for every base that is prime to it. */
Wide draw_carmichael(KitRandom *random, Interval range);
/* One with the most divisors, or now and then with the most different primes. */
Wide draw_highly_composite(KitRandom *random, Interval range);
