#include "search/sanitizer.h"

#include "base/clock.h"

#include <limits.h>
#include <stdio.h>

static Str after(Str text, const char *marker)
{
    const char *found = text.length ? memmem(text.data, text.length, marker, strlen(marker)) : NULL;

    return found ? str_skip(text, (size_t)(found - text.data) + strlen(marker)) : (Str){0};
}

/* What the sanitizer calls the fault, without its addresses. */
static Str headline(Str report)
{
    Str rest = after(report, "runtime error: "), line = {0};

    if (str_split(&rest, '\n', &line))
        return str_contains(line, " 0x") && str_contains(line, "insufficient space")
                   ? str("an access is past the end of its object")
                   : line;
    rest = after(report, "ERROR: AddressSanitizer: ");
    str_token(&rest, &line);
    if (!str_is(line, "ABRT"))
        return line;
    if (str_contains(report, "Assertion '__n < this->size()' failed"))
        return str("an index is past the end of its container");
    return str("the program aborted");
}

/* The first FILE:LINE in the report that is in the submission's own source. */
static void find_place(const Source *source, Str report, Objection *objection)
{
    for (Str token; !objection->line && str_token(&report, &token);) {
        Str path, digits;
        int64_t number;
        if (!str_split(&token, ':', &path) || !str_split(&token, ':', &digits) ||
            !str_to_int(digits, &number))
            continue;
        AUTO(Text) named = str_copy(path);
        for (size_t i = 0; i < source->files.count; i++)
            if (!strcmp(path_name(named), path_name(source->files.items[i].name)) &&
                !text_starts_with(named, "/usr/") && number > 0 && number < INT_MAX) {
                objection->file = (int)i;
                objection->line = (int)number;
            }
    }
}

bool sanitizer_run(Instrumented *sanitized, const Case *item, int64_t time, Objection *objection,
                   Error *err)
{
    *objection = (Objection){.line = 0};
    if (!instrumented_run(sanitized, item, time ? time : 5 * sanitized->limits.time + 2 * SECOND,
                          err))
        return false;
    Str report = run_log(&sanitized->trial.runner.facts), fault = headline(report);
    if (run_exited_with(&sanitized->trial.runner.facts, 0))
        return true;
    /* Looking up the lines of a report can take longer than the program did. */
    if (time && fault.length && sanitized->trial.runner.facts.stop)
        return sanitizer_run(sanitized, item, 0, objection, err);
    if (str_contains(report, "Sanitizer") && !fault.length && !sanitized->trial.runner.facts.stop)
        return error_judge(err, "the sanitizers cannot run here:\n%.*s",
                           STR_ARGS(str_head(report, 400)));
    snprintf(objection->what, sizeof objection->what, "%.*s", STR_ARGS(fault));
    find_place(sanitized->source, fault.length ? report : fault, objection);
    return true;
}

const char *source_file_name(const Source *source, int file)
{
    return source->given_name && (size_t)file == source->main ? source->given_name
                                                              : source->files.items[file].name;
}

Str source_line(const Source *source, int file, int line)
{
    Str rest = buf_view(&source->files.items[file].text), text;

    while (str_split(&rest, '\n', &text))
        if (!--line)
            return str_trim(text);
    return str("");
}

void objection_describe(const Objection *objection, const Source *source, Buf *out)
{
    if (objection->line)
        buf_printf(out, "%s:%d: ", source_file_name(source, objection->file), objection->line);
    buf_append(out, str(objection->what));
    if (objection->line)
        buf_printf(out, "\n%5d | %.*s", objection->line,
                   STR_ARGS(str_head(source_line(source, objection->file, objection->line), 200)));
}
