#include "description/evaluate.h"

#include "description/arithmetic.h"
#include "description/rules/multiset.h"

void evaluator_free(Evaluator *evaluator)
{
    free(evaluator->memos);
}

void evaluator_move(Evaluator *evaluator, int scope, int row)
{
    for (; scope != ROOT; scope = evaluator->instance->description->scopes[scope].parent) {
        evaluator->rows[scope] = row;
        row = evaluator->instance->rows[scope].parents.items[row];
    }
}

void evaluator_forget(Evaluator *evaluator, const Expression *expression)
{
    if (!expression || !evaluator->memos)
        return;
    evaluator->memos[expression->id].row = 0;
    evaluator_forget(evaluator, expression->a);
    evaluator_forget(evaluator, expression->b);
}

static Memo *memo_of(Evaluator *evaluator, const Expression *expression)
{
    if (!evaluator->memos)
        evaluator->memos =
            allocate((size_t)evaluator->instance->description->expression_count, sizeof(Memo));
    return &evaluator->memos[expression->id];
}

static Wide value_at(Evaluator *evaluator, int variable, int row)
{
    const Numbers *column = &evaluator->instance->columns[variable];

    if ((size_t)row < column->count)
        return column->items[row];
    evaluator->is_missing = true;
    return 0;
}

static Span rows_of(const Evaluator *evaluator, int scope)
{
    return instance_children(
        evaluator->instance, scope,
        evaluator->rows[evaluator->instance->description->scopes[scope].parent]);
}

static int row_at(Span span, Wide position)
{
    return position >= 1 && position <= span.end - span.first ? span.first + (int)position - 1
                                                              : NONE;
}

int evaluate_element_row(const Evaluator *evaluator, const Expression *element, Wide line,
                         Wide position)
{
    const Description *description = evaluator->instance->description;
    int scope = description->variables[element->variable].scope;

    if (!element->b)
        return row_at(rows_of(evaluator, scope), position);
    int parent = row_at(rows_of(evaluator, description->scopes[scope].parent), line);
    return parent == NONE ? NONE
                          : row_at(instance_children(evaluator->instance, scope, parent), position);
}

int evaluate_picked_row(Evaluator *evaluator, const Expression *element)
{
    Wide line = element->b ? evaluate(evaluator, element->b) : 0;

    return evaluate_element_row(evaluator, element, line, evaluate(evaluator, element->a));
}

Wide evaluate_seen_before(Evaluator *evaluator, const Expression *seen)
{
    const Description *description = evaluator->instance->description;
    int outer = MAX(description->scopes[scope_repetition(description, seen->scope)].parent, ROOT);
    int first =
            instance_within(evaluator->instance, seen->scope, outer, evaluator->rows[outer]).first,
        row = evaluator->rows[seen->scope];
    Memo *memo = memo_of(evaluator, seen);

    if (memo->row <= first || memo->row > row + 1)
        *memo = (Memo){first + 1, 0};
    for (; memo->row <= row; memo->row++)
        memo->value += value_at(evaluator, seen->variable, memo->row - 1) == seen->number;
    return memo->value;
}

static Wide fold_step(Operator op, Wide so_far, Wide term)
{
    switch (op) {
    case OP_HASH:
        return (int64_t)hash_step((uint64_t)so_far, (int64_t)term);
    case OP_SUM:
        return wide_apply(OP_ADD, so_far, term);
    case OP_PRODUCT:
        return wide_multiply(so_far, term);
    case OP_LEAST:
        return wide_apply(OP_MIN, so_far, term);
    default:
        return wide_apply(OP_MAX, so_far, term);
    }
}

static Wide fold(Evaluator *evaluator, const Expression *expression)
{
    Memo *memo = memo_of(evaluator, expression);
    Span span = rows_of(evaluator, expression->over);
    int held = evaluator->rows[expression->over];
    bool was_missing = evaluator->is_missing;
    Wide result = expression->op == OP_LEAST  ? UNBOUNDED
                  : expression->op == OP_MOST ? -UNBOUNDED
                                              : expression->op == OP_PRODUCT;

    if (memo->row == evaluator->rows[expression->scope] + 1 &&
        !(evaluator->has_changing_strings && expression->op == OP_HASH &&
          expression->scope != ROOT))
        return memo->value;
    evaluator->is_missing = (size_t)evaluator->rows[expression->scope] >=
                            evaluator->instance->rows[expression->over].starts.count;
    for (int row = span.first; row < span.end; row++) {
        evaluator->rows[expression->over] = row;
        Wide term = evaluate(evaluator, expression->a);
        if (evaluator->is_missing && expression->a->is_positional)
            evaluator->is_missing = false; /* The first row has no a[i - 1], and adds nothing. */
        else
            result = fold_step(expression->op, result, term);
    }
    evaluator->rows[expression->over] = held;
    if (!evaluator->is_missing)
        *memo = (Memo){evaluator->rows[expression->scope] + 1, result};
    evaluator->is_missing |= was_missing;
    return result;
}

bool evaluate_key(Evaluator *evaluator, const Expression *member, Key *key)
{
    Wide first = member->a ? evaluate(evaluator, member->a) : 0,
         second = member->b ? evaluate(evaluator, member->b) : 0;

    *key = (Key){(int64_t)first, (int64_t)second};
    return first == key->first && second == key->second;
}

static Wide ask_multiset(Evaluator *evaluator, const Expression *asked)
{
    Key key;

    if (!evaluate_key(evaluator, asked, &key))
        return asked->number == ASK_LACKS || asked->number == ASK_APART;
    return multiset_answer(&evaluator->multisets[asked->over], (Question)asked->number, key);
}

Wide evaluate(Evaluator *evaluator, const Expression *expression)
{
    int row = evaluator->rows[expression->scope];

    switch (expression->op) {
    case OP_NUMBER:
        return expression->number;
    case OP_VALUE:
        return value_at(evaluator, expression->variable, row);
    case OP_POSITION:
        return row - rows_of(evaluator, expression->scope).first + 1;
    case OP_ELEMENT:
        return value_at(evaluator, expression->variable,
                        evaluate_picked_row(evaluator, expression));
    case OP_SEEN:
        return evaluate_seen_before(evaluator, expression) +
               (value_at(evaluator, expression->variable, row) == expression->number);
    case OP_MULTISET:
        return ask_multiset(evaluator, expression);
    case OP_AMONG:
        return numbers_contain(&expression->members, evaluate(evaluator, expression->a));
    default:
        if (is_aggregate(expression))
            return fold(evaluator, expression);
        Wide a = evaluate(evaluator, expression->a);
        return wide_apply(expression->op, a,
                          expression->b ? evaluate(evaluator, expression->b) : 0);
    }
}
