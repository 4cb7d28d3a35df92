#include "workspace/archive/archive.h"

#include "base/blob.h"
#include "base/interrupt.h"
#include "base/output.h"
#include "base/unicode.h"
#include "workspace/config/values.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <strings.h>
#include <unistd.h>

/* Times the allowance: room for a project's build folders, and a few seconds' work. */
enum { PASSED_OVER_SHARE = 8 };

typedef struct archive *Archive;

static void archive_release(Archive *archive)
{
    archive_free(*archive);
}
DEFINE_AUTO(Archive, archive_release)

static const char *trouble(Archive archive)
{
    const char *said = archive_error_string(archive);
    return said ? said : "it is damaged";
}

bool is_zip_name(const char *name)
{
    return !strcasecmp(path_extension(name), ".zip");
}

size_t archive_extension(const char *name)
{
    static const char *const endings[] = {".zip", ".7z",      ".rar",    ".tar",    ".tar.gz",
                                          ".tgz", ".tar.bz2", ".tar.xz", ".tar.zst"};

    for (size_t i = 0; i < COUNT(endings); i++) {
        size_t length = strlen(endings[i]);
        if (strlen(name) > length && !strcasecmp(name + strlen(name) - length, endings[i]))
            return length;
    }
    return 0;
}

static Archive open_reader(void)
{
    Archive archive = archive_read_new();

    /* Only the central directory says which entries are links. */
    archive_read_support_format_zip_seekable(archive);
    archive_read_support_format_7zip(archive);
    archive_read_support_format_rar(archive);
    archive_read_support_format_rar5(archive);
    archive_read_support_format_tar(archive);
    archive_read_support_filter_gzip(archive);
    archive_read_support_filter_bzip2(archive);
    archive_read_support_filter_xz(archive);
    archive_read_support_filter_zstd(archive);
    return archive;
}

/* A name that is not UTF-8 is in the format's own old code page. */
static char *decode_name(const char *raw)
{
    AUTO(Buf) name = {0};

    if (utf8_is_valid(str(raw)))
        buf_set(&name, str(raw));
    else
        utf8_convert(&name, str(raw), "cp437");
    Str text = buf_view(&name);
    while (str_take_prefix(&text, "./"))
        continue;
    AUTO(Text) plain = str_copy(text);
    return text_replace(plain, "\\", "/");
}

static bool leaves_folder(const char *name)
{
    for (Str rest = str(name), part; str_split(&rest, '/', &part);)
        if (str_is(part, ".."))
            return true;
    return name[0] == '/' || (is_word_letter(name[0]) && text_starts_with(name + 1, ":/"));
}

static const char *objection(const char *name, struct archive_entry *header)
{
    enum { LONGEST_PART = 240, LONGEST_NAME = 2000 };

    if (leaves_folder(name))
        return "its path leaves the folder";
    for (Str rest = str(name), part; str_split(&rest, '/', &part);)
        if (part.length > LONGEST_PART || strlen(name) > LONGEST_NAME)
            return "its name is too long";
    if (archive_entry_hardlink(header) || archive_entry_filetype(header) == AE_IFLNK)
        return "it is a link";
    if (archive_entry_filetype(header) != AE_IFREG && archive_entry_filetype(header) != AE_IFDIR)
        return "it is no ordinary file";
    return archive_entry_is_encrypted(header) ? "it is encrypted" : NULL;
}

/* The size in the header may lie, so the bytes are counted. */
static bool unpack_file(Unpacker *unpacker, Archive archive, int64_t most,
                        struct archive_entry *header, Allowance *allowance, Entry *entry,
                        Error *err)
{
    AUTO(Text) path = text_format("%s/%zu", unpacker->folder, unpacker->made++);
    AUTO(Fd) file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                         0600 | (archive_entry_perm(header) & 0100));
    AUTO(Text) limit = format_bytes(most);
    int64_t claimed = archive_entry_size(header);
    char bytes[64 * KIB];
    int64_t size = 0;
    ssize_t got = 0;

    while (file >= 0 && MAX(size, claimed) <= most && size <= allowance->bytes &&
           (got = archive_read_data(archive, bytes, sizeof bytes)) > 0) {
        size += got;
        if (!fd_write(file, (Str){bytes, (size_t)got}))
            return error_system(err, "cannot unpack %s", entry->name);
    }
    allowance->bytes -= size;
    if (MAX(size, claimed) > most)
        entry->refusal = text_format("it is larger than the limit of %s", limit);
    else if (got < 0)
        entry->refusal = text_format("it cannot be unpacked: %s", trouble(archive));
    else
        entry->location = text_copy(path);
    return file >= 0 || error_system(err, "cannot unpack %s", entry->name);
}

bool archive_unpack(Unpacker *unpacker, const char *path, Allowance *allowance, Entries *entries,
                    Error *err)
{
    const Allowance given = *allowance;
    AUTO(Text) bytes = format_bytes(MAX(given.bytes, 0));
    AUTO(Archive) archive = open_reader();
    /* Outside a zip, even a file that is passed over must be decompressed. */
    int64_t passable = PASSED_OVER_SHARE * given.bytes;
    struct archive_entry *header;
    int status;

    if (archive_read_open_filename(archive, path, 64 * KIB) != ARCHIVE_OK)
        return error_usage(err, "it is no whole zip file or other archive (%s)", trouble(archive));
    while ((status = archive_read_next_header(archive, &header)) == ARCHIVE_OK ||
           status == ARCHIVE_WARN) {
        const char *raw = archive_entry_pathname(header);
        if (interrupt_pending())
            return error_interrupted(err);
        AUTO(Text) name = decode_name(raw ? raw : "(unreadable name)");
        passable -= archive_format(archive) == ARCHIVE_FORMAT_ZIP
                        ? 0
                        : MIN(MAX(archive_entry_size(header), 0), passable + 1);
        if (passable < 0)
            return error_usage(err, "it unpacks to more than the limit of %s", bytes);
        if (allowance->litter > 0 && path_is_litter(name) && !leaves_folder(name)) {
            allowance->litter--;
            continue;
        }
        if (--allowance->entries < 0)
            return error_usage(err, "it has more entries than the limit of %lld",
                               (long long)given.entries);
        PUSH(entries,
             (Entry){text_copy(name), .link = archive_entry_symlink(header)
                                                  ? text_copy(archive_entry_symlink(header))
                                                  : NULL});
        Entry *entry = &entries->items[entries->count - 1];
        const char *reason = raw ? objection(entry->name, header) : "its name cannot be read";
        int64_t most = unpacker->wanted ? unpacker->wanted(entry->name, unpacker->context)
                                        : allowance->file_bytes;
        if (reason)
            entry->refusal = text_copy(reason);
        else if (most && archive_entry_filetype(header) == AE_IFREG &&
                 !unpack_file(unpacker, archive, MIN(most, allowance->file_bytes), header,
                              allowance, entry, err))
            return false;
        if (allowance->bytes < 0)
            return error_usage(err, "it unpacks to more than the limit of %s", bytes);
    }
    return status == ARCHIVE_EOF ||
           error_usage(err, "it is no whole zip file or other archive (%s)", trouble(archive));
}

static bool add_folder(const char *root, const char *boundary, const char *folder,
                       const char *prefix, int depth, Entries *entries, Error *err)
{
    enum { DEEPEST = 40 };
    AUTO(Strings) names = {0};

    if (!folder_list(folder, &names, err))
        return false;
    FOR_EACH (name, &names) {
        AUTO(Text) path = path_join(folder, *name);
        AUTO(Text) real = path_resolve(path);
        AUTO(Text) here = path_resolve(folder);
        bool is_folder = path_is_folder(path);
        Entry entry = {text_format("%s%s%s", prefix, *name, is_folder ? "/" : ""),
                       .location = NULL};
        bool is_inside = path_within(real, root) || (path_within(real, boundary) &&
                                                     !path_is_litter(path_below(real, boundary)));
        if (!is_inside || path_within(here, real) || depth > DEEPEST)
            entry.refusal = text_copy("it is a link that leaves the folder, or leads in a circle");
        else if (access(path, F_OK) != 0 && errno == ENOENT)
            entry.refusal = text_copy("it is a link to a file that does not exist");
        else if (!is_folder && (!path_is_file(path) || access(path, R_OK) != 0))
            entry.refusal = text_copy("it is no ordinary file that can be read");
        else if (!is_folder)
            entry.location = text_copy(path);
        PUSH(entries, entry);
        if (is_folder && !entry.refusal && !path_is_litter(entry.name) &&
            !add_folder(root, boundary, path, entry.name, depth + 1, entries, err))
            return false;
    }
    return true;
}

bool folder_entries(const char *folder, Entries *entries, Error *err)
{
    return folder_entries_within(folder, folder, entries, err);
}

bool folder_entries_within(const char *folder, const char *boundary, Entries *entries, Error *err)
{
    AUTO(Text) root = path_resolve(folder);
    AUTO(Text) outer = path_resolve(boundary);

    return add_folder(root, outer, folder, "", 0, entries, err);
}

static int entry_order(const void *a, const void *b)
{
    return strcmp(((const Entry *)a)->name, ((const Entry *)b)->name);
}

void entries_sort(Entries *entries)
{
    SORT(entries, entry_order);
}

const Entry *entries_find(const Entries *entries, const char *name)
{
    const Entry key = {.name = (char *)name};

    return entries->count ? bsearch(&key, entries->items, entries->count, sizeof key, entry_order)
                          : NULL;
}

void entries_free(Entries *entries)
{
    FOR_EACH (entry, entries) {
        free(entry->name);
        free(entry->location);
        free(entry->refusal);
        free(entry->link);
    }
    free(entries->items);
    *entries = (Entries){0};
}

static bool pack_file(Archive archive, const Entry *entry, Error *err)
{
    AUTO(Blob) contents = {0};
    AUTO(BlobReader) reader = {.blob = &contents};

    if (!blob_load(&contents, entry->location, err))
        return false;
    struct archive_entry *header = archive_entry_new();
    archive_entry_set_pathname(header, entry->name);
    archive_entry_set_mode(header, AE_IFREG | (access(entry->location, X_OK) == 0 ? 0755 : 0644));
    archive_entry_set_size(header, (int64_t)contents.size);
    bool written = archive_write_header(archive, header) >= ARCHIVE_WARN;
    archive_entry_free(header);
    while (written && blob_fetch(&reader))
        written = archive_write_data(archive, reader.rest.data, reader.rest.length) >= 0;
    return (written || error_judge(err, "cannot add %s: %s", entry->name, trouble(archive))) &&
           blob_reader_check(&reader, err);
}

bool archive_pack(const char *folder, const char *path, Error *err)
{
    AUTO(Entries) entries = {0};
    AUTO(Output) output = {0};
    AUTO(Archive) archive = archive_write_new();

    if (!folder_entries(folder, &entries, err) || !output_open(&output, path, err))
        return false;
    archive_write_set_format_zip(archive);
    if (archive_write_open_FILE(archive, output.stream) != ARCHIVE_OK)
        return error_judge(err, "cannot write %s: %s", path, trouble(archive));
    FOR_EACH (entry, &entries)
        if (entry->location && !pack_file(archive, entry, err))
            return error_wrap(err, "%s", path);
    return (archive_write_close(archive) == ARCHIVE_OK ||
            error_judge(err, "cannot write %s: %s", path, trouble(archive))) &&
           output_commit(&output, err);
}
