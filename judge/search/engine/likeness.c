#include "search/engine/likeness.h"

/* At their starts, or else their ends. */
static size_t shared_length(Str a, Str b, bool at_start)
{
    size_t count = 0;

    while (count < MIN(a.length, b.length) &&
           (at_start ? a.data[count] == b.data[count]
                     : a.data[a.length - 1 - count] == b.data[b.length - 1 - count]))
        count++;
    return count;
}

static bool shares_edge(const Examples *examples, size_t line, Str own, bool at_start)
{
    Str first = example_line(examples->items, line);
    size_t common = first.length;

    FOR_EACH (example, examples)
        common = MIN(common, shared_length(first, example_line(example, line), at_start));
    return shared_length(first, own, at_start) >= common;
}

bool is_like_examples(const Examples *examples, Str text)
{
    AUTO(Examples) own = {0};
    size_t lines = SIZE_MAX, shortest = SIZE_MAX;

    examples_add(&own, "", text);
    FOR_EACH (example, examples) {
        lines = MIN(lines, example->lines.count);
        shortest = MIN(shortest, example->text.length);
    }
    if (own.items->lines.count < lines || own.items->text.length < shortest)
        return false;
    for (size_t line = 0; line < lines; line++)
        if (!shares_edge(examples, line, example_line(own.items, line), true) ||
            !shares_edge(examples, line, example_line(own.items, line), false))
            return false;
    return true;
}
