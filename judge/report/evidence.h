/* What a search's result rests on. */
#pragma once

#include "base/json.h"
#include "search/engine/evidence.h"

/* The gaps first, then the other doubts, and then the counts. */
void evidence_print(const Evidence *evidence, const Oracle *oracle);
void evidence_print_with(const Evidence *evidence, const Oracle *oracle,
                         const Strings *more_doubts);
/* For an input that only validators have called valid. `novelty` may be NULL. */
void evidence_print_validity(const char *novelty);
/* One line of counts, for beside a finding. */
void evidence_print_counts(const Evidence *evidence, const Oracle *oracle);
json_t *evidence_json(const Evidence *evidence, const Oracle *oracle);
