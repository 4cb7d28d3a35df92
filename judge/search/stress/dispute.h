/* From several solutions to an input on which they split: found or given, and then shrunk. */
#pragma once

#include "search/stress/finding.h"

typedef struct {
    Assessments programs;
    CaseSet cases;
    Oracle oracle;
    Panel panel;
    Budget budget; /* As it stands after compiling. */
    bool searched; /* Else the input was given. */
    int64_t seed, count;
    bool has_compile_error; /* In a file that was named. Nothing has been run then. */
    bool was_not_shrunk;

    Stress stress;     /* Its `failure` is the input. */
    Split split;       /* On that, or on a given input that is no finding. */
    bool has_expected; /* The input is a sample, and the outputs were judged against its answer. */
    Blob expected;
    /* If there is no split, the member in which the sanitizers have found fault; or NULL. */
    const Member *undefined_in;
    const char *undefined_path;
    bool everybody_ran_all; /* Each member has had each input of the evidence. */
    Strings doubts;         /* Besides those of the evidence. */
} Dispute;

/* Among the files and the reference or, with no file, the accepted solutions and the reference. It
 * fails with ERROR_USAGE if it has found nothing and could not have. The dispute may not be moved.
 */
bool dispute_run(Roles *roles, const Strings *paths, const FindingOptions *options,
                 Dispute *dispute, Error *err);
void dispute_free(Dispute *dispute);
DEFINE_AUTO(Dispute, dispute_free)
