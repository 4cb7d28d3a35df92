/* From an input on which the panel has split to the holes that it shows. */
#pragma once

#include "search/audit/inquiry.h"

/* For an input that the panel has confirmed or heard. It is shrunk, and each side that fails or is
 * outvoted gets a hole. The panel passes over that side from then on, so it is not found again. */
bool split_report(Inquiry *inquiry, Evaluation *finding, Error *err);
