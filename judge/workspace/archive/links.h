/* The links among an archive's entries. */
#pragma once

#include "base/error.h"
#include "workspace/archive/archive.h"

/* Sorts the entries, and gives each link that leads to others of them their contents. Any other
 * link stays refused. */
bool entries_follow_links(Entries *entries, size_t most_entries, Error *err);
