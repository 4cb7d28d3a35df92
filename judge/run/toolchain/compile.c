#include "run/toolchain/compile.h"

#include "base/assets.h"
#include "base/unicode.h"
#include "run/sandbox/watch_protocol.h"
#include "run/toolchain/attempts.h"
#include "run/toolchain/check_builds.h"
#include "run/toolchain/compiler.h"
#include "run/toolchain/forbidden.h"
#include "run/toolchain/gold.h"
#include "run/toolchain/owners.h"
#include "run/toolchain/precompile.h"
#include "run/toolchain/scan.h"
#include "workspace/config/values.h"

#include <stdio.h>
#include <unistd.h>

#define WEAK "__attribute__((weak)) "
/* Flags that would undo a build for the sanitizers or for coverage, or its table of lines. */
#define PLAIN_ONLY                                                                               \
    STRINGS("-O*", "-fsanitize*", "-fno-sanitize*", "-static*", "-s", "-Wl,-s", "-g*", "-flto*", \
            "-pie", "-fwhole-program")

#define WARM_UP "warm_up.hpp"
#define CHECKTESTDATA "gauntlet-support/checktestdata"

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

static void add_given_flags(Strings *command, const Source *source, BuildKind kind)
{
    if (source->standard)
        command_set_standard(command, source->standard);
    /* The judge's -pthread would declare POSIX's names, which a strict standard leaves free. */
    if (source_has_flag(source, STRINGS("-std=c[0-9]*", "-ansi")) &&
        !source_has_flag(source, STRINGS("-pthread")) && strings_contain(command, "-pthread"))
        strings_add(command, "-U_REENTRANT");
    FOR_EACH (flag, &source->given_flags)
        if (kind == BUILD_PLAIN || !(flag_is_strict(*flag) || name_matches(PLAIN_ONLY, *flag)))
            strings_add(command, *flag);
    if (kind == BUILD_PLAIN && source_is_sanitized(source)) {
        command_drop_words(command, STRINGS("-static"));
        strings_add_all(command, STRINGS("-g", "-no-pie"));
        /* Optimising removes the stores that nothing reads, and their overruns with them. */
        if (!source_has_flag(source, STRINGS("-O*")))
            command_drop_words(command, STRINGS("-O*"));
    }
}

static bool is_watched(const Source *source, BuildKind kind)
{
    return source->is_watched && kind == BUILD_PLAIN && !strings_contain(&source->flags, "-c");
}

/* The watcher walks the stack, so every call must leave a frame, and every frame have a line. */
static void add_watch_options(Strings *command)
{
    command_drop_words(command, STRINGS("-s", "-Wl,-s", "-flto*"));
    strings_add_all(command, STRINGS("-gdwarf-4", "-g1", "-fno-optimize-sibling-calls",
                                     "-fasynchronous-unwind-tables", (WATCH_LINK_OPTION)));
}

static void add_watcher(CompilerJob *job, Strings *sources)
{
    const Language *language = job->toolchain->language;

    job->watcher_path = text_format("gauntlet-support/%s", language->watcher);
    PUSH(&job->extras, (Extra){job->watcher_path, asset(language->watcher)});
    if (language->named_by_class)
        strings_add(sources, job->watcher_path);
}

/* A library's `main` is linked only if it comes before the author's own. */
static void add_libraries_with_main(Strings *operands, const Source *source)
{
    const Strings *lists[] = {&source->libraries, &source->given_flags};

    for (size_t i = 0; i < COUNT(lists) && source->has_driver; i++)
        FOR_EACH (word, lists[i])
            if (library_has_main(*word))
                PUSH(operands, text_format("-Wl,%s%s", **word == '-' ? "" : "-l", *word));
}

static bool runs_checktestdata(const Language *language)
{
    return strings_contain(&language->run, "{folder}/" CHECKTESTDATA);
}

/* What the judge adds to a program for the sandbox's sake. */
static void add_support(CompilerJob *job)
{
    const Language *language = job->toolchain->language;

    add_files(&job->extras, language->run_files);
    if (language->fork.count) {
        PUSH(&job->extras, (Extra){"gauntlet-support/fork_server.py", asset("fork_server.py")});
        PUSH(&job->extras, (Extra){"gauntlet-support/resident.so", asset("resident.so")});
    }
    if (runs_checktestdata(language))
        PUSH(&job->extras, (Extra){CHECKTESTDATA, asset("checktestdata")});
    if (!language_can(language, ABILITY_GCC_OPTIONS))
        return;
    PUSH(&job->extras, (Extra){".support.a", asset("support.a")});
    strings_add(&job->command, ".support.a");
}

static void plan_job(CompilerJob *job, Host *host, const Source *source, BuildKind kind)
{
    const Toolchain *toolchain = job->toolchain = host_toolchain(host, source->language);
    const Language *language = toolchain->language;
    const Strings *pattern = compile_pattern(language, kind);
    AUTO(Strings) sources = {0};
    AUTO(Strings) libraries = {0};
    AUTO(Strings) fork_server = {0};
    AUTO(Text) main = as_operand(source->files.items[source->main].name);

    if (language_can(language, ABILITY_GCC_OPTIONS))
        add_libraries_with_main(&sources, source);
    FOR_EACH (file, &source->files)
        if (language_owns(language, file->name) && !file->is_included)
            PUSH(&sources, as_operand(file->name));
    add_files(&job->extras, language->files);
    if (is_watched(source, kind) && language->watcher)
        add_watcher(job, &sources);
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
        if (language_can(language, ABILITY_GCC_OPTIONS) &&
            language_accompanies(language, file->name))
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
    add_given_flags(&job->command, source, kind);
    strings_add_all(&job->command, &source->surroundings.flags);
    strings_add_all(&job->command, &source->flags);
    if (is_watched(source, kind) && language_can(language, ABILITY_GCC_OPTIONS))
        add_watch_options(&job->command);
    add_support(job);
    job->tries_gold = kind == BUILD_PLAIN && gold_suits(toolchain, source);
    job->policy = compiler_policy(toolchain, &values);
    strings_add_all(&job->policy.readable, &source->surroundings.compile_paths);
}

Strings compile_command(Host *host, const Source *source)
{
    AUTO(CompilerJob) job = {0};
    Strings command = {0};

    plan_job(&job, host, source, BUILD_PLAIN);
    strings_add_all(&command, &job.command);
    return command;
}

/* What the compiler is tried with after a first attempt has failed. */
static void hash_attempts(Hash *hash, const Language *language)
{
    hash_fields(hash, &language->standards);
    for (size_t i = 0; language->retry && i < language->retry->keys.count; i++) {
        hash_field(hash, str(language->retry->keys.items[i]->text));
        FOR_EACH (word, &language->retry->values.items[i]->values)
            hash_field(hash, str((*word)->text));
    }
}

Digest compile_key(Host *host, const Source *source, BuildKind kind)
{
    AUTO(CompilerJob) job = {0};
    Digest text = source_digest(source);
    Hash hash = hash_start();

    plan_job(&job, host, source, kind);
    hash_field(&hash, str(text.hex));
    hash_field(&hash, str(job.toolchain->identity.hex));
    hash_fields(&hash, &job.command);
    hash_number(&hash, job.tries_gold);
    hash_fields(&hash, &job.policy.environment);
    hash_fields(&hash, &source->surroundings.compile_paths);
    hash_attempts(&hash, job.toolchain->language);
    if (source->is_watched) /* It tells which of the teacher's functions are mocks. */
        hash_field(&hash, str(source->reference_code));
    /* What an unconfined compiler could read must not turn up in a confined run. */
    hash_number(&hash, sandbox_isolates_files(&host->sandbox));
    FOR_EACH (extra, &job.extras) {
        hash_field(&hash, str(extra->name));
        hash_field(&hash, extra->contents);
    }
    return hash_finish(&hash);
}

typedef struct {
    Host *host;
    const char *header;
    CompilerJob job;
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

    limits.output = COMPILER_SCRATCH_BYTES;
    return box_open(&box, &header->host->sandbox, &header->job.policy, err) &&
           compiler_place_file(&box, PRECOMPILED_NAME, str(text), err) &&
           compiler_place_file(&box, WARM_UP, asset(WARM_UP), err) &&
           compiler_run(&box, &header->job, &limits, &complaint, &lasting, err) &&
           (!complaint.length || error_judge(err, "%s", buf_text(&complaint))) &&
           compiler_keep_results(&box, folder, err) &&
           (rename(made, wanted) == 0 || error_system(err, "cannot keep the header"));
}

static AttemptRules plan_attempts(const Source *source, const Language *language, BuildKind kind)
{
    static const Strings none;
    bool is_judges = language_can(language, ABILITY_GCC_OPTIONS) &&
                     (kind != BUILD_PLAIN || !language->has_own_compile);
    bool is_free = is_judges && !source->standard &&
                   !source_has_flag(source, STRINGS("-std=*", "--std*", "-ansi"));

    return (AttemptRules){is_free ? &language->standards : &none,
                          .is_strict = kind == BUILD_PLAIN && source_has_flag(source, STRICT_FLAGS),
                          .optimises_unasked =
                              is_judges && !source_has_flag(source, STRINGS("-O*"))};
}

/* The command is that of a program, with the header in the place of its sources. Clang looks for
 * the file that it was made from again, so that is one which is always there. */
static char *find_header(Host *host, const Source *source, BuildKind kind)
{
    const Toolchain *toolchain = host_toolchain(host, source->language);
    const Placeholders values = {".", PRECOMPILED_NAME,
                                 .sources =
                                     STRINGS("-w", "-c", "-x", "c++-header", "/dev/null",
                                             "-include", (char *)toolchain->language->precompile),
                                 .memory = host->config->compile_limits.memory};
    Hash hash = hash_start();

    if (!precompile_suits(source, toolchain->language) ||
        plan_attempts(source, toolchain->language, kind).is_strict)
        return NULL;
    HeaderJob header = {host,
                        toolchain->language->precompile,
                        {toolchain,
                         .command = toolchain_command(
                             toolchain, compile_pattern(toolchain->language, kind), &values),
                         .policy = compiler_policy(toolchain, &values)}};
    if (toolchain_is_gnu_cpp(toolchain))
        strings_add_all(&header.job.command, STRINGS("-include", WARM_UP));
    add_given_flags(&header.job.command, source, kind);
    if (is_watched(source, kind))
        add_watch_options(&header.job.command);
    hash_field(&hash, str(toolchain->identity.hex));
    hash_field(&hash, str(header.header));
    hash_field(&hash, asset(WARM_UP));
    hash_fields(&hash, &header.job.command);
    hash_fields(&hash, &header.job.policy.environment);
    Digest key = hash_finish(&hash);
    char *folder = precompile_find(host, &key, false, build_header, &header);
    compiler_job_free(&header.job);
    return folder;
}

static bool place_files(const Box *box, const Source *source, BuildKind kind, const Extras *extras,
                        Error *err)
{
    FOR_EACH (file, &source->files) {
        AUTO(Text) weakened = file->gives_way ? scan_mark_main(buf_view(&file->text), WEAK) : NULL;
        AUTO(Buf) text = {0};
        buf_set(&text, weakened ? str(weakened) : buf_view(&file->text));
        if (kind == BUILD_COVERAGE)
            scan_blank_line_directives(&text);
        if (!compiler_place_file(box, file->name, buf_view(&text), err))
            return false;
    }
    FOR_EACH (extra, extras)
        if (!compiler_place_file(box, extra->name, extra->contents, err))
            return false;
    return !runs_checktestdata(source->language) ||
           compiler_make_executable(box, CHECKTESTDATA, err);
}

/* A run can read its program's folder, so they stay only if the runtime needs them. */
static void remove_teachers_sources(const Box *box, const Source *source, const Language *language)
{
    FOR_EACH (file, &source->files)
        if (file->is_teachers && language->entry && !strings_contain(&language->run, "{main}"))
            unlinkat(box->scratch, file->name, 0);
}

/* `header` is the folder of a precompiled one, or NULL. */
static bool compile_with(Host *host, const Source *source, BuildKind kind, const char *header,
                         const char *folder, Buf *complaint, bool *lasting, Buf *log, Error *err)
{
    AUTO(CompilerJob) job = {.log = log};
    AUTO(Box) box = {0};

    *lasting = false;
    plan_job(&job, host, source, kind);
    if (header) {
        strings_add(&job.policy.readable, header);
        strings_add(&job.command, "-include");
        PUSH(&job.command, path_join(header, PRECOMPILED_NAME));
    }
    AttemptRules rules = plan_attempts(source, job.toolchain->language, kind);
    rules.is_patient = !header;
    buf_resize(complaint, 0);
    if (!box_open(&box, &host->sandbox, &job.policy, err) ||
        !place_files(&box, source, kind, &job.extras, err) ||
        (job.command.count &&
         !attempts_run(&box, &job, &rules, &host->config->compile_limits, complaint, lasting, err)))
        return false;
    if (complaint->length) {
        AUTO(Text) as_written = text_replace(buf_text(complaint), WEAK, "");
        buf_set(complaint, str(as_written));
        return true;
    }
    if (rules.standards->count &&
        !compiler_place_file(&box, STANDARD_FILE, str(command_standard(&job.command)), err))
        return false;
    if (kind != BUILD_PLAIN)
        return compiler_keep_results(&box, folder, err);
    *lasting = true;
    if (!build_for_checks(host, source, &box, &job, err))
        return false;
    remove_teachers_sources(&box, source, job.toolchain->language);
    return compiler_keep_results(&box, folder, err) &&
           (!is_watched(source, kind) || !language_can(source->language, ABILITY_GCC_OPTIONS) ||
            owners_write(host, source, folder, err)) &&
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
