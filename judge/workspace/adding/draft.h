/* A new problem, put together in a hidden folder and then added to a workspace all at once. */
#pragma once

#include "base/blob.h"
#include "workspace/config/problem.h"

typedef struct {
    char *workspace, *name;
    TempFolder folder; /* Laid out as a workspace. */
    Buf settings;      /* The problem's lines of YAML, not indented. */
    Fd lock, folder_lock;
    bool made_workspace;
} Draft;

/* Fails if the workspace has a problem or a folder of that name. It need not exist yet. */
bool draft_open(Draft *draft, const char *workspace, const char *name, Error *err);
/* The file goes to KIND/NAME/path, where KIND is cases, generator, reference or submissions. */
bool draft_put(Draft *draft, const char *kind, const char *path, const Blob *contents, Error *err);
bool draft_copy(Draft *draft, const char *kind, const char *path, const char *from, Error *err);
/* Gives the hidden folder a config.yaml, so that the problem can be tried there. */
bool draft_write_config(Draft *draft, const Problem *problem, Error *err);
/* The rest of config.yaml keeps its every byte. */
bool draft_commit(Draft *draft, Error *err);
void draft_close(Draft *draft);
DEFINE_AUTO(Draft, draft_close)
