/* A program that has a teacher's driver runs with a watcher inside it, which knows whose code is
 * running. This is what the judge and the watchers of all languages agree on.
 *
 * The watcher takes a random mark from the environment. It writes that to standard error when the
 * program ends, unless it was the author's code that ended it. When a report is wanted, standard
 * output has each piece that the driver printed between two marks, and all else does not count. */
#pragma once

#include <stdint.h>

#define WATCH_MARK "GAUNTLET_MARK"
/* Set if a report is wanted. */
#define WATCH_REPORT "GAUNTLET_REPORT"
/* The names of the teacher's files, each between slashes. */
#define WATCH_TEACHERS "GAUNTLET_TEACHERS"
/* For compiled code: the path of a file of OwnerRanges, in order. */
#define WATCH_OWNERS "GAUNTLET_OWNERS"

/* Links the watcher into C or C++. */
#define WATCH_LINK_OPTION                                                                        \
    "-Wl,--eh-frame-hdr,-u,gauntlet_watches_output,--wrap=write,--wrap=dprintf,"                 \
    "--wrap=fdopen,--wrap=freopen,--wrap=fclose,--wrap=setvbuf,--wrap=setbuf,--wrap=setlinebuf," \
    "--wrap=_ZNSt8ios_base15sync_with_stdioEb"

enum { WATCH_MARK_BYTES = 16 };
/* Follows the mark on standard error. The second is for a watcher that can tell. */
enum { WATCH_ENDED = '.', WATCH_ENDED_IDLE = '?' /* It called none of the author's functions. */ };

typedef enum {
    OWNER_LIBRARY,
    OWNER_AUTHOR,
    OWNER_TEACHER,
    OWNER_HELPER, /* A function of the teacher's that the author's code calls by name. */
} Owner;

/* It reaches to the start of the next. */
typedef struct {
    uint64_t start, owner;
} OwnerRange;

/* Who is behind what a stack does. Start with OWNER_LIBRARY, and pass its frames from the innermost
 * on. True once it is settled: at the author's first frame, where only a callback of the teacher's
 * is still the teacher's. */
static inline int owner_pass_frame(Owner *so_far, Owner frame)
{
    if (frame == OWNER_AUTHOR && *so_far != OWNER_TEACHER)
        *so_far = OWNER_AUTHOR;
    else if (frame == OWNER_TEACHER || frame == OWNER_HELPER)
        *so_far = frame;
    return frame == OWNER_AUTHOR;
}
