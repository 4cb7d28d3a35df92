#include "run/sandbox/run.h"

#include <signal.h>
#include <sys/wait.h>

static const char *const STOPS[] = {
    [STOP_CPU] = "ran out of CPU time",
    [STOP_WALL] = "slept or waited until its time ran out",
    [STOP_MEMORY] = "used more than its memory limit",
    [STOP_OUTPUT] = "wrote more than its output limit",
    [STOP_SCRATCH] = "filled its scratch folder",
    [STOP_TASKS] = "started more than 1,024 threads or processes",
    [STOP_STARVED] = "got almost no processor time, because the machine is overloaded",
    [STOP_ASKED] = "was stopped",
};

static const char *const SIGNALS[NSIG] = {
    [SIGSEGV] = "segmentation fault (a null or wild pointer, or an index out of bounds)",
    [SIGBUS] = "bus error (an access to memory that is not there)",
    [SIGFPE] = "arithmetic error (an integer division by zero, or one that overflows)",
    [SIGABRT] = "aborted (a failed assertion, an uncaught exception or a damaged heap)",
    [SIGILL] = "illegal instruction (a trap that the compiler put at undefined behaviour)",
    [SIGTRAP] = "trap (one that the compiler put at undefined behaviour, or a breakpoint)",
    [SIGSYS] = "made a system call that the sandbox ends a program for",
    [SIGXFSZ] = "wrote more than its output limit",
};

char *run_describe_ending(const RunFacts *facts)
{
    if (facts->stop)
        return text_copy(STOPS[facts->stop]);
    if (WIFEXITED(facts->status))
        return text_format("exit status %d", WEXITSTATUS(facts->status));
    int number = WTERMSIG(facts->status);
    if (number < NSIG && SIGNALS[number])
        return text_format("%s, SIG%s", SIGNALS[number], sigabbrev_np(number));
    return text_format("ended by signal %d (%s)", number, strsignal(number));
}

/* A slow program that once called system("cls") is just slow. One that wanted a copy of itself,
 * went on trying, or was left waiting is not. */
bool run_lacked_a_process(const RunFacts *facts)
{
    enum { MANY = 100 };

    return facts->refused_fork || facts->refused_processes > MANY ||
           (facts->refused_processes && facts->stop == STOP_WALL);
}

bool run_exited_with(const RunFacts *facts, int status)
{
    return !facts->stop && WIFEXITED(facts->status) && WEXITSTATUS(facts->status) == status;
}

Str run_log(const RunFacts *facts)
{
    return (Str){facts->log, facts->log_length};
}
