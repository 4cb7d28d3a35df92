#include "cli/packages.h"

#include "package/bundle.h"
#include "package/destination.h"
#include "package/icpc/export.h"
#include "package/icpc/import.h"
#include "package/import.h"
#include "report/json.h"
#include "report/terminal.h"

/* `key` names the place in the JSON. */
static void report(Invocation *call, const char *problem, const char *key, const char *place,
                   const Strings *left_out)
{
    FOR_EACH (sentence, left_out)
        host_warn(&call->host, "%s", *sentence);
    if (!call->options.json)
        return;
    json_t *result = report_header_json(NULL, &call->host.sandbox);
    json_put(result, "problem", json_text(problem));
    json_put(result, key, json_text(place));
    json_put(result, "warnings", json_texts(left_out));
    json_print(result);
}

static char *name_of_package(const char *path)
{
    AUTO(Text) real = path_resolve(path);
    return path_is_folder(real) ? text_copy(path_name(real)) : path_stem(real);
}

bool run_import(Invocation *call, Error *err)
{
    const char *path = take_operand(call);
    AUTO(Text) name = call->options.name ? text_copy(call->options.name) : name_of_package(path);
    AUTO(Text) workspace = workspace_to_extend(call);
    AUTO(Text) config = path_join(workspace, "config.yaml");
    AUTO(Imported) imported = {0};
    AUTO(Draft) draft = {0};

    if (!config_load(&call->config, path_exists(config) ? workspace : NULL, err) ||
        !open_host(call, err) || !icpc_read(&imported, path, name, &call->host, err))
        return false;
    if (!draft_open(&draft, workspace, name, err))
        return err->kind == ERROR_USAGE && !call->options.name
                   ? error_wrap(err, "%s needs --name NAME", path)
                   : false;
    if (!import_into_draft(&imported, &draft, &call->host, err) || !draft_commit(&draft, err))
        return false;
    report(call, name, "workspace", workspace, &imported.left_out);
    AUTO(Text) verify = repeat_command(call, "verify");
    if (!call->options.json)
        say("Added %s to %s\n\nNext: %s %s\n", name, config, verify, name);
    return true;
}

bool run_export(Invocation *call, Error *err)
{
    const char *path = call->options.out;
    AUTO(Export) export = {.roles = &call->roles, .legacy = call->options.legacy};

    if (!path)
        return usage_error(call, err);
    if (!open_problem(call, err) || !icpc_export(&export, path, err))
        return false;
    AUTO(Text) name = name_of_package(path);
    if (name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789")])
        PUSH(
            &export.left_out,
            text_format("other tools want a package's name to have only a-z and 0-9, unlike \"%s\"",
                        name));
    report(call, call->problem.name, "path", path, &export.left_out);
    if (!call->options.json)
        say("Wrote %s to %s, in the %s format\n", call->problem.name, path,
            export.legacy ? "legacy" : "2025-09");
    return true;
}

bool run_bundle(Invocation *call, Error *err)
{
    const char *path = call->options.out;
    AUTO(Destination) destination = {0};
    AUTO(Strings) names = {0};
    AUTO(Strings) remarks = {0};

    if (!take_problem_names(call, &names, err) || !open_problem(call, err))
        return false;
    if (!path || call->operands.count)
        return usage_error(call, err);
    if (!destination_open(&destination, path, &call->host, err))
        return false;
    FOR_EACH (name, &names)
        if (!switch_problem(call, *name, err) ||
            !bundle_add(&call->roles, destination.folder, &remarks, err))
            return false;
    if (!bundle_write_instructions(destination.folder, &names, err) ||
        !destination_commit(&destination, err))
        return false;
    AUTO(Text) title = strings_join(&names, ",");
    report(call, title, "path", path, &remarks);
    if (!call->options.json)
        say("Wrote the public part of %s to %s\n", title, path);
    return true;
}
