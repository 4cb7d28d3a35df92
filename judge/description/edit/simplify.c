#include "description/edit/simplify.h"

#include "description/arithmetic.h"
#include "description/edit/edit_big.h"
#include "description/edit/partners.h"
#include "description/edit/positions.h"
#include "description/generate/generate.h"
#include "description/rules/check_plane.h"
#include "description/write.h"
#include "gauntlet/kit.h"

/* First tests go. Then all values are lowered at once, which makes each later try cheaper. Then
 * ever shorter stretches of positions go, and values are lowered: whole columns, all that are
 * equal, single ones, and pairs by the same amount, which keeps sums and differences. */

/* Only an input with so few numbers has each lowered in steps, or in pairs. */
enum { MOST_SINGLES = 400, MOST_PAIRED = 14 };

typedef struct {
    int variable, row;
} Slot;

typedef struct {
    const FillPlan *plan;
    const Description *description;
    const Instance *original;
    int64_t skip, room;
    Strings *texts;
    Instance edited;
    ARRAY(Slot) slots; /* The numbers that are no sizes, if they are few. */
} Simplifier;

/* Counts one more candidate. If it is on this page, `edited` is a fresh copy to change and then
 * finish. */
static bool begin(Simplifier *simplifier)
{
    if (simplifier->skip-- > 0 || simplifier->room <= 0)
        return false;
    simplifier->room--;
    simplifier->edited = instance_copy(simplifier->original);
    return true;
}

static void finish(Simplifier *simplifier)
{
    Buf text = {0};

    if (instance_mend(simplifier->plan, 0, &simplifier->edited))
        instance_write(&simplifier->edited, &text);
    PUSH(simplifier->texts, text.length ? buf_take(&text) : NULL);
    instance_free(&simplifier->edited);
}

/* Whether the variable is summed, and has a row for each of the dimension's positions. */
static bool is_summed_along(const Simplifier *simplifier, int variable, Dimension dimension)
{
    const Description *description = simplifier->description;
    const Scope *scope = &description->scopes[description->variables[variable].scope];

    return (simplifier->plan->summed >> variable & 1) &&
           !description->variables[variable].members.count && scope->count->op == OP_VALUE &&
           scope->count->variable == dimension.variable &&
           scope->parent == description->variables[dimension.variable].scope;
}

/* Cuts the stretch, and adds what it held to the positions after it or before it, nearest first and
 * as far as their range allows. That keeps the sum, and most sums of prefixes too. */
static void merge_stretch(Simplifier *simplifier, Dimension dimension, Span cut, int direction)
{
    const Description *description = simplifier->description;
    Mask merged = 0;

    for (int i = 0; i < description->variable_count; i++)
        merged |= is_summed_along(simplifier, i, dimension) ? BIT(i) : 0;
    if (!merged || !begin(simplifier))
        return;
    for (int i = 0; i < description->variable_count; i++) {
        const Variable *variable = &description->variables[i];
        if (!(merged >> i & 1))
            continue;
        int64_t *values =
            simplifier->edited.columns[i].items +
            instance_children(simplifier->original, variable->scope, dimension.row).first;
        Wide left = 0;
        for (int at = cut.first; at < cut.end; at++)
            left += values[at];
        for (int step = 0; step < dimension.count - (cut.end - cut.first); step++) {
            int at = direction > 0 ? cut.end + step : cut.first - 1 - step + dimension.count;
            int64_t *value = &values[at % dimension.count];
            left += *value;
            *value = (int64_t)wide_clamp(left, variable->range);
            left -= *value;
        }
    }
    dimension_cut(simplifier->plan, &simplifier->edited, dimension, cut);
    finish(simplifier);
}

static void cut_stretches(Simplifier *simplifier, const Dimensions *dimensions, bool of_tests)
{
    int length = 1;

    FOR_EACH (dimension, dimensions)
        while (length < dimension->count)
            length *= 2;
    for (; length && simplifier->room > 0; length /= 2)
        FOR_EACH (dimension, dimensions) {
            Wide least = simplifier->description->variables[dimension->variable].range.low;
            if ((dimension->variable == simplifier->plan->tests_count) != of_tests ||
                length >= 2 * dimension->count)
                continue;
            for (int end = dimension->count; end > 0; end -= length) {
                Span cut = {MAX(end - length, 0), end};
                if (dimension->count - (cut.end - cut.first) < least)
                    continue;
                if (begin(simplifier)) {
                    dimension_cut(simplifier->plan, &simplifier->edited, *dimension, cut);
                    finish(simplifier);
                }
                for (int way = -1; way <= 1 && dimension->count <= MOST_SINGLES; way += 2)
                    merge_stretch(simplifier, *dimension, cut, way);
            }
        }
}

static void cut_partners(Simplifier *simplifier, const Property *property)
{
    const Instance *original = simplifier->original;

    for (int row = 0; row < instance_count(original, property->outer); row++) {
        Span span = instance_within(original, property->scope, property->outer, row);
        int count = span.end - span.first;
        for (int length = count / 2; length && simplifier->room > 0; length /= 2)
            for (int end = count; end > 0; end -= length)
                if (begin(simplifier)) {
                    partners_cut(&simplifier->edited, property, row,
                                 (Span){MAX(end - length, 0), end});
                    finish(simplifier);
                }
    }
}

/* Sizes that must stay equal to each other, as the sides of a square. */
static void cut_together(Simplifier *simplifier, const Dimensions *dimensions)
{
    for (size_t i = 0; i + 1 < dimensions->count && dimensions->count <= MOST_PAIRED; i++)
        for (int at = 0; at < 2; at++) {
            const Dimension *pair = &dimensions->items[i];
            if (simplifier->description->variables[pair[0].variable].scope !=
                    simplifier->description->variables[pair[1].variable].scope ||
                pair[0].row != pair[1].row || !begin(simplifier))
                continue;
            for (int j = 0; j < 2; j++) {
                Dimension now = {
                    pair[j].variable, pair[j].row,
                    (int)simplifier->edited.columns[pair[j].variable].items[pair[j].row]};
                if (now.count > 0)
                    dimension_cut(simplifier->plan, &simplifier->edited, now,
                                  at ? (Span){0, 1} : (Span){now.count - 1, now.count});
            }
            finish(simplifier);
        }
}

static bool is_lowered(const Simplifier *simplifier, int variable)
{
    if (is_of_big_number(&simplifier->description->variables[variable]))
        return false;
    return !simplifier->plan->variables[variable].is_size ||
           simplifier->description->variables[variable].range.high > MOST_GENERATED_ROWS;
}

static int64_t simplest(const Simplifier *simplifier, int index)
{
    const Variable *variable = &simplifier->description->variables[index];

    return (int64_t)(variable->members.count ? variable->range.low
                                             : wide_clamp(0, variable->range));
}

static void reset_stretches(Simplifier *simplifier, int variable, int64_t value)
{
    const Numbers *column = &simplifier->original->columns[variable];

    for (size_t length = column->count; length && simplifier->room > 0;
         length = length == 1 ? 0 : (length + 1) / 2)
        for (size_t first = 0; first < column->count; first += length) {
            bool changes = false;
            for (size_t row = first; row < MIN(first + length, column->count); row++)
                changes |= column->items[row] != value;
            if (!changes || !begin(simplifier))
                continue;
            for (size_t row = first; row < MIN(first + length, column->count); row++)
                simplifier->edited.columns[variable].items[row] = value;
            finish(simplifier);
        }
}

/* Of the variables in the mask: each value becomes its rank, or with a divisor that much smaller.
 */
static void compress(Simplifier *simplifier, Mask variables, int divisor)
{
    Numbers sorted = {0};
    size_t distinct = 0;

    if (!begin(simplifier))
        return;
    for (int i = 0; i < simplifier->description->variable_count; i++)
        FOR_EACH (value, &simplifier->edited.columns[i])
            if (variables >> i & 1)
                PUSH(&sorted, *value);
    kit_sort(sorted.items, sorted.count);
    FOR_EACH (value, &sorted)
        if (!distinct || *value != sorted.items[distinct - 1])
            sorted.items[distinct++] = *value;
    sorted.count = distinct;
    for (int i = 0; i < simplifier->description->variable_count; i++)
        FOR_EACH (value, &simplifier->edited.columns[i]) {
            int64_t base = simplest(simplifier, i),
                    rank = (int64_t)numbers_rank(&sorted, *value) -
                           (int64_t)numbers_rank(&sorted, MIN(base, 0));
            if (variables >> i & 1)
                *value = divisor ? *value / divisor : (int64_t)MIN((Wide)base + rank, INT64_MAX);
        }
    free(sorted.items);
    finish(simplifier);
}

/* A polygon stays one if all its points move alike, and mostly if one axis is scaled. */
static void move_polygon(Simplifier *simplifier, int variable)
{
    const Numbers *column = &simplifier->original->columns[variable];
    Wide least = UNBOUNDED, base = simplest(simplifier, variable);

    FOR_EACH (value, column)
        least = MIN(least, *value);
    if (least != base && begin(simplifier)) {
        FOR_EACH (value, &simplifier->edited.columns[variable])
            *value = (int64_t)MIN(*value - least + base, INT64_MAX);
        finish(simplifier);
    }
    for (int bits = 16; bits; bits /= 2)
        compress(simplifier, BIT(variable), 1 << bits);
}

static int64_t value_of(const Simplifier *simplifier, Slot slot)
{
    return simplifier->original->columns[slot.variable].items[slot.row];
}

static bool are_alike(const Simplifier *simplifier, Slot a, Slot b)
{
    const Variable *first = &simplifier->description->variables[a.variable],
                   *second = &simplifier->description->variables[b.variable];

    return value_of(simplifier, a) == value_of(simplifier, b) &&
           (a.variable == b.variable ||
            (first->kind == second->kind && first->kind != VARIABLE_CHOICE));
}

/* With `all`, every value that equals it changes too. */
static void offer_value(Simplifier *simplifier, Slot slot, Wide value, bool all)
{
    if (value == value_of(simplifier, slot) || value != (int64_t)value || !begin(simplifier))
        return;
    FOR_EACH (other, &simplifier->slots)
        if (all ? are_alike(simplifier, slot, *other)
                : other->variable == slot.variable && other->row == slot.row)
            simplifier->edited.columns[other->variable].items[other->row] = (int64_t)value;
    finish(simplifier);
}

static void lower_slot(Simplifier *simplifier, Slot slot, bool all)
{
    enum { MOST_MEMBERS = 12 };
    const Variable *variable = &simplifier->description->variables[slot.variable];
    Wide value = value_of(simplifier, slot), base = simplest(simplifier, slot.variable);

    for (size_t i = 0; i < MIN(variable->members.count, MOST_MEMBERS) &&
                       (variable->members.items[i] < value || variable->words.count);
         i++)
        offer_value(simplifier, slot, variable->members.items[i], all);
    if (variable->members.count)
        return;
    for (int step = 0; step < 3 && wide_abs(value - base) > step; step++)
        offer_value(simplifier, slot, base + (value < base ? -step : step), all);
    offer_value(simplifier, slot, value < 0 ? -value : value, all);
    for (Wide unit = 10; unit <= wide_abs(value) && variable->decimals; unit *= 10)
        offer_value(simplifier, slot, value / unit * unit, all);
    for (Wide step = (value - base) / 2; step; step /= 2)
        offer_value(simplifier, slot, value - step, all);
    if (wide_abs(value - base) > 4)
        offer_value(simplifier, slot, value - (value < base ? -2 : 2), all);
}

/* Two terms of one sum only pass an amount between them, and only one that fits. Any other move
 * would be mended by small changes to all terms. */
static void lower_terms(Simplifier *simplifier, Slot a, Slot b)
{
    Wide first = value_of(simplifier, a), second = value_of(simplifier, b),
         most = wide_clamp(second + first - simplest(simplifier, a.variable),
                           simplifier->description->variables[b.variable].range) -
                second;

    for (Wide step = most; step; step /= 2) {
        if (!begin(simplifier))
            continue;
        simplifier->edited.columns[a.variable].items[a.row] = (int64_t)(first - step);
        simplifier->edited.columns[b.variable].items[b.row] = (int64_t)(second + step);
        finish(simplifier);
    }
}

static void lower_pair(Simplifier *simplifier, Slot a, Slot b)
{
    Wide first = value_of(simplifier, a), second = value_of(simplifier, b);

    if (simplifier->description->variables[a.variable].members.count ||
        simplifier->description->variables[b.variable].members.count)
        return;
    if (a.variable == b.variable && (simplifier->plan->summed >> a.variable & 1)) {
        lower_terms(simplifier, a, b);
        return;
    }
    for (Wide step = first - simplest(simplifier, a.variable); step; step /= 2)
        for (int sign = -1; sign <= 1; sign += 2) {
            if (second + sign * step != (int64_t)(second + sign * step) || !begin(simplifier))
                continue;
            simplifier->edited.columns[a.variable].items[a.row] = (int64_t)(first - step);
            simplifier->edited.columns[b.variable].items[b.row] = (int64_t)(second + sign * step);
            finish(simplifier);
        }
}

static void lower_slots(Simplifier *simplifier)
{
    FOR_EACH (slot, &simplifier->slots) {
        size_t alike = 0, earlier = 0;
        FOR_EACH (other, &simplifier->slots) {
            alike += are_alike(simplifier, *slot, *other);
            earlier += other < slot && are_alike(simplifier, *slot, *other);
        }
        if (alike > 1 && !earlier)
            lower_slot(simplifier, *slot, true);
    }
    FOR_EACH (slot, &simplifier->slots)
        lower_slot(simplifier, *slot, false);
    FOR_EACH (slot, &simplifier->slots)
        for (const Slot *other = slot + 1;
             simplifier->slots.count <= MOST_PAIRED &&
             other < simplifier->slots.items + simplifier->slots.count;
             other++)
            lower_pair(simplifier, *slot, *other);
}

/* The variables whose values are amounts, and no members of a set or positions. */
static Mask find_numbers(const Simplifier *simplifier)
{
    Mask numbers = 0;

    for (int i = 0; i < simplifier->description->variable_count; i++) {
        const VariablePlan *role = &simplifier->plan->variables[i];
        if (is_lowered(simplifier, i) && !simplifier->description->variables[i].members.count &&
            role->indexes == NONE && !role->is_parent)
            numbers |= BIT(i);
    }
    return numbers;
}

/* A failure that needs many rows fails thousands of cuts, and time may run out among them. */
static void lower_together(Simplifier *simplifier)
{
    const Mask numbers = find_numbers(simplifier);
    size_t count = 0;

    for (int i = 0; i < simplifier->description->variable_count; i++)
        count += numbers >> i & 1 ? simplifier->original->columns[i].count : 0;
    if (count <= MOST_SINGLES)
        return;
    if (begin(simplifier)) {
        for (int i = 0; i < simplifier->description->variable_count; i++)
            FOR_EACH (value, &simplifier->edited.columns[i])
                *value = numbers >> i & 1 ? simplest(simplifier, i) : *value;
        finish(simplifier);
    }
    compress(simplifier, numbers, 0);
}

static void lower_values(Simplifier *simplifier)
{
    const Description *description = simplifier->description;
    size_t count = 0;
    const Mask numbers = find_numbers(simplifier);

    for (int i = 0; i < description->variable_count; i++)
        count += is_lowered(simplifier, i) ? simplifier->original->columns[i].count : 0;
    for (int i = 0; i < description->variable_count; i++)
        if (property_checked_by(description, check_polygon, i))
            move_polygon(simplifier, i);
    for (int divisor = 0; divisor <= 10 && numbers; divisor = divisor ? 5 * divisor : 2)
        compress(simplifier, numbers, divisor);
    for (int i = 0; i < description->variable_count; i++) {
        const Numbers *members = &description->variables[i].members;
        if (!is_lowered(simplifier, i))
            continue;
        if (numbers >> i & 1)
            compress(simplifier, BIT(i), 0);
        if (!property_of(description, PROPERTY_GRAPH, i))
            reset_stretches(simplifier, i,
                            description->variables[i].kind == VARIABLE_LETTER &&
                                    numbers_contain(members, '.')
                                ? '.'
                                : simplest(simplifier, i));
        for (size_t row = 0; row < simplifier->original->columns[i].count && count <= MOST_SINGLES;
             row++)
            PUSH(&simplifier->slots, (Slot){i, (int)row});
    }
    lower_slots(simplifier);
}

static Instance *begin_big(void *simplifier)
{
    return begin(simplifier) ? &((Simplifier *)simplifier)->edited : NULL;
}

static void finish_big(void *simplifier)
{
    finish(simplifier);
}

void instance_simplify(const FillPlan *plan, const Instance *instance, int64_t first, int64_t count,
                       Strings *texts)
{
    Simplifier simplifier = {plan, plan->description, instance, first, count, .texts = texts};
    Dimensions dimensions = {0};

    dimensions_find(plan, instance, &dimensions);
    cut_stretches(&simplifier, &dimensions, true);
    lower_together(&simplifier);
    FOR_EACH (property, &plan->description->properties)
        if (property_has_partners(property))
            cut_partners(&simplifier, property);
    cut_stretches(&simplifier, &dimensions, false);
    cut_together(&simplifier, &dimensions);
    if (simplifier.room > 0)
        big_simplify(instance, (Candidates){begin_big, finish_big, &simplifier});
    if (simplifier.room > 0)
        lower_values(&simplifier);
    free(dimensions.items);
    free(simplifier.slots.items);
}
