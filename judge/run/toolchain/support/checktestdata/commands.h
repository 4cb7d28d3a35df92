/* Reading an input as a script's commands say. */
#pragma once

#include "run/toolchain/support/checktestdata/script.h"

/* It returns only if the input is valid. */
void commands_run(const Nodes *commands, Str input);
