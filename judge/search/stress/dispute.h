/* From several solutions to an input on which they split: found or given, and then shrunk. */
#pragma once

#include "search/stress/dispute_state.h"
#include "search/stress/finding.h"

/* Among the files and the reference or, with no file, the accepted solutions and the reference. It
 * fails with ERROR_USAGE if it has found nothing and could not have. The dispute may not be moved.
 */
bool dispute_run(Roles *roles, const Strings *paths, const FindingOptions *options,
                 Dispute *dispute, Error *err);
void dispute_free(Dispute *dispute);
DEFINE_AUTO(Dispute, dispute_free)
