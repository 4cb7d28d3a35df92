/* The options and the configuration file for the programs on the command line. */
#pragma once

#include "cli/options.h"
#include "workspace/config/config.h"

/* Sets the configuration's `own`, but for what the sandbox hides. */
bool own_programs_set_up(Config *config, const Options *options, Access access, Error *err);
