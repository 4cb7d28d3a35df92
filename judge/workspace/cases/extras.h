/* What a case may have beside its input and its answer. */
#pragma once

#include "base/blob.h"
#include "workspace/cases/case_files.h"

/* A run is given the first two. The others are its effects. */
typedef enum {
    EXTRA_ARGUMENTS,
    EXTRA_FILES,
    EXTRA_STATUS,
    EXTRA_ERRORS,
    EXTRA_EXPECTED,
    EXTRA_COUNT
} ExtraKind;

/* Of the file or folder that holds each. */
extern const char *const EXTRA_EXTENSIONS[EXTRA_COUNT];

typedef struct {
    unsigned kinds; /* A bit for each that it has. */
    Strings arguments;
    CaseFiles files, expected;
    int status; /* Or STATUS_ANY. */
    Blob errors;
} CaseExtras;

static inline bool extras_have(const CaseExtras *extras, ExtraKind kind)
{
    return extras->kinds >> kind & 1;
}

static inline bool extra_is_folder(ExtraKind kind)
{
    return kind == EXTRA_FILES || kind == EXTRA_EXPECTED;
}

/* Those kinds, from the files that start with the stem. */
bool extras_load(CaseExtras *extras, int folder, const char *stem, unsigned kinds, Error *err);
/* Empty if it lacks that kind. */
Digest extras_digest(const CaseExtras *extras, ExtraKind kind);
/* Adds nothing if there are none. */
void extras_hash(const CaseExtras *extras, ExtraKind end, Hash *hash);
void extras_copy(CaseExtras *copy, const CaseExtras *extras);
void extras_free(CaseExtras *extras);
DEFINE_AUTO(CaseExtras, extras_free)
