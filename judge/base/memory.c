#include "base/memory.h"

#include <stdio.h>
#include <sys/mman.h>

static void *check(void *allocation, size_t bytes)
{
    if (!allocation) {
        fputs("gauntlet: out of memory\n", stderr);
        abort();
    }
#ifdef MADV_HUGEPAGE
    /* Large inputs otherwise spend a third of their time on page faults and address translation. */
    enum { PAGE = 4096, LARGE = 4 * MIB };
    size_t before = (uintptr_t)allocation % PAGE;
    if (bytes >= LARGE)
        madvise((char *)allocation - before, bytes + before, MADV_HUGEPAGE);
#endif
    return allocation;
}

void *allocate(size_t count, size_t size)
{
    return check(calloc(MAX(count, 1), MAX(size, 1)), count * size);
}

void *make_room(void *items, size_t *capacity, size_t needed, size_t size)
{
    if (items && needed <= *capacity)
        return items;
    *capacity = MAX(needed, *capacity + *capacity / 2 + 8);
    return check(reallocarray(items, *capacity, size), *capacity * size);
}

void *arena_keep(Arena *arena, void *allocation)
{
    PUSH(arena, allocation);
    return allocation;
}

void *arena_allocate(Arena *arena, size_t count, size_t size)
{
    return arena_keep(arena, allocate(count, size));
}

void arena_free(Arena *arena)
{
    FOR_EACH (allocation, arena)
        free(*allocation);
    free(arena->items);
    *arena = (Arena){0};
}
