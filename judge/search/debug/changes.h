/* The lines in which a mended source differs from its original. */
#pragma once

#include "run/toolchain/source.h"

/* A line of the original, and what stands in its place. An inserted line goes with the one that
 * follows it, or at a block's end with the one before, so `after` may have several lines. Both
 * texts are borrowed. They have their indents, and no last line end. */
typedef struct {
    int file, line;
    Str before, after;
    bool is_deleted;
} ChangedLine;

typedef ARRAY(ChangedLine) Changes;

void changes_free(Changes *changes);
DEFINE_AUTO(Changes, changes_free)

/* In order. `mended` has the same files, or none. */
Changes changes_between(const Source *original, const Source *mended);
/* Takes the next line off `rest`, without its LF or CRLF. */
bool changes_take_line(Str *rest, Str *line);
