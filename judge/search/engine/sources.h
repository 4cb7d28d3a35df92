/* Where a search's inputs come from. */
#pragma once

#include "generate/mix.h"
#include "search/engine/drawing.h"
#include "search/engine/oracle.h"
#include "search/engine/tuning.h"

typedef struct {
    /* Makes the input of that number. It leaves the standing at INPUT_NONE if it has no more. */
    bool (*make)(void *context, int64_t index, Evaluation *made, Error *err);
    void *context;
} InputSource;

/* From the generator, unchecked; or from the description, which draws again a few times if the
 * validators reject its input. */
bool input_from_recipe(Oracle *oracle, Recipe recipe, Evaluation *made, Error *err);

/* The generator's or the description's endless stream, in which each input follows from the seed
 * and its number. */
typedef struct {
    Oracle *oracle;
    Mix mix;
    Drawing *as_graph;       /* Some of its inputs come from this, unless it is NULL. */
    bool has_fixed_settings; /* The mix's. Else a line of the plan gives its own. */
    bool blames_generator;   /* An invalid input is an error, so most need not be validated. */
    int64_t tiny_start;      /* So many of a description's first inputs get values near 0. */
    int64_t differed;        /* The count in `Shortcuts` when `recent` was begun. */
    uint64_t *recent;        /* Hashes of the small inputs that this process has made. */
    bool works_ahead;        /* Most of its inputs will be solved, in their order. */
    int64_t next_batch; /* The first number for which a kit's programs are asked ahead again. */
} Stream;

/* Its settings are those of the oracle's first home, if it has one. */
bool stream_open(Stream *stream, Oracle *oracle, int64_t seed, Error *err);
Recipe stream_recipe(const Stream *stream, int64_t index);
/* Whether it is among the latest small inputs that were asked about, as all its own are. */
bool stream_repeats(Stream *stream, const Blob *input);
void stream_forget(Stream *stream);
InputSource stream_source(Stream *stream);
void stream_close(Stream *stream);
DEFINE_AUTO(Stream, stream_close)

/* Each of them once, with the ruling that it has. */
InputSource list_source(Evaluations *list);

/* Quick, and not for texts that somebody may have chosen to collide. */
uint64_t text_hash(Str text);
