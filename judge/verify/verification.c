#include "verify/verification.h"

void verification_free(Verification *result)
{
    cases_close(&result->cases);
    scheme_free(&result->scheme);
    assessments_free(&result->solutions);
    strings_free(&result->flaws);
    strings_free(&result->warnings);
    text_free(&result->outdated);
    strings_free(&result->duplicates);
    free(result->spreads.items);
    free(result->cover.items);
    arena_free(&result->arena);
}
