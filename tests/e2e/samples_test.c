/* --cases as a zip or as JSON, and what samples say about a reference and a description. */
#include "harness/harness.h"

#include "harness/zip.h"

#define ON_PAIR(body) \
    "#include <stdio.h>\nint main() {\nint a = 0, b = 0; scanf(\"%d %d\", &a, &b);\n" body "\n}"
#define RIGHT ON_PAIR("printf(\"%d\\n\", a + b);")
#define WRONG_FROM_20 ON_PAIR("printf(\"%d\\n\", a + b + (a >= 20));")
#define PAIR "a b; where; 0 <= a, b <= 50"
#define TEST_OF(input, output) "{\"input\": \"" input "\", \"output\": \"" output "\"}"
#define TESTS "\"tests\": [" TEST_OF("1 2", "3") ", " TEST_OF("30 5", "35") "]"

static void put_programs(void)
{
    put("right.c", RIGHT);
    put("wrong.c", WRONG_FROM_20);
    put("a.json", "{" TESTS "}");
}

TEST(a_wrong_reference_is_blamed_and_the_program_is_not)
{
    put_programs();
    put("1.in", "1 2\n");
    const Result results[] = {
        EXPECT_EXIT(3, "stress", "--cases", "a.json", "--input", PAIR, "--ref", "wrong.c",
                    "right.c"),
        EXPECT_EXIT(3, "shrink", "--cases", "a.json", "--ref", "wrong.c", "right.c", "1.in"),
        EXPECT_EXIT(3, "debug", "--cases", "a.json", "--ref", "wrong.c", "right.c")};

    for (size_t i = 0; i < COUNT(results); i++) {
        EXPECT_IN(results[i].err, "the reference wrong.c fails case 2 of a.json");
        EXPECT_IN(results[i].err, "30 5\nExpected:\n    35\nThe reference printed:\n    36\n");
        EXPECT_IN(results[i].err, "several right answers");
        assert_string_equal(results[i].out, "");
    }
}

TEST(a_checker_lets_the_reference_differ_from_a_sample)
{
    put_programs();
    put("at_least.c", "#include <stdio.h>\nint main(int c, char **w) { int a, b, s;\n"
                      "fscanf(fopen(w[1], \"r\"), \"%d %d\", &a, &b);\n"
                      "return scanf(\"%d\", &s) == 1 && s >= a + b ? 42 : 43; }");
    EXPECT_AT(EXPECT_EXIT(0, "stress", "--cases", "a.json", "--ref", "wrong.c", "--checker",
                          "at_least.c", "right.c", "--no-feedback", "--json"),
              "evidence.samples.reference_passed", "2");
}

TEST(a_description_must_accept_the_samples)
{
    put_programs();
    Result result = EXPECT_EXIT(2, "stress", "--cases", "a.json", "--input",
                                "a b; where; 0 <= a, b <= 9", "--ref", "right.c", "right.c");
    EXPECT_IN(result.err, "the description rejects case 2 of a.json");
    EXPECT_IN(result.err, "<= 9");
}

TEST(a_failed_sample_is_the_finding)
{
    put_programs();
    Result result = EXPECT_EXIT(1, "stress", "--cases", "a.json", "--input", PAIR, "--ref",
                                "right.c", "wrong.c", "--json");
    EXPECT_AT(result, "origin", "case 2 of a.json");
    EXPECT_AT(result, "input", "20 0\n");
    EXPECT_AT(result, "evidence.samples.passed", "1");

    result = EXPECT_EXIT(1, "stress", "--cases", "a.json", "wrong.c", "--json");
    EXPECT_AT(result, "input", "30 5\n");
    EXPECT_AT(result, "expected", "35\n");
    EXPECT_AT(result, "replay", "gauntlet stress --cases a.json wrong.c");
    EXPECT_AT(EXPECT_EXIT(1, "shrink", "--cases", "a.json", "wrong.c", "2", "--json"), "expected",
              "35\n");
}

TEST(samples_alone_say_that_nothing_was_searched)
{
    put_programs();
    Result result = EXPECT_EXIT(0, "stress", "--cases", "a.json", "right.c", "--no-feedback");
    EXPECT_IN(result.out, "No failure in 2 samples");
    EXPECT_IN(result.out, "only the samples were run");
}

TEST(samples_are_no_grounds_for_a_search)
{
    put_programs();
    put("same.c", "#include <stdio.h>\nint main() { puts(\"1 1\"); }");
    EXPECT_IN(EXPECT_EXIT(2, "stress", "--cases", "a.json", "--gen", "same.c", "--ref", "right.c",
                          "right.c", "--count", "20", "--no-feedback")
                  .err,
              "the same input for every seed");
}

TEST(a_reference_may_be_too_slow_for_a_sample)
{
    put_programs();
    put("slow.c", ON_PAIR("for (volatile int stuck = a > 9; stuck;) {} printf(\"%d\\n\", a + b);"));
    Result result =
        EXPECT_EXIT(1, "stress", "--cases", "a.json", "--ref", "slow.c", "wrong.c", "--json");
    EXPECT_AT(result, "expected", "35\n");
    EXPECT_AT(result, "evidence.samples.reference_passed", "1");
    EXPECT_AT(result, "evidence.samples.reference_unchecked.0", "case 2 of a.json");
}

TEST(a_test_without_an_expected_output_gives_no_verdict_of_its_own)
{
    put_programs();
    put("some.json", "[" TEST_OF("1 2", "3") ", " TEST_OF("30 5", "") "]");
    put("none.json", "[" TEST_OF("30 5", "") "]");
    EXPECT_IN(EXPECT_EXIT(0, "grade", "--cases", "some.json", "right.c").err,
              "test 2 is left out, because it has no expected output");
    EXPECT_AT(
        EXPECT_EXIT(0, "stress", "--cases", "some.json", "wrong.c", "--no-feedback", "--json"),
        "evidence.samples.unanswered", "1");
    EXPECT_EXIT(1, "stress", "--cases", "some.json", "--ref", "right.c", "wrong.c", "--no-shrink");
    EXPECT_IN(EXPECT_EXIT(2, "stress", "--cases", "none.json", "right.c", "--no-feedback").err,
              "no wrong answer could have been found");
}

TEST(json_gives_limits_and_file_names_unless_an_option_does)
{
    put("files.c", "#include <stdio.h>\nint main() { int a, b;\n"
                   "fscanf(fopen(\"s.in\", \"r\"), \"%d %d\", &a, &b);\n"
                   "fprintf(fopen(\"s.out\", \"w\"), \"%d\\n\", a + b); }");
    put(".cph/.files.c_0a.prob",
        "{\"timeLimit\": 1500, \"memoryLimit\": 64, \"input\": {\"type\": \"file\", \"fileName\": "
        "\"s.in\"}, \"output\": {\"type\": \"file\", \"fileName\": \"s.out\"}, " TESTS "}");
    Result result = EXPECT_EXIT(0, "grade", "--cases", ".", "files.c", "--memory-limit", "99");
    EXPECT_IN(result.err, ".cph/.files.c_0a.prob: 2 tests, the time limit of 1.5 s, the input file "
                          "s.in, the output file s.out");

    put("talk.json", "{\"interactive\": true, " TESTS "}");
    EXPECT_IN(EXPECT_EXIT(2, "grade", "--cases", "talk.json", "files.c").err, "--interactor");
}

TEST(a_zip_is_named_in_messages_and_left_alone)
{
    put_programs();
    ZIP("t.zip",
        {"t/1.in", .text = "\xEF\xBB\xBF"
                           "30 5\r\n"},
        {"t/1.out", .text = "\xEF\xBB\xBF"
                            "35\r\n"});
    ZIP("half.zip", {"1.in", .text = "1 2\n"});
    const char *before = fingerprint(".");
    EXPECT_EXIT(0, "grade", "--cases", "t.zip", "right.c");
    EXPECT_IN(EXPECT_EXIT(1, "stress", "--cases", "t.zip", "wrong.c").out, "case 1 of t.zip");
    EXPECT_IN(EXPECT_EXIT(2, "grade", "--cases", "half.zip", "right.c").err,
              "half.zip/1.in has no answer");
    assert_string_equal(fingerprint("."), before);
}

TEST(a_sample_gets_the_line_feed_that_it_lacks)
{
    put("bytes.c", "#include <stdio.h>\nint main() { int n = 0; while (getchar() >= 0) n++;\n"
                   "printf(\"%d\\n\", n); }");
    put("t/1.in", "ab\r\ncd");
    put("t/1.out", "6");
    EXPECT_EXIT(0, "stress", "--cases", "t", "bytes.c", "--no-feedback");
}

TEST(no_program_can_read_the_unpacked_cases)
{
    put_programs();
    put("peek.c", format("#include <glob.h>\n#include <stdio.h>\nint main() { glob_t found;\n"
                         "if (glob(\"%s/{*/,.*/,*/*/}given-cases/1.ans\", GLOB_BRACE, 0, &found)) "
                         "return puts(\"hidden\") < 0;\n"
                         "putchar(fgetc(fopen(found.gl_pathv[0], \"r\"))); }",
                         getenv("GAUNTLET_CACHE")));
    put("one.json", "[" TEST_OF("1 2", "3") "]");
    EXPECT_EXIT(0, "grade", "--cases", "one.json", "peek.c", "--no-sandbox");
    EXPECT_AT(EXPECT_EXIT(1, "stress", "--cases", "one.json", "peek.c", "--json"), "output",
              "hidden\n");
}

TEST(save_adds_to_the_problem_and_never_to_the_samples)
{
    make_sum("    input: " PAIR "\n    reference: right.c\n");
    put_programs();
    put("samples/1.in", "30 5\n");
    put("samples/1.out", "35\n");
    const char *before = fingerprint("samples");
    EXPECT_IN(EXPECT_EXIT(1, "stress", "sum", "wrong.c", "--cases", "samples", "--save").out,
              "Saved as cases/sum/stress-");
    EXPECT_IN(EXPECT_EXIT(2, "stress", "wrong.c", "--cases", "samples", "--save").err,
              "--save needs a PROBLEM");
    assert_string_equal(fingerprint("samples"), before);
}

#define SEEDED(body)                                               \
    "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n" \
    "int main(int c, char **w) { int s = atoi(w[1]) % 1000;\n" body "\n}"
#define BRIEFLY "--count", "20", "--seed", "1", "--no-feedback"

TEST(only_the_reference_may_print_in_place_of_a_file)
{
    put_programs();
    put("file.c", ON_PAIR("fprintf(fopen(\"s.out\", \"w\"), \"%d\\n\", a + b);"));
    put("f.json", "{" TESTS ", \"output\": {\"type\": \"file\", \"fileName\": \"s.out\"}}");
    EXPECT_EXIT(0, "stress", "--cases", "f.json", "--input", PAIR, "--ref", "right.c", "file.c",
                BRIEFLY);
    EXPECT_IN(EXPECT_EXIT(1, "stress", "--output-file", "s.out", "--input", PAIR, "--ref",
                          "right.c", "right.c", BRIEFLY, "--no-shrink")
                  .out,
              "s.out");
}

static const struct {
    const char *name, *input, *output, *rival;
} RIVALS[] = {
    {"an extension", "c/1.in", "c/1.out", "c/1.exp"},
    {"a word", "c/in1.txt", "c/out1.txt", "c/correct1.txt"},
    {"a folder", "c/1.in", "c/1.out", "c/expected/1.out"},
};

TABLE(an_own_output_is_not_taken_for_the_answer, RIVALS)
{
    put_programs();
    put(row->input, "30 5\n");
    put(row->output, "36\n");
    put(row->rival, "35\n");
    EXPECT_IN(EXPECT_EXIT(2, "grade", "--cases", "c", "wrong.c").err,
              format("%s and %s could both go with", row->rival + 2, row->output + 2));
    put(row->output, "35\n");
    EXPECT_EXIT(1, "grade", "--cases", "c", "wrong.c");
}

TEST(a_generator_that_reads_the_clock_is_replayed_by_its_input)
{
    put_programs();
    put("gen.c", SEEDED("printf(\"%d 1\\n\", 20 + (int)((time(0) + s) % 9));"));
    EXPECT_IN(
        EXPECT_EXIT(1, "stress", "--gen", "gen.c", "--ref", "right.c", "wrong.c", BRIEFLY).out,
        "Replay: printf %b '20 ");
}

TEST(a_search_that_could_find_nothing_is_an_error)
{
    put_programs();
    put("gen.c", SEEDED("fprintf(fopen(\"input.txt\", \"w\"), \"%d 1\\n\", s);"));
    put("strict.c", "#include <stdio.h>\nint main() { return getchar() == EOF; }");
    EXPECT_IN(
        EXPECT_EXIT(2, "stress", "--gen", "gen.c", "--ref", "strict.c", "right.c", BRIEFLY).err,
        "gen.c prints nothing");
    EXPECT_IN(EXPECT_EXIT(2, "stress", "--input", PAIR, "--ref", "right.c", "wrong.c", "--compare",
                          "ignore=[0-9]+", BRIEFLY)
                  .err,
              "ignore less");
    EXPECT_IN(EXPECT_EXIT(2, "stress", "--cases", "a.json", "wrong.c", "--compare", "ignore=[0-9]+",
                          "--no-feedback")
                  .err,
              "ignore less");
}

TEST(with_no_reference_shrinking_stays_within_the_generator)
{
    put("gen.c", SEEDED("srand(s); int n = 4 + rand() % 6; printf(\"%d\\nb\", n);\n"
                        "for (int i = 2; i < n; i++) putchar('a' + rand() % 2);\nputs(\"b\");"));
    put("crash.c", "int main() { return 1; }");
    EXPECT_AT(EXPECT_EXIT(1, "stress", "--gen", "gen.c", "crash.c", BRIEFLY, "--json"), "input",
              "4\nbaab\n");
}

TEST(an_input_of_the_same_size_is_called_simplified)
{
    put_programs();
    put("1.in", "35 7\n");
    EXPECT_IN(EXPECT_EXIT(1, "shrink", "--input", PAIR, "--ref", "right.c", "wrong.c", "1.in").out,
              "on 5 bytes, simplified");
}
