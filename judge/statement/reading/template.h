/* Library Checker's task.md, which is a template with tags such as @{param.N_MAX}. */
#pragma once

#include "base/error.h"
#include "base/text.h"

/* Makes English Markdown of such a text, and leaves any other as it is. The parameters and the time
 * limit come from info.toml in the folder, which is NULL if there is none. */
bool template_fill(Buf *text, const char *folder, Error *err);
