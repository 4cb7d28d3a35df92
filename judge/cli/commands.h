/* The table of commands. */
#pragma once

#include "cli/invocation.h"

/* Parses the command line and does what it says. */
bool commands_dispatch(Invocation *call, int argc, char **argv, Error *err);
