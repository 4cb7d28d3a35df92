/* Comparisons, checkers, interactors, named files and generators, from the command line alone. */
#include "harness/harness.h"

#define C(body)                                                                             \
    "#include <stdio.h>\n#include <stdlib.h>\nint main(int n, char **w) {\nint a = 0, b = " \
    "0;\n" body "\nreturn 0; }\n"
#define ADD(change) "scanf(\"%d %d\", &a, &b); " change " printf(\"%d\\n\", a + b);"
#define BUG "a += a >= 20;"
#define PAIR "a b; where; 0 <= a <= 50; 0 <= b <= 50"
#define QUICK "--count", "60", "--seed", "1", "--no-feedback"
#define STRESS(status, ...) EXPECT_EXIT(status, "stress", "--input", PAIR, QUICK, __VA_ARGS__)
#define PY "import sys\nread = lambda i: open(sys.argv[i]).read().split()\n"
#define ALONE PY "assert int(read(2)[0]) == sum(map(int, read(1)))\n"

static void put_programs(void)
{
    put("right.c", C(ADD("")));
    put("wrong.c", C(ADD(BUG)));
    put("t/1.in", "30 4\n");
    put("t/1.ans", "34\n");
}

/* Runs the line of the output that starts with the label, as a user who pastes it would. */
static Result paste(Result result, const char *label)
{
    EXPECT_IN(result.out, label);
    const char *line = strstr(result.out, label) + strlen(label);

    return TOOL("sh", "-c",
                format("gauntlet() { \"$0\" \"$@\"; }; %.*s", (int)strcspn(line, "\n"), line),
                gauntlet_path());
}

static const struct {
    const char *name, *first, *second;
    int status;
    const char *message;
} COMPARISONS[] = {
    {"two flags", "lines", "ignore_case", 0, ""},
    {"one too few", "lines", "lines", 1, ""},
    {"a value", "ignore=^Y.*", "ignore=^y.*", 0, ""},
    {"a contradiction", "lines", "exact", 2, "--compare: give `exact` or `lines`, not both"},
    {"any and more", "any", "lines", 2, "goes with no other word"},
    {"two values", "tolerance=1e-3", "tolerance=1e-4", 2, "two values"},
    {"no value", "tolerance", "lines", 2, "tolerance needs a value"},
    {"no such word", "float", "lines", 2, "\"float\" is none of"},
};

TABLE(compare_takes_the_keys_of_the_configuration, COMPARISONS)
{
    put("my.c", C("puts(\"Yes\\n1\");"));
    put("t/1.in", "1\n");
    put("t/1.ans", "yes\n1\n");
    EXPECT_IN(EXPECT_EXIT(row->status, "grade", "--cases", "t", "--compare", row->first,
                          "--compare", row->second, "my.c")
                  .err,
              row->message);
}

static const struct {
    const char *name, *checker;
    int status;
    const char *message;
} CHECKERS[] = {
    {"plain", PY "sys.exit(read(2) != read(3))", 1, "(--convention plain)"},
    {"asserts", ALONE, 1, "(--convention plain)"},
    {"icpc", PY "sys.exit(42 if sys.stdin.read().split() == read(2) else 43)", 1, "icpc)"},
    {"only prints", PY "print('OK' if read(2) == read(3) else 'WA')", 2, "yet exits with 0"},
    {"prints in other words", PY "print('ja' if int(read(2)[0]) == int(read(3)[0]) else 'nein')", 2,
     "accepts any output that it can read"},
    {"answer first", PY "assert int(read(3)[0]) == sum(map(int, read(1)))", 2, "answer before"},
    {"standard input", PY "sys.exit(sys.stdin.read().split() != read(2))", 2, "does not accept"},
    {"traceback", PY "sys.exit(raed(2) != read(3))", 2, "NameError"},
    {"42 for the second file", PY "sys.exit(43 - (int(read(2)[0]) == sum(map(int, read(1)))))", 2,
     "accepts any output"},
};

TABLE(a_checker_is_called_rightly_or_refused, CHECKERS)
{
    need("python3");
    put_programs();
    put("check.py", row->checker);
    Result result = STRESS(row->status, "--ref", "right.c", "--checker", "check.py", "wrong.c");
    EXPECT_IN(result.err, row->message);
    EXPECT_IN(result.err, "--convention");
    result = EXPECT_EXIT(row->status, "grade", "--cases", "t", "--checker", "check.py", "wrong.c");
    EXPECT_IN(result.err, row->message);
    if (row->status == 1)
        STRESS(0, "--ref", "right.c", "--checker", "check.py", "right.c");
}

TEST(a_checker_that_breaks_later_gives_no_wrong_answer)
{
    need("python3");
    put_programs();
    put("check.py", PY "assert read(2) == read(3) and read(1)[0] != '7'\n");
    put("t/2.in", "7 1\n");
    put("t/2.ans", "8\n");
    EXPECT_IN(EXPECT_EXIT(3, "grade", "--cases", "t", "--checker", "check.py", "right.c").out,
              "rejects the expected answer as well");
}

TEST(a_checker_alone_is_replayed_and_one_that_needs_an_answer_is_refused)
{
    need("python3");
    put_programs();
    put("check.py", ALONE);
    EXPECT_IN(STRESS(1, "--checker", "check.py", "wrong.c").out, "20 0");
    EXPECT_EXIT(1, "shrink", "--checker", "check.py", "--convention", "plain", "wrong.c", "t/1.in");
    put("check.py", PY "sys.exit(read(2) != read(3))");
    EXPECT_IN(STRESS(2, "--checker", "check.py", "right.c").err, "give --ref FILE");
}

TEST(a_stated_convention_does_not_excuse_a_missing_answer)
{
    put_programs();
    put("check.c", C("fscanf(fopen(w[2], \"r\"), \"%d\", &a);\n"
                     "return fscanf(fopen(w[3], \"r\"), \"%d\", &b) != 1 || a != b;"));
    EXPECT_IN(
        STRESS(2, "--checker", "check.c", "--convention", "testlib", "--cases", "t", "right.c").err,
        "give --ref FILE");
}

TEST(plain_is_a_convention_of_the_configuration_too)
{
    put_programs();
    put("check.c", C("fscanf(fopen(w[2], \"r\"), \"%d\", &a); return a != 3;"));
    make_sum("    checker: {sources: check.c, convention: plain}\n");
    EXPECT_EXIT(0, "grade", "sum", "right.c");
    put("zero.c", C("puts(\"0\");"));
    EXPECT_EXIT(1, "grade", "sum", "zero.c");
    EXPECT_IN(EXPECT_EXIT(2, "export", "sum", "--out", "package").err, "`convention: plain`");
}

TEST(a_validator_may_assert)
{
    need("python3");
    put_programs();
    put("valid.py", "a, b = map(int, input().split())\nassert a < 20\n");
    EXPECT_IN(STRESS(0, "--ref", "right.c", "--validator", "valid.py", "wrong.c").err,
              "--convention plain");
    put("valid.py", "a, b = map(int, input().split())\nprint('ok' if a < 20 else 'invalid')\n");
    EXPECT_IN(STRESS(2, "--ref", "right.c", "--validator", "valid.py", "wrong.c").err,
              "yet exits with 0");
}

#define ASK PY "a, b = map(int, read(1))\nprint(a, b, flush=True)\n"

TEST(an_interactor_of_ones_own_judges)
{
    need("python3");
    put_programs();
    put("talk.py", ASK "sys.exit(int(input()) != a + b)\n");
    STRESS(0, "--interactor", "talk.py", "--ref", "right.c", "right.c");
    Result result = STRESS(1, "--interactor", "talk.py", "wrong.c");
    EXPECT_IN(EXPECT_STATUS(paste(result, "Replay: "), 1).out, "20 0");
    put("secrets/1.in", "30 4\n");
    EXPECT_EXIT(1, "grade", "--cases", "secrets", "--interactor", "talk.py", "wrong.c");
    EXPECT_EXIT(0, "grade", "--cases", "secrets", "--interactor", "talk.py", "right.c");
    EXPECT_IN(STRESS(3, "--interactor", "talk.py", "--ref", "wrong.c", "right.c").err,
              "the interactor rejects it");
    put("talk.py", ASK "sys.stdin.read()\n");
    EXPECT_IN(STRESS(2, "--interactor", "talk.py", "wrong.c").err, "even if the program says");
    put("talk.py", PY "print(int(sys.argv[1]))\n");
    EXPECT_IN(STRESS(2, "--interactor", "talk.py", "right.c").err, "does not start as");
}

TEST(an_interactors_log_is_compared_only_on_request)
{
    need("python3");
    put_programs();
    put("talk.py", ASK "open(sys.argv[2], 'w').write(input())\n");
#define LOGGING "--interactor", "talk.py", "--convention", "testlib"
    EXPECT_IN(STRESS(2, LOGGING, "right.c").err, "leaves a log for a checker");
    EXPECT_IN(STRESS(1, LOGGING, "--ref", "right.c", "--compare", "tokens", "wrong.c").out, "20 0");
}

#define FILES "freopen(\"sum.in\", \"r\", stdin); freopen(\"sum.out\", \"w\", stdout);\n"
#define SET_IO                                                                                    \
    "#include <string>\nvoid io(std::string s) {\nfreopen((s + \".in\").c_str(), \"r\", stdin); " \
    "}\n"
#define BOTH "--input-file sum.in --output-file sum.out"

static const struct {
    const char *name, *file, *text, *advice;
} OPENINGS[] = {
    {"freopen", "my.c", C(FILES ADD(BUG)), BOTH},
    {"a macro", "my.c", "#define T \"sum\"\n" C("freopen(T \".in\", \"r\", stdin);" ADD("")),
     "give --input-file sum.in."},
    {"a crash", "my.c", C("fscanf(fopen(\"sum.in\", \"r\"), \"%d\", &a);"), "--input-file sum.in"},
    {"python", "my.py", "a = open('sum.in').read()\nopen('sum.out', 'w').write(a)\n", BOTH},
    {"left out", "my.c", C("#ifndef ONLINE_JUDGE\n" FILES "#endif\n// " FILES ADD(BUG)), NULL},
    {"a function", "my.cpp", SET_IO C("io(\"sum\");" ADD("")), "give --input-file sum.in."},
    {"a function that is not called", "my.cpp",
     SET_IO C(
         "const char *s = \"x\";\n#ifdef LOCAL\nio(\"local\");\n#endif\n/* io(\"sum\"); */" ADD(
             BUG)),
     NULL},
    {"guarded", "my.c", C("if (fopen(\"sum.in\", \"r\")) {\n" FILES "}\n" ADD(BUG)), NULL},
};

TABLE(a_file_that_nobody_named_is_named, OPENINGS)
{
    need("python3");
    put_programs();
    put(row->file, row->text);
    const char *out = STRESS(1, "--ref", "right.c", row->file).out;
    if (!row->advice) {
        EXPECT_NOT_IN(out, "-file");
        STRESS(1, "--ref", row->file, "right.c");
        return;
    }
    EXPECT_IN(out, row->advice);
    EXPECT_IN(STRESS(2, "--ref", row->file, "right.c").err, "--input-file sum.in");
}

TEST(named_files_and_a_generators_arguments_are_replayed)
{
    put_programs();
    put("my.c", C(FILES ADD(BUG)));
    put("my gen.c", C("printf(\"%d %s\\n\", atoi(w[1]) % 40, w[2]);"));
    Result result =
        EXPECT_EXIT(1, "stress", "--gen", "'my gen.c' {seed} 5", "--ref", "right.c", "--input-file",
                    "sum.in", "--output-file", "sum.out", "my.c", QUICK, "--no-shrink");
    EXPECT_IN(result.out, " 5 ");
    EXPECT_IN(EXPECT_STATUS(paste(result, "Replay: "), 1).out, "Wrong answer");
    EXPECT_IN(STRESS(2, "my.c").err, BOTH);
    EXPECT_EXIT(1, "grade", "--cases", "t", "--output-file", "sum.out", "right.c");
}

TEST(a_generator_is_taken_as_it_is_typed)
{
    need("python3");
    put_programs();
    put("gen.py", "import sys\nprint(sys.argv[1], int(sys.argv[2]) % 9)\n");
    EXPECT_EXIT(1, "stress", "--gen", "python3 -u gen.py 20", "--ref", "right.c", "wrong.c", QUICK);
    EXPECT_IN(EXPECT_EXIT(2, "stress", "--gen", "gen.py $i", "wrong.c").err, "{seed}");
    put("gen", "\177ELF");
    EXPECT_IN(EXPECT_EXIT(2, "stress", "--gen", "./gen 20", "wrong.c").err, "name its source");
}

TEST(a_checker_grades_cases_that_have_no_answers)
{
    need("python3");
    put_programs();
    put("bare/1.in", "30 4\n");
    put("bare/2.in", "3 4\n");
    put("alone.py", ALONE);
    put("compares.py", PY "sys.exit(read(2) != read(3))\n");
    EXPECT_EXIT(0, "grade", "--cases", "bare", "--checker", "alone.py", "right.c");
    EXPECT_EXIT(1, "grade", "--cases", "bare", "--checker", "alone.py", "wrong.c");
    EXPECT_IN(EXPECT_EXIT(2, "grade", "--cases", "bare", "--checker", "compares.py", "right.c").err,
              "it compares with the answer, and there is none");
}

#define READ(file, value) "fscanf(fopen(w[" #file "], \"r\"), \"%d\", &" #value ");"
#define SUM "int c = 0; fscanf(fopen(w[1], \"r\"), \"%d %d\", &a, &b);"
#define IN_RANGE SUM READ(2, c) "if (c < 0 || c > 100) return 1;"
#define TELL SUM "printf(\"%d %d\\n\", a, b); fflush(stdout); if (scanf(\"%d\", &c) != 1) return 1;"

static const struct {
    const char *name, *option, *text;
    int status;
    const char *message;
} JUDGES[] = {
    {"colours", "--checker", C(IN_RANGE "if (c != a + b) puts(\"\\033[31mWA\\033[0m\");"), 2,
     "\"WA\""},
    {"any words", "--checker", C(IN_RANGE "puts(c == a + b ? \"gut\" : \"schlecht\");"), 2,
     "exits with 0 for both"},
    {"quoted values", "--checker", C(IN_RANGE "printf(\"ok %d\", c); return abs(c - a - b) > 1;"),
     0, ""},
    {"no worse than the answer", "--checker", C(IN_RANGE "b = 0;" READ(3, b) "return c < b;"), 2,
     "there is none"},
    {"a reply", "--interactor", C(TELL "puts(c == a + b ? \"1\" : \"-1\"); return c > 999;"), 2,
     "goes to the program"},
    {"no verdict", "--interactor", C(TELL), 2, "last values are changed"},
    {"a reply and a status", "--interactor",
     C(TELL "puts(c == a + b ? \"1\" : \"-1\"); return c != a + b;"), 0, ""},
};

TABLE(a_judges_status_must_follow_the_values, JUDGES)
{
    put_programs();
    put("judge.c", row->text);
    put("bare/1.in", "30 4\n");
    Result result = STRESS(row->status, row->option, "judge.c", "right.c");
    EXPECT_IN(result.err, row->message);
    if (!strcmp(row->option, "--interactor"))
        EXPECT_NOT_IN(result.out, "different answer");
    result =
        EXPECT_EXIT(row->status, "grade", "--cases", "bare", row->option, "judge.c", "right.c");
    EXPECT_IN(result.err, row->message);
}

TEST(an_interactors_log_is_not_ignored_if_it_is_plain)
{
    put_programs();
    put("talk.c", C(TELL "fprintf(fopen(w[2], \"w\"), \"%d\\n\", c);"));
    EXPECT_IN(STRESS(2, "--interactor", "talk.c", "--ref", "right.c", "wrong.c").err,
              "leaves a log");
    STRESS(1, "--interactor", "talk.c", "--ref", "right.c", "--compare", "tokens", "wrong.c");
}

TEST(an_idle_dialogue_says_who_was_waiting)
{
    put_programs();
    put("talk.c", C(TELL "puts(\"1\"); return c != a + b || scanf(\"%d\", &c) != 1;"));
    put("mute.c", C(ADD("") "scanf(\"%d\", &a);"));
    put("flushes.c", C(ADD("") "fflush(stdout); scanf(\"%d\", &a);"));
#define IDLE(file)                                                                            \
    EXPECT_EXIT(1, "grade", "--cases", "t", "--interactor", "talk.c", "--time-limit", "0.1s", \
                file)                                                                         \
        .out
    EXPECT_IN(IDLE("mute.c"), "Does the program flush");
    EXPECT_IN(IDLE("flushes.c"), "the interactor may not flush");
}
