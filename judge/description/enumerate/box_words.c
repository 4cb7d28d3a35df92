#include "description/enumerate/box_words.h"

#include "description/arithmetic.h"
#include "description/big/big_arithmetic.h"

static void add_value(const Variable *variable, Wide value, Buf *out)
{
    AUTO(Buf) big = {0};

    if (variable->kind == VARIABLE_BIG) {
        buf_set(&big, big_origin(variable));
        big_shift(&big, value);
        buf_append(out, buf_view(&big));
    } else if (variable->words.count) {
        buf_append(out, str(variable->words.items[value]));
    } else {
        wide_print(out, value, variable->decimals, 0);
    }
}

static void add_run(const Variable *variable, Interval run, Buf *out)
{
    add_value(variable, run.low, out);
    buf_append(out, str(".."));
    add_value(variable, run.high, out);
}

/* How many values in a row the list has from there on. */
static size_t run_length(const Numbers *list, size_t first)
{
    size_t end = first + 1;

    while (end < list->count && list->items[end] - 1 == list->items[end - 1])
        end++;
    return end - first;
}

/* A hyphen of their own comes last, so that it is not read as a range. */
static void add_letters(const Numbers *letters, Buf *out)
{
    enum { SHORTEST_RANGE = 5 };

    buf_push(out, '[');
    for (size_t i = 0; i < letters->count; i++) {
        size_t run = run_length(letters, i);
        int letter = (int)letters->items[i];
        if (letter != '-')
            buf_push(out, (char)letter);
        if (letter != '-' && run >= SHORTEST_RANGE) {
            buf_printf(out, "-%c", letter + (int)run - 1);
            i += run - 1;
        }
    }
    buf_append(out, str(numbers_contain(letters, '-') ? "-]" : "]"));
}

static void add_list(const Variable *variable, const Numbers *list, Buf *out)
{
    enum { SHORTEST_RANGE = 3 };

    buf_push(out, '{');
    for (size_t i = 0; i < list->count; i++) {
        size_t run = variable->words.count ? 1 : run_length(list, i);
        buf_append(out, str(i ? ", " : ""));
        if (run < SHORTEST_RANGE) {
            add_value(variable, list->items[i], out);
            continue;
        }
        add_run(variable, (Interval){list->items[i], list->items[i + run - 1]}, out);
        i += run - 1;
    }
    buf_push(out, '}');
}

static void add_limit(const Variable *variable, const Domain *domain, Buf *out)
{
    Interval range = domain->range;
    bool is_run = domain_count(domain) == range.high - range.low + 1 && !variable->words.count;

    if (variable->kind == VARIABLE_LETTER) {
        buf_append(out, str(" in "));
        add_letters(&domain->list, out);
    } else if (range.low == range.high) {
        buf_append(out, str(" = "));
        add_value(variable, range.low, out);
    } else if (domain->starts_lowest && (domain->is_size || variable->number_class)) {
        buf_append(out, str(" <= "));
        add_value(variable, range.high, out);
    } else {
        buf_append(out, str(" in "));
        if (is_run)
            add_run(variable, range, out);
        else
            add_list(variable, &domain->list, out);
    }
}

char *input_box_words(const InputBox *box)
{
    const Description *description = box->description;
    AUTO(Strings) names = {0};
    AUTO(Strings) limits = {0};
    bool has_spellings = false;
    Buf text = {0};

    for (int sizes = 1; sizes >= 0; sizes--)
        for (int i = 0; i < description->variable_count; i++) {
            const Variable *variable = &description->variables[i];
            Buf limit = {0};
            has_spellings |= variable->least_decimals < variable->decimals;
            if (!box->domains[i].is_limited || box->domains[i].is_size != sizes)
                continue;
            add_limit(variable, &box->domains[i], &limit);
            strings_add(&names, variable->kind == VARIABLE_COUNT ? "repetitions" : variable->name);
            PUSH(&limits, buf_take(&limit));
        }
    buf_append(&text, str(limits.count ? "every input with " : "every input"));
    /* Neighbours share a limit that is the same, as in "a, b in 1..5". */
    for (size_t first = 0, end = 0; first < limits.count; first = end) {
        while (end < limits.count && !strcmp(limits.items[end], limits.items[first]))
            end++;
        for (size_t i = first; i < end; i++)
            buf_printf(&text, "%s%s",
                       !i                                  ? ""
                       : i == first && end == limits.count ? " and "
                                                           : ", ",
                       names.items[i]);
        buf_append(&text, str(limits.items[first]));
    }
    if (has_spellings)
        buf_append(&text, str(", with decimals in their shortest form"));
    return buf_take(&text);
}
