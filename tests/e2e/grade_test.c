/* The command line, and how `grade` orders, skips and reports. */
#include "harness/harness.h"

static const struct {
    const char *name, *words[5], *message;
} MISUSES[] = {
    {"no command", {NULL}, "usage: gauntlet COMMAND"},
    {"unknown command", {"grad"}, "the nearest is grade"},
    {"unknown option", {"grade", "--fail-fsat"}, "the nearest is --fail-fast"},
    {"abbreviated option", {"grade", "sum", "--fail"}, "unknown option --fail"},
    {"another command's option", {"grade", "sum", "--save"}, "grade has no option --save"},
    {"no jobs", {"grade", "sum", "-j0"}, "-j takes a whole number above 0"},
    {"no value", {"grade", "sum", "-j"}, "-j needs a value"},
    {"too few operands", {"show", "sum"}, "usage: gauntlet show PROBLEM CASE"},
    {"unknown problem", {"grade", "sun", "a.c"}, "no problem \"sun\"; the nearest is sum"},
    {"missing file", {"grade", "sum", "b.c"}, "cannot read b.c: No such file"},
    {"unknown language", {"grade", "sum", "config.yaml"}, "config.yaml is no source file"},
    {"folder without programs", {"grade", "sum", "cases"}, "cases holds no source file"},
    {"missing workspace", {"-C", "nowhere", "grade", "sum"}, "nowhere/config.yaml"},
    {"unknown case", {"grade", "sum", "a.c", "--case", "9"}, "cases/sum has no case 9"},
    {"no cases", {"grade", "empty", "a.c"}, "cases/empty has no cases"},
    {"no reference", {"solve", "sum", "1"}, "sum has no reference"},
    {"no generator", {"stress", "sum", "a.c"}, "sum has no "},
    {"a seed for the stored set", {"gen", "--seed", "1"}, "--seed needs --out"},
};

TABLE(misuse_exits_with_2, MISUSES)
{
    const char *const *words = row->words;

    make_sum("  empty:\n");
    put("a.c", SUM_IN_C);
    const char *before = fingerprint(".");
    Result result = EXPECT_EXIT(2, words[0], words[1], words[2], words[3], words[4]);
    EXPECT_IN(result.err, row->message);
    assert_string_equal(result.out, "");
    assert_string_equal(fingerprint("."), before);
}

TEST(help_and_version_need_no_workspace)
{
    EXPECT_IN(EXPECT_EXIT(0, "--help").out, "stress PROBLEM [FILE...]");
    EXPECT_IN(EXPECT_EXIT(0, "stress", "x", "--help").out, "--count N");
    EXPECT_IN(EXPECT_EXIT(0, "--version").out, "gauntlet " GAUNTLET_VERSION);
    EXPECT_IN(at(EXPECT_EXIT(2, "verify", "--json"), "error"), "no config.yaml here or above");
}

TEST(workspace_is_found_and_operands_are_relative_to_here)
{
    make_sum("");
    put("deep/er/a.c", SUM_IN_C);
    EXPECT_STATUS(GAUNTLET_AS((Launch){.folder = "deep/er"}, "grade", "sum", "a.c"), 0);
    EXPECT_STATUS(GAUNTLET_AS((Launch){.folder = "deep"}, "--json", "-j", "1", "grade", "sum",
                              "er/a.c", "-C", ".."),
                  0);
}

TEST(json_has_the_promised_fields)
{
    static const char *const fields[][2] = {{"format", "1"},
                                            {"problem", "sum"},
                                            {"submissions.0.path", "submissions/sum/a.c"},
                                            {"submissions.0.student", "null"},
                                            {"submissions.0.language", "c"},
                                            {"submissions.0.verdict", "WA"},
                                            {"submissions.0.passed", "1"},
                                            {"submissions.0.total", "2"},
                                            {"submissions.0.score", "0"},
                                            {"submissions.0.diagnosis", "null"},
                                            {"submissions.0.message", "expected 5, printed 4"},
                                            {"submissions.0.cases.0.name", "sample-1"},
                                            {"submissions.0.cases.0.verdict", "WA"},
                                            {"submissions.0.cases.1.verdict", "AC"}};

    make_sum("");
    put("cases/sum/sample-1.in", "2 2\n");
    put("cases/sum/sample-1.out", "5\n");
    put("submissions/sum/a.c", SUM_IN_C);
    Result result = EXPECT_EXIT(1, "grade", "sum", "--json");
    for (size_t i = 0; i < COUNT(fields); i++)
        EXPECT_AT(result, fields[i][0], fields[i][1]);
    assert_true(number_at(result, "submissions.0.cases.0.cpu_ms") > 0 &&
                number_at(result, "submissions.0.cases.0.wall_ms") > 0 &&
                number_at(result, "submissions.0.cases.0.memory_kib") > 100);
}

static const struct {
    const char *name, *option, *verdicts;
} SKIP_RULES[] = {
    {"by default", "--json", "AC WA TLE RE TLE TLE SK SK SK "},
    {"with --all", "--all", "AC WA TLE RE TLE TLE AC TLE WA "},
    {"with --fail-fast", "--fail-fast", "AC WA SK SK SK SK SK SK SK "},
};

TABLE(verdicts_do_not_depend_on_j, SKIP_RULES)
{
    static const char *const jobs[] = {"-j1", "-j9"};

    make_sum("    time_limit: 40ms\n");
    for (int i = 0; i < 9; i++) {
        put(format("cases/sum/%d.in", i + 1), format("%c\n", "3wtrtt3tw"[i]));
        put(format("cases/sum/%d.ans", i + 1), "3\n");
    }
    put("a.c", "#include <stdio.h>\n#include <unistd.h>\nint main() { volatile int c = getchar(); "
               "while (c == 't');\n"
               "if (c == 'w') usleep(80000); putchar(c); return c == 'r'; }");
    for (size_t i = 0; i < COUNT(jobs); i++) {
        Result result = EXPECT_EXIT(1, "grade", "sum", "a.c", jobs[i], row->option, "--json");
        const char *verdicts = "";
        for (int j = 0; j < 9; j++)
            verdicts =
                format("%s%s ", verdicts, at(result, format("submissions.0.cases.%d.verdict", j)));
        assert_string_equal(verdicts, row->verdicts);
        EXPECT_AT(result, "submissions.0.verdict", "WA");
        EXPECT_AT(result, "submissions.0.failure.case", "2");
    }
}

TEST(cache_goes_by_content_and_flags)
{
    static const char program[] =
        "#include <stdio.h>\n#ifndef N\n#define N %d\n#endif\nint main() { printf(\"%%d\", N); }";
    Launch how = {.environment = {"GAUNTLET_CACHE=cache"}};

    make_sum("");
    put("class/ann/main.c", format(program, 3));
    put("class/bob/main.c", format(program, 4));
    put("class/cy/copy.c", format(program, 3));
    for (int round = 0; round < 2; round++) {
        Result result = GAUNTLET_AS(how, "grade", "sum", "class", "--json");
        EXPECT_AT(result, "submissions.0.verdict", "AC");
        EXPECT_AT(result, "submissions.1.verdict", "WA");
        EXPECT_AT(result, "submissions.2.verdict", "AC");
        assert_int_equal(cached_builds("cache"), 2);
    }
    make_sum("languages: {c: {compile: [gcc, -DN=3, -o, program, \"{sources}\"]}}\n");
    EXPECT_STATUS(GAUNTLET_AS(how, "grade", "sum", "class"), 0);
}

TEST(a_failure_comes_with_a_command_that_repeats_it)
{
    make_sum("");
    put("cases/sum/it's 2.in", "2 2\n");
    put("cases/sum/it's 2.ans", "5\n");
    put("my $a.c", SUM_IN_C);
    Result result = EXPECT_EXIT(1, "grade", "sum", "my $a.c");
    EXPECT_IN(result.out,
              "Wrong answer: my $a.c on it's 2\n    expected 5, printed 4\n    input     2 2\n");
    const char *command = strstr(result.out, "gauntlet grade");
    assert_non_null(command);
    EXPECT_IN(
        EXPECT_STATUS(TOOL("sh", "-c", format("%.*s", (int)strcspn(command, "\n"), command)), 1)
            .out,
        " 0/1 ");
}

TEST(no_escape_sequence_of_a_program_or_a_name_gets_through)
{
    make_sum("");
    put("cases/sum/\033[1m.in", "\033]0;x\a\n");
    put("cases/sum/\033[1m.ans", "\033[3m 1\n");
    put("p/\033[2Jwrong\xFF.c",
        "#include <stdio.h>\nint main() { puts(\"\\033[31m\\xc2\\x9b \\r\\xff x\"); }");
    put("p/crash.c", "#include <stdio.h>\nint main() { fputs(\"\\033[31m\", stderr); return 1; }");
    put("p/broken.c", "#error \033[31m\n");
    put("p/\033[2J.txt", "");
    for (int json = 0; json < 2; json++) {
        Result result = EXPECT_EXIT(1, "grade", "sum", "p", json ? "--json" : "--all");
        assert_null(strpbrk(format("%s%s", result.out, result.err), "\033\r\a\x9B\xFF"));
        EXPECT_IN(result.out, json ? "\\u001B[31m" : "\\x1b[31m");
        assert_int_equal(result.json != NULL, json);
    }
}

TEST(a_terminal_gets_progress_and_colour)
{
    Launch terminal = {.terminal = true, .environment = {"TERM=xterm"}};

    make_sum("");
    put("a.c", SUM_IN_C);
    Result result = GAUNTLET_AS(terminal, "grade", "sum", "a.c");
    EXPECT_IN(result.out, "\rCompiling ");
    EXPECT_IN(result.out, "\033[32mAC\033[0m");
    terminal.environment[1] = "NO_COLOR=1";
    EXPECT_NOT_IN(GAUNTLET_AS(terminal, "grade", "sum", "a.c").out, "\033[0m");
}

static const struct {
    const char *name, *text;
} TYPED_MAPS[] = {
    {"clean", "1 5\nSaaAE\n"},
    {"CRLF and a byte order mark", "\xEF\xBB\xBF"
                                   "1 5\r\nSaaAE\r\n"},
    {"trailing spaces and blank lines", "1 5 \nSaaAE\t \n\n \n"},
    {"no last newline", "1 5\nSaaAE"},
};

TABLE(typed_map_works, TYPED_MAPS)
{
    Launch piped = {.input = row->text};

    put("map", row->text);
    assert_string_equal(
        EXPECT_STATUS(GAUNTLET_AS(piped, "-C", repository(""), "solve", "doors"), 0).out, "6\n");
    EXPECT_AT(
        EXPECT_STATUS(GAUNTLET_AS(piped, "-C", repository(""), "validate", "doors", "--json"), 0),
        "inputs.0.features.answer", "6");
    EXPECT_EXIT(row != TYPED_MAPS, "-C", repository(""), "validate", "doors", "map", "--strict");
    Result shown = EXPECT_EXIT(0, "-C", repository(""), "show", "doors", "map");
    EXPECT_IN(shown.out, "6 moves, 3 flips\n  moves  RLRRRR\n");
    EXPECT_IN(shown.out, "row 1, column 2: closes A");
}

TEST(invalid_map_is_placed)
{
    put("bad", "2 3\r\nS.E\r\n..\r\n");
    put("good", "1 2\nSE\n");
    Result result = EXPECT_EXIT(1, "-C", repository(""), "validate", "doors", "bad", "good");
    EXPECT_IN(result.out, "bad:3:3: ");
    EXPECT_IN(result.out, "good: valid");
    result = EXPECT_EXIT(1, "-C", repository(""), "solve", "doors", "bad");
    EXPECT_IN(result.err, "bad:3:3: ");
    assert_string_equal(result.out, "");
    EXPECT_IN(EXPECT_EXIT(2, "-C", repository(""), "show", "doors", "sample1").err,
              "the nearest case is sample-1");
}

TEST(show_draws_the_route)
{
    put("map", "3 3\nS..\n##.\nE..\n");
    Launch unicode = {.environment = {"LC_ALL=C.UTF-8"}}, ascii = {.environment = {"LC_ALL=C"}};
    EXPECT_IN(GAUNTLET_AS(unicode, "-C", repository(""), "show", "doors", "map").out,
              "  S───┐\n  # # │\n  E───┘\n");
    EXPECT_IN(GAUNTLET_AS(ascii, "-C", repository(""), "show", "doors", "map").out,
              "  S-*-*\n  # # *\n  E-*-*\n");
    EXPECT_AT(EXPECT_EXIT(0, "-C", repository(""), "show", "doors", "sample-2", "--json"),
              "route.steps.1.opens", "A");
}

TEST(slips_without_a_workspace_are_explained)
{
    put("tests/1.in", "1 2\n");
    put("tests/1.out", "3\n");
    put("tests/2.IN", "1 2\n");
    put("a.c", "#include \"debug.h\"\nint main() {}");
    Result result = EXPECT_EXIT(1, "grade", "--cases", "tests", "a.c");
    EXPECT_IN(result.err, "tests: in no case, and so not used: 2.IN");
    EXPECT_IN(result.out, "Name the header's folder with -I DIR");
    EXPECT_IN(EXPECT_EXIT(2, "grade", "--cases", "tests", "a").err, "cannot read a:");
}

/* It prints its input's length and the sum of its bytes, if its streams are as new. */
TEST(a_run_leaves_nothing_in_the_streams_of_the_next)
{
    static const int lengths[] = {900, 3, 20000, 5000, 1, 5000};

    put("a.c",
        "#include <fcntl.h>\n#include <stdio.h>\n#include <sys/mman.h>\n#include <unistd.h>\n"
        "int main(void) { long n = 0, sum = 0;"
        "if (lseek(1, 0, SEEK_END) || ((fcntl(0, F_GETFL) | fcntl(1, F_GETFL)) & O_APPEND)) return "
        "1;"
        "int again = open(\"/dev/stdin\", O_RDWR);"
        "if (write(0, \"x\", 1) > 0 || write(again, \"x\", 1) > 0) return 2;"
        "if (mmap(0, 1, PROT_WRITE, MAP_SHARED, again, 0) != MAP_FAILED) return 3;"
        "for (int c; (c = getchar()) != EOF; n++) sum += c;"
        "fcntl(0, F_SETFL, O_APPEND); fcntl(1, F_SETFL, O_APPEND);"
        "printf(\"%ld %ld\\n\", n, sum); return ftruncate(again, 0) > 0; }\n");
    for (int i = 0; i < (int)COUNT(lengths); i++) {
        put(format("t/%d.in", i), format("%*s\n", lengths[i], "x"));
        put(format("t/%d.out", i),
            format("%d %d\n", lengths[i] + 1, ' ' * (lengths[i] - 1) + 'x' + '\n'));
    }
    EXPECT_IN(EXPECT_EXIT(0, "grade", "--cases", "t", "a.c", "-j1").out, "6/6");
}
