/* Finds the memory that a run could change: all that is writable now, and room for the stack and
 * the heap to grow into. */
#include "run/sandbox/support/resident/core.h"

#include <fcntl.h>

enum { HEAP_ROOM = 256 << 20 };

static Range *add_range(uintptr_t start, uintptr_t end, int cold, int hot)
{
    if (CORE->range_count == MOST_RANGES)
        resident_quit();
    CORE->ranges[CORE->range_count] = (Range){start, end, cold, hot, NULL};
    return &CORE->ranges[CORE->range_count++];
}

/* Also passes the character after the number. */
static uintptr_t take_hex(const char **text)
{
    uintptr_t value = 0;

    for (char digit; (digit = *(*text)++) >= '0';)
        value = value * 16 + (digit <= '9' ? digit - '0' : digit - 'a' + 10);
    return value;
}

/* A line starts like "400000-4a8000 rw-p". */
static bool add_line(const char *line)
{
    uintptr_t start = take_hex(&line), end = take_hex(&line);
    int cold = PROT_READ | (line[2] == 'x' ? PROT_EXEC : 0);

    if (line[1] != 'w' || start == CORE_ADDRESS || start == (uintptr_t)CORE->area)
        return true;
    add_range(start, end, cold, cold | PROT_WRITE);
    return line[3] == 'p';
}

static bool add_mappings(void)
{
    char *text = CORE->maps;
    long file = KERNEL(SYS_open, (uintptr_t) "/proc/self/maps", O_RDONLY), got;
    size_t length = 0;

    while ((got = KERNEL(SYS_read, file, (uintptr_t)text + length, sizeof CORE->maps - length)) > 0)
        length += got;
    KERNEL(SYS_close, file);
    if (got < 0 || length == sizeof CORE->maps)
        return false;
    for (size_t i = 0; i < length; i++)
        if ((i == 0 || text[i - 1] == '\n') && !add_line(text + i))
            return false;
    return true;
}

/* The stack grows to where it is touched. Unlike the process, the kernel survives if it cannot. */
static void grow_stack(void)
{
    struct rlimit limit = {0};

    KERNEL(SYS_getrlimit, RLIMIT_STACK, (uintptr_t)&limit);
    KERNEL(SYS_getrlimit, RLIMIT_STACK,
           page_start(CORE->program_stack - least(limit.rlim_cur / 2, STACK_ROOM)));
}

bool ranges_find(void)
{
    CORE->first_break = KERNEL(SYS_brk, 0);
    uintptr_t start = page_end(CORE->first_break), end = start + HEAP_ROOM;

    grow_stack();
    if (!add_mappings() || (uintptr_t)KERNEL(SYS_brk, end) != end)
        return false;
    /* Not even readable, so that a run which strays past its break is noticed. */
    CORE->heap = add_range(start, end, PROT_NONE, PROT_READ | PROT_WRITE);
    return true;
}
