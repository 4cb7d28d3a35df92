/* What a search's evaluations add up to: the grounds for "no failure". */
#pragma once

#include "description/reach/reach.h"
#include "search/engine/distinct.h"
#include "search/engine/oracle.h"

/* Band i holds the inputs of under 16 × 4^i bytes that no earlier band holds. */
enum { SIZE_BANDS = 10 };

typedef struct {
    int64_t tried; /* With repeats, and those that were invalid. */
    int64_t ran;   /* Without those that were passed over as either. */
    int64_t in_band[SIZE_BANDS];
    int64_t guided;     /* Those that are not of a search's first lane. */
    int64_t counted;    /* Of those, the ones from the count through all small inputs. */
    int64_t uncompared; /* They were run without an answer, though one was asked for. */
    int64_t rejected;
    int64_t broke_reference; /* They were passed over, since they may not be valid. */
    int64_t with_text;       /* They were compared, and the answer or the output was not blank. */
    int64_t all_ignored;     /* They had text, and the comparison left none of it. */
    int64_t sanitized;
    size_t smallest, largest; /* Of the valid ones. */
    size_t largest_judged;    /* Of those compared or, where none can be, run. */
    size_t largest_rejected;
    uint64_t code_end;
} Tally;

/* What came of the samples, which are tried before a search and are not counted in its tally. */
typedef struct {
    int64_t count, passed;
    int64_t unanswered; /* They had no answer, and the program did not crash or break a limit. */
    int64_t reference_passed;
    Strings unchecked; /* Those that the reference could not finish. */
    bool are_all;      /* No search followed, so they are in the tally. */
} SampleRecord;

typedef struct {
    SampleRecord samples;
    Tally tally;
    /* These count each text once. In millions of inputs they fall up to a tenth short. */
    int64_t different_inputs, compared, different_answers;
    int64_t time;
    int64_t wanted_sanitized;       /* Fewer such runs are a reason for doubt. */
    int64_t shapes, untried_shapes; /* Of the plan, in a search for the slowest input. */
    int64_t differed;               /* The count in `Shortcuts` when it was begun. */
    bool was_cut_off;               /* An input was still being tried. */
    bool ran_out_of_time;           /* Before its count, if it has one. */

    Strings covered;    /* Boxes whose inputs have all passed, in words. */
    int64_t all_inputs; /* Their number, if one box has all valid inputs; else 0. */

    Reach reach;
    Numbers places;        /* The blocks that the coverage build has reached. Some may repeat. */
    Buf answer;            /* The start of one. */
    Buf left_file;         /* One that the subject wrote, in place of printing. */
    Buf objection;         /* To the largest input that was rejected. */
    Buf sanitizer_trouble; /* Why they could not run. */
    Buf unconfirmed;       /* Names an input that failed once, and then in no ordinary run. */

    Numbers sightings; /* Hashes that have yet to be counted. */
    Distinct *seen;
} Evidence;

/* Adds an input whose evaluation is complete, and the oracle's rejections since the last. One that
 * is not `counted` only adds to how far the inputs have gone. */
void evidence_note(Evidence *evidence, Oracle *oracle, const Evaluation *evaluation, bool counted);
void evidence_note_unconfirmed(Evidence *evidence, const Evaluation *evaluation);
/* Brings the counts of different texts up to date. */
void evidence_settle(Evidence *evidence);
/* Moves a worker's notes into the message. */
void evidence_pack(Evidence *notes, Buf *message);
/* Adds those, and settles. */
void evidence_unpack(Evidence *evidence, Str *message);
/* Forgets the inputs of searches, but not their time, the samples or an unconfirmed failure. */
void evidence_discard(Evidence *evidence);
void evidence_free(Evidence *evidence);
DEFINE_AUTO(Evidence, evidence_free)
