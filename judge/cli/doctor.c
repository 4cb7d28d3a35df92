#include "base/clock.h"
#include "cli/invocation.h"
#include "report/json.h"
#include "report/table.h"

typedef struct {
    Host *host;
    char **troubles; /* For each language; empty if it works. */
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

    if (!try_language(host, host->config->languages.items[pool_index(job)], err))
        buf_append(result, str(err->message));
    return true;
}

static void take_result(void *context, Str job, Str result)
{
    Checkup *checkup = context;

    checkup->troubles[pool_index(job)] = str_copy(result);
}

typedef struct {
    const char *name;
    bool active;
    char *note;
} Layer;

static void describe_layers(const Sandbox *sandbox, bool enabled, Layer layers[3])
{
    layers[0] = (Layer){
        "landlock", sandbox->landlock > 0,
        sandbox->landlock
            ? text_format("confines files (version %d)", sandbox->landlock)
            : text_copy("needs Linux 5.13 or later, with landlock in the lsm= boot option")};
    layers[1] = (Layer){"seccomp", sandbox->seccomp,
                        text_copy(sandbox->seccomp ? "allows only ordinary system calls"
                                                   : "needs a kernel with CONFIG_SECCOMP_FILTER")};
    layers[2] =
        (Layer){"namespaces", sandbox->namespaces != 0,
                sandbox->namespaces ? text_copy("hide other files, processes and the network")
                                    : text_format("refused (%s); allow user namespaces to add them",
                                                  sandbox->namespace_refusal)};
    for (int i = 0; i < 3 && !enabled; i++) {
        free(layers[i].note);
        layers[i].note = text_copy("turned off by --no-sandbox");
    }
}

static void print_checkup(Host *host, const Layer layers[3], char **troubles)
{
    AUTO(Table) sandbox = {0};
    AUTO(Table) languages = {0};

    table_head(&sandbox, "lll", "Sandbox layer|Active|Note");
    for (int i = 0; i < 3; i++) {
        table_add(&sandbox, STYLE_PLAIN, "%s", layers[i].name);
        table_add(&sandbox, layers[i].active ? STYLE_GREEN : STYLE_YELLOW,
                  layers[i].active ? "yes" : "no");
        table_add(&sandbox, STYLE_PLAIN, "%s", layers[i].note);
    }
    table_print(&sandbox);
    paint(sandbox_isolates_files(&host->sandbox) ? STYLE_GREEN : STYLE_RED, "\n  %s\n\n",
          sandbox_isolates_files(&host->sandbox)
              ? "Programs are isolated."
              : "Programs are not isolated, and run only with --no-sandbox.");
    table_head(&languages, "llrll", "Language|Files|Time|Works|Tools");
    for (size_t i = 0; i < host->config->languages.count; i++) {
        const Language *language = host->config->languages.items[i];
        AUTO(Text) extensions = strings_join(&language->extensions, " ");
        AUTO(Text) tools = strings_join(&host_toolchain(host, language)->paths, ", ");
        table_add(&languages, STYLE_PLAIN, "%s", language->title);
        table_add(&languages, STYLE_PLAIN, "%s", extensions);
        table_add(&languages, STYLE_PLAIN, "%g×", language->time_factor);
        table_add(&languages, *troubles[i] ? STYLE_YELLOW : STYLE_GREEN,
                  *troubles[i] ? "no" : "yes");
        const char *said = *troubles[i] ? troubles[i] : tools;
        table_add(&languages, STYLE_PLAIN, "%.*s", (int)strcspn(said, "\n"), said);
    }
    table_print(&languages);
    for (size_t i = 0; i < host->config->languages.count; i++)
        say_block(STYLE_DIM, "    ", str(strchr(troubles[i], '\n')), 12);
    say("\n  Cache: %s\n", host->cache.folder);
}

static json_t *checkup_json(Host *host, const Layer layers[3], char **troubles)
{
    json_t *result = result_json(NULL, &host->sandbox), *notes = json_object(),
           *languages = json_array();

    for (int i = 0; i < 3; i++)
        json_put(
            notes, layers[i].name,
            json_pack("{sbso}", "active", layers[i].active, "note", json_text(layers[i].note)));
    for (size_t i = 0; i < host->config->languages.count; i++) {
        const Language *language = host->config->languages.items[i];
        json_array_append_new(
            languages, json_pack("{sosbsososfso}", "name", json_text(language->name), "works",
                                 !*troubles[i], "message", json_text(troubles[i]), "package",
                                 json_text(language->package), "time_factor", language->time_factor,
                                 "tools", json_texts(&host_toolchain(host, language)->paths)));
    }
    json_put(result, "isolated", json_boolean(sandbox_isolates_files(&host->sandbox)));
    json_put(result, "layers", notes);
    json_put(result, "languages", languages);
    json_put(result, "cache", json_text(host->cache.folder));
    return result;
}

bool run_doctor(Invocation *call, Error *err)
{
    Host *host = &call->host;
    AUTO(Strings) troubles = {0};
    Layer layers[3];

    if (!open_workspace_if_any(call, err) || !open_host(call, err))
        return false;
    FOR_EACH (language, &call->config.languages)
        host_toolchain(host, *language);
    troubles.count = call->config.languages.count;
    troubles.items = allocate(troubles.count, sizeof(char *));
    Checkup checkup = {host, troubles.items};
    if (!host_pool(host,
                   (PoolPlan){&checkup, .count = troubles.count, .work = work, .done = take_result,
                              .activity = "Trying the languages"},
                   err))
        return false;
    describe_layers(&host->sandbox, !call->options.no_sandbox, layers);
    if (call->options.json)
        json_print(checkup_json(host, layers, troubles.items));
    else
        print_checkup(host, layers, troubles.items);
    for (int i = 0; i < 3; i++)
        free(layers[i].note);
    call->status = !call->options.no_sandbox && !sandbox_isolates_files(&host->sandbox);
    return true;
}
