#include "description/infer/guess_rules.h"

#include "description/arithmetic.h"
#include "description/ranges.h"

#include <ctype.h>
#include <stdio.h>

#define GUESS "  # guess\n"

/* So many values in order, or repeats that did not happen, are taken for more than chance. */
enum { ENOUGH_VALUES = 8, ENOUGH_REPEATS = 4 };

const Column *scalar_column(const Inference *inference, int scalar)
{
    FOR_EACH (column, &inference->columns)
        if (column->scalar == scalar)
            return column;
    abort(); /* The sketch has matched, so its counts are of its scalars. */
}

static const Part *part_of(const Inference *inference, const Column *column)
{
    return &inference->sketch->parts[column->part];
}

static bool is_likely(const Inference *inference, int64_t evidence)
{
    return !inference->is_plain &&
           evidence >= (infers_cautiously(inference->mode) ? 1 : ENOUGH_VALUES);
}

int column_length_scalar(const Inference *inference, const Column *column)
{
    for (int i = sketch_counts_tests(inference->sketch); i < column->visible && column->count; i++)
        if (!(column->unlike_length >> i & 1) &&
            (column->lengths.high > 1 || !column->is_decimal) &&
            (!column->is_decimal || (column->has_only_digits && !column->is_array &&
                                     (column->count > 1 || column->lengths.high > 2)))) {
            /* In a square grid, the rows have their own count. */
            bool is_rows = part_of(inference, column)->kind == PART_ROWS &&
                           part_of(inference, column)->rows.scalar == i;
            return is_rows && i + 1 < column->visible && !(column->unlike_length >> (i + 1) & 1)
                       ? i + 1
                       : i;
        }
    return NONE;
}

static bool is_count(const Inference *inference, const Column *column)
{
    for (const Part *part = inference->sketch->parts;
         part < inference->sketch->parts + inference->sketch->count; part++)
        if (column->scalar != NONE &&
            ((part->kind != PART_LINE && part->rows.scalar == column->scalar) ||
             (part->form == FORM_ARRAY && part->length.scalar == column->scalar)))
            return true;
    return part_of(inference, column)->form == FORM_COUNTED &&
           column->field == part_of(inference, column)->width - 1;
}

bool column_is_string(const Inference *inference, const Column *column)
{
    return !is_count(inference, column) &&
           (part_of(inference, column)->form == FORM_TEXT || !column->is_decimal ||
            column_length_scalar(inference, column) != NONE);
}

/* A given length, one length for all, or nothing but zeros and ones are signs of a string instead.
 */
bool column_is_long_number(const Inference *inference, const Column *column)
{
    bool has_high_digit = false;

    for (int digit = '2'; digit <= '9'; digit++)
        has_high_digit |= column->letters[digit];
    return column->count && column->is_whole && !column->is_integer && has_high_digit &&
           part_of(inference, column)->form != FORM_TEXT &&
           column->lengths.high < MOST_BIG_DIGITS &&
           column_length_scalar(inference, column) == NONE &&
           !(is_point(column->lengths) && column->count >= 3 && column->passes_unsigned);
}

bool column_is_size(const Inference *inference, const Column *column)
{
    FOR_EACH (other, &inference->columns)
        if (column->scalar != NONE && column_is_string(inference, other) &&
            column_length_scalar(inference, other) == column->scalar)
            return true;
    return is_count(inference, column);
}

static bool column_is_number(const Inference *inference, const Column *column)
{
    return column->count && column->is_integer && !column_is_string(inference, column);
}

/* The scalar that it comes nearest to and never passes, or NONE. */
static int limit_of(const Inference *inference, const Column *column)
{
    int best = NONE;

    if (!column_is_number(inference, column) || column->range.low < 0 ||
        column_is_size(inference, column) || !is_likely(inference, 2 * column->count))
        return NONE;
    for (int i = 0; i < column->visible; i++) {
        const Column *limit = scalar_column(inference, i);
        bool counts_tests = sketch_counts_tests(inference->sketch) && !i;
        if (column->excess[i] <= 0 && column_is_number(inference, limit) && !counts_tests &&
            (column->excess[i] >= -2 ||
             (infers_cautiously(inference->mode) && column->scalar == NONE)) &&
            (column->range.high > 2 || 2 * column->range.high >= limit->range.high - 1) &&
            (best == NONE || MIN(column->excess[i], -2) > MIN(column->excess[best], -2)))
            best = i;
    }
    return best;
}

/* The limit of both, if the column and the one before it may be a graph's edges or a range's ends.
 */
static int pair_limit(const Inference *inference, const Column *column)
{
    if (!column->field || column->is_array || column->scalar != NONE ||
        limit_of(inference, column - 1) == NONE)
        return NONE;
    for (int i = 0; i < column->visible && limit_of(inference, column) != NONE; i++)
        if (column->excess[i] <= 0 && column[-1].excess[i] <= 0 &&
            (i == limit_of(inference, column) || i == limit_of(inference, column - 1)))
            return i;
    return NONE;
}

static bool is_tree(const Inference *inference, const Column *column)
{
    const Part *part = part_of(inference, column);

    return column->field == 1 && part->form == FORM_FIELDS && part->kind == PART_ROWS &&
           part->rows.shift == -1 && !column->is_array && !inference->is_plain &&
           column_is_number(inference, column) && column_is_number(inference, column - 1) &&
           !(column->broken_edges & EDGES_TREE) &&
           MAX(column->excess[part->rows.scalar], column[-1].excess[part->rows.scalar]) ==
               MIN(column->range.low, column[-1].range.low) - 1;
}

/* Ranges have their ends in order and lie in something that is counted. Pairs after a tree are
 * queries. */
static bool is_graph(const Inference *inference, const Column *column)
{
    int limit = pair_limit(inference, column);
    bool is_unordered = column->against_previous & SEEN_GREATER;

    for (const Column *other = inference->columns.items; other <= column; other++)
        if (is_tree(inference, other))
            return other == column;
    if (column->field != 1 || limit == NONE || part_of(inference, column)->form != FORM_FIELDS)
        return false;
    return is_count(inference, scalar_column(inference, limit))
               ? is_unordered && column->part == inference->sketch->count - 1
               : is_unordered || !(column->against_previous & SEEN_EQUAL);
}

static void give_name(Inference *inference, Column *column, const char *letters)
{
    for (int round = 0; !*column->name; round++) {
        char name[sizeof column->name];
        int count = (int)strlen(letters);
        bool is_taken = false;
        snprintf(name, sizeof name, round < count ? "%c" : "%c%d", letters[round % count],
                 (round / count + 1) % 1000);
        FOR_EACH (other, &inference->columns)
            is_taken |= !strcmp(other->name, name);
        if (!is_taken)
            memcpy(column->name, name, sizeof name);
    }
}

/* What a statement would call it, the likeliest first. */
static const char *usual_letters(const Inference *inference, const Column *column)
{
    if (column_is_string(inference, column) && !column_is_long_number(inference, column))
        return "stw";
    if (column->is_array)
        return "abcd";
    if (column->scalar != NONE &&
        (column_is_size(inference, column) || inference->sketch->count > 1))
        return "nmqk";
    return column_is_size(inference, column) ? "k" : "xyzw";
}

void guess_names(Inference *inference)
{
    const Sketch *sketch = inference->sketch;

    if (sketch_counts_tests(sketch))
        give_name(inference, inference->columns.items, "t");
    FOR_EACH (column, &inference->columns) {
        bool is_range = pair_limit(inference, column) != NONE &&
                        !(column->against_previous & SEEN_GREATER),
             is_edge = is_graph(inference, column);
        if ((is_edge || is_range) && !*column[-1].name) {
            give_name(inference, column - 1, is_edge ? "u" : "l");
            give_name(inference, column, is_edge ? "v" : "r");
        }
    }
    FOR_EACH (column, &inference->columns)
        give_name(inference, column, usual_letters(inference, column));
}

static void print_number(Wide value, Buf *out)
{
    int zeros = 0;

    for (Wide rest = value; rest && rest % 10 == 0; rest /= 10)
        zeros++;
    wide_print(out, zeros < 4 ? value : value / wide_power(10, zeros), 0, 0);
    if (zeros >= 4)
        buf_printf(out, "e%d", zeros);
}

void guess_bound(const Inference *inference, Wide seen, Buf *out)
{
    enum {
        SMALL = 30,
        NEAR = 50
    }; /* A bound is rounded to one digit if it is within a fiftieth of that. */
    Wide size = wide_abs(seen), unit = 1, round = size;

    while (unit * 10 <= size)
        unit *= 10;
    bool is_binary = size >= 255 && (!(size & (size + 1)) || !(size & (size - 1)));
    for (Wide step = 10; step > 0 && inference->mode == INFER_ROUNDED && size > SMALL && !is_binary;
         step--)
        if (step * unit >= size && (step <= 3 || step % 5 == 0 || step * unit == size) &&
            step * unit <= INT64_MAX)
            round = step * unit;
    /* Just past a round number lies a modulus, such as 1e9 + 7. */
    round = size > unit && (size - unit) * NEAR * NEAR < unit ? size : round;
    print_number(seen < 0 ? -round : round, out);
}

/* What a size or another value is taken to reach. */
static Wide widened(const Inference *inference, const Column *column, Wide seen, bool is_a_size)
{
    enum { LEAST_SIZE = 9, LEAST_VALUE = 50 };

    return inference->mode == INFER_WIDENED && column->count < ENOUGH_VALUES
               ? MAX(seen, is_a_size ? LEAST_SIZE : LEAST_VALUE)
               : seen;
}

static void print_letters(const Inference *inference, const Column *column, Buf *out)
{
    enum { MOST_OF_A_CLASS = 8 }; /* More letters of a class stand for all of it. */
    bool has[128];

    memcpy(has, column->letters, sizeof has);
    has[' '] |= part_of(inference, column)->form == FORM_TEXT;
    for (const char *range = "azAZ09"; *range && inference->mode == INFER_ROUNDED; range += 2) {
        int count = 0;
        for (int letter = (unsigned char)range[0]; letter <= range[1]; letter++)
            count += has[letter];
        for (int letter = (unsigned char)range[0]; letter <= range[1]; letter++)
            has[letter] |= count > MOST_OF_A_CLASS;
    }
    for (int letter = ' ', last; letter <= '~'; letter = last + 1) {
        for (last = letter; isalnum(letter) && has[letter] && isalnum(last + 1) && has[last + 1];)
            last++;
        if (has[letter])
            buf_printf(out, "%s%c", strchr("\\]-,'\"`^|", letter) ? "\\" : "", letter);
        if (last > letter)
            buf_printf(out, "%s%c", last > letter + 1 ? "-" : "", last);
    }
}

static bool keeps_to_vocabulary(const Inference *inference, const Column *column)
{
    enum { LONGEST_WORD = 32 };

    return inference->has_vocabularies && column_length_scalar(inference, column) == NONE &&
           part_of(inference, column)->form != FORM_TEXT && column->lengths.high <= LONGEST_WORD &&
           !column->is_unprintable && !column->letters['"'] && !column->letters['\\'];
}

bool column_is_word(const Inference *inference, const Column *column)
{
    bool is_word = column_length_scalar(inference, column) == NONE &&
                   column->word_count <= MOST_WORDS &&
                   column->count >= 3 * (int64_t)column->word_count && column->lengths.high <= 12 &&
                   !column->has_only_digits;

    for (int letter = 0; letter < 128; letter++)
        is_word &=
            !column->letters[letter] || isalnum(letter) || (letter && strchr("+-*/?!<>=_", letter));
    return is_word || keeps_to_vocabulary(inference, column);
}

static void guess_string(const Inference *inference, const Column *column, Buf *out)
{
    int length = column_length_scalar(inference, column);
    bool is_word = column_is_word(inference, column);

    buf_printf(out, "%s in %c", column->name, is_word ? '{' : '[');
    for (int i = 0; is_word && i < column->word_count; i++)
        buf_printf(out,
                   keeps_to_vocabulary(inference, column) ||
                           (column->words[i].length > 2 && str_contains(column->words[i], "-"))
                       ? "%s\"%.*s\""
                       : "%s%.*s",
                   i ? ", " : "", STR_ARGS(column->words[i]));
    if (!is_word)
        print_letters(inference, column, out);
    buf_printf(out, "%c" GUESS, is_word ? '}' : ']');
    if (is_word)
        return;
    if (length != NONE) {
        buf_printf(out, "len(%s) == %s" GUESS, column->name,
                   scalar_column(inference, length)->name);
    } else if (inference->mode == INFER_DRAFT) {
        return;
    } else if (is_point(column->lengths) && column->count >= 3) {
        buf_printf(out, "len(%s) == %d" GUESS, column->name, (int)column->lengths.low);
    } else {
        buf_printf(out, "%d <= len(%s) <= ",
                   inference->mode == INFER_CONFINED ? (int)column->lengths.low
                                                     : column->lengths.low > 0,
                   column->name);
        guess_bound(inference, widened(inference, column, column->lengths.high, true), out);
        buf_append(out, str(GUESS));
    }
    for (int letter = '!'; letter <= '~' && part_of(inference, column)->kind == PART_ROWS &&
                           length != NONE && !column->is_array;
         letter++)
        if (!column->is_not_once[letter] && !strchr("\"\\#.", letter) && !isdigit(letter) &&
            !islower(letter) && is_likely(inference, column->count))
            buf_printf(out, "sum(count(%s, \"%c\")) == 1" GUESS, column->name, letter);
}

static void guess_long_number(const Inference *inference, const Column *column, Buf *out)
{
    AUTO(Buf) bound = {0};

    buf_append(&bound, str(column->passes_unsigned ? "10^" : "2^64"));
    if (column->passes_unsigned)
        guess_bound(inference, column->lengths.high, &bound);
    if (column->letters['-'])
        buf_printf(out, "-%s <", buf_text(&bound));
    else if (inference->mode == INFER_CONFINED && column->lengths.low > 1)
        buf_printf(out, "10^%d <=", (int)column->lengths.low - 1);
    else
        buf_printf(out, "%d <=", !column->has_zero && inference->mode != INFER_LOOSE);
    buf_printf(out, " %s < %s" GUESS, column->name, buf_text(&bound));
}

Wide guess_limit(const Inference *inference, const Column *column, Buf *out)
{
    const Column *second =
        column + 1 < inference->columns.items + inference->columns.count && column[1].field &&
                (pair_limit(inference, column + 1) != NONE || is_tree(inference, column + 1))
            ? column + 1
            : column;
    bool is_edge = is_tree(inference, second),
         is_paired = is_edge || pair_limit(inference, second) != NONE;
    int limit = is_edge     ? part_of(inference, second)->rows.scalar
                : is_paired ? pair_limit(inference, second)
                            : limit_of(inference, column);
    Wide low = is_paired ? MIN(MIN(second->range.low, second[-1].range.low), column->range.low)
                         : column->range.low;
    const Part *part = part_of(inference, column);

    if (column->is_array && part->kind == PART_LINE && part->length.shift == -1 &&
        column->position_excess <= 0 && low >= 0 && is_likely(inference, column->count)) {
        buf_printf(out, "%s i", low || !column->position_excess ? "<=" : "<");
    } else if (limit != NONE) {
        bool is_strict = !low && column->excess[limit] < 0 &&
                         (!is_paired || MAX(second->excess[limit], second[-1].excess[limit]) < 0);
        buf_printf(out, "%s %s", is_strict ? "<" : "<=", scalar_column(inference, limit)->name);
    }
    return low;
}

static void guess_range(const Inference *inference, const Column *column, Buf *out)
{
    AUTO(Buf) limit = {0};
    Wide low = guess_limit(inference, column, &limit);

    if (low < 0)
        guess_bound(inference,
                    inference->mode == INFER_ROUNDED ? MIN(low, -column->range.high) : low, out);
    else if (inference->mode == INFER_CONFINED && column->is_integer)
        print_number(low, out);
    else /* A size that is never 1 may not be. */
        print_number(low == 2 && !inference->is_plain && column_is_size(inference, column) &&
                             column->count >= ENOUGH_VALUES
                         ? 2
                         : MIN(low, inference->mode != INFER_LOOSE),
                     out);
    buf_printf(out, " <= %s %s", column->name, limit.length ? buf_text(&limit) : "<= ");
    if (!limit.length)
        guess_bound(inference,
                    inference->mode == INFER_ROUNDED
                        ? MAX(column->range.high, -low - 1)
                        : widened(inference, column, MAX(column->range.high, low < 0 ? 0 : 1),
                                  column_is_size(inference, column)),
                    out);
    buf_append(out, str(GUESS));
}

static void guess_number(const Inference *inference, const Column *column, Buf *out)
{
    if (inference->mode != INFER_DRAFT)
        guess_range(inference, column, out);
    if (!column->is_integer)
        buf_printf(
            out, "decimals(%s) %s %d" GUESS, column->name,
            column->least_decimals == column->most_decimals ? "==" : "<=", column->most_decimals);
}

static void guess_pair(const Inference *inference, const Column *column, Buf *out)
{
    static const char *const signs[] = {[SEEN_LESS] = "<",
                                        [SEEN_LESS | SEEN_EQUAL] = "<=",
                                        [SEEN_LESS | SEEN_GREATER] = "!=",
                                        [SEEN_GREATER | SEEN_EQUAL | SEEN_LESS] = NULL};
    const char *before = column[-1].name, *sign = signs[column->against_previous];
    bool is_edge = is_graph(inference, column),
         is_simple = is_edge && !(column->against_previous & SEEN_EQUAL) &&
                     !(column->broken_edges & EDGES_NO_REPEATS);

    if (is_tree(inference, column)) {
        buf_printf(out, "tree(%s, %s)" GUESS, before, column->name);
        return;
    }
    if (is_edge && is_likely(inference, column->count)) {
        buf_printf(out, "graph(%s, %s)" GUESS, before, column->name);
        if (is_simple)
            buf_printf(out, "simple(%s, %s)" GUESS, before, column->name);
        if (!(column->broken_edges & EDGES_CONNECTED) &&
            !MAX(column->excess[pair_limit(inference, column)],
                 column[-1].excess[pair_limit(inference, column)]) ==
                (MIN(column->range.low, column[-1].range.low) == 1))
            buf_printf(out, "connected(%s, %s)" GUESS, before, column->name);
    }
    if (sign &&
        (*sign == '!'
             ? pair_limit(inference, column) != NONE && !is_simple
             : limit_of(inference, column) == limit_of(inference, column - 1) &&
                   !column_is_size(inference, column) && !column_is_size(inference, column - 1)) &&
        is_likely(inference, column->scalar == NONE ? column->count : column->count - 1))
        buf_printf(out, "%s %s %s" GUESS, before, sign, column->name);
}

static void guess_order(const Inference *inference, const Column *column, Buf *out)
{
    static const char *const orders[] = {[SEEN_LESS] = "increasing",
                                         [SEEN_LESS | SEEN_EQUAL] = "nondecreasing",
                                         [SEEN_GREATER] = "decreasing",
                                         [SEEN_GREATER | SEEN_EQUAL] = "nonincreasing",
                                         [SEEN_GREATER | SEEN_EQUAL | SEEN_LESS] = NULL};
    const Part *part = part_of(inference, column);
    const char *order = is_likely(inference, column->step_count - 3) ? orders[column->steps] : NULL;

    if (column->scalar != NONE || part->form == FORM_CHOICE ||
        column->is_array == (part->kind == PART_ROWS) || is_graph(inference, column) ||
        (column + 1 < inference->columns.items + inference->columns.count &&
         is_graph(inference, column + 1)))
        return;
    if (order || (!column->repeats &&
                  is_likely(inference,
                            (int64_t)(column->expected_repeats * ENOUGH_VALUES / ENOUGH_REPEATS))))
        buf_printf(out, "%s(%s)" GUESS, order ? order : "distinct", column->name);
}

void guess_rules(const Inference *inference, Buf *out)
{
    const Sketch *sketch = inference->sketch;
    bool has_tests = sketch_counts_tests(sketch);

    FOR_EACH (column, &inference->columns) {
        if (!column->count)
            buf_printf(out, "0 <= %s <= 1" GUESS, column->name);
        else if (column_is_long_number(inference, column))
            guess_long_number(inference, column, out);
        else
            (column_is_string(inference, column) ? guess_string : guess_number)(inference, column,
                                                                                out);
        if (column_is_number(inference, column) && column->field && !column->is_array &&
            column_is_number(inference, column - 1))
            guess_pair(inference, column, out);
        if (column_is_number(inference, column))
            guess_order(inference, column, out);
        /* Without it, the description would allow far larger inputs than any that was seen. */
        bool is_summed = column->scalar != NONE
                             ? has_tests && column->part && column_is_size(inference, column)
                             : column_is_size(inference, column) &&
                                   part_of(inference, column)->kind == PART_ROWS;
        if (is_summed && inference->mode <= INFER_EXACT && column->count) {
            buf_printf(out, "sum(%s) <= ", column->name);
            guess_bound(inference, column->most_total, out);
            buf_append(out, str(GUESS));
        }
    }
}
