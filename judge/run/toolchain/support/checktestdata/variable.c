#include "run/toolchain/support/checktestdata/variable.h"

#include "run/toolchain/support/checktestdata/ending.h"

#include <search.h>

static int order_keys(const void *a, const void *b)
{
    const Element *first = a, *second = b;

    if (first->key.length != second->key.length)
        return first->key.length < second->key.length ? -1 : 1;
    return memcmp(first->key.data, second->key.data, first->key.length);
}

/* Elements with the same value differ by their keys. One without a key stands for any of them. */
static int order_values(const void *a, const void *b)
{
    const Element *first = a, *second = b;
    int order = value_order(&first->value, &second->value);

    return order || !first->key.length ? order : order_keys(a, b);
}

void key_add_index(Buf *key, const Value *index)
{
    if (index->kind != VALUE_INTEGER)
        script_is_faulty("an index must be an integer");
    if (index->big) {
        AUTO(Text) digits = value_spelled(index);
        buf_printf(key, "(%s)", digits);
        return;
    }
    buf_push(key, '=');
    buf_append(key, (Str){(const char *)&index->small, sizeof index->small});
}

static Element *find(const Variable *variable, Str key)
{
    if (!key.length)
        return variable->plain;
    Element *const *found = tfind(&(Element){.key = key}, &variable->by_key, order_keys);
    return found ? *found : NULL;
}

const Value *variable_get(const Variable *variable, Str key)
{
    const Element *element = find(variable, key);

    return element ? &element->value : NULL;
}

static void add_to_tree(Element *element, void **tree, int (*order)(const void *, const void *))
{
    if (!tsearch(element, tree, order))
        abort();
}

static Element *add_element(Variable *variable, Str key)
{
    Element *element = allocate(1, sizeof *element + key.length);

    if (!key.length)
        return variable->plain = element;
    element->key = (Str){memcpy(element + 1, key.data, key.length), key.length};
    PUSH(&variable->elements, element);
    add_to_tree(element, &variable->by_key, order_keys);
    return element;
}

void variable_set(Variable *variable, Str key, Value value)
{
    Element *element = find(variable, key);
    bool is_among_values = variable->has_values_tree && key.length;

    if (!element)
        element = add_element(variable, key);
    else if (is_among_values)
        tdelete(element, &variable->by_value, order_values);
    value_free(&element->value);
    element->value = value;
    if (is_among_values)
        add_to_tree(element, &variable->by_value, order_values);
}

static void free_element(void *element)
{
    value_free(&((Element *)element)->value);
    free(element);
}

static void keep_element(void *element)
{
    (void)element;
}

void variable_unset(Variable *variable)
{
    if (variable->plain)
        free_element(variable->plain);
    tdestroy(variable->by_value, keep_element);
    tdestroy(variable->by_key, free_element);
    free(variable->elements.items);
    *variable = (Variable){.name = variable->name};
}

bool variable_holds(Variable *variable, const Value *value)
{
    for (size_t i = 0; !variable->has_values_tree && i < variable->elements.count; i++)
        add_to_tree(variable->elements.items[i], &variable->by_value, order_values);
    variable->has_values_tree = true;
    return tfind(&(Element){.value = *value}, &variable->by_value, order_values);
}

static int order_rows(const void *a, const void *b, void *width)
{
    const Value *const *first = a, *const *second = b;
    int order = 0;

    for (size_t i = 0; i < *(size_t *)width && !order; i++)
        order = value_order(first[i], second[i]);
    return order;
}

bool variables_are_unique(const Variables *variables)
{
    const Variable *first = variables->items[0];
    size_t width = variables->count, rows = first->elements.count;
    AUTO(Arena) arena = {0};
    const Value **table = arena_allocate(&arena, rows * width + 1, sizeof(void *));

    for (size_t column = 0; column < width; column++) {
        const Variable *variable = variables->items[column];
        if (variable->elements.count != rows)
            return false;
        for (size_t row = 0; row < rows; row++) {
            table[row * width + column] = variable_get(variable, first->elements.items[row]->key);
            if (!table[row * width + column])
                return false;
        }
    }
    qsort_r(table, rows, width * sizeof(void *), order_rows, &width);
    for (size_t row = 1; row < rows; row++)
        if (!order_rows(&table[(row - 1) * width], &table[row * width], &width))
            return false;
    return true;
}
