/* The causes of a Python program's failure: an exception, lost digits, and where the time goes. */
#pragma once

#include "search/debug/cause.h"

Errand python_causes_errand(Study *study);
/* From the last traceback in a run's standard error, if there is one. `folder` is the program's. */
void python_causes_read_traceback(const Source *source, const char *folder, Str log, Buf *reply);
