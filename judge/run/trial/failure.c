#include "run/trial/failure.h"

#include "base/unicode.h"
#include "run/toolchain/advice.h"
#include "run/trial/log_outline.h"
#include "workspace/config/values.h"

/* Python says what happened last, and most others first, so show both ends. */
static void add_log(const Runner *runner, Audience audience, Buf *message)
{
    enum { END_LINES = 5, LINE_BYTES = 200 };
    Str log = str_trim(run_log(&runner->facts)), line;
    AUTO(Buf) excerpt = {0};
    size_t count = 0;

    if (audience == FOR_AUTHOR && log_may_hold_secrets(runner->program, log)) {
        log_outline(runner->program, log, message);
        return;
    }
    for (Str rest = log; str_split(&rest, '\n', &line);)
        count++;
    for (size_t i = 0; str_split(&log, '\n', &line); i++) {
        AUTO(Text) copy = str_copy(line);
        AUTO(Text) worded = program_reword(runner->program, copy);
        if (i < END_LINES || i + END_LINES >= count)
            buf_printf(&excerpt, "\n%.*s", LINE_BYTES, worded);
        else if (i == END_LINES)
            buf_append(&excerpt, str("\n..."));
    }
    utf8_repair(message, buf_view(&excerpt));
}

/* A sanitizer may try to start a symbolizer. A runtime's own words tell on a host that does not. */
static bool tried_to_start_process(const Runner *runner)
{
    return (runner->facts.refused_processes &&
            !(runner->program->is_sanitized &&
              str_contains(run_log(&runner->facts), "Sanitizer"))) ||
           runner_logged(runner, &runner->program->language->starts_process);
}

static void add_causes(const Runner *runner, Buf *message)
{
    Str output = blob_head(&runner->output);

    if (tried_to_start_process(runner))
        buf_append(
            message,
            str("\nIt tries to start a process, which a program may not do. Threads are fine."));
    buf_append(message, str(advice_on_missing(runner->program->access, run_log(&runner->facts))));
    if (runner->left_file.length) {
        buf_append(message, str("\nIt wrote the file "));
        utf8_escape(message, buf_view(&runner->left_file), false);
        buf_append(message, str(", but only standard output is judged."));
    }
    if (str_skip_bom(output).length < output.length)
        buf_append(
            message,
            str("\nThe output starts with a byte order mark (EF BB BF); write UTF-8 without one."));
}

void failure_describe(const Runner *runner, Verdict verdict, Audience audience, Buf *message)
{
    const Limits *limits = &runner->limits;
    const RunFacts *facts = &runner->facts;
    AUTO(Text) limit = verdict == VERDICT_TLE
                           ? format_duration(limits->time)
                           : format_bytes(verdict == VERDICT_MLE ? limits->memory : limits->output);
    AUTO(Text) ending = run_describe_ending(facts);

    if (verdict == VERDICT_MLE) {
        buf_printf(message, "needed more than %s of memory", limit);
    } else if (verdict == VERDICT_OLE) {
        buf_printf(message, "wrote more than %s", limit);
    } else if (verdict == VERDICT_TLE && facts->stop != STOP_WALL) {
        buf_printf(message, "used more than %s of CPU time", limit);
    } else if (verdict == VERDICT_RE && run_lacked_a_process(facts) &&
               (facts->cpu > limits->time || facts->stop == STOP_WALL)) {
        buf_append(message, str("was refused a process, and then did not finish"));
        add_log(runner, audience, message);
    } else if (verdict != VERDICT_WA) {
        buf_append(message, str(ending));
        add_log(runner, audience, message);
    } else if (!runner->output.size) { /* A thread may have crashed. */
        add_log(runner, audience, message);
    }
    add_causes(runner, message);
}
