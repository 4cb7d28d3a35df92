#include "run/toolchain/host.h"

#include "run/sandbox/probe.h"

static void hide(Strings *hidden, const char *path)
{
    static const char *const system_homes[] = {"/", "/bin", "/usr", "/usr/bin", "/usr/sbin"};
    AUTO(Text) real = path && *path ? path_resolve(path) : NULL;

    for (size_t i = 0; real && i < COUNT(system_homes); i++)
        if (!strcmp(real, system_homes[i]))
            return;
    if (real)
        strings_add(hidden, real);
}

bool host_open(Host *host, bool sandboxed, const Strings *secrets, Error *err)
{
    AUTO(Strings) hidden = {0};

    host->shortcuts = shortcuts_open();
    host->never_in_place = str_is(str(getenv("GAUNTLET_IN_PLACE")), "0");
    if (!cache_open(&host->cache, err))
        return false;
    hide(&hidden, host->config->folder ? host->config->folder : ".");
    hide(&hidden, getenv("HOME"));
    hide(&hidden, host->cache.folder);
    FOR_EACH (problem, &host->config->problems) /* It may be a link to somewhere else. */
        hide(&hidden, problem->cases);
    FOR_EACH (secret, secrets)
        hide(&hidden, *secret);
    return sandbox_open(&host->sandbox, sandboxed, host->cache.temporary, &hidden, err) ||
           cache_explain_refusal(&host->cache, err);
}

Toolchain *host_toolchain(Host *host, const Language *language)
{
    FOR_EACH (known, &host->toolchains)
        if ((*known)->wanted == language)
            return *known;
    Toolchain *toolchain = allocate(1, sizeof *toolchain);
    toolchain_find(toolchain, language, &host->sandbox);
    if (host->config->own.access == ACCESS_OWN)
        toolchain_find_modules(toolchain);
    PUSH(&host->toolchains, toolchain);
    return toolchain;
}

bool host_pool(const Host *host, PoolPlan plan, Error *err)
{
    plan.observer = host->observer;
    return pool_run(&plan, host->jobs, err);
}

Haste host_set_haste(Host *host, Haste haste)
{
    Haste before = host->haste;

    host->haste = haste;
    return before;
}

static void tell(void (*listener)(const char *), const char *format, va_list arguments)
{
    AUTO(Buf) text = {0};

    buf_vprintf(&text, format, arguments);
    listener(buf_text(&text));
}

void host_note(const Host *host, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    tell(host->observer->note, format, arguments);
    va_end(arguments);
}

void host_warn(const Host *host, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    tell(host->observer->warn, format, arguments);
    va_end(arguments);
}

void host_close(Host *host)
{
    FOR_EACH (toolchain, &host->toolchains) {
        toolchain_free(*toolchain);
        free(*toolchain);
    }
    free(host->toolchains.items);
    sandbox_close(&host->sandbox);
    cache_close(&host->cache);
    shortcuts_close(host->shortcuts);
}
