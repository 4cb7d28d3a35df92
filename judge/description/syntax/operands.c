#include "description/syntax/operands.h"

#include "description/syntax/parse_expression.h"

/* Sets the scope for each of whose rows the rule holds anew, and leaves the values that it is
 * about in `operand`. Returns what was expected if the operand is something else. */
static const char *fit_name(const Description *description, OperandKind kind,
                            const Expression **operand, int *outer)
{
    bool is_string = (*operand)->op == OP_HASH, is_number = (*operand)->op == OP_VALUE;

    if (is_string && kind != OPERAND_KEYS)
        *operand = (*operand)->a;
    int repetition = scope_repetition(description, (*operand)->scope);
    *outer = repetition == ROOT ? ROOT : description->scopes[repetition].parent;
    switch (kind) {
    case OPERAND_STRING:
        return is_string ? NULL : "a string, which a rule such as `s in [a-z]` makes";
    case OPERAND_MATRIX:
        if ((!is_string && !is_number) || repetition != (*operand)->scope ||
            description->scopes[*outer].kind != SCOPE_REPEAT ||
            (is_number && description->scopes[repetition].count->scope == *outer))
            return "a matrix such as `n times: a[n]`, or of repeated strings";
        *outer = description->scopes[*outer].parent;
        return NULL;
    case OPERAND_KEYS:
    case OPERAND_SEQUENCE:
        return is_number || is_string ? NULL : "a number or a string";
    default:
        return is_number ? NULL : "a number";
    }
}

static bool read_name(Description *description, Phrase tokens, OperandKind kind, Property *property,
                      Error *err)
{
    const Expression *operand;
    int outer;

    if (!parse_expression(description, tokens, NONE, &operand, err))
        return false;
    const char *expected = fit_name(description, kind, &operand, &outer);
    if (expected)
        return description_error(description, tokens.at->place, err, "expected the name of %s",
                                 expected);
    if (kind != OPERAND_NUMBER && scope_repetition(description, operand->scope) == ROOT)
        return description_error(
            description, tokens.at->place, err,
            "%s occurs only once, and this rule is about an array or a repetition%s",
            tokens.at->text,
            operand->op == OP_HASH ? "; its letters differ under distinct_letters" : "");
    if (!property->type->mixes_scopes && property->operand_count &&
        operand->scope != property->scope)
        return description_error(description, tokens.at->place, err,
                                 "these must be in one repetition, or in arrays of one length");
    property->operands[property->operand_count++] = operand;
    property->scope = operand->scope;
    property->outer = outer;
    return true;
}

static bool read_outer_value(Description *description, Phrase tokens, OperandKind kind,
                             Property *property, Error *err)
{
    const Expression **value = &property->values[property->value_count++];

    if (kind == OPERAND_VERTEX && tokens.end == tokens.at + 1 && token_says(tokens.at, "all") &&
        variable_named(description, tokens.at->text) == NONE)
        return true;
    if (!parse_expression(description, tokens, NONE, value, err))
        return false;
    return ((*value)->op != OP_HASH &&
            scope_within(description, property->outer, (*value)->scope)) ||
           description_error(description, tokens.at->place, err,
                             "expected one number for the whole rule, such as 1 or n");
}

static bool read_letters(Description *description, Phrase tokens, Property *property, Error *err)
{
    if (tokens.end - tokens.at != 1 || tokens.at->kind != INPUT_QUOTED || !*tokens.at->text)
        return description_error(description, tokens.at->place, err, "expected letters in quotes");
    property->letters[property->letters_count++] = tokens.at->text;
    return true;
}

bool operands_read_equation(Description *description, Phrase tokens, Property *property, Error *err)
{
    if (!tokens_take(&tokens, "=="))
        return description_error(description, tokens.at->place, err,
                                 "expected == and a value, as in %s(a) == 0", property->type->name);
    bool is_letter =
        description->variables[property->operands[0]->variable].kind == VARIABLE_LETTER;
    if (is_letter && tokens.end - tokens.at == 1 && strlen(tokens.at->text) == 1) {
        property->letters[property->letters_count++] = tokens.at->text;
        return true;
    }
    return is_letter ? read_letters(description, tokens, property, err)
                     : read_outer_value(description, tokens, OPERAND_OUTER_VALUE, property, err);
}

bool operands_read(Description *description, Phrase tokens, Property *property, int *fitting,
                   Error *err)
{
    const PropertyType *type = property->type;
    int listed = 0;

    while (listed < MOST_OPERANDS && type->takes[listed])
        listed++;
    *fitting = 0;
    for (Phrase part = {tokens.at, NULL}; part.at <= tokens.end; part.at = part.end + 1) {
        OperandKind kind = type->takes[MIN(*fitting, listed - 1)];
        part.end = tokens_find((Phrase){part.at, tokens.end}, ",");
        if (*fitting == (type->takes_more ? MOST_OPERANDS - 1 : listed))
            return description_error(description, property->place, err, "this takes %s",
                                     type->takes_more ? "at most seven names" : type->usage);
        if (!(kind == OPERAND_OUTER_VALUE || kind == OPERAND_VERTEX
                  ? read_outer_value(description, part, kind, property, err)
              : kind == OPERAND_LETTERS ? read_letters(description, part, property, err)
                                        : read_name(description, part, kind, property, err)))
            return false;
        ++*fitting;
    }
    return *fitting >= listed ||
           description_error(description, property->place, err, "this takes %s", type->usage);
}
