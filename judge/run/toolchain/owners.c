/* The owner can change only where the line table starts a row. There, addr2line gives the function
 * and all that it was inlined into, so a student's template in the driver's main is the student's.
 */
#include "run/toolchain/owners.h"

#include "run/sandbox/watch_protocol.h"
#include "run/toolchain/binutils.h"
#include "run/toolchain/scan.h"
#include "run/toolchain/symbols.h"

#include <fcntl.h>

typedef ARRAY(OwnerRange) OwnerRanges;

static void owner_ranges_free(OwnerRanges *ranges)
{
    free(ranges->items);
}
DEFINE_AUTO(OwnerRanges, owner_ranges_free)

/* Where one run of code ends and another starts, the second comes last. */
static int range_order(const void *a, const void *b)
{
    const OwnerRange *first = a, *second = b;

    if (first->start != second->start)
        return first->start < second->start ? -1 : 1;
    return (int)first->owner - (int)second->owner;
}

/* A row is a file, a line and an address. A dash for the line ends a run of code, and what comes
 * after that is a library's. */
static void read_rows(Str rows, Buf *addresses, OwnerRanges *ranges)
{
    for (Str line; str_split(&rows, '\n', &line);)
        for (Str word, before = {0}; str_token(&line, &word); before = word) {
            if (!before.length || !str_take_prefix(&word, "0x") || str_contains(word, "."))
                continue;
            if (str_is(before, "-"))
                PUSH(ranges, (OwnerRange){strtoull(word.data, NULL, 16), OWNER_LIBRARY});
            else
                buf_printf(addresses, "0x%.*s\n", STR_ARGS(word));
        }
}

/* A function among the tests that a solution is meant to call, so that it can check the call. */
static bool is_mock(const Source *source, size_t file, const char *name)
{
    Str reference = str_trim(str(source->reference_code));

    return (!reference.length || scan_has_word(reference, name)) &&
           (str_contains(buf_view(&source->files.items[file].text), "ASSERT") ||
            scan_has_word(buf_view(&source->files.items[file].text), "main"));
}

static Owner owner_of_frame(const Source *source, Str authors_code, Str function, Str place)
{
    int file = NONE, line;

    binutils_read_place(source, place, &file, &line);
    if (file == NONE)
        return OWNER_LIBRARY;
    if (!source->files.items[file].is_teachers)
        return OWNER_AUTHOR;
    AUTO(Text) signature = symbol_signature(function);
    AUTO(Strings) path = symbol_path(signature);
    const char *name = path.count ? path.items[path.count - 1] : "";
    bool is_helper = scan_has_word(authors_code, name) && !is_mock(source, (size_t)file, name);
    return is_helper ? OWNER_HELPER : OWNER_TEACHER;
}

/* An address is followed by two lines for each frame: its function, and its place. */
static void read_frames(const Source *source, Str frames, OwnerRanges *ranges)
{
    AUTO(Text) authors_code = source_authors_code(source);
    Str code = str(authors_code);
    Owner owner = OWNER_LIBRARY;
    bool is_settled = false;

    for (Str line, place; str_split(&frames, '\n', &line);) {
        if (str_take_prefix(&line, "0x")) {
            PUSH(ranges, (OwnerRange){strtoull(line.data, NULL, 16), OWNER_LIBRARY});
            owner = OWNER_LIBRARY;
            is_settled = false;
        } else if (str_split(&frames, '\n', &place) && ranges->count && !is_settled) {
            is_settled = owner_pass_frame(&owner, owner_of_frame(source, code, line, place));
            ranges->items[ranges->count - 1].owner = owner;
        }
    }
}

static char *find_executable(const Language *language, const char *folder)
{
    FOR_EACH (word, &language->run)
        if (text_starts_with(*word, "{folder}/"))
            return text_replace(*word, "{folder}", folder);
    return path_join(folder, "program");
}

bool owners_write(Host *host, const Source *source, const char *folder, Error *err)
{
    AUTO(Text) program = find_executable(source->language, folder);
    AUTO(Text) path = path_join(folder, OWNERS_FILE);
    AUTO(Blob) printed = {0};
    AUTO(Buf) addresses = {0};
    AUTO(Buf) table = {0};
    AUTO(OwnerRanges) ranges = {0};

    if (!binutils_run(host, source->language, folder,
                      STRINGS("objdump", "--dwarf=decodedline", "--wide", program), &printed, err))
        return false;
    read_rows(blob_view(&printed), &addresses, &ranges);
    if (!binutils_filter(host, source->language, folder,
                         STRINGS("addr2line", "-afi", "-e", program), buf_view(&addresses),
                         &printed, err))
        return false;
    read_frames(source, blob_view(&printed), &ranges);
    SORT(&ranges, range_order);
    FOR_EACH (range, &ranges)
        if (range == ranges.items || range->owner != range[-1].owner)
            buf_append(&table, (Str){(const char *)range, sizeof *range});
    return table.length ? file_create(AT_FDCWD, path, buf_view(&table), 0444, err)
                        : error_judge(err, "the program has no line tables, so the driver's code "
                                           "cannot be told from the author's");
}
