/* From the finds to the fewest new cases that catch all that they do. */
#pragma once

#include "search/mutation/hardening.h"

bool harden_choose(Hardening *hardening, Error *err);
/* The stakes that the new cases take from it. */
uint64_t suspect_loses(const Hardening *hardening, const Suspect *suspect);
/* The scoring with the new cases. */
Prospect hardening_prospect(const Hardening *hardening);
/* Its outcomes in that. */
const Outcome *suspect_outcomes_after(const Hardening *hardening, const Prospect *prospect,
                                      const Suspect *suspect);
