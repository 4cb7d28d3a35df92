#include "run/toolchain/runner_streams.h"

#include "run/toolchain/teacher_files.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

CoverageArea *runner_coverage(Runner *runner)
{
    if (!runner->coverage && runner->program->kind == BUILD_COVERAGE)
        runner->coverage = allocate(1, sizeof *runner->coverage);
    return runner->coverage;
}

static bool make_room_for_coverage(int out)
{
    return ftruncate(out, COVERAGE_BYTES) == 0 && lseek(out, 0, SEEK_END) >= 0;
}

static bool take_coverage(Runner *runner, int out, Error *err)
{
    const size_t header = offsetof(CoverageArea, sites);
    CoverageArea *area = runner_coverage(runner);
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

static bool run_streams(Runner *runner, RunRequest run, Error *err)
{
    bool is_covered = runner->program->kind == BUILD_COVERAGE,
         has_extras = run.extras && run.extras->kinds;
    bool keeps_errors =
        run.extras && (runner->keeps_all_files || extras_have(run.extras, EXTRA_ERRORS));
    /* Then the run is one process, which has ended before the next starts. */
    bool may_keep = runner->host->sandbox.seccomp && !runner->forks_from_template &&
                    runner->program->kind == BUILD_PLAIN;
    StreamFiles *files = &runner->streams;
    AUTO(Fd) log = keeps_errors ? memfd_create("errors", MFD_CLOEXEC) : 0;

    bool ran =
        stream_files_fill(files, runner->preamble, run.input, may_keep, err) &&
        ((log >= 0 && (!is_covered || make_room_for_coverage(files->output))) ||
         error_system(err, "cannot hold a program's output")) &&
        runner_start_named(runner, has_extras ? run.problem->name : NULL, run.arguments,
                           (int[]){files->input, files->output, log}, 0, err) &&
        runner_wait(runner, err) && (!log || take_errors(runner, log, err)) &&
        (is_covered ? take_coverage(runner, files->output, err)
                    : blob_load_fd(&runner->output, files->output, "a program's output", err));
    if (!ran || !files->mapping || !blob_is_small(&runner->output))
        stream_files_close(files);
    return ran;
}

bool runner_run_untidy(Runner *runner, const Strings *arguments, const Blob *input, Error *err)
{
    runner->never_in_place = true;
    return run_streams(runner, (RunRequest){arguments, .input = input}, err);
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

static bool place_files(Runner *runner, RunRequest run, Error *err)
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

static bool collect_files(Runner *runner, RunRequest run, Error *err)
{
    AUTO(CaseFiles) output = {0};

    if (run.problem->rules.output_file && !runner->keeps_printed) {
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

bool runner_run_and_tidy(Runner *runner, RunRequest run, Error *err)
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
