/* The images that a statement shows. */
#pragma once

#include "base/error.h"
#include "base/text.h"

/* `found` gets those in or below the statement's folder, as paths from there. `missing` gets the
 * other files that a statement in Markdown shows. */
bool statement_list_figures(const char *path, Strings *found, Strings *missing, Error *err);
