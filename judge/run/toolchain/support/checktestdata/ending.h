/* The two ways in which a run fails. Each prints one line and exits. */
#pragma once

#include "base/text.h"

/* The line of the script that is being read or run. */
extern int script_line;

_Noreturn void script_is_faulty(const char *format, ...) PRINTF(1);
/* `at` is the offset of the fault. */
_Noreturn void input_is_invalid(Str input, size_t at, const char *format, ...) PRINTF(3);
