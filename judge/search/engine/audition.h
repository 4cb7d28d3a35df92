/* Trying the programs that the command line names before a search relies on them. */
#pragma once

#include "search/engine/oracle.h"
#include "search/engine/subject.h"

/* Settles the conventions on a few inputs: the `given` one, stored ones and the first of the
 * stream. `cases` and `given` may be NULL. */
bool audition(Oracle *oracle, Subject *subject, const CaseSet *cases, const Case *given,
              Error *err);
