#include "search/debug/python_causes.h"

#include "base/assets.h"
#include "base/clock.h"
#include "search/switchboard/variant.h"

#define INSPECTOR "gauntlet-support/inspect_run.py"
#define WEIGHT_OF_LOST_DIGITS 0.5
#define WEIGHT_OF_TIME 0.3 /* A slow line is often right, and only reached too often. */
#define SAMPLED_TIME (700 * MILLISECOND)
enum { INSPECTED_SLOWDOWN = 10, MOST_LOSSES = 3, LEAST_SAMPLES = 10 };

/* A program can print any traceback, so only these names may reach a student. */
#define KNOWN_EXCEPTIONS                                                                         \
    STRINGS("AssertionError", "AttributeError", "EOFError", "FileNotFoundError", "ImportError",  \
            "IndexError", "KeyError", "MemoryError", "ModuleNotFoundError", "NameError",         \
            "NotImplementedError", "OSError", "OverflowError", "RuntimeError", "StopIteration",  \
            "SyntaxError", "TypeError", "UnboundLocalError", "UnicodeDecodeError", "ValueError", \
            "ZeroDivisionError")

/* From `  File "PATH", line NUMBER...`. False for any other line. */
static bool read_frame(const Source *source, const char *folder, Str line, SourcePlace *place)
{
    Str path;

    *place = (SourcePlace){0};
    if (!str_take_prefix(&line, "  File \"") || !str_split(&line, '"', &path) ||
        !str_take_prefix(&line, ", line "))
        return false;
    size_t digits = 0;
    while (digits < line.length && is_digit(line.data[digits]))
        digits++;
    if (str_take_prefix(&path, folder) && str_take_prefix(&path, "/"))
        *place = authors_place(source, path, str_head(line, digits));
    return true;
}

static Cause exception_cause(SourcePlace place, Str message)
{
    Str rest = message, first = {0};

    str_split(&rest, ':', &first);
    AUTO(Text) name = str_copy(first);
    AUTO(Text) kind =
        !strcmp(name, "RecursionError")
            ? text_copy("the recursion limit is reached")
            : text_format("%s is raised and not caught",
                          strings_contain(KNOWN_EXCEPTIONS, name) ? name : "an exception");
    return cause_of(CAUSE_OF_A_RUN, place, WEIGHT_OF_A_FAULT, kind, message);
}

/* The frames come outermost first, and the exception on the first line that is not indented. */
void python_causes_read_traceback(const Source *source, const char *folder, Str log, Buf *reply)
{
    SourcePlace stack[1 + MOST_CALLERS] = {0}, last[1 + MOST_CALLERS] = {0}, frame;
    Str message = {0};
    bool is_within = false;

    for (Str line; str_split(&log, '\n', &line);) {
        if (read_frame(source, folder, line, &frame)) {
            is_within = true;
            if (!frame.line || (frame.file == stack[0].file && frame.line == stack[0].line))
                continue;
            memmove(stack + 1, stack, MOST_CALLERS * sizeof *stack);
            stack[0] = frame;
        } else if (is_within && line.length && is_word_letter(line.data[0])) {
            message = line;
            memcpy(last, stack, sizeof last);
            memset(stack, 0, sizeof stack);
            is_within = false;
        }
    }
    if (message.length)
        cause_put_with_callers(reply, exception_cause(last[0], message), last + 1);
}

/* An exception in a thread leaves the exit status 0. */
static bool find_exception(const Study *study, const Witness *witness, Buf *reply, Error *err)
{
    const Problem *problem = study->roles->problem;
    AUTO(Runner) runner = {0};

    runner_init(&runner, study->roles->host, study->program, problem->limits);
    runner.limits.time = time_for_witness(study, witness, 2);
    if (!runner_run_case(&runner, problem, NULL, &witness->item, err))
        return false;
    if (!run_exited_with(&runner.facts, 0) ||
        runner_logged(&runner, STRINGS("Exception in thread")))
        python_causes_read_traceback(study->source, study->program->folder, run_log(&runner.facts),
                                     reply);
    return true;
}

/* The program with support/inspect_run.py around it. */
typedef struct {
    const Study *study;
    Variant variant;
    Runner runner;
} Inspector;

static void inspector_close(Inspector *inspector)
{
    runner_close(&inspector->runner);
    variant_free(&inspector->variant);
}
DEFINE_AUTO(Inspector, inspector_close)

static bool inspector_open(Inspector *inspector, Error *err)
{
    const Study *study = inspector->study;
    AUTO(Source) source = source_copy(study->source);

    source.is_watched = false;
    source.main = source.files.count;
    source_add_text(&source, INSPECTOR, asset("inspect_run.py"));
    if (!variant_build(&inspector->variant, study->roles->host, &source, &(Strings){0}, err))
        return false;
    if (!inspector->variant.program.folder)
        return error_judge(err, "%s", inspector->variant.program.complaint);
    runner_init(&inspector->runner, study->roles->host, &inspector->variant.program,
                study->roles->problem->limits);
    return true;
}

/* Its findings are then the runner's output. */
static bool inspect(Inspector *inspector, char *subject, const Witness *witness, int64_t time,
                    Error *err)
{
    const Source *source = inspector->study->source;

    if (!inspector->runner.program && !inspector_open(inspector, err))
        return false;
    inspector->runner.limits.time = time;
    inspector->runner.limits.output = 16 * MIB;
    return runner_run_case(&inspector->runner, inspector->study->roles->problem,
                           STRINGS(subject, source->files.items[source->main].name), &witness->item,
                           err);
}

/* Where the answer has fractions, losing digits is part of the task. */
static bool wants_fractions(const Witness *witness)
{
    AUTO(Text) answer = str_copy(str_head(blob_head(&witness->item.answer), 4 * KIB));

    return text_matches(answer, "[0-9]\\.[0-9]");
}

/* Each finding is a frame, and then a line with the operation. */
static bool find_lost_digits(Inspector *inspector, const Witness *witness, Buf *reply, Error *err)
{
    const Study *study = inspector->study;
    int losses = 0;
    SourcePlace place;

    if (!inspect(inspector, "digits", witness, time_for_witness(study, witness, INSPECTED_SLOWDOWN),
                 err))
        return false;
    for (Str rest = blob_view(&inspector->runner.output), line;
         losses < MOST_LOSSES && str_split(&rest, '\n', &line);)
        if (read_frame(study->source, inspector->variant.program.folder, line, &place) &&
            place.line && str_split(&rest, '\n', &line))
            cause_put(reply, cause_of(CAUSE_OF_A_RUN, place, WEIGHT_OF_LOST_DIGITS / ++losses,
                                      "an integer past 2^53 loses digits as a float", line));
    return true;
}

static int place_order(const void *a, const void *b)
{
    const SourcePlace *first = a, *second = b;

    return first->file != second->file ? first->file - second->file : first->line - second->line;
}

/* Each sample is a heading, and then the frames with the innermost first. The first third may still
 * be reading the input. */
static bool find_slow_line(Inspector *inspector, const Witness *witness, Buf *reply, Error *err)
{
    ARRAY(SourcePlace) samples = {0};
    bool wants_frame = false;
    SourcePlace place;

    if (!inspect(inspector, "time", witness, SAMPLED_TIME, err))
        return false;
    for (Str rest = blob_view(&inspector->runner.output), line; str_split(&rest, '\n', &line);) {
        wants_frame |=
            !read_frame(inspector->study->source, inspector->variant.program.folder, line, &place);
        if (wants_frame && place.line)
            PUSH(&samples, place);
        wants_frame &= !place.line;
    }
    size_t first = samples.count / 3, counted = samples.count - first, most = 0;
    if (counted >= LEAST_SAMPLES) {
        qsort(samples.items + first, counted, sizeof place, place_order);
        for (size_t i = first, start = first; i < samples.count; i++) {
            start = place_order(&samples.items[i], &samples.items[start]) ? i : start;
            if (i + 1 - start > most) {
                most = i + 1 - start;
                place = samples.items[i];
            }
        }
        AUTO(Text) share = text_format("%zu%% of it", 100 * most / counted);
        cause_put(reply, cause_of(CAUSE_OF_A_RUN, place, WEIGHT_OF_TIME,
                                  "this line takes the most time", str(share)));
    }
    free(samples.items);
    return true;
}

static bool examine_run(Inspector *inspector, const Witness *witness, Buf *reply, Error *err)
{
    if (witness->outcome.verdict == VERDICT_TLE)
        return find_slow_line(inspector, witness, reply, err);
    if (!find_exception(inspector->study, witness, reply, err))
        return false;
    return reply->length || wants_fractions(witness) ||
           find_lost_digits(inspector, witness, reply, err);
}

/* Only the first witness is worth the time that a slow one takes. */
static bool examine_runs(void *context, Buf *reply, Error *err)
{
    const Study *study = context;
    AUTO(Inspector) inspector = {.study = study};

    for (size_t i = 0; i < MIN(witnesses_failures(&study->witnesses), LOOKED_AT) && !reply->length;
         i++) {
        const Witness *witness = &study->witnesses.items[i];
        if ((!i || witness->outcome.cpu < SAMPLED_TIME / INSPECTED_SLOWDOWN) &&
            !examine_run(&inspector, witness, reply, err))
            return false;
    }
    return true;
}

Errand python_causes_errand(Study *study)
{
    return cause_errand(study, examine_runs);
}
