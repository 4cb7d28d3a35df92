/* What a killed run, a damaged cache or an odd name must not cost. */
#include "harness/harness.h"
#include "harness/zip.h"

static const struct {
    const char *name, *damage;
} DAMAGES[] = {
    {"cut short", "truncate -s 5000 cache/entries-*/*/program/program"},
    {"zeroed", "dd if=/dev/zero of=$(echo cache/entries-*/*/program/program) bs=4096 seek=1 "
               "count=99 conv=notrunc"},
    {"gone", "rm cache/entries-*/*/program/program"},
};

TABLE(a_damaged_build_is_made_again, DAMAGES)
{
    const Launch how = {.environment = {"GAUNTLET_CACHE=cache"}};

    make_sum("");
    put("a.c", SUM_IN_C);
    EXPECT_STATUS(GAUNTLET_AS(how, "grade", "sum", "a.c"), 0);
    EXPECT_STATUS(TOOL("sh", "-c", format("chmod -R u+w cache && %s", row->damage)), 0);
    EXPECT_STATUS(GAUNTLET_AS(how, "grade", "sum", "a.c"), 0);
}

TEST(a_commit_that_was_killed_does_not_block_the_retry)
{
    make_sum("");
    put("cases/add/1.in", "moved");
    put("reference/add/a.c", "the user's own");
    put(".gauntlet-draft-abcdef/moving", "add\ncases\nsubmissions\n");
    put(".gauntlet-draft-abcdef/cases/.keep", "");
    put(".gauntlet-draft-abcdef/submissions/add/a.c", "not yet moved");
    EXPECT_IN(EXPECT_EXIT(2, "new", "add").err, "reference/add exists already");
    TOOL("rm", "-r", "reference/add");
    EXPECT_EXIT(0, "new", "add");
    assert_false(path_exists("cases/add/1.in"));
    EXPECT_NOT_IN(TOOL("ls", "-a").out, "draft");
}

TEST(a_killed_reports_temporary_file_is_used_up)
{
    make_sum("");
    put("a.c", SUM_IN_C);
    put(".marks.csv.gauntlet.tmp", format("%5000s", "left"));
    EXPECT_EXIT(0, "grade", "sum", "a.c", "--csv", "marks.csv");
    EXPECT_NOT_IN(slurp("marks.csv"), "left");
    EXPECT_NOT_IN(TOOL("ls", "-a").out, ".tmp");
}

TEST(odd_names_get_plain_notes)
{
    make_sum("");
    put(format("class/%0230d_1_assignsubmission_file/a.c", 0), SUM_IN_C);
    put("class/B\x1b[2J\xE2\x80\xAEo_2_assignsubmission_file/a.c", SUM_IN_C);
    put(format("class/C%0220d_3_assignsubmission_file_a.c", 0), SUM_IN_C);
    EXPECT_EXIT(0, "grade", "sum", "class", "--feedback", "notes");
    const char *names = TOOL("find", "notes", "-type", "f").out;
    EXPECT_IN(names, "_1_assignsubmission_file/feedback.txt");
    EXPECT_IN(names, "notes/B_[2J_o_2_assignsubmission_file/feedback.txt");
    EXPECT_IN(names, "_3_assignsubmission_file_feedback.txt");
}

TEST(a_students_tar_file_is_opened)
{
    make_sum("");
    put("w\xC3\xB6rk/a.c", SUM_IN_C);
    EXPECT_STATUS(TOOL("tar", "-czf", "a.tar.gz", "w\xC3\xB6rk"), 0);
    ZIP("class.zip", {"Ann_1_assignsubmission_file/hw.tar.gz", .file = "a.tar.gz"},
        {"Bo_2_assignsubmission_file/hw.7z", .text = "damaged"});
    Result result = EXPECT_EXIT(1, "grade", "sum", "class.zip", "--json");
    EXPECT_AT(result, "submissions.0.verdict", "AC");
    EXPECT_IN(at(result, "submissions.1.message"), "hw.7z is refused");
}
