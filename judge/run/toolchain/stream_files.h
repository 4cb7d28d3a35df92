/* The memory files that are a run's standard input and output. Making the two costs a tenth of a
 * spawn, so small ones are kept for the program's next run. */
#pragma once

#include "base/blob.h"
#include "base/files.h"

typedef struct {
    Fd input, output; /* For the program. */
    /* Set while `input` is one that can be filled again. Nothing but that mapping can write it. */
    Fd refillable;
    char *mapping;
} StreamFiles;

/* Gives the input those bytes, and empties the output. Only with `will_be_kept` may it set
 * `mapping`.
 */
bool stream_files_fill(StreamFiles *files, Str preamble, const Blob *input, bool will_be_kept,
                       Error *err);
/* Call it after each run, too, unless it is certain that no other process still has them. */
void stream_files_close(StreamFiles *files);
