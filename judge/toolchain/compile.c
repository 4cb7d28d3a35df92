#include "toolchain/compile.h"

#include "base/assets.h"
#include "base/blob.h"
#include "base/clock.h"
#include "base/unicode.h"
#include "config/values.h"
#include "toolchain/forbidden.h"
#include "toolchain/placeholders.h"
#include "toolchain/precompile.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { COMPLAINT_BYTES = 4 * KIB, SCRATCH_BYTES = 1024 * MIB };

/* A file that the judge adds to the sources, or to the results. */
typedef struct {
    const char *name;
    Str contents;
} Extra;
typedef ARRAY(Extra) Extras;

typedef struct {
    const Toolchain *toolchain;
    Extras extras;
    Strings command;
    BoxPolicy policy;
    Buf *log;
} Job;

static void job_free(Job *job)
{
    free(job->extras.items);
    strings_free(&job->command);
    box_policy_free(&job->policy);
}
DEFINE_AUTO(Job, job_free)

/* A name that no compiler takes for an option. */
static char *as_operand(const char *name)
{
    return text_format("%s%s", is_word_letter(name[0]) ? "" : "./", name);
}

/* As a project's own build would. Only a name in quotes may hide one of the system's. */
static void add_header_folders(Strings *options, const Source *source, const char *header)
{
    for (size_t end = 0; header[end]; end++) {
        if (end && header[end - 1] != '/')
            continue;
        AUTO(Text) bracketed = text_format("<%s>", header + end);
        const char *flag = "-iquote";
        FOR_EACH (file, &source->files)
            flag = strstr(buf_text(&file->text), bracketed) ? "-idirafter" : flag;
        AUTO(Text) option = text_format("%s./%.*s", flag, (int)end, header);
        if (!strings_contain(options, option))
            strings_add(options, option);
    }
}

static void add_files(Extras *extras, const Node *files)
{
    for (size_t i = 0; files && i < files->keys.count; i++)
        PUSH(extras, (Extra){files->keys.items[i]->text, str(files->values.items[i]->text)});
}

static BoxPolicy compiler_policy(const Toolchain *toolchain, const Placeholders *values)
{
    BoxPolicy policy = toolchain_policy(toolchain, values);

    /* Huge pages spare a linker most of its page faults. Not for programs: their memory counts. */
    strings_add(&policy.environment, "GLIBC_TUNABLES=glibc.malloc.hugetlb=1");
    policy.forks = true;
    policy.scratch_limit = SCRATCH_BYTES;
    return policy;
}

/* By shell patterns. */
static void drop_words(Strings *command, const Strings *patterns)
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

static void add_teachers_flags(Strings *command, const Source *source, BuildKind kind)
{
    FOR_EACH (flag, &source->teachers_flags)
        if (kind == BUILD_PLAIN || !(flag_is_strict(*flag) || text_starts_with(*flag, "-O") ||
                                     text_starts_with(*flag, "-fsanitize")))
            strings_add(command, *flag);
    if (kind == BUILD_PLAIN && source_is_sanitized(source)) {
        drop_words(command, STRINGS("-static"));
        strings_add_all(command, STRINGS("-g", "-no-pie"));
    }
    if (source->has_driver && language_forks(source->language))
        strings_add(command, "-Wl,-u,gauntlet_flush_lines");
}

static void plan_job(Job *job, Host *host, const Source *source, BuildKind kind)
{
    const Toolchain *toolchain = job->toolchain = host_toolchain(host, source->language);
    const Language *language = toolchain->language;
    const Strings *pattern = compile_pattern(language, kind);
    AUTO(Strings) sources = {0};
    AUTO(Strings) libraries = {0};
    AUTO(Strings) fork_server = {0};
    AUTO(Text) main = as_operand(source->files.items[source->main].name);

    FOR_EACH (file, &source->files)
        if (language_owns(language, file->name) && !file->is_included)
            PUSH(&sources, as_operand(file->name));
    add_files(&job->extras, language->files);
    if (strings_contain(pattern, "{fork_server}")) {
        PUSH(&job->extras, (Extra){".fork-server.o", asset("fork-server.o")});
        strings_add(&fork_server, ".fork-server.o");
    }
    if (source->kit) {
        PUSH(&job->extras, (Extra){".kit/gauntlet/kit.h", asset("kit.h")});
        PUSH(&job->extras, (Extra){".kit/kit.a", asset("kit.a")});
        strings_add(&libraries, "-I.kit");
        strings_add(&libraries, ".kit/kit.a");
        strings_add(&libraries, "-lstdc++");
    }
    if (source->testlib) /* For <testlib.h>. */
        strings_add(&libraries, "-I.");
    FOR_EACH (file, &source->files)
        if (language_forks(language) && language_accompanies(language, file->name))
            add_header_folders(&libraries, source, file->name);
    FOR_EACH (library, &source->libraries)
        PUSH(&libraries, text_format("-l%s", *library));

    Placeholders values = {".",
                           main,
                           source->class_name,
                           &sources,
                           &libraries,
                           &fork_server,
                           host->config->compile_limits.memory,
                           host->config->compile_limits.memory};
    job->command = toolchain_command(toolchain, pattern, &values);
    add_teachers_flags(&job->command, source, kind);
    strings_add_all(&job->command, &source->flags);
    job->policy = compiler_policy(toolchain, &values);
}

/* What the judge adds to a program for the sandbox's sake. */
static void add_support(Job *job)
{
    const Language *language = job->toolchain->language;

    add_files(&job->extras, language->run_files);
    if (language->fork.count)
        PUSH(&job->extras, (Extra){"gauntlet-support/fork_server.py", asset("fork_server.py")});
    if (!language_forks(language))
        return;
    PUSH(&job->extras, (Extra){".support.a", asset("support.a")});
    strings_add(&job->command, ".support.a");
}

Digest compile_support_stamp(const Language *language)
{
    AUTO(Job) job = {.toolchain = &(Toolchain){.language = language}};
    Hash hash = hash_start();

    add_support(&job);
    for (size_t i = 0; language->retry && i < language->retry->keys.count; i++) {
        hash_field(&hash, str(language->retry->keys.items[i]->text));
        FOR_EACH (word, &language->retry->values.items[i]->values)
            hash_field(&hash, str((*word)->text));
    }
    FOR_EACH (extra, &job.extras) {
        hash_field(&hash, str(extra->name));
        hash_field(&hash, extra->contents);
    }
    return hash_finish(&hash);
}

Digest compile_key(Host *host, const Source *source, BuildKind kind)
{
    AUTO(Job) job = {0};
    Digest text = source_digest(source);
    Hash hash = hash_start();

    plan_job(&job, host, source, kind);
    hash_field(&hash, str(text.hex));
    hash_field(&hash, str(job.toolchain->identity.hex));
    hash_fields(&hash, &job.command);
    hash_fields(&hash, &job.policy.environment);
    /* What an unconfined compiler could read must not turn up in a confined run. */
    hash_number(&hash, sandbox_isolates_files(&host->sandbox));
    FOR_EACH (extra, &job.extras) {
        hash_field(&hash, str(extra->name));
        hash_field(&hash, extra->contents);
    }
    return hash_finish(&hash);
}

static bool place_file(const Box *box, const char *name, Str contents, Error *err)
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

static bool keep_results(const Box *box, const char *folder, Error *err)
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

static void word_failure(const RunFacts *facts, Str printed, const Limits *limits, Buf *complaint)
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
    utf8_repair(complaint, str_trim(str_head(buf_view(&said), COMPLAINT_BYTES)));
    if (said.length > COMPLAINT_BYTES)
        buf_printf(complaint, "\n... (cut)");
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

static bool run_compiler(Box *box, const Job *job, const Limits *limits, Buf *complaint,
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
    word_failure(&facts, blob_head(&printed), limits, complaint);
    /* A driver reports the death of its child as a plain failure. */
    *lasting = !facts.stop && WIFEXITED(facts.status) && !str_contains(run_log(&facts), "signal") &&
               !str_contains(run_log(&facts), "No space left") &&
               !str_contains(run_log(&facts), "cannot find -l") &&
               !str_contains(run_log(&facts), "No such file");
    return true;
}

/* Adds the words for each complaint that a compiler of another age would not have made. */
static bool add_retry_words(Job *job, const char *complaint)
{
    const Node *retry = job->toolchain->language->retry;
    size_t before = job->command.count;

    for (size_t i = 0; retry && i < retry->keys.count; i++) {
        const Node *words = retry->values.items[i];
        if (!words->values.count || strings_contain(&job->command, words->values.items[0]->text) ||
            !text_matches(complaint, retry->keys.items[i]->text))
            continue;
        FOR_EACH (word, &words->values)
            strings_add(&job->command, (*word)->text);
    }
    return job->command.count > before;
}

typedef struct {
    Host *host;
    const char *header;
    Job job;
} HeaderJob;

static bool build_header(void *context, const char *folder, Error *err)
{
    HeaderJob *header = context;
    Limits limits = header->host->config->compile_limits;
    AUTO(Text) text = text_format("#include <%s>\n", header->header);
    AUTO(Text) made = path_join(folder, "program");
    AUTO(Text) wanted = path_join(folder, PRECOMPILED_NAME ".gch");
    AUTO(Buf) complaint = {0};
    AUTO(Box) box = {0};
    bool lasting;

    limits.output = SCRATCH_BYTES;
    return box_open(&box, &header->host->sandbox, &header->job.policy, err) &&
           place_file(&box, PRECOMPILED_NAME, str(text), err) &&
           run_compiler(&box, &header->job, &limits, &complaint, &lasting, err) &&
           (!complaint.length || error_judge(err, "%s", buf_text(&complaint))) &&
           keep_results(&box, folder, err) &&
           (rename(made, wanted) == 0 || error_system(err, "cannot keep the header"));
}

/* The command is that of a program, with the header in the place of its sources. */
static char *find_header(Host *host, const Source *source, BuildKind kind)
{
    const Toolchain *toolchain = host_toolchain(host, source->language);
    const Placeholders values = {".", PRECOMPILED_NAME,
                                 .sources = STRINGS("-c", "-x", "c++-header", PRECOMPILED_NAME),
                                 .memory = host->config->compile_limits.memory};
    Hash hash = hash_start();

    if (!precompile_suits(source, toolchain->language))
        return NULL;
    HeaderJob header = {host,
                        toolchain->language->precompile,
                        {toolchain,
                         .command = toolchain_command(
                             toolchain, compile_pattern(toolchain->language, kind), &values),
                         .policy = compiler_policy(toolchain, &values)}};
    hash_field(&hash, str(toolchain->identity.hex));
    hash_field(&hash, str(header.header));
    hash_fields(&hash, &header.job.command);
    hash_fields(&hash, &header.job.policy.environment);
    Digest key = hash_finish(&hash);
    char *folder = precompile_find(host, &key, build_header, &header);
    job_free(&header.job);
    return folder;
}

/* One more build from the same command. It is unoptimised unless it links only when optimised, as a
 * program does that has a function with a plain `inline`. */
static bool build_again(Host *host, Box *box, const Job *job, const Strings *dropped,
                        const Strings *added, Error *err)
{
    AUTO(Job) again = {0};
    AUTO(Buf) complaint = {0};
    bool lasting;

    strings_add_all(&again.command, &job->command);
    drop_words(&again.command,
               STRINGS("-fsanitize*", "-fno-sanitize*", "-Werror*", "-pedantic-errors", "-flto*",
                       "-s", "-static", ".fork-server.o"));
    drop_words(&again.command, dropped);
    strings_add_all(&again.command, added);
    /* With version 5, binutils take an included file's lines for those of the one that includes it.
     */
    strings_add_all(&again.command, STRINGS("-gdwarf-4", "-w"));
    const Strings *levels = STRINGS("-O0", "-O2");
    FOR_EACH (level, levels) {
        strings_add(&again.command, *level);
        buf_resize(&complaint, 0);
        if (!run_compiler(box, &again, &host->config->compile_limits, &complaint, &lasting, err))
            return false;
        if (!complaint.length)
            return true;
    }
    return error_judge(err, "it compiles, but not for the problem's checks:\n%s",
                       buf_text(&complaint));
}

static bool build_for_checks(Host *host, const Source *source, Box *box, const Job *job, Error *err)
{
    if (source->forbidden.count &&
        !build_again(host, box, job, STRINGS("-l*", "-pthread", "-Wl,*", "-no-pie", ".support.a"),
                     STRINGS("-r", "-nostdlib", "-fno-builtin", "-U_FORTIFY_SOURCE", "-D__NO_CTYPE",
                             "-o", CALLS_OBJECT),
                     err))
        return false;
    if (!source->checks_leaks)
        return true;
    mkdirat(box->scratch, LEAKS_FOLDER, 0777);
    AUTO(Strings) added = {0};
    strings_add_all(&added, STRINGS("-static", "-o", (LEAKS_FOLDER "/program"),
                                    ("-Wl,-u,__wrap_main,--wrap=main,--wrap=malloc,--wrap=calloc,--"
                                     "wrap=realloc,--wrap=free,"
                                     "--wrap=aligned_alloc,--wrap=posix_memalign,--wrap=pthread_"
                                     "create,--wrap=pthread_join")));
    FOR_EACH (
        word,
        &job->command) /* Behind the support, which marks the end of the program's own code. */
        if (text_starts_with(*word, "-l"))
            strings_add(&added, *word);
    return build_again(host, box, job, STRINGS("-l*"), &added, err);
}

/* `header` is the folder of a precompiled one, or NULL. */
static bool compile_with(Host *host, const Source *source, BuildKind kind, const char *header,
                         const char *folder, Buf *complaint, bool *lasting, Buf *log, Error *err)
{
    AUTO(Job) job = {.log = log};
    AUTO(Box) box = {0};

    *lasting = false;
    plan_job(&job, host, source, kind);
    add_support(&job);
    if (header) {
        strings_add(&job.policy.readable, header);
        strings_add(&job.command, "-include");
        PUSH(&job.command, path_join(header, PRECOMPILED_NAME));
    }
    if (!box_open(&box, &host->sandbox, &job.policy, err))
        return false;
    FOR_EACH (file, &source->files)
        if (!place_file(&box, file->name, buf_view(&file->text), err))
            return false;
    FOR_EACH (extra, &job.extras)
        if (!place_file(&box, extra->name, extra->contents, err))
            return false;
    for (bool again = job.command.count; again;
         again = complaint->length && !header && add_retry_words(&job, buf_text(complaint))) {
        buf_resize(complaint, 0);
        if (!run_compiler(&box, &job, &host->config->compile_limits, complaint, lasting, err))
            return false;
    }
    if (complaint->length || kind != BUILD_PLAIN)
        return complaint->length || keep_results(&box, folder, err);
    *lasting = true;
    return build_for_checks(host, source, &box, &job, err) && keep_results(&box, folder, err) &&
           (!source->forbidden.count || forbidden_find(host, source, folder, complaint, err));
}

/* A complaint always comes from an ordinary compile. */
bool compile_source(Host *host, const Source *source, BuildKind kind, const char *folder,
                    Buf *complaint, bool *lasting, Buf *log, Error *err)
{
    AUTO(Text) header = find_header(host, source, kind);

    if (!compile_with(host, source, kind, header, folder, complaint, lasting, log, err))
        return false;
    if (!header || !complaint->length || log || path_exists(folder))
        return true;
    bool is_damaged = strstr(buf_text(complaint), "PCH") ||
                      strstr(buf_text(complaint), "precompiled header") || !*lasting;
    if (!compile_with(host, source, kind, NULL, folder, complaint, lasting, log, err))
        return false;
    if (is_damaged && !complaint->length)
        cache_discard(&host->cache, header);
    return true;
}
