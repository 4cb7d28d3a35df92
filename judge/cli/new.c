#include "cli/new.h"

#include "cli/new_from_statement.h"
#include "generate/gen.h"
#include "report/cautions.h"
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

static bool fill(Invocation *call, Draft *draft, Error *err)
{
    const Options *given = &call->options;

    if (given->statement)
        return draft_fill_from_statement(draft, &call->statement, given, err);
    return given->from ? draft_fill_bundled(draft, given->from, err)
                       : draft_fill_starter(draft, err);
}

static void print_next_step(Invocation *call, const char *name)
{
    const Statement *statement = &call->statement.read;
    bool lacks_reference = call->options.statement && !call->options.reference;

    /* What they gave is in the problem now. */
    options_stop_carrying(&call->options, STRINGS("--statement", "--where", "--ref"));
    AUTO(Text) command = repeat_command(call, lacks_reference ? "gen" : "verify");

    say("\n");
    cautions_print_unread(&(Problem){.unread = statement->unread}, false);
    if (statement->answers.several)
        say("It needs a `checker`, since the statement says:\n    %s\n\n",
            statement->answers.several);
    say("Next: %s%s %s\n",
        lacks_reference ? "name a `reference` solution in config.yaml, and run " : "", command,
        name);
}

bool run_new(Invocation *call, Error *err)
{
    const Options *given = &call->options;
    const char *name = take_operand(call);
    AUTO(Text) workspace = workspace_to_extend(call);
    AUTO(Draft) draft = {0};

    if (given->statement && given->from)
        return error_usage(err, "give --statement or --from, not both");
    if (given->reference && !given->statement)
        return error_usage(err, "--ref goes with --statement");
    if (!draft_open(&draft, workspace, name, err) || !fill(call, &draft, err) ||
        !draft_commit(&draft, err))
        return false;
    draft_close(&draft);
    if ((given->statement ? given->reference != NULL : !given->from) &&
        !generate_cases(call, name, err))
        return error_wrap(err, "%s was added, but its cases could not be generated", name);
    if (call->options.json) {
        json_t *result = report_header_json(NULL, NULL);
        json_put(result, "problem", json_text(name));
        json_put(result, "workspace", json_text(workspace));
        if (given->statement) {
            json_put(result, "unread", json_texts(&call->statement.read.unread));
            json_put(result, "checker_needed", json_text(call->statement.read.answers.several));
        }
        json_print(result);
        return true;
    }
    AUTO(Text) config = path_join(workspace, "config.yaml");
    say("Added ");
    paint(STYLE_BOLD, "%s", name);
    say(" to %s, with\n", config);
    for (Str kinds = str("generator reference cases submissions"), kind;
         str_token(&kinds, &kind);) {
        AUTO(Text) folder = text_format("%s/%.*s/%s", workspace, STR_ARGS(kind), name);
        if (path_is_folder(folder))
            say("  %.*s/%s/\n", STR_ARGS(kind), name);
    }
    print_next_step(call, name);
    return true;
}
