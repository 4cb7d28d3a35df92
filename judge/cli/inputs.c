#include "cli/inputs.h"

#include "grade/results/subtasks.h"
#include "report/json.h"
#include "report/route.h"
#include "report/terminal.h"
#include "run/problem/features.h"
#include "run/problem/load_case.h"
#include "run/problem/request.h"
#include "run/problem/validator.h"

#include <sys/stat.h>
#include <unistd.h>

bool run_solve(Invocation *call, Error *err)
{
    AUTO(Case) item = {0};

    if (!open_problem(call, err))
        return false;
    if (!problem_needs_reference(&call->problem))
        return error_usage(err, "%s is %s and has no `reference`, so there is no answer to print",
                           call->problem.name, call->problem.kind->name);
    if (!roles_prepare(&call->roles, ROLE_BIT(ROLE_VALIDATOR) | ROLE_BIT(ROLE_REFERENCE), err) ||
        !case_load_operand(&call->roles, call->operands.count ? take_operand(call) : "-", &item,
                           err) ||
        !roles_solve(&call->roles, &item, err))
        return false;
    terminal_settle();
    if (call->options.json) {
        json_t *result = report_header_json(&call->problem, &call->host.sandbox);
        json_put(result, "answer", json_bytes(blob_view(&item.answer)));
        json_print(result);
    } else if (isatty(STDOUT_FILENO)) {
        say_block(STYLE_PLAIN, "", blob_view(&item.answer), 0);
    } else if (!blob_write(&item.answer,
                           STDOUT_FILENO)) { /* An answer file must get the very bytes. */
        return error_system(err, "cannot write to standard output");
    }
    return true;
}

/* Each name once, with its greatest value. */
static json_t *features_json(Str features)
{
    json_t *object = json_object();
    Feature feature;

    for (Str rest = features; feature_next(&rest, &feature);)
        if (feature_find(features, feature.name, &feature.value))
            json_put(object, feature.name, json_integer(feature.value));
    return object;
}

static void say_features(Str features)
{
    const char *separator = "  ";

    AUTO(Json) values = features_json(features);
    const char *name;
    json_t *value;

    json_object_foreach (values, name, value) {
        paint(STYLE_DIM, "%s%s %s", separator, name, GROUPED(json_integer_value(value)));
        separator = ", ";
    }
    say("\n");
}

/* `group` may be NULL. */
static bool validate_file(Invocation *call, const char *path, const CaseSettings *group, bool quiet,
                          json_t *reports, Error *err)
{
    const char *name = strcmp(path, "-") == 0 ? "<stdin>" : path;
    AUTO(Case) item = {0};
    AUTO(Validation) validation = {0};

    if (!case_load_file(&call->problem, path, &item, err))
        return false;
    item.settings = group ? *group : item.settings;
    if ((!call->options.strict && !roles_tidy(&call->roles, &item, err)) ||
        !roles_validate(&call->roles, &item, true, &validation, err))
        return error_wrap(err, "%s", name);
    bool valid = validation.valid;
    AUTO(Text) objection = valid ? NULL : objection_at(name, &validation);
    call->status |= !valid;
    if (call->options.json) {
        json_array_append_new(
            reports, json_pack("{sosbsoso}", "path", json_text(name), "valid", valid, "message",
                               json_bytes(str(objection)), "features",
                               features_json(valid ? buf_view(&validation.said) : str(""))));
    } else if (!valid) {
        paint(STYLE_RED, "%s\n", objection);
    } else if (!quiet) {
        say("%s: ", name);
        paint(STYLE_GREEN, "valid");
        say_features(buf_view(&validation.said));
    }
    return true;
}

static bool find_group_settings(Invocation *call, CaseSettings *settings, Error *err)
{
    const Problem *problem = &call->problem;
    const Group *group = groups_find(&problem->groups, call->options.group);
    AUTO(CaseSet) set = {0};
    AUTO(Subtasks) subtasks = {0};

    if (group && group->where && !problem->ruled_groups)
        return error_usage(err,
                           "the rules of the group %s tighten the `input` in config.yaml, so "
                           "--group goes with no other description",
                           group->name);
    if (problem->cases && !roles_open_cases(&call->roles, &set, err))
        return false;
    subtasks_open(&subtasks, problem, &set);
    return subtasks_find_settings(&subtasks, call->options.group, settings, err);
}

bool run_validate(Invocation *call, Error *err)
{
    AUTO(Json) reports = json_array();
    AUTO(Strings) paths = {0};
    AUTO(CaseSet) set = {0};
    struct stat input;
    RoleProgram *validator;
    CaseSettings group;

    if (!open_problem(call, err) ||
        (call->options.group && !find_group_settings(call, &group, err)) ||
        (!call->problem.described &&
         !roles_program(&call->roles, ROLE_VALIDATOR, 0, &validator, err)))
        return false;
    warn_of_unread(call);
    strings_add_all(&paths, &call->operands);
    if (!paths.count && !str_is(str(call->options.statement), "-") &&
        fstat(STDIN_FILENO, &input) == 0 && !S_ISCHR(input.st_mode))
        strings_add(&paths, "-");
    if (!paths.count && !call->problem.cases)
        return usage_error(call, err);
    if (!paths.count &&
        !cases_open(&set, call->problem.cases, CASES_READ, call->host.observer, err))
        return false;
    FOR_EACH (item, &set.cases)
        if (item->input)
            PUSH(&paths, case_shown_path(&set, item));
    if (!paths.count)
        return cases_require_gradable(&set, err);
    FOR_EACH (path, &paths)
        if (!validate_file(call, *path, call->options.group ? &group : NULL, set.folder, reports,
                           err))
            return false;
    if (call->options.json) {
        json_t *result = report_header_json(&call->problem, &call->host.sandbox);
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
    AUTO(Case) item = {0};
    AUTO(Blob) traced = {0};
    AUTO(Trace) trace = {0};

    if (!open_problem(call, err))
        return false;
    const char *name = take_operand(call);
    bool solvable = problem_has(&call->problem, ROLE_REFERENCE);
    AUTO(Text) stored = text_format("%s/%s.ans", call->problem.cases, name);
    if (!roles_prepare(&call->roles, needed, err) ||
        !case_load_operand(&call->roles, name, &item, err) ||
        (solvable && !roles_solve(&call->roles, &item, err)) ||
        (!solvable && path_is_file(stored) && !blob_load(&item.answer, stored, err)) ||
        !roles_trace(&call->roles, &item.input, &traced, err))
        return false;
    trace_parse(&trace, blob_view(&traced));
    if (call->options.json) {
        json_t *result = report_header_json(&call->problem, &call->host.sandbox);
        json_put(result, "input", json_bytes(blob_view(&item.input)));
        json_put(result, "answer", json_bytes(blob_view(&item.answer)));
        json_put(result, "route", route_json(&trace));
        json_print(result);
        return true;
    }
    paint(STYLE_BOLD, "%s", call->problem.name);
    say(" %s\n\n", name);
    if (!trace.rows.count || item.input.size < 40) {
        say_block(STYLE_PLAIN, "  ", blob_view(&item.input), call->options.all ? 0 : SHOWN_LINES);
        say("\n");
    }
    route_print(&trace, "  ", call->options.all);
    if (item.answer.size) {
        say("%s", trace.rows.count || trace.notes.count ? "\n" : "");
        paint(STYLE_DIM, "Answer:%s",
              str_contains(str_trim(blob_view(&item.answer)), "\n") ? "\n" : "");
        say_block(STYLE_BOLD, " ", blob_view(&item.answer), call->options.all ? 0 : SHOWN_LINES);
    }
    return true;
}
