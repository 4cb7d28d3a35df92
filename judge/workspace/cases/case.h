/* One test, stored or made up, with all that is needed to validate it and judge a run on it. */
#pragma once

#include "base/blob.h"
#include "workspace/cases/extras.h"
#include "workspace/config/judging.h"

typedef struct {
    Blob input, answer;
    CaseSettings settings; /* Borrowed from the problem. */
    bool lacks_answer;     /* So any output passes. */
    CaseExtras extras;
    size_t test;                    /* As in a StoredCase. */
    const char *stem;               /* Of a stored one; borrowed. */
    const CaseFiles *checker_files; /* What the checker left after the pass before; or NULL. */
} Case;

static inline void case_free(Case *item)
{
    blob_free(&item->input);
    blob_free(&item->answer);
    extras_free(&item->extras);
}
DEFINE_AUTO(Case, case_free)

static inline void case_copy(Case *copy, const Case *item)
{
    blob_copy(&copy->input, &item->input);
    blob_copy(&copy->answer, &item->answer);
    extras_copy(&copy->extras, &item->extras);
    *copy = (Case){copy->input,  copy->answer, item->settings, item->lacks_answer,
                   copy->extras, item->test,   item->stem,     NULL};
}

/* Whether its input is all that a run is given, and its output all that is judged. Only such a case
 * can be edited. */
static inline bool case_is_stream(const Case *item)
{
    return !item->extras.kinds && !item->test;
}
