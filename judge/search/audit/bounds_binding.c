/* A statement introduces its names in the order of the input, but it leaves some values without a
 * name and has names for other things too. So the two lists are aligned, as two texts are for a
 * diff. A name is bound only if every best alignment pairs it with the same value. */
#include "search/audit/bounds_binding.h"

#include "description/parse.h"

/* What a pair adds to an alignment. A name with bounds is surely a value of the input. A pair whose
 * bounds some example breaks still beats none, so that such an example can be reported. */
enum { WITH_BOUNDS = 10, WITHOUT_BOUNDS = 5, BROKEN_BOUND = -4, SAME_NAME = 6, NO_SUBSCRIPT = -3 };
enum { NEAR_BOUND = 1, SINGLE_FOR_SINGLE = 1 };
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

typedef struct {
    const Formulas *formulas;
    const Description *layout;
    const Instances *examples;
    Arena *arena;
    Values values;
    Mask unordered; /* Those in kinds of line whose order in the statement is not known. */
} Survey;

/* Where the statement is likely to come to a kind of line: by its number, or else by where its
 * first word is quoted. NONE if that is not known. */
static int64_t rank_of(const Survey *survey, const LayoutItem *kind)
{
    const LayoutItem *line = kind->items.count ? kind->items.items : kind;
    const char *literal = line->fields.count ? line->fields.items[0].literal : NULL;
    int64_t number;

    if (literal && str_to_int(str(literal), &number))
        return MAX(number, NONE);
    FOR_EACH (quoted, &survey->formulas->literals)
        if (literal && !strcmp(quoted->text, literal))
            return quoted - survey->formulas->literals.items;
    return NONE;
}

static void find_values(Survey *survey, const LayoutItem *item);

/* An inferred layout has the kinds of line in the order in which the examples happen to show them.
 */
static void find_values_of_kinds(Survey *survey, const LayoutItem *choice)
{
    bool *is_done = arena_allocate(survey->arena, choice->items.count, sizeof *is_done);
    size_t first = survey->values.count;
    bool is_ordered = true;

    for (size_t step = 0; step < choice->items.count; step++) {
        const LayoutItem *next = NULL;
        FOR_EACH (kind, &choice->items)
            if (!is_done[kind - choice->items.items] &&
                (!next || rank_of(survey, kind) < rank_of(survey, next)))
                next = kind;
        if (!next)
            break;
        is_done[next - choice->items.items] = true;
        is_ordered &= rank_of(survey, next) != NONE;
        find_values(survey, next);
    }
    for (size_t i = first; i < survey->values.count && !is_ordered; i++)
        survey->unordered |= BIT(survey->values.items[i].variable);
}

static void find_values(Survey *survey, const LayoutItem *item)
{
    FOR_EACH (field, &item->fields)
        if (!field->literal)
            ARENA_PUSH(survey->arena, &survey->values,
                       (Value){field->variable, field->is_array,
                               seen_in(survey->layout, field->variable, survey->examples)});
    if (item->kind == ITEM_CHOICE)
        find_values_of_kinds(survey, item);
    else
        FOR_EACH (inner, &item->items)
            find_values(survey, inner);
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
    worth += SINGLE_FOR_SINGLE * (!name->is_array && *name->text && variable->scope == ROOT);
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
    Survey survey = {formulas, layout, examples, .arena = arena};
    Mask named = 0;

    find_values(&survey, &layout->layout);
    const Values values = survey.values;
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
            if ((has_own_names || !(survey.unordered >> values.items[value].variable & 1)) &&
                best_alignment(worths, names, values.count, name * values.count + value) < best) {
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
