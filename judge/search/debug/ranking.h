/* Which lines to suspect. */
#pragma once

#include "search/debug/debugging.h"
#include "search/debug/score.h"
#include "search/debug/workbench.h"

/* Notes the lines that the witnesses run, on the workbench of the program as it was handed in. */
bool ranking_trace(Workbench *bench, Error *err);
/* `is_single` if no other edit was made with it. */
void ranking_note(Study *study, const Edit *edit, const EditScore *score, bool is_single);
void ranking_conclude(const Study *study, const Fix *fix, Suspects *suspects);
