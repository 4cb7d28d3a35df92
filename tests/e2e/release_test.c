/* What the first release wrote still opens whole. Commit 6b860dd wrote all that is in the fixture
 * but for the programs and config.yaml, so never make it again with a later one. */
#include "harness/harness.h"

#include <unistd.h>

#define RELEASE "tests/fixtures/release-1"

static void enter_workspace(void)
{
    borrow(RELEASE);
    assert_int_equal(chdir(RELEASE "/workspace"), 0);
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
    enter_workspace();
    const char *before = fingerprint("cases");
    EXPECT_AT(EXPECT_EXIT(0, "gen", "--json"), "problems.0.unchanged", "10");
    assert_string_equal(fingerprint("cases"), before);
    EXPECT_AT(EXPECT_EXIT(0, "verify", "--json"), "problems.0.submissions.0.verdict", "WA");
}

TEST(the_kit_program_makes_the_same_bytes)
{
    enter_workspace();
    const char *before = fingerprint("cases");
    EXPECT_EXIT(0, "gen", "--check");
    EXPECT_AT(EXPECT_EXIT(0, "gen", "--force", "--json"), "problems.0.unchanged", "10");
    assert_string_equal(fingerprint("cases"), before);
}

TEST(a_seed_finds_the_case_that_it_found)
{
    enter_workspace();
    Result found = EXPECT_EXIT(1, "stress", "sum", "class/bob/a.c", "--seed", "1", "--json");
    EXPECT_AT(found, "origin", "family pair, seed 797110821, size 26");
    EXPECT_AT(found, "input", slurp("cases/sum/stress-259a2459.in"));
}

TEST(the_shards_merge_as_they_did)
{
    enter_workspace();
    Result merged =
        EXPECT_EXIT(1, "merge", "../shard-2.json", "../shard-1.json", "--json", "--csv", "m.csv");
    json_t *then = json_load_file("../merged.json", 0, NULL);
    assert_non_null(then);
    expect_contains(merged.json, then, "");
    json_decref(then);
    assert_string_equal(slurp("m.csv"), slurp("../merged.csv"));
}

TEST(an_old_shard_merges_with_a_new_one)
{
    enter_workspace();
    EXPECT_EXIT(1, "grade", "sum", "class", "--shard", "2/2", "--out", "new.json");
    EXPECT_EXIT(1, "merge", "../shard-1.json", "new.json", "--csv", "m.csv");
    assert_string_equal(slurp("m.csv"), slurp("../merged.csv"));
}
