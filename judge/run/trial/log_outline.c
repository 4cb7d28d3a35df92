#include "run/trial/log_outline.h"

#include "run/toolchain/scan.h"

#include <regex.h>

/* The first that matches names the fault, with its first group. */
static const char *const FAULTS[] = {
    "AddressSanitizer: ([a-zA-Z-]+)",
    "runtime error: (signed integer overflow|division by zero|shift exponent|index|left shift)",
    "runtime error: ((member access within|load of|store to) null pointer)",
    "(stack smashing detected|double free|invalid pointer|corrupted [a-z -]+)",
    "instance of '(std::[a-z_]+)'",
    "^([a-zA-Z.]*(Error|Exception))(:|$| \\[)",
    "^Exception in thread .* ([a-zA-Z.]*(Error|Exception))(:|$)",
    "(Assertion) .* failed",
};

/* These may match text of a driver's. */
static const char *const FURTHER_FAULTS[] = {
    "instance of '([^']+)'",
    "^panic: runtime error: ([a-z ]*[a-z])",
    "^thread .* panicked at .*\n([a-z ]*[a-z])",
    "^Exception in thread \"[^\"]*\" ([A-Za-z0-9_.$]+)",
    "^  .*\n([A-Z_][A-Za-z0-9_.]*)(:|$)",
};

bool log_may_hold_secrets(const Program *program, Str log)
{
    AUTO(Strings) names = {0};
    bool is_named = false;

    strings_add_pieces(&names, str(program->teachers_files), '/');
    FOR_EACH (name, &names)
        is_named |= scan_has_word(log, *name);
    return program->has_driver || is_named;
}

static char *find_fault(const char *const *patterns, size_t count, const char *log)
{
    char *fault = NULL;

    for (size_t i = 0; i < count && !fault; i++) {
        regmatch_t parts[2];
        regex_t pattern;
        if (regcomp(&pattern, patterns[i], REG_EXTENDED | REG_NEWLINE) != 0)
            abort();
        if (regexec(&pattern, log, COUNT(parts), parts, 0) == 0)
            fault =
                str_copy((Str){log + parts[1].rm_so, (size_t)(parts[1].rm_eo - parts[1].rm_so)});
        regfree(&pattern);
    }
    return fault;
}

char *log_fault(Str log)
{
    if (!log.length)
        return NULL;
    AUTO(Text) text = text_without_nul(log);
    char *fault = find_fault(FAULTS, COUNT(FAULTS), text);

    return fault ? fault : find_fault(FURTHER_FAULTS, COUNT(FURTHER_FAULTS), text);
}

/* As FILE:LINE, or as Python writes it. */
static void find_places(const Program *program, Str log, Strings *places)
{
    enum { MOST_PLACES = 5 };
    AUTO(Strings) names = {0};

    strings_add_pieces(&names, str(program->authors_files), '/');
    for (Str line; places->count < MOST_PLACES && str_split(&log, '\n', &line);)
        FOR_EACH (name, &names) {
            const char *at = scan_find_word(line, *name);
            Str rest = at ? str_skip(line, (size_t)(at - line.data) + strlen(*name)) : str("");
            if (!(str_take_prefix(&rest, ":") || str_take_prefix(&rest, "\", line ")) ||
                !rest.length || !is_digit(rest.data[0]))
                continue;
            AUTO(Text) place = text_format("%s:%ld", *name, strtol(rest.data, NULL, 10));
            if (!strings_contain(places, place))
                strings_add(places, place);
        }
}

void log_outline(const Program *program, Str log, Buf *message)
{
    AUTO(Text) text = text_without_nul(log);
    AUTO(Text) fault = find_fault(FAULTS, COUNT(FAULTS), text);
    AUTO(Strings) places = {0};

    find_places(program, str(text), &places);
    AUTO(Text) all = strings_join(&places, ", ");
    AUTO(Text) worded = program_reword(program, all);
    if (fault)
        buf_printf(message, "\n%s%s", fault, strcmp(fault, "Assertion") ? "" : " failed");
    if (places.count)
        buf_printf(message, "%sat %s", fault ? ", " : "\n", worded);
}
