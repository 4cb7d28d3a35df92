/* What a program that is built to find leaks writes to standard error when it ends: this mark, and
 * four words for each place that allocated what was not freed, the earliest first. They are the
 * place in hexadecimal, or 0 for any others; a LeakKind; the bytes; and the number of blocks. */
#pragma once

#define LEAK_MARK "gauntlet-leaks:"

/* So many fit in the end of a run's log. */
enum { LEAK_PLACES = 40 };

typedef enum {
    LEAK_LOST, /* Nothing points to it. */
    LEAK_KEPT,
    /* From `new`, and still in use by a program that left early. If a container made it, that only
     * missed its destructor. */
    LEAK_IN_USE,
} LeakKind;

/* The linker's option that sends all that it must see to that build's support. */
#define LEAK_WRAPPERS                                                                              \
    "-Wl,-u,__wrap_main,--wrap=main,--wrap=_exit,--wrap=_Exit,--wrap=pthread_create,--wrap="       \
    "malloc,--wrap=calloc,--wrap=realloc,--wrap=free,--wrap=aligned_alloc,--wrap=posix_memalign,-" \
    "-wrap=memalign,--wrap=valloc"
