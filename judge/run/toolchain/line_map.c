/* A disassembly names the place of each run of instructions, and before each instruction the calls
 * that it was inlined through. So a line has the library code that it calls, and no line of the
 * library is in the map. A block starts after a call of the hook, and lasts to the next one or to
 * the end of its function.
 *
 * That needs three things of the build. It has a hook in every block. Its text has no #line. And it
 * has DWARF 4: with version 5, binutils 2.40 gives the lines of one header the source's name. */
#include "run/toolchain/line_map.h"

#include "base/blob.h"
#include "run/sandbox/box.h"
#include "run/toolchain/binutils.h"
#include "run/toolchain/placeholders.h"

#include <inttypes.h>

static bool disassemble(Host *host, const Program *program, uint64_t code_end, Blob *listing,
                        Error *err)
{
    AUTO(Text) stop = text_format("--stop-address=%" PRIu64, code_end);
    AUTO(Text) path = path_join(program->folder, "program");

    return binutils_run(host, program->language, program->folder,
                        STRINGS("objdump", "-dl", "--inlines", "--no-show-raw-insn", stop, path),
                        listing, err);
}

/* From /PATH:LINE, which may be followed by a remark. The path loses its first slash, and each "."
 * and "..". NULL for other text. */
static char *read_place(Str text, int *line)
{
    AUTO(Text) path = str_copy(text);
    char *colon = strrchr(path, ':');

    if (*path != '/' || !colon || !is_digit(colon[1]))
        return NULL;
    *colon = '\0';
    *line = (int)strtol(colon + 1, NULL, 10);
    return path_simplify(path + 1);
}

/* The folder that the compiler ran in, with its last slash: what stands before the name of a file
 * that it was given. A header's name would not do, as the library may have one like it. */
static char *find_root(const Source *source, Str listing)
{
    int number;

    for (Str line; str_split(&listing, '\n', &line);) {
        str_take_prefix(&line, "inlined by ");
        AUTO(Text) path = read_place(line, &number);
        size_t longest = 0;
        FOR_EACH (file, &source->files) {
            AUTO(Text) ending = text_format("/%s", file->name);
            if (path && language_owns(source->language, file->name) && text_ends_with(path, ending))
                longest = MAX(longest, strlen(file->name));
        }
        if (longest)
            return str_copy((Str){path, strlen(path) - longest});
    }
    return NULL;
}

/* The line is 0 unless it is the author's. */
static BlockLine find_line(const Source *source, const char *root, Str text)
{
    int line;
    AUTO(Text) path = read_place(text, &line);

    for (size_t i = 0; path && text_starts_with(path, root) && i < source->files.count; i++)
        if (!source->files.items[i].is_teachers &&
            !strcmp(path + strlen(root), source->files.items[i].name))
            return (BlockLine){.file = (int)i, .line = line};
    return (BlockLine){0};
}

static void add_line(LineMap *map, uint32_t block, BlockLine line)
{
    if (!block || !line.line)
        return;
    for (size_t i = map->count; i-- && map->items[i].place == block;)
        if (map->items[i].file == line.file && map->items[i].line == line.line)
            return;
    line.place = block;
    PUSH(map, line);
}

static void read_listing(const Source *source, Str listing, LineMap *map)
{
    AUTO(Text) root = find_root(source, listing);
    LineMap callers = {0}; /* Of the next instruction. */
    BlockLine innermost = {0};
    uint32_t block = 0;
    bool follows_hook = false;

    for (Str line; root && str_split(&listing, '\n', &line);) {
        if (!line.length) {
            innermost = (BlockLine){0};
            block = 0;
            follows_hook = false;
        } else if (str_take_prefix(&line, "inlined by ")) {
            PUSH(&callers, find_line(source, root, line));
        } else if (line.data[0] != ' ') {
            innermost = find_line(source, root, line);
        } else {
            block = follows_hook ? (uint32_t)strtoul(line.data, NULL, 16) : block;
            follows_hook = str_contains(line, "<__sanitizer_cov_trace_pc>");
            if (!follows_hook) {
                add_line(map, block, innermost);
                FOR_EACH (caller, &callers)
                    add_line(map, block, *caller);
            }
            callers.count = 0;
        }
    }
    free(callers.items);
}

bool line_map_read(Host *host, const Program *program, const Source *source, uint64_t code_end,
                   LineMap *map, Error *err)
{
    AUTO(Blob) listing = {0};

    if (!disassemble(host, program, code_end, &listing, err))
        return false;
    read_listing(source, blob_view(&listing), map);
    return true;
}
