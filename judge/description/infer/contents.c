/* Line widths alone cannot tell `n` and a string in turn from twice as many strings. So a field
 * that holds both numbers and words counts against a sketch, and a string whose length is an
 * earlier number counts for it. */
#include "description/infer/contents.h"

enum {
    MIXED_COST = 16,
    UNEXPLAINED_COST = 6,
    IDLE_ONE_COST = 4,
    SINGLES_COST = 3,
    MOST_LINES = 2000
};

typedef struct {
    int numbers, words; /* A word has a letter or a sign. */
    int count;
    int singles, lists; /* Of an array: its lines of one value, and the others. */
    size_t longest;
    uint32_t unlike_length; /* The scalars that have differed from its length. */
} Field;

typedef struct {
    const Sketch *sketch;
    Field fields[MOST_PARTS]; /* For each part. */
    int visible[MOST_PARTS];  /* So many scalars come before each part. */
    int lines;
} Contents;

static bool has_one_field(const Part *part)
{
    return part->kind != PART_TESTS && part->form == FORM_FIELDS && part->width == 1;
}

static void note_line(void *context, int part, int alternative, Str line, const int64_t *scalars)
{
    Contents *contents = context;
    Field *field = &contents->fields[part];
    bool is_word = false;
    int64_t number;

    (void)alternative;
    if (contents->sketch->parts[part].form == FORM_ARRAY)
        ++*(line.length && !memchr(line.data, ' ', line.length) ? &field->singles : &field->lists);
    if (!has_one_field(&contents->sketch->parts[part]) || contents->lines++ > MOST_LINES)
        return;
    for (size_t i = 0; i < line.length && !is_word; i++)
        is_word = !is_digit(line.data[i]) && line.data[i] != '-' && line.data[i] != '.';
    is_word |= !is_digit(line.data[line.length - 1]);
    field->count++;
    field->words += is_word;
    field->numbers += !is_word && str_to_int(line, &number);
    field->longest = MAX(field->longest, line.length);
    for (int i = 0; i < contents->visible[part]; i++)
        field->unlike_length |= (uint32_t)(scalars[i] != (int64_t)line.length) << i;
}

static void end_test(void *context, const int64_t *scalars)
{
    (void)context;
    (void)scalars;
}

static bool is_explained(const Contents *contents, int part)
{
    const Field *field = &contents->fields[part];

    for (int i = sketch_counts_tests(contents->sketch); i < contents->visible[part]; i++)
        if (!(field->unlike_length >> i & 1) && field->longest > 1 &&
            (field->words || field->count > 1))
            return true;
    return false;
}

/* A first line that is 1 in every input, and counts nothing, is likely the number of tests. */
static bool starts_with_idle_one(const Sketch *sketch, const Examples *examples)
{
    FOR_EACH (example, examples)
        if (!str_is(example_line(example, 0), "1"))
            return false;
    for (const Part *part = sketch->parts; part < sketch->parts + sketch->count; part++)
        if ((part->kind != PART_LINE && !part->rows.scalar) ||
            (part->form == FORM_ARRAY && !part->length.scalar))
            return false;
    return sketch->count > 2;
}

/* A cost that all sketches had would only widen the search. So there is none unless a line may be a
 * string. */
int contents_usual_cost(const Examples *examples)
{
    FOR_EACH (example, examples)
        for (size_t i = 1; i < MIN(example->lines.count, MOST_LINES); i++) {
            Str line = example_line(example, i);
            if (example->lines.items[i].width == 1 &&
                (line.length > 2 || (line.length == 2 && !is_digit(line.data[1]))))
                return UNEXPLAINED_COST;
        }
    return 0;
}

int contents_cost(Sketch *sketch, const Examples *examples, int64_t *work)
{
    Contents contents = {.sketch = sketch};
    int cost = IDLE_ONE_COST * starts_with_idle_one(sketch, examples);
    bool has_explained = false;

    for (int i = 1; i < sketch->count; i++)
        contents.visible[i] = contents.visible[i - 1] + part_scalars(&sketch->parts[i - 1]);
    FOR_EACH (example, examples)
        if (contents.lines <= MOST_LINES)
            sketch_match(sketch, example, true, &(Visitor){note_line, end_test, &contents}, work);
    for (int i = 0; i < sketch->count; i++) {
        const Field *field = &contents.fields[i];
        cost += field->singles > 1 && !field->lists ? SINGLES_COST : 0;
        has_explained |= is_explained(&contents, i);
        cost += field->numbers && field->words && !is_explained(&contents, i) ? MIXED_COST : 0;
    }
    return cost + (has_explained ? 0 : contents_usual_cost(examples));
}
