/* Samples as other tools save them. */
#include "harness/harness.h"

#include "harness/zip.h"
#include "workspace/cases/case_archive.h"
#include "workspace/cases/cases.h"
#include "workspace/cases/sample_json.h"

static const struct {
    const char *name, *text, *input, *answer;
} FORMS[] = {
    {"companion", "{\"tests\": [{\"input\": \"1\\n2\\n\", \"output\": \"3\\n\"}]}", "1\n2\n",
     "3\n"},
    {"typed on windows",
     "\xEF\xBB\xBF{\"tests\":\r\n[{\"id\": 99999999999999999999, \"input\": \"1\\r\\n2\", "
     "\"output\": \"3\"}]}\r\n",
     "1\n2\n", "3\n"},
    {"a list", "[{\"input\": \"0\\n\\n\", \"output\": \"0\"}]", "0\n\n", "0\n"},
    {"sublime", "[{\"test\": \"1\\n\", \"correct_answers\": [\"3\"]}]", "1\n", "3\n"},
    {"several answers", "[{\"test\": \"1\\n\", \"correct_answers\": [\"3\", \"4\"]}]", "1\n", ""},
    {"a blank answer", "[{\"input\": \"1\", \"output\": \" \\n\"}]", "1\n", ""},
    {"a null answer", "[{\"input\": \"1\", \"output\": null}]", "1\n", ""},
};

TABLE(a_test_is_read, FORMS)
{
    AUTO(SampleJson) samples = {0};
    Error err;

    EXPECT_OK(sample_json_parse(&samples, str(row->text), "a.json", &err));
    assert_int_equal(samples.tests.count, 1);
    assert_string_equal(buf_text(&samples.tests.items[0].input), row->input);
    assert_string_equal(buf_text(&samples.tests.items[0].answer), row->answer);
}

static const struct {
    const char *name, *text, *error;
} BROKEN[] = {
    {"syntax", "{\"tests\": [\n  {\"input\" 1}]}", "a.json:2:12: "},
    {"a comment", "// samples\n[]", "a.json:1:1: "},
    {"no tests", "{\"name\": \"x\"}", "a.json: it has no list of \"tests\""},
    {"a number", "[{\"input\": \"\"}, {\"input\": 5}]", "test 2: \"input\" must be a string"},
    {"a limit in words", "{\"tests\": [], \"timeLimit\": \"2 s\"}", "\"timeLimit\" must be"},
    {"a path for a name",
     "{\"tests\": [], \"input\": {\"type\": \"file\", \"fileName\": \"../x\"}}",
     "\"fileName\" of \"input\""},
};

TABLE(bad_json_is_refused_with_its_place, BROKEN)
{
    AUTO(SampleJson) samples = {0};
    Error err;

    assert_false(sample_json_parse(&samples, str(row->text), "a.json", &err));
    EXPECT_IN(err.message, row->error);
}

TEST(a_lone_input_is_not_taken_for_bad_json)
{
    AUTO(SampleJson) samples = {0};
    Error err;

    assert_false(sample_json_parse(&samples, str("3 4\n"), "1.in", &err));
    EXPECT_IN(err.message, "name the folder");
}

TEST(a_folder_stands_for_the_file_that_was_saved_for_the_program)
{
    AUTO(Text) chosen = NULL;
    AUTO(Text) none = NULL;
    Error err;

    put("p/.cph/.a.cpp_12ab.prob", "{}");
    put("p/.cph/.aa.cpp_34cd.prob", "{}");
    assert_false(sample_json_find("p", STRINGS("b.cpp"), &none, &err));
    EXPECT_IN(err.message, "p/.cph/.a.cpp_12ab.prob, p/.cph/.aa.cpp_34cd.prob");
    put("p/input.txt", "1\n");
    put("p/output.txt", "1\n");
    EXPECT_OK(sample_json_find("p", STRINGS("p/a.cpp"), &chosen, &err));
    assert_string_equal(chosen, "p/.cph/.a.cpp_12ab.prob");
    EXPECT_OK(sample_json_find("p", STRINGS("b.cpp"), &none, &err));
    assert_null(none);
}

static const struct {
    const char *name, *input, *answer, *case_name;
} LAYOUTS[] = {
    {"kattis", "1.in", "1.ans", "1"},
    {"cses", "1.in", "1.out", "1"},
    {"older usaco", "I.1", "O.1", "1"},
    {"online-judge-tools", "test/sample-1.in", "test/sample-1.out", "sample-1"},
    {"atcoder-tools", "A/in_1.txt", "A/out_1.txt", "1"},
    {"cf-tool", "in1.txt", "ans1.txt", "1"},
    {"two wrapping folders", "a/b/input/input1.txt", "a/b/output/output1.txt", "1"},
    {"a folder of samples", "data/sample/1.in", "data/sample/1.ans", "sample/1"},
};

TABLE(a_zip_is_paired_as_a_folder_is, LAYOUTS)
{
    AUTO(CaseSet) set = {0};
    AUTO(Blob) answer = {0};
    Error err;

    ZIP("t.zip", {row->input, .text = "1 2\n"}, {row->answer, .text = "3\n"},
        {"__MACOSX/._1.in", .text = "x"}, {".DS_Store", .text = "x"});
    EXPECT_OK(case_archive_unpack("t.zip", "unpacked", &err));
    EXPECT_OK(cases_open_unpacked(&set, "unpacked", "t.zip", NULL, &err));
    assert_int_equal(set.cases.count, 1);
    assert_int_equal(set.unused.count, 0);
    assert_string_equal(set.cases.items[0].name, row->case_name);
    EXPECT_OK(case_load_answer(&set, set.cases.items, &answer, &err));
    assert_string_equal(buf_text(&answer.head), "3\n");
}

TEST(a_zip_may_not_lead_out_of_its_folder)
{
    Error err;

    ZIP("up.zip", {"../1.in", .text = "1\n"});
    assert_false(case_archive_unpack("up.zip", "a", &err));
    EXPECT_IN(err.message, "up.zip: ../1.in: its path leaves the folder");
    ZIP("link.zip", {"1.in", .link = "../up.zip"});
    assert_false(case_archive_unpack("link.zip", "b", &err));
    EXPECT_IN(err.message, "it is a link");
}
