/* The line formats in which a program describes an input to the judge: features and traces. */
#include "gauntlet/kit.h"

#include <stdarg.h>

void kit_feature(FILE *out, const char *name, long value)
{
    fprintf(out, "%s %ld\n", name, value);
}

void kit_feature_within(FILE *out, const char *name, long value, long low, long high)
{
    fprintf(out, "%s %ld %ld %ld\n", name, value, low, high);
}

void kit_trace_grid(FILE *out, KitGrid grid)
{
    fputs("trace 1\n", out);
    for (int row = 0; row < grid.rows; row++)
        fprintf(out, "row %.*s\n", grid.columns, &KIT_AT(grid, row, 0));
}

void kit_trace_style(FILE *out, const char *style, const char *letters)
{
    fprintf(out, "style %s %s\n", style, letters);
}

void kit_trace_step(FILE *out, int row, int column)
{
    fprintf(out, "step %d %d\n", row, column);
}

void kit_trace_open(FILE *out, char letter, bool open)
{
    fprintf(out, "%s %c\n", open ? "open" : "close", letter);
}

static void print_line(FILE *out, const char *keyword, const char *format, va_list arguments)
{
    fprintf(out, "%s ", keyword);
    vfprintf(out, format, arguments);
    fputc('\n', out);
}

void kit_trace_event(FILE *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line(out, "event", format, arguments);
    va_end(arguments);
}

void kit_trace_note(FILE *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line(out, "note", format, arguments);
    va_end(arguments);
}
