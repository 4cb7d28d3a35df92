/* What a box and its launcher say to each other, one packet a message. */
#pragma once

#include "run/sandbox/run.h"

#include <errno.h>
#include <sched.h>
#include <stdbool.h>
#include <stddef.h>
#include <string.h>
#include <sys/socket.h>

enum { LAUNCHER_CHANNEL = 3, MOST_PASSED_FDS = 4, MOST_ARGUMENT_BYTES = 32768 };
/* The filter's, above the numbers that a program gets. It is closed on a host that has none. */
enum { LAUNCHER_LISTENER = MOST_PASSED_FDS + 2 };

/* How a program is kept from signalling anything but itself. */
typedef enum {
    GUARD_NONE,  /* A PID namespace does it, or there is no sandbox. */
    GUARD_SCOPE, /* A Landlock domain of its own. */
    GUARD_FILTER /* A seccomp filter that names its pid: slower, but any kernel has it. */
} SignalGuard;

/* The first message. */
typedef struct {
    uint64_t key;      /* Opens the system calls that only the launcher may use; see filter.c. */
    uint64_t fork_key; /* Lets a fork server make the launcher a child. */
    SignalGuard guard;
    bool forks;            /* A run may have several processes. */
    int64_t scratch_limit; /* 0 if the folder's file system enforces it. */
    bool has_tmp;          /* The box has a /tmp of its own. */
    cpu_set_t processors;  /* All that the judge may use. A launcher may be kept on one of them. */
} LauncherSetup;

typedef enum { REQUEST_RUN, REQUEST_FORK, REQUEST_STOP } RequestKind;

/* Comes with the program's descriptors 0, 1, 3 and 4, as many as it has. */
typedef struct {
    RequestKind kind;
    RunLimits limits;
    char arguments[MOST_ARGUMENT_BYTES]; /* Each ends in a NUL. */
} LauncherRequest;

/* Answers the set-up, with the scratch folder's descriptor, and then each run. */
typedef struct {
    int failure; /* The errno that kept the program from starting; the log then says where. */
    RunFacts facts;
} LauncherReport;

static inline size_t report_length(const LauncherReport *report)
{
    return offsetof(LauncherReport, facts.log) + report->facts.log_length;
}

typedef union {
    struct cmsghdr header;
    char space[CMSG_SPACE(MOST_PASSED_FDS * sizeof(int))];
} PassedFds;

static inline bool packet_send(int channel, const void *data, size_t length, const int *fds,
                               size_t fd_count)
{
    PassedFds passed = {.space = {0}};
    struct iovec part = {(void *)data, length};
    struct msghdr message = {.msg_iov = &part, .msg_iovlen = 1};
    ssize_t sent;

    if (fd_count) {
        passed.header.cmsg_len = CMSG_LEN(fd_count * sizeof(int));
        passed.header.cmsg_level = SOL_SOCKET;
        passed.header.cmsg_type = SCM_RIGHTS;
        memcpy(passed.space + CMSG_LEN(0), fds, fd_count * sizeof(int));
        message.msg_control = &passed;
        message.msg_controllen = CMSG_SPACE(fd_count * sizeof(int));
    }
    while ((sent = sendmsg(channel, &message, MSG_NOSIGNAL)) < 0 && errno == EINTR)
        continue;
    return sent == (ssize_t)length;
}

/* Returns the packet's length, 0 if the other end is gone, or -1. fds holds MOST_PASSED_FDS. */
static inline ssize_t packet_receive(int channel, void *data, size_t room, int *fds,
                                     size_t *fd_count)
{
    PassedFds passed;
    struct iovec part = {data, room};
    struct msghdr message = {
        .msg_iov = &part, .msg_iovlen = 1, .msg_control = &passed, .msg_controllen = sizeof passed};
    ssize_t got = recvmsg(channel, &message, MSG_CMSG_CLOEXEC);

    *fd_count = 0;
    if (got > 0 && (message.msg_flags & MSG_CTRUNC)) {
        errno = EMFILE;
        return -1;
    }
    if (got > 0 && message.msg_controllen) {
        *fd_count = (passed.header.cmsg_len - CMSG_LEN(0)) / sizeof(int);
        memcpy(fds, passed.space + CMSG_LEN(0), *fd_count * sizeof(int));
    }
    return got;
}
