/* A class's submissions in: zips, folders, groups, resuming and shards. */
#include "harness/harness.h"
#include "harness/zip.h"

#include "base/clock.h"

#include <signal.h>
#include <unistd.h>

#define WRONG "#include <stdio.h>\nint main() { puts(\"4\"); }"
#define USES_HEADER \
    "#include <stdio.h>\n#include \"three.h\"\nint main() { printf(\"%d\", THREE); }"
#define MOODLE(who) who "_assignsubmission_file"

/* "name/id=verdict " for each row. */
static const char *roll(Result result)
{
    const char *text = "";

    for (size_t i = 0; i < json_array_size(value_at(result, "submissions")); i++) {
        const char *row = format("submissions.%zu", i);
        bool known = !json_is_null(value_at(result, format("%s.student", row)));
        text = format("%s%s/%s=%s ", text,
                      at(result, format(known ? "%s.student.name" : "%s.path", row)),
                      known ? at(result, format("%s.student.id", row)) : "",
                      at(result, format("%s.verdict", row)));
    }
    return text;
}

static const struct {
    const char *name;
    Member members[9];
    const char *roll;
} CLASSES[] = {
    {"Moodle's folders",
     {{MOODLE("Ann Lee_101") "/main.c", .text = SUM_IN_C},
      {MOODLE("Ann Lee_102") "_/main.c", .text = WRONG},
      {MOODLE("José O'Neill_7") "/doors (1).c", .text = SUM_IN_C},
      {MOODLE("José O'Neill_7") "/report.pdf", .text = "%PDF"},
      {MOODLE("Kim_8") "/essay.pdf", .text = "%PDF"},
      {MOODLE("Lou_9") "/", .text = ""},
      {"__MACOSX/" MOODLE("Ann Lee_101") "/._main.c", .text = "x"},
      {".DS_Store", .text = "x"}},
     "Ann Lee/101=AC Ann Lee/102=WA José O'Neill/7=AC Kim/8=CE Lou/9=CE "},
    {"Moodle's flat names, in a wrapper",
     {{"week 1/" MOODLE("Ann Lee_101") "_main.c", .text = USES_HEADER},
      {"week 1/" MOODLE("Ann Lee_101") "_three.h", .text = "#define THREE 3"},
      {"week 1/" MOODLE("Bo_van_Dam_5") "_main.c", .text = WRONG},
      {"week 1/Cy_6_assignsubmission_onlinetext/onlinetext.html", .text = "x"}},
     "Ann Lee/101=AC Bo_van_Dam/5=WA Cy/6=CE "},
    {"Canvas",
     {{"leeann_3143_207797_doors-1.c", .text = USES_HEADER},
      {"leeann_3143_207798_three-1.h", .text = "#define THREE 3"},
      {"kimbo_LATE_3144_207799_doors_2_1_x.c", .text = WRONG},
      {"leeann_3145_text.html", .text = "x"}},
     "kimbo/3144=WA leeann/3143=AC leeann/3145=CE "},
    {"Canvas, with numbered names and the teacher's own files",
     {{"team_1_4101_601_a.c", .text = SUM_IN_C},
      {"lab_1_4102_602_a.c", .text = WRONG},
      {"al_7_603_1_a.c", .text = WRONG},
      {"a.txt", .text = "x"},
      {"b.txt", .text = "x"},
      {"c.txt", .text = "x"}},
     "al/7=WA lab_1/4102=WA team_1/4101=AC "},
    {"Canvas, anonymous",
     {{"anon_aB3xZ_5001_main.c", .text = USES_HEADER},
      {"anon_aB3xZ_5002_three.h", .text = "#define THREE 3"},
      {"LATE_anon_12345_5003_main.c", .text = WRONG}},
     "anon_12345/12345=WA anon_aB3xZ/aB3xZ=AC "},
    {"Canvas, with groups that end in a year, and a file that starts with a number",
     {{"lab_2024_3145_5003_a.c", .text = SUM_IN_C},
      {"project_2024_3146_5004_a.c", .text = WRONG},
      {"cs_101_3147_5005_a.c", .text = USES_HEADER},
      {"cs_101_3147_5006_three.h", .text = "#define THREE 3"},
      {"leeann_3148_5007_20231234_hw.c", .text = SUM_IN_C}},
     "cs_101/3147=AC lab_2024/3145=AC leeann/3148=AC project_2024/3146=WA "},
    {"Canvas, with suffixes that it added and one that it did not",
     {{"al_1_11_a.c", .text = "#include \"util-2.h\"\n" USES_HEADER},
      {"al_1_12_util-2-1.h", .text = ""},
      {"bo_2_14_a.c", .text = WRONG},
      {"al_1_13_three-0b1e7a52-93c4-4d0e-8f3a-5c6d7e8f9a0b.h", .text = "#define THREE 3"}},
     "al/1=AC bo/2=WA "},
    {"Moodle's default group",
     {{MOODLE("Default group") "/main.c", .text = USES_HEADER},
      {MOODLE("Default group") "/three.h", .text = "#define THREE 3"},
      {MOODLE("Team 2_17") "/main.c", .text = WRONG}},
     "Default group/Default group=AC Team 2/17=WA "},
    {"a folder for each student",
     {{"ann/main.c", .text = SUM_IN_C},
      {"bob b/work/main.c", .text = WRONG},
      {"cy/notes.txt", .text = "x"},
      {"README.txt", .text = "x"}},
     "ann/ann=AC bob b/bob b=WA cy/cy=CE "},
};

TABLE(students_are_found_in_a_zip_and_in_its_folder, CLASSES)
{
    Error err;

    make_sum("");
    put_zip("class.zip", row->members);
    assert_string_equal(roll(EXPECT_EXIT(1, "grade", "sum", "class.zip", "--json")), row->roll);
    for (const Member *member = row->members; member->name; member++) {
        const char *path = format(
            "class/%s",
            member->name + (text_starts_with(member->name, "week 1/") ? strlen("week 1/") : 0));
        if (text_ends_with(path, "/"))
            EXPECT_OK(folder_make(path, &err));
        else
            put(path, member->text);
    }
    assert_string_equal(roll(EXPECT_EXIT(1, "grade", "sum", "class", "--json")), row->roll);
    EXPECT_OK(folder_make("unzipped", &err));
    EXPECT_STATUS(TOOL("mv", "class", "unzipped"), 0);
    assert_string_equal(roll(EXPECT_EXIT(1, "grade", "sum", "unzipped", "--json")), row->roll);
}

TEST(inner_zips_and_second_programs)
{
    make_sum("");
    ZIP("own.zip", {"project/main.c", .text = USES_HEADER},
        {"project/three.h", .text = "#define THREE 3"}, {"__MACOSX/project/._main.c", .text = "x"});
    ZIP("class.zip", {MOODLE("Ann_1") "/work.zip", .file = "own.zip"},
        {MOODLE("Bob_2") "/a-old.c", .text = WRONG},
        {MOODLE("Bob_2") "/b-new.c", .text = SUM_IN_C});
    Result result = EXPECT_EXIT(0, "grade", "sum", "class.zip", "own.zip", "--json");
    assert_string_equal(roll(result), "Ann/1=AC Bob/2=AC project/project=AC ");
    ZIP("zips.zip", {"ann.zip", .file = "own.zip"}, {"bob.zip", .file = "own.zip"});
    assert_string_equal(roll(EXPECT_EXIT(0, "grade", "sum", "zips.zip", "--json")),
                        "ann/ann=AC bob/bob=AC ");
    EXPECT_AT(result, "submissions.1.path", "class.zip/" MOODLE("Bob_2") "/b-new.c");
    EXPECT_AT(result, "submissions.1.notes.0",
              "a-old.c was graded too, got WA, and does not count");
}

#define CALLS_THREE "#include <stdio.h>\nint three(void);\nint main() { printf(\"%d\", three()); }"
#define JAVA_MAIN(name, value)                                                                     \
    "public class " name " { public static void main(String[] w) { System.out.println(" value ");" \
    " }"

/* Each is one student's zip, and holds a right program. */
static const struct {
    const char *name, *tool;
    Member members[6];
    const char *notes;
} PROJECTS[] = {
    {"a test with its own main shares a file",
     "gcc",
     {{"main.c", .text = CALLS_THREE},
      {"go.c", .text = "int three(void) { return 3; }"},
      {"test.c", .text = "int three(void);\nint main() { return three() - 3; }"}},
     "[\"p.zip/test.c was graded too, got WA, and does not count\"]"},
    {"two versions keep to their folders",
     "gcc",
     {{"v1/main.c", .text = CALLS_THREE},
      {"v1/old.c", .text = "int three(void) { return 4; }"},
      {"v2/main.c", .text = CALLS_THREE},
      {"v2/new.c", .text = "int three(void) { return 3; }"}},
     "[\"p.zip/v1/main.c was graded too, got WA, and does not count\"]"},
    {"headers in a folder of their own, and CMake's leavings",
     "gcc",
     {{"src/main.c", .text = USES_HEADER},
      {"include/three.h", .text = "#define THREE 3"},
      {"build/CMakeFiles/id.c", .text = WRONG}},
     "[]"},
    {"headers in brackets, and with one name",
     "gcc",
     {{"main.c", .text = "#include <calc/three.h>\n" USES_HEADER},
      {"three.h", .text = "#define THREE (TWO + 1)"},
      {"include/calc/three.h", .text = "#define TWO 2"}},
     "[]"},
    {"main in a header",
     "gcc",
     {{"src/a.c", .text = "#include \"../lib/all.h\""}, {"lib/all.h", .text = SUM_IN_C}},
     "[]"},
    {"a draft that does not compile",
     "gcc",
     {{"main.c", .text = USES_HEADER},
      {"three.h", .text = "#define THREE 3"},
      {"draft.c", .text = "to do"}},
     "[\"it compiles only without draft.c\"]"},
    {"a script that only its test imports",
     "python3",
     {{"sol.py", .text = "from util import three\nif __name__ == '__main__': print(three)"},
      {"util.py", .text = "three = 3"},
      {"test_sol.py", .text = "import sol"},
      {"venv/bin/activate_this.py", .text = "print(4)"}},
     "[\"p.zip/test_sol.py was graded too, got WA, and does not count\"]"},
    {"a script that a tool imports, and its namesake",
     "python3",
     {{"shortest.py",
       .text = "from app.shortest import three\nif __name__ == '__main__': print(three)"},
      {"app/shortest.py", .text = "three = 3"},
      {"compare.py", .text = "import shortest"}},
     "[\"p.zip/compare.py was graded too, got WA, and does not count\"]"},
    {"an import over several lines, and one in a comment",
     "python3",
     {{"main.py",
       .text = "# from old import main\nfrom lib import (\n    core)\nprint(core.three)"},
      {"lib/core.py", .text = "three = 3"}},
     "[]"},
    {"prose that looks like an import",
     "python3",
     {{"hello.py", .text = "print(3)"},
      {"warmup.py",
       .text = "print('hello from Ann') # import hello\nfrom sys import argv as hello\n"}},
     "[\"p.zip/warmup.py was graded too, got WA, and does not count\"]"},
    {"a docstring that names the main file",
     "python3",
     {{"main.py", .text = "import util\nprint(util.three)"},
      {"util.py", .text = "'''It is called\nfrom main import\n'''\nthree = 3"}},
     "[]"},
    {"prose and Array.from in JavaScript",
     "node",
     {{"hello.js", .text = "console.log(3)"},
      {"warmup.js",
       .text = "console.log('import hello', Array.from('hello')) /*\nrequire('./hello') */"}},
     "[\"p.zip/warmup.js was graded too, got WA, and does not count\"]"},
    {"a folder's index",
     "node",
     {{"index.js", .text = "console.log(require('./lib'));"},
      {"lib/index.js", .text = "module.exports = 3;"}},
     "[]"},
    {"a test beside a library, and a backup of it",
     "gcc",
     {{"main.c", .text = "#include \"calc/search.h\"\n#include \"search.h\"\n" CALLS_THREE},
      {"include/calc/search.h", .text = "#define hsearch hsearch("},
      {"lib/go.c", .text = "int three(void) { return 3; }"},
      {"lib/old/go.c", .text = "int three(void) { return 4; }"},
      {"lib/test_go.c", .text = WRONG}},
     "[\"p.zip/lib/test_go.c was graded too, got WA, and does not count\"]"},
    {"a class that another program has too",
     "javac",
     {{"Run.java", .text = JAVA_MAIN("Run", "Node.size") "} class Node { static int size = 3; }"},
      {"Node.java", .text = "class Node {}"}},
     "[\"it compiles only without Node.java\"]"},
    {"a JUnit test",
     "javac",
     {{"src/main/java/App.java", .text = JAVA_MAIN("App", "Three.VALUE") "}"},
      {"src/main/java/Three.java", .text = "class Three { static int VALUE = 3; }"},
      {"src/test/java/AppTest.java", .text = "import org.junit.Test; class AppTest { App app; }"}},
     "[\"it compiles only without AppTest.java\"]"},
    {"a class that has a main method of its own",
     "javac",
     {{"Run.java", .text = JAVA_MAIN("Run", "Queue.size") "}"},
      {"Queue.java", .text = JAVA_MAIN("Queue", "0") "static int size = 3; }"}},
     "[\"p.zip/Queue.java was graded too, got WA, and does not count\"]"},
};

TABLE(a_project_is_graded_as_its_author_runs_it, PROJECTS)
{
    need(row->tool);
    make_sum("");
    put_zip("p.zip", row->members);
    ZIP("class.zip", {MOODLE("Ann_1") "/p.zip", .file = "p.zip"});
    Result result = EXPECT_EXIT(0, "grade", "sum", "class.zip", "--json");
    assert_string_equal(roll(result), "Ann/1=AC ");
    EXPECT_AT(result, "submissions.0.notes", row->notes);
}

TEST(one_students_import_does_not_hide_another_student)
{
    need("python3");
    make_sum("");
    put("class/ann/main.py", "import solver");
    put("class/ann/solver.py", "print(3)");
    put("class/bob/solver.py", "print(4)");
    assert_string_equal(roll(EXPECT_EXIT(1, "grade", "sum", "class", "--json")),
                        "ann/ann=AC bob/bob=WA ");
}

TEST(a_project_is_reproduced_through_its_class)
{
    make_sum("");
    put("class/ann/main.c", USES_HEADER);
    put("class/ann/three.h", "#define THREE 4");
    put("class/bob/main.c", SUM_IN_C);
    EXPECT_IN(EXPECT_EXIT(1, "grade", "sum", "class").out,
              "grade sum class --student ann --case 1\n");
}

TEST(litter_costs_no_student_a_mark_and_surplus_programs_are_named)
{
    AUTO(Arena) arena = {0};
    Member *many = arena_allocate(&arena, 2200, sizeof *many);

    make_sum("");
    for (int i = 0; i < 2100; i++)
        many[i] = (Member){format(i % 2 ? ".git/%d" : "node_modules/%d/index.js", i), .text = ""};
    for (int i = 0; i < 10; i++)
        many[2100 + i] = (Member){format("a-test%d.c", i), .text = WRONG};
    many[2110] = (Member){"src/z.c", .text = SUM_IN_C};
    put_zip("p.zip", many);
    ZIP("class.zip", {MOODLE("Ann_1") "/p.zip", .file = "p.zip"});
    EXPECT_IN(EXPECT_EXIT(0, "grade", "sum", "class.zip").err,
              "Ann: only 10 programs are graded, and not p.zip/a-test9.c\n");
}

TEST(the_program_that_counts_decides_who_is_late)
{
    make_sum("");
    ZIP("class.zip", {"ann_1_501_a.c", .text = SUM_IN_C}, {"ann_LATE_1_502_b.c", .text = WRONG},
        {"bob_2_503_a.c", .text = WRONG}, {"bob_LATE_2_504_b.c", .text = SUM_IN_C});
    Result result = EXPECT_EXIT(0, "grade", "sum", "class.zip", "--json");
    EXPECT_AT(result, "submissions.0.late", "false");
    EXPECT_AT(result, "submissions.1.late", "true");
}

TEST(a_loose_file_is_not_dropped_silently)
{
    make_sum("");
    ZIP("class.zip", {"a.c", .text = SUM_IN_C}, {"b.c", .text = SUM_IN_C}, {"c.pdf", .text = "x"},
        {format("%0300d.c", 1), .text = WRONG});
    Result result = EXPECT_EXIT(0, "grade", "sum", "class.zip");
    EXPECT_IN(result.err, "c.pdf is no source file in a known language, and is left out");
    EXPECT_IN(result.err, "001.c is refused: its name is too long");
}

TEST(hostile_entries_are_refused_by_name)
{
    AUTO(Arena) arena = {0};
    Member *many = arena_allocate(&arena, 2002, sizeof *many);

    make_sum("");
    for (int i = 0; i < 2001; i++)
        many[i] = (Member){format("%d.txt", i), .text = ""};
    put_zip("many.zip", many);
    put_zip("bomb.zip",
            (const Member[]){{"a.zip", .zeros = 40 * MIB}, {"b.zip", .zeros = 40 * MIB}, {0}});
    ZIP("3.zip", {"main.c", .text = SUM_IN_C});
    ZIP("2.zip", {"3.zip", .file = "3.zip"});
    ZIP("1.zip", {"2.zip", .file = "2.zip"});
    ZIP("class.zip", {"../escaped.c", .text = SUM_IN_C},
        {MOODLE("A_1") "/../../escaped.c", .text = SUM_IN_C},
        {MOODLE("B_2") "/main.c", .link = "../../cases/sum/1.ans"},
        {MOODLE("C_3") "/huge.c", .zeros = 9 * MIB},
        {MOODLE("D_4") "/many.zip", .file = "many.zip"},
        {MOODLE("E_5") "/bomb.zip", .file = "bomb.zip"}, {MOODLE("F_6") "/1.zip", .file = "1.zip"},
        {MOODLE("G_7") "/torn.zip", .text = "PK"}, {MOODLE("H_8") "/main.c", .text = SUM_IN_C});
    static const char *const reasons[] = {
        "escaped.c is refused: its path leaves the folder",
        "main.c is refused: it is a link",
        "huge.c is refused: it is larger than the limit of 8 MiB",
        "many.zip is refused: it has more entries than the limit of 2000",
        "bomb.zip is refused: it unpacks to more than the limit of 64 MiB",
        "3.zip is refused: zips may be nested only 3 deep",
        "torn.zip is refused: it is no whole zip"};
    const char *before = fingerprint(".");
    Result result = EXPECT_EXIT(1, "grade", "sum", "class.zip", "--json");
    assert_string_equal(roll(result), "A/1=CE B/2=CE C/3=CE D/4=CE E/5=CE F/6=CE G/7=CE H/8=AC ");
    for (size_t i = 0; i < COUNT(reasons); i++)
        EXPECT_IN(at(result, format("submissions.%zu.message", i)), reasons[i]);
    EXPECT_IN(result.err, "class.zip: ../escaped.c is refused");
    assert_string_equal(fingerprint("."), before);
    put("torn.zip", "PK\3\4");
    EXPECT_IN(EXPECT_EXIT(2, "grade", "sum", "torn.zip").err, "torn.zip: it is no whole zip");
}

static void put_case(const char *name, const char *input)
{
    put(format("cases/sum/%s.in", name), input);
    put(format("cases/sum/%s.ans", name), "3\n");
}

static const char OBEDIENT[] = "#include <stdio.h>\n#include <unistd.h>\nint main() { volatile int "
                               "c = getchar(); while (c == 't');\n"
                               "if (c == 's') usleep(150000); puts(c == 'w' ? \"4\" : \"3\"); }";

TEST(groups_score_and_only_hopeless_cases_are_skipped)
{
    static const char *const cases[][3] = {
        {"a1", "t", "TLE"}, {"a2", "t", "TLE"}, {"a3", "t", "TLE"}, {"a4", "r", "SK"},
        {"b1", "r", "AC"},  {"b2", "w", "WA"},  {"b3", "r", "AC"},  {"c1", "r", "AC"},
        {"c2", "r", "AC"},  {"d1", "r", "SK"}};

    make_sum("    time_limit: 30ms\n    groups:\n      - {name: a, cases: a*, points: 40}\n"
             "      - {name: b, cases: b*, points: 30, scoring: each}\n      - {name: c, cases: "
             "[c1, c2], points: 30}\n");
    for (size_t i = 0; i < COUNT(cases); i++)
        put_case(cases[i][0], cases[i][1]);
    put("a.c", OBEDIENT);
    Result result = EXPECT_EXIT(1, "grade", "sum", "a.c", "--json");
    EXPECT_AT(result, "submissions.0.points", "{\"a\": 0, \"b\": 20, \"c\": 30}");
    EXPECT_AT(result, "submissions.0.score", "50");
    for (size_t i = 0; i < COUNT(cases); i++)
        EXPECT_AT(result, format("submissions.0.cases.%zu.verdict", i + 1), cases[i][2]);
    edit("config.yaml", "a*", "z*");
    EXPECT_IN(EXPECT_EXIT(2, "grade", "sum", "a.c").err,
              "config.yaml:5:9: no case in cases/sum is in the group a");
}

static const char *without_times(Result result)
{
    AUTO(Buf) text = {0};

    for (Str rest = str(result.out), piece; str_split(&rest, ',', &piece);)
        if (!str_contains(piece, "cpu_ms") && !str_contains(piece, "wall_ms") &&
            !str_contains(piece, "memory_kib"))
            buf_append(&text, piece);
    return format("%s", buf_text(&text));
}

TEST(resume_runs_only_what_is_missing)
{
    Launch how = {.environment = {"GAUNTLET_CACHE=cache"}};

    make_sum("");
    for (int i = 2; i <= 6; i++)
        put_case(format("%d", i), format("%c%d", i == 4 ? 'w' : 's', i));
    put("class/ann/a.c", OBEDIENT);
    put("class/bob/a.c", WRONG);
    Process judge = start_gauntlet(how, WORDS("grade", "sum", "class", "-j1"));
    for (int64_t deadline = clock_now() + 20 * SECOND;
         TOOL("grep", "-rqs", "-m1", "cpu_ms", "cache").status; usleep(5000))
        assert_true(clock_now() < deadline);
    kill(-judge.pid, SIGKILL);
    EXPECT_STATUS(await(judge), 128 + SIGKILL);
    EXPECT_STATUS(TOOL("find", "cache", "-maxdepth", "2", "-path", "cache/entries-*", "-type", "f",
                       "-size", "+0", "-exec", "truncate", "-s", "-5", "{}", "+"),
                  0);

    Result resumed = GAUNTLET_AS(how, "grade", "sum", "class", "--resume", "--json");
    EXPECT_NOT_IN(resumed.err, "Resumed: 0 ");
    EXPECT_NOT_IN(resumed.err, "and 0 were missing");
    Result again = GAUNTLET_AS(how, "grade", "sum", "class", "--resume", "--json");
    EXPECT_IN(again.err, "12 results were recorded already, and 0 were missing");
    assert_string_equal(again.out, resumed.out);
    assert_string_equal(without_times(resumed),
                        without_times(GAUNTLET("grade", "sum", "class", "--json")));

    put_case("4", "r");
    EXPECT_IN(GAUNTLET_AS(how, "grade", "sum", "class", "--resume").err, "and 2 were missing");
    put("class/bob/a.c", SUM_IN_C);
    Result changed = GAUNTLET_AS(how, "grade", "sum", "class", "--resume", "--json");
    EXPECT_IN(changed.err, "and 6 were missing");
    EXPECT_AT(changed, "submissions.0.verdict", "AC");
    EXPECT_IN(GAUNTLET_AS(how, "grade", "sum", "class", "--resume", "--memory-limit", "99").err,
              "and 12 were missing");
}

static void make_class(void)
{
    make_sum("    groups: [{name: all, cases: \"*\", points: 7, scoring: each}]\n");
    put_case("2", "w");
    ZIP("class.zip", {MOODLE("Ann_1") "/a.c", .text = OBEDIENT},
        {MOODLE("Bob_2") "/a.c", .text = WRONG}, {MOODLE("Bob_2") "/b.c", .text = OBEDIENT},
        {MOODLE("Cy_3") "/a.pdf", .text = ""}, {MOODLE("Di_4") "/a.c", .text = "int main( {"});
}

TEST(merged_shards_equal_one_run)
{
    make_class();
    Result whole = EXPECT_EXIT(1, "grade", "sum", "class.zip", "--json", "--csv", "whole.csv",
                               "--feedback", "whole");
    for (int i = 1; i <= 5; i++)
        put(format("%d.json", i),
            GAUNTLET("grade", "sum", "class.zip", "--shard", format("%d/5", i)).out);
    Result merged = EXPECT_EXIT(1, "merge", "5.json", "3.json", "1.json", "2.json", "4.json",
                                "--json", "--csv", "merged.csv", "--feedback", "merged");
    assert_string_equal(without_times(merged), without_times(whole));
    assert_string_equal(slurp("merged.csv"), slurp("whole.csv"));
    assert_string_equal(fingerprint("merged"), fingerprint("whole"));
}

TEST(merge_refuses_what_is_not_one_whole_run)
{
    make_class();
    EXPECT_EXIT(1, "grade", "sum", "class.zip", "--shard", "1/2", "--out", "1.json");
    EXPECT_EXIT(1, "grade", "sum", "class.zip", "--out", "whole.json");
    put_case("2", "r");
    EXPECT_EXIT(1, "grade", "sum", "class.zip", "--shard", "2/2", "--out", "other.json");
    put_bytes("torn.json", str_head(str(slurp("1.json")), 300));
    EXPECT_IN(EXPECT_EXIT(2, "merge", "1.json").err, "shards are missing: 2/2");
    EXPECT_IN(EXPECT_EXIT(2, "merge", "1.json", "1.json").err, "it is shard 1, and so is 1.json");
    EXPECT_IN(EXPECT_EXIT(2, "merge", "1.json", "other.json").err,
              "other.json: it is from a different run than 1.json");
    EXPECT_IN(EXPECT_EXIT(2, "merge", "whole.json").err,
              "not the output of `gauntlet grade --shard");
    EXPECT_IN(EXPECT_EXIT(2, "merge", "torn.json").err, "torn.json: it is no whole shard");
    EXPECT_IN(EXPECT_EXIT(2, "grade", "sum", "class.zip", "--shard", "3/2").err, "K from 1 to N");
}

static const struct {
    const char *name, *from, *to;
} DAMAGES[] = {
    {"a verdict that its cases do not give", "\"verdict\": \"WA\", \"passed\"",
     "\"verdict\": \"AC\", \"passed\""},
    {"no verdict", "\"verdict\": \"WA\", \"passed\"", "\"passed\""},
    {"a case without a verdict", "\"verdict\": \"WA\", \"cpu_ms\"", "\"cpu_ms\""},
    {"no failure", "\"failure\"", "\"other\""},
    {"no path", "\"path\"", "\"other\""},
    {"no problem", "\"problem\"", "\"other\""},
    {"an unknown kind", "\"batch\"", "\"other\""},
};

TABLE(a_damaged_shard_is_refused, DAMAGES)
{
    make_sum("");
    put("a.c", "int main() {}");
    EXPECT_EXIT(1, "grade", "sum", "a.c", "--shard", "1/1", "--out", "1.json");
    edit("1.json", row->from, row->to);
    EXPECT_IN(EXPECT_EXIT(2, "merge", "1.json").err, "is damaged");
}

TEST(a_shard_keeps_what_the_reports_ask_of_the_problem)
{
    make_sum("    interactive: true\n    checker: no.c\n    groups: [{name: all, cases: \"*\", "
             "public: true}]\n");
    put("no.c", "int main() { return 43; }");
    put("class/ann/a.c", "#include \"a.h\"\nint main() {}");
    put("class/ann/a.h", "");
    put("class/bob/a.c", "int main() {}");
    EXPECT_EXIT(1, "grade", "sum", "class", "--feedback", "whole");
    EXPECT_EXIT(1, "grade", "sum", "class", "--shard", "1/1", "--out", "1.json");
    EXPECT_IN(EXPECT_EXIT(1, "merge", "1.json", "--feedback", "merged").out,
              "Reproduce: gauntlet grade sum class --student ann --case 1\n");
    assert_string_equal(slurp("merged/ann/feedback.txt"), slurp("whole/ann/feedback.txt"));
}
