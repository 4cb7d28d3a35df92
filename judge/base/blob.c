#include "base/blob.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

enum { WINDOW = 64 * KIB };

static void unmap(Blob *blob)
{
    if (blob->mapping)
        munmap(blob->mapping, blob->size);
    blob->mapping = NULL;
}

void blob_set(Blob *blob, Str bytes)
{
    unmap(blob);
    fd_close(&blob->file);
    buf_set(&blob->head, bytes);
    blob->size = bytes.length;
}

void blob_take(Blob *blob, Buf *bytes)
{
    blob_set(blob, str(""));
    Buf old = blob->head;
    blob->head = *bytes;
    blob->size = bytes->length;
    *bytes = old;
}

bool blob_append(Blob *blob, Str bytes, Error *err)
{
    unmap(blob);
    if (!blob->file && blob->size + bytes.length > BLOB_MEMORY_LIMIT) {
        blob->file = memfd_create("blob", MFD_CLOEXEC);
        if (blob->file < 0 || !fd_write(blob->file, blob_head(blob)))
            return error_system(err, "cannot hold a large text");
    }
    if (blob->file && !fd_write(blob->file, bytes))
        return error_system(err, "cannot hold a large text");
    if (blob->head.length < BLOB_MEMORY_LIMIT)
        buf_append(&blob->head, str_head(bytes, BLOB_MEMORY_LIMIT - blob->head.length));
    blob->size += bytes.length;
    return true;
}

bool blob_load(Blob *blob, const char *path, Error *err)
{
    AUTO(Fd) fd = open(path, O_RDONLY | O_CLOEXEC);
    return fd >= 0 ? blob_load_fd(blob, fd, path, err) : error_system(err, "cannot read %s", path);
}

static bool load_stream(Blob *blob, int fd, const char *name, Error *err)
{
    char bytes[WINDOW];
    ssize_t got;

    while ((got = read(fd, bytes, sizeof bytes)) > 0)
        if (!blob_append(blob, (Str){bytes, (size_t)got}, err))
            return false;
    return got == 0 || error_system(err, "cannot read %s", name);
}

bool blob_load_fd(Blob *blob, int fd, const char *name, Error *err)
{
    struct stat status;

    blob_set(blob, str(""));
    if (fstat(fd, &status) != 0 || !S_ISREG(status.st_mode))
        return load_stream(blob, fd, name, err);
    blob->size = (size_t)status.st_size;
    for (size_t wanted = MIN(blob->size, BLOB_MEMORY_LIMIT); blob->head.length < wanted;) {
        size_t have = blob->head.length;
        errno = ENODATA; /* The file shrank. */
        ssize_t got =
            pread(fd, buf_reserve(&blob->head, wanted - have), wanted - have, (off_t)have);
        if (got <= 0)
            return error_system(err, "cannot read %s", name);
        buf_resize(&blob->head, have + (size_t)got);
    }
    if (blob->size > BLOB_MEMORY_LIMIT && (blob->file = fcntl(fd, F_DUPFD_CLOEXEC, 3)) < 0)
        return error_system(err, "cannot read %s", name);
    return true;
}

bool blob_is_small(const Blob *blob)
{
    return !blob->file;
}

Str blob_head(const Blob *blob)
{
    return buf_view(&blob->head);
}

Str blob_view(const Blob *blob)
{
    if (blob_is_small(blob))
        return blob_head(blob);
    if (!blob->mapping)
        ((Blob *)blob)->mapping = mmap(NULL, blob->size, PROT_READ, MAP_SHARED, blob->file, 0);
    if (blob->mapping == MAP_FAILED)
        abort(); /* Memory has run out. */
    return (Str){blob->mapping, blob->size};
}

void blob_copy(Blob *copy, const Blob *blob)
{
    blob_set(copy, blob_view(blob));
}

bool blob_write(const Blob *blob, int fd)
{
    AUTO(BlobReader) reader = {.blob = blob};
    off_t sent = 0;

    /* In one copy, where the descriptor allows that. */
    while (blob->file && (size_t)sent < blob->size &&
           sendfile(fd, blob->file, &sent, blob->size - (size_t)sent) > 0)
        continue;
    reader.offset = (size_t)sent;

    while (blob_fetch(&reader))
        if (!fd_write(fd, reader.rest))
            return false;
    errno = reader.failure;
    return !reader.failure;
}

bool blob_save(const Blob *blob, int folder, const char *name, Error *err)
{
    AUTO(Fd) fd = openat(folder, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    return (fd >= 0 && blob_write(blob, fd)) || error_system(err, "cannot write %s", name);
}

bool blob_seal(const Blob *blob, Str before, Fd *copy, Error *err)
{
    *copy = memfd_create("input", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    if (*copy < 0 || !fd_write(*copy, before) || !blob_write(blob, *copy) ||
        lseek(*copy, 0, SEEK_SET) < 0 ||
        fcntl(*copy, F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL) != 0)
        return error_system(err, "cannot prepare a program's input");
    return true;
}

bool blob_digest(const Blob *blob, Digest *digest, Error *err)
{
    AUTO(BlobReader) reader = {.blob = blob};
    Hash hash = hash_start();

    while (blob_fetch(&reader))
        hash_bytes(&hash, reader.rest);
    *digest = hash_finish(&hash);
    return blob_reader_check(&reader, err);
}

void blob_swap(Blob *a, Blob *b)
{
    Blob first = *a;
    *a = *b;
    *b = first;
}

void blob_free(Blob *blob)
{
    unmap(blob);
    buf_free(&blob->head);
    fd_close(&blob->file);
    blob->size = 0;
}

bool blob_fetch(BlobReader *reader)
{
    const Blob *blob = reader->blob;

    reader->rest.length = 0;
    if (reader->offset >= blob->size || reader->failure)
        return false;
    if (reader->offset == 0) {
        reader->rest = blob_head(blob);
    } else {
        char *window = buf_reserve(&reader->window, WINDOW);
        ssize_t got = pread(blob->file, window, MIN(blob->size - reader->offset, WINDOW),
                            (off_t)reader->offset);
        if (got <= 0) {
            reader->failure = got < 0 ? errno : ENODATA;
            return false;
        }
        reader->rest = (Str){window, (size_t)got};
    }
    reader->offset += reader->rest.length;
    return true;
}

bool blob_reader_check(const BlobReader *reader, Error *err)
{
    errno = reader->failure;
    return !reader->failure || error_system(err, "cannot read a large file to its end");
}

void blob_reader_free(BlobReader *reader)
{
    buf_free(&reader->window);
}
