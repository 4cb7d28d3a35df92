/* How a fix, a guess and the lack of both reach the JSON and a student's note. */
#include "harness/harness.h"

#define SUBTRACTS "a, b = map(int, input().split())\r\nif a:\r\n    print(a - b)"

static const struct {
    const char *name, *program;
    int cases;
    const char *key, *in_note, *not_in_note;
} FINDINGS[] = {
    {"a fix", SUBTRACTS, 12, "fix", "What to change:\n\n    A fix that passes all 12", "guess"},
    {"a guess", SUBTRACTS, 1, "guess", "It is only a guess: ", "fix"},
    {"neither", "pass\n", 1, "no_fix", "Wrong answer", "fix"},
};

TABLE(one_of_three_is_reported, FINDINGS)
{
    static const char *const keys[] = {"fix", "guess", "no_fix"};

    need("python3");
    make_sum("");
    for (int i = 2; i <= row->cases; i++) {
        put(format("cases/sum/%d.in", i), format("%d %d\n", i * i, 7 * i + 1));
        put(format("cases/sum/%d.ans", i), format("%d\n", i * i + 7 * i + 1));
    }
    put("my.py", row->program);
    Result debugged = EXPECT_EXIT(1, "debug", "sum", "my.py", "--json");
    Result graded = EXPECT_EXIT(1, "grade", "sum", "my.py", "--explain", "--show-fix", "--time",
                                "30s", "--feedback", "notes", "--json");

    for (size_t i = 0; i < COUNT(keys); i++)
        assert_int_equal(json_is_object(value_at(debugged, keys[i])), !strcmp(keys[i], row->key));
    EXPECT_IN(slurp("notes/my.py.feedback.txt"), row->in_note);
    EXPECT_NOT_IN(slurp("notes/my.py.feedback.txt"), row->not_in_note);
    if (!strcmp(row->key, "no_fix")) {
        EXPECT_AT(debugged, "no_fix.reason", "not_found");
        EXPECT_IN(at(graded, "submissions.0.explanation"), at(debugged, "no_fix.detail"));
        return;
    }
    EXPECT_AT(debugged, format("%s.edits.0.before", row->key), "    print(a - b)");
    EXPECT_AT(debugged, format("%s.edits.0.after", row->key), "    print(a + b)");
    EXPECT_AT(graded, "submissions.0.suspects.0.file", "my.py");
    EXPECT_AT(graded, "submissions.0.suspects.0.line", "3");
}
