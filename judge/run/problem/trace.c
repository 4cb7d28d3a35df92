#include "run/problem/trace.h"

static const char *extend(Trace *trace, const char *text, const char *joint, Str more)
{
    return arena_keep(&trace->arena,
                      text_format("%s%s%.*s", text ? text : "", text ? joint : "", STR_ARGS(more)));
}

static bool parse_row(Trace *trace, Str line)
{
    for (size_t i = 0; i < line.length; i++)
        if (line.data[i] < ' ' || line.data[i] > '~')
            return false;
    if (trace->rows.count && line.length != (size_t)trace->columns)
        return false;
    trace->columns = (int)line.length;
    PUSH(&trace->rows, extend(trace, NULL, "", line));
    return true;
}

static bool parse_line(Trace *trace, Str line)
{
    TraceStep *last = trace->steps.count ? &trace->steps.items[trace->steps.count - 1] : NULL;
    int64_t row, column;
    Str style;

    if (str_take_prefix(&line, "row "))
        return parse_row(trace, line);
    if (str_take_prefix(&line, "style ") && str_split(&line, ' ', &style)) {
        const char *name = extend(trace, NULL, "", style);
        for (size_t i = 0; i < line.length; i++)
            trace->styles[line.data[i] & 127] = name;
    } else if (str_take_prefix(&line, "step ")) {
        if (!str_next_int(&line, &row) || !str_next_int(&line, &column) || row < 0 || column < 0 ||
            row >= (int64_t)trace->rows.count || column >= trace->columns)
            return false;
        PUSH(&trace->steps, (TraceStep){(int)row, (int)column, NULL, NULL, NULL});
    } else if (last && str_take_prefix(&line, "event ")) {
        last->event = extend(trace, last->event, ", ", line);
    } else if (last && str_take_prefix(&line, "open ")) {
        last->opened = extend(trace, last->opened, "", line);
    } else if (last && str_take_prefix(&line, "close ")) {
        last->closed = extend(trace, last->closed, "", line);
    } else if (str_take_prefix(&line, "close ")) {
        trace->gates = extend(trace, trace->gates, "", line);
    } else {
        return false;
    }
    return true;
}

void trace_parse(Trace *trace, Str text)
{
    bool structured = str_take_prefix(&text, "trace 1\n");

    for (Str line; str_split(&text, '\n', &line);)
        if (!structured || str_take_prefix(&line, "note ") || !parse_line(trace, line))
            PUSH(&trace->notes, extend(trace, NULL, "", line));
}

void trace_free(Trace *trace)
{
    free(trace->rows.items);
    free(trace->steps.items);
    free(trace->notes.items);
    arena_free(&trace->arena);
}
