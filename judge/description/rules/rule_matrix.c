#include "description/rules/rule_matrix.h"

#include "description/bounds.h"
#include "description/expression.h"

static const char NOT_SQUARE[] = "is in a matrix that is not square, against";

Wide matrix_opposite(const Group *group, int64_t value)
{
    const Property *property = group->property;
    const char *pair = property->letters[0];

    if (pair)
        return value == pair[0] ? pair[1] : value == pair[1] ? pair[0] : value;
    return (property->value_count ? evaluate(group->evaluator, property->values[0]) : 0) - value;
}

Wide matrix_diagonal(const Group *group)
{
    const Property *property = group->property;

    return property->letters[0] ? property->letters[0][0]
                                : evaluate(group->evaluator, property->values[0]);
}

static const char *check_mirror(const Group *group, bool is_opposite, Blame *blame)
{
    const Matrix matrix = group_matrix(group);
    int side = matrix.height;
    /* Only a = -a says something about the diagonal. */
    bool has_diagonal = !group->property->value_count && !group->property->letters_count;

    if (matrix.width != side)
        return NOT_SQUARE;
    for (int row = 0; row < side; row++)
        for (int column = 0; column < row + has_diagonal; column++) {
            int64_t across = matrix.cells[column * side + row];
            if (matrix.cells[row * side + column] ==
                (is_opposite ? matrix_opposite(group, across) : across))
                continue;
            blame->row += row * side + column;
            return row == column ? "is on the diagonal and not 0, against"
                                 : "does not match the cell across the diagonal, against";
        }
    return NULL;
}

const char *check_symmetric(const Group *group, Blame *blame)
{
    return check_mirror(group, false, blame);
}

const char *check_antisymmetric(const Group *group, Blame *blame)
{
    return check_mirror(group, true, blame);
}

const char *check_diagonal(const Group *group, Blame *blame)
{
    const Matrix matrix = group_matrix(group);
    Wide wanted = matrix_diagonal(group);

    if (matrix.width != matrix.height)
        return NOT_SQUARE;
    for (int i = 0, cell = 0; i < matrix.height; i++, cell += matrix.width + 1)
        if (matrix.cells[cell] != wanted) {
            blame->row += cell;
            return "is on the diagonal, against";
        }
    return NULL;
}

/* Letters go with a grid of letters, and a number with numbers. The number gets their decimals. */
static bool fit_to_cells(Description *description, Property *property, size_t letters,
                         const char *example, Error *err)
{
    const Variable *cell = &description->variables[property->operands[0]->variable];
    const Expression **value = &property->values[0];
    const char *text = property->letters[0];

    if (cell->words.count)
        return description_error(description, property->place, err,
                                 "this is for a matrix of numbers, or a grid of letters");
    if (cell->kind == VARIABLE_LETTER) {
        bool fits = text && strlen(text) == letters;
        for (size_t i = 0; fits && i < letters; i++)
            fits = text[i] > ' ' && text[i] < 127;
        return fits ||
               description_error(description, property->place, err,
                                 "%s has letters, so write a rule such as %s", cell->name, example);
    }
    if (text || (*value && (*value)->decimals > cell->decimals))
        return description_error(description, property->place, err,
                                 "this is no value that %s can have", cell->name);
    if (*value && cell->decimals)
        *value = expression_apply(description, OP_ADD, *value,
                                  expression_number(description, 0, cell->decimals));
    return true;
}

bool prepare_antisymmetric(Description *description, Property *property, Error *err)
{
    return fit_to_cells(description, property, 2, "antisymmetric(s, \"WL\")", err);
}

bool prepare_diagonal(Description *description, Property *property, Error *err)
{
    return fit_to_cells(description, property, 1, "diagonal(s) == \"N\"", err);
}

void imply_square(Description *description, Property *property)
{
    const Scope *cells = &description->scopes[property->scope];
    const Expression *height = description->scopes[cells->parent].count;

    if (!expressions_equal(cells->count, height))
        bounds_imply(description, cells->count, OP_EQUAL, height, property->text, property->place);
}

bool is_on_set_diagonal(const Instance *instance, Mask variables, int scope, int row)
{
    const Description *description = instance->description;

    FOR_EACH (property, &description->properties) {
        if (property->type->check != check_diagonal || property->scope != scope ||
            !(property->operands[0]->variables & variables))
            continue;
        int lines = description->scopes[scope].parent,
            line = instance->rows[scope].parents.items[row],
            outer_row = instance->rows[lines].parents.items[line];
        return row - instance_children(instance, scope, line).first ==
               line - instance_children(instance, lines, outer_row).first;
    }
    return false;
}
