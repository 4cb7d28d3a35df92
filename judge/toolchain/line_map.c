#include "toolchain/line_map.h"

#include "base/blob.h"
#include "sandbox/box.h"
#include "toolchain/binutils.h"
#include "toolchain/placeholders.h"

#include <inttypes.h>

/* A disassembly names the line above each run of instructions. A block starts after a call of the
 * hook, and lasts to the next one or to the end of its function. */

static bool disassemble(Host *host, const Program *program, uint64_t code_end, Blob *listing,
                        Error *err)
{
    AUTO(Text) stop = text_format("--stop-address=%" PRIu64, code_end);
    AUTO(Text) path = path_join(program->folder, "program");

    return binutils_run(host, program->language, program->folder,
                        STRINGS("objdump", "-dl", "--no-show-raw-insn", stop, path), listing, err);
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
            binutils_read_place(source, line, &current.file, &current.line);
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
