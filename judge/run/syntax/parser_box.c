#include "run/syntax/parser_box.h"

#include "base/assets.h"
#include "base/blob.h"
#include "base/clock.h"
#include "run/toolchain/compiler.h"
#include "workspace/config/values.h"

#include <fcntl.h>
#include <sys/mman.h>

void parser_job_free(ParserJob *job)
{
    strings_free(&job->modules);
    strings_free(&job->command);
    strings_free(&job->readable);
}

static bool place_files(const Box *box, const Source *source, const ParserJob *job, Error *err)
{
    FOR_EACH (file, &source->files)
        if (!compiler_place_file(box, file->name, buf_view(&file->text), err))
            return false;
    FOR_EACH (module, &job->modules) {
        AUTO(Text) path = path_join(PARSER_FOLDER, *module);
        if (!compiler_place_file(box, path, asset(*module), err))
            return false;
    }
    return compiler_place_file(box, PARSER_PATH, asset(job->asset), err) &&
           compiler_make_executable(box, PARSER_PATH, err);
}

static bool blame_parser(const RunFacts *facts, const Limits *limits, Error *err)
{
    AUTO(Text) ending = run_describe_ending(facts);
    AUTO(Text) time = format_duration(limits->time);
    AUTO(Text) memory = format_bytes(limits->memory);
    Str last = {0};

    if (facts->stop)
        return error_judge(err, "the parser %s (it may use %s and %s)", ending, time, memory);
    for (Str rest = str_trim(run_log(facts)), line; str_split(&rest, '\n', &line);)
        last = line;
    return error_judge(err, "the parser ended with %s%s%.*s", ending, last.length ? ": " : "",
                       STR_ARGS(last));
}

bool parser_run(Host *host, const Source *source, const ParserJob *job, Buf *printed, Error *err)
{
    const Limits *limits = &host->config->compile_limits;
    const Placeholders values = {".", source->files.items[source->main].name,
                                 .memory = limits->memory, .heap = limits->memory};
    const RunLimits run = {.cpu = limits->time,
                           .wall = limits->time + SECOND,
                           .memory = limits->memory,
                           .file_size = limits->output};
    AUTO(BoxPolicy) policy = compiler_policy(host_toolchain(host, source->language), &values);
    AUTO(Fd) nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    AUTO(Fd) output = memfd_create("listing", MFD_CLOEXEC);
    AUTO(Blob) listing = {0};
    AUTO(Box) box = {0};
    RunFacts facts;

    if (nothing < 0 || output < 0)
        return error_system(err, "cannot start the parser");
    strings_add_all(&policy.readable, &source->surroundings.compile_paths);
    strings_add_all(&policy.readable, &job->readable);
    if (!box_open(&box, &host->sandbox, &policy, err) || !place_files(&box, source, job, err) ||
        !box_start(&box, &job->command, &run, (int[]){nothing, output}, 2, err) ||
        !box_wait(&box, &facts, err))
        return false;
    if (!run_exited_with(&facts, 0))
        return blame_parser(&facts, limits, err);
    if (!blob_load_fd(&listing, output, "what the parser printed", err))
        return false;
    buf_set(printed, blob_view(&listing));
    return true;
}
