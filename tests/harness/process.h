/* Starts a program as a user would, on the kind of host that a test asks for. */
#pragma once

#include "base/files.h"

#include <sys/types.h>

typedef enum {
    HOST_AS_IT_IS,
    HOST_WITHOUT_NAMESPACES, /* As in default Docker. */
    HOST_WITHOUT_MOUNTS,     /* As in Ubuntu 24.04, which grants a namespace and denies its use. */
} HostKind;

typedef struct {
    const char *folder; /* To start in. */
    const char *input;  /* Through a pipe; without it, standard input is /dev/null. */
    const char *environment[4];
    HostKind host;
    bool plain_user; /* Not root, even if the tests are. */
    bool terminal;   /* Both outputs go to one, and come back as `out`. */
    bool closed_pipe;
    long open_files, file_size;
    const char *small_disk; /* A folder that is replaced by a full file system of 64 KiB. */
} Launch;

typedef struct {
    pid_t pid;
    Fd out, err;
    bool terminal;
    int64_t started;
} Process;

typedef struct {
    int status; /* The exit status, or 128 and the signal's number. */
    Buf out, err;
    int64_t wall;
    long memory_kib; /* The peak of the largest process. */
} Ending;

enum { STATUS_HOST_UNAVAILABLE = 77, PLAIN_USER_ID = 65534 };

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The program is looked for on the PATH. It leads a process group. */
Process process_start(Launch how, const char *const *arguments);
Ending process_finish(Process process);
void ending_free(Ending *ending);
DEFINE_AUTO(Ending, ending_free)
/* Its children, their children and so on. Returns how many, and fills as many as fit. */
size_t process_descendants(pid_t pid, pid_t *found, size_t room);
bool process_is_named(pid_t pid, const char *name);
