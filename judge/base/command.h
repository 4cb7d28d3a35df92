/* Runs one of the user's own tools, outside the sandbox, and takes what it prints. */
#pragma once

#include "base/error.h"
#include "base/text.h"

/* The first argument is looked for on the PATH. Fails, with what the tool said, unless it exits
 * with 0 within a minute. */
bool command_run(Strings *arguments, Buf *output, Error *err);
