#include "cli/packages.h"

#include "base/interrupt.h"
#include "package/bundle.h"
#include "package/contest.h"
#include "package/destination.h"
#include "package/icpc/export.h"
#include "package/import.h"
#include "package/write_back.h"
#include "report/json.h"
#include "report/terminal.h"

/* `key` names the place in the JSON. `files` may be NULL. */
static void report(Invocation *call, const char *problem, const char *key, const char *place,
                   const Strings *left_out, const Strings *files)
{
    FOR_EACH (sentence, left_out)
        host_warn(&call->host, "%s", *sentence);
    if (!call->options.json)
        return;
    json_t *result = report_header_json(NULL, &call->host.sandbox);
    json_put(result, "problem", json_text(problem));
    json_put(result, key, json_text(place));
    json_put(result, "warnings", json_texts(left_out));
    if (files)
        json_put(result, "files", json_texts(files));
    json_print(result);
}

static char *name_of_package(const char *path)
{
    AUTO(Text) real = path_resolve(path);
    return path_is_folder(real) ? text_copy(path_name(real)) : path_stem(real);
}

/* `warnings` gets those of a package that is added. */
static bool import_package(Invocation *call, const Contest *contest, size_t index, const char *name,
                           Strings *warnings, Error *err)
{
    AUTO(Text) workspace = workspace_to_extend(call);
    AUTO(Imported) imported = {0};
    AUTO(Contents) contents = {.imported = &imported};
    AUTO(Draft) draft = {0};

    if (!contest_list(contest, index, &contents, err))
        return false;
    if (!draft_open(&draft, workspace, name, err))
        return err->kind == ERROR_USAGE && !call->options.name
                   ? error_wrap(err, "%s needs --name NAME", contents.path)
                   : false;
    if (!import_into_draft(&contents, &draft, &call->host, err) || !draft_commit(&draft, err))
        return false;
    strings_add_all(warnings, &imported.left_out);
    return true;
}

/* `repeats` has each sentence so far, with the further problems that it is true of. */
static void warn_once(Invocation *call, const char *name, const Strings *warnings, json_t *repeats)
{
    FOR_EACH (sentence, warnings) {
        json_t *names = json_object_get(repeats, *sentence);
        if (names) {
            json_array_append_new(names, json_text(name));
            continue;
        }
        host_warn(&call->host, "%s: %s", name, *sentence);
        json_object_set_new_nocheck(repeats, *sentence, json_array());
    }
}

static void warn_of_repeats(Invocation *call, json_t *repeats)
{
    const char *sentence;
    json_t *further;

    json_object_foreach (repeats, sentence, further) {
        AUTO(Strings) names = json_texts_at(repeats, sentence);
        AUTO(Text) list = strings_join(&names, ", ");
        if (names.count)
            host_warn(&call->host, "%s: %s", list, sentence);
    }
}

/* A package that is refused does not keep the others out. */
static bool import_contest(Invocation *call, const Contest *contest, const char *workspace,
                           Error *err)
{
    AUTO(Json) results = json_array();
    AUTO(Json) repeats = json_object();
    AUTO(Text) verify = repeat_command(call, "verify");
    size_t added = 0;

    for (size_t i = 0; i < contest->roots.count; i++) {
        AUTO(Text) name = contest_name(contest, i);
        AUTO(Strings) warnings = {0};
        bool is_added = import_package(call, contest, i, name, &warnings, err);
        if (interrupt_pending())
            return error_interrupted(err);
        added += is_added;
        call->status = is_added ? call->status : MAX(call->status, (int)err->kind);
        warn_once(call, name, &warnings, repeats);
        if (!is_added)
            host_warn(&call->host, "%s is not imported: %s", name, err->message);
        else if (!call->options.json)
            say("Added %s\n", name);
        json_array_append_new(results, json_pack("{sososo}", "problem", json_text(name), "warnings",
                                                 json_texts(&warnings), "error",
                                                 json_text(is_added ? NULL : err->message)));
    }
    warn_of_repeats(call, repeats);
    if (call->options.json) {
        json_t *result = report_header_json(NULL, &call->host.sandbox);
        json_put(result, "workspace", json_text(workspace));
        json_put(result, "problems", json_incref(results));
        json_print(result);
    } else {
        say("\nAdded %zu of %zu problem%s to %s\n", added, contest->roots.count,
            PLURAL(contest->roots.count), workspace);
        if (added)
            say("\nNext: %s\n", verify);
    }
    return true;
}

bool run_import(Invocation *call, Error *err)
{
    const char *path = take_operand(call);
    AUTO(Text) workspace = workspace_to_extend(call);
    AUTO(Text) config = path_join(workspace, "config.yaml");
    AUTO(Contest) contest = {0};
    AUTO(Strings) warnings = {0};

    if (!config_load(&call->config, path_exists(config) ? workspace : NULL, err) ||
        !open_host(call, err) || !contest_open(&contest, path, call->host.cache.temporary, err))
        return false;
    if (call->options.name && contest.roots.count > 1)
        return error_usage(err, "%s has %zu problems, and --name is for one", path,
                           contest.roots.count);
    if (!contest.is_one_package && !call->options.name)
        return import_contest(call, &contest, workspace, err);
    AUTO(Text) name =
        call->options.name ? text_copy(call->options.name) : contest_name(&contest, 0);
    if (!import_package(call, &contest, 0, name, &warnings, err))
        return false;
    report(call, name, "workspace", workspace, &warnings, NULL);
    AUTO(Text) verify = repeat_command(call, "verify");
    if (!call->options.json)
        say("Added %s to %s\n\nNext: %s %s\n", name, config, verify, name);
    return true;
}

static bool run_write_back(Invocation *call, Error *err)
{
    const Options *given = &call->options;
    AUTO(WriteBack) job = {&call->roles, given->into, .group = given->group};

    if (given->out || given->legacy)
        return error_usage(err, "--into goes with neither --out nor --legacy");
    if (!open_problem(call, err) || !write_back_run(&job, err))
        return false;
    if (given->json) {
        json_t *result = report_header_json(NULL, &call->host.sandbox);
        json_put(result, "problem", json_text(call->problem.name));
        json_put(result, "path", json_text(job.path));
        json_put(result, "added", json_texts(&job.added));
        json_put(result, "changed", json_text(job.changed));
        json_print(result);
        return true;
    }
    say("Added %zu case%s to %s%s%s\n", job.cases.count, PLURAL(job.cases.count), job.path,
        job.changed ? ", and to its " : "", job.changed ? job.changed : "");
    if (!job.cases.count)
        say("It lacks no valid case from `harden` or `stress --save`.\n");
    FOR_EACH (name, &job.added)
        say("  %s\n", *name);
    return true;
}

bool run_export(Invocation *call, Error *err)
{
    const char *path = call->options.out;
    AUTO(Export) export = {.roles = &call->roles, .legacy = call->options.legacy};

    if (call->options.into)
        return run_write_back(call, err);
    if (!path || call->options.group)
        return usage_error(call, err);
    if (!open_problem(call, err) || !icpc_export(&export, path, err))
        return false;
    AUTO(Text) name = name_of_package(path);
    if (name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789")])
        PUSH(
            &export.left_out,
            text_format("other tools want a package's name to have only a-z and 0-9, unlike \"%s\"",
                        name));
    report(call, call->problem.name, "path", path, &export.left_out, NULL);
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
    AUTO(Strings) files = {0};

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
    if (!bundle_add_languages(destination.folder, call->host.config, err) ||
        !bundle_write_instructions(destination.folder, &names, err) ||
        !bundle_list_files(destination.folder, &files, err) ||
        !destination_commit(&destination, err))
        return false;
    AUTO(Text) title = strings_join(&names, ",");
    report(call, title, "path", path, &remarks, &files);
    if (call->options.json)
        return true;
    say("Wrote the public part of %s to %s:\n", title, path);
    FOR_EACH (file, &files)
        say("  %s\n", *file);
    return true;
}
