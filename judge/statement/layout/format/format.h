/* The layouts that a format block may mean. */
#pragma once

#include "statement/layout/layout.h"

void format_propose(const Sentences *sentences, const StatementSamples *samples, Arena *arena,
                    Layouts *layouts);
