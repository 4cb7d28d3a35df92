#include "description/infer/layout.h"

#include "description/model.h"

/* A depth-first search adds one part at a time, and keeps a sketch while every input starts as it
 * says. Each part has a cost: about a name's worth for each thing that a description would have to
 * say, so that a line whose length is explained by an earlier number is cheaper than as many loose
 * values. The cheapest sketch that matches all inputs whole wins, and the first among equals. */

enum {
    LINE_COST = 4,
    FIELD_COST = 4,
    ARRAY_COST = 6,
    ROWS_COST = 5,
    TESTS_COST = 3,
    SHIFT_COST = 3,
    REUSE_COST = 2,
    CHOICE_COST = 14,
    OPEN_COST = 18,
    WIDE_COST = 26,
    TEXT_COST = 60
};
/* Lines looked at, in all: about a second's worth. Each sketch counts as a few. */
enum { MOST_WORK = 40 * 1000 * 1000, SKETCH_WORK = 30 };

typedef struct {
    const Examples *examples;
    Sketch *best;
    int best_cost;
    int64_t work;
} Search;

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
            ? OPEN_COST - 2 * FIELD_COST * (sketch->last_line.length > 0)
            : SHIFT_COST * ((count.shift != 0) + (count.shift > 0) + 4 * (count.factor != 1));
    bool is_reused = false, is_out_of_turn = false;

    for (const Part *part = sketch->parts; part < sketch->parts + before && count.scalar != NONE;
         part++) {
        int rows = part->kind == PART_LINE ? NONE : part->rows.scalar,
            length = part->form == FORM_ARRAY ? part->length.scalar : NONE;
        is_reused |= rows == count.scalar || length == count.scalar;
        is_out_of_turn |= MAX(rows, length) > count.scalar;
    }
    return cost + (is_reused ? REUSE_COST : is_out_of_turn);
}

static int part_cost(const Sketch *sketch, int index)
{
    const Part *part = &sketch->parts[index];
    int width = MAX(part->width, 1), field = part->kind == PART_LINE ? FIELD_COST : FIELD_COST / 2;
    int rows = part->kind == PART_LINE ? 0
                                       : count_cost(sketch, index, part->rows) +
                                             (part->kind == PART_TESTS ? TESTS_COST : ROWS_COST);

    if (part->kind == PART_TESTS) /* Tests of one line are just rows. */
        return rows + (index + 2 == sketch->count && part[1].kind == PART_LINE ? ROWS_COST : 0);
    switch (part->form) {
    case FORM_FIELDS:
        return rows + (part->kind == PART_LINE ? LINE_COST : 0) +
               (width > MOST_FIELDS ? WIDE_COST : field * width);
    case FORM_ARRAY:
        return rows + ARRAY_COST + count_cost(sketch, index, part->length) +
               (part->kind == PART_ROWS && part->length.scalar == part->rows.scalar);
    case FORM_COUNTED:
        return rows + ARRAY_COST + LINE_COST + FIELD_COST * width;
    case FORM_CHOICE:
        return rows + CHOICE_COST + part->alternative_count;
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

static void try_part(Search *search, const Sketch *before, Part part)
{
    Sketch sketch = *before;

    sketch.parts[sketch.count++] = part;
    if (search->work > MOST_WORK || cost_of(&sketch) >= search->best_cost ||
        !matches_all(search, &sketch, false))
        return;
    Sketch whole = sketch;
    bool is_open = part.kind == PART_ROWS && part.rows.scalar == NONE,
         has_end = !sketch.last_line.length || is_open;
    for (int i = 0; i < sketch.count; i++)
        has_end |= sketch.parts[i].kind == PART_TESTS && sketch.parts[i].rows.scalar == NONE;
    if (part.kind != PART_TESTS && has_end && matches_all(search, &whole, true) &&
        cost_of(&whole) < search->best_cost) {
        *search->best = whole;
        search->best_cost = cost_of(&whole);
    } else if (!is_open) {
        extend(search, &sketch);
    }
}

/* The counts that the scalars give, the plainest first; false past the last. */
static bool next_count(int scalars, int number, Count *count)
{
    static const Count ways[] = {{0, 1, 0}, {0, 1, -1}, {0, 1, 1}, {0, 2, 0}, {0, 0, 0}};

    if (number >= scalars * (int)COUNT(ways))
        return false;
    *count = ways[number / scalars];
    count->scalar = number % scalars;
    return true;
}

static void try_forms(Search *search, const Sketch *sketch, int scalars, Part part)
{
    enum { MOST_LEADING = 3 };

    part.form = FORM_ARRAY;
    for (int i = 0; next_count(scalars, i, &part.length); i++)
        try_part(search, sketch, part);
    part.form = FORM_FIELDS;
    part.width = NONE;
    try_part(search, sketch, part);
    part.form = FORM_COUNTED;
    for (part.width = 1; part.width <= MOST_LEADING; part.width++)
        try_part(search, sketch, part);
    part.width = 0;
    for (part.form = part.kind == PART_ROWS ? FORM_CHOICE : FORM_TEXT; part.form <= FORM_TEXT;
         part.form++)
        try_part(search, sketch, part);
}

static void extend(Search *search, const Sketch *sketch)
{
    int scalars = 0;
    bool has_tests = false;
    Count rows;

    for (int i = 0; i < sketch->count; i++) {
        scalars += part_scalars(&sketch->parts[i]);
        has_tests |= sketch->parts[i].kind == PART_TESTS;
    }
    if (sketch->count == MOST_PARTS)
        return;
    if (sketch->count == 1 && scalars && !has_tests)
        try_part(search, sketch, (Part){PART_TESTS, .rows = {0, 1, 0}});
    for (int i = 0; next_count(scalars, i, &rows); i++)
        try_forms(search, sketch, scalars, (Part){PART_ROWS, .rows = rows});
    try_forms(search, sketch, scalars, (Part){.kind = PART_LINE});
    if (!has_tests)
        try_forms(search, sketch, scalars, (Part){PART_ROWS, .rows = {NONE, 0, 0}});
    if (!sketch->count)
        try_part(search, sketch, (Part){PART_TESTS, .rows = {NONE, 0, 0}});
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
    Search search = {examples, best, .best_cost = 0};
    Sketch ended = {.last_line = find_last_line(examples)};
    bool found = false;

    /* A low bound on the cost keeps the search from wasting its work on long, loose sketches. */
    for (int bound = 32; !found && bound <= 256 && search.work < MOST_WORK; bound += bound / 2) {
        search.best_cost = bound;
        extend(&search, &(Sketch){.count = 0});
        if (ended.last_line.length)
            extend(&search, &ended);
        found = search.best_cost < bound;
    }
    return found;
}
