/* What `debug` says of a fix, of a guess, and of having neither. */
#include "harness/harness.h"
#include "run/toolchain/load.h"
#include "search/debug/wording.h"

static Source source_of(const char *name, const char *text)
{
    Languages languages = {0};
    Source source = {0};
    Error err;

    EXPECT_OK(languages_read(NULL, &languages, test_arena(), &err));
    source_from_text(&source, language_of(&languages, name, false), name, str(text));
    return source;
}

static const char *describe(Fix fix, const char *name, const char *original, const char *mended)
{
    AUTO(Debugging) result = {source_of(name, original), .fix = fix};
    AUTO(Buf) text = {0};

    result.fix.source = source_of(name, mended);
    result.no_fix.reason = NO_FIX_OUT_OF_TIME; /* It is not spoken of. */
    debugging_describe_fix(&result, &text);
    debugging_describe_no_fix(&result, &text);
    return format("%s", buf_text(&text));
}

static const struct {
    const char *name, *file, *original, *mended, *diff;
} DIFFS[] = {
    {"C has no indents", "a.c", "{\r\n  a;\r\n}\r\n", "{\r\n  b;\r\n}\r\n",
     "@@ a.c:2\n- a;\n+ b;\n"},
    {"Python has", "a.py", "if x:\n  a\n  b\n", "if x:\n  a\nb\n", "@@ a.py:3\n-   b\n+ b\n"},
    {"an insertion", "a.py", "a\nb\n", "a\nx\nb\n", "@@ a.py:2\n+ x\n  b\n"},
    {"at a block's end", "a.py", "if x:\n  a\nb", "if x:\n  a\n  c\nb",
     "@@ a.py:2\n    a\n+   c\n"},
    {"a deletion", "a.py", "a\nb\nc\n", "a\nc\n", "@@ a.py:2\n- b\n"},
    {"neighbours are one part", "a.py", "a\nb\nc\nd\n", "if x:\n  a\n  b\nc\ne\n",
     "@@ a.py:1\n- a\n- b\n+ if x:\n+   a\n+   b\n@@ a.py:4\n- d\n+ e\n"},
};

TABLE(a_fix_is_shown_as_a_diff, DIFFS)
{
    assert_string_equal(
        describe((Fix){.standing = FIX_PROVED}, row->file, row->original, row->mended),
        format("A fix:\n%s", row->diff));
}

static const struct {
    const char *name;
    Fix fix;
    const char *above, *below;
} CLAIMS[] = {
    {"fresh inputs", {FIX_PROVED, .fresh = 400}, "A fix that passes 400 fresh inputs:", ""},
    {"cases held back",
     {FIX_PROVED, .stored = 9, .held_back = 4, .fresh = 1, .mistake = "a bound is off"},
     "A fix that passes all 9 stored cases (4 held back from the search) and 1 fresh input:",
     "The mistake: a bound is off.\n"},
    {"a guess",
     {FIX_GUESSED, .stored = 1, .doubt = "no case was left", .mistake = "a bound is off"},
     "A guess that passes the 1 stored case:",
     "The possible mistake: a bound is off.\nIt is only a guess: no case was left.\n"},
};

TABLE(no_more_is_claimed_than_was_checked, CLAIMS)
{
    assert_string_equal(describe(row->fix, "a.c", "a\n", "b\n"),
                        format("%s\n@@ a.c:1\n- a\n+ b\n%s", row->above, row->below));
}

static const struct {
    const char *name;
    NoFix no_fix;
    const char *words;
} REASONS[] = {
    {"none found", {NO_FIX_FOUND, .tried = 120}, "No fix found among 120 edits.\n"},
    {"no edits", {.reason = NO_FIX_FOUND}, "No fix found: there was no edit to try.\n"},
    {"time",
     {NO_FIX_OUT_OF_TIME, .tried = 20, .untried = 70},
     "No fix found: time ran out after 20 of 90 edits. --time gives it longer.\n"},
    {"time, at once",
     {.reason = NO_FIX_OUT_OF_TIME},
     "No fix found: time ran out before any edit was tried. --time gives it longer.\n"},
    {"not built",
     {NO_FIX_NOT_BUILT, .detail = "1\n2\n3\n4\n5\n"},
     "No fix found: the edits did not build:\n    1\n    2\n    3\n    4\n"},
    {"no parser",
     {NO_FIX_NOT_PARSED, .detail = "it is missing"},
     "No fix found: the program could not be parsed:\n    it is missing\n"},
    {"parsed in part",
     {NO_FIX_NOT_PARSED, "a.c:3: odd", .tried = 1},
     "No fix found among 1 edit, but the parser could not read part of the program:\n    a.c:3: "
     "odd\n"},
    {"not sought",
     {NO_FIX_SOUGHT, .detail = "It is Java"},
     "No fix was looked for:\n    It is Java\n"},
};

TABLE(having_no_fix_has_its_reason, REASONS)
{
    const Debugging result = {.no_fix = row->no_fix};
    AUTO(Buf) text = {0};

    debugging_describe_causes(&result, true, &text);
    debugging_describe_fix(&result, &text);
    debugging_describe_no_fix(&result, &text);
    assert_string_equal(buf_text(&text),
                        format("There is no evidence against any line.\n%s", row->words));
}
