#include "run/toolchain/stream_files.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

enum { REFILLABLE_BYTES = 16 * KIB };

static void close_input(StreamFiles *files)
{
    if (files->mapping)
        munmap(files->mapping, REFILLABLE_BYTES);
    files->mapping = NULL;
    fd_close(&files->refillable);
    fd_close(&files->input);
}

/* The program gets it opened for reading only. The seal needs Linux 5.1. */
static bool open_refillable(StreamFiles *files)
{
    close_input(files);
    files->refillable = memfd_create("input", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    void *mapping =
        mmap(NULL, REFILLABLE_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, files->refillable, 0);
    if (mapping == MAP_FAILED)
        return false;
    files->mapping = mapping;
    AUTO(Text) path = text_format("/proc/self/fd/%d", files->refillable);
    files->input = open(path, O_RDONLY | O_CLOEXEC);
    return files->input >= 0 &&
           fcntl(files->refillable, F_ADD_SEALS, F_SEAL_FUTURE_WRITE | F_SEAL_SEAL) == 0;
}

/* As a file is when it has just been opened, whatever the last run did to it. */
static bool rewind_file(int file)
{
    return lseek(file, 0, SEEK_SET) == 0 && fcntl(file, F_SETFL, 0) == 0;
}

static bool refill(StreamFiles *files, Str preamble, Str input)
{
    size_t length = preamble.length + input.length;

    if (length > REFILLABLE_BYTES || !(files->mapping || open_refillable(files)) ||
        ftruncate(files->refillable, (off_t)length) != 0 || !rewind_file(files->input))
        return false;
    if (preamble.length)
        memcpy(files->mapping, preamble.data, preamble.length);
    if (input.length)
        memcpy(files->mapping + preamble.length, input.data, input.length);
    return true;
}

bool stream_files_fill(StreamFiles *files, Str preamble, const Blob *input, bool will_be_kept,
                       Error *err)
{
    if (!files->output || ftruncate(files->output, 0) != 0 || !rewind_file(files->output)) {
        fd_close(&files->output);
        if ((files->output = memfd_create("output", MFD_CLOEXEC)) < 0)
            return error_system(err, "cannot hold a program's output");
    }
    if (will_be_kept && blob_is_small(input) && refill(files, preamble, blob_head(input)))
        return true;
    close_input(files);
    return blob_seal(input, preamble, &files->input, err);
}

void stream_files_close(StreamFiles *files)
{
    close_input(files);
    fd_close(&files->output);
}
