/* What makes an edit a fix, a guess or neither. The edits are given, so that false ones are met
 * too.
 */
#include "harness/harness.h"

#include "grade/submission/programs.h"
#include "run/problem/load_case.h"
#include "search/debug/debug.h"
#include "search/debug/gather.h"
#include "search/debug/proof.h"
#include "search/edits/edit.h"

#define MAIN(body) "#include <stdio.h>\nint main(void)\n{\n" body "\nreturn 0;\n}\n"
/* The greatest of n numbers. */
#define GREATEST(start, test)                                                           \
    MAIN("int n, x, best = " start ";\nscanf(\"%d\", &n);\n"                            \
         "for (int i = 0; i < n; i++) { scanf(\"%d\", &x); if (" test ") best = x; }\n" \
         "printf(\"%d\\n\", best);")
#define ON_PAIR(body) MAIN("int a, b;\nscanf(\"%d %d\", &a, &b);\n" body)
#define PRINT(value) "printf(\"%lld\\n\", (long long)(" value "));"
#define ON_LIST(length, body)                                                           \
    MAIN("static int a[" length "]; int n; long long sum = 0;\n"                        \
         "scanf(\"%d\", &n);\nfor (int i = 0; i < n; i++) scanf(\"%d\", &a[i]);\n" body \
         "\n" PRINT("sum"))
#define ADD_UP "for (int i = 0; i < n; i++) sum += a[i];"

#define LISTS "n; a[n]; where; 1 <= n <= 20; -50 <= a <= 50"
#define LONG_LISTS "n; a[n]; where; 1 <= n <= 100000; 1 <= a <= 9"
#define PAIRS "a b; where; 0 <= a, b <= 1000000"

typedef struct {
    const char *name;
    const char *input, *reference; /* Or NULL. */
    const char *cases;             /* Inputs and answers in turn, parted by bars; or NULL. */
    const char *program, *from, *to;
    FixStanding standing;
    const char *doubt;
    unsigned traits;
} Candidate;

#define NEGATIVE_CASES "2\n-4 -7|-4|1\n-9|-9|3\n-5 -2 -8|-2|4\n-6 -6 -3 -7|-3|2\n1 5|5"

static const Candidate CANDIDATES[] = {
    {"true", LISTS, GREATEST("-99", "x > best"), NULL, GREATEST("0", "x > best"), "best = 0",
     "best = -50", .standing = FIX_PROVED},
    {"mends_most_failures", "a b; where; 0 <= a, b <= 1000", ON_PAIR(PRINT("a + b")), NULL,
     ON_PAIR(PRINT("a > 700 ? 0 : a + b")), "a > 700", "a > 700 && a % 64 == 63",
     .standing = FIX_NONE},
    {"lone_failure", PAIRS, ON_PAIR(PRINT("a + b")), NULL, ON_PAIR(PRINT("a + b ? a + b : 1")),
     ": 1", ": 0", .standing = FIX_PROVED},
    {"array_still_too_short", LONG_LISTS, ON_LIST("100000", ADD_UP), NULL, ON_LIST("10", ADD_UP),
     "a[10]", "a[9000]", FIX_NONE, .traits = EDIT_ENLARGES},
    {"array_long_enough", LONG_LISTS, ON_LIST("100000", ADD_UP), NULL, ON_LIST("10", ADD_UP),
     "a[10]", "a[100000]", FIX_PROVED, .traits = EDIT_ENLARGES},
    {"also_too_slow", LONG_LISTS, ON_LIST("100000", ADD_UP), NULL,
     ON_LIST("100000", "for (volatile int i = 0; i < n; i++) for (volatile int j = 0; j < n; j++)\n"
                       "sum -= i == j ? a[i] : 0;"),
     "sum -=", "sum +=", FIX_GUESSED, .doubt = "too slow"},
    {"wakes_an_overflow_elsewhere", PAIRS, ON_PAIR(PRINT("a + b")), NULL,
     ON_PAIR("int sum = 0;\nvolatile int unused = sum * sum;\n" PRINT("sum")), "sum = 0",
     "sum = a + b", FIX_GUESSED, .doubt = "sanitizers"},
    {"also_undefined_elsewhere", PAIRS, ON_PAIR(PRINT("a + b")), NULL,
     ON_PAIR("volatile int unused = a * b;\n" PRINT("a - b")), "a - b", "a + b", FIX_GUESSED,
     .doubt = "line 6"},
    {"brings_in_an_overrun", LISTS, ON_LIST("20", ADD_UP), NULL,
     ON_LIST("20", "for (int i = 0; i < n - 1; i++) sum += a[i];"), "i < n - 1; i++) sum += a[i]",
     "i <= n; i++) sum += a[i] * (i < n) + (*(volatile int *)(a + i) & 0)", .standing = FIX_NONE},
    {"larger_array_hides_an_unset_end", "s; where; s in [a-z]; 1 <= len(s) <= 70",
     MAIN("char s[80]; scanf(\"%s\", s); puts(s);"), "abc|abc",
     "#include <stdio.h>\n#include <string.h>\n"
     "__attribute__((noinline)) void soil(void) { volatile char d[400]; for (int i = 0; i < 400; "
     "i++) d[i] = 'x'; }\n"
     "__attribute__((noinline)) void echo(void) { char s[80]; int c, n = 0;\n"
     "while ((c = getchar()) > ' ') s[n++] = c;\nputs(s); }\n"
     "int main(void) { soil(); echo(); return 0; }\n",
     "s[80]", "s[800000]", FIX_NONE, .traits = EDIT_ENLARGES},
    {"no_answers", PAIRS, NULL, NULL, ON_PAIR(PRINT("a / b")), "a / b", "a * 0", FIX_GUESSED,
     .doubt = "answers"},

    {"reference_and_one_case", NULL, GREATEST("-99", "x > best"), "5\n-5 -2 -8 -30 -11|-2",
     GREATEST("0", "x > best"), "best = 0", "best = -99", .standing = FIX_PROVED},
    {"reference_disagrees", NULL, GREATEST("-99", "x > best"), "5\n-5 -2 -8 -30 -11|-2",
     GREATEST("0", "x > best"), "best = 0", "best = -3", FIX_GUESSED, .doubt = "may not be valid"},

    {"held_back_cases_pass", NULL, NULL, NEGATIVE_CASES, GREATEST("0", "x > best"), "best = 0",
     "best = -99", .standing = FIX_PROVED},
    {"fits_three_cases", NULL, NULL, "3\n1 2 3|3|3\n-1 -2 -3|-1|2\n-9 5|5",
     GREATEST("0", "x > best"), "best = 0", "best = -1", FIX_GUESSED, .doubt = "held back"},
    {"fits_yes_and_no", NULL, NULL, "8 1|no|9 1|yes|18 1|yes|27 1|yes|36 1|yes|7 1|no",
     ON_PAIR("puts(a % 9 == 9 ? \"yes\" : \"no\");"), "a % 9 == 9", "a > 8", FIX_GUESSED,
     .doubt = "held back"},
    {"answer_as_a_literal", NULL, NULL, "300 500|800", ON_PAIR(PRINT("a - b")), "a - b", "800",
     .standing = FIX_NONE},
};

static void put_problem(const Candidate *row)
{
    int number = 0;

    put("config.yaml", format("problems:\n  p:\n    time_limit: 300ms\n%s%s",
                              row->input ? format("    input: '%s'\n", row->input) : "",
                              row->reference ? "    reference: ref.c\n" : ""));
    if (row->reference)
        put("ref.c", row->reference);
    for (Str rest = str(row->cases), input, answer;
         str_split(&rest, '|', &input) && str_split(&rest, '|', &answer); number++) {
        put(format("cases/p/%d.in", number), format("%.*s\n", STR_ARGS(input)));
        put(format("cases/p/%d.ans", number), format("%.*s\n", STR_ARGS(answer)));
    }
    put("my.c", row->program);
}

/* As `debug` does it, up to the edits. */
static bool gather(Roles *roles, const CaseSet *cases, const Assessment *built, Debugging *result,
                   Error *err)
{
    Study *study = &result->study;

    *study = (Study){roles,
                     &result->source,
                     &built->program,
                     cases,
                     budget_of(60 * SECOND),
                     .seed = 1,
                     .subject = subject_of(roles, &built->program, roles->problem->limits)};
    result->stress = (Stress){&study->oracle, &study->subject, .source = &result->source};
    return submission_source(&built->submission, &result->source, err) &&
           roles_prepare(roles, ~0U, err) &&
           oracle_open(&study->oracle, roles, cases, ORIGIN_STRESS, err) &&
           gather_failure(result, &(DebugOptions){0}, err) &&
           (witnesses_failures(&study->witnesses) || error_usage(err, "it does not fail")) &&
           gather_witnesses(study, err);
}

static bool judge(const Candidate *row, Fix *fix, Error *err)
{
    AUTO(Config) config = {0};
    AUTO(Host) host = {.config = &config, .observer = &SILENT_OBSERVER, .jobs = 2};
    AUTO(Roles) roles = {.host = &host};
    AUTO(CaseSet) cases = {0};
    AUTO(Submissions) found = {0};
    AUTO(Assessments) built = {0};
    AUTO(Debugging) result = {0};

    if (!config_load(&config, ".", err) || !config_problem(&config, "p", &roles.problem, err) ||
        !host_open(&host, true, &(Strings){0}, err) ||
        (row->cases && !roles_open_cases(&roles, &cases, err)) ||
        !submissions_find_one(&found, &roles, "my.c", err) ||
        !assessments_build(&built, &found, &host, err) ||
        !gather(&roles, row->cases ? &cases : NULL, built.items, &result, err))
        return false;
    AUTO(Text) mended = text_replace(row->program, row->from, row->to);
    *fix = (Fix){.source = source_copy(&result.source), .traits = row->traits};
    buf_set(&fix->source.files.items[0].text, str(mended));
    bool ran = fix_prove(&result.study, fix, err);
    source_free(&fix->source);
    return ran;
}

TABLE(an_edit_gets_the_standing_that_it_has_earned, CANDIDATES)
{
    Fix fix;
    Error err;

    EXPECT_IN(row->program, row->from);
    put_problem(row);
    EXPECT_OK(judge(row, &fix, &err));
    EXPECT(fix.standing == row->standing, "its standing is %d, with the doubt \"%s\"", fix.standing,
           fix.doubt);
    if (row->doubt)
        EXPECT_IN(fix.doubt, row->doubt);
}

#define NEEDS_AN_OPERATOR ON_PAIR(PRINT("a > 50 ? a - b : a + b"))

TEST(accepted_submissions_vote_on_fresh_inputs)
{
    const char *const sums[] = {"a + b", "b + a", "a - -b"};

    make_sum("");
    put("cases/sum/2.in", "90 70\n");
    put("cases/sum/2.ans", "160\n");
    put("class/wrong.c", NEEDS_AN_OPERATOR);
    for (size_t i = 0; i < COUNT(sums); i++) {
        if (i == 2) {
            put("class/copy.c", format("/* Mine. */\n%s", slurp("class/0.c")));
            EXPECT_IN(EXPECT_EXIT(1, "grade", "--cases", "cases/sum", "class", "--explain").out,
                      "A guess");
        }
        AUTO(Text) source = text_replace(ON_PAIR(PRINT("SUM")), "SUM", sums[i]);
        put(format("class/%zu.c", i), source);
    }
    Result result = EXPECT_EXIT(1, "grade", "--cases", "cases/sum", "class", "--explain");
    EXPECT_IN(result.out, "A fix that passes all 2 stored cases and ");
}

TEST(one_input_and_no_answers_give_no_fix)
{
    put("my.c", ON_PAIR(PRINT("a / (b - 2)")));
    put("in.txt", "7 2\n");
    put("ref.c", ON_PAIR(PRINT("0 * a * b")));
    Result result = EXPECT_EXIT(1, "shrink", "--ref", "ref.c", "my.c", "in.txt", "--explain");
    EXPECT_IN(result.out, "my.c:6");
    EXPECT_NOT_IN(result.out, "A fix");
}

TEST(without_a_checker_a_certain_failure_gets_its_line_and_a_guess)
{
    put("p.md", "# Pebbles\n\n## Constraints\n\n- 1 <= a, b <= 100\n\n## Input\n\n```\na b\n```\n\n"
                "## Output\n\nPrint any large number. If there is no such number, print `No`.\n\n"
                "## Sample Input 1\n\n```\n1 2\n```\n\n## Sample Output 1\n\n```\n7\n```\n");
    put("ref.c", ON_PAIR("if (a > 37) puts(\"No\"); else " PRINT("a + b")));
    put("my.c", ON_PAIR("if (a >= 37) puts(\"No\");\nelse " PRINT("a + b + 1")));
    Result result =
        EXPECT_EXIT(1, "debug", "--statement", "p.md", "--ref", "ref.c", "my.c", "--json");
    EXPECT_AT(result, "input", "37 1\n");
    EXPECT_AT(result, "suspects.0.line", "6");
    EXPECT_AT(result, "fix", "null");
    EXPECT_IN(at(result, "guess.doubt"), "checker");
    EXPECT_IN(
        EXPECT_EXIT(1, "stress", "--statement", "p.md", "--ref", "ref.c", "my.c", "--explain").out,
        "A guess");
}
