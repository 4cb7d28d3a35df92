/* The ordinary rules have planned a length for each number. Its own rules, with the values that are
 * settled by then, leave an interval. A value of that length or less is drawn in it, or the
 * pattern's is moved into it. If `!=`, a remainder or `distinct` rules that value out, one nearby
 * is taken, from ever further away. */
#include "description/generate/fill_big.h"

#include "description/arithmetic.h"
#include "description/big/big_values.h"
#include "description/generate/shapes/big_shapes.h"
#include "description/key_set.h"

typedef struct {
    const Property *property;
    KeySet keys;
    uint64_t others; /* The key of the row's other operands. */
    int end;         /* Of the rows that the keys are for. */
} Distinct;

typedef struct {
    Filler *filler;
    int index, row;
    const Variable *variable;
    ARRAY(const BigRule *) rules;
    ARRAY(Distinct) distincts;
    bool is_related; /* A rule compares it with something other than a constant. */

    BigRange allowed; /* In this row. It lies in the description or in `limits`. */
    Buf limits[2], shortest, value, spare;
    Buf nines; /* As many as the longest number has characters. */
    BigDraw draw;
    int64_t spread; /* How far away the last value had to be looked for. */
    int64_t effort;
} BigFiller;

/* The rows for which the rule must hold, with the current value. */
static Span rule_rows(const BigFiller *big, const BigRule *rule)
{
    return instance_within(big->filler->instance, rule->source.test->scope, big->variable->scope,
                           big->row);
}

/* Empty if the rule says nothing there. */
static Str other_side(BigFiller *big, const BigRule *rule, int row)
{
    Evaluator *evaluator = &big->filler->evaluator;

    evaluator_move(evaluator, rule->source.test->scope, row);
    evaluator->is_missing = false;
    Str other = big_other_side(evaluator, rule, &big->spare);
    return evaluator->is_missing ? (Str){0} : other;
}

static void narrow(BigFiller *big, const BigRule *rule, Str other, bool is_high)
{
    Str *end = is_high ? &big->allowed.high : &big->allowed.low;
    int inwards = is_high ? -1 : 1;

    if (!other.length || big_compare(other, *end) == -inwards)
        return;
    buf_set(&big->limits[is_high], other);
    big_shift(&big->limits[is_high], rule->allows_equal ? 0 : inwards);
    *end = buf_view(&big->limits[is_high]);
}

static bool find_allowed(BigFiller *big)
{
    big->allowed = big->variable->big.range;
    FOR_EACH (each, &big->rules) {
        const BigRule *rule = *each;
        if (rule->constant.length)
            continue;
        for (Span rows = rule_rows(big, rule); rows.first < rows.end; rows.first++) {
            Str other = other_side(big, rule, rows.first);
            if (!rule->allows_less)
                narrow(big, rule, other, false);
            if (!rule->allows_greater)
                narrow(big, rule, other, true);
        }
        if (big_compare(big->allowed.low, big->allowed.high) > 0) {
            big->filler->ranges.culprit = &rule->source;
            return false;
        }
    }
    return true;
}

/* Sets the draw's bounds to the sizes of the allowed values of one sign and at most that length.
 * False if there are none. */
static bool bound_draw(BigFiller *big, bool is_negative, size_t length)
{
    Str near = is_negative ? big->allowed.high : big->allowed.low,
        far = is_negative ? big->allowed.low : big->allowed.high;
    size_t digits = MIN(length, big->nines.length) - is_negative;
    BigDraw *draw = &big->draw;

    if (big_is_negative(far) != is_negative || !digits)
        return false;
    draw->low = big_is_negative(near) == is_negative ? big_abs(near) : str(is_negative ? "1" : "0");
    draw->high = big_abs(far).length > digits ? (Str){big->nines.data, digits} : big_abs(far);
    if (big->variable->big.keeps_length && draw->low.length < digits) {
        buf_set(&big->shortest, (Str){big->nines.data, digits - 1});
        big_shift(&big->shortest, 1);
        draw->low = buf_view(&big->shortest);
    }
    return big_compare(draw->low, draw->high) <= 0;
}

/* The wished sign and the planned length if they leave a value, or else the nearest that do. */
static void choose_side(BigFiller *big, bool *is_negative, size_t *length)
{
    size_t least = big_sign(big->allowed.low) * big_sign(big->allowed.high) > 0
                       ? MIN(big->allowed.low.length, big->allowed.high.length)
                       : 1;

    *length = MIN(MAX(*length, least), MAX(big->allowed.low.length, big->allowed.high.length));
    if (!bound_draw(big, *is_negative, *length))
        bound_draw(big, *is_negative = !*is_negative, *length);
}

static bool wishes_negative(BigFiller *big, const char *shape)
{
    if (shape && (!strcmp(shape, "max") || !strcmp(shape, "zero")))
        return false;
    return big_is_negative(big->allowed.low) &&
           ((shape && !strcmp(shape, "min")) || kit_chance(&big->filler->random, 50));
}

/* The big number before it in the row, or else its own last value; or empty. */
static Str earlier_value(const BigFiller *big)
{
    const Filler *filler = big->filler;

    for (int i = big->index - 1; i >= 0; i--) {
        const Variable *other = &filler->description->variables[i];
        if (other->kind == VARIABLE_BIG && other->scope == big->variable->scope)
            return big_value(filler->instance, i, big->row);
    }
    return big->row ? big_value(filler->instance, big->index, big->row - 1) : (Str){"", 0};
}

/* Moves the draw's number by so much, then to the remainder that it must have, within the bounds if
 * it can. */
static void move_number(BigFiller *big, bool is_negative, Wide by)
{
    const BigNumber *known = &big->variable->big;
    BigDraw *draw = &big->draw;

    big_shift(&draw->number, by);
    Str inside = big_clamp(buf_view(&draw->number), draw->low, draw->high);
    if (inside.data != draw->number.data)
        buf_set(&draw->number, inside);
    if (known->modulus > 1) {
        Wide wanted = is_negative ? -known->residue : known->residue,
             excess = big_divide(NULL, buf_view(&draw->number), known->modulus) - wanted;
        big_shift(&draw->number, -wide_apply(OP_REMAINDER, excess, known->modulus));
        if (big_compare(buf_view(&draw->number), draw->low) < 0)
            big_shift(&draw->number, known->modulus);
    }
    big_from_digits(&big->value, is_negative, buf_view(&draw->number));
}

static bool is_free(BigFiller *big)
{
    Str value = buf_view(&big->value);

    FOR_EACH (rule, &big->rules)
        for (Span rows = rule_rows(big, *rule); rows.first < rows.end; rows.first++) {
            Str other = other_side(big, *rule, rows.first);
            if (other.length && !big_rule_allows(*rule, value, other)) {
                big->filler->ranges.culprit = &(*rule)->source;
                return false;
            }
        }
    FOR_EACH (distinct, &big->distincts)
        if (key_set_has(&distinct->keys, big_hash(distinct->others, value)))
            return false;
    return true;
}

static void begin_row(BigFiller *big)
{
    Filler *filler = big->filler;

    evaluator_move(&filler->evaluator, big->variable->scope, big->row);
    FOR_EACH (distinct, &big->distincts) {
        if (big->row >= distinct->end) {
            int outer = distinct->property->outer;
            distinct->end = instance_within(filler->instance, big->variable->scope, outer,
                                            filler->evaluator.rows[outer])
                                .end;
            key_set_reset(&distinct->keys, (size_t)(distinct->end - big->row));
            big->spread = 1;
        }
        distinct->others = big_key(&filler->evaluator, distinct->property, big->index);
    }
    if (!big->distincts.count)
        big->spread = 1;
}

/* Looks around the draw's number. Once that has covered all of its sign and length, it looks among
 * longer ones and those of the other sign. */
static bool find_free(BigFiller *big, bool is_negative, size_t length)
{
    enum { WIDEST = 1 << 30, SCANS = 6 };
    KitRandom *random = &big->filler->random;
    BigDraw *draw = &big->draw;
    Wide step = MAX(big->variable->big.modulus, 1);

    move_number(big, is_negative, 0);
    for (int tries = 0, scans = 0; !is_free(big); tries++) {
        if ((big->effort -= 1 + (int64_t)big->value.length / 64) < 0)
            return false;
        big->spread = MIN(big->spread << (tries % 4 == 3), WIDEST);
        Wide by = step * kit_between64(random, 1, big->spread), high = big_to_wide(draw->high);
        if (high < UNBOUNDED && step * big->spread > high - big_to_wide(draw->low)) {
            if (++scans % SCANS == 0) {
                is_negative = kit_chance(random, 50);
                length += !big->variable->big.keeps_length;
                choose_side(big, &is_negative, &length);
            }
            big_draw(draw, "uniform");
            by = 0;
        }
        move_number(big, is_negative, kit_chance(random, 50) ? by : -by);
    }
    return true;
}

static bool fill_row(BigFiller *big, const char *shape)
{
    Filler *filler = big->filler;
    BigDraw *draw = &big->draw;
    const BigNumber *known = &big->variable->big;
    int origin = filler_origin(filler, big->variable->scope, big->row);
    Str old = origin == NONE ? (Str){0} : big_value(filler->pattern, big->index, origin);
    size_t length =
        known->is_sized ? (size_t)filler_column(filler, known->length)[big->row] : SIZE_MAX;

    begin_row(big);
    if (!find_allowed(big))
        return false;
    bool is_negative = old.length ? big_is_negative(old) : wishes_negative(big, shape),
         was_negative = is_negative;
    choose_side(big, &is_negative, &length);
    if (old.length) {
        /* One that has to be shorter keeps its first digits. */
        Str digits = str_head(big_abs(old), known->is_sized ? length - is_negative : SIZE_MAX);
        buf_set(&draw->number, is_negative == was_negative ? digits : draw->low);
    } else {
        bool is_turned = is_negative && shape && (!strcmp(shape, "min") || !strcmp(shape, "max"));
        draw->earlier = big_abs(earlier_value(big));
        big_draw(draw, !is_turned ? shape : strcmp(shape, "min") ? "min" : "max");
    }
    if (!find_free(big, is_negative, length))
        return false;
    FOR_EACH (distinct, &big->distincts)
        key_set_add(&distinct->keys, big_hash(distinct->others, buf_view(&big->value)));
    big_set(filler->instance, big->index, big->row, buf_view(&big->value));
    filler->ranges.culprit = NULL;
    return true;
}

/* NULL leaves each number to draw its own. */
static const char *batch_shape(Filler *filler)
{
    const Shapes *shapes = &filler->shapes;
    const Shape *values = shapes->chosen[ASPECT_VALUES],
                *relation = shapes->chosen[ASPECT_RELATIONS];

    if (relation && (relation->traits & FOLLOWS_ROWS))
        return "related";
    if (values && (shapes->named || kit_chance(&filler->random, 40)))
        return values->name;
    return kit_chance(&filler->random, 50) ? big_draw_shape(&filler->random) : NULL;
}

typedef struct {
    Str number;
    int64_t handle;
} Ranked;

static int by_number(const void *a, const void *b)
{
    return big_compare(((const Ranked *)a)->number, ((const Ranked *)b)->number);
}

/* The shapes of arrays work on the numbers' ranks. */
static void arrange(BigFiller *big, Span span, const char *order)
{
    size_t count = (size_t)(span.end - span.first);
    Ranked *sorted = allocate(count, sizeof *sorted);
    int64_t *handles = filler_column(big->filler, big->index) + span.first,
            *lengths = filler_column(big->filler, big->variable->big.length) + span.first;

    for (size_t i = 0; i < count; i++) {
        sorted[i] =
            (Ranked){big_value(big->filler->instance, big->index, span.first + (int)i), handles[i]};
        handles[i] = (int64_t)i;
    }
    qsort(sorted, count, sizeof *sorted, by_number);
    kit_order(&big->filler->random, order, handles, count);
    for (size_t i = 0; i < count; i++) {
        const Ranked *chosen = &sorted[wide_clamp(handles[i], (Interval){0, (Wide)count - 1})];
        handles[i] = chosen->handle;
        lengths[i] = (int64_t)chosen->number.length;
    }
    free(sorted);
}

/* NULL if moving values between rows, or repeating them, could break a rule. */
static const char *batch_order(const BigFiller *big)
{
    const Filler *filler = big->filler;
    const Shape *shape = filler->shapes.chosen[ASPECT_ORDER];
    const char *order = shape ? shape->name : NULL;

    if (!order || filler->pattern || big->is_related || big->variable->big.keeps_length ||
        !strcmp(order, "unsorted"))
        return NULL;
    FOR_EACH (distinct, &big->distincts)
        if (distinct->property->operand_count > 1)
            return NULL;
    return (!big->distincts.count && !big->variable->big.is_sized) || !strcmp(order, "sorted") ||
                   !strcmp(order, "reversed")
               ? order
               : NULL;
}

static bool fill_column(BigFiller *big)
{
    Filler *filler = big->filler;
    int scope = big->variable->scope,
        outer = MAX(
            ROOT, filler->description->scopes[scope_repetition(filler->description, scope)].parent);

    for (int batch = 0; batch < instance_count(filler->instance, outer); batch++) {
        Span span = instance_within(filler->instance, scope, outer, batch);
        const char *shape = batch_shape(filler), *order = batch_order(big);
        for (big->row = span.first; big->row < span.end; big->row++)
            if (!fill_row(big, shape))
                return false;
        if (order && span.end - span.first > 1)
            arrange(big, span, order);
    }
    return true;
}

static void gather_rules(BigFiller *big)
{
    const Description *description = big->filler->description;

    FOR_EACH (rule, &description->big_rules) {
        if (rule->variable != big->index)
            continue;
        PUSH(&big->rules, rule);
        big->is_related |= !rule->constant.length;
    }
    /* The last big number of a tuple is what makes it differ. */
    FOR_EACH (property, &description->big_distincts) {
        Mask variables = property_variables(property) & description->big_variables;
        if (variables >> big->index == 1)
            PUSH(&big->distincts, (Distinct){.property = property});
    }
}

static bool fill_variable(Filler *filler, int index)
{
    enum { LEAST_EFFORT = 1000, EFFORT_PER_ROW = 20 };
    const Variable *variable = &filler->description->variables[index];
    BigFiller big = {filler, index, .variable = variable, .draw = {&filler->random},
                     .effort = EFFORT_PER_ROW *
                                   (int64_t)instance_count(filler->instance, variable->scope) +
                               LEAST_EFFORT};
    size_t longest = MAX(variable->big.range.low.length, variable->big.range.high.length);

    big.effort += (int64_t)longest;
    memset(buf_reserve(&big.nines, longest), '9', longest);
    buf_resize(&big.nines, longest);
    gather_rules(&big);
    bool is_filled = fill_column(&big);
    FOR_EACH (distinct, &big.distincts)
        key_set_free(&distinct->keys);
    free(big.distincts.items);
    free(big.rules.items);
    Buf *buffers[] = {big.limits, big.limits + 1, &big.shortest,
                      &big.value, &big.spare,     &big.nines};
    for (size_t i = 0; i < COUNT(buffers); i++)
        buf_free(buffers[i]);
    big_draw_free(&big.draw);
    return is_filled;
}

bool fill_big_numbers(Filler *filler)
{
    for (int i = 0; i < filler->description->variable_count; i++)
        if ((filler->description->big_variables >> i & 1) && !fill_variable(filler, i))
            return false;
    return true;
}
