#include "description/validate.h"

#include "description/advice.h"
#include "description/arithmetic.h"
#include "description/check.h"
#include "description/read.h"
#include "description/write.h"

/* Reading keeps no places, so the text is read again to find that of a violation. */
static size_t locate(const Description *description, Str text, const Violation *violation)
{
    AUTO(Instance) again = instance_new(description);
    Reading reading = {violation->variables, violation->scope, violation->row, .offset = 0};

    if (reading.wanted)
        instance_read(&again, text, &reading);
    return reading.offset;
}

static void add_value(const Instance *instance, int index, int row, Buf *out)
{
    enum { SHOWN = 40 };
    const Variable *variable = &instance->description->variables[index];
    size_t start = out->length;

    if (variable->kind == VARIABLE_LETTER) {
        int64_t letter = instance->columns[index].items[row];
        buf_printf(out,
                   letter >= ' ' && letter < 127 ? "the character '%c' in %s" : "the byte %d in %s",
                   (int)letter, variable->name);
        return;
    }
    buf_printf(out, variable->kind == VARIABLE_CHOICE ? "the line " : "%s = ", variable->name);
    instance_write_value(instance, index, row, out);
    if (out->length > start + strlen(variable->name) + SHOWN) {
        buf_resize(out, start + strlen(variable->name) + SHOWN);
        buf_append(out, str("..."));
    }
}

static bool is_picked_letter(const Description *description, const Expression *side)
{
    return side->op == OP_ELEMENT && description->variables[side->variable].kind == VARIABLE_LETTER;
}

static void add_side(Evaluator *evaluator, const Expression *test, const Expression *side, Buf *out)
{
    const Description *description = evaluator->instance->description;
    Wide value = evaluate(evaluator, side);

    if ((is_picked_letter(description, test->a) || is_picked_letter(description, test->b)) &&
        value >= ' ' && value <= '~')
        buf_printf(out, "\"%c\"", (int)value);
    else if (value >= UNBOUNDED || value <= -UNBOUNDED)
        buf_append(out, str(value > 0 ? "2^125 or more" : "-2^125 or less"));
    else
        wide_print(out, value, side->decimals, 0);
}

static void explain(const Instance *instance, const Violation *violation, Buf *out)
{
    const Description *description = instance->description;
    const Expression *test = violation->rule ? violation->rule->test : NULL;
    size_t start = out->length;

    for (int i = 0; i < description->variable_count && !expression_has_aggregate(test); i++) {
        int scope = description->variables[i].scope;
        if (!(violation->variables >> i & 1) || !scope_within(description, violation->scope, scope))
            continue;
        int row = instance_outer_row(instance, violation->scope, violation->row, scope);
        buf_append(out, str(out->length > start ? ", " : ""));
        if ((size_t)row < instance->columns[i].count)
            add_value(instance, i, row, out);
    }
    buf_printf(out, "%s %s %s", out->length > start ? "" : "this",
               test ? "breaks the rule" : violation->cause, violation->text);
    if (test && test->op >= OP_LESS && test->op <= OP_EQUAL && test->a->op != OP_HASH &&
        test->b->op != OP_HASH && (test->a->op > OP_VALUE || test->b->op > OP_VALUE)) {
        AUTO(Evaluator) evaluator = {.instance = instance};
        evaluator_move(&evaluator, violation->scope, violation->row);
        /* a > b is held as b < a. */
        bool is_turned =
            test->op != OP_EQUAL && strchr(violation->text, '>') && !strchr(violation->text, '<');
        buf_append(out, str(", which compares "));
        add_side(&evaluator, test, is_turned ? test->b : test->a, out);
        buf_append(out, str(" with "));
        add_side(&evaluator, test, is_turned ? test->a : test->b, out);
    }
}

bool description_validate(Instance *instance, Str text, Buf *objection)
{
    Reading reading = {0};
    Violations violations = {0};
    const Violation *first = NULL;
    bool follows = instance_read(instance, text, &reading);
    bool is_valid = (follows || objection) &&
                    instance_check(instance, follows, false, objection ? &violations : NULL) &&
                    follows;
    size_t offset = follows ? SIZE_MAX : reading.offset, line = 1, column = 1;

    FOR_EACH (violation, &violations) {
        size_t at = locate(instance->description, text, violation);
        if (at >= offset)
            continue;
        offset = at;
        first = violation;
    }
    for (size_t i = 0; !is_valid && objection && i < offset; i++) {
        line += text.data[i] == '\n';
        column = text.data[i] == '\n' ? 1 : column + 1;
    }
    if (!is_valid && objection)
        buf_printf(objection, "%zu:%zu: %s", line, column, first ? "" : buf_text(&reading.fault));
    if (first) {
        explain(instance, first, objection);
        advice_on_violation(instance, first, objection);
    }
    /* Where the layout does not fit, a broken rule may only be a sign of that. */
    if (!follows && objection)
        advice_on_reading(instance, text, &reading, objection);
    free(violations.items);
    buf_free(&reading.fault);
    return is_valid;
}
