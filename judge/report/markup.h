/* Users' text inside XML or HTML. */
#pragma once

#include "base/text.h"

#include <stdio.h>

/* Fit for an element and for an attribute between quotes. */
void markup_write_text(FILE *out, Str text);
