/* Marks on their way back: several problems, sheets, Gradescope and the students' bundle. */
#include "harness/harness.h"
#include "harness/zip.h"

#define MOODLE(who) who "_assignsubmission_file"
#define MUL_IN_C                                                                                  \
    "#include <stdio.h>\nint main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a * " \
    "b); }"

static void make_course(void)
{
    put("config.yaml", "problems:\n  add: {file: add.c, groups: [{name: all, cases: \"*\", points: "
                       "10, scoring: each}]}\n  mul: {file: mul.c, groups: [{name: all, cases: "
                       "\"*\", points: 10, scoring: each}]}\n");
    static const char *const cases[][4] = {{"sample", "2 2\n", "4\n", "4\n"},
                                           {"hush-1", "771 2\n", "773\n", "1542\n"},
                                           {"hush-2", "3 771\n", "774\n", "2313\n"}};
    for (size_t i = 0; i < COUNT(cases); i++)
        for (int mul = 0; mul < 2; mul++) {
            put(format("cases/%s/%s.in", mul ? "mul" : "add", cases[i][0]), cases[i][1]);
            put(format("cases/%s/%s.ans", mul ? "mul" : "add", cases[i][0]), cases[i][2 + mul]);
        }
    ZIP("class.zip", {MOODLE("Ann Lée_101") "/ADD.c", .text = SUM_IN_C},
        {MOODLE("Bob_102") "/add.c", .text = MUL_IN_C},
        {MOODLE("Bob_102") "/Mul.c", .text = MUL_IN_C},
        {MOODLE("Late Joiner_109") "/add.c", .text = SUM_IN_C});
}

TEST(one_zip_answers_several_problems)
{
    make_course();
    Result result = EXPECT_EXIT(1, "grade", "add,mul", "class.zip", "--csv", "marks.csv",
                                "--feedback", "notes", "--html", "r.html", "--json");
    EXPECT_AT(result, "problems.1.problem", "mul");
    EXPECT_IN(slurp("marks.csv"),
              "name,id,score,add,mul,\"add verdict\",\"mul verdict\",late,note\r\n\"Ann "
              "Lée\",101,10,10,0,AC,CE,no,\"mul: nothing to grade: no file is called "
              "mul.c; there is ADD.c\"\r\nBob,102,13.333333,3.333333,10,WA,AC,no,\r\n");
    const char *note = slurp("notes/" MOODLE("Bob_102") "/feedback.txt");
    EXPECT_IN(note, "Total:   13.33 of 20\n");
    EXPECT_IN(note, "Score:   3.33 of 10\n");
    EXPECT_IN(note, "mul: Bob\n\nVerdict: Accepted");
    EXPECT_NOT_IN(note, "771");
    EXPECT_IN(slurp("r-mul.html"), "\"problem\":\"mul\"");
    EXPECT_EXIT(1, "grade", "add", "mul", "class.zip", "--csv", "again.csv");
    assert_string_equal(slurp("again.csv"), slurp("marks.csv"));
    EXPECT_IN(EXPECT_EXIT(2, "grade", "add,mull", "class.zip").err, "mull");
}

TEST(another_problems_notes_are_kept)
{
    make_course();
    for (int i = 0; i < 4; i++)
        EXPECT_EXIT(1, "grade", i % 2 ? "mul" : "add", "class.zip", "--feedback", "notes");
    assert_string_equal(TOOL("ls", "notes/" MOODLE("Bob_102")).out,
                        "feedback-mul.txt\nfeedback.txt\n");
    EXPECT_IN(slurp("notes/" MOODLE("Bob_102") "/feedback.txt"), "add: Bob");
}

TEST(reproduce_reruns_one_student)
{
    make_course();
    EXPECT_IN(EXPECT_EXIT(1, "grade", "add", "class.zip").out,
              "gauntlet grade add class.zip --student 102 --case hush-1\n");
    EXPECT_IN(
        EXPECT_EXIT(1, "grade", "add", "class.zip", "--student", "102", "--case", "hush-1").out,
        "1 submission in");
    EXPECT_IN(EXPECT_EXIT(2, "grade", "add", "class.zip", "--student", "7").err, "no student");
}

#define ENGLISH                                                                                 \
    "Identifier,\"Full name\",\"Email address\",Status,Grade,\"Maximum Grade\",\"Grade can be " \
    "changed\",\"Last modified (grade)\",\"Feedback comments\"\n"

/* In each, `<` and `>` enclose what the mark adds. */
static const struct {
    const char *name, *problems, *sheet, *warning;
} SHEETS[] = {
    {"Moodle", "add",
     "\xEF\xBB\xBF" ENGLISH "\"Participant 101\",\"Ann Lée\",a@b,\"Submitted, "
     "late\",<100>,100.00,Yes,-,\"one\n\"\"two\"\"\"\n\"Participant "
     "102\",Bob,b@b,,<33.33>,100.00,Yes,-,\n\"Participant 103\",Cy,c@b,\"No "
     "submission\",,100.00,Yes,-,",
     "rows are as they were: Cy (103)"},
    {"German Moodle, from Excel", "add,mul",
     "sep=;\r\nNoten;;\r\n\r\nID;Vollst\xE4ndiger "
     "Name;Status;Bewertung;Bestwertung;Ge\xE4ndert\r\nTeilnehmer/"
     "in102;Bob;Abgegeben;<13,33>;20,00;-\r\n;;;;;\r\nTeilnehmer/in101;Ann L\xE9"
     "e;Abgegeben;<10>;20,00;-\r\n",
     "have no row: Late Joiner (109)"},
    {"blind marking, with tabs", "add",
     "ID\t状態\t評点\t最大評点\t更新\n参加者102\t\t<3.33>\t10.00\t-\n", "Ann Lée (101)"},
    {"teams", "add",
     "Identifier,Full name,Status,Group,Grade,Maximum Grade,Modified\nParticipant "
     "101,Eve,-,Bob,<3.33>,10.00,-\nParticipant 7,Fay,-,Bob,<3.33>,10.00,-\nParticipant "
     "102,Gus,-,Ann Lée,<10>,10.00,-\n",
     "Late Joiner"},
    {"Canvas", "add,mul",
     "Student,ID,SIS Login ID,Section,Quiz (7),Lab: Mul (12),Add (11),Current Score\n,,,,Manual "
     "Posting,,,\n    Points Possible,,,,5.00,5.00,10.00,(read only)\n\"Lee, "
     "Ann\",101,al,A,4.00,EX,<10>,80\nBob,102,b,A,,<5>,<3.33>,\n\"Student, Test\",999,,A,,,,\n",
     "Student, Test (999)"},
    {"Canvas with one assignment and a short row", "add,mul",
     "Student;ID;Section;Week 1 (7)\r\nPoints Possible;;;20\r\nBob;102,0;A<;13,33>\r\n", "Ann Lée"},
};

static const char *without(const char *marked, bool marks)
{
    AUTO(Buf) text = {0};
    bool inside = false;

    for (; *marked; marked++) {
        inside = *marked == '<' || (inside && *marked != '>');
        if (!strchr("<>", *marked) && !(inside && marks))
            buf_push(&text, *marked);
    }
    return format("%s", buf_text(&text));
}

TABLE(a_sheet_changes_in_its_marks_alone, SHEETS)
{
    make_course();
    put("sheet.csv", without(row->sheet, true));
    EXPECT_IN(EXPECT_EXIT(1, "grade", row->problems, "class.zip", "--sheet", "sheet.csv", "--csv",
                          "filled.csv")
                  .err,
              row->warning);
    assert_string_equal(slurp("filled.csv"), without(row->sheet, false));
}

static const struct {
    const char *name, *sheet, *message;
} BAD_SHEETS[] = {
    {"no sheet", "name,mark\nBob,\n", "is neither a Moodle grading worksheet"},
    {"a workbook", "PK\3\4...", "save it as CSV"},
    {"other students", ENGLISH "Participant 1,Zed,,,,10,Yes,-,\n", "another assignment's"},
    {"an open quote",
     ENGLISH "Participant 102,Bob,,,,10,Yes,-,\"a\nParticipant 101,Ann,,,,10,Yes,-,\n",
     "never closed"},
    {"no such assignment", "Student,ID,A (1),B (2)\nBob,102,,\n",
     "--column which of these to fill: A (1), B (2)"},
};

TABLE(a_bad_sheet_is_refused, BAD_SHEETS)
{
    make_course();
    put("sheet.csv", row->sheet);
    EXPECT_IN(
        EXPECT_EXIT(2, "grade", "add", "class.zip", "--sheet", "sheet.csv", "--csv", "sheet.csv")
            .err,
        row->message);
    assert_string_equal(slurp("sheet.csv"), row->sheet);
}

TEST(a_column_can_be_named)
{
    make_course();
    put("sheet.csv", "Student,ID,A (1),B (2)\nBob,102,,\n");
    EXPECT_EXIT(1, "grade", "add", "class.zip", "--sheet", "sheet.csv", "--csv", "out.csv",
                "--column", "b");
    EXPECT_IN(slurp("out.csv"), "Bob,102,,3.33\n");
}

TEST(gradescope_hides_secret_cases)
{
    make_course();
    put("submission/add.c", MUL_IN_C);
    put("submission/more/mul.c", MUL_IN_C);
    EXPECT_EXIT(1, "grade", "add,mul", "submission", "--gradescope", "results.json");
    Result written = TOOL("cat", "results.json");
    EXPECT_AT(written, "score", "13.33");
    EXPECT_AT(written, "tests.0.max_score", "10");
    EXPECT_AT(written, "tests.0.visibility", "after_published");
    EXPECT_AT(written, "tests.1.name", "add: sample");
    EXPECT_AT(written, "tests.1.visibility", "visible");
    EXPECT_AT(written, "tests.2.status", "failed");
    EXPECT_AT(written, "tests.2.visibility", "hidden");
    EXPECT_NOT_IN(written.out, "771");
    put("empty/notes.pdf", "");
    EXPECT_EXIT(1, "grade", "add", "empty", "--gradescope", "results.json");
    EXPECT_AT(TOOL("cat", "results.json"), "score", "0");
    EXPECT_IN(slurp("results.json"), "no file is called add.c");
}

TEST(a_bundle_grades_and_hints_and_holds_no_secret)
{
    make_course();
    put("cases/add/sample-2.in", "1 2\n");
    put("cases/add/sample-2.ans", "3\n");
    put("cases/add/sample-2.files/note.txt", "public");
    put("reference/add/right.c", format("/* hush */\n%s", SUM_IN_C));
    edit("config.yaml", "add: {file: add.c, groups: [",
         "add: {file: add.c, reference: reference/add/right.c, groups: [{name: hard, cases: "
         "hush-1, points: 5}, ");
    put("submissions/add/wrong_answer/product.c", "// Hint: add them\n/* hush */\n" MUL_IN_C);
    EXPECT_IN(EXPECT_EXIT(0, "bundle", "add,mul", "--out", "kit").err,
              "points also depend on secret cases");
    EXPECT_STATUS(TOOL("grep", "-rE", "hush|771", "kit"), 1);
    assert_string_equal(slurp("kit/cases/add/sample-2.files/note.txt"), "public");
    put("mine/add.c", MUL_IN_C);
    Result result = EXPECT_EXIT(1, "grade", "-C", "kit", "add", "--one-student", "mine", "--json");
    EXPECT_AT(result, "secret_points", "15");
    EXPECT_AT(result, "submissions.0.hint", "add them");
    EXPECT_EXIT(0, "bundle", "mul", "--out", "kit.zip");
    EXPECT_IN(slurp("kit.zip"), "PK");
}

TEST(a_bundle_refuses_to_give_the_reference_away)
{
    make_course();
    put("reference/both.c", SUM_IN_C);
    edit("config.yaml", "add: {", "add: {reference: reference/both.c, checker: reference/both.c, ");
    EXPECT_IN(EXPECT_EXIT(2, "bundle", "add", "--out", "kit").err, "a part of the reference");
    assert_false(path_exists("kit"));
}
