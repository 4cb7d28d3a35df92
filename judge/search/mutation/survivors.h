/* The mutants that pass the stored cases, or a group's, as suspects. */
#pragma once

#include "search/mutation/hardening.h"

/* Of a solution that passes all cases, and is borrowed. They are the last suspects to be added.
 * `is_unparsed` says whether it has failed because the parser did. */
bool survivors_add(Hardening *hardening, const Assessment *original, Budget budget,
                   bool *is_unparsed, Error *err);
/* Builds the mutants on the board that fail a found input there, and runs them on the stored cases.
 * Those that there is no time for stay on the board. */
bool survivors_build_leads(Hardening *hardening, Budget budget, Error *err);
/* The same for these. */
bool survivors_build(Hardening *hardening, const Squad *mutants, Budget budget, Error *err);
Source survivor_source(const Hardening *hardening, const Suspect *mutant);
