/* Finds the blocks that nothing points to when a program ends. LeakSanitizer does the same, but
 * needs ptrace and a second process. The linker sends every allocation here, the C library's too.
 */
#include "sandbox/leak_report.h"

#include <link.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <unwind.h>

/* The allocator keeps pointers to the last bytes of a block, so those are not handed out. */
enum { PADDING = 8, CLEARED_BYTES = 4096, FIRST_SLOTS = 1024 };

typedef struct {
    uintptr_t start, place;
    size_t size;
    uint64_t serial; /* 0 once it is reached. */
} Block;

#define REAL(name) __asm__("__real_" #name)
#define WRAP(name) __asm__("__wrap_" #name)

void *real_malloc(size_t size) REAL(malloc);
void *real_calloc(size_t count, size_t size) REAL(calloc);
void *real_realloc(void *old, size_t size) REAL(realloc);
void *real_aligned_alloc(size_t alignment, size_t size) REAL(aligned_alloc);
int real_posix_memalign(void **block, size_t alignment, size_t size) REAL(posix_memalign);
void real_free(void *block) REAL(free);
int real_main(int count, char **arguments, char **environment) REAL(main);
int real_pthread_create(pthread_t *thread, const pthread_attr_t *how, void *(*run)(void *),
                        void *argument) REAL(pthread_create);
int real_pthread_join(pthread_t thread, void **result) REAL(pthread_join);

void *wrap_malloc(size_t size) WRAP(malloc);
void *wrap_calloc(size_t count, size_t size) WRAP(calloc);
void *wrap_realloc(void *old, size_t size) WRAP(realloc);
void *wrap_aligned_alloc(size_t alignment, size_t size) WRAP(aligned_alloc);
int wrap_posix_memalign(void **block, size_t alignment, size_t size) WRAP(posix_memalign);
void wrap_free(void *block) WRAP(free);
int wrap_main(int count, char **arguments, char **environment) WRAP(main);
int wrap_pthread_create(pthread_t *thread, const pthread_attr_t *how, void *(*run)(void *),
                        void *argument) WRAP(pthread_create);
int wrap_pthread_join(pthread_t thread, void **result) WRAP(pthread_join);

extern char code_start[] __asm__("_start"),
    data_start[] __asm__("__data_start"), data_end[] __asm__("_end");

/* Where this file's code starts. */
extern const char own_code_end[];
__asm__(".pushsection .text\nown_code_end:\n.popsection");

/* An open hash table, in a mapping of its own so that it is no root. */
static Block *blocks;
static size_t slots, used;
static uint64_t serial;
static bool is_locked;
static int threads;
static char *stack_top; /* NULL once main has returned. */
static __thread bool is_ignored;

static void *map(size_t bytes)
{
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

    if (memory == MAP_FAILED)
        _exit(1);
    return memory;
}

static size_t home_of(uintptr_t start)
{
    return (size_t)(start * UINT64_C(0x9E3779B97F4A7C15) >> 24) & (slots - 1);
}

static Block *slot_of(uintptr_t start)
{
    size_t at = home_of(start);

    while (blocks[at].start && blocks[at].start != start)
        at = (at + 1) & (slots - 1);
    return &blocks[at];
}

static void grow(void)
{
    Block *old = blocks;
    size_t count = slots;

    slots = slots ? 2 * slots : FIRST_SLOTS;
    blocks = map(slots * sizeof(Block));
    for (size_t i = 0; i < count; i++)
        if (old[i].start)
            *slot_of(old[i].start) = old[i];
    if (old)
        munmap(old, count * sizeof(Block));
}

static void lock(void)
{
    while (__atomic_test_and_set(&is_locked, __ATOMIC_ACQUIRE))
        sched_yield();
}

/* The program's own code is linked before this file, and the libraries after it. */
static bool is_own_code(uintptr_t place)
{
    return place > (uintptr_t)code_start && place < (uintptr_t)own_code_end;
}

static _Unwind_Reason_Code look_at_frame(struct _Unwind_Context *frame, void *place)
{
    if (!is_own_code(_Unwind_GetIP(frame)))
        return _URC_NO_REASON;
    *(uintptr_t *)place = _Unwind_GetIP(frame);
    return _URC_END_OF_STACK;
}

static void *remember(void *start, size_t size, const void *caller)
{
    uintptr_t place = is_own_code((uintptr_t)caller) ? (uintptr_t)caller : 0;

    if (!start || is_ignored)
        return start;
    is_ignored = true;
    if (!place && stack_top)
        _Unwind_Backtrace(look_at_frame, &place);
    is_ignored = false;
    lock();
    if (2 * ++used > slots)
        grow();
    *slot_of((uintptr_t)start) = (Block){(uintptr_t)start, place, size, ++serial};
    __atomic_clear(&is_locked, __ATOMIC_RELEASE);
    return start;
}

/* Returns what was known of it. The blocks behind it in the table are put in again. */
static Block forget(const void *start)
{
    Block known = {0};

    lock();
    Block *slot = slots && start ? slot_of((uintptr_t)start) : &known;
    known = *slot;
    used -= known.start != 0;
    for (size_t at = known.start ? (size_t)(slot - blocks) : 0; known.start && blocks[at].start;
         at = (at + 1) & (slots - 1)) {
        Block moved = blocks[at];
        blocks[at].start = 0;
        if (moved.start != known.start)
            *slot_of(moved.start) = moved;
    }
    __atomic_clear(&is_locked, __ATOMIC_RELEASE);
    return known;
}

static size_t padded(size_t size)
{
    return size > SIZE_MAX - PADDING ? SIZE_MAX : size + PADDING;
}

void *wrap_malloc(size_t size)
{
    void *start = real_malloc(padded(size));

    if (start) /* A pointer from its last use would hide a leak. */
        memset(start, 0, size < CLEARED_BYTES ? size : CLEARED_BYTES);
    return remember(start, size, __builtin_return_address(0));
}

void *wrap_calloc(size_t count, size_t size)
{
    size_t bytes;

    if (__builtin_mul_overflow(count, size, &bytes))
        bytes = SIZE_MAX;
    return remember(real_calloc(1, padded(bytes)), bytes, __builtin_return_address(0));
}

void *wrap_realloc(void *old, size_t size)
{
    Block before = forget(old);
    void *start = real_realloc(old, old && !size ? 0 : padded(size));

    if (!start && size && before.start)
        remember(old, before.size, __builtin_return_address(0));
    return remember(start, size, __builtin_return_address(0));
}

void *wrap_aligned_alloc(size_t alignment, size_t size)
{
    return remember(real_aligned_alloc(alignment, size + alignment), size,
                    __builtin_return_address(0));
}

int wrap_posix_memalign(void **block, size_t alignment, size_t size)
{
    int failure = real_posix_memalign(block, alignment, padded(size));

    if (!failure)
        remember(*block, size, __builtin_return_address(0));
    return failure;
}

void wrap_free(void *block)
{
    forget(block);
    real_free(block);
}

int wrap_main(int count, char **arguments, char **environment)
{
    stack_top = __builtin_frame_address(0);
    int status = real_main(count, arguments, environment);
    stack_top = NULL;
    return status;
}

/* What the library allocates for a thread is kept with its stack, for the next one. */
int wrap_pthread_create(pthread_t *thread, const pthread_attr_t *how, void *(*run)(void *),
                        void *argument)
{
    is_ignored = true;
    int failure = real_pthread_create(thread, how, run, argument);
    is_ignored = false;
    __atomic_add_fetch(&threads, !failure, __ATOMIC_RELAXED);
    return failure;
}

int wrap_pthread_join(pthread_t thread, void **result)
{
    int failure = real_pthread_join(thread, result);

    __atomic_sub_fetch(&threads, !failure, __ATOMIC_RELAXED);
    return failure;
}

/* By now the blocks are sorted, at the table's start. Those to be read are pending. */
static size_t *pending, pending_count;

static void reach_from(const char *start, const char *end)
{
    for (start += -(uintptr_t)start % sizeof(void *); start + sizeof(void *) <= end;
         start += sizeof(void *)) {
        uintptr_t word;
        size_t low = 0, high = used;
        memcpy(&word, start, sizeof word);
        while (low < high) {
            size_t middle = (low + high) / 2;
            *(blocks[middle].start <= word ? &low : &high) =
                middle + (blocks[middle].start <= word);
        }
        Block *block = low ? &blocks[low - 1] : NULL;
        if (block && block->serial && (word == block->start || word - block->start < block->size)) {
            block->serial = 0;
            pending[pending_count++] = low - 1;
        }
    }
}

static int reach_from_thread(struct dl_phdr_info *object, size_t size, void *unused)
{
    (void)size;
    (void)unused;
    for (int i = 0; i < object->dlpi_phnum && object->dlpi_tls_data; i++)
        if (object->dlpi_phdr[i].p_type == PT_TLS)
            reach_from(object->dlpi_tls_data,
                       (char *)object->dlpi_tls_data + object->dlpi_phdr[i].p_memsz);
    return 0;
}

static int start_order(const void *a, const void *b)
{
    uintptr_t first = ((const Block *)a)->start - 1, second = ((const Block *)b)->start - 1;

    return (first > second) - (first < second);
}

static int serial_order(const void *a, const void *b)
{
    uint64_t first = ((const Block *)a)->serial, second = ((const Block *)b)->serial;

    return (first > second) - (first < second);
}

static void report(void)
{
    uintptr_t places[LEAK_PLACES];
    size_t bytes = 0, count = 0, named = 0;

    qsort(blocks, used, sizeof(Block), serial_order);
    for (const Block *block = blocks; block < blocks + used; block++) {
        size_t known = 0;
        if (!block->serial || !block->place)
            continue;
        bytes += block->size;
        count++;
        while (known < named && places[known] != block->place)
            known++;
        if (known == named && named < LEAK_PLACES)
            places[named++] = block->place;
    }
    if (count)
        dprintf(STDERR_FILENO, "\n" LEAK_MARK "%zu %zu", bytes, count);
    for (size_t i = 0; i < named; i++)
        dprintf(STDERR_FILENO, " %zx", (size_t)places[i] - 1);
}

/* After the program's own destructors. A thread that still runs may hold any block. */
__attribute__((destructor(101))) static void find_leaks(void)
{
    jmp_buf registers;

    if (threads || !used)
        return;
    setjmp(registers);
    is_ignored = true;
    size_t count = slots;
    slots = 0;
    qsort(blocks, count, sizeof(Block), start_order);
    pending = map(used * sizeof *pending);
    reach_from(data_start, data_end);
    dl_iterate_phdr(reach_from_thread, NULL);
    if (stack_top)
        reach_from((char *)registers, stack_top);
    while (pending_count) {
        const Block *block = &blocks[pending[--pending_count]];
        const char *start;
        memcpy((void *)&start, &block->start, sizeof start);
        reach_from(start, start + block->size);
    }
    report();
}
