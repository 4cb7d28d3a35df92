#include "description/generate/build/build_matrix.h"

#include "description/arithmetic.h"
#include "description/rules/rule_matrix.h"

/* The shapes of symmetric(a), as properties.c lists them. */
enum { ANY_SYMMETRIC, DISTANCES, CLIQUES };

/* Half of the cells follow the other half. After an edit it is either, so that any cell can change.
 * Where a limited sum has cut some cells down, the others follow those. */
static void mirror(Filler *filler, const Group *group, bool is_opposite, bool is_limited)
{
    const Matrix matrix = group_matrix(group);
    const Property *property = group->property;
    Interval range = filler->description->variables[property->operands[0]->variable].range;
    int side = matrix.height;
    bool is_lower_kept = filler->pattern && kit_chance(&filler->random, 50),
         is_sum = is_opposite && !property->letters_count;

    if (is_sum) { /* Only the values whose opposite is in the range too. */
        Wide sum = matrix_opposite(group, 0);
        range = (Interval){MAX(range.low, sum - range.high), MIN(range.high, sum - range.low)};
    }
    if (matrix.width != side || range.low > range.high)
        return;
    for (int row = 0; row < side; row++) {
        for (int column = 0; column < row; column++) {
            int64_t *lower = &matrix.cells[row * side + column],
                    *upper = &matrix.cells[column * side + row];
            bool is_lower = is_limited ? *lower < *upper : is_lower_kept;
            int64_t *kept = is_lower ? lower : upper, *other = is_lower ? upper : lower;
            *kept = is_sum ? (int64_t)wide_clamp(*kept, range) : *kept;
            *other = is_opposite ? (int64_t)matrix_opposite(group, *kept) : *kept;
        }
        if (is_sum && !property->value_count)
            matrix.cells[row * side + row] = 0;
    }
}

/* Distances are those of points on a line, so they keep the triangle inequality. Cliques have one
 * extreme value within a set of rows, and the other between sets. */
void draw_symmetric(Filler *filler, const Group *group)
{
    const Matrix matrix = group_matrix(group);
    int index = group->property->operands[0]->variable, side = matrix.height,
        shape = filler->pattern ? ANY_SYMMETRIC : structure_shape(filler, group->property);
    const Variable *variable = &filler->description->variables[index];
    const Numbers *members = &variable->members;

    if (shape == ANY_SYMMETRIC || matrix.width != side) {
        mirror(filler, group, false, false);
        return;
    }
    Interval range = members->count ? (Interval){0, (Wide)members->count - 1} : filler->hull[index];
    int64_t *points = allocate((size_t)side, sizeof *points),
            last = shape == DISTANCES ? (int64_t)MIN(range.high - range.low, INT64_MAX)
                                      : kit_log_between(&filler->random, 1, MAX(side / 2, 1));
    bool is_high_within = kit_chance(&filler->random, 50);
    for (int i = 0; i < side; i++)
        points[i] = kit_between64(&filler->random, 0, last);
    for (int row = 0; row < side; row++)
        for (int column = 0; column < side; column++) {
            int64_t distance = llabs(points[row] - points[column]);
            Wide value = shape == DISTANCES                  ? range.low + distance
                         : (distance == 0) == is_high_within ? range.high
                                                             : range.low;
            matrix.cells[row * side + column] =
                members->count ? members->items[value] : (int64_t)value;
        }
    free(points);
}

void build_symmetric(Filler *filler, const Group *group)
{
    mirror(filler, group, false, filler->plan->scopes[group->property->scope].budgets.count);
}

void build_antisymmetric(Filler *filler, const Group *group)
{
    mirror(filler, group, true, false);
}

void build_diagonal(Filler *filler, const Group *group)
{
    const Matrix matrix = group_matrix(group);
    int64_t value = (int64_t)matrix_diagonal(group);

    (void)filler;
    for (int i = 0; i < matrix.height && matrix.width == matrix.height; i++)
        matrix.cells[i * matrix.width + i] = value;
}
