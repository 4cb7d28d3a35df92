/* The layouts that the prose of an Input section may mean. */
#pragma once

#include "statement/layout/layout.h"

void prose_propose(const Sentences *sentences, const StatementSamples *samples, Arena *arena,
                   Layouts *layouts);
