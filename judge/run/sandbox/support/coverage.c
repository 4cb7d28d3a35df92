/* The hooks of -fsanitize-coverage=trace-pc,trace-cmp, and the wrappers of string comparisons. */
#include "run/sandbox/coverage_area.h"

#include <stddef.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#define CALLER ((uint32_t)(uintptr_t)__builtin_return_address(0))

enum { SLOT_BITS = 14 };

static CoverageArea *area;
static uint16_t slots[1 << SLOT_BITS]; /* A site's number plus 1, by its place. */
static CoverageSite overflow;

static __attribute__((noinline)) CoverageSite *add_site(uint32_t place, uint16_t *slot)
{
    static CoverageArea unshared;

    if (!area) {
        long mapped = syscall(SYS_mmap, NULL, sizeof *area, PROT_READ | PROT_WRITE, MAP_SHARED,
                              STDOUT_FILENO, 0);
        area = mapped == -1 ? &unshared
                            : (CoverageArea *)mapped; /* NOLINT(performance-no-int-to-ptr) */
        area->code_end = (uintptr_t)add_site;
    }
    uint32_t number =
        __atomic_fetch_add(&area->site_count, area->site_count < COVERAGE_SITES, __ATOMIC_RELAXED);
    if (number >= COVERAGE_SITES)
        return &overflow;
    area->sites[number].place = place;
    *slot = (uint16_t)(number + 1);
    return &area->sites[number];
}

static inline CoverageSite *site_at(uint32_t place)
{
    uint32_t at = place * 2654435761U >> (32 - SLOT_BITS);

    for (; slots[at]; at = (at + 1) % (1 << SLOT_BITS))
        if (area->sites[slots[at] - 1].place == place)
            return &area->sites[slots[at] - 1];
    return add_site(place, &slots[at]);
}

static inline uint64_t distance(int64_t a, int64_t b)
{
    return a < b ? (uint64_t)b - (uint64_t)a : (uint64_t)a - (uint64_t)b;
}

static inline void compare(uint32_t place, int64_t a, int64_t b)
{
    CoverageSite *site = site_at(place);

    site->relations |= a < b ? COVERAGE_LESS : a == b ? COVERAGE_EQUAL : COVERAGE_GREATER;
    if (a != b && (site->a == site->b || distance(a, b) < distance(site->a, site->b))) {
        site->a = a;
        site->b = b;
    }
}

static int64_t rounded(double value)
{
    return value > -9e18 && value < 9e18 ? (int64_t)value : 0;
}

static void keep_word(const char *text, size_t length)
{
    size_t end = 0;

    while (end < length && end < COVERAGE_WORD_BYTES && text[end] >= ' ')
        end++;
    for (size_t i = 0; i < end && end < COVERAGE_WORD_BYTES; i++)
        area->words[area->word_count % COVERAGE_WORDS][i] = text[i];
    if (end && end < COVERAGE_WORD_BYTES)
        area->words[area->word_count++ % COVERAGE_WORDS][end] = '\0';
}

/* The C library compares strings too, before the program starts. */
static int compare_strings(uint32_t place, int order, const char *a, const char *b, size_t length)
{
    if (!area)
        return order;
    CoverageSite *site = site_at(place);
    site->relations |= order ? COVERAGE_LESS : COVERAGE_EQUAL;
    if (order && area->word_count < 4 * COVERAGE_WORDS) {
        keep_word(a, length);
        keep_word(b, length);
    }
    return order;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the compiler and the
 * linker choose these names. */
void __sanitizer_cov_trace_pc(void)
{
    site_at(CALLER)->count++;
}

#define HOOK(name, Type, convert)                     \
    void __sanitizer_cov_trace_##name(Type a, Type b) \
    {                                                 \
        compare(CALLER, convert(a), convert(b));      \
    }

HOOK(cmp1, int8_t, +)
HOOK(cmp2, int16_t, +)
HOOK(cmp4, int32_t, +)
HOOK(cmp8, int64_t, +)
HOOK(const_cmp1, int8_t, +)
HOOK(const_cmp2, int16_t, +)
HOOK(const_cmp4, int32_t, +)
HOOK(const_cmp8, int64_t, +)
HOOK(cmpf, float, rounded)
HOOK(cmpd, double, rounded)

/* The cases follow their count and their width. Each is a site, marked by high bits. */
void __sanitizer_cov_trace_switch(int64_t value, const int64_t *cases)
{
    for (uint32_t i = 0; i < cases[0] && i < 32; i++)
        compare(CALLER + ((i + 1) << 26), value, cases[i + 2]);
}

int __real_strcmp(const char *a, const char *b);
int __real_strcasecmp(const char *a, const char *b);
int __real_strncmp(const char *a, const char *b, size_t length);
int __real_memcmp(const void *a, const void *b, size_t length);

int __wrap_strcmp(const char *a, const char *b)
{
    return compare_strings(CALLER, __real_strcmp(a, b), a, b, SIZE_MAX);
}

int __wrap_strcasecmp(const char *a, const char *b)
{
    return compare_strings(CALLER, __real_strcasecmp(a, b), a, b, SIZE_MAX);
}

int __wrap_strncmp(const char *a, const char *b, size_t length)
{
    return compare_strings(CALLER, __real_strncmp(a, b, length), a, b, length);
}

int __wrap_memcmp(const void *a, const void *b, size_t length)
{
    return compare_strings(CALLER, __real_memcmp(a, b, length), a, b, length);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
