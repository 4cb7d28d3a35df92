/* The sources of a problem's own program. They are the author's, so their includes are followed. */
#pragma once

#include "run/toolchain/source.h"
#include "workspace/config/config.h"

/* Its files side by side, with the headers that they include. */
bool source_gather(Source *source, const Config *config, const ProgramSpec *spec, Error *err);
