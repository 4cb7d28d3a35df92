#include "verify/verification.h"

void verification_free(Verification *result)
{
    cases_close(&result->cases);
    scheme_free(&result->scheme);
    assessments_free(&result->solutions);
    strings_free(&result->flaws);
    holes_free(&result->holes);
    strings_free(&result->warnings);
    strings_free(&result->unchecked);
    strings_free(&result->grounds);
    text_free(&result->outdated);
    strings_free(&result->duplicates);
    free(result->spreads.items);
    free(result->cover.items);
    arena_free(&result->arena);
}
