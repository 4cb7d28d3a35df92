/* An input, answer or output of any size. A small one is held in memory and a large one stays in
 * a file, so the judge's memory does not grow with the data. */
#pragma once

#include "base/files.h"
#include "base/hash.h"

enum { BLOB_MEMORY_LIMIT = 1 * MIB };

typedef struct {
    Buf head; /* All of a small blob; the first BLOB_MEMORY_LIMIT bytes of a large one. */
    Fd file;  /* All of a large blob. */
    size_t size;
    void *mapping; /* Of the file, once blob_view has asked. */
} Blob;

void blob_set(Blob *blob, Str bytes);
/* The same without a copy. The buffer is left with the blob's old memory. */
void blob_take(Blob *blob, Buf *bytes);
bool blob_append(Blob *blob, Str bytes, Error *err);
bool blob_load(Blob *blob, const char *path, Error *err);
/* Takes the whole of a regular file, or reads anything else to its end. fd stays the caller's. */
bool blob_load_fd(Blob *blob, int fd, const char *name, Error *err);
bool blob_is_small(const Blob *blob);
/* For an excerpt. */
Str blob_head(const Blob *blob);
/* All of it, until the blob changes. A large one is mapped, and what is read becomes resident. */
Str blob_view(const Blob *blob);
void blob_copy(Blob *copy, const Blob *blob);
/* Writes at the descriptor's position. Sets errno on failure. */
bool blob_write(const Blob *blob, int fd);
/* Makes a new file. */
bool blob_save(const Blob *blob, int folder, const char *name, Error *err);
/* A private, unalterable copy for a program to read. */
bool blob_seal(const Blob *blob, Str before, Fd *copy, Error *err);
bool blob_digest(const Blob *blob, Digest *digest, Error *err);
void blob_swap(Blob *a, Blob *b);
void blob_free(Blob *blob);
DEFINE_AUTO(Blob, blob_free)

/* Reads a blob from start to end. Start with (BlobReader){.blob = blob}. */
typedef struct {
    const Blob *blob;
    Str rest;      /* Fetched and not yet consumed. */
    size_t offset; /* Of the first byte not yet fetched. */
    Buf window;
    int failure; /* The errno of a read that failed. It looks like the end until then. */
} BlobReader;

/* Fetches the next bytes into rest. False at the end. */
bool blob_fetch(BlobReader *reader);
bool blob_reader_check(const BlobReader *reader, Error *err);
void blob_reader_free(BlobReader *reader);
DEFINE_AUTO(BlobReader, blob_reader_free)

/* The next byte, or -1 at the end. */
static inline int blob_peek(BlobReader *reader)
{
    return reader->rest.length || blob_fetch(reader) ? (unsigned char)reader->rest.data[0] : -1;
}

/* Consumes the byte that blob_peek gave. */
static inline void blob_advance(BlobReader *reader)
{
    reader->rest.data++;
    reader->rest.length--;
}
