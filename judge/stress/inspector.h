/* The work of one worker of `stress` that looks inside the program: a guided search, and runs under
 * the sanitizers. */
#pragma once

#include "base/memory.h"
#include "description/key_set.h"
#include "search/attempt.h"
#include "search/guide.h"
#include "search/sanitizer.h"

/* An input that the sanitizers object to. */
typedef struct {
    Objection objection;
    Buf input;
} Undefined;

enum { MOST_UNDEFINED = 8 };

/* What looking inside has shown, apart from a failure. */
typedef struct {
    ARRAY(Undefined) undefined; /* One for each line. */
    Numbers places;             /* The blocks that were reached. Some may repeat. */
    uint64_t code_end;
    char sanitizer_trouble[300]; /* Why they did not run; else empty. */
} Insight;

typedef struct {
    Guide guide;
    Instrumented sanitized;
    size_t sanitized_parents, extremes;
    int64_t started, extreme_time;
    KeySet places;
    size_t place_count;
    Numbers objected_lines;
} Inspector;

void inspector_init(Inspector *inspector, Tester *tester, const Source *source, int64_t seed,
                    CaseSettings settings);
/* One input of the guided search, after any other work that is due. Adds only what is news to the
 * insight. */
bool inspector_step(Inspector *inspector, Attempt *attempt, Insight *insight, Error *err);
void inspector_close(Inspector *inspector);

void insight_pack(const Insight *insight, Buf *message);
/* Adds to what it has. */
void insight_unpack(Insight *insight, Str *message);
void insight_free(Insight *insight);
DEFINE_AUTO(Insight, insight_free)
