/* A page as sentences. */
#pragma once

#include "statement/grammar/word.h"
#include "statement/page/page.h"

typedef struct {
    Words words; /* Without the full stop. */
    Section section;
    const Block *block; /* Each line of a BLOCK_LINES is a sentence. */
    const char *quote;  /* All of it, for a reader. */
} Sentence;

/* In the order of the sections. */
typedef ARRAY(Sentence) Sentences;

/* Some words of a sentence. */
typedef struct {
    const Sentence *sentence; /* Or NULL. */
    size_t first, end;
} Passage;

typedef ARRAY(Passage) Passages;

Sentences sentences_of(const Page *page, Arena *arena);

static inline Passage whole_sentence(const Sentence *sentence)
{
    return (Passage){sentence, 0, sentence->words.count};
}

static inline bool passage_has(Passage passage, const Sentence *sentence, size_t at)
{
    return passage.sentence == sentence && passage.first <= at && at < passage.end;
}

const char *passage_quote(Passage passage, Arena *arena);
