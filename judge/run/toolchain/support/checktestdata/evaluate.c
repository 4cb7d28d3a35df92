#include "run/toolchain/support/checktestdata/evaluate.h"

#include "run/toolchain/support/checktestdata/ending.h"

static Buf key_of(const Node *variable, Str unread)
{
    Buf key = {0};

    FOR_EACH (part, &variable->parts) {
        AUTO(Value) index = evaluate(*part, unread);
        key_add_index(&key, &index);
    }
    return key;
}

static Value look_up(const Node *node, Str unread)
{
    AUTO(Buf) key = key_of(node, unread);
    const Value *value = variable_get(node->variable, buf_view(&key));

    if (!value)
        script_is_faulty("%s has no value%s", node->variable->name,
                         key.length ? " at those indices" : "");
    return value_copy(value);
}

static bool comparison_holds(const char *sign, int order)
{
    if (!order)
        return sign[0] != '!' && sign[1] == '=';
    return sign[0] == '!' || sign[0] == (order < 0 ? '<' : '>');
}

static Value combine(const Node *node, Str unread)
{
    AUTO(Value) left = evaluate(node->parts.items[0], unread);
    AUTO(Value) right = evaluate(node->parts.items[1], unread);

    if (node->kind == NODE_ARITHMETIC)
        return value_calculate(&left, node->sign[0], &right);
    return value_of_truth(comparison_holds(node->sign, value_compare(&left, &right)));
}

static bool is_in_array(const Node *node, Str unread)
{
    AUTO(Value) sought = evaluate(node->parts.items[0], unread);

    return variable_holds(node->variables.items[0], &sought);
}

static bool starts_with_one_of(Str unread, Str letters)
{
    return unread.length && letters.length && memchr(letters.data, unread.data[0], letters.length);
}

Value evaluate(const Node *node, Str unread)
{
    Node *const *parts = node->parts.items;

    switch (node->kind) {
    case NODE_CONSTANT:
        return value_copy(&node->constant);
    case NODE_VARIABLE:
        return look_up(node, unread);
    case NODE_AND:
        return value_of_truth(evaluate_test(parts[0], unread) && evaluate_test(parts[1], unread));
    case NODE_OR:
        return value_of_truth(evaluate_test(parts[0], unread) || evaluate_test(parts[1], unread));
    case NODE_NOT:
        return value_of_truth(!evaluate_test(parts[0], unread));
    case NODE_STRLEN:
        return value_of_integer((int64_t)evaluate_string(parts[0], unread).length);
    case NODE_ISEOF:
        return value_of_truth(!unread.length);
    case NODE_MATCH:
        return value_of_truth(starts_with_one_of(unread, evaluate_string(parts[0], unread)));
    case NODE_UNIQUE:
        return value_of_truth(variables_are_unique(&node->variables));
    case NODE_INARRAY:
        return value_of_truth(is_in_array(node, unread));
    default:
        return combine(node, unread);
    }
}

bool evaluate_test(const Node *node, Str unread)
{
    AUTO(Value) value = evaluate(node, unread);

    return value_truth(&value);
}

Str evaluate_string(const Node *node, Str unread)
{
    AUTO(Value) value = evaluate(node, unread);

    return value_string(&value);
}

int64_t evaluate_count(const Node *node, Str unread)
{
    AUTO(Value) value = evaluate(node, unread);

    return value_count(&value);
}

void assign(const Node *target, Str unread, Value value)
{
    if (!target) {
        value_free(&value);
        return;
    }
    AUTO(Buf) key = key_of(target, unread);
    variable_set(target->variable, buf_view(&key), value);
}
