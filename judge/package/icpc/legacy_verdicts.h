/* Which failures cost a legacy package's groups their points. problemtools adds up the scores of
 * all that it runs, stops at a failure under `on_reject: break`, and gives no score for a result
 * that is not accepted. */
#pragma once

#include "base/error.h"
#include "package/icpc/package.h"

/* For the group of that folder, such as "secret/small". `required` gets cases that must all pass,
 * and `one_of` groups of which one must. */
bool legacy_requirements(Package *package, const char *group, Strings *required, Strings *one_of,
                         Error *err);
