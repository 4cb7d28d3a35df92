/* Linked into the C and C++ programs that call it. The C library's own tmpfile ignores TMPDIR, and
 * a box without namespaces has no /tmp. */
#include <stdio.h>
#include <stdlib.h>

static FILE *open_unnamed(void)
{
    static unsigned count;
    char path[4096];

    snprintf(path, sizeof path, "%s/.tmpfile-%u", getenv("TMPDIR") ? getenv("TMPDIR") : ".",
             __atomic_fetch_add(&count, 1, __ATOMIC_RELAXED));
    FILE *file = fopen(path, "w+b");
    remove(path);
    return file;
}

FILE *tmpfile(void) __attribute__((weak, alias("open_unnamed")));
FILE *tmpfile64(void) __attribute__((weak, alias("open_unnamed")));
