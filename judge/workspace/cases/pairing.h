/* Which of a folder's files make a case together. */
#pragma once

#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"

typedef struct {
    char *name;
    char *stem;           /* The name of its files. It is the same, but for one test of a driver. */
    char *input, *answer; /* Relative paths; NULL for one that it lacks. */
    unsigned extras;      /* A bit for each kind. */
    size_t test;          /* Its number, from 1, among those that the answer reports; else 0. */
    Digest key;           /* Of its contents, once that has been needed. */
    int64_t key_times[2]; /* When the input and the answer behind the key were written. */
} StoredCase;

typedef ARRAY(StoredCase) StoredCases;

/* `files` are sorted. Those that are in no case go to `unused`. */
bool cases_pair(const Strings *files, StoredCases *cases, Strings *unused, Error *err);
/* Fails if a case's answer may be a program's own output, because an unused file with another text
 * could be its answer too. */
bool cases_require_sure_answers(const char *folder, const StoredCases *cases, const Strings *unused,
                                Error *err);
/* Whether it is named as a numbered input is, such as input9.txt. */
bool is_input_name(const char *path);
void stored_case_free(StoredCase *item);
