#include "description/read.h"

#include "description/big/big_values.h"
#include "description/evaluate.h"
#include "description/syntax/attached.h"

typedef struct {
    Instance *instance;
    const Description *description;
    Evaluator evaluator;
    const char *start, *at, *end;
    Reading *reading;
    int64_t values;
    bool is_line_start;
    bool wants_space; /* Before the next value. */
    bool may_run_on;  /* What follows this value may start with no space. */
} Reader;

static bool is_separator(const Reader *reader, const char *at)
{
    return at == reader->end || *at == ' ' || *at == '\n' || *at == '\r' || *at == '\t';
}

static bool ends_value(const Reader *reader, const char *at)
{
    return reader->may_run_on || is_separator(reader, at);
}

static void add_found(const Reader *reader, Buf *fault)
{
    enum { SHOWN = 30 };
    static const char *const names[' ' + 1] = {['\n'] = "the end of the line",
                                               ['\r'] = "a carriage return",
                                               ['\t'] = "a tab",
                                               [' '] = "a space"};
    const char *at = reader->at;

    if (is_separator(reader, at)) {
        buf_append(fault, str(at == reader->end ? "the end of the input" : names[(int)*at]));
        return;
    }
    buf_push(fault, '"');
    for (; !is_separator(reader, at) && at < reader->at + SHOWN; at++)
        buf_printf(fault, *at > ' ' && *at < 127 ? "%c" : "\\x%02X", (unsigned char)*at);
    buf_append(fault, str(is_separator(reader, at) ? "\"" : "...\""));
}

static PRINTF(2) bool refuse(Reader *reader, const char *format, ...)
{
    Buf *fault = &reader->reading->fault;
    va_list arguments;

    if (reader->reading->wanted)
        return false;
    va_start(arguments, format);
    buf_vprintf(fault, format, arguments);
    va_end(arguments);
    buf_append(fault, str(", but found "));
    add_found(reader, fault);
    reader->reading->offset = (size_t)(reader->at - reader->start);
    return false;
}

static bool take_byte(Reader *reader, char byte)
{
    bool is_next = reader->at < reader->end && *reader->at == byte;

    reader->at += is_next;
    return is_next;
}

static bool starts_with(const Reader *reader, const char *text)
{
    size_t length = strlen(text);

    return (size_t)(reader->end - reader->at) >= length && !memcmp(reader->at, text, length);
}

static bool is_next_word(const Reader *reader, const char *word)
{
    return starts_with(reader, word) && ends_value(reader, reader->at + strlen(word));
}

static void store(Reader *reader, int variable, int64_t value, const char *at)
{
    Numbers *column = &reader->instance->columns[variable];
    Reading *reading = reader->reading;

    if (reading->wanted >> variable & 1) {
        int scope = reader->description->variables[variable].scope;
        bool is_inside = scope_within(reader->description, scope, reading->scope);
        if (is_inside ? reader->evaluator.rows[reading->scope] == reading->row : !reading->offset)
            reading->offset = (size_t)(at - reader->start);
    }
    if (column->count == column->capacity)
        column->items =
            make_room(column->items, &column->capacity, column->count + 1, sizeof value);
    column->items[column->count++] = value;
}

static bool read_number(Reader *reader, int index)
{
    const Variable *variable = &reader->description->variables[index];
    const char *start = reader->at, *at = start + (start < reader->end && *start == '-'),
               *digits = at, *point = NULL;
    uint64_t value = 0;
    bool overflows = false;

    for (; at < reader->end && (is_digit(*at) || (*at == '.' && !point && variable->decimals));
         at++) {
        point = *at == '.' ? at : point;
        overflows |= *at != '.' && (__builtin_mul_overflow(value, 10, &value) ||
                                    __builtin_add_overflow(value, (unsigned)(*at - '0'), &value));
    }
    int decimals = point ? (int)MIN(at - point - 1, 99) : 0;
    if (at == digits || point == digits || (point && !decimals) || !ends_value(reader, at))
        return refuse(reader, "expected %s, a %s number", variable->name,
                      variable->decimals ? "decimal" : "whole");
    if ((point ? point : at) - digits < variable->width)
        return refuse(reader, "expected %s with at least %d digits", variable->name,
                      variable->width);
    if ((*digits == '0' && (point ? point : at) - digits > MAX(variable->width, 1)) ||
        (digits > start && !value && !overflows))
        return refuse(reader, "expected %s without a needless zero or sign in front",
                      variable->name);
    if (decimals > variable->decimals || decimals < variable->least_decimals)
        return refuse(reader, "expected %s with %s %d decimals", variable->name,
                      decimals > variable->decimals ? "at most" : "at least",
                      decimals > variable->decimals ? variable->decimals
                                                    : variable->least_decimals);
    if (variable->kind == VARIABLE_BIG) {
        store(reader, index, big_keep(reader->instance, (Str){start, (size_t)(at - start)}), start);
        store(reader, variable->big.length, at - start, start);
        reader->at = at;
        return true;
    }
    for (; decimals < variable->decimals; decimals++)
        overflows |= __builtin_mul_overflow(value, 10, &value);
    if (overflows || value > (uint64_t)INT64_MAX + (digits > start))
        return refuse(reader, "expected %s within its bounds", variable->name);
    store(reader, index, (int64_t)(digits > start ? -value : value), start);
    reader->at = at;
    return true;
}

/* `choice` is the `one of` whose literals these are, or NULL. */
static bool find_word(Reader *reader, int index, const LayoutItem *choice, size_t *number)
{
    const Variable *variable = &reader->description->variables[index];
    bool found = false;

    for (size_t i = 0; i < variable->words.count; i++) {
        if (choice)
            reader->may_run_on = attached_to_alternative(choice, i);
        if (!is_next_word(reader, variable->words.items[i]) ||
            (found && strlen(variable->words.items[i]) < strlen(variable->words.items[*number])))
            continue;
        found = true;
        *number = i;
    }
    if (found)
        store(reader, index, (int64_t)*number, reader->at);
    AUTO(Text) words = found ? NULL : strings_join(&variable->words, ", ");
    return found || refuse(reader, "expected one of %s", words);
}

static bool spend(Reader *reader, Wide values)
{
    reader->values += (int64_t)MIN(values, MOST_READ_VALUES + 1);
    return reader->values <= MOST_READ_VALUES ||
           refuse(reader, "an input may have at most %d values", MOST_READ_VALUES);
}

static bool read_string(Reader *reader, int index)
{
    const Variable *variable = &reader->description->variables[index];
    bool takes_line = variable->members.items[0] == ' ';
    const char *end = reader->at;

    while (reader->may_run_on
               ? end < reader->end && variable_may_hold(variable, *end)
               : !is_separator(reader, end) || (takes_line && end < reader->end && *end == ' '))
        end++;
    if (!spend(reader, end - reader->at))
        return false;
    store(reader, index - 1, end - reader->at, reader->at);
    instance_add_rows(reader->instance, variable->scope, (int)(end - reader->at));
    for (; reader->at < end; reader->at++) {
        reader->evaluator.rows[variable->scope] = (int)reader->instance->columns[index].count;
        store(reader, index, (unsigned char)*reader->at, reader->at);
    }
    return true;
}

static bool start_field(Reader *reader, const char *name)
{
    bool lacks_space = reader->is_line_start || !reader->wants_space;

    reader->is_line_start = reader->wants_space = false;
    reader->reading->misfit = MISFIT_IN_LINE;
    return lacks_space || take_byte(reader, ' ') ||
           refuse(reader, "expected a space and then %s", name);
}

static bool read_value(Reader *reader, int index)
{
    const Variable *variable = &reader->description->variables[index];
    size_t word = 0;

    if (!start_field(reader, variable->name))
        return false;
    reader->reading->variable = index;
    if (variable->kind == VARIABLE_NUMBER || variable->kind == VARIABLE_BIG)
        reader->reading->misfit = MISFIT_NUMBER;
    if (variable->kind != VARIABLE_WORD)
        return (variable->kind == VARIABLE_LETTER ? read_string : read_number)(reader, index);
    if (!find_word(reader, index, NULL, &word))
        return false;
    reader->at += strlen(variable->words.items[word]);
    return true;
}

/* The scope's rows under the current row. A scope that the layout has visited has them already. */
static bool open_rows(Reader *reader, int index, Span *span)
{
    const Scope *scope = &reader->description->scopes[index];
    int parent_row = reader->evaluator.rows[scope->parent];

    if (reader->instance->rows[index].starts.count == (size_t)parent_row) {
        Wide count = evaluate(&reader->evaluator, scope->count);
        if (count < 0)
            return refuse(reader, "the count on line %d of the description is negative",
                          scope->place.line);
        /* More than the text can hold would fail later anyway. */
        count = MIN(count, reader->end - reader->at + 1);
        if (!spend(reader, count))
            return false;
        instance_add_rows(reader->instance, index, (int)count);
        for (int i = 0; i < reader->description->variable_count && count > KIB; i++) {
            Numbers *column = &reader->instance->columns[i];
            if (scope->variables >> i & 1)
                column->items = make_room(column->items, &column->capacity,
                                          column->count + (size_t)count, sizeof *column->items);
        }
    }
    *span = instance_children(reader->instance, index, parent_row);
    return true;
}

static bool read_line(Reader *reader, const LayoutItem *line)
{
    Reading *reading = reader->reading;

    reading->repeats = reading->line == line ? reading->repeats : 0;
    reading->line = line;
    reader->is_line_start = true;
    FOR_EACH (field, &line->fields) {
        Span span = {0, 1};
        bool has_attached =
            field + 1 < line->fields.items + line->fields.count && field[1].is_attached;
        reader->wants_space |= !field->is_attached;
        reader->may_run_on = has_attached;
        if (field->literal) {
            if (!start_field(reader, field->literal) ||
                !(is_next_word(reader, field->literal) ||
                  refuse(reader, "expected %s", field->literal)))
                return false;
            reader->at += strlen(field->literal);
            continue;
        }
        int scope = field_scope(reader->description, field);
        if (field->is_array && !open_rows(reader, scope, &span))
            return false;
        for (int row = span.first; row < span.end; row++) {
            if (field->is_array)
                reader->evaluator.rows[scope] = row;
            reader->wants_space |= row > span.first;
            reader->may_run_on = has_attached && row + 1 == span.end;
            if (!read_value(reader, field->variable))
                return false;
        }
    }
    reading->misfit = MISFIT_IN_LINE;
    if (!take_byte(reader, '\n'))
        return refuse(reader, "expected the end of the line");
    reading->misfit = MISFIT_OTHER;
    reading->repeats++;
    return true;
}

static bool read_items(Reader *reader, const LayoutItem *parent);

static bool read_open_rows(Reader *reader, const LayoutItem *item)
{
    Rows *rows = &reader->instance->rows[item->scope];

    instance_add_rows(reader->instance, item->scope, 0);
    while (reader->at < reader->end && !(item->last_line && starts_with(reader, item->last_line))) {
        const char *before = reader->at;
        reader->evaluator.rows[item->scope] = (int)rows->parents.count;
        PUSH(&rows->parents, 0);
        if (!spend(reader, 1) || !read_items(reader, item))
            return false;
        if (reader->at == before)
            return refuse(reader, "expected the end of the input");
    }
    store(reader, item->variable, (int64_t)rows->parents.count, reader->at);
    return true;
}

/* Reads all of it, but for a counted repetition, whose rows are left in `span`. */
static bool begin_item(Reader *reader, const LayoutItem *item, Span *span)
{
    size_t chosen = 0;

    switch (item->kind) {
    case ITEM_LINE:
        return read_line(reader, item);
    case ITEM_OPEN_ROWS:
        return read_open_rows(reader, item);
    case ITEM_CHOICE:
        return find_word(reader, item->variable, item, &chosen) && read_items(reader, item);
    default:
        return open_rows(reader, item->scope, span);
    }
}

static bool read_items(Reader *reader, const LayoutItem *parent)
{
    FOR_EACH (item, &parent->items) {
        Span span = {0, 0};
        if (!begin_item(reader, item, &span))
            return false;
        for (int row = span.first; row < span.end; row++) {
            reader->evaluator.rows[item->scope] = row;
            if (!read_items(reader, item))
                return false;
        }
    }
    return true;
}

bool instance_read(Instance *instance, Str text, Reading *reading)
{
    const char *start = text.length ? text.data : "";
    Reader reader = {instance, instance->description, {.instance = instance}, start,
                     start,    start + text.length,   .reading = reading};
    bool follows = read_items(&reader, &instance->description->layout);

    if (follows && reader.at < reader.end) {
        reading->misfit = MISFIT_MORE_LINES;
        follows = refuse(&reader, "expected the end of the input");
    }
    evaluator_free(&reader.evaluator);
    return follows;
}
