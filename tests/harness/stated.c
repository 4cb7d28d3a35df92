#include "harness/stated.h"

#include "harness/described.h"
#include "harness/harness.h"

const char *made_up_text(MadeUp parts)
{
    AUTO(Buf) text = {0};
    Str rest = str(parts.constraints), line;

    buf_printf(&text, "## Problem Statement\n\n%s\n\n", parts.story ? parts.story : "Solve it.");
    if (parts.constraints)
        buf_append(&text, str("## Constraints\n\n"));
    while (str_split(&rest, '\n', &line))
        buf_printf(&text, "- %.*s\n", STR_ARGS(line));
    buf_append(&text, str("\n## Input\n\n"));
    if (parts.format)
        buf_printf(&text, "The input has the following format:\n\n```\n%.*s\n```\n\n",
                   STR_ARGS(str_trim(str(parts.format))));
    buf_printf(&text, "%s\n\n## Output\n\nPrint the answer.\n\n", parts.input ? parts.input : "");
    if (parts.sample)
        buf_printf(&text,
                   "## Sample Input 1\n\n```\n%.*s\n```\n\n## Sample Output 1\n\n```\n0\n```\n",
                   STR_ARGS(str_trim(str(parts.sample))));
    return format("%s", buf_text(&text));
}

static bool read_text(const char *text, Statement *statement, Error *err)
{
    return statement_read(&(StatementFile){.name = "statement.md", .bytes = str(text)},
                          test_arena(), statement, err);
}

const Statement *stated(const char *text)
{
    Statement *statement = arena_allocate(test_arena(), 1, sizeof *statement);
    Error err;

    EXPECT_OK(read_text(text, statement, &err));
    return statement;
}

const char *stated_refusal(const char *text)
{
    Statement statement;
    Error err;

    EXPECT(!read_text(text, &statement, &err), "it is read as:\n%s", statement.description);
    return format("%s", err.message);
}

const char *stated_rules(const Statement *statement)
{
    AUTO(Buf) rules = {0};
    Str rest = str(strstr(statement->description, "\nwhere\n") + strlen("\nwhere\n")), line;

    while (str_split(&rest, '\n', &line)) {
        AUTO(Text) rule = str_copy(line);
        char *comment = strstr(rule, "  # ");
        if (comment)
            *comment = '\0';
        buf_printf(&rules, "%.*s\n", STR_ARGS(str_trim(str(rule))));
    }
    return format("%s", buf_text(&rules));
}

bool stated_has_rule(const Statement *statement, const char *rule)
{
    return strstr(format("\n%s", stated_rules(statement)), format("\n%s\n", rule)) != NULL;
}

const char *stated_unread(const Statement *statement)
{
    AUTO(Text) lines = strings_join(&statement->unread, "\n");

    return format("%s", lines);
}

bool stated_accepts(const Statement *statement, const char *input)
{
    return accepts(plan_of(statement->description), input);
}
