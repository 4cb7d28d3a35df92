/* What a bundle holds, and what grading with it promises. */
#include "harness/harness.h"

/* Gives `sum` its one public case, 1, and a secret one. */
static void make_problem(const char *settings)
{
    make_sum(settings);
    put("cases/sum/hush.in", "402913 7\n");
    put("cases/sum/hush.ans", "402920\n");
    put("three.c", "#include <stdio.h>\nint main(void) { puts(\"3\"); }\n");
}

#define PUBLIC "{name: open, cases: '1', points: 2, public: true}"

static const struct {
    const char *name, *groups, *score, *secret;
} GROUPS[] = {
    {"a group of both kinds", PUBLIC ", {name: all, cases: '*', points: 8}", "2", "8"},
    {"one that shares its points", PUBLIC ", {name: all, cases: '*', points: 8, scoring: each}",
     "2", "8"},
    {"a secret group", PUBLIC ", {name: hush, cases: hush, points: 8}", "2", "8"},
    {"a secret case is required", PUBLIC ", {name: b, cases: '1', points: 8, require_pass: hush}",
     "2", "8"},
    {"a secret group is required",
     "{name: c, cases: '1', points: 1, require_one_of: b}, {name: b, cases: '1', points: 4, "
     "require_one_of: hush}, {name: hush, cases: hush, points: 3}, " PUBLIC,
     "2", "8"},
    {"no group is public throughout",
     "{name: open, cases: '1', points: 0, public: true}, {name: all, cases: '*', points: 10}", "0",
     "10"},
};

TABLE(no_points_are_promised_that_secret_cases_decide, GROUPS)
{
    make_problem(format("    groups: [%s]\n", row->groups));
    EXPECT_EXIT(0, "bundle", "sum", "--out", "kit");
    EXPECT_STATUS(TOOL("grep", "-rE", "hush|4029", "kit"), 1);
    Result result = EXPECT_EXIT(0, "grade", "-C", "kit", "sum", "three.c", "--json");
    EXPECT_AT(result, "submissions.0.score", row->score);
    EXPECT_AT(result, "secret_points", row->secret);
    EXPECT_AT(result, "max_score", "10");
}

TEST(every_report_names_the_secret_points)
{
    const char *said = "100 points also depend on secret cases";

    make_problem("");
    put("cases/sum/sample.in", "2 1\n");
    put("cases/sum/sample.ans", "3\n");
    EXPECT_EXIT(0, "bundle", "sum", "--out", "kit");
    EXPECT_IN(EXPECT_EXIT(0, "grade", "-C", "kit", "sum", "three.c", "--csv", "r.csv", "--junit",
                          "r.xml", "--html", "r.html", "--feedback", "notes", "--gradescope",
                          "r.json")
                  .out,
              said);
    EXPECT_EXIT(0, "grade", "-C", "kit", "sum", "three.c", "--shard", "1/1", "--out", "shard.json");
    EXPECT_AT(EXPECT_EXIT(0, "merge", "shard.json", "--junit", "merged.xml", "--json"),
              "submissions.0.score", "0");
    const Strings *reports = STRINGS("r.csv", "r.xml", "r.html", "r.json", "merged.xml");
    FOR_EACH (report, reports)
        EXPECT_IN(slurp(*report), said);
    EXPECT_STATUS(TOOL("grep", "-r", said, "notes"), 0);
    EXPECT_AT(TOOL("cat", "r.json"), "score", "0");
}

#define ADD "#include \"api.h\"\nint add(int a, int b) { return a + b; }\n"

static void make_driven(const char *settings)
{
    make_problem(format("    build: {with: [given]}\n    groups: [" PUBLIC
                        ", {name: all, cases: '*', points: 8}]\n%s",
                        settings));
    put("given/driver.c",
        "#include \"api.h\"\n#include <stdio.h>\n/* See notes.txt and unused.h. */\n"
        "int main(void) { int a, b, zero; char name[99]; scanf(\"%d %d\", &a, &b); sprintf(name, "
        "\"data/%d.txt\", b);\n"
        "FILE *file = fopen(name, \"r\"); fscanf(file, \"%d\", &zero); fclose(file); "
        "printf(\"%d\\n\", add(a, b) + zero); }\n");
    put("given/api.h", "int add(int, int);\n");
    put("given/data/2.txt", "0\n");
    put("add.c", ADD);
}

TEST(only_what_the_build_needs_is_packed_and_listed)
{
    make_driven("    reference: add.c\n    languages: [c]\n");
    const Strings *strays = STRINGS("add.c.bak", "add.c~", "#add.c#", ".add.c.swp", "notes.txt",
                                    "unused.h", "data/7.txt", "make_cases.py");
    FOR_EACH (name, strays)
        put(format("given/%s", *name), "0 hush\n");
    Result result = EXPECT_EXIT(0, "bundle", "sum", "--out", "kit");
    assert_string_equal(strchr(result.out, '\n'),
                        "\n  README.txt\n  cases/sum/1.ans\n  cases/sum/1.in\n  config.yaml\n  "
                        "reference/sum/with/api.h\n  reference/sum/with/data/2.txt\n  "
                        "reference/sum/with/driver.c\n");
    EXPECT_IN(result.err, "given/add.c.bak is left out");
    EXPECT_STATUS(TOOL("grep", "-r", "hush", "kit"), 1);
    EXPECT_EXIT(0, "grade", "-C", "kit", "sum", "add.c");
    EXPECT_AT(EXPECT_EXIT(0, "bundle", "sum", "--out", "kit.zip", "--json"), "files.5",
              "reference/sum/with/data/2.txt");
}

TEST(without_a_reference_data_goes_by_its_name)
{
    make_driven("");
    edit("given/driver.c", "data/%d.txt\", b", "data/2.txt\"");
    put("given/notes.txt", "hush\n");
    EXPECT_EXIT(0, "bundle", "sum", "--out", "kit");
    EXPECT_STATUS(TOOL("grep", "-r", "hush", "kit"), 1);
    EXPECT_EXIT(0, "grade", "-C", "kit", "sum", "add.c");
}

TEST(a_script_is_packed_if_it_is_imported)
{
    need("python3");
    make_problem(
        "    file: add.py\n    reference: add.py\n    build: {with: [given]}\n    groups: [" PUBLIC
        "]\n");
    put("given/main.py", "import add, reading\nprint(add.add(*reading.numbers()))  # Not old.\n");
    put("given/reading.py", "def numbers():\n    return map(int, input().split())\n");
    put("given/old.py", "hush = 1\n");
    put("add.py", "def add(a, b):\n    return a + b\n");
    EXPECT_EXIT(0, "bundle", "sum", "--out", "kit");
    assert_false(path_exists("kit/reference/sum/with/old.py"));
    EXPECT_EXIT(0, "grade", "-C", "kit", "sum", "add.py");
}

#define CHECKER(more) \
    "#include <stdio.h>\n" more "\nint main(void) { return getchar() == EOF ? 43 : 42; }\n"

static const struct {
    const char *name, *settings, *file, *text, *refusal;
} GIVEAWAYS[] = {
    {"a checker with an answer", "    checker: c.c\n", "c.c",
     CHECKER("long known[] = {3L, 402920L};"), "the answer of the secret case hush"},
    {"a checker with an input", "    checker: c.c\n", "c.c",
     CHECKER("char *known = \"\\n402913 7\\n\";"), "the input of the secret case hush"},
    {"a checker with the solution's header", "    checker: c.c\n", "c.c",
     CHECKER("#include \"solve.h\""), "a part of the reference"},
    {"a header with an answer", "", "given/api.h", "int add(int, int);\n#define LAST 402920\n",
     "the answer of the secret case hush"},
    {"a driver that leaks", "    leaks: fail\n", "given/api.h",
     "#include <stdio.h>\n#include <stdlib.h>\nint add(int, int);\n#define fclose(file) "
     "malloc(1)\n",
     "have the driver free it"},
};

TABLE(what_would_give_something_away_is_refused, GIVEAWAYS)
{
    make_driven(format("    reference: add.c\n%s", row->settings));
    put("solve.h", "static inline int solve(int a, int b)\n{ return a + b; }\n");
    put("add.c", "#include \"solve.h\"\nint add(int a, int b) { return solve(a, b); }\n");
    put(row->file, row->text);
    EXPECT_IN(EXPECT_EXIT(2, "bundle", "sum", "--out", "kit").err, row->refusal);
    assert_false(path_exists("kit"));
}

TEST(settings_for_secret_cases_stay_behind)
{
    make_problem("    checker: c.c\n    groups: [" PUBLIC "]\n    overrides:\n"
                 "      - {cases: '1', checker_args: [open], validator_args: [hush]}\n"
                 "      - {cases: '*', checker_args: [hush]}\n");
    put("c.c", CHECKER(""));
    EXPECT_EXIT(0, "bundle", "sum", "--out", "kit");
    EXPECT_STATUS(TOOL("grep", "-r", "hush", "kit"), 1);
    EXPECT_IN(slurp("kit/config.yaml"), "checker_args");
}

TEST(public_cases_with_empty_answers_can_be_graded)
{
    make_problem("    groups: [" PUBLIC ", {name: all, cases: '*', points: 8}]\n");
    put("cases/sum/1.ans", "");
    EXPECT_EXIT(0, "bundle", "sum", "--out", "kit");
    EXPECT_EXIT(1, "grade", "-C", "kit", "sum", "three.c");
}

TEST(a_copy_of_a_reference_that_is_a_header_is_refused)
{
    const char *solution = "static inline int add(int a, int b) { return a + b; }\n";

    make_driven("    file: add.h\n    reference: add.h\n");
    put("add.h", solution);
    put("given/api.h", format("\r\n%s", solution));
    EXPECT_IN(EXPECT_EXIT(2, "bundle", "sum", "--out", "kit").err, "a part of the reference");
}

TEST(a_bundle_compiles_as_the_teacher_does)
{
    make_problem("    groups: [" PUBLIC "]\nlanguages: {c: {time_factor: 2, utf8: true, compile: "
                 "[gcc, -DTHREE=3, -o, program, '{sources}']}}\n");
    put("a.c", "#include <stdio.h>\nint main(void) { printf(\"%d\", THREE); }\n");
    EXPECT_EXIT(0, "bundle", "sum", "--out", "kit");
    EXPECT_EXIT(0, "grade", "-C", "kit", "sum", "a.c");
}

TEST(the_files_of_a_public_case_are_listed_and_searched)
{
    make_problem("    groups: [" PUBLIC ", {name: all, cases: '*', points: 8}]\n");
    put("cases/sum/short.in", "2 2\n");
    put("cases/sum/short.ans", "4\n");
    put("cases/sum/1.files/.count", "4\n");
    EXPECT_IN(EXPECT_EXIT(0, "bundle", "sum", "--out", "kit").out, "1.files/.count");
    EXPECT_EXIT(0, "bundle", "sum", "--out", "kit.zip");
    EXPECT_IN(TOOL("python3", "-m", "zipfile", "-l", "kit.zip").out, "1.files/.count");
    put("cases/sum/1.files/copy.txt", slurp("cases/sum/hush.ans"));
    EXPECT_IN(EXPECT_EXIT(2, "bundle", "sum", "--out", "kit2").err,
              "copy.txt is public, and gives away the answer of the secret case hush");
}

TEST(a_module_that_the_checker_does_not_name_stays_behind)
{
    make_problem("    checker: check\n    groups: [" PUBLIC
                 ", {name: all, cases: '*', points: 8}]\n");
    put("check/main.py", "import sys, same\n# Not attempt.\n"
                         "sys.exit(42 if same.words(sys.stdin, open(sys.argv[2])) else 43)\n");
    put("check/same.py", "def words(a, b):\n    return a.read().split() == b.read().split()\n");
    put("check/attempt.py", "def solve(a, b):\n    return a + b\n");
    Result result = EXPECT_EXIT(0, "bundle", "sum", "--out", "kit");
    EXPECT_IN(result.err, "attempt.py is left out");
    EXPECT_NOT_IN(result.out, "attempt.py");
    EXPECT_EXIT(0, "grade", "-C", "kit", "sum", "three.c");
}

static const struct {
    const char *name, *text, *warning;
} STATEMENTS[] = {
    {"sum.md", "![](./img/shown.png) ![](gone.png)\n", "image gone.png is left out"},
    {"sum.html", "<img src=\"img/shown.png\">\n", "secret cases"},
    {"sum.tex", "\\includegraphics{img/shown}\n", "secret cases"},
};

TABLE(a_statement_brings_its_images, STATEMENTS)
{
    make_problem(format("    statement: text/%s\n    groups: [" PUBLIC
                        ", {name: all, cases: '*', points: 8}]\n",
                        row->name));
    put(format("text/%s", row->name), row->text);
    put("text/img/shown.png", "a picture");
    put("text/img/solution.png", "another");
    Result result = EXPECT_EXIT(0, "bundle", "sum", "--out", "kit");
    assert_string_equal(slurp("kit/reference/sum/img/shown.png"), "a picture");
    EXPECT_NOT_IN(result.out, "solution.png");
    EXPECT_IN(result.err, row->warning);
}
