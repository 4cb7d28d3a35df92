/* The life of one request: its arguments, its memory, and the ways in which it ends early. */
#include "private.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

typedef union Block {
    union Block *next;
    max_align_t alignment;
} Block;

static Block *blocks;
static jmp_buf *escape;
static KitStatus abandoned;
static char reason[512];

static char **program_arguments;
static int argument_count;

void kit_set_arguments(char **words, int count)
{
    program_arguments = words;
    argument_count = count;
}

const char *kit_argument(int index)
{
    return index >= 0 && index < argument_count ? program_arguments[index] : NULL;
}

void *kit_alloc(size_t count, size_t size)
{
    if (size && count > (SIZE_MAX - sizeof(Block)) / size)
        kit_fail("cannot allocate %zu items of %zu bytes", count, size);
    Block *block = calloc(1, sizeof(Block) + count * size);
    if (!block)
        kit_fail("out of memory");
    block->next = blocks;
    blocks = block;
    return block + 1;
}

void kit_release(void)
{
    while (blocks) {
        Block *next = blocks->next;
        free(blocks);
        blocks = next;
    }
}

KitStatus kit_guard(void (*work)(void *context), void *context, const char **message)
{
    jmp_buf here;
    jmp_buf *outer = escape;

    *message = NULL;
    if (setjmp(here)) {
        escape = outer;
        *message = reason;
        return abandoned;
    }
    escape = &here;
    work(context);
    escape = outer;
    return KIT_DONE;
}

void kit_abandon(KitStatus status, const char *message)
{
    if (!escape) { /* A program with a main of its own. */
        fprintf(stderr, "%s\n", message);
        exit(status == KIT_REJECTED ? 43 : 1);
    }
    snprintf(reason, sizeof reason, "%s", message);
    abandoned = status;
    longjmp(*escape, 1);
}

void kit_fail(const char *format, ...)
{
    char message[sizeof reason];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    kit_abandon(KIT_FAILED, message);
}
