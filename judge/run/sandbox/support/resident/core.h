/* What the parts of a resident share.
 *
 * They call no library function, because the program may define any of them. They have no variables
 * among the program's either, where an index out of bounds would meet them: all state is in one
 * mapping at a fixed address, which is not put back. */
#pragma once

#include "run/sandbox/resident_area.h"

#include <errno.h>
#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>

#pragma GCC visibility push(hidden)

enum { PAGE = 4096, MOST_RANGES = 256, MOST_HOT_PAGES = 8192, MOST_MAPPINGS = 256 };
enum { OWN_STACK = 128 << 10, STACK_ROOM = 256 << 20 };

typedef struct {
    uintptr_t start, end;
} Span;

/* Memory that is put back. */
typedef struct {
    uintptr_t start, end;
    int cold, hot;   /* The protection of its pages. */
    uint8_t *is_hot; /* By page. */
} Range;

/* A page that may be written, and so is put back after each run. */
typedef struct {
    uintptr_t address;
    Range *range;
    char *saved; /* Room for its first contents, which is not touched if those are zeros. */
    bool is_zero;
    uint8_t clean_checks; /* In a row. */
} HotPage;

/* As the kernel takes it. */
typedef struct {
    uintptr_t handler, flags, restorer;
    uint64_t mask;
} SignalAction;

/* What the kernel would know about a new process. Each run starts with zeros here. */
typedef struct {
    bool is_closed[3];
    size_t input_position, written[3];
    size_t mapping_count;
    uint64_t blocked, handled; /* Signals, by bit. */
    struct rlimit stack_limit; /* If the program has set it. */
    int calls;
    volatile int ticks;
    int64_t faults, deadline; /* The deadline is by `run_own_time`, if the program has set one. */
} RunState;

typedef struct {
    /* The assembly knows the places of these two. */
    char stack[OWN_STACK];
    uintptr_t program_stack;

    ResidentArea *area;
    volatile bool is_running;
    uint64_t runs;
    int64_t cpu_before; /* Microseconds, when this run began. */
    RunState run;
    long bypasses;
    char random[4096];
    size_t random_left;

    uintptr_t first_break, current_break;
    Range *heap; /* All that the break may grow into. */
    size_t range_count, hot_count;
    Span last_warmed;
    char *unused_room; /* For saving pages. */
    Range ranges[MOST_RANGES];
    char maps[96 << 10];          /* What /proc says about them. */
    Span mappings[MOST_MAPPINGS]; /* This run's. */
    SignalAction first_actions[64], actions[64];
    HotPage hot[MOST_HOT_PAGES];
} Core;

/* Far from all that the kernel places by itself. */
#define CORE_ADDRESS 0x200000000000
#define CORE ((Core *)memory_at(CORE_ADDRESS))

static inline void *memory_at(uintptr_t address)
{
    return (void *)address; /* NOLINT(performance-no-int-to-ptr) */
}

static inline uintptr_t page_start(uintptr_t address)
{
    return address & -(uintptr_t)PAGE;
}

static inline uintptr_t page_end(uintptr_t address)
{
    return page_start(address + PAGE - 1);
}

static inline size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

static inline void copy_bytes(void *to, const void *from, size_t count)
{
    __asm__ volatile("rep movsb" : "+D"(to), "+S"(from), "+c"(count) : : "memory");
}

static inline void clear_bytes(void *to, size_t count)
{
    __asm__ volatile("rep stosb" : "+D"(to), "+c"(count) : "a"(0) : "memory");
}

/* A system call that the program made. */
typedef struct {
    long number;
    uintptr_t arguments[6];
} Call;

/* machine.c */
/* The only system calls that reach the kernel. A failure is a negative errno. */
long kernel_call(const Call *call);
#define KERNEL(number, ...) kernel_call(&(Call){number, {__VA_ARGS__}})
extern const char kernel_call_return[], signal_return[], signal_return_end[];
/* Notes the registers and goes on with `then`, on the resident's own stack. */
void machine_save(void (*then)(void));
/* Returns from machine_save once more. */
_Noreturn void machine_resume(void);
/* Stands in for `syscall`: it keeps the same registers, and goes back to the address in %rcx. */
extern const char machine_enter[];

/* bypass.c */
/* Takes the address after a trapped call, and returns where the program is to go on. */
uintptr_t bypass_add(uintptr_t after_call);

/* runs.c */
long run_call(const Call *call);
_Noreturn void run_finish(int status);
/* Breaks the run off. The judge makes it again in a new process. */
_Noreturn void run_decline(void);
/* Microseconds of processor time since some start, less the cost of this run's page faults. */
int64_t run_own_time(void);
/* Stops the run after so much more of that. */
void run_stop_after(int64_t time);
/* Ends the process. */
_Noreturn void resident_quit(void);

/* ranges.c */
bool ranges_find(void);

/* pages.c */
bool pages_protect(void);
/* Answers a fault. False if a new process would have had it too. */
bool pages_warm(uintptr_t address);
void pages_restore(void);

/* calls.c */
long calls_serve(const Call *call);

/* streams.c */
long serve_read(const Call *call);
long serve_write(const Call *call);
long serve_vector(const Call *call);
long serve_seek(const Call *call);
long serve_status(const Call *call);
long serve_control(const Call *call);
long serve_close(const Call *call);
long serve_open(const Call *call);

/* mappings.c */
long serve_break(const Call *call);
long serve_map(const Call *call);
long serve_unmap(const Call *call);
long serve_remap(const Call *call);
long serve_within_mapping(const Call *call);
void mappings_undo(void);

#pragma GCC visibility pop
