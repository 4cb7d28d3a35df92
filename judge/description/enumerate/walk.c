/* Values are chosen in the order of the text. A rule is judged as soon as none of its values is
 * missing, and that only saves work: whatever is filled still goes to the validator. */
#include "description/enumerate/walk.h"

#include "description/arithmetic.h"
#include "description/big/big_arithmetic.h"
#include "description/big/big_values.h"
#include "description/check.h"
#include "description/rules/group.h"
#include "description/rules/number_class.h"
#include "description/rules/replay.h"
#include "description/rules/rule_matrix.h"
#include "description/validate.h"
#include "description/write.h"

#include <math.h>

enum { MOST_ROWS = 200 };

/* The work of looking at all that has been filled. */
static int64_t check_work(const Walk *walk)
{
    return 2 + (int64_t)walk->slots.count / 2;
}

void walk_start(Walk *walk, const Itinerary *itinerary, const InputBox *box)
{
    *walk = (Walk){itinerary, box, .instance = instance_new(itinerary->description)};
    walk->place.instance = walk->judge.instance = &walk->instance;
}

void walk_add_earlier(Walk *walk, EarlierBox earlier)
{
    int index = __builtin_popcountll(walk->earlier.within);

    walk->earlier_boxes[index] = earlier;
    walk->earlier.within |= (uint64_t)1 << index;
    walk->earlier.tied |= (uint64_t)(earlier.last != NULL) << index;
}

void walk_free(Walk *walk)
{
    instance_free(&walk->instance);
    evaluator_free(&walk->place);
    evaluator_free(&walk->judge);
    free(walk->slots.items);
    free(walk->opened.items);
    *walk = (Walk){0};
}

static WalkResult open_rows(Walk *walk, int index)
{
    const Scope *scope = &walk->itinerary->description->scopes[index];

    if (walk->instance.rows[index].starts.count > (size_t)walk->place.rows[scope->parent])
        return WALK_GOES_ON;
    evaluator_forget(&walk->place, scope->count);
    Wide count = evaluate(&walk->place, scope->count);
    if (count < 0)
        return WALK_DEAD_END;
    if (count + instance_count(&walk->instance, index) > MOST_ROWS)
        return WALK_STUCK;
    instance_add_rows(&walk->instance, index, (int)count);
    PUSH(&walk->opened, index);
    walk->work += (int64_t)count / 8;
    return WALK_GOES_ON;
}

static WalkResult add_slot(Walk *walk, int move)
{
    int index = walk->itinerary->moves.items[move].index;
    int scope = walk->itinerary->description->variables[index].scope, row = walk->place.rows[scope];
    const Property *diagonal = walk->itinerary->stops[index].diagonal;
    bool is_on_diagonal = diagonal && is_on_set_diagonal(&walk->instance, BIT(index), scope, row);
    Wide choices = is_on_diagonal ? 1 : domain_count(&walk->box->domains[index]);

    /* What the diagonal holds comes later in the input. */
    if (diagonal && diagonal->value_count && diagonal->values[0]->variables >> index)
        return WALK_STUCK;
    PUSH(&walk->slots,
         (Slot){move, row, -1, (int64_t)MIN(choices, INT64_MAX), 0, is_on_diagonal,
                walk->opened.count, walk->instance.big_ends.count, walk->lines, walk->earlier});
    return WALK_GOES_ON;
}

/* Makes the moves up to the next value, which gets a slot. */
static WalkResult advance(Walk *walk, int at)
{
    const Itinerary *itinerary = walk->itinerary;
    int *rows = walk->place.rows;

    while (at < (int)itinerary->moves.count) {
        const Move *move = &itinerary->moves.items[at++];
        if (move->kind == MOVE_VALUE)
            return add_slot(walk, at - 1);
        if (move->kind == MOVE_END_LINE) {
            walk->work += check_work(walk);
            if (!replay_check_lines(&walk->instance, ++walk->lines))
                return WALK_DEAD_END;
            continue;
        }
        bool is_first = move->kind == MOVE_FIRST_ROW;
        WalkResult opened = is_first ? open_rows(walk, move->index) : WALK_GOES_ON;
        if (opened != WALK_GOES_ON)
            return opened;
        Span span = instance_children(&walk->instance, move->index,
                                      rows[itinerary->description->scopes[move->index].parent]);
        rows[move->index] = is_first ? span.first : rows[move->index] + 1;
        if ((rows[move->index] < span.end) != is_first)
            at = move->target;
    }
    return WALK_FILLED;
}

/* Back to just before the slot's value. The slots after it have been through this already. */
static void retract(Walk *walk, const Slot *slot)
{
    Instance *instance = &walk->instance;
    int index = walk->itinerary->moves.items[slot->move].index;
    const Variable *variable = &instance->description->variables[index];

    while (walk->opened.count > slot->opened) {
        Rows *rows = &instance->rows[walk->opened.items[--walk->opened.count]];
        rows->parents.count = (size_t)rows->starts.items[--rows->starts.count];
    }
    instance->columns[index].count = (size_t)slot->row;
    if (variable->kind == VARIABLE_BIG) {
        instance->columns[variable->big.length].count = (size_t)slot->row;
        instance->big_ends.count = slot->big_values;
        buf_resize(&instance->big_texts,
                   slot->big_values ? (size_t)instance->big_ends.items[slot->big_values - 1] : 0);
    }
    walk->lines = slot->lines;
    walk->earlier = slot->earlier;
    evaluator_move(&walk->place, variable->scope, slot->row);
}

static bool keeps_rule(Walk *walk, const EarlyRule *rule)
{
    const Expression *test = rule->test;
    Evaluator *judge = &walk->judge;
    Span span =
        instance_within(&walk->instance, test->scope, rule->around, walk->place.rows[rule->around]);

    if (rule->has_memos) {
        evaluator_forget(judge, test);
        walk->work += check_work(walk);
    }
    for (int row = span.first; row < span.end; row++) {
        evaluator_move(judge, test->scope, row);
        judge->is_missing = false;
        if (!evaluate(judge, test) && !judge->is_missing &&
            !is_on_set_diagonal(&walk->instance, test->variables, test->scope, row))
            return false;
    }
    return true;
}

static bool keeps_property(Walk *walk, const Property *property, int row)
{
    Group group = group_at(&walk->judge, property, walk->place.rows[property->outer]);
    Blame blame = {0};

    group.span.end = row + 1;
    walk->work += check_work(walk);
    for (int i = 0; i < property->operand_count; i++)
        evaluator_forget(&walk->judge, property->operands[i]);
    return !property->type->check(&group, &blame);
}

static void store(Instance *instance, int index, int64_t value)
{
    const Variable *variable = &instance->description->variables[index];

    if (variable->kind == VARIABLE_BIG) {
        AUTO(Buf) number = {0};
        buf_set(&number, big_origin(variable));
        big_shift(&number, value);
        value = big_keep(instance, buf_view(&number));
        PUSH(&instance->columns[variable->big.length], (int64_t)number.length);
    }
    PUSH(&instance->columns[index], value);
}

/* For the value of the last slot. Every box is walked from its least values to its greatest. */
static void leave_earlier_boxes(Walk *walk, int variable, int64_t value)
{
    for (uint64_t rest = walk->earlier.within; rest; rest &= rest - 1) {
        const EarlierBox *earlier = &walk->earlier_boxes[__builtin_ctzll(rest)];
        uint64_t bit = rest & -rest;
        int64_t last =
            walk->earlier.tied & bit ? earlier->last->items[walk->slots.count - 1] : INT64_MAX;
        if (value > last || !domain_has(&earlier->box->domains[variable], value))
            walk->earlier.within &= ~bit;
        if (value != last)
            walk->earlier.tied &= ~bit;
    }
}

/* Gives the slot the value of its choice. False if a rule is against that. */
static bool fill_slot(Walk *walk, Slot *slot)
{
    int index = walk->itinerary->moves.items[slot->move].index;
    const Variable *variable = &walk->instance.description->variables[index];
    const Stop *stop = &walk->itinerary->stops[index];
    const Domain *domain = &walk->box->domains[index];

    walk->work++;
    retract(walk, slot);
    if (slot->is_on_diagonal) {
        evaluator_forget(&walk->place, stop->diagonal->values[0]);
        store(&walk->instance, index,
              (int64_t)matrix_diagonal(&(Group){stop->diagonal, .evaluator = &walk->place}));
    } else {
        int64_t value = slot->value = domain_value(domain, slot->choice);
        if (!domain->list.count && !variable_allows(variable, value))
            return false;
        store(&walk->instance, index, value);
        leave_earlier_boxes(walk, index, value);
    }
    FOR_EACH (rule, &stop->rules)
        if (!keeps_rule(walk, rule))
            return false;
    FOR_EACH (property, &stop->properties)
        if (!keeps_property(walk, property, slot->row))
            return false;
    return true;
}

WalkResult walk_next(Walk *walk, int64_t most_work)
{
    WalkResult result = walk->has_started ? WALK_GOES_ON : advance(walk, 0);

    walk->has_started = true;
    while (result == WALK_GOES_ON || result == WALK_DEAD_END) {
        if (!walk->slots.count)
            return WALK_ENDED;
        if (walk->work > most_work)
            return WALK_STUCK;
        Slot *slot = &walk->slots.items[walk->slots.count - 1];
        if (++slot->choice >= slot->choices) {
            retract(walk, slot);
            walk->slots.count--;
        } else if (fill_slot(walk, slot)) {
            result = advance(walk, slot->move + 1);
        }
    }
    return result;
}

bool walk_is_valid(Walk *walk)
{
    walk->work += check_work(walk);
    if (!walk->itinerary->has_open_rows)
        return instance_check(&walk->instance, true, false, NULL);
    /* A row may look like the line that ends the rows, which only the text shows. */
    AUTO(Buf) text = {0};
    AUTO(Instance) again = instance_new(walk->instance.description);
    instance_write(&walk->instance, &text);
    return description_validate(&again, buf_view(&text), NULL);
}

/* Knuth's estimate: on a random way down, a slot stands for as many others as the product of the
 * choices that were open before it. Of many choices, only a sample is tried. */
static void probe(Walk *walk, uint64_t *random, WalkEstimate *sum)
{
    enum { SAMPLE = 12 };
    const double beyond_any_search = 1e15;
    WalkResult result = advance(walk, 0);
    double weight = 1;

    while (result == WALK_GOES_ON && weight < beyond_any_search) {
        Slot *slot = &walk->slots.items[walk->slots.count - 1];
        int64_t tries = MIN(slot->choices, SAMPLE), open[SAMPLE], count = 0, before = walk->work;
        for (int64_t i = 0; i < tries; i++) {
            *random = hash_step(*random, 1);
            slot->choice =
                tries == slot->choices ? i : (int64_t)(*random % (uint64_t)slot->choices);
            if (fill_slot(walk, slot))
                open[count++] = slot->choice;
        }
        weight *= (double)slot->choices / (double)MAX(tries, 1);
        sum->work += weight * (double)(walk->work - before);
        if (!count)
            return;
        weight *= (double)count;
        *random = hash_step(*random, 1);
        slot->choice = open[*random % (uint64_t)count];
        fill_slot(walk, slot);
        before = walk->work;
        result = advance(walk, slot->move + 1);
        sum->work += weight * (double)(walk->work - before);
    }
    if (result == WALK_FILLED) {
        sum->work += weight * (double)check_work(walk);
        sum->inputs += walk_is_valid(walk) ? weight : 0;
    } else if (result != WALK_DEAD_END) {
        sum->work = INFINITY;
    }
}

WalkEstimate walk_estimate(const Itinerary *itinerary, const InputBox *box)
{
    enum { PROBES = 48 };
    WalkEstimate sum = {0, 0, 0};
    uint64_t random = 0;

    for (int i = 0; i < PROBES && isfinite(sum.work); i++) {
        AUTO(Walk) walk = {0};
        walk_start(&walk, itinerary, box);
        probe(&walk, &random, &sum);
        sum.spent += walk.work;
    }
    return (WalkEstimate){sum.inputs / PROBES, sum.work / PROBES, sum.spent};
}
