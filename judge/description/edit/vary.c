#include "description/edit/vary.h"

#include "description/arithmetic.h"
#include "description/check.h"
#include "description/edit/edit_big.h"
#include "description/edit/positions.h"
#include "description/generate/generate.h"
#include "description/generate/shapes/overlaps.h"

typedef struct {
    const FillPlan *plan;
    const Description *description;
    Instance *instance;
    KitRandom *random;
    const Hints *hints;
} Variation;

void hints_free(Hints *hints)
{
    free(hints->from.items);
    free(hints->to.items);
    free(hints->constants.items);
    free(hints->congruences.items);
    strings_free(&hints->words);
    *hints = (Hints){0};
}

static int draw_index(const Variation *variation, size_t count)
{
    return kit_between(variation->random, 0, (int)count - 1);
}

/* A variable that has values and is no size, or NONE. */
static int draw_variable(const Variation *variation)
{
    for (int tries = 0; tries < 20 && variation->description->variable_count; tries++) {
        int index = draw_index(variation, (size_t)variation->description->variable_count);
        if (variation->instance->columns[index].count &&
            (!variation->plan->variables[index].is_size || tries > 15))
            return index;
    }
    return NONE;
}

static Wide draw_known(const Variation *variation, int own)
{
    int index = kit_chance(variation->random, 60)
                    ? own
                    : draw_index(variation, (size_t)variation->description->variable_count);
    const Numbers *column = &variation->instance->columns[index];

    return column->count ? column->items[draw_index(variation, column->count)] : 0;
}

static int64_t draw_value(const Variation *variation, int index, Wide old)
{
    const Variable *variable = &variation->description->variables[index];
    KitRandom *random = variation->random;
    Interval range = variable->range;
    int size = variation->plan->variables[index].indexes;
    Wide a = draw_known(variation, index), b = draw_known(variation, index),
         step = kit_log_between(random, 1, 64);
    const Wide nearby[] = {
        old + 1, old - 1, old + step, old - step,          a,    a,       a + 1,
        a - 1,   a + b,   a - b,      wide_multiply(a, b), -old, 2 * old, old / 2};
    int64_t value;

    if (variable->members.count)
        return kit_chance(random, 40) && numbers_contain(&variable->members, a)
                   ? (int64_t)a
                   : variable->members.items[draw_index(variation, variable->members.count)];
    if (size != NONE)
        range.high =
            wide_clamp(variation->instance->columns[size]
                           .items[draw_index(variation, variation->instance->columns[size].count)],
                       range);
    kit_values(random, size == NONE ? NULL : "uniform", &value, 1, (int64_t)range.low,
               (int64_t)range.high);
    return kit_chance(random, 65) || variation->plan->variables[index].is_size
               ? (int64_t)wide_clamp(
                     nearby[draw_index(
                         variation, variation->plan->variables[index].is_size ? 2 : COUNT(nearby))],
                     range)
               : value;
}

static void change_values(const Variation *variation, int index)
{
    Numbers *column = &variation->instance->columns[index];
    KitRandom *random = variation->random;
    int row = draw_index(variation, column->count), other = draw_index(variation, column->count),
        way = kit_between(random, 0, 11);
    int length = (int)kit_log_between(random, 1, (int64_t)column->count - MAX(row, other));
    int64_t *values = column->items, old = values[row], value = draw_value(variation, index, old);

    if (way < 6) {
        values[row] = value;
    } else if (way < 8) {
        values[row] = values[other];
        values[other] = old;
    } else if (way == 8) {
        for (int i = 0; i < length; i++)
            values[row + i] = value;
    } else if (way == 9) {
        memmove(values + row, values + other, (size_t)length * sizeof *values);
    } else if (way == 10) {
        FOR_EACH (item, column)
            *item = *item == old ? value : *item;
    } else {
        kit_order(random, NULL, values + row, (size_t)length);
    }
}

static void change_positions(const Variation *variation)
{
    Dimensions dimensions = {0};
    Numbers kept = {0};

    dimensions_find(variation->plan, variation->instance, &dimensions);
    if (!dimensions.count)
        return;
    Dimension dimension = dimensions.items[draw_index(variation, dimensions.count)];
    int first = draw_index(variation, (size_t)dimension.count),
        way = kit_between(variation->random, 0, 5);
    int end = first + (kit_chance(variation->random, 60)
                           ? 1
                           : (int)kit_log_between(variation->random, 1, dimension.count - first));
    Wide room = variation->description->variables[dimension.variable].range.high - dimension.count;
    /* The stretch is cut, said twice, reversed, or moved to the end. */
    for (int i = 0; i < dimension.count; i++) {
        for (int j = first; way == 1 && i == first && j < end && j - first < room; j++)
            PUSH(&kept, j);
        if (i < first || i >= end || way == 1 || way == 2)
            PUSH(&kept, way == 2 && i >= first && i < end ? first + end - 1 - i : i);
    }
    for (int i = first; i < end && way == 3; i++)
        PUSH(&kept, i);
    if (way < 4)
        dimension_select(variation->plan, variation->instance, dimension, &kept);
    else
        variation->instance->columns[dimension.variable].items[dimension.row] +=
            (int64_t)MIN(room, end - first);
    free(dimensions.items);
    free(kept.items);
}

static void write_word(const Variation *variation, int index, const char *word)
{
    Numbers *letters = &variation->instance->columns[index];
    int scope = variation->description->variables[index].scope,
        string = draw_index(variation, variation->instance->columns[index - 1].count),
        length = (int)strlen(word);
    Span span = instance_children(variation->instance, scope, string);
    Numbers rows = {0};

    /* The string becomes just that word, or has it somewhere. */
    if (span.first < span.end &&
        (span.end - span.first < length || kit_chance(variation->random, 50))) {
        for (int row = 0; row < (int)letters->count; row++)
            for (int copies = row == span.first                    ? length
                              : row > span.first && row < span.end ? 0
                                                                   : 1;
                 copies--;)
                PUSH(&rows, row);
        instance_select(variation->instance, scope, &rows);
        free(rows.items);
        variation->instance->columns[index - 1].items[string] = length;
        span.end = span.first + length;
        const Expression *tied = variation->description->variables[index - 1].high;
        FOR_EACH (rule, &variation->description->rules)
            if (rule->test->op == OP_EQUAL && expression_variable(rule->test->a) == index - 1 &&
                (tied = rule->test->b)->op == OP_VALUE &&
                scope_within(variation->description, scope, tied->scope))
                variation->instance->columns[tied->variable].items[instance_outer_row(
                    variation->instance, variation->description->scopes[scope].parent, string,
                    tied->scope)] = length;
    }
    for (int at = span.end - span.first < length
                      ? span.end
                      : kit_between(variation->random, span.first, span.end - length);
         *word && at < span.end; word++)
        letters->items[at++] = (unsigned char)*word;
}

/* One of the program's words as it is, or overlapping itself. */
static void use_word(const Variation *variation, int index)
{
    const char *word =
        variation->hints->words.items[draw_index(variation, variation->hints->words.count)];
    int length = (int)strlen(word);

    if (!length || kit_chance(variation->random, 60)) {
        write_word(variation, index, word);
        return;
    }
    size_t longer = (size_t)kit_between(variation->random, length + 1, 3 * length);
    AUTO(Text) copies = allocate(longer + 1, 1);
    overlaps_fill(variation->random, str(word), copies, longer);
    write_word(variation, index, copies);
}

/* What a program may take the remainder of, where the value at that row is a term of it: the value
 * itself, the sum of its array, or the sum of its row. */
static Wide draw_total(const Variation *variation, int index, int row)
{
    const Description *description = variation->description;
    const Numbers *columns = variation->instance->columns;
    int scope = description->variables[index].scope, way = kit_between(variation->random, 0, 3);
    Wide total = 0;

    if (way == 0 && scope != ROOT) {
        Span span = instance_children(variation->instance, scope,
                                      variation->instance->rows[scope].parents.items[row]);
        for (int i = span.first; i < span.end; i++)
            total += columns[index].items[i];
    } else if (way == 1) {
        for (int i = 0; i < description->variable_count; i++)
            if (description->variables[i].scope == scope &&
                (i == index || !variation->plan->variables[i].is_size))
                total += columns[i].items[row];
    } else {
        total = columns[index].items[row];
    }
    return total;
}

/* Moves one value so that a run of the program's remainders all come out as it tests for. Or else
 * it keeps them as they are, but for one that moves by the difference in a comparison: that works
 * whatever sum the program takes the remainders of. */
static void meet_remainders(const Variation *variation, int index)
{
    enum { LONGEST_RUN = 12 };
    const Hints *hints = variation->hints;
    KitRandom *random = variation->random;
    Interval range = variation->description->variables[index].range;
    int row = draw_index(variation, variation->instance->columns[index].count),
        last = draw_index(variation, hints->congruences.count),
        length = kit_chance(random, 50) ? LONGEST_RUN : kit_between(random, 1, LONGEST_RUN / 2);
    int64_t *value = &variation->instance->columns[index].items[row];
    bool follows_comparison = hints->from.count && kit_chance(random, 40);
    Wide total = draw_total(variation, index, row), difference = 0;
    Congruence all = {1, 0};

    if (follows_comparison) {
        int hint = draw_index(variation, hints->from.count);
        difference = (Wide)hints->to.items[hint] - hints->from.items[hint];
    }
    for (int i = last; i >= 0 && i > last - length; i--) {
        Congruence wanted = hints->congruences.items[i];
        Wide move = !follows_comparison ? wanted.remainder - total : i == last ? difference : 0;
        wanted.remainder = (int64_t)((*value + move) % wanted.modulus);
        congruence_join(&all, wanted, MAX(range.high - range.low + 1, wanted.modulus));
    }
    *value = (int64_t)wide_clamp(congruence_nearest(all, *value, range), range);
}

static void use_constant(const Variation *variation, int index)
{
    const Variable *variable = &variation->description->variables[index];
    const Numbers *constants = &variation->hints->constants,
                  *column = &variation->instance->columns[index];

    for (int tries = 0; tries < 8; tries++) {
        Wide value =
            (Wide)constants->items[draw_index(variation, constants->count)] *
                (kit_chance(variation->random, 15) ? -1 : 1) * wide_power(10, variable->decimals) +
            (kit_chance(variation->random, 35) ? kit_between(variation->random, -1, 1) : 0);
        if (value < variable->range.low || value > variable->range.high)
            continue;
        column->items[draw_index(variation, column->count)] = (int64_t)value;
        return;
    }
}

/* Where a compared value is in the input, it becomes what it was compared with. Where it is not, it
 * may be a sum, so some value moves by the difference. */
static void follow_hint(const Variation *variation, int index)
{
    const Hints *hints = variation->hints;
    KitRandom *random = variation->random;
    Numbers *column = &variation->instance->columns[index];

    if (variation->description->variables[index].kind == VARIABLE_LETTER && hints->words.count &&
        (!hints->from.count || kit_chance(random, 50))) {
        use_word(variation, index);
        return;
    }
    if (variation->description->variables[index].kind == VARIABLE_NUMBER &&
        hints->congruences.count && kit_chance(random, hints->congruences.count > 1 ? 30 : 10)) {
        meet_remainders(variation, index);
        return;
    }
    if (hints->constants.count && (!hints->from.count || kit_chance(random, 20))) {
        use_constant(variation, index);
        return;
    }
    if (!hints->from.count)
        return;
    int hint = draw_index(variation, hints->from.count), seen = 0, way = kit_between(random, 0, 9);
    Wide from = hints->from.items[hint],
         to = (Wide)hints->to.items[hint] +
              (kit_chance(random, 25) ? kit_between(random, -1, 1) : 0);
    int64_t *chosen = &column->items[draw_index(variation, column->count)];
    for (int i = 0; i < variation->description->variable_count && way < 6; i++)
        FOR_EACH (value, &variation->instance->columns[i]) {
            if (is_of_big_number(&variation->description->variables[i]) ||
                *value / (int64_t)wide_power(10, variation->description->variables[i].decimals) !=
                    from ||
                kit_between(random, 0, seen++))
                continue;
            chosen = value;
            index = i;
        }
    Wide unit = wide_power(10, variation->description->variables[index].decimals);
    Wide value = seen || way == 6 ? to * unit : *chosen + (way % 3 ? to - from : from - to) * unit;
    *chosen = (int64_t)wide_clamp(value, variation->description->variables[index].range);
}

bool instance_vary(const FillPlan *plan, Instance *instance, KitRandom *random, const Hints *hints)
{
    const Variation variation = {plan, plan->description, instance, random, hints};
    int index = draw_variable(&variation);

    if (index == NONE || (plan->largest && kit_chance(random, hints ? 15 : 30)))
        change_positions(&variation);
    else if (is_of_big_number(&plan->description->variables[index]))
        big_vary(instance, index, random, hints);
    else if (hints && kit_chance(random, 60))
        follow_hint(&variation, index);
    else
        change_values(&variation, index);
    return instance_mend(plan, kit_next(random), instance);
}

static bool transpose(const FillPlan *plan, Instance *instance, const Dimension *sides)
{
    const Description *description = plan->description;
    int rows = sides[0].count, columns = sides[1].count;

    for (int index = 0; index < description->variable_count; index++) {
        const Scope *scope = &description->scopes[description->variables[index].scope];
        if (scope->depth != 2 || instance->columns[index].count != (size_t)rows * (size_t)columns ||
            expression_variable(description->scopes[scope->parent].count) != sides[0].variable)
            continue;
        AUTO(Instance) old = instance_copy(instance);
        for (int side = 0; side < 2; side++) {
            Numbers kept = {allocate((size_t)sides[!side].count, sizeof(int64_t)),
                            (size_t)sides[!side].count, 0};
            dimension_select(plan, instance, sides[side], &kept);
            free(kept.items);
        }
        for (int i = 0;
             i < rows * columns && instance->columns[index].count == old.columns[index].count; i++)
            instance->columns[index].items[i] =
                old.columns[index].items[i % rows * columns + i / rows];
        return true;
    }
    return false;
}

bool instance_mirror(const FillPlan *plan, Instance *instance, int way)
{
    Dimensions dimensions = {0};
    bool is_made = way > 0 && way < 8;

    dimensions_find(plan, instance, &dimensions);
    for (size_t side = 0; side < 2 && is_made; side++) {
        Numbers kept = {0};
        if (!(way >> side & 1) ||
            !(is_made = side < dimensions.count &&
                        (!side || dimensions.items[0].variable != plan->tests_count || !(way & 1))))
            continue;
        for (int i = dimensions.items[side].count; i--;)
            PUSH(&kept, i);
        dimension_select(plan, instance, dimensions.items[side], &kept);
        free(kept.items);
    }
    is_made = is_made &&
              (way < 4 || (dimensions.count > 1 && transpose(plan, instance, dimensions.items)));
    free(dimensions.items);
    return is_made && instance_has_counts(instance) && instance_check(instance, true, false, NULL);
}
