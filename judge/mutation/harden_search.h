/* The part of `harden` that tries inputs. */
#pragma once

#include "mutation/hardening.h"

/* Fills in the new_cases, the peaks and the caught targets. */
bool harden_search(Hardening *hardening, Error *err);
/* Whether the tester's program fails the input every time, and not just when it is unlucky. */
bool fails_reliably(Tester *tester, Attempt *attempt, bool *fails, Error *err);
