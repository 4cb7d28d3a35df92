/* A class's results out: the gradebook, JUnit, feedback and the page. */
#include "harness/harness.h"
#include "harness/zip.h"

#define MOODLE(who) who "_assignsubmission_file"
#define HOSTILE "<img src=x onerror=alert(1)>"

static void make_hostile_class(void)
{
    make_sum("    groups: [{name: \"=all, of it\", cases: \"*\", points: 7.5}]\n");
    ZIP("class.zip", {MOODLE("=1+1_1") "/a.c", .text = SUM_IN_C},
        {MOODLE("Lee, \"Ann\" é_2") "/a.c", .text = "#error ]]> & <b>\001\n"},
        {MOODLE(HOSTILE "_3") "/a.c",
         .text = "#include <stdio.h>\nint main() { "
                 "puts(\"</script><script>document.title='x'</script>\\xef\\xbf\\xbf\\xff\"); }"},
        {MOODLE("@-x_4") "/a.pdf", .text = ""});
}

TEST(gradebook_keeps_names_as_text)
{
    make_hostile_class();
    EXPECT_EXIT(1, "grade", "sum", "class.zip", "--csv", "marks.csv");
    const char *marks = slurp("marks.csv");
    assert_true(text_starts_with(marks, "\xEF\xBB\xBFname,id,verdict,score,\"'=all, of "
                                        "it\",diagnosis,passed,total,late,path,note\r\n"));
    EXPECT_IN(marks, "\r\n\"'=1+1\",1,AC,7.5,7.5,,1,1,no,");
    EXPECT_IN(marks, "\r\n\"Lee, \"\"Ann\"\" é\",2,CE,0,0,,0,1,no,");
    EXPECT_IN(marks, "\r\n\"'@-x\",4,CE,0,0,,0,1,no,class.zip/"
                     "@-x_4_assignsubmission_file,\"nothing to grade: a.pdf is no source");
}

TEST(a_mark_that_the_judge_could_not_give_is_blank)
{
    make_sum("languages: {c: {compile: [no-such-cc]}}\n");
    put("a.c", SUM_IN_C);
    EXPECT_EXIT(3, "grade", "sum", "a.c", "--csv", "marks.csv");
    EXPECT_IN(slurp("marks.csv"), "\r\na.c,,JE,,,0,1,no,a.c,\"C needs no-such-cc");
}

TEST(junit_is_well_formed)
{
    need("python3");
    make_hostile_class();
    EXPECT_EXIT(1, "grade", "sum", "class.zip", "--junit", "results.xml");
    Result parsed = TOOL("python3", "-c",
                         "import xml.etree.ElementTree as t; r = t.parse('results.xml').getroot()\n"
                         "print(len(r), r.get('tests'), r.get('failures'), [f.get('type') for f in "
                         "r.iter('failure')], r[0].get('name'))");
    assert_string_equal(parsed.out,
                        "4 4 3 ['WA', 'CE', 'CE'] class.zip/" MOODLE(HOSTILE "_3") "/a.c\n");
}

TEST(a_report_is_written_whole_or_not_at_all)
{
    make_hostile_class();
    put("report.html", "old");
    EXPECT_IN(EXPECT_EXIT(2, "grade", "sum", "class.zip", "--csv", "nowhere/marks.csv").err,
              "cannot write nowhere/marks.csv");
    EXPECT_EXIT(1, "grade", "sum", "class.zip", "--shard", "1/1", "--out", "shard.json");
    EXPECT_IN(EXPECT_STATUS(GAUNTLET_AS((Launch){.file_size = 4096}, "merge", "shard.json",
                                        "--html", "report.html"),
                            3)
                  .err,
              "report.html");
    assert_string_equal(slurp("report.html"), "old");
    EXPECT_NOT_IN(TOOL("ls", "-A").out, ".tmp");
}

static const char *trap(const char *name)
{
    return repository(format("submissions/doors/wrong_answer/%s.c", name));
}

static void make_doors_class(void)
{
    borrow_problem("doors");
    borrow("submissions/doors/wrong_answer");
    ZIP("class.zip", {MOODLE("Ann Lee_101") "/main.c", .file = trap("or-keys")},
        {MOODLE("Bob_102") "_main.c", .file = trap("two-colours")},
        {MOODLE("Cy_103") "_/main.c", .file = repository("submissions/doors/accepted/bfs.c")},
        {MOODLE("Di_104") "/main.c", .text = "#include <stdio.h>\nint main() { for (int c; (c = "
                                             "getchar()) >= 0;) fputc(c, stderr); return 1; }"},
        {MOODLE(HOSTILE "_105") "/main.c",
         .text = "#include <stdio.h>\nint main() { puts(\"</script>" HOSTILE "\"); }"});
}

/* The input that a note shows, without its indent. */
static const char *shown_input(const char *note)
{
    const char *start = strstr(note, "on this input:\n\n"), *input = "";

    EXPECT(start, "no input in:\n%s", note);
    for (Str rest = str(start + strlen("on this input:\n\n")), line;
         str_split(&rest, '\n', &line) && str_take_prefix(&line, "    ");)
        input = format("%s%.*s\n", input, STR_ARGS(line));
    return input;
}

TEST(feedback_helps_and_keeps_the_secrets)
{
    static const char *const notes[] = {MOODLE("Ann Lee_101") "/feedback.txt",
                                        MOODLE("Bob_102") "_feedback.txt",
                                        MOODLE("Di_104") "/feedback.txt"};
    AUTO(Strings) cases = {0};
    Error err;

    make_doors_class();
    /* Now even the smallest counterexamples are secret. */
    EXPECT_STATUS(TOOL("sh", "-c", "cd cases/doors && for f in sample*; do mv $f was-$f; done"), 0);
    assert_int_equal(remove("cases/doors/manifest.jsonl"), 0); /* It would miss the samples. */
    EXPECT_EXIT(1, "grade", "doors", "class.zip", "--feedback", "notes");
    EXPECT_IN(slurp(format("notes/%s", notes[0])),
              "Hint: stepping on a switch again must close its doors");
    EXPECT_IN(slurp("notes/" MOODLE("Cy_103") "_/feedback.txt"), "Score:   100 of 100");
    EXPECT_OK(folder_list("cases/doors", &cases, &err));
    for (size_t i = 0; i < COUNT(notes); i++) {
        const char *note = slurp(format("notes/%s", notes[i])), *input = shown_input(note);
        assert_in_range(strlen(input), 7, 40);
        FOR_EACH (name, &cases) {
            assert_string_not_equal(input, slurp(format("cases/doors/%s", *name)));
            EXPECT_NOT_IN(note, format("%.*s", (int)strcspn(*name, "."), *name));
        }
    }
}

TEST(feedback_without_a_reference_shows_only_public_cases)
{
    make_sum("");
    put("cases/sum/1.in", "777 -774\n");
    put("cases/sum/sample.in", "1 2\n");
    put("cases/sum/sample.ans", "3\n");
    put("class/ann/a.c", "#include <stdio.h>\nint main() { int a; scanf(\"%d\", &a); "
                         "fprintf(stderr, \"%d\", a); puts(\"3\"); return a > 1; }");
    put("class/bob/a.c", "int main() {}");
    EXPECT_EXIT(1, "grade", "sum", "class", "--feedback", "notes");
    EXPECT_IN(slurp("notes/ann/feedback.txt"), "The case that it fails is secret");
    EXPECT_NOT_IN(slurp("notes/ann/feedback.txt"), "777");
    assert_string_equal(shown_input(slurp("notes/bob/feedback.txt")), "1 2\n");
}

TEST(a_report_replaces_no_input)
{
    static const char *const pairs[][2] = {{"--csv", "a.c"},
                                           {"--out", "B.PY"},
                                           {"--html", "class.zip"},
                                           {"--junit", "cases/sum/1.ans"},
                                           {"--csv", "config.yaml"}};

    make_hostile_class();
    put("a.c", SUM_IN_C);
    put("B.PY", "print(3)");
    EXPECT_EXIT(0, "grade", "sum", "a.c", "--shard", "1/1", "--out", "1.json");
    const char *before = fingerprint(".");
    for (size_t i = 0; i < COUNT(pairs); i++) {
        const char *refusal = format("a report would replace %s", pairs[i][1]);
        EXPECT_IN(EXPECT_EXIT(2, "grade", "sum", pairs[i][0], pairs[i][1], "a.c").err, refusal);
        EXPECT_IN(EXPECT_EXIT(2, "merge", pairs[i][0], pairs[i][1], "1.json").err, refusal);
    }
    assert_string_equal(fingerprint("."), before);
}

TEST(marks_that_may_mislead_get_a_warning)
{
    make_sum("    groups: [{name: one, cases: \"1\", points: 5}]\n");
    put("a.c", SUM_IN_C);
    put("cases/sum/sample-1.in", "2 2\n");
    put("cases/sum/sample-1.ans", "4\n");
    EXPECT_NOT_IN(EXPECT_EXIT(0, "grade", "sum", "a.c", "--csv", "m.csv").err, "warning");
    put("cases/sum/late.in", "2 3\n");
    put("cases/sum/late.ans", "5\n");
    EXPECT_IN(EXPECT_EXIT(0, "grade", "sum", "a.c").err, "late is in no group");
}

TEST(a_silent_program_shows_its_errors_but_not_to_its_author)
{
    make_sum("");
    put("class/ann/a.c", "#include <stdio.h>\nint main() { fputs(\"thread died\", stderr); }");
    put("class/bob/a.c", SUM_IN_C);
    EXPECT_IN(EXPECT_EXIT(1, "grade", "sum", "class", "--feedback", "notes").out, "thread died");
    EXPECT_STATUS(TOOL("grep", "-rq", "Wrong answer", "notes"), 0);
    EXPECT_STATUS(TOOL("grep", "-rq", "thread died", "notes"), 1);
}
