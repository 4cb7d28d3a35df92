// Hashes the whole path at every step. The time limit is meant to allow this.
#include <stdint.h>
#include <stdio.h>
#include <string.h>

static const uint32_t K[64] = {
    0xd76aa478, 0xe8c7b756, 0x242070db, 0xc1bdceee, 0xf57c0faf, 0x4787c62a, 0xa8304613, 0xfd469501,
    0x698098d8, 0x8b44f7af, 0xffff5bb1, 0x895cd7be, 0x6b901122, 0xfd987193, 0xa679438e, 0x49b40821,
    0xf61e2562, 0xc040b340, 0x265e5a51, 0xe9b6c7aa, 0xd62f105d, 0x02441453, 0xd8a1e681, 0xe7d3fbc8,
    0x21e1cde6, 0xc33707d6, 0xf4d50d87, 0x455a14ed, 0xa9e3e905, 0xfcefa3f8, 0x676f02d9, 0x8d2a4c8a,
    0xfffa3942, 0x8771f681, 0x6d9d6122, 0xfde5380c, 0xa4beea44, 0x4bdecfa9, 0xf6bb4b60, 0xbebfbc70,
    0x289b7ec6, 0xeaa127fa, 0xd4ef3085, 0x04881d05, 0xd9d4d039, 0xe6db99e5, 0x1fa27cf8, 0xc4ac5665,
    0xf4292244, 0x432aff97, 0xab9423a7, 0xfc93a039, 0x655b59c3, 0x8f0ccc92, 0xffeff47d, 0x85845dd1,
    0x6fa87e4f, 0xfe2ce6e0, 0xa3014314, 0x4e0811a1, 0xf7537e82, 0xbd3af235, 0x2ad7d2bb, 0xeb86d391,
};
static const int S[4][4] = {{7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}};

static void md5_block(uint32_t h[4], const void *block)
{
    uint32_t w[16], a = h[0], b = h[1], c = h[2], d = h[3];
    memcpy(w, block, 64);
#pragma GCC unroll 64
    for (int i = 0; i < 64; i++) {
        uint32_t f;
        if (i < 16)
            f = ((b & c) | (~b & d)) + w[i];
        else if (i < 32)
            f = ((d & b) | (~d & c)) + w[(5 * i + 1) % 16];
        else if (i < 48)
            f = (b ^ c ^ d) + w[(3 * i + 5) % 16];
        else
            f = (c ^ (b | ~d)) + w[7 * i % 16];
        int s = S[i / 16][i % 4];
        f += a + K[i];
        a = d, d = c, c = b;
        b += f << s | f >> (32 - s);
    }
    h[0] += a, h[1] += b, h[2] += c, h[3] += d;
}

// The first four hex digits of the hash of text[0..n).
static void md5_digits(const char *text, int n, int digit[4])
{
    uint32_t h[4] = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476};
    for (int i = 0; i + 64 <= n; i += 64)
        md5_block(h, text + i);
    unsigned char tail[128] = {0};
    int rest = n % 64, size = rest < 56 ? 64 : 128;
    uint64_t bits = 8 * (uint64_t)n;
    memcpy(tail, text + n - rest, rest);
    tail[rest] = 0x80;
    memcpy(tail + size - 8, &bits, 8);
    for (int i = 0; i < size; i += 64)
        md5_block(h, tail + i);
    digit[0] = h[0] >> 4 & 15;
    digit[1] = h[0] & 15;
    digit[2] = h[0] >> 12 & 15;
    digit[3] = h[0] >> 8 & 15;
}

static const int dr[4] = {-1, 1, 0, 0}, dc[4] = {0, 0, -1, 1};
static char text[500040];
static int start, best = -1;

static void walk(int r, int c, int n)
{
    if (r == 3 && c == 3) {
        if (n - start > best)
            best = n - start;
        return;
    }
    int digit[4];
    md5_digits(text, n, digit);
    for (int i = 0; i < 4; i++) {
        int nr = r + dr[i], nc = c + dc[i];
        if (digit[i] < 11 || nr < 0 || nr > 3 || nc < 0 || nc > 3)
            continue;
        text[n] = "UDLR"[i];
        walk(nr, nc, n + 1);
    }
}

int main(void)
{
    if (scanf("%32s", text) != 1)
        return 1;
    start = strlen(text);
    walk(0, 0, start);
    printf("%d\n", best);
    return 0;
}
