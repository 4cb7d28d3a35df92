#include "run/toolchain/runner_box.h"

#include "base/clock.h"
#include "run/toolchain/compiler.h"
#include "run/toolchain/own_modules.h"
#include "run/toolchain/placeholders.h"

#include <fcntl.h>
#include <sys/resource.h>

enum { SCRATCH_BYTES = 64 * MIB, SANITIZED_SLOWDOWN = 10 };
/* Far enough past the limit that no runtime's reservations meet it. */
#define SPARE_ADDRESS_SPACE (16 * KIB * MIB)

Limits limits_for(Limits limits, const Language *language)
{
    if (!limits.same_for_all)
        limits.time = (int64_t)((double)limits.time * language->time_factor);
    return limits;
}

void runner_init(Runner *runner, Host *host, const Program *program, Limits limits)
{
    /* Shadow memory and the checks are the teacher's choice, and must cost a program nothing. */
    limits.memory = program->is_sanitized ? 4 * limits.memory + 512 * MIB : limits.memory;
    limits.time *= program->is_sanitized ? SANITIZED_SLOWDOWN : 1;
    /* A collector's tables, and its overshoot, grow with the heap. */
    int64_t reserve = program->language->heap_reserve + limits.memory / 16;

    *runner = (Runner){host, program, .limits = limits_for(limits, program->language),
                       .heap = MAX(limits.memory - reserve, limits.memory / 4),
                       .scratch_limit = SCRATCH_BYTES};
}

void runner_set_heap(Runner *runner, int64_t heap)
{
    runner->heap = heap;
    box_close(&runner->box);
}

void runner_want_report(Runner *runner, bool wants_report)
{
    if (!runner->program->is_watched || runner->watch.wants_report == wants_report)
        return;
    runner->watch.wants_report = wants_report;
    box_close(&runner->box);
}

bool runner_logged(const Runner *runner, const Strings *signs)
{
    FOR_EACH (sign, signs)
        if (str_contains(run_log(&runner->facts), *sign))
            return true;
    return false;
}

/* The modules from a folder that cannot be shown are among the program's files. */
static void add_own_modules(BoxPolicy *policy, const Runner *runner, const Toolchain *toolchain)
{
    const char *variable = "PYTHONPATH=";
    Buf setting = {0};

    buf_append(&setting, str(variable));
    FOR_EACH (known, &policy->environment)
        if (text_starts_with(*known, variable))
            buf_printf(&setting, "%s:", *known + strlen(variable));
    command_drop_words(&policy->environment, STRINGS("PYTHONPATH=*"));
    FOR_EACH (folder, &toolchain->module_folders) {
        if (!own_setup_may_show(&runner->host->config->own, *folder))
            continue;
        strings_add(&policy->readable, *folder);
        buf_printf(&setting, "%s:", *folder);
    }
    buf_printf(&setting, "%s/" LAST_MODULES, runner->program->folder);
    PUSH(&policy->environment, buf_take(&setting));
}

bool runner_open_box(Runner *runner, Box *box, Error *err)
{
    const Program *program = runner->program;
    const Toolchain *toolchain = host_toolchain(runner->host, program->language);
    Placeholders values = {program->folder, program->main, program->class_name,
                           .memory = runner->limits.memory, .heap = runner->heap};
    AUTO(BoxPolicy) policy = toolchain_policy(toolchain, &values);

    strings_add(&policy.readable, program->folder);
    toolchain_add_settings(&policy, toolchain, &toolchain->language->run_environment, &values);
    strings_add_pieces(&policy.readable, str(program->run_paths), '\n');
    if (program->access == ACCESS_OWN && toolchain->module_folders.count)
        add_own_modules(&policy, runner, toolchain);
    policy.scratch_limit = runner->scratch_limit;
    if (program->kind == BUILD_SANITIZED) {
        policy.forks = true; /* For a symbolizer. */
        PUSH(&policy.environment,
             text_format("ASAN_OPTIONS=detect_leaks=0:handle_abort=1:handle_sigill=1:symbolize=%d",
                         runner->names_lines));
        PUSH(&policy.environment,
             text_format("UBSAN_OPTIONS=print_stacktrace=1:symbolize=%d", runner->names_lines));
    }
    if (program->is_sanitized && program->kind == BUILD_PLAIN)
        strings_add_all(&policy.environment,
                        STRINGS("ASAN_OPTIONS=detect_leaks=0:abort_on_error=1:print_legend=0:print_"
                                "summary=1:allocator_may_return_null=1",
                                "UBSAN_OPTIONS=abort_on_error=1:halt_on_error=1"));
    if (program->is_watched && toolchain->language->fork.count)
        runner->forks_from_template = false;
    AUTO(Strings) pattern = {0};
    strings_add_all(&pattern, runner->forks_from_template && toolchain->language->fork.count
                                  ? &toolchain->language->fork
                                  : &toolchain->language->run);
    if (program->is_watched)
        watch_prepare(&runner->watch, program, toolchain->language, &policy, &pattern);
    strings_free(&runner->command);
    runner->command = toolchain_command(toolchain, &pattern, &values);
    return box_open(box, &runner->host->sandbox, &policy, err);
}

bool runner_prepare(Runner *runner, Error *err)
{
    return runner->box.launcher || runner_open_box(runner, &runner->box, err);
}

/* `name` is what a compiled program is told that it is called, or NULL. */
static bool start(Runner *runner, const char *name, const Strings *arguments, RunLimits limits,
                  const int *fds, size_t fd_count, Error *err)
{
    AUTO(Strings) command = {0};

    limits.has_own_name = name && runner->command.count == 1;
    /* The server in a compiled program cannot change its arguments. */
    bool forks = runner->forks_from_template && !limits.has_own_name && !limits.log_descriptor &&
                 (!arguments || !arguments->count || runner->program->language->fork.count);
    if (limits.has_own_name || arguments)
        strings_add_all(&command, &runner->command);
    if (limits.has_own_name)
        PUSH(&command, text_format("./%s", name));
    if (arguments)
        strings_add_all(&command, arguments);
    return (forks ? box_start_forked : box_start)(
        &runner->box, command.count ? &command : &runner->command, &limits, fds, fd_count, err);
}

/* A limit that the user's shell set, and the sandbox cannot lift, must not become a verdict. */
bool runner_check_host_limits(const Runner *runner, Error *err)
{
    static const struct {
        int resource;
        char option;
    } limits[] = {{RLIMIT_FSIZE, 'f'},
                  {RLIMIT_CPU, 't'},
                  {RLIMIT_AS, 'v'},
                  {RLIMIT_DATA, 'd'},
                  {RLIMIT_STACK, 's'}};
    const int64_t needed[] = {runner->limits.output + 1, runner->limits.time / SECOND + 1,
                              2 * runner->limits.memory, 2 * runner->limits.memory,
                              runner->limits.memory};
    const RunFacts *facts = &runner->facts;

    for (size_t i = 0; i < COUNT(limits) && !facts->stop && !run_exited_with(facts, 0); i++) {
        struct rlimit range;
        if (getrlimit(limits[i].resource, &range) == 0 && range.rlim_max < (rlim_t)needed[i])
            return error_judge(
                err,
                "the program failed, maybe because this shell's hard limit is below the "
                "problem's; raise `ulimit -%c`",
                limits[i].option);
    }
    return true;
}

int64_t runner_wall_limit(const Runner *runner)
{
    return 2 * runner->limits.time + SECOND;
}

/* One byte more than is allowed may be written, so that the size tells. */
static int64_t room_for_output(const Runner *runner)
{
    return runner->limits.output + 1 +
           (runner->program->kind == BUILD_COVERAGE ? COVERAGE_BYTES : 0) +
           (runner->watch.wants_report ? ROOM_FOR_MARKS : 0);
}

bool runner_is_sanitized(const Runner *runner)
{
    return runner->program->kind == BUILD_SANITIZED || runner->program->is_sanitized;
}

RunLimits runner_run_limits(const Runner *runner)
{
    const Limits *limits = &runner->limits;

    return (RunLimits){
        limits->time, runner_wall_limit(runner), limits->memory, room_for_output(runner),
        .address_space = runner_is_sanitized(runner) ? 0 : limits->memory + SPARE_ADDRESS_SPACE};
}

bool runner_start_named(Runner *runner, const char *name, const Strings *arguments,
                        const int fds[3], int64_t extra_wall, Error *err)
{
    RunLimits run = runner_run_limits(runner);

    run.wall += extra_wall;
    run.log_descriptor = fds[2] ? 3 : 0;
    runner->was_in_place = false;
    blob_set(&runner->output, str(""));
    buf_resize(&runner->left_file, 0);
    if (runner_prepare(runner, err) &&
        start(runner, name, arguments, run, fds, fds[2] ? 3 : 2, err))
        return true;
    box_close(&runner->box);
    return false;
}

bool runner_start(Runner *runner, const Strings *arguments, const int fds[2], int64_t extra_wall,
                  Error *err)
{
    return runner_start_named(runner, NULL, arguments, (int[]){fds[0], fds[1], 0}, extra_wall, err);
}

bool runner_wait(Runner *runner, Error *err)
{
    if (!box_wait(&runner->box, &runner->facts, err)) {
        box_close(&runner->box);
        return cache_explain_refusal(&runner->host->cache, err);
    }
    if (runner->program->is_watched)
        watch_take_ending(&runner->watch, &runner->facts, NULL);
    if (runner->facts.stop != STOP_STARVED)
        return runner_check_host_limits(runner, err);
    AUTO(Text) ending = run_describe_ending(&runner->facts);
    return error_judge(err, "the program %s", ending);
}

void runner_tidy(Runner *runner)
{
    Error untidy;

    if (runner->facts.left_temporary_files || !folder_empty(runner->box.scratch, &untidy))
        box_close(&runner->box); /* The next run gets a new one. */
}

bool runner_start_server(Runner *runner, const Strings *arguments, int channel, Error *err)
{
    RunLimits run = {.memory = runner->limits.memory, .file_size = runner->limits.output};
    AUTO(Fd) null = open("/dev/null", O_RDWR | O_CLOEXEC);

    if (null < 0)
        return error_system(err, "cannot open /dev/null");
    return runner_prepare(runner, err) &&
           start(runner, NULL, arguments, run, (int[]){null, null, channel}, 3, err);
}

void runner_close(Runner *runner)
{
    if (runner->ordinary)
        runner_close(runner->ordinary);
    free(runner->ordinary);
    runner->ordinary = NULL;
    box_close(&runner->box);
    resident_close(&runner->resident);
    stream_files_close(&runner->streams);
    strings_free(&runner->command);
    blob_free(&runner->output);
    free(runner->coverage);
    runner->coverage = NULL;
    buf_free(&runner->left_file);
    blob_free(&runner->errors);
    case_files_free(&runner->left);
}
