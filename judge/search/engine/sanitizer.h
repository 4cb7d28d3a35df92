/* What the sanitizers object to in a run. */
#pragma once

#include "base/blob.h"
#include "search/engine/instrumented.h"

#define OBJECTION_ABORTED "the program aborted"

typedef struct {
    char what[200]; /* Empty if nothing. */
    int file, line; /* An index into the source's files. The line is 0 if none is named. */
    SourcePlace callers[MOST_CALLERS]; /* The next lines on the stack, the innermost first. */
} Objection;

/* For at most that much CPU time. */
bool sanitizer_run(Instrumented *sanitized, const Case *item, int64_t time, Objection *objection,
                   Error *err);
/* Whether it is to undefined behaviour on a line of the program's author. Running out of stack or
 * memory is none, since that build needs far more of both. */
bool objection_is_authors(const Objection *objection, const Source *source);
/* The file's name, as its author knows it. */
const char *source_file_name(const Source *source, int file);
/* Without its indent; empty if there is no such line. */
Str source_line(const Source *source, int file, int line);
/* "FILE:LINE: what", and that line under it. */
void objection_describe(const Objection *objection, const Source *source, Buf *out);
