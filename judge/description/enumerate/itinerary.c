#include "description/enumerate/itinerary.h"

#include "description/rules/rule_matrix.h"

static void add_value(Itinerary *self, int variable)
{
    PUSH(&self->moves, (Move){MOVE_VALUE, .index = variable});
}

static int begin_rows(Itinerary *self, int scope)
{
    PUSH(&self->moves, (Move){MOVE_FIRST_ROW, .index = scope});
    return (int)self->moves.count;
}

static void end_rows(Itinerary *self, int start)
{
    int scope = self->moves.items[start - 1].index;

    PUSH(&self->moves, (Move){MOVE_NEXT_ROW, scope, start});
    self->moves.items[start - 1].target = (int)self->moves.count;
}

static void add_field(Itinerary *self, const LineField *field)
{
    const Variable *variable = &self->description->variables[field->variable];
    int array = field->is_array ? begin_rows(self, field_scope(self->description, field)) : NONE;

    if (variable->kind == VARIABLE_LETTER) {
        add_value(self, field->variable - 1);
        int letters = begin_rows(self, variable->scope);
        add_value(self, field->variable);
        end_rows(self, letters);
    } else {
        add_value(self, field->variable);
    }
    if (field->is_array)
        end_rows(self, array);
}

static void add_items(Itinerary *self, const LayoutItem *parent)
{
    FOR_EACH (item, &parent->items) {
        bool has_rows = item->kind == ITEM_ROWS || item->kind == ITEM_OPEN_ROWS;
        FOR_EACH (field, &item->fields)
            if (!field->literal)
                add_field(self, field);
        if (item->step)
            PUSH(&self->moves, (Move){.kind = MOVE_END_LINE});
        if (item->kind == ITEM_CHOICE || item->kind == ITEM_OPEN_ROWS)
            add_value(self, item->variable);
        self->has_open_rows |= item->kind == ITEM_OPEN_ROWS;
        int start = has_rows ? begin_rows(self, item->scope) : NONE;
        add_items(self, item);
        if (has_rows)
            end_rows(self, start);
    }
}

/* Or NONE. A big number brings its length. */
static int last_of(const Itinerary *self, Mask variables)
{
    int last = NONE;

    FOR_EACH (move, &self->moves) {
        if (move->kind != MOVE_VALUE)
            continue;
        const Variable *variable = &self->description->variables[move->index];
        if (variables >> (variable->kind == VARIABLE_BIG ? variable->big.length : move->index) & 1)
            last = move->index;
    }
    return last;
}

/* A sum of terms such as a[i - 1] passes over missing values, so it has a value too early. */
static bool needs_whole_input(const Expression *expression)
{
    return expression && ((is_aggregate(expression) && expression->a->is_positional) ||
                          needs_whole_input(expression->a) || needs_whole_input(expression->b));
}

static void add_rule(Itinerary *self, const Expression *test)
{
    const Description *description = self->description;
    int last = last_of(self, test->variables), around = test->scope;

    if (last == NONE || needs_whole_input(test))
        return;
    /* With a[i + 1], the new value completes an earlier row. */
    if (around != ROOT && expression_has_element(test))
        around = description->scopes[around].parent;
    while (!scope_within(description, description->variables[last].scope, around))
        around = description->scopes[around].parent;
    PUSH(&self->stops[last].rules,
         (EarlyRule){test, around, test->is_positional || expression_has_aggregate(test)});
}

static void add_property(Itinerary *self, Property property)
{
    int last = last_of(self, property_variables(&property));

    property.edges &= ~(unsigned)EDGES_CONNECTED;
    if (property.kind != PROPERTY_OTHER && last != NONE &&
        self->description->variables[last].scope == property.scope)
        PUSH(&self->stops[last].properties, property);
}

void itinerary_make(Itinerary *itinerary, const Description *description)
{
    *itinerary = (Itinerary){.description = description};
    add_items(itinerary, &description->layout);
    FOR_EACH (rule, &description->rules)
        if (!rule->is_implied)
            add_rule(itinerary, rule->test);
    FOR_EACH (property, &description->properties)
        add_property(itinerary, *property);
    for (int i = 0; i < description->variable_count; i++)
        itinerary->stops[i].diagonal = property_checked_by(description, check_diagonal, i);
}

void itinerary_free(Itinerary *itinerary)
{
    free(itinerary->moves.items);
    for (int i = 0; i < MOST_VARIABLES; i++) {
        free(itinerary->stops[i].rules.items);
        free(itinerary->stops[i].properties.items);
    }
    *itinerary = (Itinerary){0};
}
