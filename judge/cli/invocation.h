/* One run of one command, and the set-up that the commands share. */
#pragma once

#include "cli/given_statement.h"
#include "cli/options.h"
#include "run/problem/roles.h"

typedef struct {
    const char *name, *operands, *summary;
    size_t least, most; /* Operands. */
    const char *options, *details;
} CommandInfo;

typedef struct {
    const CommandInfo *command;
    Options options;
    Strings operands; /* Those not yet taken; borrowed. */
    Config config;
    Host host;
    Problem problem; /* With the options' changes. */
    bool problem_is_named;
    GivenStatement statement;
    Roles roles;
    int status; /* For a command that has printed its result. */
} Invocation;

typedef ARRAY(const Problem *) Problems;

bool open_workspace(Invocation *call, Error *err);
/* The nearest workspace if there is one, for its languages. */
bool open_workspace_if_any(Invocation *call, Error *err);
/* Where a new problem goes: the workspace, or else the current folder. */
char *workspace_to_extend(const Invocation *call);
bool open_host(Invocation *call, Error *err);
/* Takes the PROBLEM operand unless options stand in for it, and opens the host and the roles. */
bool open_problem(Invocation *call, Error *err);
/* For a command that has no report to repeat them in. */
void warn_of_unread(const Invocation *call);
/* Fails if several outputs are right, and no checker can tell which. */
bool require_one_right_output(const Invocation *call, Error *err);
/* Says before a search that it cannot prove an answer wrong, if that is so. */
void note_several_answers(const Invocation *call);
/* Takes the operands that name problems, each of which may be several between commas, and leaves
 * one for open_problem. */
bool take_problem_names(Invocation *call, Strings *names, Error *err);
/* After open_problem: makes another the command's problem. */
bool switch_problem(Invocation *call, const char *name, Error *err);
/* Those that the operands name, or all. The list lives in the configuration's arena. */
bool open_problems(Invocation *call, Problems *problems, Error *err);
/* NULL once there is none. */
const char *take_operand(Invocation *call);
void record_usage(const Invocation *call, Error *err);
#define usage_error(call, err) (record_usage(call, err), error_failed())

/* "gauntlet COMMAND", the settings that this run was given, and the problem, for a shell. */
char *repeat_command(const Invocation *call, const char *command);
int64_t seed_or_fresh(const Invocation *call);
void invocation_close(Invocation *call);
