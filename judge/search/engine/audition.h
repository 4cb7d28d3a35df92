/* Trying the programs that the command line names before a search relies on them. */
#pragma once

#include "search/engine/oracle.h"
#include "search/engine/subject.h"

/* Settles the conventions on a few inputs: the `given` one, stored ones and the first of the
 * stream. `cases` and `given` may be NULL. */
bool audition(Oracle *oracle, Subject *subject, const CaseSet *cases, const Case *given,
              Error *err);
/* The same where the subject's outputs are the checker's answers, unless there is a reference. */
bool audition_with_answers_of(Oracle *oracle, Subject *subject, const CaseSet *cases,
                              const Case *given, Error *err);
