/* Counting through small inputs, against a brute force over texts and the validator. */
#include "harness/described.h"
#include "harness/harness.h"
#include "harness/lab.h"

#include "description/check.h"
#include "description/enumerate/box_words.h"
#include "description/parse.h"
#include "description/read.h"
#include "description/validate.h"
#include "description/write.h"
#include "search/engine/counting.h"
#include "search/engine/failure.h"

#define EXPECT_COUNT(count, wanted) \
    EXPECT((int64_t)(count) == (int64_t)(wanted), "%s is %d", #count, (int)(count))

static int text_order(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static bool is_among(const Strings *sorted, const char *text)
{
    return sorted->count && bsearch(&text, sorted->items, sorted->count, sizeof text, text_order);
}

/* Up to so many, sorted. They must be valid and different. */
static Strings enumerated(Enumeration *enumeration, size_t most)
{
    Strings texts = {0};

    for (const Instance *instance;
         texts.count < most && (instance = enumeration_next(enumeration));) {
        Buf text = {0};
        instance_write(instance, &text);
        AUTO(Instance) read = instance_new(instance->description);
        EXPECT(description_validate(&read, buf_view(&text), NULL), "invalid: %s", buf_text(&text));
        PUSH(&texts, str_copy(buf_view(&text)));
        buf_free(&text);
    }
    SORT(&texts, text_order);
    for (size_t i = 1; i < texts.count; i++)
        EXPECT(strcmp(texts.items[i - 1], texts.items[i]) != 0, "twice: %s", texts.items[i]);
    return texts;
}

typedef struct {
    const Description *description;
    Strings pieces;
    Buf text;
    Strings valid;
} BruteForce;

/* Every text of so many more pieces, each followed by a space or a line feed. A text whose layout
 * goes wrong before its end is not continued. */
static void try_texts(BruteForce *brute, int left)
{
    AUTO(Instance) instance = instance_new(brute->description);
    Reading reading = {0};
    size_t length = brute->text.length;
    bool follows = instance_read(&instance, buf_view(&brute->text), &reading);

    buf_free(&reading.fault);
    if (follows && instance_check(&instance, true, false, NULL))
        PUSH(&brute->valid, str_copy(buf_view(&brute->text)));
    if (!left || (!follows && reading.offset < length))
        return;
    FOR_EACH (piece, &brute->pieces)
        for (const char *gap = " \n"; *gap; gap++) {
            buf_printf(&brute->text, "%s%c", *piece, *gap);
            try_texts(brute, left - 1);
            buf_resize(&brute->text, length);
        }
}

/* Each valid text that lies in a finished box must have come; in the end, each at all. Returns how
 * many were looked for. */
static size_t compare_with_brute_force(const FillPlan *plan, const char *pieces, int most_pieces)
{
    BruteForce brute = {.description = plan->description};
    Enumeration *enumeration = enumeration_new(plan);
    AUTO(Strings) texts = enumerated(enumeration, 1500);
    size_t sought = 0;

    for (const char *at = pieces; at; at = strchr(at, '|') ? strchr(at, '|') + 1 : NULL)
        PUSH(&brute.pieces, str_copy((Str){at, strcspn(at, "|")}));
    try_texts(&brute, most_pieces);
    FOR_EACH (text, &brute.valid) {
        AUTO(Instance) instance = instance_new(plan->description);
        bool is_claimed = enumeration->is_complete;
        description_validate(&instance, str(*text), NULL);
        FOR_EACH (finished, &enumeration->finished)
            is_claimed |= input_box_has(&finished->box, &instance);
        sought += is_claimed;
        EXPECT(!is_claimed || is_among(&texts, *text), "for\n%s\nthis never came:\n%s",
               plan->description->text, *text);
    }
    strings_free(&brute.pieces);
    strings_free(&brute.valid);
    buf_free(&brute.text);
    enumeration_free(enumeration);
    return sought;
}

static const struct {
    const char *name, *description, *pieces;
    int most_pieces;
    size_t all; /* Worked out by hand; 0 if there are too many. */
} KINDS[] = {
    {"pair", "a b; where; 1 <= a < b <= 4", "0|1|2|3|4", 2, 6},
    {"wide", "n; a[n]; where; 0 <= n <= 1e5; -1e9 <= a <= 1e9", "|-1|0|1|2|1000000000", 3, 0},
    {"permutation", "n; p[n]; where; 1 <= n <= 4; permutation(p)", "1|2|3|4", 5, 33},
    {"tree", "n; n - 1 times: u v; where; 1 <= n <= 3; 1 <= u, v <= n; tree(u, v)", "1|2|3", 5, 27},
    {"graph",
     "n m; m times: u v; where; 1 <= n <= 3; 0 <= m <= 9; 1 <= u < v <= n; simple(u, v); "
     "connected(u, v)",
     "0|1|2|3", 6, 14},
    {"nested", "t; t times:; k x[k]; where; 1 <= t <= 2; 0 <= k <= 2; 0 <= x <= 1; sum(k) <= 2",
     "0|1|2", 5, 24},
    {"strings", "n; n times: s; where; 1 <= n <= 2; s in [ab]; len(s) <= 2; distinct(s)",
     "1|2|a|b|aa|ab|ba|bb", 3, 36},
    {"brackets", "s; where; s in [()]; len(s) <= 6; balanced(s)", "()|(())|()()|)(|(()())", 1, 8},
    {"choice", "q\nq times:\n  one of:\n    1 x\n    2\nwhere\n1 <= q <= 2\n1 <= x <= 2", "1|2", 5,
     12},
    {"condition", "n\nif n > 1: x\nwhere\n1 <= n <= 3\n2 <= x <= n", "1|2|3", 2, 4},
    {"decimals", "x; where; -0.2 <= x <= 0.2; decimals(x) == 1", "-0.2|0.0|0.1", 1, 5},
    {"words", "w k; where; w in {ADD, DEL}; k in {5, 1000000}", "ADD|DEL|5|1000000", 2, 4},
    {"big", "a b; where; 0 <= a <= b <= 10^30; b % 2 == 1", "0|1|2|3", 2, 0},
    {"far", "a; where; 10^30 <= a <= 10^40", "1000000000000000000000000000001", 1, 0},
    {"multiset",
     "q\nq times:\n  one of:\n    1 x -> S += x\n    2 y if y in S -> S -= y\nwhere\n1 <= q <= "
     "2\n1 <= x, y <= 2",
     "1|2", 5, 8},
    {"literal_step",
     "q\nq times:\n  x -> S += x\n  0 if size(S) >= i\nwhere\n1 <= q <= 2\n1 <= x <= 2", "0|1|2", 5,
     6},
    {"open_rows", "1 to 2 times: x; 0; where; 0 <= x <= 2", "0|1|2", 3, 6},
    {"diagonal",
     "n; n times: a[n]; where; 1 <= n <= 3; 1 <= a <= 2; diagonal(a) == 0; symmetric(a)", "0|1|2",
     5, 11},
    {"primes", "p; where; prime(p); p <= 5000", "2|3|4|4999", 1, 669},
    {"powers", "p; where; power_of_two(p); p <= 1e18", "1|2|3|1024", 1, 60},
    {"one_input", "n; where; n == 7", "7", 1, 1},
};

TABLE(every_kind_of_description_is_counted_through, KINDS)
{
    const FillPlan *plan = plan_of(row->description);
    Enumeration *enumeration = enumeration_new(plan);
    AUTO(Strings) texts = enumerated(enumeration, 700);

    EXPECT_COUNT(enumeration->is_complete ? texts.count : 0, row->all);
    enumeration_free(enumeration);
    EXPECT(compare_with_brute_force(plan, row->pieces, row->most_pieces) > 0,
           "no text was looked for");
}

TEST(random_rules_lose_no_input)
{
    static const char *const layouts[] = {"n k; a[n]", "n; a[n] k", "k; n; n times: a",
                                          "t; t times:; n k a[n]"};
    static const char *const sizes[] = {"0 <= n <= 3", "1 <= n <= 1000", "2 <= n <= 3"};
    static const char *const values[] = {"0 <= a <= 2", "-1e9 <= a <= 1e9", "1 <= a <= n",
                                         "a in {-1, 2, 3}", "0 <= a <= i"};
    static const char *const rules[] = {"distinct(a)",
                                        "nondecreasing(a)",
                                        "decreasing(a)",
                                        "palindrome(a)",
                                        "sum(a) <= k",
                                        "sum(a) == 3",
                                        "max(a) - min(a) <= 1",
                                        "a[i - 1] != a",
                                        "a < a[i + 1]",
                                        "k + abs(a[2]) <= 1",
                                        "a != k",
                                        "k <= n",
                                        "n * k <= 4",
                                        "count(a == 2) >= 1",
                                        "a[k] == 2",
                                        "a % 2 == k % 2",
                                        "k == 0 or a > 1",
                                        "sum(abs(a - a[i - 1])) == k",
                                        "product(a) <= 2",
                                        "at_most_different(a, 1)"};
    size_t sought = 0;

    for (uint64_t seed = 0; seed < 24; seed++) {
        KitRandom random;
        kit_seed(&random, seed, 0);
#define ANY(table) (table)[kit_between(&random, 0, (int)COUNT(table) - 1)]
        const char *layout = ANY(layouts), *size = ANY(sizes), *value = ANY(values),
                   *first = ANY(rules), *second = ANY(rules);
        AUTO(Text) text =
            text_format("%s; where; %s0 <= k <= 1e6; %s; %s; %s; %s", layout,
                        *layout == 't' ? "1 <= t <= 2; " : "", size, value, first, second);
        AUTO(Arena) arena = {0};
        const Description *description;
        Error contradiction;
        if (description_parse((DescriptionText){text, "d", {1, 1}}, NULL, &arena, &description,
                              &contradiction))
            sought += compare_with_brute_force(fill_plan_make(description), "|-1|0|1|2|3", 5);
    }
    EXPECT(sought > 100, "only %zu texts were looked for", sought);
}

static const struct {
    const char *name, *description;
    BoxDials dials;
    const char *words;
} CLAIMS[] = {
    {"array",
     "n; a[n]; where; 1 <= n <= 2e5; 1 <= a <= 1e9",
     {1, 6, 5, 0},
     "every input with n <= 6 and a in 1..5"},
    {"tests",
     "t; t times: s; where; 1 <= t <= 100; len(s) <= 50; s in [a-z]",
     {1, 8, 2, 0},
     "every input with t = 1, len(s) <= 8 and s in [ab]"},
    {"ends",
     "n; a[n]; b[n]; where; 1 <= n <= 9; -99 <= a, b <= 99",
     {1, 2, 3, 1},
     "every input with n <= 2 and a, b in {-99, -1..1, 99}"},
    {"vertices",
     "n; n - 1 times: u v; where; 2 <= n <= 1e5; 1 <= u, v <= n; tree(u, v)",
     {1, 3, 2, 0},
     "every input with n <= 4"},
    {"spellings",
     "x; where; 0 <= x <= 1; decimals(x) <= 1",
     {1, 1, 9, 0},
     "every input, with decimals in their shortest form"},
};

TABLE(a_box_says_what_it_has, CLAIMS)
{
    BoxMaker maker;
    AUTO(InputBox) box = {0};

    box_maker_open(&maker, plan_of(row->description));
    EXPECT(input_box_make(&maker, row->dials, &box), "no box");
    AUTO(Text) words = input_box_words(&box);
    EXPECT(!strcmp(words, row->words), "it says: %s", words);
    box_maker_close(&maker);
}

TEST(work_that_finds_no_input_is_bounded)
{
    Enumeration *enumeration = enumeration_new(
        plan_of("a[12]; where; 0 <= a <= 1e9; sum(a * i) % 1000003 == 999999; sum(a) % 7 == 3"));
    AUTO(Strings) texts = enumerated(enumeration, 1000);

    EXPECT(texts.count < 1000 && !enumeration->is_complete, "it had %zu inputs", texts.count);
    enumeration_free(enumeration);
}

/* The lane */

#define PAIRS "input: 'a b; where; 1 <= a, b <= 40'\nreference: r.c\n"

static Verdict adds(const Numbers *input, int64_t *printed)
{
    *printed = input->items[0] + input->items[1];
    return VERDICT_AC;
}

static Verdict wrong_once(const Numbers *input, int64_t *printed)
{
    adds(input, printed);
    *printed += input->items[0] == 29 && input->items[1] == 37;
    return VERDICT_AC;
}

static bool is_ordered(const Numbers *input, const CaseSettings *settings)
{
    (void)settings;
    return input->items[0] <= input->items[1];
}

static typeof(roles_solve) *solve_in_lab;

static bool too_slow_once(Roles *roles, Case *item, Error *err)
{
    item->lacks_answer = true;
    return str_equal(blob_view(&item->input), str("7 3\n")) ||
           (item->lacks_answer = false, solve_in_lab(roles, item, err));
}

/* Returns whether it has found a failure. */
static bool search_in(Lab *lab, LabFunction *program, int64_t time, int64_t count,
                      Evidence *evidence)
{
    Failure failure = {&lab->oracle, &lab_program(program)->subject, .verdicts = ANY_FAILURE};
    AUTO(Stream) stream = {0};
    AUTO(Search) search = {
        &lab->oracle,     lab_budget(time),    count, .stop = failure_objective(&failure),
        .is_local = true, .evidence = evidence};
    AUTO(Counting) counting = {&search, .stream = &stream};
    Error err;

    PUSH(&search.lanes, (Lane){stream_source(&stream), .share = STREAM_SHARE});
    counting_join(&counting, COUNTING_SHARE);
    EXPECT_OK(stream_open(&stream, &lab->oracle, 1, &err) && search_run(&search, &err));
    counting_report(&counting);
    return search.has_finding;
}

TEST(a_search_stops_when_every_input_has_passed)
{
    AUTO(Evidence) evidence = {0};

    EXPECT(!search_in(lab_open(PAIRS, adds), adds, 1000 * SECOND, 0, &evidence),
           "a failure was found");
    EXPECT_COUNT(evidence.all_inputs, 1600);
    EXPECT_COUNT(evidence.compared, 1600);
    EXPECT_COUNT(evidence.covered.count, 1);
    EXPECT(!strcmp(evidence.covered.items[0], "every input"), "it says: %s",
           evidence.covered.items[0]);
    EXPECT(evidence.time < 10 * SECOND, "it went on");
}

TEST(the_validators_decide_what_is_an_input)
{
    Lab *lab = lab_open(PAIRS "validators: [v.c]\n", adds);
    AUTO(Evidence) evidence = {0};

    lab->validator = is_ordered;
    EXPECT(!search_in(lab, adds, 1000 * SECOND, 0, &evidence), "a failure was found");
    EXPECT_COUNT(evidence.all_inputs, 820);
}

TEST(the_one_wrong_input_is_found_and_never_claimed)
{
    AUTO(Evidence) evidence = {0};

    EXPECT(search_in(lab_open(PAIRS, adds), wrong_once, 1000 * SECOND, 0, &evidence),
           "nothing was found");
    EXPECT_COUNT(evidence.all_inputs, 0);
}

TEST(a_box_with_an_unanswered_input_is_not_claimed)
{
    Lab *lab = lab_open(PAIRS, adds);
    AUTO(Evidence) evidence = {0};

    solve_in_lab = lab->oracle.solve_if_quick;
    lab->oracle.solve_if_quick = too_slow_once;
    EXPECT(!search_in(lab, adds, 1000 * SECOND, 4000, &evidence), "a failure was found");
    EXPECT_COUNT(evidence.tally.counted, 1600);
    EXPECT_COUNT(evidence.all_inputs, 0);
    EXPECT(evidence.covered.count && strstr(evidence.covered.items[0], "1..6"),
           "a box that has passed is not claimed");
    EXPECT(!strings_contain(&evidence.covered, "every input"), "all are claimed");
}

TEST(a_count_is_kept_and_an_unfinished_box_is_not_claimed)
{
    AUTO(Evidence) evidence = {0};

    EXPECT(!search_in(lab_open(PAIRS, adds), adds, 1000 * SECOND, 400 + 2 * 35, &evidence),
           "a failure was found");
    EXPECT_COUNT(evidence.tally.tried, 470);
    EXPECT_COUNT(evidence.covered.count, 1);
    EXPECT(!strcmp(evidence.covered.items[0], "every input with a, b in 1..4"), "it says: %s",
           evidence.covered.items[0]);
}
