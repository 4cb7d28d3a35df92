#include "base/hash.h"

#include <endian.h>
#include <nettle/base16.h>

Hash hash_start(void)
{
    Hash hash;
    sha256_init(&hash);
    return hash;
}

void hash_bytes(Hash *hash, Str bytes)
{
    if (bytes.length)
        sha256_update(hash, bytes.length, (const uint8_t *)bytes.data);
}

void hash_number(Hash *hash, int64_t number)
{
    uint64_t portable = htole64((uint64_t)number); /* Seeds derive from these hashes. */
    hash_bytes(hash, (Str){(const char *)&portable, sizeof portable});
}

void hash_field(Hash *hash, Str bytes)
{
    hash_number(hash, (int64_t)bytes.length);
    hash_bytes(hash, bytes);
}

void hash_fields(Hash *hash, const Strings *list)
{
    hash_number(hash, (int64_t)list->count);
    FOR_EACH (item, list)
        hash_field(hash, str(*item));
}

Digest hash_finish(Hash *hash)
{
    uint8_t bytes[SHA256_DIGEST_SIZE];
    Digest digest = {0};

    sha256_digest(hash, sizeof bytes, bytes);
    base16_encode_update(digest.hex, sizeof bytes, bytes);
    return digest;
}

Digest hash_of(Str bytes)
{
    Hash hash = hash_start();
    hash_bytes(&hash, bytes);
    return hash_finish(&hash);
}

bool digest_equal(const Digest *a, const Digest *b)
{
    return !strcmp(a->hex, b->hex);
}

uint64_t digest_number(const Digest *digest)
{
    char head[17] = {0};
    return strtoull(memcpy(head, digest->hex, 16), NULL, 16);
}

uint64_t hash_finish_as_number(Hash *hash)
{
    uint64_t head;

    sha256_digest(hash, sizeof head, (uint8_t *)&head);
    return be64toh(head);
}
