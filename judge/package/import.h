/* Fills a draft with a package's problem, and tries it there: its validators must build, missing
 * cases are made, and its accepted solutions give a reference and, if the package has none, a time
 * limit. */
#pragma once

#include "package/contents.h"
#include "package/imported.h"
#include "run/toolchain/host.h"
#include "workspace/adding/draft.h"

/* `host` is that of the workspace, for its sandbox and languages. */
bool import_into_draft(Contents *contents, Draft *draft, Host *host, Error *err);
