/* What to add to the command line, for a program that lacks a header, a library or a module. */
#pragma once

#include "workspace/config/own_setup.h"

/* A line break and a sentence, or "". `said` is the compiler's complaint or a run's last words. */
const char *advice_on_missing(Access access, Str said);
