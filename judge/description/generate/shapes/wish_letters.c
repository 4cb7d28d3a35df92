#include "description/generate/shapes/wish_letters.h"

#include "description/arithmetic.h"
#include "description/check.h"
#include "description/key_set.h"
#include "description/measure.h"

static bool is_counted(const ScopePlan *scope, int64_t letter, const LimitedSum *except)
{
    FOR_EACH (budget, &scope->budgets)
        if (budget != except && budget->term->op == OP_AMONG &&
            numbers_contain(&budget->term->members, letter))
            return true;
    return false;
}

/* Without the letters of which there may be only a few, if any others are left. */
static void find_alphabet(const Filler *filler, int variable, char *alphabet)
{
    enum { FEW = 4 };
    const Variable *letters = &filler->description->variables[variable];

    for (int pass = 0, count = 0; pass < 2 && !count; alphabet[count] = '\0', pass++)
        FOR_EACH (letter, &letters->members) {
            bool is_rare = false;
            FOR_EACH (budget, &filler->plan->scopes[letters->scope].budgets) {
                const Expression *test = budget->rule->test,
                                 *limit = test->a == budget->sum ? test->b
                                          : test->op == OP_EQUAL ? test->a
                                                                 : NULL;
                is_rare |= budget->term->op == OP_AMONG &&
                           numbers_contain(&budget->term->members, *letter) && limit &&
                           limit->op == OP_NUMBER && limit->number <= FEW;
            }
            if (pass || !is_rare)
                alphabet[count++] = (char)*letter;
        }
}

static void draw_string(KitRandom *random, const Shape *shape, char *text, int length,
                        const char *alphabet)
{
    if (shape->string)
        shape->string(random, text, (size_t)length, alphabet);
    else
        kit_string(random, shape->name, text, (size_t)length, alphabet);
}

static void draw_grid(KitRandom *random, const Shape *shape, KitGrid grid, const char *alphabet)
{
    if (shape->grid)
        shape->grid(random, grid, alphabet);
    else
        kit_grid_fill(random, shape->name, grid, alphabet);
}

/* Two Thue–Morse strings with their letters swapped have one hash, if they are equal past a
 * multiple of 2,048. */
static void swap_letters(char *text, int length, const char *alphabet)
{
    enum { BLOCK = 2048 };
    int swapped = length < BLOCK ? length : length / BLOCK * BLOCK;

    for (int i = 0; i < swapped; i++)
        text[i] = alphabet[text[i] == alphabet[0]];
}

static void draw_batch(Filler *filler, int scope, Span strings, const char *alphabet, char *text)
{
    const Instance *instance = filler->instance;
    KitRandom *random = &filler->random;
    int first = instance_children(instance, scope, strings.first).first,
        count = instance_children(instance, scope, strings.end).first - first,
        rows = strings.end - strings.first;
    bool is_grid = description_grid(filler->description, scope - 1) == scope && rows &&
                   count % rows == 0 && !filler->shapes.chosen[ASPECT_STRING];
    const Shape *shape = filler_shape(filler, is_grid ? ASPECT_GRID : ASPECT_STRING);
    /* Strings from one seed share their letters and their beginnings. */
    KitRandom shared = *random;
    bool is_shared = kit_chance(random, 30), collides = (shape->traits & COLLIDES) && alphabet[1];

    if (is_grid)
        draw_grid(random, shape, (KitGrid){rows, count / rows, text + first}, alphabet);
    else if (!is_shared && !collides && rows > 1 && kit_chance(random, 50))
        draw_string(random, shape, text + first, count, alphabet);
    else
        for (int row = strings.first; row < strings.end; row++) {
            Span span = instance_children(instance, scope, row);
            KitRandom copy = shared;
            draw_string(is_shared ? &copy : random, shape, text + span.first, span.end - span.first,
                        alphabet);
            if (collides && (row + scope) % 2 == 0)
                swap_letters(text + span.first, span.end - span.first, alphabet);
        }
}

/* The letters of the last string before this one that is in the same row or an outer one; or NONE.
 */
static int find_model(const Filler *filler, int variable)
{
    const Description *description = filler->description;

    for (int i = variable - 1; i > 0; i--)
        if (description->variables[i].kind == VARIABLE_LETTER &&
            (filler->ranges.finished >> i & 1) &&
            scope_within(description, description->variables[variable - 1].scope,
                         description->variables[i - 1].scope))
            return i;
    return NONE;
}

static void load_letters(Buf *letters, const int64_t *column, Span span)
{
    buf_resize(letters, 0);
    for (int i = span.first; i < span.end; i++)
        buf_push(letters, (char)column[i]);
}

/* Rewrites each string after its model, or else half of them after earlier ones of their own kind.
 * A letter that the string may not have stays as it was drawn. */
static void echo_strings(Filler *filler, int variable, const char *alphabet, char *text)
{
    const Variable *variables = filler->description->variables;
    const Instance *instance = filler->instance;
    int scope = variables[variable].scope, strings = variables[variable - 1].scope,
        model = find_model(filler, variable), loaded = NONE;
    AUTO(Buf) letters = {0};
    AUTO(Buf) echo = {0};

    for (int row = 0; row < instance_count(instance, strings); row++) {
        Span span = instance_children(instance, scope, row);
        if (model != NONE) {
            int outer = instance_outer_row(instance, strings, row, variables[model - 1].scope);
            Span from = instance_children(instance, variables[model].scope, outer);
            if (outer != loaded)
                load_letters(&letters, filler_column(filler, model), from);
            loaded = outer;
        } else if (row == 1 || (row && kit_chance(&filler->random, 50))) {
            Span from = instance_children(instance, scope,
                                          row - (int)kit_log_between(&filler->random, 1, row));
            buf_set(&letters, (Str){text + from.first, (size_t)(from.end - from.first)});
        } else {
            continue;
        }
        if (!letters.length || span.first == span.end)
            continue;
        buf_set(&echo, (Str){text + span.first, (size_t)(span.end - span.first)});
        filler->shapes.chosen[ASPECT_ECHOES]->echo(&filler->random, buf_view(&letters), echo.data,
                                                   echo.length);
        for (int i = span.first; i < span.end; i++)
            if (strchr(alphabet, echo.data[i - span.first]))
                text[i] = echo.data[i - span.first];
    }
}

static int64_t pick_letter(Filler *filler, const ScopePlan *scope, const LimitedSum *budget,
                           const Variable *letters, bool is_among)
{
    int64_t found = letters->members.items[0];
    size_t start = (size_t)kit_between(&filler->random, 0, (int)letters->members.count - 1);

    for (size_t i = 0; i < letters->members.count; i++) {
        int64_t letter = letters->members.items[(start + i) % letters->members.count];
        if (numbers_contain(&budget->term->members, letter) != is_among)
            continue;
        found = letter;
        if (!is_counted(scope, letter, budget))
            break;
    }
    return found;
}

/* Changes letters in a random order, or from one end, and those that other rules count last. */
static void meet_count(Filler *filler, int variable, const LimitedSum *budget, Span span,
                       Interval allowed)
{
    const Variable *letters = &filler->description->variables[variable];
    const ScopePlan *scope = &filler->plan->scopes[letters->scope];
    int64_t *column = filler_column(filler, variable), length = span.end - span.first, count = 0;

    for (int row = span.first; row < span.end; row++)
        count += numbers_contain(&budget->term->members, column[row]);
    allowed = (Interval){MAX(allowed.low, 0), MIN(allowed.high, length)};
    if (allowed.low > allowed.high || !length)
        return;
    int64_t wanted = !count && !filler->pattern && allowed.high < length
                         ? filler_draw(filler, allowed)
                         : (int64_t)wide_clamp(count, allowed);
    bool is_at_end = kit_chance(&filler->random, filler->shapes.named ? 100 : 25) && wanted == 1;
    int64_t at = is_at_end ? (budget - scope->budgets.items) % 2 * (length - 1)
                           : kit_between64(&filler->random, 0, length - 1);
    for (int64_t step = 0; count != wanted && step < 5 * length; step++) {
        int64_t *letter = &column[span.first + at];
        bool is_added = count < wanted;
        if (numbers_contain(&budget->term->members, *letter) != is_added &&
            (step >= 4 * length || !is_counted(scope, *letter, budget))) {
            *letter = pick_letter(filler, scope, budget, letters, is_added);
            count += is_added ? 1 : -1;
        }
        at = step < 3 * length ? kit_between64(&filler->random, 0, length - 1) : (at + 1) % length;
    }
}

static void make_distinct(Filler *filler, const Property *property, int variable,
                          const char *alphabet)
{
    const Description *description = filler->description;
    int outer = property->outer;
    AUTO(KeySet) keys = {0};

    for (int outer_row = 0; outer_row < instance_count(filler->instance, outer); outer_row++) {
        Span strings = instance_within(filler->instance, property->scope, outer, outer_row);
        key_set_reset(&keys, (size_t)(strings.end - strings.first));
        for (int row = strings.first; row < strings.end; row++) {
            Span span =
                instance_children(filler->instance, description->variables[variable].scope, row);
            evaluator_move(&filler->evaluator, property->scope, row);
            while (!key_set_add(&keys, property_key(&filler->evaluator, property)) &&
                   span.first < span.end && filler->effort-- > 0) {
                filler_column(filler,
                              variable)[kit_between(&filler->random, span.first, span.end - 1)] =
                    (unsigned char)kit_pick(&filler->random, alphabet);
                for (int i = 0; i < property->operand_count; i++)
                    evaluator_forget(&filler->evaluator, property->operands[i]);
            }
        }
    }
}

void wish_letters(Filler *filler, int scope)
{
    const Description *description = filler->description;
    const ScopePlan *plan = &filler->plan->scopes[scope];
    int variable = plan->order.items[0], count = instance_count(filler->instance, scope),
        strings = description->scopes[scope].parent;
    int batch = description_grid(description, scope - 1) == scope
                    ? description->scopes[strings].parent
                    : plan->batch;
    AUTO(Text) text = allocate((size_t)count + 1, 1);
    char alphabet[129];

    find_alphabet(filler, variable, alphabet);
    for (int row = 0; row < instance_count(filler->instance, batch); row++)
        draw_batch(filler, scope, instance_within(filler->instance, strings, batch, row), alphabet,
                   text);
    if (aspect_applies(filler->plan, ASPECT_ECHOES) && filler->shapes.chosen[ASPECT_ECHOES]->echo &&
        !filler->pattern)
        echo_strings(filler, variable, alphabet, text);
    for (int row = 0; row < count; row++)
        filler_column(filler, variable)[row] =
            filler_origin(filler, scope, row) == NONE
                ? text[row]
                : filler->pattern->columns[variable].items[filler_origin(filler, scope, row)];
    FOR_EACH (budget, &plan->budgets)
        for (int row = 0; budget->term->op == OP_AMONG &&
                          row < instance_count(filler->instance, budget->sum->scope);
             row++) {
            evaluator_move(&filler->evaluator, budget->sum->scope, row);
            meet_count(filler, variable, budget,
                       instance_within(filler->instance, scope, budget->sum->scope, row),
                       filler_allowed_total(filler, budget));
        }
    FOR_EACH (property, &description->properties)
        for (int i = 0; i < property->operand_count; i++)
            if (property->operands[i]->op == OP_HASH && property->operands[i]->over == scope)
                make_distinct(filler, property, variable, alphabet);
}
