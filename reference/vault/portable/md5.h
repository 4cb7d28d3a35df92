/* The three calls of Nettle's MD5 that the vault programs make, after RFC 1321. An exported package
 * uses this, because the judge that builds it may have no libraries. */
#pragma once

#include <math.h>
#include <stddef.h>
#include <stdint.h>

enum { MD5_DIGEST_SIZE = 16 };

struct md5_ctx {
    uint32_t state[4], block[16];
    uint64_t length;
};

static inline void md5_init(struct md5_ctx *hash)
{
    *hash = (struct md5_ctx){{0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476}, {0}, 0};
}

static inline void md5_absorb_block(struct md5_ctx *hash)
{
    static const int turns[4][4] = {
        {7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}};
    static const int strides[4] = {1, 5, 3, 7}, starts[4] = {0, 1, 5, 0};
    static uint32_t sines[64];
    uint32_t a = hash->state[0], b = hash->state[1], c = hash->state[2], d = hash->state[3];

    for (int i = 0; i < 64 && !sines[63]; i++)
        sines[i] = (uint32_t)(fabs(sin(i + 1)) * 4294967296.0);
    for (int i = 0; i < 64; i++) {
        const uint32_t mixes[4] = {(b & c) | (~b & d), (d & b) | (~d & c), b ^ c ^ d, c ^ (b | ~d)};
        int pass = i / 16, turn = turns[pass][i % 4];
        uint32_t sum =
            a + mixes[pass] + sines[i] + hash->block[(starts[pass] + strides[pass] * i) % 16];
        a = d;
        d = c;
        c = b;
        b += sum << turn | sum >> (32 - turn);
    }
    hash->state[0] += a;
    hash->state[1] += b;
    hash->state[2] += c;
    hash->state[3] += d;
}

static inline void md5_update(struct md5_ctx *hash, size_t length, const uint8_t *bytes)
{
    for (size_t i = 0; i < length; i++) {
        uint32_t *word = &hash->block[hash->length % 64 / 4];
        *word = *word >> 8 | (uint32_t)bytes[i] << 24;
        if (++hash->length % 64 == 0)
            md5_absorb_block(hash);
    }
}

static inline void md5_digest(struct md5_ctx *hash, size_t length, uint8_t *digest)
{
    uint64_t bits = 8 * hash->length;

    for (uint8_t padding = 0x80; padding || hash->length % 64 != 56; padding = 0)
        md5_update(hash, 1, &padding);
    for (int i = 0; i < 8; i++)
        md5_update(hash, 1, &(uint8_t){(uint8_t)(bits >> 8 * i)});
    for (size_t i = 0; i < length; i++)
        digest[i] = (uint8_t)(hash->state[i / 4] >> 8 * (i % 4));
    md5_init(hash);
}
