#include "run/toolchain/support/checktestdata/ending.h"

#include <stdio.h>

enum { INVALID_STATUS = 1, FAULTY_STATUS = 2 };

int script_line;

void script_is_faulty(const char *format, ...)
{
    va_list arguments;

    fprintf(stderr, "error in line %d of the script: ", script_line);
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    exit(FAULTY_STATUS);
}

void input_is_invalid(Str input, size_t at, const char *format, ...)
{
    size_t line = 1, line_start = 0;
    va_list arguments;

    for (size_t i = 0; i < at; i++)
        if (input.data[i] == '\n') {
            line++;
            line_start = i + 1;
        }
    fprintf(stderr, "%zu:%zu: ", line, at - line_start + 1);
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fprintf(stderr, " (line %d of the script)\n", script_line);
    exit(INVALID_STATUS);
}
