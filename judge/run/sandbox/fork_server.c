/* Linked into every C and C++ program. It does nothing unless descriptor 4 is open; then the
 * process stops before the program's constructors and forks a fresh copy for each run, or becomes
 * a resident.
 *
 * It uses no library function and exports no name, because the program may define any of them. */
#include "run/sandbox/launcher/fork_protocol.h"
#include "run/sandbox/support/resident/resident.h"

#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>

#if defined(__x86_64__) || defined(__aarch64__)

static long call(long number, long first, long second, long third)
{
#ifdef __x86_64__
    __asm__ volatile("syscall"
                     : "+a"(number)
                     : "D"(first), "S"(second), "d"(third)
                     : "rcx", "r11", "memory");
    return number;
#else
    register long x8 __asm__("x8") = number, x0 __asm__("x0") = first;
    register long x1 __asm__("x1") = second, x2 __asm__("x2") = third;
    __asm__ volatile("svc 0" : "+r"(x0) : "r"(x8), "r"(x1), "r"(x2) : "memory");
    return x0;
#endif
}

/* The C library notes its thread's id, where the kernel is to clear it when the thread ends. Its
 * own fork renews both; without that, no other thread could signal or join the copy's first one.
 * NULL if the library keeps something else there. */
static int *find_noted_id(void)
{
    int *volatile noted = 0;

    call(SYS_prctl, PR_GET_TID_ADDRESS, (long)&noted, 0);
    return noted && *noted == call(SYS_gettid, 0, 0, 0) ? noted : 0;
}

/* Returns in each copy, and in a run that is not forked at all. */
static void serve(void)
{
    if (call(SYS_fcntl, TEMPLATE_CHANNEL, F_GETFD, 0) < 0)
        return;
#ifdef __x86_64__
    if (resident_start())
        return;
#endif
    int *noted_id = find_noted_id();
    call(SYS_write, TEMPLATE_CHANNEL, (long)"", 1);
    for (;;) {
        /* What arrives takes the lowest free numbers, which are just the right ones. */
        call(SYS_close, 0, 0, 0);
        call(SYS_close, 1, 0, 0);
        volatile TemplateRequest key = 0;
        _Alignas(struct cmsghdr) char passed[CMSG_SPACE(2 * sizeof(int))];
        struct iovec part = {(void *)&key, sizeof key};
        struct msghdr message = {0, 0, &part, 1, passed, sizeof passed, 0};
        if (call(SYS_recvmsg, TEMPLATE_CHANNEL, (long)&message, 0) <= 0)
            call(SYS_exit_group, 0, 0, 0);
        int32_t pid = (int32_t)call(SYS_clone, CLONE_PARENT | SIGCHLD, 0, (long)key);
        key = 0;
        if (pid == 0)
            break;
        call(SYS_write, TEMPLATE_CHANNEL, (long)&pid, sizeof pid);
    }
    if (noted_id)
        *noted_id = (int)call(SYS_set_tid_address, (long)noted_id, 0, 0);
    call(SYS_close, TEMPLATE_CHANNEL, 0, 0);
    call(SYS_prctl, PR_SET_PDEATHSIG, SIGKILL, 0);
}

__attribute__((section(".preinit_array"), used)) static void (*const start)(void) = serve;

#endif
