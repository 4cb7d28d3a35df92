/* The `constants` of problem.yaml, which other files name as {{name}} or {{name.variant}}. */
#pragma once

#include "base/error.h"
#include "base/text.h"
#include "package/icpc/package.h"

/* A name that is none of them stays as it is. */
void constants_substitute(const Package *package, Str text, Buf *out);
/* In all the files where the format wants that. */
bool constants_apply(Package *package, Error *err);
