#include "run/toolchain/runner.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "run/toolchain/compiler.h"
#include "run/toolchain/own_modules.h"
#include "run/toolchain/placeholders.h"
#include "run/toolchain/teacher_files.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* `problem` and `extras` are NULL for a run that has only its two streams. */
typedef struct {
    const Strings *arguments;
    const Blob *input;
    const Problem *problem;
    const CaseExtras *extras;
} Run;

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

static bool open_box(Runner *runner, Box *box, Error *err)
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
    return runner->box.launcher || open_box(runner, &runner->box, err);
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
static bool check_host_limits(const Runner *runner, Error *err)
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

static bool is_sanitized(const Program *program)
{
    return program->kind == BUILD_SANITIZED || program->is_sanitized;
}

static RunLimits limits_of_run(const Runner *runner)
{
    const Limits *limits = &runner->limits;

    return (RunLimits){
        limits->time, runner_wall_limit(runner), limits->memory, room_for_output(runner),
        .address_space = is_sanitized(runner->program) ? 0 : limits->memory + SPARE_ADDRESS_SPACE};
}

/* A third descriptor, unless it is 0, is for standard error. */
static bool start_limited(Runner *runner, const char *name, const Strings *arguments,
                          const int fds[3], int64_t extra_wall, Error *err)
{
    RunLimits run = limits_of_run(runner);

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
    return start_limited(runner, NULL, arguments, (int[]){fds[0], fds[1], 0}, extra_wall, err);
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
        return check_host_limits(runner, err);
    AUTO(Text) ending = run_describe_ending(&runner->facts);
    return error_judge(err, "the program %s", ending);
}

static CoverageArea *coverage_of(Runner *runner)
{
    if (!runner->coverage && runner->program->kind == BUILD_COVERAGE)
        runner->coverage = allocate(1, sizeof *runner->coverage);
    return runner->coverage;
}

static bool take_coverage(Runner *runner, int out, Error *err)
{
    const size_t header = offsetof(CoverageArea, sites);
    CoverageArea *area = coverage_of(runner);
    char bytes[16 * KIB];

    /* The program may have cut the file short. */
    if (pread(out, area, header, 0) != (ssize_t)header)
        memset(area, 0, header);
    ssize_t got =
        pread(out, area->sites, MIN(area->site_count, COVERAGE_SITES) * sizeof(CoverageSite),
              (off_t)header);
    area->site_count = (uint32_t)((size_t)MAX(got, 0) / sizeof(CoverageSite));
    coverage_end_words(area);
    for (off_t at = COVERAGE_BYTES; (got = pread(out, bytes, sizeof bytes, at)) > 0; at += got)
        if (!blob_append(&runner->output, (Str){bytes, (size_t)got}, err))
            return false;
    return true;
}

static bool take_errors(Runner *runner, int log, Error *err)
{
    if (!blob_load_fd(&runner->errors, log, "a program's standard error", err))
        return false;
    if (runner->program->is_watched)
        watch_take_ending(&runner->watch, &runner->facts, &runner->errors);
    Str start = str_head(blob_head(&runner->errors), RUN_LOG_HEAD);
    runner->facts.log_length = (uint32_t)start.length;
    if (start.length)
        memcpy(runner->facts.log, start.data, start.length);
    return true;
}

static bool run_streams(Runner *runner, Run run, Error *err)
{
    bool is_covered = runner->program->kind == BUILD_COVERAGE,
         has_extras = run.extras && run.extras->kinds;
    bool keeps_errors =
        run.extras && (runner->keeps_all_files || extras_have(run.extras, EXTRA_ERRORS));
    AUTO(Fd) in = 0;
    AUTO(Fd) out = memfd_create("output", MFD_CLOEXEC);
    AUTO(Fd) log = keeps_errors ? memfd_create("errors", MFD_CLOEXEC) : 0;

    if (out < 0 || log < 0 ||
        (is_covered && (ftruncate(out, COVERAGE_BYTES) != 0 || lseek(out, 0, SEEK_END) < 0)))
        return error_system(err, "cannot hold a program's output");
    return blob_seal(run.input, runner->preamble, &in, err) &&
           start_limited(runner, has_extras ? run.problem->name : NULL, run.arguments,
                         (int[]){in, out, log}, 0, err) &&
           runner_wait(runner, err) && (!log || take_errors(runner, log, err)) &&
           (is_covered ? take_coverage(runner, out, err)
                       : blob_load_fd(&runner->output, out, "a program's output", err));
}

bool runner_run_untidy(Runner *runner, const Strings *arguments, const Blob *input, Error *err)
{
    runner->never_in_place = true;
    return run_streams(runner, (Run){arguments, .input = input}, err);
}

void runner_tidy(Runner *runner)
{
    Error untidy;

    if (runner->facts.left_temporary_files || !folder_empty(runner->box.scratch, &untidy))
        box_close(&runner->box); /* The next run gets a new one. */
}

static void find_left_file(Runner *runner)
{
    AUTO(Text) folder = box_scratch_path(&runner->box, ".");
    AUTO(Strings) names = {0};
    struct stat status;
    Error unreadable;

    folder_list(folder, &names, &unreadable);
    FOR_EACH (name, &names)
        if (fstatat(runner->box.scratch, *name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
            S_ISREG(status.st_mode))
            buf_set(&runner->left_file, str(*name));
}

static bool place_files(Runner *runner, Run run, Error *err)
{
    const char *input_file = run.problem->rules.input_file;

    return runner_prepare(runner, err) &&
           (case_files_write(&run.extras->files, runner->box.scratch, err) ||
            error_wrap(err, "the case's files must fit in a working folder of %d MiB",
                       (int)(runner->scratch_limit / MIB))) &&
           teacher_files_place(&run.problem->rules, runner->program->language, runner->box.scratch,
                               err) &&
           (!input_file || blob_save(run.input, runner->box.scratch, input_file, err));
}

static bool collect_files(Runner *runner, Run run, Error *err)
{
    AUTO(CaseFiles) output = {0};

    if (run.problem->rules.output_file) {
        case_files_take(&output, runner->box.scratch, run.problem->rules.output_file);
        if (output.count || !(runner->is_role && run.problem->rules.reference_may_print))
            blob_copy(&runner->output, output.count ? &output.items[0].contents : &(Blob){0});
    }
    if (runner->keeps_all_files)
        return case_files_read(&runner->left, runner->box.scratch, ".", false, err);
    FOR_EACH (file, &run.extras->expected)
        case_files_take(&runner->left, runner->box.scratch, file->name);
    return true;
}

static bool run_and_tidy(Runner *runner, Run run, Error *err)
{
    case_files_free(&runner->left); /* A large one takes room in the scratch folder. */
    blob_set(&runner->output, str(""));
    bool ran = (!run.extras || place_files(runner, run, err)) && run_streams(runner, run, err) &&
               (!run.extras || collect_files(runner, run, err));
    if (ran && runner->watch.wants_report)
        watch_take_report(&runner->watch, &runner->output);
    if (ran && !runner->output.size &&
        !(run.extras && (run.extras->kinds || rules_place_files(&run.problem->rules))))
        find_left_file(runner);
    if (runner->box.launcher)
        runner_tidy(runner);
    return ran;
}

/* A resident has only its three streams. */
static bool suits_resident(const Runner *runner, Run run)
{
    const Program *program = runner->program;

    return runner->forks_from_template && !runner->never_in_place &&
           !runner->host->never_in_place && !program->is_watched && !is_sanitized(program) &&
           !runner->keeps_all_files &&
           (!run.arguments || !run.arguments->count || program->language->fork.count) &&
           !(run.extras && (run.extras->kinds || rules_place_files(&run.problem->rules)));
}

/* False if the run has to be made in a new process. */
static bool run_in_place(Runner *runner, Run run)
{
    Resident *resident = &runner->resident;
    ResidentRun request = {&runner->command,
                           limits_of_run(runner),
                           runner->preamble,
                           run.input,
                           coverage_of(runner),
                           run.arguments,
                           runner->program->language->fork.count > 0};
    Error unavailable;

    if (!suits_resident(runner, run) || !resident_wants(resident, &request))
        return false;
    if (!resident->box.launcher)
        open_box(runner, &resident->box, &unavailable);
    case_files_free(&runner->left);
    buf_resize(&runner->left_file, 0);
    return resident_run(resident, &request, &runner->facts, &runner->output);
}

static bool run_believably(Runner *runner, Run run, Error *err)
{
    const RunFacts *facts = &runner->facts;

    runner->was_in_place = run_in_place(runner, run);
    if (runner->was_in_place)
        return check_host_limits(runner, err);
    /* Something outside, such as the kernel when memory is short, may have killed the program or
     * its launcher. Only what happens twice is believed. */
    if (run_and_tidy(runner, run, err) &&
        (facts->stop || !WIFSIGNALED(facts->status) || WTERMSIG(facts->status) != SIGKILL))
        return true;
    return interrupt_pending() ? error_interrupted(err) : run_and_tidy(runner, run, err);
}

typedef struct {
    Runner *runner;
    Run run;
} Rerun;

static uint64_t digest_of_run(const Runner *runner)
{
    uint64_t digest = (uint64_t)runner->facts.stop << 32 | (uint32_t)runner->facts.status;

    FOR_EACH (file, &runner->left)
        digest = digest_add(digest, blob_view(&file->contents));
    return digest_add(digest, blob_view(&runner->output));
}

/* In a box of its own, so that the waiting process keeps whatever has leaked into it. */
static bool rerun_ordinarily(void *context, RunSummary *summary, Error *err)
{
    const Rerun *rerun = context;
    Runner *runner = rerun->runner;

    if (!runner->ordinary) {
        runner->ordinary = allocate(1, sizeof(Runner));
        *runner->ordinary =
            (Runner){runner->host, runner->program, .heap = runner->heap,
                     .scratch_limit = runner->scratch_limit, .is_role = runner->is_role};
    }
    Runner *ordinary = runner->ordinary;
    ordinary->limits = runner->limits;
    ordinary->keeps_all_files = runner->keeps_all_files;
    ordinary->preamble = runner->preamble;
    runner_want_report(ordinary, runner->watch.wants_report);
    if (!run_believably(ordinary, rerun->run, err))
        return false;
    *summary = (RunSummary){digest_of_run(ordinary), ordinary->facts.cpu,
                            ordinary->facts.stop == STOP_CPU || ordinary->facts.stop == STOP_WALL};
    return true;
}

static void adopt_ordinary_run(Runner *runner)
{
    Runner *ordinary = runner->ordinary;
    CaseFiles left = runner->left;

    runner->facts = ordinary->facts;
    runner->was_in_place = false;
    runner->watch.ending = ordinary->watch.ending;
    blob_swap(&runner->output, &ordinary->output);
    blob_swap(&runner->errors, &ordinary->errors);
    buf_set(&runner->left_file, buf_view(&ordinary->left_file));
    runner->left = ordinary->left;
    ordinary->left = left;
    runner->host->latest = (Provenance){0};
}

/* A role that fails ends the command, so that is always checked. */
static bool needs_check(Runner *runner)
{
    int status = runner->facts.status;

    if (!runner->is_role || !status || status == runner->checked_status)
        return sampler_picks(&runner->sampler, runner->shortcut, runner->facts.cpu);
    runner->checked_status = status;
    return true;
}

static bool run_checked(Runner *runner, Run run, Error *err)
{
    Host *host = runner->host;
    const Program *program = runner->program;
    Rerun rerun = {runner, run};
    RunSummary summary;
    bool differs;

    host->latest = (Provenance){0};
    if (!runner->forks_from_template)
        return run_believably(runner, run, err);
    if (runner->wants_ordinary) {
        if (!rerun_ordinarily(&rerun, &summary, err))
            return false;
        adopt_ordinary_run(runner);
        return true;
    }
    if (!runner->shortcut && !runner->never_in_place)
        runner->shortcut =
            shortcuts_find(host->shortcuts, program->folder,
                           program->given_name ? program->given_name : program->main);
    runner->never_in_place |= !shortcut_is_open(runner->shortcut);
    if (!run_believably(runner, run, err))
        return false;
    host->latest = (Provenance){true, runner->was_in_place ? runner->shortcut : NULL};
    if (!runner->was_in_place || !needs_check(runner))
        return true;
    CrossCheck check = {host->shortcuts, runner->shortcut, rerun_ordinarily, &rerun,
                        runner->may_vary};
    if (!cross_check_run(check, digest_of_run(runner), &differs, err))
        return false;
    if (differs)
        adopt_ordinary_run(runner);
    return true;
}

bool runner_run(Runner *runner, const Strings *arguments, const Blob *input, Error *err)
{
    return run_checked(runner, (Run){arguments, .input = input}, err);
}

bool runner_run_case(Runner *runner, const Problem *problem, const Strings *arguments,
                     const Case *item, Error *err)
{
    AUTO(Strings) all = {0};

    if (arguments)
        strings_add_all(&all, arguments);
    strings_add_all(&all, &item->extras.arguments);
    return run_checked(runner, (Run){all.count ? &all : NULL, &item->input, problem, &item->extras},
                       err);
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
    strings_free(&runner->command);
    blob_free(&runner->output);
    free(runner->coverage);
    runner->coverage = NULL;
    buf_free(&runner->left_file);
    blob_free(&runner->errors);
    case_files_free(&runner->left);
}
