/* What every command that runs programs needs: the cache, the sandbox and the toolchains. */
#pragma once

#include "run/pool/pool.h"
#include "run/toolchain/cache.h"
#include "run/toolchain/toolchain.h"
#include "workspace/config/config.h"

typedef struct {
    const Config *config;
    const Observer *observer;
    int jobs;
    Cache cache;
    Sandbox sandbox;
    ARRAY(Toolchain *) toolchains;
} Host;

/* Set the first three fields before. No program sees the workspace, the home folder,
 * the cache or the `secrets`, wherever they lie. */
bool host_open(Host *host, bool sandboxed, const Strings *secrets, Error *err);
/* Looked for once. Ask before starting workers, and they need not look again. */
Toolchain *host_toolchain(Host *host, const Language *language);
/* Runs the plan on the host's workers, with its observer. */
bool host_pool(const Host *host, PoolPlan plan, Error *err);
void host_note(const Host *host, const char *format, ...) PRINTF(2);
void host_warn(const Host *host, const char *format, ...) PRINTF(2);
void host_close(Host *host);
DEFINE_AUTO(Host, host_close)
