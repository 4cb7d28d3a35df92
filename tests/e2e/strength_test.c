/* mutate and harden. */
#include "harness/harness.h"

#include "base/clock.h"

#include <signal.h>
#include <unistd.h>

static void make_limited_sum(void)
{
    make_sum("    generator: gen.c\n    reference: submissions/sum/accepted/a.c\n    validator: "
             "val.c\n");
    put("gen.c", "#include <stdio.h>\n#include <stdlib.h>\nint main(int n, char **w) { "
                 "srand(atoi(w[1])); printf(\"%d 1\\n\", rand() % 1000); }");
    put("val.c", "#include <stdio.h>\nint main() { int a, b; char c; if (scanf(\"%d %d %c\", &a, "
                 "&b, &c) != 2 || "
                 "a > 999) return 43; printf(\"a %d\\n\", a); return 42; }");
    put("submissions/sum/accepted/a.c",
        "#include <stdio.h>\n#include <stdlib.h>\nint main(void)\n{\n    char line[64]; /* 1 + 1 "
        "*/\n"
        "    char *rest = fgets(line, sizeof line, stdin);\n    int a = strtol(rest, &rest, 10);\n"
        "    printf(\"%d\\n\", a + atoi(rest));\n}\n");
}

TEST(survivors_are_listed_and_the_score_adds_up)
{
    make_limited_sum();
    Result result = EXPECT_EXIT(1, "mutate", "sum", "--json");
    EXPECT_IN(at(result, "survivors"), "[-int-]{+signed char+} a = strtol");
    EXPECT_NOT_IN(at(result, "survivors"), "{+-+}");
    assert_true(number_at(result, "caught") > 0);
    assert_int_equal(number_at(result, "survived"), json_array_size(value_at(result, "survivors")));
    assert_int_equal(number_at(result, "mutants"),
                     number_at(result, "caught") + number_at(result, "survived"));
    EXPECT_IN(EXPECT_EXIT(1, "mutate", "sum").out,
              "a.c:7: [-int-]{+signed char+} a = strtol(rest, &rest, 10);\n");

    /* What is remembered must follow the cases, both ways. */
    put("cases/sum/2.in", "300 1\n");
    put("cases/sum/2.ans", "301\n");
    EXPECT_NOT_IN(GAUNTLET("mutate", "sum").out, "signed char");
    unlink("cases/sum/2.in");
    unlink("cases/sum/2.ans");
    Result again = EXPECT_EXIT(1, "mutate", "sum", "--json");
    EXPECT_AT(again, "survived", at(result, "survived"));
    EXPECT_IN(at(again, "survivors"), "signed char");
}

TEST(python_is_mutated_if_there_is_no_c)
{
    need("python3");
    make_sum("");
    put("submissions/sum/accepted/a.py",
        "a, b = map(int, input().split())\nprint(a + b if a < 9 else 0)\n");
    Result result = EXPECT_EXIT(1, "mutate", "sum", "--json");
    EXPECT_IN(at(result, "path"), "a.py");
    EXPECT_IN(at(result, "survivors"), "if a [-<-]{+<=+} 9 else");
    EXPECT_NOT_IN(at(result, "survivors"), "{+-+}");
    EXPECT_AT(result, "not_compiled", "0");
    assert_true(number_at(result, "caught") >= 3);
}

static const struct {
    const char *name, *file, *text, *message;
} REFUSALS[] = {
    {"not accepted", "b.c", "int main() {}",
     "b.c gets WA on 1, and only an accepted solution can be mutated"},
    {"does not compile", "b.c", "int main( {", "b.c gets CE, and only"},
    {"another language", "b.js", "console.log(3)",
     "b.js is JavaScript, and only C, C++ and Python can be mutated"},
};

TABLE(mutate_refuses, REFUSALS)
{
    make_sum("");
    put(row->file, row->text);
    EXPECT_IN(EXPECT_EXIT(2, "mutate", "sum", row->file).err, row->message);
    EXPECT_IN(EXPECT_EXIT(2, "mutate", "sum").err, "no accepted solution in C, C++ or Python");
}

TEST(without_libclang_mutate_refuses_and_harden_goes_on)
{
    Launch without = {.environment = {"GAUNTLET_LIBCLANG=/missing/libclang.so"}};

    make_limited_sum();
    EXPECT_IN(EXPECT_STATUS(GAUNTLET_AS(without, "mutate", "sum"), 3).err, "apt-get install");
    Result result = EXPECT_STATUS(
        GAUNTLET_AS(without, "harden", "sum", "--count", "20", "--seed", "1", "--json"), 0);
    EXPECT_IN(result.err, "going on without mutants: there is no libclang");
    EXPECT_AT(result, "targets", "0");
    EXPECT_IN(at(result, "added.0.reasons.0"), "raises a");
}

TEST(harden_works_from_roles_and_features_alone)
{
    make_limited_sum();
    put("submissions/sum/wrong_answer/big.c",
        "#include <stdio.h>\nint main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\", a % 7 "
        "? a + b : 0); }");
    const char *before = fingerprint("cases");
    Result planned = EXPECT_EXIT(0, "harden", "sum", "--count", "60", "--seed", "1", "-j1",
                                 "--dry-run", "--json");
    assert_string_equal(fingerprint("cases"), before);
    Result result =
        EXPECT_EXIT(0, "harden", "sum", "--count", "60", "--seed", "1", "-j1", "--json");
    EXPECT_AT(result, "added.0.input", at(planned, "added.0.input"));
    EXPECT_IN(at(result, "added"), "catches wrong_answer/big.c");
    EXPECT_IN(at(result, "added.0.reasons.0"), "raises a from 1 to 9");
    assert_in_range(json_array_size(value_at(result, "added")), 1, 3);
    EXPECT_IN(slurp("cases/sum/manifest.jsonl"), "\"origin\": \"harden\", \"note\": \"raises a");
    EXPECT_EXIT(0, "verify");
    EXPECT_EXIT(0, "gen", "--check");
    EXPECT_AT(EXPECT_EXIT(0, "gen", "--json"), "problems.0.removed", "0");
    EXPECT_AT(EXPECT_EXIT(0, "harden", "sum", "--count", "60", "--seed", "1", "-j1", "--json"),
              "caught", "0");
}

TEST(ctrl_c_keeps_what_was_found)
{
    make_limited_sum();
    Process judge = start_gauntlet((Launch){0}, WORDS("harden", "sum", "--time", "60s", "--json"));
    char progress[4096] = "";
    for (int64_t deadline = clock_now() + 50 * SECOND; !strstr(progress, "Searching: ");
         usleep(20000))
        assert_true(clock_now() < deadline &&
                    pread(judge.err, progress, sizeof progress - 1, 0) >= 0);
    kill(-judge.pid, SIGINT);
    Result result = EXPECT_STATUS(await(judge), 0);
    EXPECT_AT(result, "interrupted", "true");
    assert_true(path_exists(format("cases/sum/%s.ans", at(result, "added.0.name"))));
}

TEST(harden_closes_the_narrow_integer_hole_of_random_doors_maps)
{
    static const char hole[] = "[-int-]{+signed char+} dist[";
    const char *solution = repository("tests/fixtures/doors/compact.c");

    borrow("generator/doors");
    borrow("reference/doors");
    put("config.yaml", "problems:\n  doors:\n    generator: &g [generator/doors, "
                       "reference/doors/search.c]\n    validator: *g\n    editor: *g\n"
                       "    reference: [reference/doors, generator/doors/map.c]\n    maximize: "
                       "[answer]\n    tests: [{family: uniform, count: 200}]\n");
    EXPECT_EXIT(0, "gen");
    EXPECT_IN(EXPECT_EXIT(1, "mutate", "doors", solution).out, hole);
    EXPECT_EXIT(0, "harden", "doors", solution, "--count", "1500", "--seed", "1");
    EXPECT_NOT_IN(GAUNTLET("mutate", "doors", solution).out, hole);
    EXPECT_EXIT(0, "gen", "--check");
}
