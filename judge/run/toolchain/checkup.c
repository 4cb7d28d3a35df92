#include "run/toolchain/checkup.h"

#include "base/clock.h"
#include "run/toolchain/runner.h"

typedef struct {
    Host *host;
    char **troubles;
} Checkup;

static bool try_language(Host *host, const Language *language, Error *err)
{
    AUTO(Program) canary = {0};
    AUTO(Runner) runner = {0};
    const char *missing = host_toolchain(host, language)->missing;

    if (missing || !language->canary)
        return !missing || error_judge(err, "%s", missing);
    if (!program_build_canary(&canary, host, language, err))
        return false;
    runner_init(&runner, host, &canary, (Limits){10 * SECOND, 256 * MIB, MIB, false});
    if (!runner_run(&runner, NULL, &(Blob){0}, err))
        return false;
    AUTO(Text) ending = run_describe_ending(&runner.facts);
    return run_exited_with(&runner.facts, 0) ||
           error_judge(err, "an empty program fails: %s %.*s", ending,
                       STR_ARGS(str_head(run_log(&runner.facts), 300)));
}

static bool work(void *context, Str job, Buf *result, Error *err)
{
    Host *host = ((Checkup *)context)->host;
    const Language *language = host->config->languages.items[pool_index(job)];

    if (!try_language(host, language, err))
        buf_append(result, str(err->message));
    else if (host_toolchain(host, language)->language->sanitize.count &&
             !sanitizers_require(host, language, err))
        host_warn(host, "%.*s", (int)strcspn(err->message, ":"), err->message);
    return true;
}

static void take_result(void *context, Str job, Str result)
{
    Checkup *checkup = context;

    checkup->troubles[pool_index(job)] = str_copy(result);
}

bool languages_check(Host *host, Strings *troubles, Error *err)
{
    FOR_EACH (language, &host->config->languages) {
        host_toolchain(host, *language);
        PUSH(troubles, NULL);
    }
    return host_pool(host,
                     (PoolPlan){&(Checkup){host, troubles->items}, .count = troubles->count,
                                .work = work, .done = take_result,
                                .activity = "Trying the languages"},
                     err);
}
