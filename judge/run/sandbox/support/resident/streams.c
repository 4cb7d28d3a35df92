/* The calls about descriptors. As in a new process, 0 and 1 are files in memory, 2 is a pipe, and
 * there are no others. */
#include "run/sandbox/support/resident/core.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

/* The call's first argument. */
static int stream_of(const Call *call)
{
    unsigned file = (unsigned)call->arguments[0];

    if (file > STDERR_FILENO || CORE->run.is_closed[file])
        run_decline();
    return (int)file;
}

static size_t size_of(int file)
{
    if (file == STDIN_FILENO)
        return CORE->area->input_length;
    return CORE->run.written[file] + (CORE->area->is_covered ? COVERAGE_BYTES : 0);
}

/* The kernel refuses a buffer that reaches past the process's addresses, however little it uses. */
static void check_length(size_t length)
{
    if (length > INT32_MAX)
        run_decline();
}

static size_t take(int file, void *to, size_t room)
{
    size_t size = size_of(STDIN_FILENO), start = least(CORE->run.input_position, size);
    size_t count = least(room, size - start);

    check_length(room);
    if (file != STDIN_FILENO)
        run_decline();
    copy_bytes(to, CORE->area->input + start, count);
    CORE->run.input_position += count;
    return count;
}

static size_t give(int file, const void *from, size_t count)
{
    char *text = file == STDOUT_FILENO ? CORE->area->output : CORE->area->log;
    size_t room = file == STDOUT_FILENO ? RESIDENT_OUTPUT : RESIDENT_LOG;

    if (file == STDIN_FILENO || count > room - CORE->run.written[file])
        run_decline();
    copy_bytes(text + CORE->run.written[file], from, count);
    CORE->run.written[file] += count;
    return count;
}

long serve_read(const Call *call)
{
    return (long)take(stream_of(call), memory_at(call->arguments[1]), call->arguments[2]);
}

long serve_write(const Call *call)
{
    return (long)give(stream_of(call), memory_at(call->arguments[1]), call->arguments[2]);
}

long serve_vector(const Call *call)
{
    const struct iovec *parts = memory_at(call->arguments[1]);
    int file = stream_of(call);
    size_t total = 0;

    if (!call->arguments[2] || call->arguments[2] > UIO_MAXIOV)
        run_decline();
    for (const struct iovec *part = parts; part < parts + call->arguments[2]; part++)
        total += call->number == SYS_readv ? take(file, part->iov_base, part->iov_len)
                                           : give(file, part->iov_base, part->iov_len);
    return (long)total;
}

/* Output is only ever added to. */
long serve_seek(const Call *call)
{
    int file = stream_of(call);
    unsigned whence = (unsigned)call->arguments[2];

    if (whence > SEEK_END)
        run_decline();
    if (file == STDERR_FILENO)
        return -ESPIPE;
    size_t size = size_of(file), current = file == STDIN_FILENO ? CORE->run.input_position : size;
    size_t wanted = call->arguments[1] + (whence == SEEK_SET   ? 0
                                          : whence == SEEK_CUR ? current
                                                               : size);
    if ((long)wanted < 0)
        return -EINVAL;
    check_length(wanted);
    if (file == STDIN_FILENO)
        CORE->run.input_position = wanted;
    else if (wanted != size)
        run_decline();
    return (long)wanted;
}

/* Many programs look for a file of their author's, and read standard input if it is not there. */
static long serve_absent(int folder, uintptr_t path)
{
    if (folder != AT_FDCWD || KERNEL(SYS_access, path, F_OK) != -ENOENT)
        run_decline();
    return -ENOENT;
}

/* fstat, and newfstatat where it means the same or finds nothing. */
long serve_status(const Call *call)
{
    bool has_path = call->number == SYS_newfstatat;
    struct stat *status = memory_at(call->arguments[has_path ? 2 : 1]);

    if (has_path && !call->arguments[3])
        return serve_absent((int)call->arguments[0], call->arguments[1]);
    int file = stream_of(call);
    if (has_path && (*(char *)memory_at(call->arguments[1]) || call->arguments[3] != AT_EMPTY_PATH))
        run_decline();
    clear_bytes(status, sizeof *status);
    status->st_ino = 1 + file;
    status->st_blksize = PAGE;
    status->st_mode = file == STDERR_FILENO ? S_IFIFO | 0600 : S_IFREG | 0777;
    status->st_size = file == STDERR_FILENO ? 0 : (off_t)size_of(file);
    status->st_blocks = (blkcnt_t)page_end(status->st_size) / 512;
    return 0;
}

long serve_control(const Call *call)
{
    unsigned command = (unsigned)call->arguments[1];

    stream_of(call);
    if (command != TCGETS && command != TIOCGWINSZ)
        run_decline();
    return -ENOTTY;
}

long serve_close(const Call *call)
{
    CORE->run.is_closed[stream_of(call)] = true;
    return 0;
}

long serve_open(const Call *call)
{
    bool has_folder = call->number == SYS_openat;

    if ((int)call->arguments[has_folder + 1] & O_CREAT)
        run_decline();
    return serve_absent(has_folder ? (int)call->arguments[0] : AT_FDCWD,
                        call->arguments[has_folder]);
}
