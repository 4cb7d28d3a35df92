/* Testing numbers of 64 bits for primality. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Exact. */
bool is_prime(int64_t value);
/* The same, for numbers that no rule asks about again. It remembers fewer, so its memory is small.
 */
bool is_prime_in_passing(int64_t value);
/* Whether an odd number above 2 passes one round of Miller and Rabin's test. */
bool is_strong_probable_prime(int64_t number, int64_t base);
