#include "search/engine/sanitizer.h"

#include "base/clock.h"

#include <limits.h>
#include <stdio.h>

#define NAMING_TIME (10 * SECOND)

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
    return str(OBJECTION_ABORTED);
}

/* What the program itself wrote before may name lines too. */
static Str from_headline(Str log)
{
    Str rest = after(log, "runtime error: ");

    rest = rest.data ? rest : after(log, "ERROR: AddressSanitizer: ");
    const char *line_end = rest.data ? memrchr(log.data, '\n', log.length - rest.length) : NULL;
    return line_end ? str_skip(log, (size_t)(line_end - log.data)) : log;
}

/* The line is 0 unless the token is a FILE:LINE in the submission's own source. */
static SourcePlace read_place(const Source *source, Str token)
{
    SourcePlace place = {0};
    Str path, digits;
    int64_t number;

    if (!str_split(&token, ':', &path) || !str_split(&token, ':', &digits) ||
        !str_to_int(digits, &number))
        return place;
    AUTO(Text) named = str_copy(path);
    for (size_t i = 0; i < source->files.count; i++)
        if (!strcmp(path_name(named), path_name(source->files.items[i].name)) &&
            !text_starts_with(named, "/usr/") && number > 0 && number < INT_MAX)
            place = (SourcePlace){(int)i, (int)number};
    return place;
}

/* A second stack, such as where the memory was allocated, has no callers of the fault. */
static void find_places(const Source *source, Str report, KnownStack *known)
{
    size_t count = 0;
    int stacks = 0;

    for (Str token; count < COUNT(known->places) && str_token(&report, &token);) {
        stacks += str_is(token, "#0");
        if (count && stacks > 1)
            return;
        SourcePlace place = read_place(source, token);
        bool is_new = place.line;
        for (size_t i = 0; i < count; i++)
            is_new &= place.file != known->places[i].file || place.line != known->places[i].line;
        if (is_new)
            known->places[count++] = place;
    }
}

static void take_places(Objection *objection, const KnownStack *known)
{
    objection->file = known->places[0].file;
    objection->line = known->places[0].line;
    memcpy(objection->callers, known->places + 1, sizeof objection->callers);
}

/* Of its first frames, each of which is "(FILE+OFFSET)". */
static uint64_t stack_hash(Str report)
{
    enum { FRAMES = 16 };
    Hash hash = hash_start();
    Str token;

    for (int frames = 0; frames < FRAMES && str_token(&report, &token);)
        if (token.data[0] == '(' && str_contains(token, "+0x")) {
            hash_field(&hash, token);
            frames++;
        }
    Digest digest = hash_finish(&hash);
    return digest_number(&digest);
}

/* Naming a report's lines takes a hundred times as long as a small run. So it is done once for each
 * stack, in a run of its own. */
static bool place_report(Instrumented *sanitized, const Case *item, Objection *objection,
                         Error *err)
{
    const Runner *first = &sanitized->trial.runner;
    uint64_t stack = stack_hash(from_headline(run_log(&first->facts)));
    AUTO(Runner) runner = {0};

    FOR_EACH (known, &sanitized->stacks)
        if (known->stack == stack) {
            take_places(objection, known);
            return true;
        }
    runner_init(&runner, first->host, first->program, first->limits);
    runner.limits.time = 2 * first->facts.cpu + NAMING_TIME;
    runner.names_lines = true;
    if (!runner_run_case(&runner, sanitized->roles->problem, NULL, item, err))
        return false;
    KnownStack found = {.stack = stack};
    find_places(sanitized->source, from_headline(run_log(&runner.facts)), &found);
    take_places(objection, &found);
    PUSH(&sanitized->stacks, found);
    return true;
}

bool sanitizer_run(Instrumented *sanitized, const Case *item, int64_t time, Objection *objection,
                   Error *err)
{
    const RunFacts *facts = &sanitized->trial.runner.facts;

    *objection = (Objection){.line = 0};
    if (!instrumented_run(sanitized, item, time, err))
        return false;
    Str report = run_log(facts), fault = headline(report);
    if (run_exited_with(facts, 0))
        return true;
    if (str_contains(report, "Sanitizer") && !fault.length && !facts->stop)
        return error_judge(err, "the sanitizers cannot run here:\n%.*s",
                           STR_ARGS(str_head(report, 400)));
    if (!fault.length)
        return true;
    snprintf(objection->what, sizeof objection->what, "%.*s", STR_ARGS(fault));
    return place_report(sanitized, item, objection, err);
}

bool objection_is_authors(const Objection *objection, const Source *source)
{
    return objection->line && !source->files.items[objection->file].is_teachers &&
           !strings_contain(STRINGS("stack-overflow", "out", "allocator", "requested"),
                            objection->what);
}

const char *source_file_name(const Source *source, int file)
{
    const SourceFile *named = &source->files.items[file];

    if (source->given_name && (size_t)file == source->main)
        return source->given_name;
    return named->shown_name ? named->shown_name : named->name;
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
