#include "statement/layout/prose.h"

void prose_propose(const Sentences *sentences, const StatementSamples *samples, Arena *arena,
                   Layouts *layouts)
{
    (void)sentences, (void)samples, (void)arena, (void)layouts;
}
