#include "harness/harness.h"

#include <sys/stat.h>
#include <unistd.h>

#define TYPED_MAP  \
    "\xEF\xBB\xBF" \
    "1 4 \r\nS.aE  \r\n\r\n"

static void make_doors(const char *tests)
{
    borrow("generator/doors");
    borrow("reference/doors");
    put("config.yaml",
        format(
            "problems:\n  doors:\n    generator: &g [generator/doors, reference/doors/search.c]\n"
            "    validator: *g\n    reference: [reference/doors, generator/doors/map.c]\n"
            "    samples: [{input: \"1 5\\nSaaAE\\n\", answer: 6}]\n    tests: [%s]\n",
            tests));
}

#define MAZES "{family: maze, count: 4, size: 20-60}"

static long inode(const char *path)
{
    struct stat status;

    assert_int_equal(stat(path, &status), 0);
    return (long)status.st_ino;
}

TEST(same_seed_gives_same_bytes_at_any_j)
{
    make_doors(MAZES ", {family: random, count: 30, size: 20-60}");
    EXPECT_EXIT(0, "gen", "doors", "-j1", "--seed", "5", "--out", "one");
    EXPECT_EXIT(0, "gen", "doors", "-j7", "--seed", "5", "--out", "seven");
    EXPECT_EXIT(0, "gen", "doors", "--seed", "6", "--out", "other");
    assert_string_equal(fingerprint("one"), fingerprint("seven"));
    assert_string_not_equal(slurp("one/maze-001.in"), slurp("other/maze-001.in"));
    assert_false(path_exists("cases"));
}

TEST(only_what_the_plan_changes_is_touched)
{
    make_doors(MAZES);
    EXPECT_AT(EXPECT_EXIT(0, "gen", "--json"), "problems.0.added", "5");
    long maze = inode("cases/doors/maze-002.in"), folder = inode("cases/doors");
    EXPECT_AT(EXPECT_EXIT(0, "gen", "--json"), "problems.0.unchanged", "5");
    assert_int_equal(inode("cases/doors"), folder);

    make_doors("{family: rooms, count: 2}, {family: maze, count: 3, size: 20-60}");
    Result result = EXPECT_EXIT(0, "gen", "--json");
    EXPECT_AT(result, "problems.0.added", "2");
    EXPECT_AT(result, "problems.0.updated", "0");
    EXPECT_AT(result, "problems.0.removed", "1");
    assert_int_equal(inode("cases/doors/maze-002.in"), maze);
    assert_false(path_exists("cases/doors/maze-004.in") || path_exists("cases/doors/maze-004.ans"));
    EXPECT_IN(
        slurp("cases/doors/manifest.jsonl"),
        "{\"name\": \"rooms-001\", \"origin\": \"generated\", \"family\": \"rooms\", \"seed\": ");
}

TEST(a_changed_reference_gives_new_answers)
{
    make_doors(MAZES);
    put("cases/doors/mine.in", "1 3\nS#E\n");
    EXPECT_EXIT(0, "gen");
    edit("reference/doors/solve.c", "\"%d\\n\", search.moves", "\"%d \\n\", search.moves");
    EXPECT_AT(EXPECT_EXIT(0, "gen", "--json"), "problems.0.updated", "5");
    assert_string_equal(slurp("cases/doors/mine.ans"), "-1 \n");
}

TEST(cases_added_by_hand_are_kept_and_answered)
{
    make_doors(MAZES);
    put("cases/doors/mine.in", TYPED_MAP);
    put("cases/doors/deep/theirs.in", "1 2\nSE\n");
    put("cases/doors/deep/theirs.out", "99\n");
    put("cases/doors/.notes", "kept");
    EXPECT_IN(EXPECT_EXIT(2, "grade", "doors", "reference").err,
              "cases/doors/mine.in has no answer");
    EXPECT_IN(EXPECT_EXIT(0, "gen").err, "theirs.in: the reference disagrees with its answer file");
    make_doors("");
    EXPECT_EXIT(0, "gen", "--force");
    assert_string_equal(slurp("cases/doors/mine.in"), TYPED_MAP);
    assert_string_equal(slurp("cases/doors/mine.ans"), "3\n");
    assert_string_equal(slurp("cases/doors/deep/theirs.out"), "99\n");
    assert_string_equal(slurp("cases/doors/.notes"), "kept");

    /* A program gets the clean map. */
    put("count.c", "#include <stdio.h>\nint main() { int n = 0; while (getchar() != EOF) n++; "
                   "printf(\"%d\", n - 6); }");
    assert_string_equal(EXPECT_EXIT(0, "grade", "doors", "count.c", "--case", "mine").err, "");
    put("cases/doors/mine.in", "1 4\nSE..\n");
    EXPECT_IN(GAUNTLET("grade", "doors", "count.c", "--case", "mine").err,
              "mine.in has changed since its answer was made");
}

TEST(a_users_file_with_a_planned_name_is_not_overwritten)
{
    make_doors(MAZES);
    put("cases/doors/maze-002.in", "1 2\nSE\n");
    EXPECT_IN(EXPECT_EXIT(2, "gen").err, "cases/doors/maze-002.in was not made by gen");
    assert_string_equal(TOOL("ls", "-A", "cases", "cases/doors").out,
                        "cases:\ndoors\n\ncases/doors:\nmaze-002.in\n");
}

static const struct {
    const char *name, *file, *text, *drift;
} DRIFTS[] = {
    {"an edited input", "maze-001.in", "1 2\nSE\n", "maze-001.in differs"},
    {"an edited answer", "maze-001.ans", "12345\n", "maze-001.ans differs"},
    {"a missing input", "maze-001.in", NULL, "maze-001.in is missing"},
    {"a missing answer", "sample-1.ans", NULL, "sample-1.ans is missing"},
};

TABLE(drift_is_found_and_mended, DRIFTS)
{
    const char *path = format("cases/doors/%s", row->file);

    make_doors(MAZES);
    EXPECT_EXIT(0, "gen");
    EXPECT_EXIT(0, "gen", "--check");
    const char *whole = fingerprint("cases");
    unlink(path);
    if (row->text)
        put(path, row->text);
    const char *drifted = fingerprint("cases");
    EXPECT_IN(EXPECT_EXIT(1, "gen", "--check").out, row->drift);
    assert_string_equal(fingerprint("cases"), drifted);
    const char *copy = strstr(EXPECT_EXIT(0, "gen").err, "the edited text is in ");
    assert_string_equal(fingerprint("cases"), whole);
    EXPECT(!copy || strstr(copy, "/.edited/"), "%s", copy);
    if (row->text)
        assert_string_equal(slurp(format("%.*s", (int)strlen(copy) - 23, copy + 22)), row->text);
}

TEST(a_lost_manifest_is_made_again_and_a_damaged_one_is_named)
{
    make_doors(MAZES);
    EXPECT_EXIT(0, "gen");
    const char *whole = fingerprint("cases");
    edit("cases/doors/manifest.jsonl", "\"maze-002\"", "maze");
    EXPECT_IN(EXPECT_EXIT(2, "gen").err, "cases/doors/manifest.jsonl:4: ");
    put("cases/doors/manifest.jsonl", "{\"format\": 2}\n");
    EXPECT_IN(EXPECT_EXIT(2, "gen").err, "format 2 is for a newer gauntlet");
    unlink("cases/doors/manifest.jsonl");
    EXPECT_EXIT(0, "gen");
    assert_string_equal(fingerprint("cases"), whole);
}

TEST(an_invalid_case_is_placed_and_changes_nothing)
{
    make_doors(MAZES);
    put("cases/doors/mine.in", "2 3\nS.E\n.?.\n");
    EXPECT_IN(EXPECT_EXIT(1, "gen").err, "cases/doors/mine.in:3:2: ");
    assert_string_equal(TOOL("ls", "-A", "cases/doors").out, "mine.in\n");
}

#define PLAIN(body)                                                                         \
    "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n#include <unistd.h>\nint " \
    "main(int n, char **w) { " body " }"
#define KIT(body)                                                                                \
    "#include <gauntlet/kit.h>\n#include <stdlib.h>\nstatic void f(const KitRequest *r) { " body \
    " }\n"                                                                                       \
    "int main(int n, char **w) { return kit_main(n, w, &(KitProgram){(KitFamily[]){{\"pairs\", " \
    "f}, {0}}}); }"

static const struct {
    const char *name, *file, *text;
    int status;
    const char *message;
} BREAKAGES[] = {
    {"generator crashes", "gen.c", PLAIN("abort();"), 3,
     "the generator gen.c failed on family pairs, seed "},
    {"generator hangs", "gen.c", PLAIN("for (volatile int i;;) i++;"), 3,
     "did not finish within 300 ms"},
    {"generator prints an invalid input", "gen.c", PLAIN("puts(\"x\");"), 1,
     "gen.c printed an invalid input for family pairs, seed "},
    {"generator is not deterministic", "gen.c",
     PLAIN("struct timespec t; clock_gettime(0, &t); printf(\"%ld 1\\n\", t.tv_nsec);"), 3,
     "gen.c is not deterministic: it has printed two different inputs for family pairs, seed "},
    {"generator does not compile", "gen.c", "int main( {", 2,
     "the generator gen.c does not compile:\ngen.c:1:"},
    {"kit generator crashes", "gen.c", KIT("abort();"), 3, "size 100: aborted"},
    {"kit generator hangs", "gen.c", KIT("for (volatile int i;;) i++;"), 3,
     "did not finish within 300 ms"},
    {"kit generator keeps state", "gen.c", KIT("fprintf(r->out, \"%d 1\\n\", rand());"), 3,
     "not deterministic"},
    {"reference crashes", "ref.c", PLAIN("int a; scanf(\"%d\", &a); puts(\"3\"); return a > 1;"), 3,
     ", size 100): the reference ref.c failed: exit status 1"},
    {"reference disagrees with a sample", "ref.c", PLAIN("puts(\"4\");"), 1,
     "the reference ref.c disagrees with the sample: expected 3, printed 4"},
    {"validator exits with 0", "val.c", PLAIN(""), 3, "must exit with 42"},
};

TABLE(broken_program_is_named_and_the_set_stays, BREAKAGES)
{
    put("config.yaml",
        "problems:\n  sum:\n    generator: gen.c\n    validator: val.c\n    reference: ref.c\n"
        "    role_time_limit: 300ms\n    samples: [{input: 1 2, answer: 3}]\n    tests: [{family: "
        "pairs, count: 2}]\n");
    put("gen.c", PLAIN("printf(\"%s 1\\n\", w[2]);"));
    put("val.c", PLAIN("long a, b; return scanf(\"%ld %ld\", &a, &b) == 2 ? 42 : 43;"));
    put("ref.c", SUM_IN_C);
    EXPECT_EXIT(0, "gen");
    const char *whole = fingerprint("cases");
    put(row->file, row->text);
    EXPECT_IN(EXPECT_EXIT(row->status, "gen").err, row->message);
    assert_string_equal(fingerprint("cases"), whole);
}

TEST(unknown_family_and_option_are_named)
{
    make_doors("{family: mase}");
    EXPECT_IN(EXPECT_EXIT(3, "gen").err, "there is no family \"mase\"");
    make_doors("{family: maze, args: [colour=red]}");
    EXPECT_IN(EXPECT_EXIT(3, "gen").err, "has no option \"colour=red\"");
    assert_false(path_exists("cases"));
}

#define LIST "n; a[n]; where; 1 <= n <= 1000; 1 <= a <= 1e9"
#define BIG "[{name: big, shape: random, size: 100}]"

/* The condition, on n and the first value x, is what the validator accepts. */
static void make_list(const char *description, const char *condition, const char *tests)
{
    put("config.yaml",
        format("problems:\n  p:\n    input: '%s'\n    reference: ref.c\n    validator: valid.c\n"
               "    tests: %s\n",
               description, tests));
    put("ref.c", "int main(void) {}\n");
    put("valid.c", format("#include <stdio.h>\nint main(void) { long n = 0, x = 0; "
                          "scanf(\"%%ld %%ld\", &n, &x);\nif (%s) return 42;\n"
                          "fputs(\"not this one\\n\", stderr); return 43; }\n",
                          condition));
}

static const struct {
    const char *name, *description, *condition, *tests, *said;
} UNDERSIZED[] = {
    {"a validator", LIST, "n <= 100", BIG,
     "where 1000 was planned; the validators rejected larger draws: not this one"},
    {"a rule", LIST "; 2 * a[i - 1] <= a", "1", BIG,
     "where 1000 was planned; larger draws broke the rule 2 * a[i - 1] <= a"},
    {"numbers alone", "n; where; 1 <= n <= 1e9", "n <= 100", BIG, "the validators rejected"},
};

TABLE(a_case_that_stays_small_is_named_on_every_run, UNDERSIZED)
{
    make_list(row->description, row->condition, row->tests);
    EXPECT_IN(EXPECT_EXIT(0, "gen").err, row->said);
    EXPECT_IN(at(EXPECT_EXIT(0, "gen", "--json"), "problems.0.undersized.0"), row->said);
    EXPECT_IN(EXPECT_EXIT(0, "gen", "--check").out, "all current; 1 smaller than planned");
}

TEST(a_tiny_case_is_refused_where_a_large_one_is_asked_for)
{
    make_list(LIST, "n <= 5", BIG);
    EXPECT_IN(EXPECT_EXIT(2, "gen", "--out", "set").err,
              "config.yaml:6:13: big-001 would be tiny: n is 5 where 1000 was planned; the "
              "validators rejected larger draws: not this one");
    assert_false(path_exists("set"));
}

static const struct {
    const char *name, *condition, *tests;
} MENDED[] = {
    {"a validator that seldom accepts a large one", "n <= 5 || x % 20 == 7",
     "[{name: big, shape: random, size: 100, count: 8}]"},
    {"a mixed shape with a single row", "1", "[{name: big, shape: mixed, size: 100, count: 30}]"},
};

TABLE(a_case_is_drawn_again_until_it_has_its_size, MENDED)
{
    make_list(LIST, row->condition, row->tests);
    Result made = EXPECT_EXIT(0, "gen", "--json");
    EXPECT_AT(made, "problems.0.undersized", "[]");
    for (int i = 1; i <= number_at(made, "problems.0.cases"); i++)
        assert_int_equal(strtol(slurp(format("cases/p/big-%03d.in", i)), NULL, 10), 1000);
    EXPECT_EXIT(0, "gen", "--check");
}

TEST(a_small_case_of_the_first_release_is_named_and_kept)
{
    put("config.yaml", "problems:\n  p:\n    input: 'n; a[n]; where; 1 <= n <= 1000; 1 <= a <= 9'\n"
                       "    reference: ref.c\n    seed: 10\n"
                       "    tests: [{name: big, shape: mixed, size: 100}]\n");
    put("ref.c", "int main(void) {}\n");
    put("cases/p/big-001.in", "3\n3 3 3\n");
    put("cases/p/big-001.ans", "");
    put("cases/p/manifest.jsonl",
        "{\"format\": 1, \"generator\": \"22ee7820b0bc099b\", \"validator\": \"22ee7820b0bc099b\", "
        "\"reference\": \"cf77648fceb0071c\"}\n"
        "{\"name\": \"big-001\", \"origin\": \"generated\", \"family\": \"mixed\", \"seed\": "
        "1775826205, \"size\": 100, \"input\": \"e52f981941e1427c\", \"answer\": "
        "\"e3b0c44298fc1c14\"}\n");
    EXPECT_IN(EXPECT_EXIT(0, "gen", "--check").err, "an earlier release drew 4 values");
    EXPECT_IN(EXPECT_EXIT(0, "gen").out, "1 unchanged; 1 smaller than planned");
    EXPECT_AT(EXPECT_EXIT(0, "gen", "--force", "--json"), "problems.0.undersized", "[]");
    assert_true(text_starts_with(slurp("cases/p/big-001.in"), "1000\n"));
    EXPECT_EXIT(0, "gen", "--check");
}
