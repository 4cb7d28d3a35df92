/* In a program that needs shared libraries, the search for leaks takes the allocator's own names,
 * so that those libraries call it too. These then lead to the C library's allocator. */
#include <errno.h>
#include <stddef.h>

#define FORWARD(result, name, target, parameters, arguments)  \
    result libc_##name parameters __asm__("__libc_" #target); \
    result real_##name parameters __asm__("__real_" #name);   \
    result real_##name parameters                             \
    {                                                         \
        return libc_##name arguments;                         \
    }

// NOLINTBEGIN(bugprone-macro-parentheses)
FORWARD(void *, malloc, malloc, (size_t size), (size))
FORWARD(void *, calloc, calloc, (size_t count, size_t size), (count, size))
FORWARD(void *, realloc, realloc, (void *old, size_t size), (old, size))
FORWARD(void *, memalign, memalign, (size_t alignment, size_t size), (alignment, size))
FORWARD(void *, aligned_alloc, memalign, (size_t alignment, size_t size), (alignment, size))
FORWARD(void, free, free, (void *block), (block))
// NOLINTEND(bugprone-macro-parentheses)

int real_posix_memalign(void **block, size_t alignment,
                        size_t size) __asm__("__real_posix_memalign");
int real_posix_memalign(void **block, size_t alignment, size_t size)
{
    *block = libc_memalign(alignment, size);
    return *block ? 0 : ENOMEM;
}
