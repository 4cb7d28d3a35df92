/* Which lines of the original a mended source changes. */
#include "harness/harness.h"
#include "search/debug/changes.h"

static const Language PLAIN;

/* LINE:BEFORE>AFTER; for each, with a dash for a line that is deleted. */
static const char *summary(const char *original, const char *mended)
{
    AUTO(Source) before = {.language = &PLAIN};
    AUTO(Source) after = {.language = &PLAIN};
    const char *all = "";

    source_add_text(&before, "a", str(original));
    source_add_text(&after, "a", str(mended));
    AUTO(Changes) changes = changes_between(&before, &after);
    FOR_EACH (change, &changes)
        all = format("%s%d:%.*s>%.*s%s;", all, change->line, STR_ARGS(change->before),
                     STR_ARGS(change->after), change->is_deleted ? "-" : "");
    return all;
}

static const struct {
    const char *name, *original, *mended, *changes;
} PAIRS[] = {
    {"nothing", "a\nb\n", "a\nb\n", ""},
    {"two lines", "a\nb\nc\n", "x\nb\ny\n", "1:a>x;3:c>y;"},
    {"a line becomes like the next", "a\nb\nc\n", "b\nb\nc\n", "1:a>b;"},
    {"a deletion", "a\nb\nc\n", "a\nc\n", "2:b>-;"},
    {"an insertion goes with the next line", "a\nb\n", "a\nx\nb\n", "2:b>x\nb;"},
    {"at the start", "a\n", "x\na\n", "1:a>x\na;"},
    {"at the start of a block", "if:\n a\n", "if:\n x\n a\n", "2: a> x\n a;"},
    {"at the end of a block", "if:\n a\nb\n", "if:\n a\n x\nb\n", "2: a> a\n x;"},
    {"after a block", "if:\n a\nb\n", "if:\n a\nx\nb\n", "3:b>x\nb;"},
    {"before a blank line", "a\n\nb\n", "a\nx\n\nb\n", "1:a>a\nx;"},
    {"at the end", "a\nb\n", "a\nb\nx\n", "2:b>b\nx;"},
    {"beside a rewritten line", "a\nb\nc\n", "a\nx\ny\nc\n", "2:b>x\ny;"},
    {"a guard", "a\nb\nc\nd\n", "a\nif:\n b\n c\nd\n", "2:b>if:\n b;3:c> c;"},
    {"an indent", "if:\n a\n b\n", "if:\n a\nb\n", "3: b>b;"},
    {"later lines keep their numbers", "a\nb\nc\nd\n", "x\ny\na\nb\nc\nz\n", "1:a>x\ny\na;4:d>z;"},
    {"CRLF", "a\r\nb\r\nc\r\n", "a\r\nx\r\nc\r\n", "2:b>x;"},
    {"LF inserted among CRLF", "a\r\n b\r\nc\r\n", "a\r\n b\n x\r\nc\r\n", "2: b> b\n x;"},
    {"no last line end", "a\nb", "a\nx", "2:b>x;"},
    {"an insertion after such a line", "a\nb", "a\nb\nx", "2:b>b\nx;"},
    {"an empty file", "", "x\n", "1:>x;"},
};

TABLE(a_change_has_its_line_in_the_original, PAIRS)
{
    assert_string_equal(summary(row->original, row->mended), row->changes);
}

static void draw_text(Buf *text, unsigned *seed)
{
    static const char *const lines[] = {"a\n", "b\n", " a\n", "  c\n", "\n"};

    for (int count = 1 + rand_r(seed) % 60; count; count--)
        buf_append(text, str(lines[(size_t)rand_r(seed) % COUNT(lines)]));
}

TEST(the_changes_make_the_mended_text)
{
    unsigned seed = 1;

    for (int round = 0; round < 500; round++) {
        AUTO(Source) before = {.language = &PLAIN};
        AUTO(Source) after = {.language = &PLAIN};
        AUTO(Buf) made = {0};
        source_add_text(&before, "a", str(""));
        source_add_text(&after, "a", str(""));
        draw_text(&before.files.items[0].text, &seed);
        draw_text(&after.files.items[0].text, &seed);
        AUTO(Changes) changes = changes_between(&before, &after);
        Str rest = buf_view(&before.files.items[0].text), line;
        size_t next = 0;
        for (int number = 1; str_split(&rest, '\n', &line); number++) {
            ChangedLine change = {.after = line};
            if (next < changes.count && changes.items[next].line == number)
                change = changes.items[next++];
            if (!change.is_deleted)
                buf_printf(&made, "%.*s\n", STR_ARGS(change.after));
        }
        assert_string_equal(buf_text(&made), buf_text(&after.files.items[0].text));
    }
}
