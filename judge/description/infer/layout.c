#include "description/infer/layout.h"

#include "description/infer/contents.h"
#include "description/model.h"

/* A depth-first search adds one part at a time, and keeps a sketch while every input starts as it
 * says. Each part has a cost: about a name's worth for each thing that a description would have to
 * say, so that a line whose length is explained by an earlier number is cheaper than as many loose
 * values. contents.c adds to it by what the fields hold. The cheapest sketch that matches all
 * inputs whole wins, and the first among equals. */

enum {
    LINE_COST = 4,
    FIELD_COST = 4,
    ARRAY_COST = 6,
    ROWS_COST = 5,
    TESTS_COST = 3,
    SHIFT_COST = 3,
    REUSE_COST = 2,
    CHOICE_COST = 14,
    SPACED_COST = 2,
    COUNTS_TESTS_COST = 24, /* The number of tests hardly ever counts something else. */
    ROWS_AGAIN_COST = 5,    /* Nor does a lone first number count two blocks that are not tests. */
    LINE_AGAIN_COST = 8,
    OPEN_COST = 22,
    WIDE_COST = 26,
    TEXT_COST = 60
};
/* An alternative may have so many fields at no cost. */
enum { USUAL_WIDTH = 5 };
/* Lines looked at, in all: about a second's worth. Each sketch counts as a few. */
enum { MOST_WORK = 40 * 1000 * 1000, SKETCH_WORK = 30 };
/* Once tests fit, a cheaper sketch is unlikely, and gets only so much more. */
enum { WORK_AFTER_TESTS = MOST_WORK / 100 };

typedef struct {
    const Examples *examples;
    Sketch *best;
    int best_cost;
    int64_t work, most_work;
} Search;

/* A sketch that is being extended. */
typedef struct {
    Sketch sketch;
    int cost;
} Start;

static bool matches_all(Search *search, Sketch *sketch, bool is_whole)
{
    search->work += SKETCH_WORK;
    FOR_EACH (example, search->examples)
        if (sketch_match(sketch, example, is_whole, NULL, &search->work) <
            (is_whole ? MATCH_WHOLE : MATCH_STARTS))
            return false;
    return true;
}

static int count_cost(const Sketch *sketch, int before, Count count)
{
    int cost =
        count.scalar == NONE
            ? OPEN_COST - 3 * FIELD_COST * (sketch->last_line.length > 0)
            : SHIFT_COST * ((count.shift != 0) + (count.shift > 0) + 4 * (count.factor != 1));
    bool is_reused = false, is_out_of_turn = false;

    for (const Part *part = sketch->parts; part < sketch->parts + before && count.scalar != NONE;
         part++) {
        int rows = part->kind == PART_LINE ? NONE : part->rows.scalar,
            length = part->form == FORM_ARRAY ? part->length.scalar : NONE;
        is_reused |= rows == count.scalar || length == count.scalar;
        is_out_of_turn |= MAX(rows, length) > count.scalar;
    }
    if (!count.scalar && before > 1 && sketch_counts_tests(sketch))
        return cost + COUNTS_TESTS_COST;
    return cost + (is_reused ? REUSE_COST : is_out_of_turn);
}

/* As in `n; n times: s; n times: t`, which has the widths of n tests of two lines. */
static bool repeats_rows(const Sketch *sketch, int index)
{
    const Part *part = &sketch->parts[index];

    return index > 1 && part_scalars(sketch->parts) == 1 && part->kind == PART_ROWS &&
           part[-1].kind == PART_ROWS && !part->rows.scalar && !part[-1].rows.scalar &&
           part->form == FORM_FIELDS && part[-1].form == FORM_FIELDS &&
           part->width == part[-1].width && part->rows.shift == part[-1].rows.shift;
}

/* A line of a test that is as wide as the one before it, as with two points. */
static bool repeats_line(const Sketch *sketch, int index)
{
    const Part *part = &sketch->parts[index];

    return index > 2 && sketch_counts_tests(sketch) && part->kind == PART_LINE &&
           part[-1].kind == PART_LINE && part[-1].form == FORM_FIELDS && part->width > 1 &&
           part->width == part[-1].width;
}

static int widest_alternative(const Part *part)
{
    int widest = 0;

    for (int i = 0; i < part->alternative_count; i++)
        widest = MAX(widest, part->alternatives[i].width);
    return widest;
}

static int part_cost(const Sketch *sketch, int index)
{
    const Part *part = &sketch->parts[index];
    int width = MAX(part->width, 1), field = part->kind == PART_LINE ? FIELD_COST : FIELD_COST / 2;
    int rows = part->kind == PART_LINE ? 0
                                       : count_cost(sketch, index, part->rows) +
                                             (part->kind == PART_TESTS ? TESTS_COST : ROWS_COST);

    /* 2 * n lines after a lone n are more often n tests. */
    if (index == 1 && part->kind == PART_ROWS && part->rows.scalar != NONE &&
        part->rows.factor != 1)
        rows += ROWS_AGAIN_COST;
    if (part->kind == PART_TESTS)
        return rows + SPACED_COST * part->is_spaced;
    switch (part->form) {
    case FORM_FIELDS:
        if (repeats_line(sketch, index))
            return LINE_AGAIN_COST;
        return rows + (part->kind == PART_LINE ? LINE_COST : 0) +
               repeats_rows(sketch, index) * (ROWS_AGAIN_COST + FIELD_COST * (width - 1)) +
               (width > MOST_FIELDS ? WIDE_COST : field * width);
    case FORM_ARRAY:
        return rows + ARRAY_COST + count_cost(sketch, index, part->length) +
               (part->kind == PART_ROWS && part->length.scalar == part->rows.scalar);
    case FORM_COUNTED:
        return rows + ARRAY_COST + LINE_COST + FIELD_COST * width;
    case FORM_CHOICE:
        return rows + CHOICE_COST + part->alternative_count +
               field * MAX(0, widest_alternative(part) - USUAL_WIDTH);
    default:
        return rows + TEXT_COST;
    }
}

static int cost_of(const Sketch *sketch)
{
    int cost = 0;

    for (int i = 0; i < sketch->count; i++)
        cost += part_cost(sketch, i);
    return cost;
}

static void extend(Search *search, const Sketch *sketch);

static void keep_if_best(Search *search, Sketch *sketch)
{
    const Part *last = &sketch->parts[sketch->count - 1];
    /* Tests of one line are just rows. */
    bool is_one_line = sketch->count > 1 && last[-1].kind == PART_TESTS && last->kind == PART_LINE;
    int cost = cost_of(sketch) + (is_one_line ? ROWS_COST : 0);

    if (cost >= search->best_cost)
        return;
    cost += contents_cost(sketch, search->examples, &search->work);
    if (cost >= search->best_cost)
        return;
    *search->best = *sketch;
    search->best_cost = cost;
    if (sketch_counts_tests(sketch))
        search->most_work = MIN(search->most_work, search->work + WORK_AFTER_TESTS);
}

static void try_part(Search *search, Start *start, Part part)
{
    Sketch *before = &start->sketch;

    /* Most are too dear, which shows without a copy of the sketch. */
    before->parts[before->count++] = part;
    bool is_hopeless = search->work > search->most_work ||
                       start->cost + part_cost(before, before->count - 1) >= search->best_cost;
    before->count--;
    if (is_hopeless)
        return;
    Sketch sketch = *before;
    sketch.count++;
    if (!matches_all(search, &sketch, false))
        return;
    Sketch whole = sketch;
    bool is_open = part.kind == PART_ROWS && part.rows.scalar == NONE,
         has_end = !sketch.last_line.length || is_open;
    for (int i = 0; i < sketch.count; i++)
        has_end |= sketch.parts[i].kind == PART_TESTS && sketch.parts[i].rows.scalar == NONE;
    if (part.kind != PART_TESTS && has_end && matches_all(search, &whole, true))
        keep_if_best(search, &whole);
    else if (!is_open)
        extend(search, &sketch);
}

/* The counts that the scalars give, the plainest first; false past the last. */
static bool next_count(int scalars, int number, Count *count)
{
    static const Count ways[] = {{0, 1, 0}, {0, 1, -1}, {0, 1, 1},
                                 {0, 2, 0}, {0, 0, 0},  {0, 2, -1}};

    if (number >= scalars * (int)COUNT(ways))
        return false;
    *count = ways[number / scalars];
    count->scalar = number % scalars;
    return true;
}

static void try_forms(Search *search, Start *start, int scalars, Part part)
{
    enum { MOST_LEADING = 3 };

    part.form = FORM_ARRAY;
    for (int i = 0; next_count(scalars, i, &part.length); i++)
        try_part(search, start, part);
    part.form = FORM_FIELDS;
    part.width = NONE;
    try_part(search, start, part);
    part.form = FORM_COUNTED;
    for (part.width = 1; part.width <= MOST_LEADING; part.width++)
        try_part(search, start, part);
    part.width = 0;
    for (part.form = part.kind == PART_ROWS ? FORM_CHOICE : FORM_TEXT; part.form <= FORM_TEXT;
         part.form++)
        try_part(search, start, part);
}

static void extend(Search *search, const Sketch *sketch)
{
    int scalars = 0;
    bool has_tests = false;
    Count rows;
    Start start = {*sketch, cost_of(sketch)};

    for (int i = 0; i < sketch->count; i++) {
        scalars += part_scalars(&sketch->parts[i]);
        has_tests |= sketch->parts[i].kind == PART_TESTS;
    }
    if (sketch->count == MOST_PARTS || search->work > search->most_work)
        return;
    for (int is_spaced = 0; is_spaced < 2 && sketch->count == 1 && scalars && !has_tests;
         is_spaced++)
        try_part(search, &start, (Part){PART_TESTS, .rows = {0, 1, 0}, .is_spaced = is_spaced});
    for (int i = 0; next_count(scalars, i, &rows); i++)
        if (start.cost + ROWS_COST + count_cost(sketch, sketch->count, rows) < search->best_cost)
            try_forms(search, &start, scalars, (Part){PART_ROWS, .rows = rows});
    try_forms(search, &start, scalars, (Part){.kind = PART_LINE});
    if (!has_tests)
        try_forms(search, &start, scalars, (Part){PART_ROWS, .rows = {NONE, 0, 0}});
    if (!sketch->count)
        try_part(search, &start, (Part){PART_TESTS, .rows = {NONE, 0, 0}});
}

/* Zeros, or a like sign, that every input ends with. */
static Str find_last_line(const Examples *examples)
{
    Str last = {0};

    FOR_EACH (example, examples) {
        Str line =
            example->lines.count > 1 ? example_line(example, example->lines.count - 1) : (Str){0};
        if (!line.length || (last.length && !str_equal(line, last)))
            return (Str){0};
        last = line;
    }
    for (Str rest = last, token; str_token(&rest, &token);)
        if (!str_is(token, "0") && !str_is(token, "-1") && !str_is(token, "END"))
            return (Str){0};
    return last;
}

bool layout_infer(const Examples *examples, Sketch *best)
{
    Search search = {examples, best, .most_work = MOST_WORK};
    Sketch ended = {.last_line = find_last_line(examples)};
    int usual = contents_usual_cost(examples);
    bool found = false;

    /* A low bound on the cost keeps the search from wasting its work on long, loose sketches. */
    for (int bound = 32; !found && bound <= 256 && search.work < search.most_work;
         bound += bound / 2) {
        search.best_cost = bound + usual;
        extend(&search, &(Sketch){.count = 0});
        if (ended.last_line.length)
            extend(&search, &ended);
        found = search.best_cost < bound + usual;
    }
    return found;
}
