#include "toolchain/line_map.h"

#include <fcntl.h>
#include <inttypes.h>
#include <sys/mman.h>

#include "base/blob.h"
#include "sandbox/box.h"
#include "toolchain/placeholders.h"

/* A disassembly names the line above each run of instructions. A block starts after a call of the
 * hook, and lasts to the next one or to the end of its function. */

static bool disassemble(Host *host, const Program *program, uint64_t code_end, Blob *listing,
                        Error *err)
{
    const Toolchain *toolchain = host_toolchain(host, program->language);
    const Limits *limits = &host->config->compile_limits;
    AUTO(BoxPolicy) policy =
        toolchain_policy(toolchain, &(Placeholders){.folder = program->folder});
    AUTO(Strings) command = {0};
    AUTO(Box) box = {0};
    AUTO(Fd) nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    AUTO(Fd) output = memfd_create("output", MFD_CLOEXEC);
    RunFacts facts;

    PUSH(&command, toolchain_find_helper(toolchain, "objdump"));
    if (!command.items[0])
        return error_judge(err, "there is no objdump; install binutils");
    strings_add_all(&command, STRINGS("-dl", "--no-show-raw-insn"));
    PUSH(&command, text_format("--stop-address=%" PRIu64, code_end));
    PUSH(&command, path_join(program->folder, "program"));
    strings_add(&policy.readable, program->folder);
    policy.scratch_limit = MIB;
    return box_open(&box, &host->sandbox, &policy, err) &&
           box_start(&box, &command,
                     &(RunLimits){limits->time, limits->time, limits->memory,
                                  .file_size = limits->output},
                     (int[]){nothing, output}, 2, err) &&
           box_wait(&box, &facts, err) &&
           (run_exited_with(&facts, 0) ||
            error_judge(err, "objdump failed: %.*s", STR_ARGS(run_log(&facts)))) &&
           blob_load_fd(listing, output, "objdump's output", err);
}

/* From PATH:LINE, which may be followed by a remark. The line is 0 for another file's. */
static void read_place(const Source *source, Str text, BlockLine *place)
{
    AUTO(Text) path = str_copy(text);
    char *colon = strrchr(path, ':');

    place->line = 0;
    if (!colon || !is_digit(colon[1]) || strstr(path, "/include/"))
        return;
    *colon = '\0';
    for (size_t i = 0; i < source->files.count; i++)
        if (!strcmp(path_name(path), path_name(source->files.items[i].name)))
            *place = (BlockLine){place->place, (int)i, (int)strtol(colon + 1, NULL, 10)};
}

bool line_map_read(Host *host, const Program *program, const Source *source, uint64_t code_end,
                   LineMap *map, Error *err)
{
    AUTO(Blob) listing = {0};
    BlockLine current = {0};
    bool follows_hook = false;

    if (!disassemble(host, program, code_end, &listing, err))
        return false;
    for (Str rest = blob_view(&listing), line; str_split(&rest, '\n', &line);) {
        if (!line.length) {
            current = (BlockLine){0};
        } else if (line.data[0] != ' ') {
            read_place(source, line, &current);
        } else {
            current.place = follows_hook ? (uint32_t)strtoul(line.data, NULL, 16) : current.place;
            follows_hook = str_contains(line, "<__sanitizer_cov_trace_pc>");
            if (!follows_hook && current.place && current.line &&
                (!map->count || memcmp(&map->items[map->count - 1], &current, sizeof current) != 0))
                PUSH(map, current);
        }
    }
    return true;
}
