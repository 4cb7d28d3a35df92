/* A checkout may change the line ends of text files. Where that is all that tells a file from the
 * one that the manifest stamps, these give it back its own, in memory. */
#pragma once

#include "workspace/cases/manifest.h"

/* Costs nothing unless the file has CRLF. */
bool line_ends_restore_lf(Blob *contents, Stamp made, Error *err);
/* `stamp` is that of the contents, before and after. */
bool line_ends_restore_crlf(Blob *contents, Stamp made, Stamp *stamp, Error *err);
bool line_ends_restore_extras(CaseExtras *extras, const Record *made, Error *err);
