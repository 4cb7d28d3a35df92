/* Finds the blocks that a program has not freed when it ends. The linker sends every allocation
 * here, the libraries' too, and each is noted with the place in the program that led to it.
 *
 * What the program allocated itself is always reported. What a library allocated is the library's
 * own if the libraries' variables lead to it, as they do to a stream's buffer or a locale. Those
 * variables are told from the program's by where the linker put them: the program's files come
 * before this one, and the libraries after it. LeakSanitizer cannot do this job: it needs ptrace
 * and a second process, and forgives all that a global points to.
 */
#include "run/sandbox/leak_report.h"

#include <errno.h>
#include <fcntl.h>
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

/* Above the descriptors that a program may count on getting. */
enum { REPORT_DESCRIPTOR = 20 };

typedef enum __attribute__((packed)) {
    MADE_BY_PROGRAM,   /* With malloc, strdup or their like. */
    MADE_BY_NEW,       /* In the program's code, which has the templates that it uses too. */
    MADE_BY_CONTAINER, /* With `new` in a library, as for a string. */
    MADE_BY_CALL,      /* By a library's function that the program called. */
    MADE_IN_LIBRARY,   /* Deeper down, or outside `main`. */
} Maker;

/* The first of these that leads to a block counts. */
typedef enum __attribute__((packed)) {
    HELD_BY_NOTHING,
    HELD_BY_LIBRARY,
    HELD_BY_LIBRARY_THREAD, /* Thread-local variables, as far as they may be a library's. */
    HELD_BY_STACK,
    HELD_BY_GLOBAL,
} Holder;

typedef struct {
    uintptr_t start, place;
    size_t size;
    uint64_t serial;
    Maker maker;
    Holder holder;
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
void *real_memalign(size_t alignment, size_t size) REAL(memalign);
_Noreturn void real_exit(int status) REAL(_exit);

void *wrap_malloc(size_t size) WRAP(malloc);
void *wrap_calloc(size_t count, size_t size) WRAP(calloc);
void *wrap_realloc(void *old, size_t size) WRAP(realloc);
void *wrap_aligned_alloc(size_t alignment, size_t size) WRAP(aligned_alloc);
int wrap_posix_memalign(void **block, size_t alignment, size_t size) WRAP(posix_memalign);
void wrap_free(void *block) WRAP(free);
int wrap_main(int count, char **arguments, char **environment) WRAP(main);
int wrap_pthread_create(pthread_t *thread, const pthread_attr_t *how, void *(*run)(void *),
                        void *argument) WRAP(pthread_create);
void *wrap_memalign(size_t alignment, size_t size) WRAP(memalign);
void *wrap_valloc(size_t size) WRAP(valloc);
_Noreturn void wrap_exit(int status) WRAP(_exit);
_Noreturn void wrap_standard_exit(int status) WRAP(_Exit);

extern char code_start[] __asm__("_start"), data_start[] __asm__("__data_start"),
    zeros_start[] __asm__("__bss_start"), zeros_end[] __asm__("_end");
extern FILE *open_streams __asm__("_IO_list_all");

/* Where this file's code, data and zeroed data start. */
extern const char own_code_end[], own_data_end[], own_zeros_end[];
__asm__(".pushsection .text\nown_code_end:\n.popsection\n"
        ".pushsection .data\nown_data_end:\n.popsection\n"
        ".pushsection .bss\nown_zeros_end:\n.popsection");

/* Each is NULL unless the program is linked with it. */
#define IF_LINKED(name) __asm__(#name) __attribute__((weak))
extern const char new_one[] IF_LINKED(_Znwm), new_array[] IF_LINKED(_Znam),
    new_aligned[] IF_LINKED(_ZnwmSt11align_val_t),
    new_aligned_array[] IF_LINKED(_ZnamSt11align_val_t),
    new_or_null[] IF_LINKED(_ZnwmRKSt9nothrow_t),
    new_array_or_null[] IF_LINKED(_ZnamRKSt9nothrow_t), copy_string[] IF_LINKED(__strdup),
    copy_start[] IF_LINKED(__strndup), read_line[] IF_LINKED(__getdelim);
extern const uint32_t thread_record_bytes IF_LINKED(_thread_db_sizeof_pthread);

/* An open hash table, in a mapping of its own so that it is no root. */
static Block *blocks;
static size_t slots, used;
static uint64_t serial;
static bool is_locked;
static int threads; /* That are running, beside the first. */
static int report_to = STDERR_FILENO;
static char *stack_top; /* NULL once main has returned. */
static __thread bool is_ignored;

static void *map(size_t bytes)
{
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

    if (memory == MAP_FAILED)
        abort();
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

static bool is_own_code(uintptr_t place)
{
    return place > (uintptr_t)code_start && place < (uintptr_t)own_code_end;
}

static bool is_new(uintptr_t function)
{
    const char *const forms[] = {new_one,           new_array,   new_aligned,
                                 new_aligned_array, new_or_null, new_array_or_null};

    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++)
        if (forms[i] && function == (uintptr_t)forms[i])
            return true;
    return false;
}

/* A library may go on pointing into what these return, as strtok does. */
static bool returns_its_block(uintptr_t function)
{
    return function == (uintptr_t)copy_string || function == (uintptr_t)copy_start ||
           function == (uintptr_t)read_line;
}

/* The way from a library's call of the allocator up to the program's own code. */
typedef struct {
    uintptr_t caller, place;
    uintptr_t innermost, outermost; /* The library's functions on it. */
} Path;

static _Unwind_Reason_Code look_at_frame(struct _Unwind_Context *frame, void *context)
{
    Path *path = context;
    uintptr_t place = _Unwind_GetIP(frame);

    if (is_own_code(place)) {
        path->place = place;
        return _URC_END_OF_STACK;
    }
    path->outermost = _Unwind_GetRegionStart(frame);
    if (place == path->caller)
        path->innermost = path->outermost;
    return _URC_NO_REASON;
}

static Maker maker_of(const Path *path)
{
    if (!path->place)
        return MADE_IN_LIBRARY;
    if (is_new(path->outermost))
        return MADE_BY_NEW;
    if (is_new(path->innermost))
        return MADE_BY_CONTAINER;
    if (path->innermost != path->outermost)
        return MADE_IN_LIBRARY;
    return returns_its_block(path->innermost) ? MADE_BY_PROGRAM : MADE_BY_CALL;
}

/* Outside `main`, the unwinder may not have its tables. */
static Path trace(const void *caller)
{
    Path path = {.caller = (uintptr_t)caller};

    is_ignored = true;
    if (stack_top)
        _Unwind_Backtrace(look_at_frame, &path);
    is_ignored = false;
    return path;
}

static void note(Block block)
{
    lock();
    if (2 * ++used > slots)
        grow();
    block.serial = ++serial;
    *slot_of(block.start) = block;
    __atomic_clear(&is_locked, __ATOMIC_RELEASE);
}

static void *remember(void *start, size_t size, const void *caller)
{
    Block block = {(uintptr_t)start, (uintptr_t)caller, size, .maker = MADE_BY_PROGRAM};

    if (!start || is_ignored)
        return start;
    if (!is_own_code(block.place)) {
        Path path = trace(caller);
        block.place = path.place;
        block.maker = maker_of(&path);
    } else if (is_own_code((uintptr_t)new_one)) { /* The libraries use the program's `new` too. */
        block.maker = MADE_BY_NEW;
    }
    note(block);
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
        note(before);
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

void *wrap_memalign(size_t alignment, size_t size)
{
    return remember(real_memalign(alignment, padded(size)), size, __builtin_return_address(0));
}

void *wrap_valloc(size_t size)
{
    return remember(real_memalign((size_t)getpagesize(), padded(size)), size,
                    __builtin_return_address(0));
}

void wrap_free(void *block)
{
    forget(block);
    real_free(block);
}

int wrap_main(int count, char **arguments, char **environment)
{
    int copy =
        fcntl(STDERR_FILENO, F_DUPFD, REPORT_DESCRIPTOR); /* The program may close its own. */

    report_to = copy < 0 ? report_to : copy;
    stack_top = __builtin_frame_address(0);
    trace(NULL); /* The unwinder allocates at its first use, under a lock that a trace would wait
                    for. */
    int status = real_main(count, arguments, environment);
    stack_top = NULL;
    return status;
}

typedef struct {
    void *(*run)(void *);
    void *argument;
} ThreadStart;

static pthread_key_t ending;

static void end_thread(void *start)
{
    real_free(start);
    __atomic_sub_fetch(&threads, 1, __ATOMIC_RELEASE);
}

static void make_key(void)
{
    pthread_key_create(&ending, end_thread);
}

static void *run_thread(void *context)
{
    const ThreadStart *start = context;

    pthread_setspecific(ending, start);
    return start->run(start->argument);
}

/* What the library allocates for a thread is kept with its stack, for the next one. */
int wrap_pthread_create(pthread_t *thread, const pthread_attr_t *how, void *(*run)(void *),
                        void *argument)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    ThreadStart *start = real_malloc(sizeof *start);

    if (!start)
        return EAGAIN;
    *start = (ThreadStart){run, argument};
    pthread_once(&once, make_key);
    __atomic_add_fetch(&threads, 1, __ATOMIC_RELAXED);
    is_ignored = true;
    int failure = real_pthread_create(thread, how, run_thread, start);
    is_ignored = false;
    if (failure)
        end_thread(start);
    return failure;
}

/* By now the blocks are sorted, at the table's start. Those to be read are pending. */
static size_t *pending, pending_count;

/* The one that the address lies in, or NULL. */
static Block *block_at(uintptr_t address)
{
    size_t low = 0, high = used;

    while (low < high) {
        size_t middle = (low + high) / 2;
        if (blocks[middle].start <= address)
            low = middle + 1;
        else
            high = middle;
    }
    Block *block = low ? &blocks[low - 1] : NULL;
    return block && (address == block->start || address - block->start < block->size) ? block
                                                                                      : NULL;
}

/* Of what the program made, a library can own only an object that it is handed, such as a facet. */
static bool may_hold(Holder holder, const Block *block, uintptr_t pointer)
{
    if (holder != HELD_BY_LIBRARY && holder != HELD_BY_LIBRARY_THREAD)
        return true;
    if (block->maker == MADE_BY_NEW)
        return holder == HELD_BY_LIBRARY && pointer == block->start;
    return block->maker != MADE_BY_PROGRAM;
}

static void read_pointers(Holder holder, const char *start, const char *end)
{
    for (start += -(uintptr_t)start % sizeof(void *); start + sizeof(void *) <= end;
         start += sizeof(void *)) {
        uintptr_t word;
        memcpy(&word, start, sizeof word);
        Block *block = block_at(word);
        if (block && !block->holder && may_hold(holder, block, word)) {
            block->holder = holder;
            pending[pending_count++] = (size_t)(block - blocks);
        }
    }
}

/* Gives the holder all that can be reached from there, and has none yet. */
static void reach_from(Holder holder, const char *start, const char *end)
{
    read_pointers(holder, start, end);
    while (pending_count) {
        const Block *block = &blocks[pending[--pending_count]];
        memcpy((void *)&start, &block->start, sizeof start);
        read_pointers(holder, start, start + block->size);
    }
}

static int reach_from_thread(struct dl_phdr_info *object, size_t size, void *holder)
{
    (void)size;
    for (int i = 0; i < object->dlpi_phnum && object->dlpi_tls_data; i++)
        if (object->dlpi_phdr[i].p_type == PT_TLS)
            reach_from(*(Holder *)holder, object->dlpi_tls_data,
                       (char *)object->dlpi_tls_data + object->dlpi_phdr[i].p_memsz);
    return 0;
}

/* The program itself has no name. */
static int reach_from_shared_library(struct dl_phdr_info *object, size_t size, void *unused)
{
    (void)size;
    (void)unused;
    for (int i = 0; i < object->dlpi_phnum && *object->dlpi_name; i++) {
        const ElfW(Phdr) *part = &object->dlpi_phdr[i];
        uintptr_t address = object->dlpi_addr + part->p_vaddr;
        const char *start;
        memcpy((void *)&start, &address, sizeof start);
        if (part->p_type == PT_LOAD && (part->p_flags & PF_W))
            reach_from(HELD_BY_LIBRARY, start, start + part->p_memsz);
    }
    return 0;
}

static void find_holders(void)
{
    pthread_t self = pthread_self();
    const char *record;
    jmp_buf registers;

    memcpy((void *)&record, &self, sizeof record);
    setjmp(registers);
    pending = map(used * sizeof *pending);
    reach_from(HELD_BY_LIBRARY, own_data_end, zeros_start);
    reach_from(HELD_BY_LIBRARY, own_zeros_end, zeros_end);
    dl_iterate_phdr(reach_from_shared_library, NULL);
    dl_iterate_phdr(reach_from_thread, &(Holder){HELD_BY_LIBRARY_THREAD});
    if (&thread_record_bytes) /* It has the texts of strerror and strsignal. */
        reach_from(HELD_BY_LIBRARY_THREAD, record, record + thread_record_bytes);
    if (stack_top)
        reach_from(HELD_BY_STACK, (char *)registers, stack_top);
    reach_from(HELD_BY_GLOBAL, data_start, own_data_end);
    reach_from(HELD_BY_GLOBAL, zeros_start, own_zeros_end);
    dl_iterate_phdr(reach_from_thread, &(Holder){HELD_BY_GLOBAL});
    /* The library lists the streams, but it is for the program to close those that it opened. */
    for (const FILE *stream = open_streams; stream; stream = stream->_chain) {
        Block *block = block_at((uintptr_t)stream);
        if (block && block->maker == MADE_BY_CALL)
            block->holder = HELD_BY_GLOBAL;
    }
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

/* `is_abrupt`: the destructors of the globals have not run. */
static bool is_leak(const Block *block, bool is_abrupt, LeakKind *kind)
{
    bool is_in_use = block->holder == HELD_BY_STACK || (is_abrupt && block->holder);

    if (block->holder == HELD_BY_LIBRARY || block->holder == HELD_BY_LIBRARY_THREAD)
        return false;
    *kind = block->holder ? LEAK_KEPT : LEAK_LOST;
    if (is_in_use && block->maker == MADE_BY_NEW)
        *kind = LEAK_IN_USE;
    if (!block->place) /* Only a global of the program's says that it is not a library's. */
        return block->holder && !is_in_use;
    return !is_in_use || block->maker != MADE_BY_CONTAINER;
}

typedef struct {
    uintptr_t place;
    LeakKind kind;
    size_t bytes, count;
} Tally;

static void report(bool is_abrupt)
{
    /* The last is for all that find no room. */
    Tally tallies[LEAK_PLACES] = {[LEAK_PLACES - 1] = {.kind = LEAK_LOST}};

    if (used)
        qsort(blocks, used, sizeof(Block), serial_order);
    for (size_t i = 0; i < used; i++) {
        const Block *block = &blocks[i];
        Tally *tally = tallies, *last = &tallies[LEAK_PLACES - 1];
        LeakKind kind;
        if (!is_leak(block, is_abrupt, &kind))
            continue;
        while (tally < last && tally->count &&
               (tally->place != block->place || tally->kind != kind))
            tally++;
        if (tally == last && kind == LEAK_IN_USE)
            continue;
        if (tally < last)
            *tally = (Tally){block->place, kind, tally->bytes, tally->count};
        tally->bytes += block->size;
        tally->count++;
    }
    dprintf(report_to, "\n" LEAK_MARK);
    for (const Tally *tally = tallies; tally < tallies + LEAK_PLACES && tally->count; tally++)
        dprintf(report_to, " %zx %d %zu %zu", tally->place ? (size_t)tally->place - 1 : 0,
                (int)tally->kind, tally->bytes, tally->count);
}

/* A thread that still runs may be using any block. */
static void find_leaks(bool is_abrupt)
{
    static bool is_done;
    size_t count = slots;

    if (is_done || __atomic_load_n(&threads, __ATOMIC_ACQUIRE))
        return;
    is_done = is_ignored = true;
    slots = 0;
    if (used) {
        qsort(blocks, count, sizeof(Block), start_order);
        find_holders();
    }
    report(is_abrupt);
}

/* After the program's own destructors. */
__attribute__((destructor(101))) static void end_in_order(void)
{
    find_leaks(false);
}

void wrap_exit(int status)
{
    find_leaks(true);
    real_exit(status);
}

void wrap_standard_exit(int status)
{
    wrap_exit(status);
}
