/* Whether each language can build and run an empty program in the sandbox. */
#pragma once

#include "run/toolchain/host.h"

/* Gives a text for each language, which is empty if it works. */
bool languages_check(Host *host, Strings *troubles, Error *err);
