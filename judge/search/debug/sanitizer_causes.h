/* What the sanitizers object to in a failing run of C or C++. */
#pragma once

#include "search/debug/cause.h"

/* The build is the cache's, which a search may have made already. */
Errand sanitizer_causes_errand(Study *study);
Cause objection_cause(const Objection *objection);
