/* The commands that look at one input at a time: solve, validate and show. */
#include "cases/cases.h"
#include "cli/invocation.h"
#include "problem/features.h"
#include "report/json.h"
#include "report/route.h"
#include "report/terminal.h"

#include <sys/stat.h>
#include <unistd.h>

bool run_solve(Invocation *call, Error *err)
{
    AUTO(Blob) input = {0};
    AUTO(Blob) answer = {0};

    if (!open_problem(call, err))
        return false;
    if (!roles_need_reference(&call->roles))
        return error_usage(
            err, "%s is interactive and has no `reference`, so there is no answer to print",
            call->problem.name);
    if (!roles_prepare(&call->roles, ROLE_BIT(ROLE_VALIDATOR) | ROLE_BIT(ROLE_REFERENCE), err) ||
        !load_input(call, call->operands.count ? take_operand(call) : "-", &input, err) ||
        !roles_solve(&call->roles, &input, &answer, err))
        return false;
    terminal_settle();
    if (call->options.json) {
        AUTO(Buf) text = {0};
        if (!blob_read_all(&answer, &text, err))
            return false;
        json_t *result = result_json(&call->problem, &call->host.sandbox);
        json_put(result, "answer", json_bytes(buf_view(&text)));
        json_print(result);
    } else if (isatty(STDOUT_FILENO) && blob_is_small(&answer)) {
        say_block(STYLE_PLAIN, "", blob_head(&answer), 0);
    } else if (!blob_write(&answer, STDOUT_FILENO)) { /* An answer file must get the very bytes. */
        return error_system(err, "cannot write to standard output");
    }
    return true;
}

static json_t *features_json(Str features)
{
    json_t *object = json_object();

    for (Feature feature; feature_next(&features, &feature);)
        json_put(object, feature.name, json_integer(feature.value));
    return object;
}

static void say_features(Str features)
{
    const char *separator = "  ";

    for (Feature feature; feature_next(&features, &feature); separator = ", ")
        paint(STYLE_DIM, "%s%s %s", separator, feature.name, GROUPED(feature.value));
    say("\n");
}

static bool validate_file(Invocation *call, const char *path, bool quiet, json_t *reports,
                          Error *err)
{
    const char *name = strcmp(path, "-") == 0 ? "<stdin>" : path;
    AUTO(Blob) input = {0};
    AUTO(Buf) said = {0};
    bool valid;

    if (!read_operand(path, &input, err))
        return false;
    if ((!call->options.strict && !roles_tidy(&call->roles, &input, err)) ||
        !roles_validate(&call->roles, &input, true, &valid, &said, err))
        return error_wrap(err, "%s", name);
    AUTO(Text) objection = valid ? NULL : objection_at(name, buf_text(&said));
    call->status |= !valid;
    if (call->options.json) {
        json_array_append_new(reports,
                              json_pack("{sosbsoso}", "path", json_text(name), "valid", valid,
                                        "message", json_bytes(str(objection)), "features",
                                        features_json(valid ? buf_view(&said) : str(""))));
    } else if (!valid) {
        paint(STYLE_RED, "%s\n", objection);
    } else if (!quiet) {
        say("%s: ", name);
        paint(STYLE_GREEN, "valid");
        say_features(buf_view(&said));
    }
    return true;
}

bool run_validate(Invocation *call, Error *err)
{
    AUTO(Json) reports = json_array();
    AUTO(Strings) paths = {0};
    AUTO(CaseSet) set = {0};
    struct stat input;
    Actor *validator;

    if (!open_problem(call, err) || !roles_actor(&call->roles, ROLE_VALIDATOR, &validator, err))
        return false;
    strings_add_all(&paths, &call->operands);
    if (!paths.count && fstat(STDIN_FILENO, &input) == 0 && !S_ISCHR(input.st_mode))
        strings_add(&paths, "-");
    if (!paths.count &&
        !cases_open(&set, call->problem.cases, CASES_READ, call->host.observer, err))
        return false;
    FOR_EACH (item, &set.cases)
        PUSH(&paths, case_path(&set, item->name, ".in"));
    if (!paths.count)
        return cases_require_gradable(&set, err);
    for (size_t i = 0; i < paths.count; i++) {
        roles_focus(&call->roles, set.cases.items ? set.cases.items[i].name : NULL);
        if (!validate_file(call, paths.items[i], set.folder, reports, err))
            return false;
    }
    if (call->options.json) {
        json_t *result = result_json(&call->problem, &call->host.sandbox);
        json_put(result, "valid", json_boolean(!call->status));
        json_put(result, "inputs", json_incref(reports));
        json_print(result);
    } else if (set.folder && !call->status) {
        say("%s: %s stored case%s, all valid\n", set.folder, GROUPED(paths.count),
            PLURAL(paths.count));
    }
    return true;
}

bool run_show(Invocation *call, Error *err)
{
    enum { SHOWN_LINES = 60 };
    const unsigned needed =
        ROLE_BIT(ROLE_VALIDATOR) | ROLE_BIT(ROLE_REFERENCE) | ROLE_BIT(ROLE_TRACER);
    AUTO(Blob) input = {0};
    AUTO(Blob) answer = {0};
    AUTO(Blob) traced = {0};
    AUTO(Trace) trace = {0};

    if (!open_problem(call, err))
        return false;
    const char *name = take_operand(call);
    bool solvable = problem_has(&call->problem, ROLE_REFERENCE);
    AUTO(Text) stored = text_format("%s/%s.ans", call->problem.cases, name);
    if (!roles_prepare(&call->roles, needed, err) || !load_input(call, name, &input, err) ||
        (solvable && !roles_solve(&call->roles, &input, &answer, err)) ||
        (!solvable && path_is_file(stored) && !blob_load(&answer, stored, err)) ||
        !roles_trace(&call->roles, &input, &traced, err))
        return false;
    trace_parse(&trace, blob_head(&traced));
    if (call->options.json) {
        json_t *result = result_json(&call->problem, &call->host.sandbox);
        json_put(result, "input", json_bytes(blob_head(&input)));
        json_put(result, "answer", json_bytes(blob_head(&answer)));
        json_put(result, "route", route_json(&trace));
        json_print(result);
        return true;
    }
    paint(STYLE_BOLD, "%s", call->problem.name);
    say(" %s\n\n", name);
    if (!trace.rows.count || input.size < 40) {
        say_block(STYLE_PLAIN, "  ", blob_head(&input), call->options.all ? 0 : SHOWN_LINES);
        say("\n");
    }
    route_print(&trace, "  ", call->options.all);
    if (answer.size) {
        say("%s", trace.rows.count || trace.notes.count ? "\n" : "");
        paint(STYLE_DIM, "Answer:%s", str_contains(str_trim(blob_head(&answer)), "\n") ? "\n" : "");
        say_block(STYLE_BOLD, " ", blob_head(&answer), call->options.all ? 0 : SHOWN_LINES);
    }
    return true;
}
