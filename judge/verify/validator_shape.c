#include "verify/validator_shape.h"

#include "verify/damage.h"

/* Two values fix a rule, and further ones confirm it. */
enum { FEWEST_COUNTS = 4 };
/* Fewer inputs with a number in some place may just lack the words that it can have too. */
enum { FEWEST_INPUTS = 3 };
enum { LARGEST_COUNT = 1000000000 };

typedef struct {
    int64_t sizes[SIZE_COUNT];
    int64_t head[SHAPE_HEAD]; /* NONE for a token that is no count. */
} Measures;

typedef ARRAY(Measures) AllMeasures;

static Measures measure(Str input)
{
    Measures measures = {0};
    int64_t *sizes = measures.sizes;
    Str rest = input;

    for (size_t i = 0; i < SHAPE_HEAD; i++)
        if (!str_next_int(&rest, &measures.head[i]) || measures.head[i] < 0 ||
            measures.head[i] > LARGEST_COUNT)
            measures.head[i] = NONE;
    for (Str line; str_split(&input, '\n', &line);) {
        int64_t tokens = (int64_t)str_count_tokens(line);
        if (!tokens)
            continue;
        if (sizes[SIZE_LINES] < SHAPE_LINES)
            sizes[SIZE_LINE + sizes[SIZE_LINES]] = tokens;
        sizes[SIZE_LINES]++;
        sizes[SIZE_TOKENS] += tokens;
        sizes[SIZE_LAST_LINE] = tokens;
    }
    return measures;
}

/* NONE if the input lacks one of the rule's numbers. */
static int64_t announced(const CountRule *rule, const Measures *measures)
{
    int64_t first = measures->head[rule->first], second = measures->head[rule->second];

    if (first == NONE || second == NONE)
        return NONE;
    return rule->first == rule->second ? first : first + second;
}

static bool keeps(const CountRule *rule, const Measures *measures)
{
    return measures->sizes[rule->size] == rule->factor * announced(rule, measures) + rule->offset;
}

/* A list without elements leaves no line, so that another is taken for its own. Inputs that
 * announce 0 therefore say nothing about a rule, and it says nothing about them. */
static bool fit(CountRule *rule, const AllMeasures *all)
{
    int64_t counts[FEWEST_COUNTS], sizes[FEWEST_COUNTS];
    size_t found = 0;

    FOR_EACH (measures, all) {
        int64_t count = announced(rule, measures);
        bool is_new = count > 0 && found < FEWEST_COUNTS;
        if (count == NONE)
            return false;
        for (size_t i = 0; i < found; i++)
            is_new &= counts[i] != count;
        if (is_new) {
            counts[found] = count;
            sizes[found++] = measures->sizes[rule->size];
        }
    }
    if (found < FEWEST_COUNTS)
        return false;
    rule->factor = (sizes[1] - sizes[0]) / (counts[1] - counts[0]);
    rule->offset = sizes[0] - rule->factor * counts[0];
    FOR_EACH (measures, all)
        if (announced(rule, measures) && !keeps(rule, measures))
            return false;
    return rule->factor > 0;
}

static void find_rules(InputShape *shape, const AllMeasures *all)
{
    for (size_t size = 0; size < SIZE_COUNT; size++)
        for (size_t first = 0; first < SHAPE_HEAD; first++)
            for (size_t second = first; second < SHAPE_HEAD; second++) {
                CountRule rule = {size, first, .second = second};
                if (fit(&rule, all))
                    PUSH(&shape->rules, rule);
            }
}

static void note_tokens(InputShape *shape, Str input)
{
    Str rest = input, token;

    for (size_t i = 0; i < input.length; i++)
        shape->has_control_bytes |= (unsigned char)input.data[i] < ' ' && !is_space(input.data[i]);
    for (size_t i = 0; str_token(&rest, &token); i++) {
        bool is_number = token_is_number(token);
        Str whole;
        shape->only_numbers &= is_number;
        if (i < SHAPE_HEAD)
            shape->head_is_number[i] &= is_number;
        str_take_prefix(&token, "-");
        if (!is_number || !str_split(&token, '.', &whole))
            continue;
        shape->longest_number = MAX(shape->longest_number, whole.length);
        shape->has_leading_zero |= whole.length > 1 && whole.data[0] == '0';
    }
    for (size_t i = 0; i < SHAPE_LINES; i++)
        shape->line_is_numbers[i] &= text_is_numbers(line_at(input, i));
    shape->ends_in_numbers &= text_is_numbers(last_line(input));
    shape->has_blank |= !str_trim(input).length;
}

bool input_shape_survey(InputShape *shape, const Verification *result, const CaseIndices *cases,
                        Error *err)
{
    AUTO(Strings) seen = {0};
    AUTO(Blob) input = {0};
    AllMeasures all = {0};
    bool loaded = true;

    *shape = (InputShape){.only_numbers = true, .ends_in_numbers = true};
    memset(shape->is_constant, true, sizeof shape->is_constant);
    memset(shape->head_is_number, true, sizeof shape->head_is_number);
    memset(shape->line_is_numbers, true, sizeof shape->line_is_numbers);
    FOR_EACH (index, cases) {
        if (strings_contain(&seen, result->audits[*index].input.hex))
            continue;
        strings_add(&seen, result->audits[*index].input.hex);
        loaded = case_load_input(&result->cases, &result->cases.cases.items[*index], &input, err);
        if (!loaded)
            break;
        note_tokens(shape, blob_view(&input));
        PUSH(&all, measure(blob_view(&input)));
        for (size_t size = 0; size < SIZE_COUNT; size++)
            shape->is_constant[size] &=
                all.items[all.count - 1].sizes[size] == all.items[0].sizes[size];
    }
    shape->inputs = all.count;
    find_rules(shape, &all);
    free(all.items);
    return loaded;
}

static bool lies_in(Str part, Str whole)
{
    return whole.length && part.data >= whole.data && part.data < whole.data + whole.length;
}

bool input_shape_wants_number(const InputShape *shape, Str input, Str token)
{
    bool wants =
        shape->only_numbers || (shape->ends_in_numbers && lies_in(token, last_line(input)));
    Str rest = input, other;

    for (size_t i = 0; i < SHAPE_HEAD && str_token(&rest, &other) && shape->head_is_number[i]; i++)
        wants |= other.data == token.data;
    for (size_t i = 0; i < SHAPE_LINES; i++)
        wants |= shape->line_is_numbers[i] && lies_in(token, line_at(input, i));
    return wants && shape->inputs >= FEWEST_INPUTS;
}

/* Where several rules fit, some may do so by chance, as when all graphs are trees. Damage that
 * leaves the first numbers alone breaks the true one too. */
bool input_shape_is_miscounted(const InputShape *shape, Str input)
{
    const Measures measures = measure(input);

    FOR_EACH (rule, &shape->rules)
        if (announced(rule, &measures) > 0 && !keeps(rule, &measures))
            return true;
    return false;
}

void input_shape_free(InputShape *shape)
{
    free(shape->rules.items);
}
