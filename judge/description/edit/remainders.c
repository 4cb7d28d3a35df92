#include "description/edit/remainders.h"

#include "description/arithmetic.h"

static Wide modulo(Wide value, Wide modulus)
{
    return (value % modulus + modulus) % modulus;
}

/* The Chinese remainder theorem. */
bool congruence_join(Congruence *all, Congruence next, Wide most)
{
    Wide factor, divisor = wide_extended_gcd(all->modulus, next.modulus, &factor);
    Wide gap = modulo((Wide)next.remainder - all->remainder, next.modulus),
         steps = next.modulus / divisor;

    if (gap % divisor || all->modulus * steps > MIN(most, INT64_MAX))
        return false;
    all->remainder += (int64_t)(modulo(gap / divisor * factor, steps) * all->modulus);
    all->modulus *= (int64_t)steps;
    return true;
}

Wide congruence_nearest(Congruence congruence, Wide near, Interval range)
{
    Wide below = near - modulo(near - congruence.remainder, congruence.modulus),
         above = below + congruence.modulus;

    return above > range.high || (below >= range.low && near - below <= above - near) ? below
                                                                                      : above;
}
