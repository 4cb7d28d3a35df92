/* A folder of cases. */
#pragma once

#include "base/blob.h"
#include "base/observer.h"
#include "workspace/cases/extras.h"
#include "workspace/cases/manifest.h"
#include "workspace/cases/pairing.h"

typedef struct {
    char *folder;
    StoredCases cases; /* Samples first, then by stem. */
    Strings unused;    /* Files that are in no case. */
    Fd lock;
    Manifest manifest;      /* As far as it could be read. */
    Error manifest_trouble; /* Why that was not to its end; else zeroed. */
} CaseSet;

typedef enum { CASES_READ, CASES_WRITE } CaseAccess;

/* Waits until no other process writes the folder, or for CASES_WRITE uses it at all, and keeps it
 * so until closed. A missing folder has no cases; CASES_WRITE makes it. */
bool cases_open(CaseSet *set, const char *folder, CaseAccess access, const Observer *observer,
                Error *err);
/* Reads the folder into which the file `shown` has been unpacked. Messages name that file. */
bool cases_open_unpacked(CaseSet *set, const char *folder, const char *shown,
                         const Observer *observer, Error *err);
/* Fails if its manifest is damaged. */
bool cases_require_manifest(const CaseSet *set, Error *err);
/* Fails unless there is a case, and every case has its answer. */
bool cases_require_gradable(const CaseSet *set, Error *err);
/* Fails if an input is in no case. */
bool cases_require_all_used(const CaseSet *set, Error *err);
/* Fails if an answer has neither an input nor any other file, where other cases have inputs. */
bool cases_require_inputs(const CaseSet *set, Error *err);
/* A warning about files that are not used, or answers that may have lost their input; or NULL. */
char *cases_describe_strays(const CaseSet *set);
void cases_warn(const CaseSet *set, const Observer *observer);
const StoredCase *cases_find(const CaseSet *set, const char *name);
/* False if all its cases have extras, so that a bare input means nothing to the problem. It may be
 * NULL. */
bool cases_take_streams(const CaseSet *set);
char *case_path(const CaseSet *set, const char *name, const char *extension);
/* Of its input or, without one, of the file that stands for it. */
char *case_shown_path(const CaseSet *set, const StoredCase *item);
/* Of one of its files, in nanoseconds; INT64_MAX if that is missing. */
int64_t case_modified(const CaseSet *set, const char *file);
/* These undo what a checkout did to line ends. */
bool case_load_input(const CaseSet *set, const StoredCase *item, Blob *input, Error *err);
bool case_load_answer(const CaseSet *set, const StoredCase *item, Blob *answer, Error *err);

bool case_load_extras(const CaseSet *set, const StoredCase *item, CaseExtras *extras, Error *err);
/* Of all that a run is given. */
bool case_stamp_given(const CaseSet *set, const StoredCase *item, Stamp *stamp, Error *err);

void cases_close(CaseSet *set);
DEFINE_AUTO(CaseSet, cases_close)
