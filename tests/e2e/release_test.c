/* What each release wrote still opens whole. Commit 6b860dd wrote release-1 and commit 09a4558
 * wrote release-2, all but the programs and the problems that were not imported. Never make either
 * again with a later commit. */
#include "harness/harness.h"

#include "base/hash.h"

#include <unistd.h>

static void enter_workspace(int release)
{
    const char *fixture = format("tests/fixtures/release-%d", release);

    borrow(fixture);
    assert_int_equal(chdir(format("%s/workspace", fixture)), 0);
}

/* Later releases may add keys, and nothing else. */
static void expect_contains(const json_t *now, const json_t *then, const char *path)
{
    const char *key;
    json_t *value;
    size_t index;

    if (json_is_object(then)) {
        json_object_foreach ((json_t *)then, key, value)
            expect_contains(json_object_get(now, key), value, format("%s.%s", path, key));
    } else if (json_is_array(then)) {
        EXPECT(json_array_size(now) == json_array_size(then), "%s has another length", path);
        json_array_foreach (then, index, value)
            expect_contains(json_array_get(now, index), value, format("%s.%zu", path, index));
    } else {
        EXPECT(json_equal(now, then), "%s has changed", path);
    }
}

TEST(the_manifest_is_current)
{
    enter_workspace(1);
    const char *before = fingerprint("cases");
    EXPECT_AT(EXPECT_EXIT(0, "gen", "--json"), "problems.0.unchanged", "10");
    assert_string_equal(fingerprint("cases"), before);
    EXPECT_AT(EXPECT_EXIT(0, "verify", "--json"), "problems.0.submissions.0.verdict", "WA");
}

TEST(the_kit_program_makes_the_same_bytes)
{
    enter_workspace(1);
    const char *before = fingerprint("cases");
    EXPECT_EXIT(0, "gen", "--check");
    EXPECT_AT(EXPECT_EXIT(0, "gen", "--force", "--json"), "problems.0.unchanged", "10");
    assert_string_equal(fingerprint("cases"), before);
}

TEST(a_seed_finds_the_case_that_it_found)
{
    enter_workspace(1);
    Result found = EXPECT_EXIT(1, "stress", "sum", "class/bob/a.c", "--seed", "1", "--json");
    EXPECT_AT(found, "origin", "family pair, seed 797110821, size 26");
    EXPECT_AT(found, "input", slurp("cases/sum/stress-259a2459.in"));
}

static const struct {
    const char *name, *problem, *count;
    const char *added_case; /* By `harden` or `stress --save`, or imported. */
    /* Its programs ignore what follows their last token. They stay so, being in the fingerprints.
     */
    const char *flaws[3];
} CASE_SETS[] = {
    {"described", "peak", "39", "harden-79d3e2ac", {NULL}},
    {"generated",
     "halves",
     "5",
     "stress-1121cfcc",
     {"1. halves, lax checker", "2. halves, lax validator"}},
    {"imported", "third", "3", "secret/fine/1", {"1. third, lax validator"}},
};

/* With a fingerprint that had changed, `gen` would write another manifest. */
TABLE(a_case_set_is_current_and_verifies, CASE_SETS)
{
    enter_workspace(2);
    const char *before = fingerprint("cases");
    EXPECT_EXIT(0, "gen", row->problem, "--check");
    EXPECT_AT(EXPECT_EXIT(0, "gen", row->problem, "--json"), "problems.0.unchanged", row->count);
    assert_string_equal(fingerprint("cases"), before);
    const char *said = EXPECT_EXIT(row->flaws[0] ? 1 : 0, "verify", row->problem).out;
    EXPECT_IN(said, format("catches every wrong solution: %s", row->added_case));
    size_t count = 0;
    for (; row->flaws[count]; count++)
        EXPECT_IN(said, row->flaws[count]);
    EXPECT_IN(said, count ? format("is not sound: %zu flaw", count) : "shows no flaw");
}

#define VALIDATOR(test) \
    "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); return " test " ? 42 : 43; }"

static const struct {
    const char *name, *from, *to, *option;
    bool is_kept;
} EDITS[] = {
    {"a limit", "  peak:\n", "  peak:\n    time_limit: 2s\n", .is_kept = true},
    {"a new validator", "  peak:\n", "  peak:\n    validator: all.c\n", .is_kept = true},
    {"the description", "n <= 6", "n <= 7", .is_kept = false},
    {"the seed", "  peak:\n", "  peak:\n    seed: 2\n", .is_kept = false},
    {"a plan", "  peak:\n", "  peak:\n    tests: [{name: own, shape: max}]\n", .is_kept = false},
    {"--force", "peak:", "peak:", "--force", false},
};

static size_t count_drawn_anew(void)
{
    size_t count = 0;

    for (const char *at = slurp("cases/peak/manifest.jsonl"); (at = strstr(at, "\"draw\"")); at++)
        count++;
    return count;
}

TABLE(drawn_cases_stay_until_the_user_changes_what_made_them, EDITS)
{
    enter_workspace(2);
    put("all.c", VALIDATOR("1"));
    edit("config.yaml", row->from, row->to);
    if (row->is_kept)
        EXPECT_EXIT(0, "grade", "peak", "reference/peak.c");
    Result result = EXPECT_EXIT(0, "gen", "peak", "--json", row->option);
    if (row->is_kept)
        EXPECT_AT(result, "problems.0.unchanged", "39");
    /* All but the sample and the case that `harden` added. */
    assert_int_equal(count_drawn_anew(),
                     row->is_kept ? 0 : number_at(result, "problems.0.cases") - 2);
    EXPECT_EXIT(0, "gen", "peak", "--check");
}

TEST(a_kept_case_that_is_tiny_is_named)
{
    put("config.yaml", "problems: {p: {input: 'n; a[n]; where; 1 <= n <= 999; 1 <= a <= 9', "
                       "reference: r.c, tests: [{name: big, shape: random}]}}");
    put("r.c", "int main(void) {}");
    EXPECT_EXIT(0, "gen");
    const char *manifest = slurp("cases/p/manifest.jsonl"),
               *stamp = strstr(manifest, "\"input\": \"");
    put("cases/p/big-001.in", "1\n1\n");
    edit("cases/p/manifest.jsonl", format("%.26s", stamp),
         format("\"input\": \"%.16s", hash_of(str("1\n1\n")).hex));
    edit("cases/p/manifest.jsonl", "\"draw\"", "\"unknown\"");
    EXPECT_IN(EXPECT_EXIT(0, "gen").err,
              "drew 2 values, where this one draws 1000; `gauntlet gen --force`");
    assert_string_equal(slurp("cases/p/big-001.in"), "1\n1\n");
}

TEST(only_a_drawn_case_that_is_lost_or_invalid_is_drawn_again)
{
    enter_workspace(2);
    assert_int_equal(unlink("cases/peak/tiny-001.in"), 0);
    EXPECT_EXIT(1, "gen", "peak", "--check");
    EXPECT_AT(EXPECT_EXIT(0, "gen", "peak", "--json"), "problems.0.unchanged", "38");
    assert_int_equal(count_drawn_anew(), 1);
    put("some.c", VALIDATOR("1"));
    edit("config.yaml", "  peak:\n", "  peak:\n    validator: some.c\n");
    EXPECT_AT(EXPECT_EXIT(0, "gen", "peak", "--json"), "problems.0.unchanged", "39");
    edit("some.c", "1 ?", "n != 2 ?");
    EXPECT_EXIT(0, "gen", "peak");
    EXPECT_EXIT(0, "validate", "peak");
    assert_in_range(count_drawn_anew(), 2, 18);
}

/* Its manifest lacks the stamp of the files under `build`, which `gen` adds. */
TEST(a_drivers_answer_is_current)
{
    enter_workspace(2);
    EXPECT_AT(EXPECT_EXIT(0, "gen", "twice", "--json"), "problems.0.unchanged", "1");
    EXPECT_IN(slurp("cases/twice/manifest.jsonl"), "\"reference\": \"06459b7321216f04\"");
}

TEST(imported_overrides_still_apply)
{
    enter_workspace(2);
    put("short.c", "#include <stdio.h>\n"
                   "int main(void) { int n; scanf(\"%d\", &n); printf(\"%.2f\", n / 3.0); }\n");
    Result graded = EXPECT_EXIT(1, "grade", "third", "short.c", "--json");
    EXPECT_AT(graded, "submissions.0.cases.1.name", "secret/fine/1");
    EXPECT_AT(graded, "submissions.0.cases.1.verdict", "WA");
    EXPECT_AT(graded, "submissions.0.cases.2.verdict", "AC");
    put("cases/third/secret/fine/1.in", "6\n");
    EXPECT_EXIT(1, "validate", "third", "cases/third/secret/fine/1.in");
}

/* The shards are STEM-1.json and STEM-2.json, and `merge` made RESULT.json and RESULT.csv. */
static const struct {
    const char *name;
    int release;
    const char *problem, *graded, *stem, *result;
} RUNS[] = {
    {"release 1", 1, "sum", "class", "../shard", "../merged"},
    {"a checker and groups", 2, "halves", "class", "../results/halves", "../results/halves"},
    {"overrides", 2, "third", "submissions/third", "../results/third", "../results/third"},
    {"a driver", 2, "twice", "submissions/twice", "../results/twice", "../results/twice"},
};

TABLE(the_shards_merge_as_they_did, RUNS)
{
    enter_workspace(row->release);
    Result merged = EXPECT_EXIT(1, "merge", format("%s-2.json", row->stem),
                                format("%s-1.json", row->stem), "--json", "--csv", "m.csv");
    json_t *then = json_load_file(format("%s.json", row->result), 0, NULL);
    assert_non_null(then);
    expect_contains(merged.json, then, "");
    json_decref(then);
    assert_string_equal(slurp("m.csv"), slurp(format("%s.csv", row->result)));
}

TABLE(an_old_shard_merges_with_a_new_one, RUNS)
{
    enter_workspace(row->release);
    EXPECT_EXIT(1, "grade", row->problem, row->graded, "--shard", "2/2", "--out", "new.json");
    EXPECT_EXIT(1, "merge", format("%s-1.json", row->stem), "new.json", "--csv", "m.csv");
    assert_string_equal(slurp("m.csv"), slurp(format("%s.csv", row->result)));
}

TEST(the_cache_of_another_version_goes_once_it_is_unused)
{
    const Launch how = {.environment = {"GAUNTLET_CACHE=cache"}};

    put("cache/entries-unused/.pruned", "");
    put("cache/entries-in-use/.pruned", "");
    put("cache/mine/.pruned", "");
    EXPECT_STATUS(
        TOOL("touch", "-d", "40 days ago", "cache/entries-unused/.pruned", "cache/mine/.pruned"),
        0);
    put("1.in", "1\n");
    EXPECT_STATUS(GAUNTLET_AS(how, "validate", "--input", "n; where; 1 <= n <= 9", "1.in"), 0);
    assert_false(path_exists("cache/entries-unused"));
    assert_true(path_exists("cache/entries-in-use"));
    assert_true(path_exists("cache/mine"));
}
