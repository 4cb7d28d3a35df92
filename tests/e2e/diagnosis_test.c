/* Rewrites of the known slips, with other data structures, languages and neighbour orders, must get
 * the name that starts their file's name. Bugs from outside the catalogue must get none. */
#include "harness/harness.h"

static void expect_diagnoses(const char *folder, const char *ending, size_t least, bool named)
{
    AUTO(Strings) names = {0};
    AUTO(Strings) words = {0};
    const char *path = repository(format("tests/fixtures/doors/%s", folder));
    const char *const start[] = {"-C", repository(""), "grade", "doors", "--json"};
    Error err;

    EXPECT_OK(folder_list(path, &names, &err));
    for (size_t i = 0; i < COUNT(start); i++)
        strings_add(&words, start[i]);
    FOR_EACH (name, &names)
        if (text_ends_with(*name, ending))
            PUSH(&words, path_join(path, *name));
    Result result = EXPECT_STATUS(
        await(start_gauntlet((Launch){0}, (const char *const *)strings_vector(&words))), 1);
    size_t count = json_array_size(value_at(result, "submissions"));
    assert_true(count >= least);
    for (size_t i = 0; i < count; i++) {
        const char *file = path_name(at(result, format("submissions.%zu.path", i)));
        EXPECT_AT(result, format("submissions.%zu.verdict", i), "WA");
        const char *diagnosis = at(result, format("submissions.%zu.diagnosis", i));
        EXPECT(!strcmp(diagnosis, named ? format("%.*s", (int)strcspn(file, "."), file) : "null"),
               "%s: %s", file, diagnosis);
    }
}

TEST(rewrites_in_c_are_named)
{
    expect_diagnoses("rewrites", ".c", 15, true);
}

TEST(rewrites_in_cpp_are_named)
{
    expect_diagnoses("rewrites", ".cpp", 8, true);
}

TEST(strangers_get_no_name)
{
    expect_diagnoses("strangers", ".c", 12, false);
}

static const struct {
    const char *name, *tool, *diagnosis;
} TRANSLATIONS[] = {
    {"or-keys.sets-rldu.py", "python3", "or-keys"},
    {"or-keys.arrays-drul.java", "javac", "or-keys"},
    {"shared-map.node-lrud.js", "node", "shared-map"},
};

TABLE(other_language_is_named_by_stress, TRANSLATIONS)
{
    need(row->tool);
    Result result = EXPECT_EXIT(1, "-C", repository(""), "stress", "doors",
                                repository(format("tests/fixtures/doors/rewrites/%s", row->name)),
                                "--seed", "1", "--shrink-time", "1s", "--json");
    EXPECT_AT(result, "diagnosis", row->diagnosis);
}

TEST(an_author_adds_a_diagnosis_with_a_file_and_a_hint)
{
    const char *stranger = repository("tests/fixtures/doors/strangers/keys-used-up.c");

    borrow_problem("doors");
    put("submissions/doors/wrong_answer/spent-keys.c",
        format("/* Hint: a door stays open behind you. */\n%s", slurp(stranger)));
    Result result = EXPECT_EXIT(1, "grade", "doors", stranger, "--json");
    EXPECT_AT(result, "submissions.0.diagnosis", "spent-keys");
    EXPECT_AT(result, "submissions.0.hint", "a door stays open behind you.");

    /* A variant is no rival. */
    put("submissions/doors/wrong_answer/spent-keys.again.c", slurp(stranger));
    EXPECT_AT(EXPECT_EXIT(1, "grade", "doors", stranger, "--json"), "submissions.0.diagnosis",
              "spent-keys");

    /* Two names for one behaviour: neither can be claimed. */
    put("submissions/doors/wrong_answer/twin.c", slurp(stranger));
    EXPECT_AT(EXPECT_EXIT(1, "grade", "doors", stranger, "--json"), "submissions.0.diagnosis",
              "null");
}

TEST(an_accepted_submission_builds_no_catalogue)
{
    EXPECT_STATUS(GAUNTLET_AS((Launch){.environment = {"GAUNTLET_CACHE=cache"}}, "-C",
                              repository(""), "grade", "doors",
                              repository("submissions/doors/accepted/bfs.c")),
                  0);
    assert_int_equal(cached_builds("cache"), 1);
}

static const struct {
    const char *name, *problem, *file, *hint;
} KNOWN[] = {
    {"shared-map", "doors", "wrong_answer/shared-map.erased.c", "share one map"},
    {"one-corridor", "hike-dry", "wrong_answer/one-corridor.shortest.c", "keep the longest"},
    {"assumes-a-route", "doors", "run_time_error/assumes-a-route.c", "print -1"},
};

TABLE(variants_and_crashes_get_the_name_and_hint_of_their_mistake, KNOWN)
{
    put("my.c", slurp(repository(format("submissions/%s/%s", row->problem, row->file))));
    Result result = EXPECT_EXIT(1, "-C", repository(""), "grade", row->problem, "my.c", "--json");
    EXPECT_AT(result, "submissions.0.diagnosis", row->name);
    EXPECT_IN(at(result, "submissions.0.hint"), row->hint);
}
