#include "cli/new.h"

#include "generate/gen.h"
#include "report/json.h"
#include "report/terminal.h"
#include "workspace/adding/bundled.h"
#include "workspace/adding/starter.h"

/* So that `grade` works at once. The problem is there whether or not this succeeds. */
static bool generate_cases(Invocation *call, const char *name, Error *err)
{
    const Problem *problem;
    AUTO(GenReport) report = {0};

    if (!open_workspace(call, err) || !config_problem(&call->config, name, &problem, err) ||
        !open_host(call, err))
        return false;
    call->roles = (Roles){.host = &call->host, .problem = problem};
    return gen_run(&call->roles, &(GenOptions){problem->cases, problem->seed, .check = false},
                   &report, err);
}

bool run_new(Invocation *call, Error *err)
{
    const char *name = take_operand(call), *from = call->options.from;
    AUTO(Text) workspace = workspace_to_extend(call);
    AUTO(Draft) draft = {0};

    if (!draft_open(&draft, workspace, name, err) ||
        !(from ? draft_fill_bundled(&draft, from, err) : draft_fill_starter(&draft, err)) ||
        !draft_commit(&draft, err))
        return false;
    draft_close(&draft);
    if (!from && !generate_cases(call, name, err))
        return error_wrap(err, "%s was added, but its cases could not be generated", name);
    if (call->options.json) {
        json_t *result = report_header_json(NULL, NULL);
        json_put(result, "problem", json_text(name));
        json_put(result, "workspace", json_text(workspace));
        json_print(result);
        return true;
    }
    AUTO(Text) config = path_join(workspace, "config.yaml");
    AUTO(Text) verify = repeat_command(call, "verify");
    say("Added ");
    paint(STYLE_BOLD, "%s", name);
    say(" to %s, with\n", config);
    for (Str kinds = str("generator reference cases submissions"), kind;
         str_token(&kinds, &kind);) {
        AUTO(Text) folder = text_format("%s/%.*s/%s", workspace, STR_ARGS(kind), name);
        if (path_is_folder(folder))
            say("  %.*s/%s/\n", STR_ARGS(kind), name);
    }
    say("\nNext: %s %s\n", verify, name);
    return true;
}
