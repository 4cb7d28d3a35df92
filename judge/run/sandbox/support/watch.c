/* The watcher in a C or C++ program that has a driver; see watch_protocol.h.
 *
 * For a report, descriptor 1 is made to lead nowhere, and stdout becomes an unbuffered stream that
 * looks at the stack whenever it is written to. Only the driver's text goes on to the judge. A
 * driver may still redirect descriptor 1, to test what a function prints.
 *
 * The author may define any library function, so this makes its own system calls. */
#include "run/sandbox/support/watch.h"

#include "run/sandbox/watch_protocol.h"

#include <fcntl.h>
#include <link.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>
#include <unwind.h>

/* Out of the way of the program's own descriptors. */
enum { FIRST_SPARE_FD = 400 };
/* Nobody else opens a file so, which makes the stand-in for standard output easy to know again. */
enum { SINK_FLAGS = O_APPEND | O_NONBLOCK | O_SYNC };

extern const ElfW(Ehdr) program_header __asm__("__ehdr_start");

static char mark[WATCH_MARK_BYTES + 1];
static long report_fd = -1, log_fd = -1;
static const OwnerRange *ranges;
static size_t range_count;
static FILE *watched;
static int first_thread_has_left;

static Owner owner_at(uintptr_t address)
{
    size_t low = 0, high = range_count;

    address -= program_header.e_type == ET_DYN ? (uintptr_t)&program_header : 0;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (ranges[middle].start <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? (Owner)ranges[low - 1].owner : OWNER_LIBRARY;
}

static _Unwind_Reason_Code visit_frame(struct _Unwind_Context *frame, void *so_far)
{
    int was_interrupted = 0;
    uintptr_t next = _Unwind_GetIPInfo(frame, &was_interrupted);

    return owner_pass_frame(so_far, owner_at(next - !was_interrupted)) ? _URC_END_OF_STACK
                                                                       : _URC_NO_REASON;
}

/* With none of the program's frames on the stack, it is a framework's own main that calls. */
static int author_is_calling(void)
{
    Owner owner = OWNER_LIBRARY;

    _Unwind_Backtrace(visit_frame, &owner);
    return owner == OWNER_AUTHOR;
}

static int leads_nowhere(long fd)
{
    long flags = report_fd < 0 ? -1 : syscall(SYS_fcntl, fd, F_GETFL);

    return flags >= 0 && (flags & SINK_FLAGS) == SINK_FLAGS;
}

static ssize_t route(void *descriptor, const char *bytes, size_t length)
{
    const struct iovec piece[] = {
        {mark, WATCH_MARK_BYTES}, {(void *)bytes, length}, {mark, WATCH_MARK_BYTES}};

    if (!leads_nowhere((long)descriptor))
        return syscall(SYS_write, descriptor, bytes, length);
    if (!author_is_calling())
        syscall(SYS_writev, report_fd, piece, 3);
    return (ssize_t)length;
}

ssize_t real_write(int fd, const void *bytes, size_t length) REAL(write);
FILE *real_fdopen(int fd, const char *mode) REAL(fdopen);
FILE *real_freopen(const char *path, const char *mode, FILE *stream) REAL(freopen);
int real_fclose(FILE *stream) REAL(fclose);
int real_setvbuf(FILE *stream, char *buffer, int mode, size_t size) REAL(setvbuf);

static FILE *open_watched(long fd)
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the cookie is the descriptor.
    FILE *stream = fopencookie((void *)fd, "w", (cookie_io_functions_t){.write = route});

    if (stream) {
        real_setvbuf(stream, NULL, _IONBF, 0);
        stream->_fileno = (int)fd;
    }
    return stream;
}

ssize_t wrap_write(int fd, const void *bytes, size_t length) WRAP(write);
ssize_t wrap_write(int fd, const void *bytes, size_t length)
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr): as above.
    return leads_nowhere(fd) ? route((void *)(long)fd, bytes, length)
                             : real_write(fd, bytes, length);
}

int wrap_dprintf(int fd, const char *format, ...) WRAP(dprintf);
int wrap_dprintf(int fd, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    FILE *stream = leads_nowhere(fd) ? open_watched(fd) : NULL;
    int length = stream ? vfprintf(stream, format, arguments) : vdprintf(fd, format, arguments);
    va_end(arguments);
    if (stream)
        real_fclose(stream);
    return length;
}

FILE *wrap_fdopen(int fd, const char *mode) WRAP(fdopen);
FILE *wrap_fdopen(int fd, const char *mode)
{
    return leads_nowhere(fd) ? open_watched(fd) : real_fdopen(fd, mode);
}

/* Only the driver may move standard output, and the stream stays the watched one. */
FILE *wrap_freopen(const char *path, const char *mode, FILE *stream) WRAP(freopen);
FILE *wrap_freopen(const char *path, const char *mode, FILE *stream)
{
    if (stream != watched)
        return real_freopen(path, mode, stream);
    if (!path || author_is_calling())
        return stream;
    FILE *target = fopen(path, mode);
    if (!target)
        return NULL;
    if (fileno(target) != STDOUT_FILENO) {
        syscall(SYS_dup3, fileno(target), STDOUT_FILENO, 0);
        real_fclose(target);
    }
    return stream;
}

int wrap_fclose(FILE *stream) WRAP(fclose);
int wrap_fclose(FILE *stream)
{
    return stream == watched ? 0 : real_fclose(stream);
}

/* A buffer would mix the driver's text with the author's. */
int wrap_setvbuf(FILE *stream, char *buffer, int mode, size_t size) WRAP(setvbuf);
int wrap_setvbuf(FILE *stream, char *buffer, int mode, size_t size)
{
    return stream == watched ? 0 : real_setvbuf(stream, buffer, mode, size);
}

void wrap_setbuf(FILE *stream, char *buffer) WRAP(setbuf);
void wrap_setbuf(FILE *stream, char *buffer)
{
    wrap_setvbuf(stream, buffer, buffer ? _IOFBF : _IONBF, BUFSIZ);
}

void wrap_setlinebuf(FILE *stream) WRAP(setlinebuf);
void wrap_setlinebuf(FILE *stream)
{
    wrap_setvbuf(stream, NULL, _IOLBF, 0);
}

int gauntlet_watches_output(void)
{
    return report_fd >= 0;
}

/* With pthread_exit, which leaves no frame to look at. */
static void note_first_thread(void *flag)
{
    *(int *)flag = 1;
}

static void note_ending(void)
{
    mark[WATCH_MARK_BYTES] = WATCH_ENDED;
    if (!first_thread_has_left && !author_is_calling())
        syscall(SYS_write, log_fd, mark, sizeof mark);
}

static char *find_setting(char **environment, const char *name)
{
    for (; *environment; environment++) {
        size_t at = 0;
        while (name[at] && name[at] == (*environment)[at])
            at++;
        if (!name[at] && (*environment)[at] == '=')
            return *environment + at + 1;
    }
    return NULL;
}

static int load_ranges(const char *path)
{
    long fd = syscall(SYS_openat, AT_FDCWD, path, O_RDONLY);
    long size = syscall(SYS_lseek, fd, 0, SEEK_END);
    long mapping = syscall(SYS_mmap, NULL, size, PROT_READ, MAP_PRIVATE, fd, 0);

    syscall(SYS_close, fd);
    ranges = (const OwnerRange *)mapping; // NOLINT(performance-no-int-to-ptr)
    range_count = mapping == -1 ? 0 : (size_t)size / sizeof *ranges;
    return range_count > 0;
}

static void start(int count, char **arguments, char **environment)
{
    char *given = find_setting(environment, WATCH_MARK);

    (void)count;
    (void)arguments;
    if (!given || !load_ranges(find_setting(environment, WATCH_OWNERS)))
        return;
    for (size_t i = 0; i < WATCH_MARK_BYTES; i++) {
        mark[i] = given[i];
        ((volatile char *)given)[i] = '-';
    }
    log_fd = syscall(SYS_fcntl, STDERR_FILENO, F_DUPFD, FIRST_SPARE_FD);
    atexit(note_ending);
    pthread_key_t key;
    if (pthread_key_create(&key, note_first_thread) == 0)
        pthread_setspecific(key, &first_thread_has_left);
    if (!find_setting(environment, WATCH_REPORT))
        return;
    report_fd = syscall(SYS_fcntl, STDOUT_FILENO, F_DUPFD, FIRST_SPARE_FD);
    syscall(SYS_close, STDOUT_FILENO);
    syscall(SYS_openat, AT_FDCWD, "/dev/null", O_WRONLY | SINK_FLAGS);
    stdout = watched = open_watched(STDOUT_FILENO);
}

/* Before any constructor, so that cout is made from the watched stream too. */
__attribute__((section(".preinit_array"), used)) static void (*const starter)(int, char **,
                                                                              char **) = start;
