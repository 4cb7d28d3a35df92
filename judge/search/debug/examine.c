#include "search/debug/examine.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "base/wire.h"
#include "description/arithmetic.h"
#include "description/key_set.h"
#include "run/toolchain/line_map.h"
#include "search/debug/output_causes.h"
#include "search/engine/instrumented.h"
#include "search/engine/sanitizer.h"
#include "search/switchboard/variant.h"

#include <limits.h>
#include <stdio.h>

/* Failing witnesses that the slower builds run. */
enum { LOOKED_AT = 3, MOST_WARNINGS = 4 };

static int64_t time_for(const Study *study, const Witness *witness, int slowdown)
{
    return witness->outcome.verdict == VERDICT_TLE
               ? 200 * MILLISECOND
               : MIN(slowdown * witness->outcome.cpu + 200 * MILLISECOND,
                     MAX(budget_left(study->budget), SECOND));
}

static Cause cause_of(int file, int line, double weight, const char *kind, Str detail)
{
    Cause cause = {file, line, .weight = weight};

    snprintf(cause.kind, sizeof cause.kind, "%s", kind);
    snprintf(cause.detail, sizeof cause.detail, "%.*s", STR_ARGS(detail));
    return cause;
}

static void put_cause(Buf *reply, CauseClass class, Cause cause)
{
    cause.class = class;
    WIRE_PUT(reply, cause);
}

/* Its kind is its words without the numbers, which may be those of a secret input. */
Cause objection_cause(const Objection *objection)
{
    AUTO(Buf) kind = {0};

    for (Str rest = {objection->what, strcspn(objection->what, ":")}, word;
         str_token(&rest, &word);)
        if (!is_digit(word.data[word.data[0] == '-' && word.length > 1]))
            buf_printf(&kind, "%s%.*s", kind.length ? " " : "", STR_ARGS(word));
    return cause_of(objection->file, objection->line, 0.6, buf_text(&kind),
                    str(str_is(buf_view(&kind), objection->what) ? "" : objection->what));
}

static bool sanitize(void *context, Buf *reply, Error *err)
{
    Study *study = context;
    AUTO(Instrumented) sanitized = instrumented_of(study->roles, study->source, BUILD_SANITIZED,
                                                   study->roles->problem->limits);
    Objection objection = {.line = 0};

    for (size_t i = 0; i < MIN(witnesses_failures(&study->witnesses), LOOKED_AT) &&
                       !*objection.what && instrumented_open(&sanitized);
         i++)
        if (!sanitizer_run(&sanitized, &study->witnesses.items[i].item,
                           time_for(study, &study->witnesses.items[i], 20), &objection, err))
            return false;
    if (*objection.what)
        put_cause(reply, CAUSE_OF_A_RUN, objection_cause(&objection));
    return !sanitized.refusal || error_judge(err, "%s", sanitized.refusal);
}

static bool build_with(Study *study, const Strings *flags, Variant *variant, Error *err)
{
    return variant_build(variant, study->roles->host, study->source, flags, err);
}

/* Only those that can change what a program does. */
static bool warn(void *context, Buf *reply, Error *err)
{
    Study *study = context;
    static const char *const harmful[] = {"uninitialized]",
                                          "-Wformat=",
                                          "-Wformat]",
                                          "-Wformat-extra-args",
                                          "-Wreturn-type",
                                          "-Wempty-body",
                                          "-Wmisleading-indentation",
                                          "-Warray-bounds",
                                          "-Wsequence-point",
                                          "-Wunused-value",
                                          "-Woverflow",
                                          "-Wdiv-by-zero",
                                          "-Wint-conversion",
                                          "-Wimplicit-fallthrough",
                                          "-Wbool-compare",
                                          "-Wtautological",
                                          "-Wabsolute-value",
                                          "-Wmultichar",
                                          "-Waddress",
                                          "-Waggressive-loop",
                                          "used as truth value",
                                          "mathematical meaning",
                                          "comparison in operand",
                                          "-Wreturn-local-addr"};
    AUTO(Variant) variant = {0};
    int64_t number;

    if (!build_with(study, STRINGS("-Wall", "-Wextra", "-Wno-error", "-c"), &variant, err))
        return false;
    for (Str rest = buf_view(&variant.log), line, path, digits; str_split(&rest, '\n', &line);) {
        const char *text =
            line.length ? memmem(line.data, line.length, "warning: ", strlen("warning: ")) : NULL;
        Str message =
            text ? str_skip(line, (size_t)(text - line.data) + strlen("warning: ")) : (Str){0};
        bool is_harmful = false;
        for (size_t i = 0; i < COUNT(harmful); i++)
            is_harmful |= str_contains(message, harmful[i]);
        if (!is_harmful || !str_split(&line, ':', &path) || !str_split(&line, ':', &digits) ||
            !str_to_int(digits, &number))
            continue;
        AUTO(Text) written = str_copy(path);
        AUTO(Text) name = path_simplify(written);
        for (size_t file = 0; file < study->source->files.count; file++)
            if (str_is(str(name), study->source->files.items[file].name) && number < INT_MAX &&
                !study->source->files.items[file].is_teachers)
                put_cause(reply, CAUSE_WARNING,
                          cause_of((int)file, (int)number,
                                   str_contains(message, "may be used") ? 0.15 : 0.5,
                                   "the compiler warns", message));
    }
    return true;
}

/* Without optimisation, which would choose values of its own. */
static bool vary_memory(void *context, Buf *reply, Error *err)
{
    Study *study = context;
    static char *const fills[] = {"-ftrivial-auto-var-init=zero",
                                  "-ftrivial-auto-var-init=pattern"};
    const Witness *witness = study->witnesses.items;
    Outcome outcomes[COUNT(fills)], again;

    for (size_t i = 0; i < COUNT(fills); i++) {
        AUTO(Variant) variant = {0};
        AUTO(Trial) trial = {0};
        if (!build_with(
                study, STRINGS(fills[i], study->source->language->precompile ? "-Og" : "-O0", "-w"),
                &variant, err))
            return false;
        if (!variant.program.folder)
            return true;
        trial_init(&trial, study->roles, &variant.program, study->roles->problem->limits);
        trial.runner.limits.time = time_for(study, witness, 10);
        if (!trial_run(&trial, &witness->item, &outcomes[i], err) ||
            !trial_run(&trial, &witness->item, &again, err))
            return false;
        /* Then something else varies, such as addresses or the clock. */
        if (!outcomes_alike(&outcomes[i], &again))
            return true;
    }
    if (!outcomes_alike(&outcomes[0], &outcomes[1]))
        put_cause(
            reply, CAUSE_OF_A_RUN,
            cause_of(0, 0, 0, "the result depends on a variable that has no value yet", str("")));
    return true;
}

static void take_causes(void *context, Str reply)
{
    Study *study = context;

    for (Cause cause; reply.length;) {
        WIRE_GET(&reply, cause);
        PUSH(&study->causes, cause);
    }
}

void examine_plan(Study *study, Errands *errands)
{
    PUSH(errands, (Errand){sanitize, take_causes, study, "some causes may be missed"});
    PUSH(errands, (Errand){warn, take_causes, study, "some causes may be missed"});
}

bool examine_further(Study *study, Error *err)
{
    Errands errands = {&(Errand){vary_memory, take_causes, study, "some causes may be missed"}, 1,
                       1};

    return errands_run(study->roles, &errands, "Examining", err);
}

static int cause_order(const void *a, const void *b)
{
    const Cause *first = a, *second = b;

    return first->weight != second->weight
               ? (first->weight < second->weight) - (first->weight > second->weight)
           : first->line != second->line ? first->line - second->line
                                         : strcmp(first->kind, second->kind);
}

static void find_leak(Study *study)
{
    FOR_EACH (witness, &study->witnesses) {
        Cause cause = {.kind = "memory is allocated and never freed", .weight = 0.6};
        Str place = str(witness->offence.leak_place);
        if (!witness->offence.is_leak)
            continue;
        for (int file = 0; file < (int)study->source->files.count; file++) {
            Str rest = place;
            int64_t line;
            if (str_take_prefix(&rest, path_name(source_file_name(study->source, file))) &&
                str_take_prefix(&rest, ":") && str_next_int(&rest, &line)) {
                cause.file = file;
                cause.line = (int)line;
            }
        }
        PUSH(&study->causes, cause);
        return;
    }
}

void examine_conclude(Study *study)
{
    size_t kept = 0, warnings = 0;

    output_causes_find(study);
    find_leak(study);
    SORT(&study->causes, cause_order);
    FOR_EACH (cause, &study->causes) {
        LineFacts *line = study_line(study, cause->file, cause->line);
        /* A warning bears on the failure only if a failing run comes by. */
        if (cause->class == CAUSE_WARNING &&
            ((line->has_code && !line->failing) || warnings++ >= MOST_WARNINGS))
            continue;
        line->cause = MAX(line->cause, cause->weight);
        study->causes.items[kept++] = *cause;
    }
    study->causes.count = kept;
    /* The compiler's warning is what knows the variable's line. */
    FOR_EACH (cause, &study->causes)
        FOR_EACH (other, &study->causes)
            if (!cause->line && other->line &&
                (strstr(other->detail, "uninitialized") ||
                 (other->weight > 0.5 && cause->class == CAUSE_OPTIMISATION))) {
                cause->file = other->file;
                cause->line = other->line;
            }
}
