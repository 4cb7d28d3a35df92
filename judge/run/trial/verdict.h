/* What became of a run, or of a program. */
#pragma once

#include <stdbool.h>

typedef enum {
    VERDICT_NONE, /* Not judged. It has no code, and no report holds it. */
    VERDICT_AC,
    VERDICT_WA,
    VERDICT_TLE,
    VERDICT_MLE,
    VERDICT_OLE,
    VERDICT_RE,
    VERDICT_CE,
    VERDICT_JE,
    VERDICT_SK,
    VERDICT_COUNT
} Verdict;

/* "WA" */
const char *verdict_code(Verdict verdict);
bool verdict_of_code(const char *code, Verdict *verdict);
/* "Wrong answer" */
const char *verdict_title(Verdict verdict);
/* Whether a folder of that name holds solutions that must earn a verdict, and which. */
bool verdict_of_folder(const char *name, Verdict *verdict);

static inline bool verdict_fails(Verdict verdict)
{
    return verdict != VERDICT_NONE && verdict != VERDICT_AC && verdict != VERDICT_SK;
}
