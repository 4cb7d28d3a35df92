#include "search/debug/workbench.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "base/wire.h"
#include "run/syntax/listing.h"
#include "run/syntax/parse.h"
#include "search/edits/all_edits.h"

enum { MOST_ANSWERS = 8, ANSWER_BYTES = 4 * KIB };
/* A run that never ends has shown its lines after so many steps, or in that time. */
enum { ENDLESS_STEPS = 2000000 };
#define ENDLESS_TIME (300 * MILLISECOND)
/* A board is built without optimisation, and tracing Python costs as much. */
enum { TRACING_SLOWDOWN = 30 };

static bool load(Workbench *bench, Str listing, Error *err)
{
    if (!listing_read(listing, &bench->source, dialect_of(bench->source.language), &bench->tree,
                      err))
        return false;
    edits_find(&bench->tree, &bench->answers, &bench->edits);
    bench->board = (Switchboard){&bench->tree, &bench->edits,
                                 .states = allocate(bench->edits.count, sizeof(SwitchState))};
    for (size_t i = 0; i < bench->edits.count; i++)
        bench->board.states[i] = bench->edits.items[i].sort.traits & EDIT_ONLY_BREAKS
                                     ? SWITCH_SET_ASIDE
                                     : SWITCH_WAITING;
    return true;
}

/* The reply is why it was not parsed, or else the listing and the board. The parent finds the same
 * edits in that listing. */
static bool parse_and_build(void *context, Buf *reply, Error *err)
{
    Workbench *bench = context;
    Host *host = bench->study->roles->host;
    AUTO(Buf) listing = {0};
    bool is_parsed =
        source_list(host, &bench->source, &listing, err) && load(bench, buf_view(&listing), err);

    wire_put_str(reply, str(is_parsed ? "" : err->message));
    if (!is_parsed)
        return !interrupt_pending();
    if (!switchboard_build(&bench->board, host, err))
        return false;
    wire_put_str(reply, buf_view(&listing));
    switchboard_pack(&bench->board, reply);
    return true;
}

static void take_board(void *context, Str reply)
{
    Workbench *bench = context;
    Str unparsed = wire_get_str(&reply);
    Error err;

    if (unparsed.length)
        bench->unparsed = str_copy(unparsed);
    else if (!load(bench, wire_get_str(&reply), &err))
        bench->unparsed = text_copy(err.message);
    else
        switchboard_unpack(&bench->board, &reply);
}

Errand workbench_open(Workbench *bench, Study *study, const Source *source)
{
    *bench = (Workbench){study, .source = source_copy(source)};
    FOR_EACH (witness, &study->witnesses)
        if (bench->answers.count < MOST_ANSWERS && !(witness->is_secret && study->keeps_secrets))
            PUSH(&bench->answers,
                 str_copy(str_head(blob_head(&witness->item.answer), ANSWER_BYTES)));
    return (Errand){parse_and_build, take_board, bench, NULL};
}

bool workbench_rebuild(Workbench *bench, Error *err)
{
    workbench_rest(bench);
    for (size_t i = 0; i < bench->edits.count; i++)
        if (bench->board.states[i] == SWITCH_WIRED)
            bench->board.states[i] = SWITCH_SET_ASIDE;
    return switchboard_build(&bench->board, bench->study->roles->host, err);
}

/* A checker reads the input as it is, so only the program gets the setting in front of it. */
bool workbench_run(Workbench *bench, Setting setting, const Case *item, int64_t time,
                   Outcome *outcome, Error *err)
{
    Runner *runner = &bench->trial.runner;
    Roles *roles = bench->study->roles;
    AUTO(Buf) preamble = {0};

    if (!bench->trial.roles) {
        trial_init(&bench->trial, roles, &bench->board.variant.program, roles->problem->limits);
        runner->forks_from_template = runner->gives_leads = true;
    }
    if (setting.traces) /* A trail is no part of a driver's report. */
        runner_want_report(runner, false);
    switchboard_set(&bench->board, setting, &preamble);
    runner->limits.time = time;
    /* In large steps, because a fork server restarts when this limit changes. */
    runner->limits.output = TRAIL_BYTES + (4 * (int64_t)item->answer.size / MIB + 1) * MIB;
    runner->preamble = buf_view(&preamble);
    runner->keeps_printed = setting.traces;
    if (setting.traces)
        runner_want_report(runner, false);
    bool ran = setting.traces ? runner_run_case(runner, roles->problem, NULL, item, err)
                              : trial_run(&bench->trial, item, outcome, err);
    runner->preamble = (Str){0};
    return ran;
}

bool workbench_trace(Workbench *bench, Combination chosen, const Witness *witness, Trail *trail,
                     int64_t *time, Error *err)
{
    bool is_endless = witness->outcome.verdict == VERDICT_TLE;
    int64_t most =
        MIN(TRACING_SLOWDOWN * witness->outcome.cpu, budget_left(bench->study->budget) / 4);

    if (!workbench_run(bench, (Setting){chosen, is_endless ? ENDLESS_STEPS : INT32_MAX, true},
                       &witness->item, ENDLESS_TIME + (is_endless ? 0 : most), NULL, err))
        return false;
    switchboard_read_trail(&bench->board, blob_view(&bench->trial.runner.output), trail);
    *time = bench->trial.runner.facts.cpu;
    return true;
}

void workbench_rest(Workbench *bench)
{
    trial_close(&bench->trial);
    bench->trial = (Trial){0};
}

void workbench_close(Workbench *bench)
{
    workbench_rest(bench);
    switchboard_close(&bench->board);
    free(bench->board.states);
    edits_free(&bench->edits);
    tree_free(&bench->tree);
    text_free(&bench->unparsed);
    strings_free(&bench->answers);
    source_free(&bench->source);
    *bench = (Workbench){0};
}

/* What is inserted before a statement runs when that one is reached, and what comes after it no
 * sooner. */
bool trail_reaches(const Trail *trail, const Edit *edit)
{
    const SyntaxNode *statement = node_statement(edit->node);

    if (!statement || edit->sort.traits & EDIT_DECLARES)
        return true;
    FOR_EACH (watched, &trail->lines)
        if (watched->file == statement->file && watched->line == statement->line)
            return watched->is_reached;
    return true;
}
