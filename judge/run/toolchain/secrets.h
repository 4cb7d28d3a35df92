/* What an author may be told of a compile that had the teacher's secret files in it. */
#pragma once

#include "run/toolchain/source.h"

/* The complaint with no text or value from those files, and all that is only about the author's. */
char *complaint_without_secrets(const Source *source, const char *complaint);
