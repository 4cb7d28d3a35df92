/* The HTML report, in Chromium. page_checks.js has the checks. */
#include "base/json.h"
#include "harness/harness.h"

static void hand_in(const char *name, int id, const char *file, const char *text)
{
    put(format("class/%s_%d_assignsubmission_file/%s", name, id, file), text);
}

/* The problem: print the numbers from a to b. */
static const char *counter(const char *first, const char *each)
{
    return format("#include <stdio.h>\nint main() { int a, b; scanf(\"%%d %%d\", &a, &b); %s\nfor "
                  "(; a <= b; a++) { %s printf(\"%%d\\n\", a); } }\n",
                  first, each);
}

static void make_class(void)
{
    const char *numbers = "";

    make_sum("    groups: [{name: each, cases: \"*\", points: 10, scoring: each}]\nlanguages: "
             "{perl: {extensions: [.pl], run: [no-such-perl]}}\n");
    TOOL("rm", "-r", "cases");
    for (int i = 1; i < 2000; i++)
        numbers = format("%s%d\n", numbers, i);
    const char *const cases[][3] = {
        {"sample", "1 2\n", "1\n2\n"}, {"long", "1 1999\n", numbers}, {"zero", "0 0\n", "0\n"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        put(format("cases/sum/%s.in", cases[i][0]), cases[i][1]);
        put(format("cases/sum/%s.ans", cases[i][0]), cases[i][2]);
    }
    hand_in("Ann Lee", 1, "a.c", counter("", "if (a == 900) puts(\"oops\"); else"));
    hand_in("Ann Lee", 2, "a.c", counter("", "if (a == 900) puts(\"oops\"); else"));
    hand_in("Cy", 3, "a.c", counter("", ""));
    hand_in("Broken", 4, "a.c", "int main(");
    hand_in("Perl", 5, "a.pl", "print 1");
    hand_in("<img src=x onerror=alert(1)>", 6, "a.c",
            counter("puts(\"</script><img src=x>\");", ""));
    hand_in("Alice Wolfeschlegelsteinhausenbergerdorff-Featherstonehaugh", 7, "a.c",
            counter("if (b != 2) return 1;", ""));
    for (int i = 0; i < 20; i++)
        hand_in(i ? format("Grace %d", i) : "Zoë Sørensen", 10 + i, "a.c",
                counter(format("if (b != 2) puts(\"mistake %d\");", i / 2), ""));
}

/* Three crashes, two of them alike, on a case with arguments and a file. */
static void make_explained(void)
{
    put("config.yaml", "format: 1\nproblems:\n  tool: {}\n");
    put("cases/tool/a.args", "-n '<img src=x>' data.txt\n");
    put("cases/tool/a.files/data.txt", "hello\n");
    put("cases/tool/a.in", "1 2\n");
    put("cases/tool/a.ans", "some words that no edit finds\n");
    put("tool/index.py", "numbers = [1]\n\n\nprint(numbers[4])  # </script><img src=x>\n");
    put("tool/other-index.py", "print([][0])\n");
    put("tool/zero.py", "print(1 // 0)\n");
    EXPECT_EXIT(1, "grade", "tool", "tool", "--shard", "1/1", "--out", "tool.json");
    /* What a search finds is tested with `debug`. Here it only has to reach the page. */
    AUTO(Json) shard = json_load_file("tool.json", 0, NULL);
    json_t *first = json_array_get(json_object_get(shard, "submissions"), 0);
    json_put(first, "explanation", json_text("No fix found among 7 edits."));
    json_put(first, "suspects",
             json_pack("[{sssi}{sssi}{sssi}]", "file", "index.py", "line", 4, "file", "index.py",
                       "line", 1, "file", "<img src=x>.py", "line", 2));
    assert_int_equal(json_dump_file(shard, "tool.json", 0), 0);
    EXPECT_EXIT(1, "merge", "tool.json", "--html", "tool.html");
}

TEST(page_works_in_a_browser)
{
    need("chromium");
    need("node");
    need("python3");
    borrow_problem("doors");
    borrow("submissions/doors/wrong_answer");
    put("doors/or-keys/a.c", slurp("submissions/doors/wrong_answer/or-keys.c"));
    put("doors/all-open/a.c", slurp("submissions/doors/wrong_answer/doors-start-open.c"));
    EXPECT_EXIT(1, "grade", "doors", "doors", "--html", "doors.html");
    make_class();
    EXPECT_EXIT(3, "grade", "sum", "class", "--no-diagnosis", "--html", "undiagnosed.html");
    /* Through shards, which must carry all that the page shows. */
    GAUNTLET("grade", "sum", "class", "--shard", "1/2", "--out", "1.json");
    GAUNTLET("grade", "sum", "class", "--shard", "2/2", "--out", "2.json");
    EXPECT_EXIT(3, "merge", "1.json", "2.json", "--html", "sum.html");
    make_explained();
    EXPECT_NOT_IN(slurp("sum.html"), "<img");
    EXPECT_NOT_IN(slurp("sum.html"), "://");
    EXPECT_IN(EXPECT_STATUS(TOOL("node", repository("tests/e2e/page_checks.js")), 0).out,
              "passed: a door that never opens");
}
