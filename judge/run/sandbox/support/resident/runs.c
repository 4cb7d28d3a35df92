/* Setting a resident up, and going from one run to the next.
 *
 * No system call of the program reaches the kernel: a filter turns each into a signal, and calls.c
 * answers it. So there is nothing to undo but memory, and a run can be broken off at any point. */
#include "run/sandbox/support/resident/core.h"
#include "run/sandbox/support/resident/resident.h"

#include <linux/filter.h>
#include <linux/futex.h>
#include <linux/seccomp.h>
#include <sys/time.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>

/* A run is broken off after 10 to 15 ms of processor time, when a fork would add little to it. */
enum { TICK_MICROSECONDS = 5000, MOST_TICKS = 2 };
/* So is one whose calls would take a new process about as long. They cost far less here, which
 * could hide that the program is too slow. */
enum { MOST_CALLS = 20000 };
/* A run that sets itself a deadline within so many microseconds is left to meet it. */
enum { LONGEST_DEADLINE = 200000 };
/* What a first write to a page costs. That is not the program's own time. */
enum { FAULT_MICROSECONDS = 15 };

_Noreturn void resident_quit(void)
{
    for (;;)
        KERNEL(SYS_exit_group, 1);
}

static int64_t microseconds(struct timeval time)
{
    return time.tv_sec * 1000000 + time.tv_usec;
}

/* Returns what the process has used since the last call. */
static ResidentReply measure(void)
{
    struct rusage usage;
    int64_t before = CORE->cpu_before;

    clear_bytes(&usage, sizeof usage);
    KERNEL(SYS_getrusage, RUSAGE_SELF, (uintptr_t)&usage);
    CORE->cpu_before = microseconds(usage.ru_utime) + microseconds(usage.ru_stime);
    return (ResidentReply){.cpu = CORE->cpu_before - before, .memory = usage.ru_maxrss * 1024};
}

static _Noreturn void start_run(void)
{
    while (turn_await(CORE->area, TURN_JUDGE))
        KERNEL(SYS_futex, (uintptr_t)&CORE->area->turn, FUTEX_WAIT, TURN_JUDGE | TURN_IS_AWAITED);
    CORE->run = (RunState){0};
    CORE->current_break = CORE->first_break;
    CORE->runs++;
    CORE->is_running = true;
    machine_resume();
}

_Noreturn void run_finish(int status)
{
    ResidentArea *area = CORE->area;

    CORE->is_running = false;
    mappings_undo();
    pages_restore();
    area->reply = measure();
    area->reply.status = status;
    area->reply.output_length = (uint32_t)CORE->run.written[STDOUT_FILENO];
    area->reply.log_length = (uint32_t)CORE->run.written[STDERR_FILENO];
    if (turn_give(area, TURN_JUDGE))
        KERNEL(SYS_futex, (uintptr_t)&area->turn, FUTEX_WAKE, 1);
    start_run();
}

_Noreturn void run_decline(void)
{
    if (!CORE->is_running)
        resident_quit();
    run_finish(RESIDENT_DECLINED);
}

int64_t run_own_time(void)
{
    struct timespec now = {0};

    KERNEL(SYS_clock_gettime, CLOCK_THREAD_CPUTIME_ID, (uintptr_t)&now);
    return now.tv_sec * 1000000 + now.tv_nsec / 1000 - CORE->run.faults * FAULT_MICROSECONDS;
}

/* Only the timer of real time is finer than the kernel's ticks. */
static void set_alarm(int64_t time)
{
    struct itimerval alarm = {{0, 0}, {0, time}};

    KERNEL(SYS_setitimer, ITIMER_REAL, (uintptr_t)&alarm);
}

void run_stop_after(int64_t time)
{
    if (time <= 0 || time > LONGEST_DEADLINE)
        return;
    CORE->run.deadline = run_own_time() + time;
    set_alarm(time);
}

static bool is_overdue(void)
{
    return CORE->run.ticks > MOST_TICKS && !CORE->run.deadline;
}

long run_call(const Call *call)
{
    if (is_overdue() || ++CORE->run.calls > MOST_CALLS)
        run_decline();
    return calls_serve(call);
}

static void on_call(int number, siginfo_t *info, ucontext_t *context)
{
    enum { X86_64 = 0xC000003E };
    greg_t *saved = context->uc_mcontext.gregs;

    (void)number;
    if (info->si_arch != X86_64)
        run_decline();
    saved[REG_RIP] = (greg_t)bypass_add(saved[REG_RIP]);
    saved[REG_RAX] = run_call(&(Call){info->si_syscall,
                                      {saved[REG_RDI], saved[REG_RSI], saved[REG_RDX],
                                       saved[REG_R10], saved[REG_R8], saved[REG_R9]}});
}

/* The resident's own work is never broken off half done. */
static bool is_own_work(const ucontext_t *context)
{
    return (uintptr_t)context->uc_mcontext.gregs[REG_RSP] - CORE_ADDRESS <= OWN_STACK;
}

static void on_tick(int number, siginfo_t *info, ucontext_t *context)
{
    (void)number, (void)info;
    CORE->run.ticks++;
    if (is_overdue() && !is_own_work(context))
        run_decline();
}

static void on_alarm(int number, siginfo_t *info, ucontext_t *context)
{
    enum { SOONEST = 100 };

    (void)number, (void)info;
    if (!CORE->is_running || !CORE->run.deadline)
        return;
    int64_t left = CORE->run.deadline - run_own_time();
    if (left <= 0 && !is_own_work(context))
        run_finish(RESIDENT_STOPPED);
    set_alarm(left > SOONEST ? (int64_t)least(left, LONGEST_DEADLINE) : SOONEST);
}

static void on_fault(int number, siginfo_t *info, ucontext_t *context)
{
    (void)context;
    if (number != SIGSEGV || info->si_code != SEGV_ACCERR || !pages_warm((uintptr_t)info->si_addr))
        run_decline();
    CORE->run.faults++;
}

/* No signal is blocked meanwhile, so a handler need not return. */
static bool handle(int number, void (*handler)(int, siginfo_t *, ucontext_t *))
{
    enum { HAS_RESTORER = 0x04000000 };
    SignalAction action = {(uintptr_t)handler, SA_SIGINFO | SA_ONSTACK | SA_NODEFER | HAS_RESTORER,
                           (uintptr_t)signal_return, 0};

    return KERNEL(SYS_rt_sigaction, number, (uintptr_t)&action, 0, sizeof action.mask) == 0;
}

static bool take_signals(void)
{
    stack_t stack = {CORE->stack, 0, OWN_STACK};
    struct itimerval ticks = {{0, TICK_MICROSECONDS}, {0, TICK_MICROSECONDS}};

    for (int number = 1; number <= 64; number++)
        KERNEL(SYS_rt_sigaction, number, 0, (uintptr_t)&CORE->first_actions[number - 1],
               sizeof(uint64_t));
    return KERNEL(SYS_sigaltstack, (uintptr_t)&stack) == 0 && handle(SIGSYS, on_call) &&
           handle(SIGPROF, on_tick) && handle(SIGALRM, on_alarm) && handle(SIGSEGV, on_fault) &&
           handle(SIGBUS, on_fault) && handle(SIGFPE, on_fault) && handle(SIGILL, on_fault) &&
           handle(SIGTRAP, on_fault) && KERNEL(SYS_setitimer, ITIMER_PROF, (uintptr_t)&ticks) == 0;
}

/* This only adds to the sandbox's filter, which still sees what it lets through. */
static bool trap_calls(void)
{
    enum { PLACE = offsetof(struct seccomp_data, instruction_pointer) };
    const uintptr_t call = (uintptr_t)kernel_call_return, back = (uintptr_t)signal_return_end;
    struct sock_filter code[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, PLACE + 4),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, (uint32_t)(call >> 32), 0, 3),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, PLACE),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, (uint32_t)call, 2, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, (uint32_t)back, 1, 0),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRAP),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog program = {sizeof code / sizeof *code, code};

    return KERNEL(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW,
                  (uintptr_t)&program) == 0;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): glibc's names. */
extern const ptrdiff_t __rseq_offset __attribute__((weak));
extern const unsigned __rseq_size __attribute__((weak));

/* The kernel notes the processor's number in the thread's memory, and kills a process where it
 * cannot write. The C library does without that. The length must be the one that it gave. */
static bool stop_kernel_notes(void)
{
    enum { UNREGISTER = 1, SIGNATURE = 0x53053053, LONGEST = 1024 };
    uintptr_t thread;

    if (!&__rseq_size || !__rseq_size)
        return true;
    __asm__("mov %%fs:0, %0" : "=r"(thread));
    for (size_t length = 32; length <= LONGEST; length++)
        if (KERNEL(SYS_rseq, thread + __rseq_offset, length, UNREGISTER, SIGNATURE) == 0)
            return true;
    return false;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static void settle(void)
{
    long area = KERNEL(SYS_mmap, CORE_ADDRESS / 2, sizeof(ResidentArea), PROT_READ | PROT_WRITE,
                       MAP_SHARED, RESIDENT_DESCRIPTOR);

    CORE->area = memory_at(area);
    KERNEL(SYS_close, RESIDENT_DESCRIPTOR - 1);
    KERNEL(SYS_close, RESIDENT_DESCRIPTOR);
    if (area < 0 || !stop_kernel_notes() || !ranges_find() || !pages_protect() || !take_signals() ||
        !trap_calls())
        resident_quit();
    measure();
    start_run();
}

/* std::locale::classic, if the program has it. It builds the tables that streams need, which takes
 * longer than a small run and has no effect that a program could see. */
extern void prepare_locale(void) __asm__("_ZNSt6locale7classicEv") __attribute__((weak));

bool resident_start(void)
{
    if (KERNEL(SYS_lseek, RESIDENT_DESCRIPTOR, 0, SEEK_END) != sizeof(ResidentArea))
        return false;
    if (prepare_locale)
        prepare_locale();
    if (KERNEL(SYS_mmap, CORE_ADDRESS, sizeof(Core), PROT_READ | PROT_WRITE,
               MAP_PRIVATE | MAP_ANONYMOUS, -1) != CORE_ADDRESS)
        resident_quit();
    machine_save(settle);
    return true;
}
