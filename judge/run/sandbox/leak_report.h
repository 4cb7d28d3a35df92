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
#define LEAK_WRAPPERS LEAK_START_AND_END LEAK_ALLOCATORS(LEAK_WRAP)
/* The same for a program that needs shared libraries, whose calls no --wrap reaches. */
#define LEAK_STAND_INS LEAK_START_AND_END LEAK_ALLOCATORS(LEAK_STAND_IN)

#define LEAK_START_AND_END \
    "-Wl,-u,__wrap_main,--wrap=main,--wrap=_exit,--wrap=_Exit,--wrap=pthread_create"
#define LEAK_ALLOCATORS(each)                                                        \
    each("malloc") each("calloc") each("realloc") each("free") each("aligned_alloc") \
        each("posix_memalign") each("memalign") each("valloc")
#define LEAK_WRAP(name) ",--wrap=" name
#define LEAK_STAND_IN(name) ",--defsym=" name "=__wrap_" name
