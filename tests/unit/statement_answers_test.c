/* Tolerances, letter case and several right answers. */
#include "harness/harness.h"

#include "statement/reading/answers.h"

static const struct {
    const char *name, *output;
    const char *words; /* For --compare. */
    bool has_several;
    const char *story, *note;
} ROWS[] = {
    {"plain", "Print the number of kites.", .words = ""},
    {"both errors", "Print the height, with an absolute or relative error of at most $10^{-6}$.",
     .words = "absolute_tolerance=1e-06 relative_tolerance=1e-06"},
    {"absolute", "A height passes if its absolute error is below $5 \\cdot 10^{-3}$.",
     .words = "absolute_tolerance=0.005"},
    {"relative", "We allow a relative error of 0.01%.", .words = "relative_tolerance=0.0001"},
    {"one of each", "Keep the absolute error below 0.001 or the relative error below $10^{-7}$.",
     .words = "absolute_tolerance=0.001 relative_tolerance=1e-07"},
    {"number first", "Give each height to $10^{-4}$ relative precision.",
     .words = "relative_tolerance=0.0001"},
    {"no kind", "The height may differ from ours by 1e-5.", .words = "absolute_tolerance=1e-05"},
    {"within", "Heights within 0.01 of ours pass.", .words = "absolute_tolerance=0.01"},
    {"a share", "Give the height with an error below 2%.", .words = "relative_tolerance=0.02"},
    {"a share in words", "It may differ by 1 percent.", .words = "relative_tolerance=0.01"},
    {"enough digits", "Print the height with at least four digits after the decimal point.",
     .words = "absolute_tolerance=0.0001"},
    {"an error outranks digits",
     "Print at least 9 decimal places. The absolute error may reach $10^{-2}$.",
     .words = "absolute_tolerance=0.01"},
    {"exact digits", "Print the height with exactly 3 digits after the decimal point.",
     .words = ""},
    {"rounded", "Print the height rounded to two decimal places.", .words = ""},
    {"an error in the story", "Print the number of kites.", .words = "",
     .story = "Each reel has an error of 0.1 metres."},
    {"a tolerance in a note", "Print the height.", .words = "absolute_tolerance=0.001",
     .note = "The absolute error may be 0.001, so 2.0004 is also accepted."},
    {"any case", "Print YES or NO, in any case.", .words = "ignore_case"},
    {"any letter", "You may print any letter of the word in any case.", .words = "ignore_case"},
    {"the idiom", "In any case, print the number of kites last.", .words = ""},
    {"case counts", "Print YES or NO; the judge is case-sensitive.", .words = ""},
    {"any of them", "If several kites tie, print any of them.", "", .has_several = true},
    {"any thing", "Print any shortest string of kites.", "", .has_several = true},
    {"any order", "List the kites, in any order.", "", .has_several = true},
    {"accepted", "Any plan that lands all kites will be accepted.", "", .has_several = true},
    {"one such", "Print the plan.", "", true,
     .story = "If a plan exists, construct one such plan."},
    {"another sample output", "Print the plan.", "", true, .note = "`2 1` is also accepted."},
    {"free ties", "Print the best kite. Ties can be settled arbitrarily.", "", .has_several = true},
    {"some", "Print the number of some highest kite.", "", .has_several = true},
    {"one of", "Print one of the longest strings.", "", .has_several = true},
    {"not unique", "Print the plan. The answer may not be unique.", "", .has_several = true},
    {"one of two words", "Print one of the words UP and DOWN.", .words = ""},
    {"fixed ties", "Print the best kite. Ties are broken by name.", .words = ""},
    {"a tie is broken", "If there are several plans, print the shortest.", .words = ""},
    {"nothing more", "Do not print any spaces.", .words = ""},
    {"any order of moves", "Print the least cost.", "", .story = "Ida lands them in any order."},
    {"any in a condition", "Print YES if any of them flies.", .words = ""},
};

static Answers answers_of(const char *story, const char *output, const char *note)
{
    const char *text =
        format("# Kites\n\n%s\n\n## Input\n\nOne number.\n\n## Output\n\n%s\n\n"
               "## Notes\n\n%s\n",
               story ? story : "Ida flies kites.", output, note ? note : "The wind is steady.");
    Page page;
    Error err;

    EXPECT_OK(page_read("kites.md", str(text), test_arena(), &page, &err));
    Sentences sentences = sentences_of(&page, test_arena());
    return answers_find(&sentences, test_arena());
}

TABLE(the_output_section_says_what_is_right, ROWS)
{
    Answers answers = answers_of(row->story, row->output, row->note);
    AUTO(Strings) words = answers_comparison_words(&answers);
    AUTO(Text) joined = strings_join(&words, " ");
    assert_string_equal(joined, row->words);
    assert_int_equal(answers.several != NULL, row->has_several);
}

static const struct {
    const char *name, *output, *word;
} DENIALS[] = {
    {"condition first", "If no plan exists, print `No`.", "No"},
    {"condition last", "Print $-1$ if the kites cannot all be landed.", "-1"},
    {"a long condition",
     "If it is impossible to land the $N$ kites before the wind has turned to "
     "the north and the sun has set, print a single integer -1.",
     "-1"},
    {"bare", "If there is no such plan, output IMPOSSIBLE.", "IMPOSSIBLE"},
    {"or", "Print the plan, or \"NO\" if there is none.", "NO"},
    {"otherwise", "If a plan exists, print `Yes` and the plan. Otherwise, print `No`.", "No"},
    {"the other branch", "If it is impossible, stop; otherwise print `Yes`.", ""},
    {"another condition", "If a plan exists, print it. If it is long, print `L`, else print `S`.",
     ""},
    {"a part of the solution", "For each kite print `YES` if you take it, and `NO` otherwise.", ""},
    {"zero may be a solution", "If no plan exists, print `0`.", ""},
};

TABLE(the_output_section_says_what_stands_for_no_solution, DENIALS)
{
    Answers answers = answers_of(NULL, format("%s Print any of them.", row->output), NULL);

    assert_string_equal(answers.no_solution ? answers.no_solution : "", row->word);
}
