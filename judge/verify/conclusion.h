/* What is left of a verification for the end of a contest's report. */
#pragma once

#include "verify/verification.h"

typedef struct {
    const char *problem;
    Holes holes; /* The worst first. The flaws of the stored cases are among them. */
    Strings unchecked, grounds;
    bool was_searched;
    char *error; /* Why it could not be verified; or NULL. */
} Conclusion;

typedef ARRAY(Conclusion) Conclusions;

/* From the worst to the best. */
typedef enum {
    OUTLOOK_FAILED, /* Verifying it did. */
    OUTLOOK_FLAWED,
    OUTLOOK_INCOMPLETE, /* Something could not be checked. */
    OUTLOOK_DOUBTFUL,   /* Its only holes are ones that a setter may mean. */
    OUTLOOK_UNSEARCHED,
    OUTLOOK_SOUND,
    OUTLOOK_COUNT
} Outlook;

/* It takes the verification's holes, and borrows the name. */
Conclusion conclusion_draw(const char *problem, Verification *result);
Outlook conclusion_outlook(const Conclusion *conclusion);
Outlook conclusions_worst_outlook(const Conclusions *conclusions);

typedef struct {
    const char *problem;
    const Hole *hole;
} ContestHole;

typedef ARRAY(ContestHole) ContestHoles;

/* The worst first, and then in the problems' order. The caller frees the list's items. */
ContestHoles conclusions_rank_holes(const Conclusions *conclusions);
void conclusions_free(Conclusions *conclusions);
DEFINE_AUTO(Conclusions, conclusions_free)
