/* A folder of NAME.in files with NAME.ans or NAME.out beside them. */
#pragma once

#include "base/blob.h"
#include "base/observer.h"

typedef struct {
    char *name;
    const char *answer_extension; /* NULL if it has no answer. */
    Digest key;                   /* Of its contents, once that has been needed. */
    int64_t key_times[2];         /* When the input and the answer behind the key were written. */
} StoredCase;

typedef struct {
    char *folder;
    ARRAY(StoredCase) cases; /* Samples first, then by name. */
    Fd lock;
} CaseSet;

typedef enum { CASES_READ, CASES_WRITE } CaseAccess;

/* Waits until no other process writes the folder, or for CASES_WRITE uses it at all, and keeps it
 * so until closed. A missing folder has no cases; CASES_WRITE makes it. */
bool cases_open(CaseSet *set, const char *folder, CaseAccess access, const Observer *observer,
                Error *err);
/* Fails unless there is a case, and every case has its answer. */
bool cases_require_gradable(const CaseSet *set, Error *err);
const StoredCase *cases_find(const CaseSet *set, const char *name);
char *case_path(const CaseSet *set, const char *name, const char *extension);
/* In nanoseconds; INT64_MAX if the file is missing. */
int64_t case_modified(const CaseSet *set, const char *name, const char *extension);
bool case_load_input(const CaseSet *set, const StoredCase *item, Blob *input, Error *err);
bool case_load_answer(const CaseSet *set, const StoredCase *item, Blob *answer, Error *err);
/* Its name starts with the word "sample" or "samples": sample-1, but not sampled-1. */
bool case_is_sample(const char *name);
int case_name_order(const char *a, const char *b);
void cases_close(CaseSet *set);
DEFINE_AUTO(CaseSet, cases_close)
