/* The end of `verify` as one page that needs nothing else, not even a script. */
#pragma once

#include "verify/conclusion.h"

#include <stdio.h>

void conclusions_write_html(FILE *out, const Conclusions *conclusions);
