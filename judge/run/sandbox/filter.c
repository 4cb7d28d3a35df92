/* The seccomp layer: a list of what is allowed. All else answers ENOSYS, as an old kernel would,
 * so that a new C library falls back instead of dying.
 *
 * Installing a filter costs half a spawn, so the launcher carries it and programs inherit it. The
 * launcher must fork where programs must not. It proves itself with a random key in an argument
 * that the kernel ignores; a program can read neither the filter nor the launcher's memory.
 *
 * A program that may not start a process is refused by the launcher, which the kernel asks, so that
 * the attempt is on record. Where nobody listens, the kernel gives the same answer itself. */
#include "run/sandbox/filter.h"

#include "run/sandbox/landlock_abi.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>

static const char ALLOWED[] =
    /* Memory. */
    "brk mmap mmap2 munmap mremap mprotect madvise mincore msync membarrier get_mempolicy "
    "cacheflush riscv_flush_icache "
    /* Descriptors. */
    "read readv pread64 preadv preadv2 write writev pwrite64 pwritev pwritev2 lseek _llseek close "
    "close_range dup dup2 dup3 pipe pipe2 sendfile copy_file_range fadvise64 fsync fdatasync "
    "ftruncate ftruncate64 poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl "
    "epoll_wait epoll_pwait epoll_pwait2 eventfd eventfd2 signalfd4 timerfd_create "
    "timerfd_settime timerfd_gettime sendmsg recvmsg sendto recvfrom shutdown getsockname "
    "getsockopt "
    /* Paths, which the other layers confine. */
    "creat access faccessat faccessat2 stat lstat fstat newfstatat statx stat64 lstat64 fstat64 "
    "fstatat64 statfs fstatfs readlink readlinkat getdents getdents64 getcwd chdir fchdir mkdir "
    "mkdirat rmdir unlink unlinkat rename renameat renameat2 symlink symlinkat link linkat umask "
    /* Threads, signals and time. The signal guard confines those that kill. */
    "futex set_tid_address set_robust_list rseq arch_prctl set_tls sched_yield sched_getaffinity "
    "sched_getparam sched_getscheduler sched_get_priority_min sched_get_priority_max getcpu "
    "getpriority rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend "
    "rt_sigtimedwait sigaltstack restart_syscall kill tkill tgkill pause alarm getitimer setitimer "
    "timer_create timer_settime timer_gettime timer_getoverrun timer_delete nanosleep "
    "clock_nanosleep clock_gettime clock_getres gettimeofday time times "
    /* The process itself. */
    "execve execveat exit exit_group wait4 waitid getpid getppid gettid getpgid getpgrp getsid "
    "getuid geteuid getgid getegid getresuid getresgid getgroups capget getrlimit setrlimit "
    "getrusage getrandom uname sysinfo landlock_create_ruleset landlock_restrict_self";

/* Landlock does not cover these, and would let a program change its owner's other files. */
static const char ATTRIBUTE_CALLS[] = "chmod fchmod fchmodat chown fchown lchown fchownat utime "
                                      "utimes utimensat futimesat";

typedef struct {
    scmp_filter_ctx context;
    int failure;
} Builder;

static void add_rule(Builder *builder, uint32_t action, const char *name, unsigned count,
                     const struct scmp_arg_cmp *conditions)
{
    int call = seccomp_syscall_resolve_name(name);
    /* Negative numbers stand for calls that this architecture lacks. */
    int result =
        call < 0 ? 0 : seccomp_rule_add_array(builder->context, action, call, count, conditions);

    if (result < 0)
        builder->failure = -result;
}

static void add_rules(Builder *builder, uint32_t action, const char *names)
{
    for (Str rest = str(names), token; str_token(&rest, &token);) {
        AUTO(Text) name = str_copy(token);
        add_rule(builder, action, name, 0, NULL);
    }
}

static struct scmp_arg_cmp masked(unsigned argument, uint64_t mask, uint64_t value)
{
    return (struct scmp_arg_cmp){argument, SCMP_CMP_MASKED_EQ, mask, value};
}

static struct scmp_arg_cmp is_int(unsigned argument, uint32_t value)
{
    return masked(argument, UINT32_MAX, value);
}

static struct scmp_arg_cmp is_key(unsigned argument, uint64_t key)
{
    return (struct scmp_arg_cmp){argument, SCMP_CMP_EQ, key, 0};
}

#define ALLOW_IF(builder, name, ...)                                                       \
    add_rule(builder, SCMP_ACT_ALLOW, name, COUNT(((struct scmp_arg_cmp[]){__VA_ARGS__})), \
             (struct scmp_arg_cmp[]){__VA_ARGS__})

static void allow_commands(Builder *builder, const char *name, unsigned argument,
                           const uint32_t *commands, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ALLOW_IF(builder, name, is_int(argument, commands[i]));
}

static void allow_opening(Builder *builder, const Sandbox *sandbox, const char *name,
                          unsigned flags)
{
    if (sandbox->namespaces || sandbox->landlock >= LANDLOCK_VERSION_WITH_TRUNCATE) {
        add_rules(builder, SCMP_ACT_ALLOW, name);
        return;
    }
    /* Early Landlock lets O_RDONLY | O_TRUNC empty a file that may only be read. */
    ALLOW_IF(builder, name, masked(flags, O_TRUNC, 0));
    ALLOW_IF(builder, name, masked(flags, O_ACCMODE, O_WRONLY));
    ALLOW_IF(builder, name, masked(flags, O_ACCMODE, O_RDWR));
}

static void add_common_rules(Builder *builder, const Sandbox *sandbox)
{
    static const uint32_t ioctls[] = {TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX};
    static const uint32_t fcntls[] = {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL};
    /* On Arm, Java asks for the length of the vector registers, and sets it. */
    static const uint32_t prctls[] = {PR_SET_NAME,       PR_GET_NAME,   PR_GET_DUMPABLE,
                                      PR_SET_DUMPABLE,   PR_SVE_GET_VL, PR_SVE_SET_VL,
                                      PR_GET_TID_ADDRESS};

    add_rules(builder, SCMP_ACT_ALLOW, ALLOWED);
    add_rules(builder, SCMP_ACT_ERRNO(EPERM), "socket connect bind ptrace truncate");
    /* Mono stops if it cannot set a thread's priority, so it is told that it did. */
    add_rules(builder, SCMP_ACT_ERRNO(0), "sched_setscheduler sched_setparam");
    allow_opening(builder, sandbox, "open", 1);
    allow_opening(builder, sandbox, "openat", 2);
    allow_commands(builder, "ioctl", 1, ioctls, COUNT(ioctls));
    allow_commands(builder, "fcntl", 1, fcntls, COUNT(fcntls));
    allow_commands(builder, "prctl", 0, prctls, COUNT(prctls));
    ALLOW_IF(builder, "prctl", is_int(0, PR_SET_PDEATHSIG), is_int(1, SIGKILL));
    ALLOW_IF(builder, "prlimit64", is_int(0, 0));
    ALLOW_IF(builder, "sched_setaffinity", is_int(0, 0));
    ALLOW_IF(builder, "fallocate", is_int(1, 0));
    ALLOW_IF(builder, "seccomp", is_int(0, SECCOMP_SET_MODE_FILTER),
             is_int(1, SECCOMP_FILTER_FLAG_SPEC_ALLOW));
    /* Not datagram pairs: those can send to any address. */
    ALLOW_IF(builder, "socketpair", is_int(0, AF_UNIX), masked(1, 0xF, SOCK_STREAM));
    ALLOW_IF(builder, "socketpair", is_int(0, AF_UNIX), masked(1, 0xF, SOCK_SEQPACKET));

    ALLOW_IF(builder, "setsockopt", is_int(1, SOL_SOCKET), is_int(2, SO_RCVTIMEO));
    ALLOW_IF(builder, "setsockopt", is_int(1, SOL_SOCKET), is_int(2, SO_SNDTIMEO));

    ALLOW_IF(builder, "setpgid", is_key(2, sandbox->key));
    ALLOW_IF(builder, "fcntl", is_int(1, F_SETPIPE_SZ), is_key(3, sandbox->key));
}

/* Each key has KEY_MARK and no address does, which keeps these apart from the calls that are
 * allowed.
 */
static void report_process_starts(Builder *builder, const Sandbox *sandbox)
{
    const struct scmp_arg_cmp is_process[] = {masked(0, CLONE_THREAD, 0), masked(2, KEY_MARK, 0)};
    enum { LEVEL_WITH_LISTENERS = 5 }; /* Linux 5.0. */

    if (seccomp_api_get() < LEVEL_WITH_LISTENERS)
        return;
    add_rules(builder, SCMP_ACT_NOTIFY, "fork vfork");
    add_rule(builder, SCMP_ACT_NOTIFY, "clone", COUNT(is_process), is_process);
    ALLOW_IF(builder, "ioctl", is_int(1, SECCOMP_IOCTL_NOTIF_RECV), is_key(3, sandbox->key));
    ALLOW_IF(builder, "ioctl", is_int(1, SECCOMP_IOCTL_NOTIF_SEND), is_key(3, sandbox->key));
}

static void add_process_rules(Builder *builder, const Sandbox *sandbox, bool forks)
{
    static const uint32_t locks[] = {F_GETLK, F_SETLK, F_SETLKW};
    const uint64_t namespaces = CLONE_NEWNS | CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNET |
                                CLONE_NEWIPC | CLONE_NEWUTS | CLONE_NEWCGROUP;

    if (forks) {
        ALLOW_IF(builder, "clone", masked(0, namespaces, 0));
        add_rules(builder, SCMP_ACT_ALLOW, "fork vfork flock");
        allow_commands(builder, "fcntl", 1, locks, COUNT(locks));
        /* Compilers stop if these fail, and the cache sets its own modes anyway. */
        add_rules(builder, SCMP_ACT_ERRNO(0), ATTRIBUTE_CALLS);
    } else {
        ALLOW_IF(builder, "clone", masked(0, namespaces | CLONE_THREAD, CLONE_THREAD));
        ALLOW_IF(builder, "clone", masked(0, namespaces, 0), is_key(2, sandbox->key));
        ALLOW_IF(builder, "clone", is_int(0, CLONE_PARENT | SIGCHLD), is_key(2, sandbox->fork_key));
        add_rules(builder, SCMP_ACT_ERRNO(EPERM), ATTRIBUTE_CALLS);
        report_process_starts(builder, sandbox);
    }
}

bool filter_supported(void)
{
    return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, NULL) <
               0 &&
           errno == EFAULT;
}

bool filter_build(const Sandbox *sandbox, bool forks, Buf *code, Error *err)
{
    enum { ROOM = BPF_MAXINSNS * sizeof(struct sock_filter) };
    AUTO(Fd) file = memfd_create("filter", MFD_CLOEXEC);
    Builder builder = {file < 0 ? NULL : seccomp_init(SCMP_ACT_ERRNO(ENOSYS)), 0};

    if (!builder.context)
        return error_system(err, "cannot build the system call filter");
    seccomp_attr_set(builder.context, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL_PROCESS);
    seccomp_attr_set(builder.context, SCMP_FLTATR_CTL_OPTIMIZE, 2);
    add_common_rules(&builder, sandbox);
    add_process_rules(&builder, sandbox, forks);
    int failure = builder.failure ? builder.failure : -seccomp_export_bpf(builder.context, file);
    seccomp_release(builder.context);

    errno = failure;
    ssize_t length = failure ? -1 : pread(file, buf_reserve(code, ROOM), ROOM, 0);
    if (length <= 0)
        return error_system(err, "cannot build the system call filter");
    buf_resize(code, (size_t)length);
    return true;
}

bool filter_install(Str code, int listener, Error *err)
{
    struct sock_fprog program = {(unsigned short)(code.length / sizeof(struct sock_filter)),
                                 (struct sock_filter *)code.data};
    /* Without it, older kernels slow the program with a mitigation that skews its time. */
    const unsigned long flag = SECCOMP_FILTER_FLAG_SPEC_ALLOW;
    /* This fails where a container's runtime listens already. */
    int fd = (int)syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER,
                          flag | SECCOMP_FILTER_FLAG_NEW_LISTENER, &program);

    return (fd < 0 ? syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flag, &program) == 0
                   : dup2(fd, listener) >= 0 && fcntl(listener, F_SETFD, 0) == 0) ||
           error_system(err, "installing the system call filter");
}
