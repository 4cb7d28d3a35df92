/* What a program that is built for coverage records, in memory that the judge shares.
 *
 * Its standard output is a file whose position starts past this area. So the area needs no
 * descriptor of its own, and outlasts a crash. */
#pragma once

#include <stdint.h>

enum { COVERAGE_SITES = 8000, COVERAGE_WORDS = 32, COVERAGE_WORD_BYTES = 32 };
enum { COVERAGE_LESS = 1, COVERAGE_EQUAL = 2, COVERAGE_GREATER = 4 };

/* A basic block or, with `relations`, a comparison. */
typedef struct {
    uint32_t place; /* The address after the hook's call. */
    uint32_t relations;
    uint64_t count;
    int64_t a, b; /* The nearest two values that were not equal. */
} CoverageSite;

typedef struct {
    uint32_t site_count, word_count;
    uint64_t code_end; /* The program's own code lies before this address. */
    char words[COVERAGE_WORDS][COVERAGE_WORD_BYTES]; /* Strings that were compared and differed. */
    CoverageSite sites[COVERAGE_SITES];
} CoverageArea;

enum { COVERAGE_BYTES = (sizeof(CoverageArea) | 0xFFFF) + 1 };

/* Makes the words safe to read, whatever the program wrote. */
static inline void coverage_end_words(CoverageArea *area)
{
    area->word_count = area->word_count < COVERAGE_WORDS ? area->word_count : COVERAGE_WORDS;
    for (uint32_t i = 0; i < area->word_count; i++)
        area->words[i][COVERAGE_WORD_BYTES - 1] = '\0';
}
