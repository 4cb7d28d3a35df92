/* What `debug` is asked, and what it finds. */
#pragma once

#include "search/debug/fix.h"
#include "search/debug/study.h"
#include "search/stress/stress.h"

typedef struct {
    Budget budget;
    int64_t seed;
    bool keeps_secrets;  /* The fix goes to the author, so it takes no text from a secret answer. */
    const Case *failure; /* One that is known already, or NULL. */
    const Samples *first;     /* They are tried before the cases; or NULL. */
    const Samples *samples;   /* Those and the cases, if the reference is to be checked on them. */
    const Evaluations *voted; /* As in a Study. */
} DebugOptions;

typedef struct {
    int file, line;
    double score;
} Suspect;

typedef ARRAY(Suspect) Suspects;

typedef struct {
    Source source;
    Study study; /* Its first witness is the failure, unless that is only undefined behaviour. */
    bool is_found;
    Stress stress;     /* Its evidence has the stored cases too. */
    size_t stored;     /* The stored cases that the program met. */
    int64_t searched;  /* The fresh inputs. */
    Suspects suspects; /* The likeliest first. There are none without evidence. */
    Fix fix;
    NoFix no_fix;
    int64_t time;
} Debugging;
