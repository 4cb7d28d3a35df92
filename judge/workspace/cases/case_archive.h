/* Cases that come as a zip, or as another archive. */
#pragma once

#include "base/error.h"

/* Makes `folder` what the archive would be as a case folder: without an archiver's litter, and
 * without a folder that only wraps the rest. It also uses the name `folder`.parts. */
bool case_archive_unpack(const char *path, const char *folder, Error *err);
