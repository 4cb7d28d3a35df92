/* Changes a case folder all at once or not at all. New files go into a hidden sibling, which gets
 * links to the rest and then takes the folder's place. The caller holds the folder's write lock. */
#pragma once

#include "base/blob.h"

typedef struct {
    char *target;
    TempFolder path;
    Fd folder;
} Staging;

bool staging_open(Staging *staging, const char *target, Error *err);
/* Safe in a worker. */
bool staging_put(const Staging *staging, const char *name, const char *extension,
                 const Blob *contents, Error *err);
/* `dropped` are the files that go without being replaced. */
bool staging_commit(Staging *staging, const Strings *dropped, Error *err);
void staging_close(Staging *staging);
DEFINE_AUTO(Staging, staging_close)

/* Where folders cannot be swapped in one step, puts back a folder that a crash left aside. */
void staging_recover(const char *target);
