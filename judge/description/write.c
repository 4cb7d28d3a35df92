#include "description/write.h"

#include "description/arithmetic.h"
#include "description/big/big_values.h"

/* Of the number that starts there. */
static void pad_with_zeros(Buf *out, size_t start, size_t width)
{
    start += out->data[start] == '-';
    size_t digits = strcspn(out->data + start, "."), length = out->length - start;

    if (digits >= width)
        return;
    buf_reserve(out, width - digits);
    memmove(out->data + start + width - digits, out->data + start, length);
    memset(out->data + start, '0', width - digits);
    buf_resize(out, start + length + width - digits);
}

void instance_write_value(const Instance *instance, int variable, int row, Buf *out)
{
    const Variable *declared = &instance->description->variables[variable];
    const int64_t *values = instance->columns[variable].items;
    size_t start = out->length;

    if (declared->kind == VARIABLE_LETTER) {
        Span span = instance_children(instance, declared->scope, row);
        char *to = buf_reserve(out, (size_t)(span.end - span.first));
        for (int i = span.first; i < span.end; i++)
            *to++ = (char)values[i];
        buf_resize(out, out->length + (size_t)(span.end - span.first));
    } else if (declared->kind == VARIABLE_BIG) {
        buf_append(out, big_value(instance, variable, row));
    } else if (declared->words.count) {
        buf_append(out, str(declared->words.items[values[row]]));
    } else {
        wide_print(out, values[row], declared->decimals, declared->least_decimals);
    }
    if (declared->width)
        pad_with_zeros(out, start, (size_t)declared->width);
}

static void write_line(const Instance *instance, const LayoutItem *line, int row, Buf *out)
{
    bool is_first = true, wants_space = false;

    FOR_EACH (field, &line->fields) {
        Span span =
            field->is_array
                ? instance_children(instance, field_scope(instance->description, field), row)
                : (Span){row, row + 1};
        wants_space |= !field->is_attached;
        for (int at = span.first; at < span.end; at++, is_first = wants_space = false) {
            if (!is_first && (wants_space || at > span.first))
                buf_push(out, ' ');
            if (field->literal)
                buf_append(out, str(field->literal));
            else
                instance_write_value(instance, field->variable, at, out);
        }
    }
    buf_push(out, '\n');
}

static void write_items(const Instance *instance, const LayoutItem *parent, int row, Buf *out)
{
    FOR_EACH (item, &parent->items) {
        if (item->kind == ITEM_LINE)
            write_line(instance, item, row, out);
        else if (item->kind == ITEM_CHOICE)
            write_items(instance, item, row, out);
        else
            for (Span span = instance_children(instance, item->scope, row); span.first < span.end;
                 span.first++)
                write_items(instance, item, span.first, out);
    }
}

void instance_write(const Instance *instance, Buf *out)
{
    write_items(instance, &instance->description->layout, 0, out);
}
