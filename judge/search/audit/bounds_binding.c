/* A statement introduces its names in the order of the input, but it leaves some values without a
 * name and has names for other things too. So the two lists are aligned, as two texts are for a
 * diff. A name is bound only if every best alignment pairs it with the same value. */
#include "search/audit/bounds_binding.h"

#include "description/parse.h"

/* What a pair adds to an alignment. A name with bounds is surely a value of the input. A pair whose
 * bounds some example breaks still beats none, so that such an example can be reported. */
enum { WITH_BOUNDS = 10, WITHOUT_BOUNDS = 5, BROKEN_BOUND = -4, SAME_NAME = 6, NO_SUBSCRIPT = -3 };
enum { NEAR_BOUND = 1 };
enum { IMPOSSIBLE = -1000 };

typedef struct {
    int variable;
    bool is_array;
    Interval seen; /* Of a number, rounded outwards; or of a string's length. */
} Value;

typedef ARRAY(Value) Values;

static Interval seen_in(const Description *layout, int variable, const Instances *examples)
{
    int counted = variable - (layout->variables[variable].kind == VARIABLE_LETTER);
    Interval seen = {UNBOUNDED, -UNBOUNDED};

    FOR_EACH (example, examples)
        FOR_EACH (value, &example->columns[counted])
            seen = (Interval){MIN(seen.low, *value), MAX(seen.high, *value)};
    for (int i = 0; i < layout->variables[counted].decimals; i++)
        seen = (Interval){seen.low / 10, seen.high / 10};
    return seen;
}

static void find_values(const Description *layout, const LayoutItem *item,
                        const Instances *examples, Values *values, Arena *arena)
{
    FOR_EACH (field, &item->fields)
        if (!field->literal)
            ARENA_PUSH(arena, values,
                       (Value){field->variable, field->is_array,
                               seen_in(layout, field->variable, examples)});
    FOR_EACH (inner, &item->items)
        find_values(layout, inner, examples, values, arena);
}

static bool is_constant(const char *text, Wide *value)
{
    AUTO(Arena) arena = {0};
    AUTO(Text) source = text_format("x\nwhere\nx <= %s\n", text);
    const Description *description;
    Error why;

    if (strchr(text, '@') ||
        !description_parse_draft((DescriptionText){source, "", {1, 1}}, &arena, &description,
                                 &why) ||
        !description->rules.count)
        return false;
    const Expression *bound = description->rules.items[0].test->b;
    if (!bound || bound->op != OP_NUMBER || bound->decimals)
        return false;
    *value = bound->number;
    return true;
}

static Interval constant_bounds(const Formulas *formulas, size_t name)
{
    AUTO(Text) marker = formula_marker(name);
    AUTO(Text) subject =
        text_format(formulas->names.items[name].is_compared ? "%s" : "|%s|", marker);
    Interval bounds = {-UNBOUNDED, UNBOUNDED};
    Wide value;

    FOR_EACH (rule, &formulas->rules) {
        if (rule->row != NONE || !rule->sign || rule->sign[0] != '<')
            continue;
        if (!strcmp(rule->left, subject) && is_constant(rule->right, &value))
            bounds.high = MIN(bounds.high, value);
        if (!strcmp(rule->right, subject) && is_constant(rule->left, &value))
            bounds.low = MAX(bounds.low, value);
    }
    return bounds;
}

static int pair_worth(const FormulaName *name, Interval bounds, const Value *value,
                      const Description *layout, bool has_own_names)
{
    const Variable *variable = &layout->variables[value->variable];
    bool is_number = variable->kind == VARIABLE_NUMBER;

    if ((name->is_compared && !is_number) ||
        (name->is_array && variable->scope == ROOT && is_number))
        return IMPOSSIBLE;
    int worth = name->is_compared || name->is_measured ? WITH_BOUNDS : WITHOUT_BOUNDS;
    worth += BROKEN_BOUND * ((value->seen.low < bounds.low) + (value->seen.high > bounds.high));
    worth += NEAR_BOUND * (value->seen.high <= bounds.high && value->seen.high > bounds.high / 2);
    worth += NO_SUBSCRIPT * (value->is_array && !name->is_array && *name->text);
    return worth + SAME_NAME * (has_own_names && !strcmp(name->text, variable->name));
}

/* The worth of the best alignment that does not use the pair at `without`. */
static int best_alignment(const int *worths, size_t names, size_t values, size_t without)
{
    int best[MOST_VARIABLES + 1] = {0};

    for (size_t name = 0; name < names; name++) {
        int diagonal = 0;
        for (size_t value = 0; value < values; value++) {
            size_t pair = name * values + value;
            int paired = pair == without ? 0 : diagonal + worths[pair];
            diagonal = best[value + 1];
            best[value + 1] = MAX(MAX(best[value + 1], best[value]), paired);
        }
    }
    return best[values];
}

NameBinding names_bind(const Formulas *formulas, const Description *layout, bool has_own_names,
                       const Instances *examples, Arena *arena)
{
    size_t names = formulas->names.count;
    NameBinding binding = {arena_allocate(arena, names + 1, sizeof(int)), true};
    Values values = {0};
    Mask named = 0;

    find_values(layout, &layout->layout, examples, &values, arena);
    int *worths = arena_allocate(arena, names * values.count + 1, sizeof *worths);
    for (size_t name = 0; name < names; name++) {
        Interval bounds = constant_bounds(formulas, name);
        for (size_t value = 0; value < values.count; value++)
            worths[name * values.count + value] = pair_worth(
                &formulas->names.items[name], bounds, &values.items[value], layout, has_own_names);
    }
    int best = best_alignment(worths, names, values.count, SIZE_MAX);
    for (size_t name = 0; name < names; name++) {
        binding.variables[name] = NONE;
        for (size_t value = 0; value < values.count; value++)
            if (best_alignment(worths, names, values.count, name * values.count + value) < best) {
                binding.variables[name] = values.items[value].variable;
                named |= BIT(binding.variables[name]);
            }
        binding.is_whole &=
            binding.variables[name] != NONE || !formulas->names.items[name].is_compared;
    }
    FOR_EACH (value, &values)
        binding.is_whole &= (named >> value->variable & 1) ||
                            layout->variables[value->variable].kind != VARIABLE_NUMBER;
    return binding;
}

const char *names_translate(const char *text, const Formulas *formulas, const NameBinding *binding,
                            const Description *layout, Arena *arena)
{
    for (size_t name = 0; name < formulas->names.count; name++) {
        AUTO(Text) marker = formula_marker(name);
        if (binding->variables[name] != NONE && strstr(text, marker))
            text =
                arena_keep(arena, text_replace(text, marker,
                                               layout->variables[binding->variables[name]].name));
    }
    return strchr(text, '@') ? NULL : text;
}
