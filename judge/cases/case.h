/* One test, stored or made up, with all that is needed to validate it and judge a run on it. */
#pragma once

#include "base/blob.h"
#include "config/judging.h"

typedef struct {
    Blob input, answer;
    CaseSettings settings; /* Borrowed from the problem. */
    bool lacks_answer;     /* So any output passes. */
} Case;

static inline void case_free(Case *item)
{
    blob_free(&item->input);
    blob_free(&item->answer);
}
DEFINE_AUTO(Case, case_free)
