#include "generate/shortfall.h"

#include "description/generate/shapes/shapes.h"

#include <math.h>

/* Below this amount an input is small anyway, and below this share it is too small. */
static const double LEAST_PLANNED = 40, LEAST_SHARE = 0.25;

/* A size's sum. Where nothing is a size, the size is that of the numbers: the greatest magnitude.
 */
static double amount_of(const FillPlan *plan, const Instance *instance, int index)
{
    double sum = 0, most = 0;

    FOR_EACH (value, &instance->columns[index]) {
        sum += (double)*value;
        most = fmax(most, fabs((double)*value));
    }
    return plan->largest ? sum : most / pow(10, plan->description->variables[index].decimals);
}

static bool is_measured(const Yardstick *yardstick, int index)
{
    const FillPlan *plan = yardstick->plan;

    return plan->variables[index].is_size &&
           !(yardstick->names_values &&
             plan->description->variables[index].kind == VARIABLE_BIG_LENGTH);
}

Yardstick yardstick_make(const FillPlan *plan, Draw draw, const Instance *first)
{
    Yardstick yardstick = {plan, .reach = reach_of_size(plan, draw.size)};
    Shapes shapes;
    Error unsuited;
    int greatest = 0;

    yardstick.names_sizes = shapes_parse(plan, draw.family, &shapes, &unsuited) &&
                            (shapes.named & 1U << ASPECT_SIZES) &&
                            !shape_is(&shapes, ASPECT_SIZES, "full");
    /* Such a shape may trade rows for large values. */
    yardstick.names_sizes |= plan->summed && !aspect_is_named(&shapes, ASPECT_SIZES) &&
                             (shape_has(&shapes, ASPECT_VALUES, CONCENTRATES) ||
                              shape_has(&shapes, ASPECT_ORDER, CONCENTRATES));
    yardstick.names_values = shapes.named & (1U << ASPECT_VALUES | 1U << ASPECT_RELATIONS);
    for (int i = 0; i < plan->description->variable_count; i++) {
        if (is_measured(&yardstick, i) && i != plan->tests_count)
            yardstick.first[i] = amount_of(plan, first, i);
        if (!plan->largest && amount_of(plan, first, i) > amount_of(plan, first, greatest))
            greatest = i;
    }
    if (!plan->largest && plan->description->variable_count &&
        plan->description->variables[greatest].kind == VARIABLE_NUMBER)
        yardstick.first[greatest] = amount_of(plan, first, greatest);
    return yardstick;
}

static Shortfall compare(int variable, double amount, double planned)
{
    return (Shortfall){variable, amount, planned,
                       planned < LEAST_PLANNED ? 1 : fmin(amount / planned, 1)};
}

/* Shapes and rules trade one size for another, as under n * m <= 1e6. So against the size alone, an
 * input is small only if it has few rows and, unless a rule is known to be the cause, every size is
 * small. */
static Shortfall against_size(const Yardstick *yardstick, const Instance *instance,
                              bool is_hindered)
{
    const FillPlan *plan = yardstick->plan;
    const Shortfall none = {NONE, .share = 1};
    Shortfall widest = none;
    bool is_explained = yardstick->names_sizes;

    for (int i = 0; i < plan->description->variable_count && plan->largest; i++) {
        Interval range = plan->description->variables[i].range;
        if (!plan->variables[i].is_size)
            continue;
        if (!is_measured(yardstick, i))
            return none;
        Shortfall own = compare(i, amount_of(plan, instance, i),
                                (double)MIN(range.high, range.low + yardstick->reach));
        is_explained |= own.planned >= LEAST_PLANNED && !shortfall_is_large(own);
        if (own.planned > widest.planned ||
            (own.planned == widest.planned && widest.variable == plan->tests_count))
            widest = own;
    }
    for (int i = 0; i < plan->description->scope_count; i++)
        if (instance_count(instance, i) >= LEAST_SHARE * widest.planned)
            return none;
    return is_explained && !is_hindered ? none : widest;
}

Shortfall shortfall_of(const Yardstick *yardstick, const Instance *instance, bool is_hindered)
{
    Shortfall worst = against_size(yardstick, instance, is_hindered);

    for (int i = 0; i < yardstick->plan->description->variable_count; i++) {
        if (yardstick->first[i] < LEAST_PLANNED)
            continue;
        Shortfall own = compare(i, amount_of(yardstick->plan, instance, i), yardstick->first[i]);
        worst = own.share < worst.share ? own : worst;
    }
    return worst;
}

bool shortfall_is_large(Shortfall shortfall)
{
    return shortfall.share < LEAST_SHARE;
}

void shortfall_print(const FillPlan *plan, Shortfall shortfall, Buf *text)
{
    const Variable *variable = &plan->description->variables[shortfall.variable];

    if (variable->kind == VARIABLE_COUNT)
        buf_append(text, str("the number of repetitions"));
    else
        buf_printf(text, plan->largest && variable->scope != ROOT ? "sum(%s)" : "%s",
                   variable->name);
    buf_printf(text, " is %.0f where %.0f was planned", shortfall.amount, shortfall.planned);
}
