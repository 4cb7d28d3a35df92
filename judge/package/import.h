/* Fills a draft with an imported problem, and tries it there: its validators must build, and its
 * accepted solutions give a reference and, if the package has none, a time limit. */
#pragma once

#include "package/imported.h"
#include "toolchain/host.h"
#include "workspace/draft.h"

/* `host` is that of the workspace, for its sandbox and languages. */
bool import_into_draft(Imported *imported, Draft *draft, const Host *host, Error *err);
