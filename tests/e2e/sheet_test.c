/* No mark in a sheet is lost, and none goes to the wrong row or column. Ann earns 10 of 10 in each
 * problem, and Bob 0. */
#include "harness/harness.h"

#include <unistd.h>

#define MOODLE \
    "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed\n"
#define CANVAS(titles, points) \
    "Student,ID,SIS User ID,SIS Login ID,Section," titles "\n  Points Possible,,,,," points "\n"

static const char *const FROM_MOODLE[] = {"Ann Lee_101_assignsubmission_file/a.c",
                                          "Bob Ray_102_assignsubmission_file/a.c"};
static const char *const FROM_CANVAS[] = {"leeann_101_5001_a.c", "raybob_102_5002_a.c"};

static void make_class(const char *const files[2])
{
    put("config.yaml", "problems:\n  add: {groups: [{name: all, cases: \"*\", points: 10}]}\n"
                       "  plus: {groups: [{name: all, cases: \"*\", points: 10}]}\n"
                       "  \"7\": {}\n");
    for (int i = 0; i < 2; i++) {
        put(format("cases/%s/1.in", i ? "plus" : "add"), "1 2\n");
        put(format("cases/%s/1.ans", i ? "plus" : "add"), "3\n");
    }
    put(format("class/%s", files[0]), SUM_IN_C);
    put(format("class/%s", files[1]), "int puts(const char *); int main(void) { puts(\"4\"); }");
}

/* [OLD|NEW] stands for a cell that changes. */
static const char *version(const char *marked, bool is_new)
{
    AUTO(Buf) text = {0};

    for (bool is_hidden = false; *marked; marked++) {
        if (strchr("[|]", *marked))
            is_hidden = *marked == (is_new ? '[' : '|');
        else if (!is_hidden)
            buf_push(&text, *marked);
    }
    return format("%s", buf_text(&text));
}

#define FOLDERS(ann, bob) ((const char *const[]){ann "/a.c", bob "/a.c"})

typedef struct {
    const char *name;
    const char *const *files;
    const char *problems, *option, *sheet, *said;
} Filling;

static Result fill(const Filling *row, int status)
{
    make_class(row->files);
    put("sheet.csv", version(row->sheet, false));
    Result result = EXPECT_EXIT(status, "grade", row->problems, "class", "--sheet", "sheet.csv",
                                "--csv", "out.csv", row->option);
    EXPECT_IN(result.err, row->said);
    return result;
}

static const Filling FILLED[] = {
    {"a mark is kept", FROM_MOODLE, "add", NULL,
     MOODLE
     "Participant 101,Ann Lee,a@x,,8.50,10.00,Yes\nParticipant 102,Bob Ray,b@x,,[|0],10.00,Yes\n",
     "--overwrite replaces them: Ann Lee (101) has 8.50 and would get 10"},
    {"so is a zero, and a word", FROM_MOODLE, "add", NULL,
     MOODLE "Participant 101,Ann Lee,a@x,,0,10,Yes\nParticipant 102,Bob Ray,b@x,,ill,10,Yes\n",
     "Ann Lee (101) has 0 and would get 10; Bob Ray (102) has ill"},
    {"an equal mark keeps its form", FROM_MOODLE, "add", NULL,
     MOODLE "Participant 101,Ann Lee,a@x,,10.00,10.00,Yes\n", "the same: Ann Lee (101) has 10.00"},
    {"unless it is to be replaced", FROM_MOODLE, "add", "--overwrite",
     MOODLE
     "Participant 101,Ann Lee,a@x,,[8.50|10],10.00,Yes\nParticipant 103,Cy,c@x,,7,10.00,Yes\n",
     "replaced: Ann Lee (101) had 8.50 and gets 10"},
    {"a locked grade stays", FROM_MOODLE, "add", "--overwrite",
     MOODLE "Participant 101,Ann Lee,a@x,,,10,No\nParticipant 102,Bob Ray,b@x,,3,10,No\n",
     "locked or excused, and stay so: Ann Lee (101) would get 10; Bob Ray"},
    {"a locked grade in German, behind a workflow", FROM_MOODLE, "add", NULL,
     "ID;Name;Status;Bewertung;Bestwertung;Workflow;Änderbar\nTeilnehmer/in101;Ann "
     "Lee;;;10,00;Freigegeben;Nein\nTeilnehmer/in102;Bob Ray;;[|0];10,00;Offen;Ja\n",
     "stay so: Ann Lee (101)"},
    {"a column that the teacher added", FROM_MOODLE, "add", NULL,
     "Identifier,Full name,Status,Grade,Maximum Grade,Changed,Feedback comments,Week\nParticipant "
     "101,Ann Lee,,[|10],10,Yes,,3\n",
     "in \"Grade\""},
    {"an id under another name", FROM_MOODLE, "add", NULL,
     MOODLE "Participant 101,Ann Lee-Fox,a@x,,[|10],10,Yes\nParticipant 102,Cy,c@x,,,10,Yes\n",
     "other names, so they get no mark: Bob Ray (102)"},
    {"a namesake with another id", FROM_MOODLE, "add", NULL,
     MOODLE "Participant 101,Ann Lee,a@x,,[|10],10,Yes\nParticipant 7,Bob Ray,b@x,,,10,Yes\n",
     "have no row: Bob Ray (102)"},
    {"blind marking",
     FOLDERS("Participant_101_assignsubmission_file", "Participant_102_assignsubmission_file"),
     "add", NULL,
     "Identifier,Status,Grade,Maximum Grade,Changed\nParticipant 101,Submitted,[|10],10,Yes\n",
     "have no row: Participant (102)"},
    {"namesakes among folders", FOLDERS("Ann Lee", "Bob"), "add", NULL,
     MOODLE "Participant 1,Bob,b@x,,,10,Yes\nParticipant 2,BOB,c@x,,,10,Yes\nParticipant 3,\"LEE, "
            "Ann\",a@x,,[|10],10,Yes\n",
     "a namesake, and get no mark: Bob"},
    {"logins with the same words", FOLDERS("ann.lee", "bob"), "add", NULL,
     CANVAS("Add (5)", "10") "One,1,,ann.lee,A,[|10]\nTwo,2,,lee.ann,A,\nThree,3,,bob,A,[|0]\n",
     "as they were: Two (2)"},
    {"a section is no team", FOLDERS("A", "B"), "add", NULL,
     CANVAS("Add (5)", "10") "One,1,,,A,\nTwo,2,,,A,\n", "a namesake, and get no mark: A"},
    {"Moodle's ids are not Canvas's", FROM_MOODLE, "add", NULL,
     CANVAS("Add (5)", "10") "\"Lee, Ann\",102,,,A,[|10]\n\"Ray, Bob\",101,,,A,[|0]\n", "Add (5)"},
    {"a login is not a download's name", FROM_CANVAS, "add", NULL,
     CANVAS("Add (5)", "10") "\"Lee, Ann\",101,,leeann2,A,[|10]\n\"Lee, Ann\",7,,leeann,A,\n",
     "as they were: Lee, Ann (7)"},
    {"nothing to grade is named",
     (const char *const[]){"leeann_101_5001_a.c", "raybob_102_5002_a.pdf"}, "add", NULL,
     CANVAS("Add (5)", "10") "Ann,101,,,A,[|10]\nBob,102,,,A,[|0]\n",
     "which counts as 0: Bob (102)"},
    {"each problem's column keeps its own", FROM_CANVAS, "add,plus", NULL,
     CANVAS("Add (5),Plus (6)", "10,20") "Ann,101,,,A,9,[|20]\nBob,102,,,A,[|0],1\n",
     "Ann (101) in Add (5) has 9 and would get 10; Bob (102) in Plus (6) has 1"},
    {"the excused stay so", FROM_CANVAS, "add", "--overwrite",
     CANVAS("Lab (5)", "10") "Ann,101,,,A,EX\nBob,102,,,A,N/A\n", "stay so: Ann (101)"},
    {"a named column may have marks", FROM_CANVAS, "add", "--column=lab 1",
     CANVAS("Lab 2 (1),Lab 1 (5)", "10,10") "Ann,101,,,A,,4\nBob,102,,,A,,[|0]\n", "has 4"},
    {"the points were sorted to the end", FROM_CANVAS, "add", NULL,
     "Student,ID,Add (5)\nAnn,101,[|50]\nPoints Possible,,50\n", "scaled"},
};

TABLE(a_sheet_is_filled, FILLED)
{
    fill(row, 1);
    assert_string_equal(slurp("out.csv"), version(row->sheet, true));
}

static const Filling REFUSED[] = {
    {"the only assignment has marks", FROM_CANVAS, "add", NULL,
     CANVAS("Quiz (5)", "10") "Ann,101,,,A,\nCy,103,,,A,4\n", "\"Quiz (5)\" has marks in it"},
    {"even to overwrite", FROM_CANVAS, "add", "--overwrite",
     CANVAS("Quiz (5)", "10") "Ann,101,,,A,4\n", "name it with --column"},
    {"a title with the name in it has marks", FROM_CANVAS, "add", NULL,
     CANVAS("Quiz on add (5),Lab (6)", "10,10") "Ann,101,,,A,4,\n", "has marks in it"},
    {"the only assignment is one problem's", FROM_CANVAS, "add,plus", NULL,
     CANVAS("Add (5)", "10") "Ann,101,,,A,\n", "say with --column"},
    {"an assignment's id is no title", FROM_CANVAS, "7", NULL,
     CANVAS("Quiz (7),Lab (8)", "10,10") "Ann,101,,,A,,\n", "say with --column"},
    {"nor a part of one", FROM_CANVAS, "add", "--column=lab 1",
     CANVAS("Lab 2 (1),Quiz (5)", "10,10") "Ann,101,,,A,,\n", "say with --column"},
    {"a maximum that may be a thousand", FROM_CANVAS, "add", NULL,
     CANVAS("Add (5)", "\"1,000\"") "Ann,101,,,A,\n", "write it with neither"},
    {"the same class in another assignment", FROM_MOODLE, "add", NULL,
     MOODLE "Participant 201,Ann Lee,a@x,,,10,Yes\nParticipant 202,Bob Ray,b@x,,,10,Yes\n",
     "another assignment's"},
    {"the ids are swapped",
     FOLDERS("Ann Lee_1_assignsubmission_file", "Bob Lee_2_assignsubmission_file"), "add", NULL,
     MOODLE "Participant 2,Ann Lee,a@x,,,10,Yes\nParticipant 1,Bob Lee,b@x,,,10,Yes\n",
     "another assignment's"},
    {"two columns disagree", FOLDERS("11", "12"), "add", NULL,
     CANVAS("Add (5)", "10") "Ann,11,12,,A,\nBob,12,11,,A,\n", "\"ID\" and \"SIS User ID\""},
    {"a scale", FROM_MOODLE, "add", NULL,
     "Identifier,Full name,Marker,Room,Status,Grade,Scale\nParticipant 101,Ann "
     "Lee,,12,,,\"bad,good\"\n",
     "a scale cannot be filled in"},
    {"a maximum that was typed over", FROM_MOODLE, "add", NULL,
     MOODLE "Participant 101,Ann Lee,a@x,,,10,Yes\nParticipant 102,Bob Ray,b@x,,,#REF!,Yes\n",
     "has \"#REF!\" for Participant 102"},
    {"columns that were moved", FROM_CANVAS, "add", NULL, "Add (5),ID,Student\n,101,Ann\n",
     "not in the order"},
};

TABLE(a_doubtful_sheet_is_refused, REFUSED)
{
    fill(row, 2);
    assert_false(path_exists("out.csv"));
}

#define GRADE(problem, ...) "grade", problem, "class", __VA_ARGS__
#define TWO_COLUMNS CANVAS("Add (5),Plus (6)", "10,10") "Ann,101,,,A,,\nBob,102,,,A,,\n"

TEST(an_earlier_copy_is_replaced_only_if_nothing_is_lost)
{
    make_class(FROM_CANVAS);
    put("sheet.csv", TWO_COLUMNS);
    EXPECT_EXIT(1, GRADE("add", "--sheet", "sheet.csv", "--csv", "out.csv"));
    put(format("class/%s", FROM_CANVAS[1]), SUM_IN_C);
    EXPECT_EXIT(0, GRADE("add", "--sheet", "sheet.csv", "--csv", "out.csv"));
    EXPECT_IN(slurp("out.csv"), "Bob,102,,,A,10,\n");
    EXPECT_IN(EXPECT_EXIT(2, GRADE("plus", "--sheet", "sheet.csv", "--csv", "out.csv")).err,
              "out.csv has \"10\" for Ann under \"Add (5)\", which would be lost");

    edit("out.csv", "Bob,102,,,A,10", "Bob,102,,,A,6");
    EXPECT_IN(EXPECT_EXIT(2, GRADE("add", "--sheet", "sheet.csv", "--csv", "out.csv")).err,
              "has \"6\" for Bob");
    EXPECT_EXIT(0, GRADE("add", "--sheet", "out.csv", "--csv", "out.csv"));
    EXPECT_EXIT(2, GRADE("add", "--sheet", "sheet.csv", "--csv", "out.csv"));
    EXPECT_EXIT(0, GRADE("plus", "--sheet", "out.csv", "--csv", "out.csv"));
    EXPECT_IN(slurp("out.csv"), "Bob,102,,,A,6,10\n");
    EXPECT_EXIT(0, GRADE("add", "--sheet", "sheet.csv", "--csv", "out.csv", "--overwrite"));
    EXPECT_IN(slurp("out.csv"), "Bob,102,,,A,10,\n");
}

TEST(merge_keeps_marks_too)
{
    make_class(FROM_CANVAS);
    put("sheet.csv", CANVAS("Add (5)", "10") "Ann,101,,,A,7\nBob,102,,,A,\n");
    EXPECT_EXIT(1, GRADE("add", "--shard", "1/1", "--out", "1.json"));
    EXPECT_IN(EXPECT_EXIT(1, "merge", "1.json", "--sheet", "sheet.csv", "--csv", "a.csv").err,
              "has 7");
    EXPECT_IN(slurp("a.csv"), "Ann,101,,,A,7\nBob,102,,,A,0\n");
    EXPECT_EXIT(1, "merge", "1.json", "--sheet", "sheet.csv", "--csv", "b.csv", "--overwrite");
    EXPECT_IN(slurp("b.csv"), "Ann,101,,,A,10\n");
    EXPECT_IN(EXPECT_EXIT(2, "merge", "1.json", "--out", "1.json").err, "would replace 1.json");
}

static const struct {
    const char *name, *words[4], *said;
} LOSSES[] = {
    {"--sheet is forgotten", {"--csv", "sheet.csv"}, "is a Moodle or Canvas sheet"},
    {"a page over the sheet", {"--html", "sheet.csv"}, "is a Moodle or Canvas sheet"},
    {"two reports with one name", {"--out", "r", "--junit", "./r"}, "two reports"},
    {"a link to a source", {"--csv", "link.csv"}, "would replace link.csv"},
    {"a case's other files", {"--out", "cases/add/1.args"}, "would replace cases/add/1.args"},
    {"one student over the class", {"--csv", "all.csv", "--student", "101"}, "all of all.csv"},
    {"marks from some cases", {"--csv", "all.csv", "--case", "1"}, "--case leaves out"},
    {"marks from a run that stops early",
     {"--feedback", "notes", "--fail-fast"},
     "--fail-fast leaves out"},
    {"a student in two downloads", {"late", "--csv", "all.csv"}, "both handed in as 102"},
};

TABLE(a_report_is_refused_and_nothing_changes, LOSSES)
{
    make_class(FROM_CANVAS);
    put("sheet.csv", TWO_COLUMNS);
    put("all.csv", "name,id,score\nleeann,101,10\nraybob,102,4\n");
    put("cases/add/1.args", "x\n");
    put("late/raybob_LATE_102_5009_a.c", SUM_IN_C);
    assert_int_equal(symlink(format("class/%s", FROM_CANVAS[0]), "link.csv"), 0);
    const char *before = fingerprint(".");
    EXPECT_IN(
        EXPECT_EXIT(2, GRADE("add", row->words[0], row->words[1], row->words[2], row->words[3]))
            .err,
        row->said);
    assert_string_equal(fingerprint("."), before);
}

TEST(shards_that_left_cases_out_give_no_marks)
{
    make_class(FROM_CANVAS);
    EXPECT_EXIT(1, GRADE("add", "--fail-fast", "--shard", "1/1", "--out", "1.json"));
    EXPECT_EXIT(1, "merge", "1.json", "--html", "r.html");
    EXPECT_IN(EXPECT_EXIT(2, "merge", "1.json", "--csv", "m.csv").err, "give no marks");
}

TEST(a_note_replaces_no_file_but_a_note)
{
    make_class(FOLDERS("ann", "bob"));
    put("class/ann/feedback.txt", "Well done.\n");
    EXPECT_EXIT(1, GRADE("add", "--feedback", "class"));
    assert_string_equal(slurp("class/ann/feedback.txt"), "Well done.\n");
    EXPECT_IN(slurp("class/ann/feedback-add.txt"), "Accepted");
}

TEST(no_mark_is_given_while_an_ungraded_program_might_be_better)
{
    make_class(FROM_MOODLE);
    for (int i = 0; i < 10; i++)
        put(format("class/Bob Ray_102_assignsubmission_file/draft%d.c", i),
            i == 9 ? SUM_IN_C : "int main(void) { return 0; }");
    put("sheet.csv", MOODLE "Participant 102,Bob Ray,b@x,,,10,Yes\n");
    EXPECT_IN(EXPECT_EXIT(3, GRADE("add", "--sheet", "sheet.csv", "--csv", "out.csv")).err,
              "gets no mark: only 10 programs are graded, and not draft9.c");
    assert_string_equal(slurp("out.csv"), slurp("sheet.csv"));
}

TEST(a_gradebook_of_numbered_students_is_no_worksheet)
{
    make_sum("");
    put("class/Student 1_101_assignsubmission_file/a.c", SUM_IN_C);
    put("class/Student 2_102_assignsubmission_file/a.c", "int main(void) {}\n");
    for (int run = 0; run < 2; run++)
        EXPECT_EXIT(1, "grade", "sum", "class", "--csv", "marks.csv");
}
