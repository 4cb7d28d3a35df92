// The PCG library is packaged for C++ alone; this is its bridge to C.
#include "gauntlet/kit.h"

#include <new>
#include <pcg_random.hpp>

static_assert(sizeof(pcg32) == sizeof(KitRandom::engine), "KitRandom must hold a pcg32");

void kit_seed(KitRandom *random, uint64_t seed, uint64_t stream)
{
    new (random->engine) pcg32(seed, stream);
}

uint32_t kit_next(KitRandom *random)
{
    return (*std::launder(reinterpret_cast<pcg32 *>(random->engine)))();
}
