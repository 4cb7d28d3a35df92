#include "description/infer/columns.h"

#include "description/arithmetic.h"
#include "description/big/big_arithmetic.h"
#include "description/key_set.h"
#include "description/rules/edges.h"

#include <limits.h>

typedef struct {
    const Sketch *sketch;
    Columns *columns;
    size_t firsts[MOST_PARTS][MOST_ALTERNATIVES];
    int64_t open_rows;
} Observation;

static void add_column(Columns *columns, int part, int alternative, int field, int *scalars,
                       bool is_scalar, bool is_array)
{
    Column column = {part,
                     alternative,
                     field,
                     is_scalar ? *scalars : NONE,
                     *scalars,
                     is_array,
                     .is_integer = true,
                     .is_decimal = true,
                     .is_whole = true,
                     .has_only_digits = true,
                     .least_decimals = INT_MAX,
                     .range = {UNBOUNDED, -UNBOUNDED},
                     .lengths = {UNBOUNDED, 0},
                     .position_excess = -UNBOUNDED};

    for (int i = 0; i < MOST_SCALARS; i++)
        column.excess[i] = -UNBOUNDED;
    *scalars += is_scalar;
    PUSH(columns, column);
}

/* Those that get a column each. A line that is too wide for that is taken as an array. */
static int count_fields(const Part *part, int way, bool is_wide)
{
    if (part->form == FORM_CHOICE)
        return part->alternatives[way].width;
    if (part->form == FORM_TEXT || part->width == NONE)
        return 1;
    return part->form == FORM_ARRAY || is_wide ? 0 : part->width;
}

static void lay_out(Observation *observation)
{
    int scalars = 0;

    for (int index = 0; index < observation->sketch->count; index++) {
        const Part *part = &observation->sketch->parts[index];
        bool is_wide = part->form == FORM_FIELDS && part->width > MOST_FIELDS;
        for (int way = 0; part->kind != PART_TESTS &&
                          way < (part->form == FORM_CHOICE ? part->alternative_count : 1);
             way++) {
            int fields = count_fields(part, way, is_wide);
            observation->firsts[index][way] = observation->columns->count;
            for (int field = 0; field < fields; field++)
                add_column(observation->columns, index, way, field, &scalars, part_scalars(part),
                           false);
            if (is_wide || part->form == FORM_ARRAY || part->form == FORM_COUNTED)
                add_column(observation->columns, index, way, fields, &scalars, false, true);
        }
    }
}

static Interval widen(Interval interval, Wide value)
{
    return (Interval){MIN(interval.low, value), MAX(interval.high, value)};
}

static unsigned relation(int64_t before, int64_t after)
{
    return before < after ? SEEN_LESS : before == after ? SEEN_EQUAL : SEEN_GREATER;
}

/* As the validator reads numbers: no plus, no needless zero. */
static int64_t observe_number(Column *column, Str token)
{
    Str digits = str_skip(token, token.length && token.data[0] == '-'), whole = {0},
        fraction = digits;
    int64_t value = 0, unused;

    str_split(&fraction, '.', &whole);
    bool is_plain =
        whole.length && is_digit(whole.data[0]) && (whole.data[0] != '0' || whole.length == 1) &&
        str_to_int(str_head(token, whole.length + token.length - digits.length), &value);
    bool has_point = whole.length < digits.length;
    column->is_integer &= is_plain && !has_point && !str_is(token, "-0");
    column->is_decimal &=
        is_plain && (!has_point || (fraction.length && is_digit(fraction.data[0]) &&
                                    whole.length + fraction.length < MOST_DECIMALS &&
                                    str_to_int(fraction, &unused)));
    column->least_decimals = MIN(column->least_decimals, (int)fraction.length);
    column->most_decimals = MAX(column->most_decimals, (int)fraction.length);
    column->range =
        widen(widen(column->range, value), (Wide)value + (!has_point                     ? 0
                                                          : digits.length < token.length ? -1
                                                                                         : 1));
    return value;
}

static void observe_long_number(Column *column, Str token)
{
    Str digits = str_skip(token, token.length && token.data[0] == '-');

    column->has_zero |= str_is(token, "0");
    column->is_whole &= digits.length && (digits.data[0] != '0' || token.length == 1);
    for (size_t i = 0; i < digits.length && column->is_whole; i++)
        column->is_whole = is_digit(digits.data[i]);
    column->passes_unsigned |= column->is_whole && big_to_wide(digits) > UINT64_MAX;
}

static void observe_token(Column *column, Str token, const int64_t *scalars)
{
    int64_t value = observe_number(column, token);
    int word = 0;

    observe_long_number(column, token);
    for (size_t i = 0; i < token.length; i++) {
        int letter = (unsigned char)token.data[i];
        column->is_unprintable |= letter < ' ' || letter > '~';
        column->has_only_digits &= is_digit(letter);
        column->letter_counts[letter & 127]++;
    }
    if (column->word_count < MOST_KEPT_WORDS) {
        while (word < column->word_count && !str_equal(column->words[word], token))
            word++;
        if (word == column->word_count)
            column->words[column->word_count++] = token;
    }
    for (int i = 0; i < column->visible; i++) {
        column->excess[i] = MAX(column->excess[i], (Wide)value - scalars[i]);
        column->unlike_length |= (uint32_t)(scalars[i] != (int64_t)token.length) << i;
    }
    PUSH(&column->values, value);
    column->count++;
    column->lengths = widen(column->lengths, (Wide)token.length);
    column->position_excess = MAX(column->position_excess, value - (Wide)column->values.count);
    column->total += column->is_integer ? MAX(0, MIN(value, INT32_MAX)) : (int64_t)token.length;
    column->extent += column->is_array ? 1 : (int64_t)token.length;
}

static void observe_line(void *context, int index, int alternative, Str line, const int64_t *outer)
{
    Observation *observation = context;
    const Part *part = &observation->sketch->parts[index];
    Column *column = observation->columns->items + observation->firsts[index][alternative];
    int64_t scalars[MOST_SCALARS];
    Str token = line;

    memcpy(scalars, outer, sizeof scalars);
    observation->open_rows += part->kind == PART_ROWS && part->rows.scalar == NONE;
    if (part->form == FORM_TEXT) {
        observe_token(column, token, scalars);
        return;
    }
    if (part->form == FORM_CHOICE)
        str_token(&line, &token);
    for (; str_token(&line, &token); column += !column->is_array) {
        observe_token(column, token, scalars);
        int64_t value = column->values.items[column->values.count - 1];
        if (column->scalar != NONE)
            scalars[column->scalar] = value;
        if (column->field && !column->is_array)
            column->against_previous |=
                relation(column[-1].values.items[column[-1].values.count - 1], value);
    }
}

static void observe_edges(Column *column)
{
    const Numbers *from = &column[-1].values, *to = &column->values;
    EdgeList edges = {from->items, to->items, (int)to->count, UNBOUNDED, -UNBOUNDED};
    AUTO(KeySet) keys = {0};
    int edge;

    key_set_reset(&keys, to->count);
    for (size_t i = 0; i < to->count; i++) {
        int64_t low = MIN(from->items[i], to->items[i]), high = MAX(from->items[i], to->items[i]);
        edges.low = MIN(edges.low, low);
        edges.high = MAX(edges.high, high);
        if (!key_set_add(&keys, hash_step(hash_step(0, low), high)))
            column->broken_edges |= EDGES_NO_REPEATS;
    }
    if (edges.low < 0 || edges.high > MOST_GENERATED_ROWS) {
        column->broken_edges = ~0U;
        column->breaks_dag = true;
        return;
    }
    for (unsigned flag = EDGES_CONNECTED; flag <= EDGES_ACYCLIC; flag *= 2)
        if (!(column->broken_edges & flag) && edges_find_fault(edges, flag, &edge))
            column->broken_edges |= flag;
    column->breaks_dag =
        column->breaks_dag || edges_find_fault(edges, EDGES_ACYCLIC | EDGES_DIRECTED, &edge);
}

static void observe_array(Column *column)
{
    const Numbers *values = &column->values;
    AUTO(KeySet) keys = {0};
    Interval range = {UNBOUNDED, -UNBOUNDED};

    key_set_reset(&keys, column->repeats ? 0 : values->count);
    for (size_t i = 0; i < values->count; i++) {
        column->steps |= i ? relation(values->items[i - 1], values->items[i]) : 0;
        column->repeats = column->repeats || !key_set_add(&keys, hash_step(0, values->items[i]));
        range = widen(range, values->items[i]);
    }
    column->step_count += (int64_t)values->count - 1;
    column->expected_repeats += (double)values->count * (double)(values->count - 1) / 2 /
                                (double)(range.high - range.low + 1);
}

static void end_test(void *context, const int64_t *scalars)
{
    Observation *observation = context;

    (void)scalars;
    observation->open_rows += observation->sketch->parts[0].kind == PART_TESTS;
    FOR_EACH (column, observation->columns) {
        for (int letter = 0; letter < 128; letter++) {
            column->letters[letter] |= column->letter_counts[letter] > 0;
            column->is_not_once[letter] |= column->letter_counts[letter] != 1;
            column->letter_counts[letter] = 0;
        }
        if (column->values.count)
            observe_array(column);
        if (column->values.count && column->field == 1 && !column->is_array &&
            column->scalar == NONE)
            observe_edges(column);
    }
    FOR_EACH (column, observation->columns)
        column->values.count = 0;
}

void columns_observe(Sketch *sketch, const Examples *examples, Columns *columns, Interval *rows)
{
    Observation observation = {.sketch = sketch, .columns = columns};
    int64_t work = 0;

    lay_out(&observation);
    *rows = (Interval){UNBOUNDED, 0};
    FOR_EACH (example, examples) {
        observation.open_rows = 0;
        sketch_match(sketch, example, true, &(Visitor){observe_line, end_test, &observation},
                     &work);
        *rows = widen(*rows, observation.open_rows);
        FOR_EACH (column, columns) {
            column->most_total = MAX(column->most_total, column->total);
            column->most_extent = MAX(column->most_extent, column->extent);
            column->total = column->extent = 0;
        }
    }
    FOR_EACH (column, columns)
        free(column->values.items);
}
