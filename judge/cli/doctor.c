#include "cli/doctor.h"

#include "report/json.h"
#include "report/table.h"
#include "run/syntax/clang.h"
#include "run/toolchain/checkup.h"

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

static void print_libclang(void)
{
    AUTO(Text) path = NULL;
    Error err;

    if (libclang_find(&path, &err))
        say("\n  libclang, for debug and mutate: %s\n", path);
    else
        paint(STYLE_YELLOW, "\n  For debug and mutate: %s\n", err.message);
}

static json_t *libclang_json(void)
{
    AUTO(Text) path = NULL;
    Error err;
    bool is_found = libclang_find(&path, &err);

    return json_pack("{sbsoso}", "found", is_found, "path", json_text(is_found ? path : ""),
                     "message", json_text(is_found ? "" : err.message));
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
    print_libclang();
    say("  Cache: %s\n", host->cache.folder);
}

static json_t *checkup_json(Host *host, const Layer layers[3], char **troubles)
{
    json_t *result = report_header_json(NULL, &host->sandbox), *notes = json_object(),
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
    json_put(result, "libclang", libclang_json());
    json_put(result, "cache", json_text(host->cache.folder));
    return result;
}

bool run_doctor(Invocation *call, Error *err)
{
    Host *host = &call->host;
    AUTO(Strings) troubles = {0};
    Layer layers[3];

    if (!open_workspace_if_any(call, err) ||
        (!call->config.folder && !config_add_users_file(&call->config, err)) ||
        !open_host(call, err) || !languages_check(host, &troubles, err))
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
