/* The tables of statement/phrases, parsed. docs/phrases.md has their notation. */
#pragma once

#include "base/error.h"
#include "base/text.h"

enum { MOST_CAPTURES = 10 };

typedef struct Pattern {
    enum { PATTERN_WORD, PATTERN_PHRASE, PATTERN_SEQUENCE, PATTERN_CHOICE } kind;
    const char *word;
    bool may_lack_last_letter;
    int phrase, capture;
    ARRAY(struct Pattern) parts;
    uint64_t initials; /* Of the words that it may start with; all bits unless those are known. */
} Pattern;

/* One way to say a phrase. */
typedef struct {
    Pattern pattern;
    const char *captures[MOST_CAPTURES]; /* The phrases in the pattern, as written: <value2>. */
    int capture_count;
    const char *meaning; /* With NULL, those of its phrases with spaces between them. */
} Wording;

typedef struct {
    const char *name;
    ARRAY(Wording) wordings; /* None if a function matches it. */
    bool is_used;            /* By a wording. */
} NamedPhrase;

typedef struct {
    Arena arena;
    ARRAY(NamedPhrase) phrases;
    ARRAY(int) by_name[256]; /* Their numbers, by the hash of the name. */
} PhraseTables;

static inline uint64_t initial_bit(const char *word)
{
    return UINT64_C(1) << (*word & 63);
}

bool tables_add(PhraseTables *tables, const char *file, Str text, Error *err);
/* Or NONE. */
int tables_find(const PhraseTables *tables, Str name);
/* Those that are built into the program. A fault in them ends it, with its place. */
const PhraseTables *tables_built_in(void);
