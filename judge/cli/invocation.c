#include "cli/invocation.h"

#include "base/shell.h"
#include "base/unicode.h"
#include "cli/given_cases.h"
#include "cli/own_programs.h"
#include "cli/problem_options.h"
#include "description/parse.h"
#include "report/terminal.h"
#include "workspace/archive/archive.h"

#include <stdio.h>
#include <sys/random.h>
#include <sys/resource.h>

enum { LEAST_FILES = 192, FILES_PER_JOB = 2 };

void record_usage(const Invocation *call, Error *err)
{
    error_record(err, ERROR_USAGE, "usage: gauntlet %s %s; see `gauntlet %s --help`",
                 call->command->name, call->command->operands, call->command->name);
}

const char *take_operand(Invocation *call)
{
    if (!call->operands.count)
        return NULL;
    call->operands.count--;
    return *call->operands.items++;
}

bool open_workspace_if_any(Invocation *call, Error *err)
{
    AUTO(Text) folder =
        call->options.workspace ? text_copy(call->options.workspace) : config_find_workspace();
    return config_load(&call->config, folder, err);
}

bool open_workspace(Invocation *call, Error *err)
{
    return (call->config.folder || open_workspace_if_any(call, err)) &&
           (call->config.folder ||
            error_usage(err, "there is no config.yaml here or above; name a workspace "
                             "with -C DIR, or make one with `gauntlet new NAME`"));
}

char *workspace_to_extend(const Invocation *call)
{
    char *found =
        call->options.workspace ? text_copy(call->options.workspace) : config_find_workspace();
    return found ? found : text_copy(".");
}

/* Running short in the middle would look like many different faults. */
static bool reserve_descriptors(int jobs, Error *err)
{
    rlim_t needed = LEAST_FILES + FILES_PER_JOB * (rlim_t)jobs;
    struct rlimit files;

    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = MAX(files.rlim_cur, MIN(files.rlim_max, 4096));
    setrlimit(RLIMIT_NOFILE, &files);
    return files.rlim_cur >= needed ||
           error_judge(err,
                       "too many open files: the descriptor limit is %lu, and gauntlet needs %lu; "
                       "raise `ulimit -n`",
                       (unsigned long)files.rlim_cur, (unsigned long)needed);
}

static bool open_host_as_it_is(Invocation *call, Error *err)
{
    AUTO(Strings) secrets = {0};

    call->host.config = &call->config;
    call->host.observer = &TERMINAL_OBSERVER;
    call->host.jobs = call->options.jobs ? (int)call->options.jobs : pool_processors();
    if (call->options.cases)
        strings_add(&secrets, call->options.cases);
    return reserve_descriptors(call->host.jobs, err) &&
           host_open(&call->host, !call->options.no_sandbox, &secrets, err);
}

bool open_host(Invocation *call, Error *err)
{
    if (!open_host_as_it_is(call, err))
        return false;
    if (call->options.no_sandbox || sandbox_isolates_files(&call->host.sandbox) ||
        !strcmp(call->command->name, "doctor"))
        return true;
    return error_judge(
        err, "this host cannot keep programs away from your files: it has neither namespaces nor "
             "Landlock. See `gauntlet doctor`, or pass --no-sandbox if you trust the programs");
}

/* With options that stand in for a problem, the first operand is one only if it is no path. */
static bool names_problem(const Invocation *call)
{
    const Options *options = &call->options;
    const char *first = call->operands.count ? call->operands.items[0] : "";

    if (!options->cases && !options->generator && !options->reference &&
        !options_describe_input(options))
        return !((options->checker || options->interactor) && path_is_file(first));
    if (!*first || path_exists(first) || strpbrk(first, "./"))
        return false;
    AUTO(Text) found = options->workspace ? NULL : config_find_workspace();
    return options->workspace || found;
}

/* A PROBLEM is judged as its config.yaml says. */
static bool apply_statement(Invocation *call, Error *err)
{
    GivenStatement *given = &call->statement;
    Arena *arena = &call->config.arena;

    if (!given_statement_read(given, &call->options, err))
        return false;
    call->problem.is_from_statement = true;
    call->problem.unread = given->read.unread;
    call->problem.story = given->read.page.sections[SECTION_STORY];
    return problem_describe(&call->problem,
                            (DescriptionText){given->read.description, "the description", {1, 1}},
                            NULL, arena, err) &&
           (call->problem_is_named ||
            given_statement_take_settings(given, &call->options, &call->problem, arena, err));
}

void warn_of_unread(const Invocation *call)
{
    FOR_EACH (sentence, &call->problem.unread)
        host_warn(&call->host, "not understood, so an input may break it: %s", *sentence);
}

bool require_one_right_output(const Invocation *call, Error *err)
{
    if (call->problem.checker_needed)
        return error_usage(err,
                           "%s allows several outputs, so a right one might be called wrong:\n"
                           "    %s\nName a `checker` in config.yaml or, if only one output is "
                           "right, delete `checker_needed` there",
                           call->problem.name, call->problem.checker_needed);
    return true;
}

void note_several_answers(const Invocation *call)
{
    const Problem *problem = &call->problem;

    if (problem->checker_needed && problem->no_solution)
        host_note(&call->host,
                  "The statement allows several outputs, so without --checker FILE one is called "
                  "wrong only if it and the reference disagree on \"%s\":\n    %s\n",
                  problem->no_solution, problem->checker_needed);
    else if (problem->checker_needed)
        host_note(&call->host,
                  "The statement allows several outputs, so without --checker FILE none can be "
                  "called wrong:\n    %s\n",
                  problem->checker_needed);
}

static bool apply_description(Invocation *call, Error *err)
{
    const char *given = call->options.input;
    AUTO(Buf) bytes = {0};
    AUTO(Buf) text = {0};

    if (!given)
        return !call->options.statement || apply_statement(call, err);
    AUTO(Text) rules = strings_join(&call->options.rules, "\n");
    const DescriptionText more = {rules, "--where", {1, 1}};
    bool is_file = path_exists(given);
    if (!is_file && !strpbrk(given, " ;\n\""))
        return error_usage(err, "--input: there is no file %s", given);
    if (is_file && !file_read(given, 4 * DESCRIPTION_MOST_BYTES, &bytes, err))
        return error_blame(err, ERROR_USAGE);
    utf8_from_file(&text, is_file ? buf_view(&bytes) : str(given));
    return problem_describe(&call->problem,
                            (DescriptionText){buf_text(&text), is_file ? given : "--input", {1, 1}},
                            call->options.rules.count ? &more : NULL, &call->config.arena, err);
}

/* A teacher may name a class's files one by one, or grade them in turn for their marks. */
static Access operands_access(const Invocation *call)
{
    const Options *given = &call->options;
    const char *first = call->operands.count == 1 ? call->operands.items[0] : NULL;
    bool is_one_file = first && path_is_file(first) && !archive_extension(first);
    bool gives_marks = given->csv || given->feedback || given->gradescope || given->one_student ||
                       given->student || given->shard || given->on;

    if (call->problem_is_named)
        return ACCESS_NAMED;
    return strcmp(call->command->name, "grade") != 0 || (is_one_file && !gives_marks)
               ? ACCESS_OWN
               : ACCESS_NAMED;
}

bool open_problem(Invocation *call, Error *err)
{
    const Problem *named;

    call->problem = problem_defaults("problem");
    call->problem_is_named = names_problem(call);
    if (call->problem_is_named) {
        if (!call->operands.count)
            return usage_error(call, err);
        if (!open_workspace(call, err) ||
            !config_problem(&call->config, take_operand(call), &named, err))
            return false;
        call->problem = *named;
    } else if (!config_load(&call->config, call->options.workspace, err)) {
        return false;
    }
    call->roles = (Roles){.host = &call->host, .problem = &call->problem};
    call->config.own.hidden = &call->host.sandbox.hidden;
    if (!own_programs_set_up(&call->config, &call->options, operands_access(call), err) ||
        !problem_apply_options(&call->problem, &call->options, &call->config.arena, err) ||
        !apply_description(call, err) || !open_host(call, err) ||
        !given_cases_open(&call->problem,
                          &(GivenCases){&call->options, &call->operands, &call->host,
                                        &call->config.arena, call->problem_is_named,
                                        call->command->name},
                          err))
        return false;
    AUTO(Text) doubt = comparison_doubt(&call->problem.comparison);
    if (doubt)
        host_warn(&call->host, "%s", doubt);
    return true;
}
static bool is_problem(const Config *config, const char *name)
{
    const Problem *problem;
    Error unknown;

    return config_problem(config, name, &problem, &unknown);
}

bool take_problem_names(Invocation *call, Strings *names, Error *err)
{
    AUTO(Strings) given = {0};

    if (!call->operands.count || !names_problem(call))
        return true;
    if (!open_workspace(call, err))
        return false;
    strings_add_pieces(&given, str(call->operands.items[0]), ',');
    while (call->operands.count > 1 && !path_exists(call->operands.items[1]) &&
           is_problem(&call->config, call->operands.items[1])) {
        take_operand(call);
        strings_add(&given, call->operands.items[0]);
    }
    FOR_EACH (name, &given) {
        if (!config_problem(&call->config, *name, &(const Problem *){NULL}, err))
            return false;
        if (!strings_contain(names, *name))
            strings_add(names, *name);
    }
    if (names->count) {
        free(call->operands.items[0]);
        call->operands.items[0] = text_copy(names->items[0]);
    }
    return true;
}

bool switch_problem(Invocation *call, const char *name, Error *err)
{
    const Problem *named;

    if (!config_problem(&call->config, name, &named, err))
        return false;
    roles_close(&call->roles);
    call->problem = *named;
    return problem_apply_options(&call->problem, &call->options, &call->config.arena, err);
}

bool open_problems(Invocation *call, Problems *problems, Error *err)
{
    if (!open_workspace(call, err))
        return false;
    problems->items = arena_allocate(
        &call->config.arena, call->operands.count + call->config.problems.count, sizeof(void *));
    FOR_EACH (name, &call->operands)
        if (!config_problem(&call->config, *name, &problems->items[problems->count++], err))
            return false;
    for (size_t i = 0; !call->operands.count && i < call->config.problems.count; i++)
        problems->items[problems->count++] = &call->config.problems.items[i];
    AUTO(Text) file = path_join(call->config.folder, "config.yaml");
    return (problems->count || error_usage(err, "%s has no problems", file)) &&
           open_host(call, err);
}

char *repeat_command(const Invocation *call, const char *command)
{
    Buf line = {0};

    buf_printf(&line, "gauntlet %s", command);
    FOR_EACH (word, &call->options.carried) {
        AUTO(Text) quoted = shell_quote(*word);
        buf_printf(&line, " %s", quoted);
    }
    if (call->problem_is_named)
        buf_printf(&line, " %s", call->problem.name);
    return buf_take(&line);
}

int64_t seed_or_fresh(const Invocation *call)
{
    uint32_t drawn;

    if (call->options.seed >= 0)
        return call->options.seed;
    return getrandom(&drawn, sizeof drawn, 0) < 0 ? 1 : drawn % 1000000;
}

void invocation_close(Invocation *call)
{
    roles_close(&call->roles);
    host_close(&call->host);
    config_free(&call->config);
    arena_free(&call->statement.arena);
    options_free(&call->options);
}
