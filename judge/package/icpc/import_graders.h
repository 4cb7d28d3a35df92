/* How a legacy package grades its folders. */
#pragma once

#include "package/icpc/package.h"

/* Gives the problem its graders, and its groups where those come to the same score. */
bool import_graders(Package *package, Error *err);
