#include "base/error.h"

#include "base/text.h"

#include <errno.h>
#include <stdio.h>

static void record(Error *err, const char *format, va_list arguments, const char *cause)
{
    AUTO(Buf) message = {0};

    buf_vprintf(&message, format, arguments);
    if (cause)
        buf_printf(&message, ": %s", cause);
    snprintf(err->message, sizeof err->message, "%s", buf_text(&message));
}

void error_record(Error *err, ErrorKind kind, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    record(err, format, arguments, NULL);
    va_end(arguments);
    err->kind = kind;
    err->system_code = 0;
}

void error_record_system(Error *err, const char *format, ...)
{
    int number = errno;
    va_list arguments;

    va_start(arguments, format);
    record(err, format, arguments,
           number == EMFILE ? "Too many open files (raise `ulimit -n`)" : strerror(number));
    va_end(arguments);
    err->kind = ERROR_JUDGE;
    err->system_code = errno = number;
}

void error_record_context(Error *err, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    record(err, format, arguments, err->message);
    va_end(arguments);
}

void error_record_interrupt(Error *err)
{
    error_record(err, ERROR_JUDGE, "interrupted");
}
