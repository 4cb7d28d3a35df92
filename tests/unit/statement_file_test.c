/* Statements that keep a part of themselves in the files beside them. */
#include "harness/harness.h"

#include "statement/reading/file.h"

#define TASK                                                             \
    "## @{keyword.statement}\n@{lang.en}\nCount owls.\n@{lang.ja}\n梟 " \
    "@{param.OTHER}\n@{lang.end}\n"                                      \
    "## @{keyword.constraints}\n- $1 \\le N \\le @{param.N_MAX}$\n"      \
    "## @{keyword.input}\n~~~\n$N$\n~~~\n@{example.example_00}\n"

static Statement read_file(const char *path)
{
    StatementFile file = {0};
    Statement statement;
    Error err;

    EXPECT_OK(statement_file_load(path, test_arena(), &file, &err));
    EXPECT_OK(statement_read(&file, test_arena(), &statement, &err));
    return statement;
}

TEST(fills_a_template_from_its_folder)
{
    put("owls/task.md", TASK);
    put("owls/info.toml",
        "timelimit = 2.5\r\n[[tests]]\r\nN_MAX = 1\r\n[params]\r\n  N_MAX = 7_000 # owls\r\n");
    put("owls/gen/example_00.in", "3\n");
    Statement statement = read_file("owls/task.md");

    EXPECT_IN(statement.description, "1 <= N <= 7000 ");
    assert_int_equal(statement.unread.count, 0);
    assert_true(statement.page.time_limit == 2.5);
    assert_string_equal(statement.page.samples.items[0].input, "3\n");
}

TEST(refuses_a_parameter_with_no_value)
{
    Error err;

    put("task.md", TASK);
    assert_false(statement_file_load("task.md", test_arena(), &(StatementFile){0}, &err));
    EXPECT_IN(err.message, "task.md: @{param.N_MAX} has no number in an info.toml");
}

TEST(reads_named_samples_only_in_its_folder)
{
    put("owls/p.tex",
        "\\begin{problem}{Owls}{}{}{}{}\n\\InputFile\nThe only line has an integer $n$ ($1 \\le n "
        "\\le "
        "9$).\n\\Examples\n\\exmpfile{t/1}{t/1.a}%\n\\exmpfile{../2}{../2.a}%\n\\end{problem}\n");
    put("owls/t/1", "3\n");
    put("owls/t/1.a", "6\n");
    put("2", "4\n");
    Statement statement = read_file("owls/p.tex");

    assert_int_equal(statement.page.samples.count, 1);
    assert_string_equal(statement.page.samples.items[0].output, "6\n");
}
