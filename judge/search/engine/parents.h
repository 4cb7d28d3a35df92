/* Valid inputs that a process has seen, kept to be edited. */
#pragma once

#include "gauntlet/kit.h"
#include "search/engine/evaluation.h"
#include "search/engine/tuning.h"

typedef struct {
    char *text;
    CaseSettings settings;
} KeptInput;

/* They are in classes by their answer, and a draw takes a class first. So where most inputs are
 * "No", half of the edits still start from a "Yes". */
typedef struct {
    ARRAY(KeptInput) by_answer[ANSWER_CLASSES];
    Numbers classes; /* Those that have any. */
} Parents;

void parents_keep(Parents *parents, const Case *item, KitRandom *random);
/* There must be one. */
const KeptInput *parents_draw(const Parents *parents, KitRandom *random);
void parents_free(Parents *parents);
