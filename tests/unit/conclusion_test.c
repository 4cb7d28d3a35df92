/* What `verify` says at its end, and in which order. */
#include "harness/harness.h"
#include "report/conclusion_words.h"
#include "report/conclusions.h"
#include "report/conclusions_html.h"

typedef struct {
    const char *name;
    HoleKind hole; /* None if it is HOLE_STORED. */
    const char *flaw, *unchecked;
    bool was_searched;
    const char *last_line;
} State;

static const State STATES[] = {
    {"searched", .was_searched = true, .last_line = "searched is sound"},
    {"unsearched",
     .last_line = "unsearched shows no flaw on its stored cases; only `verify --search 60s` can "
                  "call it sound"},
    {"partly", .unchecked = "a.go: Go is missing", .was_searched = true,
     .last_line = "partly shows no flaw, but 1 thing was not checked (a.go: Go is missing)"},
    {"slow", HOLE_NEAR_LIMIT, .was_searched = true,
     .last_line = "slow shows no flaw, but has 1 finding to look at"},
    {"lax", HOLE_LAX_CHECKER, .was_searched = true, .last_line = "lax is not sound: 1 flaw"},
    {"worst", HOLE_MUTANT, "1.in is invalid", "the bounds: no statement",
     .last_line =
         "worst is not sound: 2 flaws, and 1 thing was not checked (the bounds: no statement)"},
};

static Conclusion concluded(const State *state)
{
    AUTO(Verification) result = {.was_searched = state->was_searched};

    if (state->hole != HOLE_STORED)
        holes_add(&result.holes, state->hole, "a.c", text_copy("it is so"));
    if (state->flaw)
        strings_add(&result.flaws, state->flaw);
    if (state->unchecked)
        strings_add(&result.unchecked, state->unchecked);
    return conclusion_draw(state->name, &result);
}

TABLE(the_last_line_claims_only_what_was_checked, STATES)
{
    AUTO(Conclusions) conclusions = {0};
    AUTO(Json) stored = json_object();

    PUSH(&conclusions, concluded(row));
    AUTO(Text) line = conclusions_in_words(&conclusions);
    assert_string_equal(line, row->last_line);
    conclusions_store(&conclusions, stored);
    assert_int_equal(json_is_true(json_object_get(stored, "sound")),
                     text_ends_with(line, "is sound"));
    assert_int_equal(json_is_true(json_object_get(stored, "ok")), !strstr(line, "not sound"));
}

TEST(the_last_line_names_each_unchecked_thing_once)
{
    AUTO(Conclusions) conclusions = {0};
    Conclusion conclusion = {"p", .was_searched = true};

    strings_add_all(&conclusion.unchecked,
                    STRINGS("the bounds: a formula", "a.go: no Go", "the bounds: a promise"));
    PUSH(&conclusions, conclusion);
    AUTO(Text) line = conclusions_in_words(&conclusions);
    assert_string_equal(line, "p shows no flaw, but 2 things were not checked (the bounds; a.go)");
}

TEST(a_contest_has_its_worst_findings_first)
{
    static const HoleKind order[] = {HOLE_STORED, HOLE_LAX_CHECKER, HOLE_MUTANT, HOLE_NEAR_LIMIT};
    AUTO(Conclusions) conclusions = {0};

    for (size_t i = 0; i < COUNT(STATES); i++)
        PUSH(&conclusions, concluded(&STATES[i]));
    ContestHoles ranked = conclusions_rank_holes(&conclusions);
    arena_keep(test_arena(), ranked.items);
    assert_int_equal(ranked.count, COUNT(order));
    for (size_t i = 0; i < COUNT(order); i++)
        assert_int_equal(ranked.items[i].hole->kind, order[i]);
    AUTO(Text) line = conclusions_in_words(&conclusions);
    assert_string_equal(line, "Of 6 problems, 2 have flaws (lax, worst); 1 was not checked in full "
                              "(partly); 1 has findings to look at (slow); 1 shows no flaw on its "
                              "stored cases; 1 passed every check");
}

TEST(a_page_keeps_every_text_as_text)
{
    const char *markup = "</pre><script>x</script>";
    AUTO(Conclusions) conclusions = {0};
    AUTO(Blob) input = {0};
    AUTO(Text) page = NULL;
    Conclusion conclusion = {markup, .error = text_copy(markup)};
    Hole *hole = holes_add(&conclusion.holes, HOLE_DISAGREEMENT, markup, text_copy(markup));
    size_t length;

    blob_set(&input, str(markup));
    hole_set_input(hole, &input);
    hole_add_side(hole, markup, str(markup));
    hole->detail = text_copy(markup);
    hole->command = text_copy(markup);
    strings_add(&conclusion.unchecked, markup);
    strings_add(&conclusion.grounds, markup);
    PUSH(&conclusions, conclusion);
    FILE *out = open_memstream(&page, &length);
    conclusions_write_html(out, &conclusions);
    fclose(out);
    EXPECT_NOT_IN(page, "<script");
    EXPECT_IN(page, "<pre class=\"command\">&#60;/pre&#62;&#60;script&#62;x");
}
