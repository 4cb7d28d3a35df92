/* The guided search: a lane that is led by what the programs do with an input. It passes on the
 * inputs that do something new, or that the coverage build fails. */
#pragma once

#include "description/edit/vary.h"
#include "description/key_set.h"
#include "search/engine/instrumented.h"
#include "search/engine/search.h"
#include "search/engine/subject.h"

typedef struct {
    char *text;
    CaseSettings settings;
    Numbers compared; /* Pairs of values, from comparisons that have an outcome left to try. */
} Parent;

typedef struct {
    Search *search;
    Instrumented covered[2]; /* The subject's and the reference's. */
    int64_t seed;
    const Evaluations *samples; /* They are its first steps; or NULL. */
    size_t samples_taken;
    Stream fresh;
    KitRandom random;
    Hints hints;
    size_t constant_words; /* The first so many of the hints' words are the sources'. */
    ARRAY(Parent) parents; /* The newest last. */
    size_t kept;           /* In all, with those that have made room. */
    uint8_t *seen; /* By a site's hash: its counts and outcomes so far, and how near it has come. */
    KeySet places; /* The subject's blocks that are in the evidence. */
    size_t place_count;
    int64_t steps, too_slow;
} Guide;

bool guide_is_possible(const Oracle *oracle, const Language *language);
/* Nothing is built until its first step. */
Guide guide_of(Search *search, const Source *source, int64_t seed);
/* Not if it is zeroed, or its build has proved impossible or too slow. Its lane then ends. */
bool guide_is_of_use(const Guide *guide);
Lane guide_lane(Guide *guide, int share, int64_t head_start);
/* The parent's input, unchecked. */
void guide_recall(const Parent *parent, Evaluation *made);
/* Adds the blocks that another lane's input reaches to the evidence, if the guide has begun. */
bool guide_cover(Guide *guide, const Case *item, Error *err);
void guide_close(Guide *guide);
