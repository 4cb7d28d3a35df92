/* The last look at a file before it goes into a bundle. It can catch copies, not what a program
 * computes. */
#pragma once

#include "run/toolchain/source.h"
#include "workspace/cases/cases.h"
#include "workspace/config/problem.h"

typedef struct {
    char *what; /* In words, for the teacher. */
    Digest whole;
    char *words;    /* If they are too peculiar to turn up in a source by chance; else NULL. */
    bool is_common; /* So short and plain that a file may equal it by chance. */
} KeptText;

typedef ARRAY(KeptText) KeptTexts;

/* The reference's sources, and the inputs and answers that only secret cases have. */
bool kept_texts_list(KeptTexts *kept, const Problem *problem, const CaseSet *cases,
                     const Source *reference, Error *err);
/* What the file gives away, or NULL. Data may rightly hold an answer, so only a whole copy counts
 * there. */
const char *kept_texts_find(const KeptTexts *kept, Str contents, bool is_data);
/* The same for a public case's file, which may well be as short and plain as some secret answer. */
const char *kept_texts_find_copy(const KeptTexts *kept, Str contents);
void kept_texts_free(KeptTexts *kept);
DEFINE_AUTO(KeptTexts, kept_texts_free)
