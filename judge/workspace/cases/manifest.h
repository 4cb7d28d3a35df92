/* manifest.jsonl: a header line, then one line for each case that says how it was made. */
#pragma once

#include "workspace/cases/case.h"
#include "workspace/cases/names.h"

enum { MANIFEST_FORMAT = 1 };
#define MANIFEST_NAME "manifest"
#define MANIFEST_EXTENSION ".jsonl"

/* The start of a SHA-256: enough to notice a change. Empty for none. */
typedef struct {
    char hex[17];
} Stamp;

Stamp stamp_of(const Digest *digest);
bool stamp_blob(const Blob *blob, Stamp *stamp, Error *err);
bool stamp_equal(Stamp a, Stamp b);
/* Of all that a run is given. For a stream, that is its input's. */
bool stamp_given(const Case *item, Stamp *stamp, Error *err);
Stamp stamp_extra(const CaseExtras *extras, ExtraKind kind);

/* The first three come from the plan, and go when the plan drops them. The rest stay. */
typedef enum {
    ORIGIN_SAMPLE,
    ORIGIN_LISTED,
    ORIGIN_GENERATED,
    ORIGIN_HAND,
    ORIGIN_STRESS,
    ORIGIN_HARDEN,
    ORIGIN_COUNT
} Origin;

extern const char *const ORIGINS[ORIGIN_COUNT];

static inline bool origin_is_planned(Origin origin)
{
    return origin <= ORIGIN_GENERATED;
}

typedef struct {
    const char *name;
    Origin origin;
    const char *family; /* This and the next four are for a generated case. */
    int64_t seed, size;
    Strings arguments;
    const char *generator; /* Its line's own, or NULL. */
    const char *note;      /* Why a search added it. */
    const char *undersize; /* How much smaller than planned it came out, and why; or NULL. */
    int64_t draw; /* If a description made it, the DRAW_VERSION; below 2 it is not stored. */
    Stamp input;
    Stamp answer; /* Empty if the answer is the user's own. */
    Stamp
        extras[EXTRA_COUNT]; /* What the reference was given, and the effects that gen recorded. */
} Record;
/* Whether its stamps of the kinds before `end` are those of the extras. */
bool record_has_extras(const Record *record, const CaseExtras *extras, ExtraKind end);

/* What made the answers. Empty where there was none, or it is not known. */
typedef struct {
    Stamp reference;
    Stamp build; /* The teacher's files, and the names of the input and output files. */
} AnswerStamps;

static inline bool answer_stamps_equal(const AnswerStamps *a, const AnswerStamps *b)
{
    return stamp_equal(a->reference, b->reference) && stamp_equal(a->build, b->build);
}

typedef struct {
    Arena arena;
    Stamp generator, validator; /* The programs that made the inputs. */
    Stamp description; /* Without any program. It is stored only if it differs from `generator`. */
    AnswerStamps answers;
    ARRAY(Record) records; /* In the order of the cases. */
} Manifest;

/* A folder without one has an empty manifest. */
bool manifest_read(Manifest *manifest, const char *folder, Error *err);
const Record *manifest_find(const Manifest *manifest, const char *name);
/* Sorts the records first. */
bool manifest_print(Manifest *manifest, Blob *text, Error *err);
void manifest_free(Manifest *manifest);
DEFINE_AUTO(Manifest, manifest_free)
