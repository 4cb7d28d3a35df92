#include "run/toolchain/compiler.h"

#include "base/blob.h"
#include "base/clock.h"
#include "base/unicode.h"
#include "workspace/config/values.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { COMPLAINT_BYTES = 4 * KIB };
#define CUT_MARK "\n... (cut)"

void compiler_job_free(CompilerJob *job)
{
    free(job->extras.items);
    text_free(&job->watcher_path);
    strings_free(&job->command);
    box_policy_free(&job->policy);
}

BoxPolicy compiler_policy(const Toolchain *toolchain, const Placeholders *values)
{
    BoxPolicy policy = toolchain_policy(toolchain, values);

    /* Huge pages spare a linker most of its page faults. Not for programs: their memory counts. */
    strings_add(&policy.environment, "GLIBC_TUNABLES=glibc.malloc.hugetlb=1");
    policy.forks = true;
    policy.scratch_limit = COMPILER_SCRATCH_BYTES;
    return policy;
}

void command_drop_words(Strings *command, const Strings *patterns)
{
    size_t kept = 0;

    FOR_EACH (word, command) {
        if (name_matches(patterns, *word))
            free(*word);
        else
            command->items[kept++] = *word;
    }
    command->count = kept;
}

void command_set_standard(Strings *command, const char *standard)
{
    FOR_EACH (word, command) {
        if (!text_starts_with(*word, "-std="))
            continue;
        free(*word);
        *word = text_format("-std=%s", standard);
    }
}

const char *command_standard(const Strings *command)
{
    const char *standard = NULL;

    FOR_EACH (word, command)
        if (text_starts_with(*word, "-std="))
            standard = *word + strlen("-std=");
    return standard;
}

bool complaint_is_cut(const Buf *complaint)
{
    return text_ends_with(buf_text(complaint), CUT_MARK);
}

bool compiler_make_executable(const Box *box, const char *name, Error *err)
{
    return fchmodat(box->scratch, name, 0755, 0) == 0 ||
           error_system(err, "cannot make %s executable", name);
}

bool compiler_place_file(const Box *box, const char *name, Str contents, Error *err)
{
    AUTO(Text) path = box_scratch_path(box, name);
    AUTO(Text) parent = path_parent(path);

    unlink(path);
    return (folder_make(parent, err) && file_create(box->scratch, name, contents, 0644, err)) ||
           error_wrap(err, "in %s", box->scratch_path);
}

static bool keep_file(const Box *box, const char *name, const char *folder, Error *err)
{
    AUTO(Text) target = path_join(folder, name);
    AUTO(Text) parent = path_parent(target);
    AUTO(Fd) from = openat(box->scratch, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    AUTO(Blob) contents = {0};

    if (from < 0)
        return errno == ELOOP || error_system(err, "cannot read what the compiler made");
    if (!folder_make(parent, err) || !blob_load_fd(&contents, from, name, err))
        return false;
    AUTO(Fd) to = open(target, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0555);
    return (to >= 0 && blob_write(&contents, to)) || error_system(err, "cannot write %s", target);
}

bool compiler_keep_results(const Box *box, const char *folder, Error *err)
{
    AUTO(Text) scratch = box_scratch_path(box, ".");
    AUTO(Strings) names = {0};

    if (!folder_walk(scratch, &names, err))
        return false;
    FOR_EACH (name, &names)
        if (!keep_file(box, *name, folder, err))
            return false;
    return true;
}

static void word_failure(const Box *box, const RunFacts *facts, Str printed, const Limits *limits,
                         Buf *complaint)
{
    AUTO(Text) ending = run_describe_ending(facts);
    AUTO(Text) time = format_duration(limits->time);
    AUTO(Text) memory = format_bytes(limits->memory);
    AUTO(Buf) said = {0};

    if (facts->stop == STOP_OUTPUT || str_contains(run_log(facts), "File size limit exceeded")) {
        AUTO(Text) size = format_bytes(limits->output);
        buf_printf(
            complaint,
            "the compiled program would be larger than %s. An array that has an initial value, as "
            "with = {1}, is stored in it whole; fill it when the program starts instead",
            size);
        return;
    }
    if (facts->stop || !WIFEXITED(facts->status))
        buf_printf(complaint, "the compiler %s (it may use %s and %s)\n", ending, time, memory);
    buf_append(&said, str_head(printed, COMPLAINT_BYTES + 1));
    buf_append(&said, run_log(facts));
    for (size_t i = 0; i < said.length; i++)
        said.data[i] = said.data[i] ? said.data[i] : ' ';
    AUTO(Text) folder = text_format("%s/", box->scratch_path);
    AUTO(Text) local = text_replace(buf_text(&said), folder, "");
    Str kept = str_head(str(local), COMPLAINT_BYTES);
    const char *last_break = memrchr(local, '\n', kept.length);
    bool is_cut = local[kept.length];
    utf8_repair(
        complaint,
        str_trim(is_cut && last_break ? str_head(kept, (size_t)(last_break - local)) : kept));
    if (is_cut)
        buf_printf(complaint, CUT_MARK);
    if (!complaint->length)
        buf_printf(complaint, "the compiler ended with %s", ending);
}

/* Whether the host, not the source, made the compiler fail. */
static bool check_host(const Box *box, const RunFacts *facts, Error *err)
{
    static const char block[256 * KIB];
    AUTO(Text) ending = run_describe_ending(facts);

    if (facts->stop == STOP_STARVED ||
        (!facts->stop && WIFSIGNALED(facts->status) && WTERMSIG(facts->status) == SIGKILL))
        return error_judge(err, "the compiler %s", ending);
    /* The source can quote any message, so ask the disk itself. */
    AUTO(Text) probe = text_format("%s.probe", box->scratch_path);
    bool has_room = !str_contains(run_log(facts), "No space left") &&
                    !str_contains(run_log(facts), "quota exceeded");
    has_room = has_room || file_create(AT_FDCWD, probe, (Str){block, sizeof block}, 0600, err);
    unlink(probe);
    return has_room || error_wrap(err, "the compiler ran out of disk");
}

bool compiler_run(Box *box, const CompilerJob *job, const Limits *limits, Buf *complaint,
                  bool *lasting, Error *err)
{
    AUTO(Fd) nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    AUTO(Fd) output = memfd_create("output", MFD_CLOEXEC);
    AUTO(Blob) printed = {0};
    RunLimits run = {limits->time, limits->time + SECOND, limits->memory, limits->output,
                     .log_descriptor = job->log ? STDOUT_FILENO : 0};
    RunFacts facts;

    if (nothing < 0 || output < 0)
        return error_system(err, "cannot start the compiler");
    if (!box_start(box, &job->command, &run, (int[]){nothing, output}, 2, err) ||
        !box_wait(box, &facts, err))
        return false;
    if (job->log && blob_load_fd(&printed, output, "its output", err))
        buf_set(job->log, blob_view(&printed));
    if (run_exited_with(&facts, 0))
        return true;
    if (!check_host(box, &facts, err) || !blob_load_fd(&printed, output, "its output", err))
        return false;
    word_failure(box, &facts, blob_head(&printed), limits, complaint);
    /* A driver reports the death of its child as a plain failure. */
    *lasting = !facts.stop && WIFEXITED(facts.status) && !str_contains(run_log(&facts), "signal") &&
               !str_contains(run_log(&facts), "No space left") &&
               !str_contains(run_log(&facts), "cannot find -l") &&
               !str_contains(run_log(&facts), "No such file");
    return true;
}
