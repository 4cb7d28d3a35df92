#include "harness/zip.h"

#include "harness/harness.h"

#include <archive.h>
#include <archive_entry.h>

static void add_member(struct archive *archive, const Member *member)
{
    static const char zeros[64 * KIB];
    struct archive_entry *header = archive_entry_new();
    AUTO(Buf) contents = {0};
    Error err;

    buf_set(&contents, str(member->text));
    EXPECT_OK(!member->file || file_read(member->file, SIZE_MAX, &contents, &err));
    archive_entry_set_pathname(header, member->name);
    archive_entry_set_mode(header, 0644 | (member->link                        ? AE_IFLNK
                                           : text_ends_with(member->name, "/") ? AE_IFDIR
                                                                               : AE_IFREG));
    archive_entry_set_symlink(header, member->link);
    archive_entry_set_size(header, (int64_t)(contents.length + member->zeros));
    assert_true(archive_write_header(archive, header) >= ARCHIVE_WARN);
    archive_entry_free(header);
    archive_write_data(archive, buf_text(&contents), contents.length);
    for (size_t left = member->zeros; left; left -= MIN(left, sizeof zeros))
        archive_write_data(archive, zeros, MIN(left, sizeof zeros));
}

void put_zip(const char *path, const Member *members)
{
    struct archive *archive = archive_write_new();

    archive_write_set_format_zip(archive);
    assert_int_equal(archive_write_open_filename(archive, path), ARCHIVE_OK);
    for (; members->name; members++)
        add_member(archive, members);
    assert_int_equal(archive_write_free(archive), ARCHIVE_OK);
}
