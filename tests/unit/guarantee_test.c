#include "harness/harness.h"

#include "search/audit/guarantee.h"

static const struct {
    const char *name, *sentence;
    bool is_found;
} SENTENCES[] = {
    {"English", "It is guaranteed that a route exists.", true},
    {"French", "Il est garanti que le trajet est toujours possible.", true},
    {"what can be done", "It is guaranteed that Kim can pay the bill.", true},
    {"about the input alone", "It is guaranteed that no two towns share a name.", false},
    {"no promise", "Print the answer.", false},
};

TABLE(guarantee_is_told_from_other_sentences, SENTENCES)
{
    Guarantee guarantee = {0};

    guarantee_find(&guarantee, STRINGS("1 <= k < n", (char *)row->sentence));
    assert_ptr_equal(guarantee.sentence, row->is_found ? row->sentence : NULL);
    assert_true(row->is_found || !guarantee_doubts_answer(&guarantee, str("-1\n")));
}

static const struct {
    const char *name, *stored, *answer;
    bool is_doubted;
} ANSWERS[] = {
    {"another number", "12\n", "-345 0\n", false},
    {"zero", "12\n", "0\n\n", true},
    {"zero, which a case has too", "0\n", "0\n", false},
    {"minus one", "0\n", "-1\n", true},
    {"nothing", "12\n", "\n", true},
    {"a word", "12\n", "inf\n", true},
    {"a word among words", "abc\n", "cab\n", false},
    {"a sentinel", "12\n", "2147483647\n", true},
};

TABLE(answer_unlike_the_stored_ones_is_doubted, ANSWERS)
{
    Guarantee guarantee = {.sentence = "It is guaranteed that a route exists."};
    AUTO(CaseSet) cases = {0};
    Error err;

    put("cases/1.in", "1\n");
    put("cases/1.ans", "7\n");
    put("cases/2.in", "2\n");
    put("cases/2.ans", row->stored);
    EXPECT_OK(cases_open(&cases, "cases", CASES_READ, &SILENT_OBSERVER, &err));
    EXPECT_OK(guarantee_study(&guarantee, &cases, &err));
    assert_int_equal(guarantee_doubts_answer(&guarantee, str(row->answer)), row->is_doubted);
}

TEST(random_inputs_are_a_promise_of_their_own)
{
    Guarantee guarantee = {0};

    guarantee_find(&guarantee, STRINGS("The towns are distinct.", "Each is placed at random."));
    assert_string_equal(guarantee.of_randomness, "Each is placed at random.");
    assert_null(guarantee.sentence);
}
