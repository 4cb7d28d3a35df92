/* The folder where compiled programs are kept, shared by all of a user's workspaces. */
#pragma once

#include "base/blob.h"
#include "base/files.h"
#include "base/hash.h"

typedef struct {
    char *folder;
    TempFolder temporary; /* This run's own. The next run removes it if this one is killed. */
    Fd lock;
} Cache;

bool cache_open(Cache *cache, Error *err);
/* Where the entry is or would be. */
char *cache_entry(const Cache *cache, const Digest *key);
/* Whether it is there. An entry that goes unused for 30 days is removed. */
bool cache_has(const char *entry);
/* Moves a finished folder below `temporary` into place, unless another process was first. */
bool cache_publish(const char *finished, const char *entry, Error *err);
/* Moves an entry out of the way, all at once. */
void cache_discard(const Cache *cache, const char *entry);
/* blob_digest, which is remembered for a large file until that changes. */
bool cache_digest(const Cache *cache, const Blob *blob, Digest *digest, Error *err);
/* After a program would not start: names the cause if that is how the cache is mounted. Fails. */
bool cache_explain_refusal(const Cache *cache, Error *err);

void cache_close(Cache *cache);
