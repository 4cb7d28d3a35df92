/* Problems of one's own, and the bundled ones as users meet them. */
#include "harness/harness.h"

TEST(new_problem_works_at_once)
{
    EXPECT_EXIT(0, "new", "rooms");
    EXPECT_EXIT(0, "grade", "rooms", "submissions/rooms/accepted");
    EXPECT_EXIT(0, "gen", "--check");
    EXPECT_EXIT(0, "verify");
    Result result =
        EXPECT_EXIT(1, "stress", "rooms", "submissions/rooms/wrong_answer/diagonals.c", "--json");
    EXPECT_IN(at(result, "input"), "2 2\n");
    EXPECT_AT(result, "diagnosis", "diagonals");
    const char *before = fingerprint(".");
    EXPECT_IN(EXPECT_EXIT(2, "new", "rooms").err, "a problem called rooms already");
    EXPECT_IN(EXPECT_EXIT(2, "new", "../x").err, "cannot be a problem's name");
    EXPECT_IN(EXPECT_EXIT(2, "new", "x", "--from", "dors").err, "the nearest is doors");
    assert_string_equal(fingerprint("."), before);
    assert_string_equal(TOOL("ls", "-A").out, "cases\nconfig.yaml\nreference\nsubmissions\n");
}

static const struct {
    const char *name, *before, *after;
} CONFIGS[] = {
    {"comments and a later key",
     "# Mine.\nproblems:\n    sum:   # four spaces\n        time_limit: 2s\n",
     "\n# Flags.\nlanguages: {c: {time_factor: 2}}\n"},
    {"CRLF and no last newline", "\xEF\xBB\xBFproblems:\r\n  sum:\r\n    time_limit: 2s", ""},
    {"no problems yet", "format: 1\n", ""},
    {"empty", "", ""},
};

TABLE(new_keeps_the_rest_of_the_config, CONFIGS)
{
    put("config.yaml", format("%s%s", row->before, row->after));
    EXPECT_EXIT(0, "new", "rooms");
    assert_true(text_starts_with(slurp("config.yaml"), row->before) &&
                text_ends_with(slurp("config.yaml"), row->after));
    EXPECT_EXIT(0, "gen", "rooms", "--check");
}

TEST(new_fills_an_empty_mapping_and_refuses_a_full_one)
{
    put("config.yaml", "problems: {}\n");
    EXPECT_EXIT(0, "new", "rooms");
    put("other/config.yaml", "problems: {sum: {}}\n");
    EXPECT_IN(EXPECT_EXIT(2, "-C", "other", "new", "rooms").err, "one key a line");
    assert_string_equal(TOOL("ls", "-A", "other").out, "config.yaml\n");
}

static const struct {
    const char *name, *slip;
} BUNDLED[] = {
    {"doors", "or-keys"},
    {"vault-shortest", "e-closed"},
    {"vault-longest", "leaves-room-early"},
    {"hike-slopes", "two-arrows"},
    {"hike-dry", "one-corridor"},
};

TABLE(copy_of_a_bundled_problem_works, BUNDLED)
{
    EXPECT_EXIT(0, "-C", "my place", "new", "mine", "--from", row->name);
    EXPECT_AT(EXPECT_EXIT(0, "-C", "my place", "gen", "--json"), "problems.0.updated", "0");
    assert_string_equal(fingerprint("my place/cases/mine"),
                        fingerprint(repository(format("cases/%s", row->name))));
    assert_true(json_array_size(
                    value_at(EXPECT_EXIT(0, "-C", "my place", "show", "mine", "sample-1", "--json"),
                             "route.steps")) > 6);
    Result result = EXPECT_EXIT(1, "-C", "my place", "stress", "mine",
                                format("my place/submissions/mine/wrong_answer/%s.c", row->slip),
                                "--seed", "1", "--shrink-time", "1s", "--no-diagnosis", "--json");
    assert_true(strlen(at(result, "input")) <= MIN(strlen(at(result, "original")), 80));
}

TEST(hike_input_from_windows_is_solved)
{
    AUTO(Text) saved = text_replace(slurp(repository("cases/hike-dry/sample-1.in")), "\n", "\r\n");

    put("input.txt", saved);
    assert_string_equal(
        EXPECT_EXIT(0, "-C", repository(""), "solve", "hike-slopes", "input.txt").out, "94\n");
    assert_string_equal(EXPECT_EXIT(0, "-C", repository(""), "solve", "hike-dry", "input.txt").out,
                        "154\n");
}

TEST(cases_are_graded_without_a_workspace)
{
    put("config.yaml", "some other: tool's file\n");
    put("tests/a.in", "1 2\r\n");
    put("tests/a.ans", "3\r\n");
    put("tests/b.in", "2 2");
    put("tests/b.out", "4.001");
    put("my.c", SUM_IN_C);
    EXPECT_AT(EXPECT_EXIT(1, "grade", "--cases", "tests", "my.c", "--json"), "submissions.0.passed",
              "1");
    EXPECT_EXIT(0, "grade", "--cases", "tests", "my.c", "--tolerance", "0.01");
}

TEST(plain_generator_gets_its_arguments_and_a_seed)
{
    put("config.yaml",
        "problems:\n  echo:\n    generator: gen.c\n    reference: ref.c\n    tests:\n      - "
        "{name: a, args: [-n, 5]}\n"
        "      - {name: b, family: tree, size: 7, args: [\"--seed={seed}\", \"{size}\"]}\n");
    put("gen.c", "#include <stdio.h>\nint main(int n, char **w) { for (int i = 1; i < n; i++) "
                 "printf(\"%s|\", w[i]); }");
    put("ref.c", "int main() {}");
    EXPECT_EXIT(0, "gen");
    const char *seed =
        strstr(slurp("cases/echo/manifest.jsonl"), "\"seed\": ") + strlen("\"seed\": ");
    assert_string_equal(slurp("cases/echo/a-001.in"), format("-n|5|%ld|", strtol(seed, NULL, 10)));
    assert_true(text_starts_with(slurp("cases/echo/b-001.in"), "tree|--seed=") &&
                text_ends_with(slurp("cases/echo/b-001.in"), "|7|"));
}

/* The page's blocks are files, where the line above one is "`NAME`:", and else sessions. In a
 * session each command must print the lines below it, with "..." standing for any text. */
static void expect_output(const char *command, Result result, Str *block)
{
    const char *at = format("%s%s", result.out, result.err);

    EXPECT(result.status <= 1, "%s: exit status %d\n%s", command, result.status, at);
    for (Str line; block->length && block->data[0] != '$' && str_split(block, '\n', &line);) {
        for (const char *piece = format("%.*s", STR_ARGS(line)); *piece;) {
            const char *gap = strstr(piece, "..."),
                       *part =
                           format("%.*s", (int)(gap ? gap - piece : (long)strlen(piece)), piece);
            EXPECT_IN(at, part);
            at = strstr(at, part) + strlen(part);
            piece += strlen(part) + (gap ? 3 : 0);
        }
    }
}

TEST(tutorial_runs_as_written)
{
    Str page = str(slurp(repository("docs/tutorial.md"))), line, label = {0};
    int commands = 0;

    need("python3");
    while (str_split(&page, '\n', &line)) {
        if (!str_take_prefix(&line, "```")) {
            label = line.length ? line : label;
            continue;
        }
        Str block = str_head(page, (size_t)(strstr(page.data, "```") - page.data)), name = {0};
        page = str_skip(page, block.length + strlen("```\n"));
        if (!str_is(line, "console")) {
            assert_true(str_take_prefix(&label, "`") && str_split(&label, '`', &name));
            put_bytes(format("%.*s", STR_ARGS(name)), block);
            continue;
        }
        for (; str_split(&block, '\n', &line); commands++) {
            const char *command = format("%.*s", STR_ARGS(str_skip(line, strlen("$ "))));
            expect_output(command, TOOL("sh", "-c", command), &block);
        }
    }
    assert_true(commands >= 5);
}
