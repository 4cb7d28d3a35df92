/* The part of `harden` that is about time and memory. */
#pragma once

#include "base/error.h"
#include "mutation/hardening.h"

/* Looks for the slowest input of each solution that ought to pass a limit, within half of the
 * search's time. */
bool harden_limits(Hardening *hardening, Error *err);
/* Runs the accepted solutions on the new cases. */
bool harden_note_slowed(Hardening *hardening, Error *err);
