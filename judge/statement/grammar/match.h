/* Matching phrases against one sentence. A phrase may match in several ways, each with a meaning:
 * a text that its wording puts together from the meanings of the phrases within it. */
#pragma once

#include "statement/grammar/sentence.h"
#include "statement/grammar/tables.h"

/* Nothing matches in a longer sentence. Of more matches, the shortest are left out. */
enum { MOST_MATCHED_WORDS = 250, MOST_MATCHES = 48 };

typedef struct {
    size_t end;
    const char *meaning;
} Match;

/* The longest first, and otherwise in the order of the table. */
typedef ARRAY(Match) Matches;

typedef struct Matcher Matcher;

/* A phrase that a function matches. It calls matcher_offer for each match that starts at the word
 * `at`, which may be the end of the sentence. */
typedef struct {
    const char *name;
    void (*find)(Matcher *matcher, size_t at, Matches *matches);
} Terminal;

struct Matcher {
    const Sentence *sentence;
    Arena *arena;               /* The meanings live there. */
    const Terminal *terminals;  /* The caller's own, up to one with no name; or NULL. */
    void *context;              /* For those. */
    const PhraseTables *tables; /* With NULL, the built-in ones. */
    struct Memo **memos;        /* For each phrase, and in it for each word. */
    Arena scratch;
};

/* All can use <name>, <number> and <literal>, which mean their text; <english> and <any>, for one
 * word; <start> and <end> of the sentence; and <expression>, the longest that starts there. */
extern const Terminal COMMON_TERMINALS[];

/* They are valid until the matcher is freed. */
Matches matcher_find(Matcher *matcher, const char *phrase, size_t at);
/* The meaning of the first match that reaches the end of the sentence, or NULL. */
const char *matcher_find_whole(Matcher *matcher, const char *phrase, size_t at);
/* Whether it matches anywhere in the sentence. */
bool matcher_has(Matcher *matcher, const char *phrase);
/* The meaning is not copied. */
void matcher_offer(Matcher *matcher, Matches *matches, size_t end, const char *meaning);
/* Past the end it is an empty sign. */
const Word *matcher_word(const Matcher *matcher, size_t at);
void matcher_free(Matcher *matcher);
DEFINE_AUTO(Matcher, matcher_free)
