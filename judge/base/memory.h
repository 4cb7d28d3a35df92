/* Allocation that aborts when memory runs out, scope-bound cleanup, and growable arrays. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* A variable that is freed when it leaves scope. Its type needs a DEFINE_AUTO. */
#define AUTO(Type) __attribute__((cleanup(Type##_cleanup))) Type
#define DEFINE_AUTO(Type, release)                 \
    static inline void Type##_cleanup(Type *value) \
    {                                              \
        release(value);                            \
    }

#define PRINTF(at) __attribute__((format(printf, at, (at) + 1)))
#define COUNT(array) (sizeof(array) / sizeof *(array))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define KIB INT64_C(1024)
#define MIB (1024 * KIB)

/* An index that is of nothing. */
enum { NONE = -1 };

/* Zeroed. */
void *allocate(size_t count, size_t size);
/* Returns items, moved if need be so that there is room for `needed` of them. */
void *make_room(void *items, size_t *capacity, size_t needed, size_t size);

#define ARRAY(Type)             \
    struct {                    \
        typeof(Type) *items;    \
        size_t count, capacity; \
    }
#define PUSH(array, ...)                                                                   \
    do {                                                                                   \
        typeof(*(array)->items) pushed = __VA_ARGS__;                                      \
        (array)->items = make_room((array)->items, &(array)->capacity, (array)->count + 1, \
                                   sizeof(typeof(pushed)));                                \
        (array)->items[(array)->count++] = pushed;                                         \
    } while (0)
#define FOR_EACH(item, array)                            \
    for (typeof(&*(array)->items) item = (array)->items; \
         (item) && (item) < (array)->items + (array)->count; (item)++)
#define SORT(array, compare)                                                        \
    do {                                                                            \
        if ((array)->count > 1)                                                     \
            qsort((array)->items, (array)->count, sizeof *(array)->items, compare); \
    } while (0)

/* Owns many allocations that end together, such as all the parts of a configuration. */
typedef ARRAY(void *) Arena;

/* Takes over an allocation, and returns it. */
void *arena_keep(Arena *arena, void *allocation);
void *arena_allocate(Arena *arena, size_t count, size_t size);
void arena_free(Arena *arena);
DEFINE_AUTO(Arena, arena_free)
