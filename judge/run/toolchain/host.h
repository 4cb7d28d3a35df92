/* What every command that runs programs needs: the cache, the sandbox and the toolchains. */
#pragma once

#include "run/pool/pool.h"
#include "run/toolchain/cache.h"
#include "run/toolchain/cross_check.h"
#include "run/toolchain/toolchain.h"
#include "workspace/config/config.h"

/* How a search's subjects, the reference and generators are run, where they have a fork server. */
typedef enum {
    HASTE_FORKED,
    HASTE_IN_PLACE, /* Only while searching or shrinking, whose results are confirmed. */
    HASTE_NONE      /* For confirming. */
} Haste;

typedef struct {
    const Config *config;
    const Observer *observer;
    int jobs;
    bool never_in_place; /* For any runner. */
    Cache cache;
    Sandbox sandbox;
    ARRAY(Toolchain *) toolchains;
    Shortcuts *shortcuts;
    Haste haste;
    Provenance latest; /* Of this process's last run. */
} Host;

/* Set the first three fields before. No program sees the workspace, the home folder,
 * the cache or the `secrets`, wherever they lie. */
bool host_open(Host *host, bool sandboxed, const Strings *secrets, Error *err);
/* Looked for once. Ask before starting workers, and they need not look again. */
Toolchain *host_toolchain(Host *host, const Language *language);
/* Runs the plan on the host's workers, with its observer. */
bool host_pool(const Host *host, PoolPlan plan, Error *err);
/* Returns the one that it had, which the caller puts back. */
Haste host_set_haste(Host *host, Haste haste);
void host_note(const Host *host, const char *format, ...) PRINTF(2);
void host_warn(const Host *host, const char *format, ...) PRINTF(2);
void host_close(Host *host);
DEFINE_AUTO(Host, host_close)
