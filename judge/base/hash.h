/* SHA-256. Contestants choose the bytes behind a cache key, so nothing weaker will do.
 *
 * Two kinds of digest are in users' files, and so are part of a stored format. A manifest has those
 * of the programs that made each case: if they changed, every answer would look out of date. A
 * shard has that of its run: if it changed, a missing shard that is made after an upgrade would not
 * merge with the others. So what goes into these is fixed, and a new setting goes in only where a
 * problem uses it. A digest that is only a key of the cache may change at any time. */
#pragma once

#include "base/text.h"

#include <nettle/sha2.h>

typedef struct {
    char hex[2 * SHA256_DIGEST_SIZE + 1];
} Digest;

typedef struct sha256_ctx Hash;

Hash hash_start(void);
void hash_bytes(Hash *hash, Str bytes);
/* With its length, so that two lists of fields never run together alike. */
void hash_field(Hash *hash, Str bytes);
void hash_fields(Hash *hash, const Strings *list);
void hash_number(Hash *hash, int64_t number);
Digest hash_finish(Hash *hash);
Digest hash_of(Str bytes);
bool digest_equal(const Digest *a, const Digest *b);
/* The first 64 bits. */
uint64_t digest_number(const Digest *digest);
/* That number of its digest. */
uint64_t hash_finish_as_number(Hash *hash);
