#include "description/advice.h"

#include "description/arithmetic.h"

/* The place where reading stopped. */
typedef struct {
    const Instance *instance;
    const Description *description;
    const Reading *reading;
    Str text, line, word;
    Str rest; /* From the start of the line. */
} Stop;

static int64_t count_lines(Str text)
{
    int64_t count = 0;

    for (Str line; str_split(&text, '\n', &line);)
        count += str_trim(line).length > 0;
    return count;
}

static bool is_made_of(Str text, const char *letters)
{
    for (size_t i = 0; i < text.length; i++)
        if (!text.data[i] || !strchr(letters, text.data[i]))
            return false;
    return text.length > 0;
}

/* A count such as `m` or `n - 1` that has the value, by the single numbers that were read last; or
 * NULL. */
static char *count_that_fits(const Stop *stop, int64_t wanted, Mask excluded)
{
    static const struct {
        const char *before, *after;
        int times, plus;
    } forms[] = {{"", "", 1, 0}, {"", " - 1", 1, -1}, {"", " + 1", 1, 1}, {"2 * ", "", 2, 0}};
    const Description *description = stop->description;

    for (size_t form = 0; form < COUNT(forms); form++)
        for (int i = description->variable_count - 1; i >= 0; i--) {
            const Variable *variable = &description->variables[i];
            const Numbers *column = &stop->instance->columns[i];
            bool is_single = variable->scope == ROOT ||
                             description->scopes[variable->scope].below != BIT(variable->scope);
            if (variable->kind == VARIABLE_NUMBER && !variable->decimals && column->count &&
                is_single && !(excluded >> i & 1) &&
                (Wide)column->items[column->count - 1] * forms[form].times + forms[form].plus ==
                    wanted)
                return text_format("%s%s%s", forms[form].before, variable->name, forms[form].after);
        }
    return NULL;
}

/* As a rule has them. One letter or digit stands for its whole range. */
static void add_letters(bool has[128], Buf *out)
{
    static const char *const ranges[] = {"a-z", "A-Z", "0-9"};

    for (size_t i = 0; i < COUNT(ranges); i++) {
        bool has_any = false;
        for (int letter = (unsigned char)ranges[i][0]; letter <= ranges[i][2]; letter++) {
            has_any |= has[letter];
            has[letter] = false;
        }
        buf_append(out, str(has_any ? ranges[i] : ""));
    }
    for (int letter = ' '; letter <= '~'; letter++)
        if (has[letter])
            buf_printf(out, "%s%c", strchr("\\]-,'\"`^|", letter) ? "\\" : "", letter);
}

static void advise_string(const char *name, Str word, Buf *out)
{
    bool has[128] = {false};

    for (size_t i = 0; i < word.length; i++) {
        if (word.data[i] < ' ' || word.data[i] > '~')
            return;
        has[(int)word.data[i]] = true;
    }
    buf_printf(out, "; if %s is a string, replace its bounds with `%s in [", name, name);
    add_letters(has, out);
    buf_printf(out, "]` and a rule such as `len(%s) <= 100`", name);
}

/* The word up to the text that the layout joins to it: the 09 of 09:05. */
static Str own_part(const Stop *stop)
{
    const LayoutItem *line = stop->reading->line;

    for (size_t i = 1; line && i < line->fields.count; i++) {
        const LineField *field = &line->fields.items[i - 1], *next = field + 1;
        if (field->literal || field->variable != stop->reading->variable || !next->literal ||
            !next->is_attached)
            continue;
        for (size_t length = 1; length < stop->word.length; length++)
            if (stop->word.data[length] == *next->literal)
                return str_head(stop->word, length);
    }
    return stop->word;
}

static void advise_on_number(const Stop *stop, const Variable *variable, Buf *out)
{
    Str word = own_part(stop), whole = {0}, fraction = word;
    size_t digits = 0;

    str_take_prefix(&fraction, "-");
    str_split(&fraction, '.', &whole);
    while (digits < word.length && is_digit(word.data[digits]))
        digits++;
    if (is_made_of(whole, DIGITS) && is_made_of(fraction, DIGITS)) {
        if (fraction.length <= MOST_DECIMALS)
            buf_printf(out, "; the rule `decimals(%s) <= %zu` would take it", variable->name,
                       fraction.length);
    } else if (digits && digits + 1 < word.length && is_digit(word.data[digits + 1]) &&
               strchr(":/,-", word.data[digits])) {
        buf_printf(out, "; values with text between them are laid out as `a\"%c\"b`",
                   word.data[digits]);
    } else if (digits == word.length && digits && digits < (size_t)variable->width) {
        buf_printf(out, "; without the rule about width(%s) it would fit", variable->name);
    } else if (digits == word.length && digits && digits <= MOST_DECIMALS) {
        if (*word.data != '0' || digits == 1)
            return;
        buf_printf(out, "; the rule `width(%s) == %zu` pads a number with zeros", variable->name,
                   digits);
        advise_string(variable->name, word, out);
    } else if (word.length && !str_is(word, "-0")) {
        advise_string(variable->name, word, out);
    }
}

/* The line's one array, if all its other fields are single words; else NULL. */
static const LineField *only_array(const LayoutItem *line)
{
    const LineField *array = NULL;

    FOR_EACH (field, &line->fields) {
        if (field->is_array && array)
            return NULL;
        array = field->is_array ? field : array;
    }
    return array;
}

static bool has_only_single_words(const LayoutItem *line)
{
    FOR_EACH (field, &line->fields)
        if (field->is_array || field->is_attached ||
            (field->literal && str_count_tokens(str(field->literal)) != 1))
            return false;
    return true;
}

/* An array's digits with no spaces between them, or its values on lines of their own. */
static bool advise_on_lone_value(const Stop *stop, const LineField *array, Buf *out)
{
    const Description *description = stop->description;
    const char *name = description->variables[array->variable].name;
    const Rows *rows = &stop->instance->rows[field_scope(description, array)];

    if (!rows->starts.count || stop->reading->line->fields.count != 1 ||
        str_count_tokens(stop->line) != 1 ||
        rows->parents.count - (size_t)rows->starts.items[rows->starts.count - 1] < 2)
        return false;
    AUTO(Text) length = count_that_fits(stop, (int64_t)stop->line.length, 0);
    AUTO(Text) lines = count_that_fits(stop, count_lines(stop->rest), 0);
    if (lines && count_lines(stop->rest) > 1 && !(length && stop->line.length > 1))
        buf_printf(out, "; values on lines of their own are `%s times: %s`", lines, name);
    else if (length && stop->line.length > 1)
        buf_printf(out,
                   "; characters with no spaces between them are a string: lay out `%s` alone, "
                   "with rules such as `%s in [0-9]` and `len(%s) == %s`",
                   name, name, name, length);
    else
        return false;
    return true;
}

static void advise_on_line(const Stop *stop, Buf *out)
{
    const LayoutItem *line = stop->reading->line;
    const LineField *array = only_array(line), *last = &line->fields.items[line->fields.count - 1];
    int64_t found = (int64_t)str_count_tokens(stop->line), others = (int64_t)line->fields.count - 1;

    if ((!array && (!has_only_single_words(line) || found == others + 1)) ||
        (array && (!stop->instance->columns[array->variable].count ||
                   advise_on_lone_value(stop, array, out))))
        return;
    const Variable *variable = &stop->description->variables[(array ? array : last)->variable];
    AUTO(Text) count = count_that_fits(stop, found - others, BIT((array ? array : last)->variable));
    if (array) {
        Span span = instance_children(
            stop->instance, field_scope(stop->description, array),
            (int)stop->instance->rows[field_scope(stop->description, array)].starts.count - 1);
        if (span.end - span.first == found - others)
            return;
    }
    buf_printf(out, "; the line has %lld value%s", (long long)found, found == 1 ? "" : "s");
    if (count && (array || (!last->literal && found > others + (others ? 2 : 1))))
        buf_printf(out, ", which `%s[%s]` would fit", variable->name, count);
    else if (!array)
        buf_printf(out, ", and its layout names %lld", (long long)others + 1);
    if (!array && !last->literal && variable->kind == VARIABLE_LETTER && found > others + 1)
        buf_printf(out, "; with the space among its characters, %s takes the rest of the line",
                   variable->name);
}

/* How many inputs the text is, one after another, if each is given the `head`; or 0. */
static int64_t count_inputs(const Description *description, Str head, Str text)
{
    enum { MOST_TRIED = 2000, MOST_COPIED = 64 * KIB };
    int64_t count = 0;

    if (head.length && text.length > MOST_COPIED)
        return 0;
    for (; text.length && count < MOST_TRIED; count++) {
        AUTO(Instance) instance = instance_new(description);
        AUTO(Buf) joined = {0};
        Reading reading = {0};
        buf_append(&joined, head);
        buf_append(&joined, head.length ? text : str(""));
        bool is_last = instance_read(&instance, head.length ? buf_view(&joined) : text, &reading);
        buf_free(&reading.fault);
        if (!is_last && (reading.misfit != MISFIT_MORE_LINES || reading.offset <= head.length))
            return 0;
        text = str_skip(text, is_last ? text.length : reading.offset - head.length);
    }
    return count;
}

static bool advise_on_tests(const Description *description, Str text, Buf *out)
{
    Str rest = text, first;
    int64_t tests;

    if (!str_split(&rest, '\n', &first) || !str_to_int(first, &tests) || tests < 1)
        return false;
    if (count_inputs(description, str(""), rest) == tests)
        buf_printf(out,
                   "; the first line counts the tests that follow, so start the layout with the "
                   "lines `t` and `t times:`, and indent the rest");
    else if (tests > 1 && description->variable_count > 1 &&
             count_inputs(description, str_head(text, first.length + 1), rest) == tests)
        buf_printf(out, "; all after the first line occurs %lld times, so put it under `%s times:`",
                   (long long)tests, description->variables[0].name);
    else
        return false;
    return true;
}

static void add_line_form(const Description *description, const LayoutItem *line, Buf *out)
{
    FOR_EACH (field, &line->fields) {
        buf_append(out, str(field == line->fields.items || field->is_attached ? "" : " "));
        if (field->literal)
            buf_printf(out, "\"%s\"", field->literal);
        else
            buf_printf(out, "%s%s", description->variables[field->variable].name,
                       field->is_array ? "[...]" : "");
    }
}

/* The input ends too early or too late. Returns whether another count of its last lines fits. */
static bool advise_on_last_rows(const Stop *stop, int64_t more, Buf *out)
{
    const LayoutItem *line = stop->reading->line;

    if (!line || (more && str_count_tokens(stop->line) != line->fields.count && !only_array(line) &&
                  has_only_single_words(line)))
        return false;
    Mask own = 0;
    FOR_EACH (field, &line->fields)
        own |= field->literal ? 0 : BIT(field->variable);
    AUTO(Text) count = count_that_fits(stop, stop->reading->repeats + more, own);
    if (!count || !(stop->reading->repeats + more))
        return false;
    buf_printf(out, "; `%s times: ", count);
    add_line_form(stop->description, line, out);
    buf_printf(out, "` would fit the number of such lines, %lld",
               (long long)stop->reading->repeats + more);
    return true;
}

static void advise_on_more_lines(const Stop *stop, Buf *out)
{
    static const char *const forms[] = {"x", "u v", "u v w"};
    int64_t lines = count_lines(stop->rest), width = (int64_t)str_count_tokens(stop->line);

    if (!lines || advise_on_last_rows(stop, lines, out))
        return;
    AUTO(Text) count = count_that_fits(stop, lines, 0);
    AUTO(Text) length = count_that_fits(stop, width, 0);
    buf_printf(out, "; the layout lacks %lld line%s", (long long)lines, lines == 1 ? "" : "s");
    if (lines == 1 && length && width > 1)
        buf_printf(out, ", such as `b[%s]`", length);
    else if (count && width >= 1 && width <= (int64_t)COUNT(forms))
        buf_printf(out, ", such as `%s times: %s`", count, forms[width - 1]);
    else if (count && length)
        buf_printf(out, ", such as `%s times: b[%s]`", count, length);
}

void advice_on_reading(const Instance *instance, Str text, const Reading *reading, Buf *out)
{
    Stop stop = {instance, instance->description, reading, .text = text};
    size_t start = reading->offset, before = out->length;
    Str rest = str_skip(text, start);

    if (rest.length && !is_space(*rest.data))
        str_token(&rest, &stop.word);
    while (start && text.data[start - 1] != '\n')
        start--;
    rest = stop.rest = str_skip(text, start);
    str_split(&rest, '\n', &stop.line);
    if (reading->misfit == MISFIT_OTHER || advise_on_tests(stop.description, text, out))
        return;
    if (reading->misfit == MISFIT_MORE_LINES)
        advise_on_more_lines(&stop, out);
    else if (!stop.rest.length)
        advise_on_last_rows(&stop, 0, out);
    else if (reading->misfit == MISFIT_NUMBER && stop.word.length)
        advise_on_number(&stop, &stop.description->variables[reading->variable], out);
    if (out->length == before && reading->misfit != MISFIT_MORE_LINES && stop.line.length)
        advise_on_line(&stop, out);
}

static void advise_on_letters(const Instance *instance, int index, Buf *out)
{
    const Variable *variable = &instance->description->variables[index];
    bool has[128] = {false};

    FOR_EACH (letter, &instance->columns[index]) {
        if (*letter < ' ' || *letter > '~')
            return;
        has[*letter] = true;
    }
    FOR_EACH (member, &variable->members)
        has[*member] = true;
    buf_printf(out, "; `%s in [", variable->name);
    add_letters(has, out);
    buf_append(out, str("]` would fit"));
}

/* A 0 under the rule 1 <= u, where u also has an upper bound such as n. */
static void advise_on_zero(const Instance *instance, const Violation *violation, Buf *out)
{
    const Description *description = instance->description;
    const Expression *test = violation->rule->test;
    int index = test->op == OP_AT_MOST ? expression_variable(test->b) : NONE;

    if (index == NONE || test->a->op != OP_NUMBER || test->a->number != 1 ||
        description->variables[index].scope != violation->scope ||
        (size_t)violation->row >= instance->columns[index].count ||
        instance->columns[index].items[violation->row])
        return;
    const Variable *variable = &description->variables[index];
    int high = variable->high ? expression_variable(variable->high) : NONE;
    if (high != NONE && variable->kind == VARIABLE_NUMBER)
        buf_printf(out, "; values that count from 0 are `0 <= %s < %s`", variable->name,
                   description->variables[high].name);
}

void advice_on_violation(const Instance *instance, const Violation *violation, Buf *out)
{
    const Description *description = instance->description;

    if (violation->rule)
        advise_on_zero(instance, violation, out);
    for (int i = 0; i < description->variable_count; i++)
        if (violation->variables == BIT(i) && description->variables[i].kind == VARIABLE_LETTER &&
            violation->text == description->variables[i].set)
            advise_on_letters(instance, i, out);
}
