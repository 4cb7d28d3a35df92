#include "harness/harness.h"

#define DOORS "-C", repository(""), "doors"

static const char *trap(const char *name)
{
    return repository(format("submissions/doors/wrong_answer/%s.c", name));
}

static long cells(Result result)
{
    char *end;
    long rows = strtol(at(result, "input"), &end, 10);
    return rows * strtol(end, NULL, 10);
}

static const struct {
    const char *name;
    int optimum;
} TRAPS[] = {{"or-keys", 5}, {"single-visited", 4}, {"shared-map", 4}, {"precedence", 3}};

TABLE(trap_is_found_shrunk_and_named, TRAPS)
{
    Result one = EXPECT_EXIT(1, "stress", DOORS, trap(row->name), "--seed", "7", "-j1", "--json");
    Result many = EXPECT_EXIT(1, "stress", DOORS, trap(row->name), "--seed", "7", "-j5", "--json",
                              "--no-diagnosis");

    EXPECT_AT(one, "verdict", "WA");
    EXPECT_AT(one, "diagnosis", row->name);
    assert_int_equal(cells(one), row->optimum);
    assert_string_not_equal(at(one, "expected"), at(one, "output"));
    EXPECT_AT(many, "input", at(one, "input"));
    EXPECT_AT(many, "original", at(one, "original"));
    EXPECT_AT(many, "cases", at(one, "cases"));
}

TABLE(full_size_map_shrinks, TRAPS)
{
    borrow_problem("doors");
    edit("config.yaml",
         "      # Random maps.\n      - {name: small, family: random, count: 10, size: 15-30}",
         "      - {name: full, family: random, count: 40, args: [rows=30, columns=30]}");
    EXPECT_EXIT(0, "gen", "doors");
    const char *name =
        at(EXPECT_EXIT(1, "grade", "doors", trap(row->name), "--case", "full-0*", "--json"),
           "submissions.0.failure.case");
    Result result = EXPECT_EXIT(1, "shrink", "doors", trap(row->name), name, "--json");
    EXPECT_IN(at(result, "original"), "30 30\n");
    assert_in_range(cells(result), row->optimum, 8);
    EXPECT_STATUS(
        GAUNTLET_AS((Launch){.input = at(result, "input")}, "validate", "doors", "--strict"), 0);
}

TEST(report_reads_well_and_replays)
{
    Result result = EXPECT_EXIT(1, "stress", DOORS, trap("or-keys"));

    EXPECT_IN(result.out, "Wrong answer ");
    EXPECT_IN(result.out, "        expected 6, printed 4\n");
    EXPECT_IN(result.out, "Behaves like or-keys on ");
    EXPECT_IN(result.out, "flip the bit, do not set it.\nReplay: gauntlet stress ");
    EXPECT_IN(result.out, "\nFind the line: gauntlet debug ");
    const char *command = strstr(result.out, "gauntlet stress");
    Result replay =
        EXPECT_STATUS(TOOL("sh", "-c", format("%.*s", (int)strcspn(command, "\n"), command)), 1);
    assert_string_equal(strchr(replay.out, ')'), strchr(result.out, ')'));
}

TEST(right_program_gets_a_tally)
{
    const char *right = repository("submissions/doors/accepted/bfs.c");
    Result result =
        EXPECT_EXIT(0, "stress", DOORS, right, "--count", "1500", "--seed", "1", "--json");

    EXPECT_AT(result, "found", "false");
    EXPECT_AT(result, "cases", "1500");
    EXPECT_AT(result, "sizes.smallest_bytes", "7");
    EXPECT_AT(result, "sizes.largest_bytes", "936");
    EXPECT_IN(EXPECT_EXIT(0, "stress", DOORS, right, "--time", "200ms").out, "No failure in ");
    EXPECT_AT(EXPECT_EXIT(0, "shrink", DOORS, right, "sample-1", "--json"), "found", "false");
}

TEST(rare_bug_needs_the_extremes)
{
    Result result = EXPECT_EXIT(1, "stress", DOORS, trap("small-infinity"), "--seed", "1",
                                "--count", "20000", "--shrink-time", "300ms", "--json");

    EXPECT_AT(result, "diagnosis", "small-infinity");
    EXPECT_AT(result, "shrinking.cut_short", "true");
}

TEST(save_adds_the_input_once)
{
    borrow_problem("doors");
    const char *name = at(
        EXPECT_EXIT(1, "stress", "doors", trap("two-colours"), "--seed", "1", "--save", "--json"),
        "saved");
    EXPECT_IN(slurp("cases/doors/manifest.jsonl"),
              format("{\"name\": \"%s\", \"origin\": \"stress\", \"note\": \"two-colours.c gets "
                     "WA; shrunk from family ",
                     name));
    const char *saved = fingerprint("cases");
    EXPECT_IN(EXPECT_EXIT(1, "stress", "doors", trap("two-colours"), "--seed", "1", "--save").out,
              "Already stored as");
    EXPECT_EXIT(0, "gen", "doors", "--check");
    EXPECT_EXIT(0, "gen", "doors");
    assert_string_equal(fingerprint("cases"), saved);
    EXPECT_EXIT(1, "grade", "doors", trap("two-colours"), "--case", name);
}

#define PROGRAM(body)                                                                         \
    "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>\nint " \
    "main(int c, char **w) { " body " }"
/* N, then N numbers; the answer is their sum. `fault` runs for each number x. */
#define ADDER(fault)                                                                            \
    PROGRAM("long n, x, s = 0; scanf(\"%ld\", &n); while (n--) { if (scanf(\"%ld\", &x) != 1) " \
            "return 9; s += x; " fault " } printf(\"%ld\\n\", s);")

static void make_lists(void)
{
    put("gen.c", PROGRAM("srand(atoi(w[1])); int n = 5 + rand() % 20; printf(\"%d\\n\", n); while "
                         "(n--) printf(\"%d%c\", rand() % 1000, n ? ' ' : '\\n');"));
    put("ref.c", ADDER(""));
}

#define LISTS "--gen", "gen.c", "--ref", "ref.c"

static const struct {
    const char *name, *text;
} FAULTS[] = {
    {"WA", ADDER("s += x >= 990;")},
    {"RE", ADDER("if (x >= 990) abort();")},
    {"TLE", ADDER("while (*(volatile long *)&x >= 990);")},
    {"MLE", ADDER("if (x >= 990) { char *volatile p = malloc(9 << 20); memset(p, 1, 9 << 20); }")},
    {"OLE", ADDER("while (x >= 990) puts(\"990\");")},
};

TABLE(every_kind_of_failure_is_found_and_reduced, FAULTS)
{
    make_lists();
    put("my.c", row->text);
    Result result =
        EXPECT_EXIT(1, "stress", LISTS, "my.c", "--time-limit", "50ms", "--memory-limit", "8MiB",
                    "--output-limit", "4KiB", "--seed", "3", "--json");
    EXPECT_AT(result, "verdict", row->name);
    EXPECT_AT(result, "input", "1\n990\n");
    EXPECT_AT(result, "expected", "990\n");
}

TEST(each_input_gets_a_fresh_process)
{
    make_lists();
    put("my.cpp", "#include <cstdio>\nint runs; struct S { S() { runs++; } } s;\n"
                  "int main() { long n, x, t = 0; scanf(\"%ld\", &n); while (n--) { scanf(\"%ld\", "
                  "&x); t += x; } printf(\"%ld\", t + --runs); runs = 5; }");
    EXPECT_AT(EXPECT_EXIT(0, "stress", LISTS, "my.cpp", "--count", "50", "--json"), "cases", "50");
}

TEST(a_failure_of_the_forked_run_alone_is_not_shown)
{
    make_lists();
    put("my.c", ADDER("s += getpgrp() != getpid();"));
    EXPECT_EXIT(0, "stress", LISTS, "my.c", "--count", "20");
}

static const struct {
    const char *name, *file, *text, *message;
} OTHERS_FAULTS[] = {
    {"generator crashes", "gen.c", PROGRAM("abort();"), "the generator gen.c failed on seed "},
    {"generator prints an invalid input", "gen.c", PROGRAM("puts(\"x\");"),
     "the generator gen.c printed an invalid input for seed "},
    {"reference crashes", "ref.c", ADDER("if (x > 900) abort();"),
     "the reference ref.c failed: aborted"},
};

TABLE(others_faults_are_not_the_submissions, OTHERS_FAULTS)
{
    make_lists();
    put("my.c", ADDER(""));
    put("val.c", PROGRAM("return getchar() == 'x' ? 43 : 42;"));
    put(row->file, row->text);
    EXPECT_IN(EXPECT_EXIT(3, "stress", LISTS, "--validator", "val.c", "my.c").err, row->message);
}

TEST(compile_error_is_shown)
{
    make_lists();
    put("my.c", "int main( {");
    EXPECT_AT(EXPECT_EXIT(1, "stress", LISTS, "my.c", "--json"), "verdict", "CE");
}

static const struct {
    const char *name, *statement, *error;
} SEEDLESS[] = {{"one input", "puts(\"1 2\");", "prints the same input"},
                {"no input", "", "prints nothing"}};

TABLE(a_generator_that_ignores_its_seed_is_refused, SEEDLESS)
{
    put("gen.c", format("#include <stdio.h>\nint main() { %s }", row->statement));
    put("three.c", "#include <stdio.h>\nint main() { puts(\"3\"); }");
    EXPECT_IN(EXPECT_EXIT(2, "stress", "--gen", "gen.c", "--ref", "three.c", "three.c", "--count",
                          "20", "--no-feedback")
                  .err,
              row->error);
}

/* The kit's programs are asked ahead by then. The first 7 is the 1,289th input. */
static const struct {
    const char *name, *generating, *solving;
    int status;
    const char *message;
} LATE_FAULTS[] = {
    {"the generator crashes", "abort();", "", 3, "aborted"},
    {"the generator refuses", "kit_fail(\"no idea\");", "", 3, "no idea"},
    {"the reference hangs", "", "for (volatile int i;;) i++;", 3, "did not finish within 300 ms"},
    {"the answer differs", "", "x++;", 1, "Wrong answer"},
};

TABLE(a_late_fault_of_a_kit_program_is_put_down_to_its_input, LATE_FAULTS)
{
    put("config.yaml",
        "problems:\n  p: {generator: gen.c, reference: ref.c, role_time_limit: 300ms}\n");
    put("gen.c",
        format(
            "#include <gauntlet/kit.h>\n#include <stdlib.h>\nstatic void f(const KitRequest *r) {\n"
            "int x = kit_between(r->random, 0, 999); if (x == 7) { %s } fprintf(r->out, "
            "\"%%d\\n\", x); }\n"
            "int main(int n, char **w) { return kit_main(n, w, &(KitProgram){(KitFamily[]){{\"f\", "
            "f}, {0}}}); }\n",
            row->generating));
    put("ref.c",
        format("#include <gauntlet/kit.h>\nstatic void f(KitReader *in, FILE *out) {\n"
               "long x = kit_read_int(in, 0, 999, \"x\"); if (x == 7) { %s } fprintf(out, "
               "\"%%ld\\n\", x); }\n"
               "int main(int n, char **w) { return kit_main(n, w, &(KitProgram){.solve = f}); }\n",
               row->solving));
    put("my.c",
        "#include <stdio.h>\nint main() { int x; scanf(\"%d\", &x); printf(\"%d\\n\", x); }\n");
    Result result = EXPECT_EXIT(row->status, "stress", "p", "my.c", "--seed", "1", "--count",
                                "3000", "--no-feedback", "--no-shrink");
    const char *said = format("%s%s", result.out, result.err);

    EXPECT_IN(said, row->message);
    EXPECT_IN(said, row->status == 1 ? "after 1,289 inputs" : "seed 1011913147, size 13");
}
