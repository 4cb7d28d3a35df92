#include "search/debug/fix.h"

void fix_free(Fix *fix)
{
    source_free(&fix->source);
    *fix = (Fix){0};
}
