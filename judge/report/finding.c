#include "report/finding.h"

#include "base/clock.h"
#include "report/insight.h"
#include "report/json.h"
#include "report/route.h"
#include "report/table.h"
#include "report/words.h"

enum { SHOWN_LINES = 45, BESIDE_WIDTH = 32 };

static int64_t band_end(size_t band)
{
    return INT64_C(16) << 2 * band;
}

static void print_tally(const Problem *problem, const Finding *finding)
{
    const Tally *tally = &finding->result.tally;
    AUTO(Table) table = {0};

    paint(STYLE_GREEN, "No failure");
    say(" in %s %s (%.2f s, %s a second)\n\n", GROUPED(tally->inputs), problem->noun,
        to_seconds(finding->result.time),
        GROUPED(tally->inputs * SECOND / (finding->result.time + 1)));
    table_head(&table, "rl", "Tried|Size");
    for (size_t band = 0; band < SIZE_BANDS; band++) {
        if (!tally->in_band[band])
            continue;
        int64_t most = band + 1 < SIZE_BANDS ? band_end(band) - 1 : INT64_MAX;
        table_add(&table, STYLE_PLAIN, "%s", GROUPED(tally->in_band[band]));
        table_add(&table, STYLE_PLAIN, "%s to %s bytes",
                  GROUPED(MAX(band ? band_end(band - 1) : 0, (int64_t)tally->smallest)),
                  GROUPED(MIN(most, (int64_t)tally->largest)));
    }
    table_print(&table);
    say("\n");
    if (tally->uncompared && problem_has(problem, ROLE_REFERENCE))
        say("The reference was too slow for %s of them, which were run only for crashes and "
            "limits.\n",
            GROUPED(tally->uncompared));
}

static void print_headline(const Problem *problem, const Finding *finding)
{
    const StressResult *result = &finding->result;
    Verdict verdict = result->failure.outcome.verdict;

    paint(verdict_style(verdict), "%s", verdict_title(verdict));
    if (finding->searched && result->tally.inputs == 1)
        say(" at the first try (%.2f s)", to_seconds(result->time));
    else if (finding->searched)
        say(" after %s %s (%.2f s)", GROUPED(result->tally.inputs), problem->noun,
            to_seconds(result->time));
    if (finding->is_slow && verdict != VERDICT_RE)
        say(", on %s", finding->size_after);
    else if (str_equal(buf_view(&finding->original), blob_view(&result->failure.item.input)))
        say(", on %s that %s", finding->size_after,
            finding->effort.cut_short ? "there was no time to shrink" : "nothing smaller replaces");
    else
        say(", shrunk from %s to %s%s", finding->size_before, finding->size_after,
            finding->effort.cut_short ? " before time ran out" : "");
    say("\n\n");
}

/* A short verdict stands beside the last line of a small input. */
static void print_input(const Attempt *failure)
{
    Str input = blob_view(&failure->item.input), message = buf_view(&failure->message), last = {0};

    for (Str rest = input; str_split(&rest, '\n', &last);)
        continue;
    if (input.length && input.length < 400 && last.length <= BESIDE_WIDTH && message.length < 60 &&
        !str_contains(message, "\n")) {
        say_block(STYLE_BOLD, "    ", str_head(input, (size_t)(last.data - input.data)), 0);
        paint(STYLE_BOLD, "    %.*s", STR_ARGS(last));
        say("        %.*s\n\n", STR_ARGS(message));
        return;
    }
    say_block(STYLE_BOLD, "    ", input, input.length > 16 * KIB ? SHOWN_LINES / 9 : SHOWN_LINES);
    say("\n");
    say_block(STYLE_PLAIN, "    ", message, SHOWN_LINES);
    say("\n");
}

static void print_original(const Problem *problem, const Finding *finding)
{
    if (problem_validates(problem) ||
        str_equal(buf_view(&finding->original), blob_view(&finding->result.failure.item.input)))
        return;
    paint(STYLE_DIM, "No validator has checked the shrunk input. Before shrinking it was:\n");
    say_block(STYLE_DIM, "    ", buf_view(&finding->original), SHOWN_LINES / 3);
    say("\n");
}

static void print_failure(const Problem *problem, const Finding *finding)
{
    const Attempt *failure = &finding->result.failure;

    print_headline(problem, finding);
    print_input(failure);
    if (failure->outcome.verdict == VERDICT_WA &&
        needs_both_texts(problem->kind, problem_has(problem, ROLE_CHECKER),
                         blob_head(&failure->item.answer), blob_head(&failure->output))) {
        paint(STYLE_DIM, "Expected:\n");
        say_block(STYLE_PLAIN, "    ", blob_head(&failure->item.answer), SHOWN_LINES / 3);
        paint(STYLE_DIM, "Printed:\n");
        say_block(STYLE_PLAIN, "    ", blob_head(&failure->output), SHOWN_LINES / 3);
        say("\n");
    }
    if (finding->trace.rows.count || finding->trace.notes.count) {
        paint(STYLE_DIM, "The right answer:\n\n");
        route_print(&finding->trace, "    ", false);
        say("\n");
    }
    print_original(problem, finding);
    say_block(STYLE_PLAIN, "", str(finding->programs.items[0].feedback.explanation), 0);
    say_diagnosis("", &finding->programs.items[0].feedback.diagnosis, problem->noun);
    if (finding->saved)
        say("%s %s/%s.in\n", finding->was_stored_already ? "Already stored as" : "Saved as",
            problem->cases, finding->saved);
}

static char *describe_reference_fault(const StressResult *result)
{
    return text_format("on the input from %s: %s", result->origin,
                       buf_text(&result->failure.message));
}

static void print_reference_fault(const Problem *problem, const Finding *finding)
{
    AUTO(Text) fault = describe_reference_fault(&finding->result);

    paint(STYLE_RED, "The reference fails");
    say(" on this input:\n\n");
    say_block(STYLE_BOLD, "    ", blob_view(&finding->result.failure.item.input), SHOWN_LINES);
    say("\n");
    print_original(problem, finding);
    terminal_error(fault);
}

void finding_print_text(const Problem *problem, const Finding *finding)
{
    const Assessment *graded = finding->programs.items;

    if (graded->result.verdict == VERDICT_CE) {
        paint(verdict_style(VERDICT_CE), "%s", verdict_title(VERDICT_CE));
        say(": %s\n", graded->submission.path);
        say_block(STYLE_PLAIN, "    ", str(graded->result.message), SHOWN_LINES);
    } else if (finding->result.reference_failed) {
        print_reference_fault(problem, finding);
    } else if (finding->result.found) {
        print_failure(problem, finding);
    } else if (finding->searched && !finding->is_slow) {
        print_tally(problem, finding);
    } else if (!finding->searched) {
        paint(STYLE_GREEN, "No failure");
        say(": %s is right on this input, so there is nothing to shrink\n",
            graded->submission.path);
    }
    if (finding->is_slow && finding->result.origin)
        slowest_print_text(problem, finding);
    insight_print_text(finding);
}

static json_t *sizes_json(const Tally *tally)
{
    json_t *bands = json_array();

    for (size_t band = 0; band < SIZE_BANDS; band++)
        if (tally->in_band[band])
            json_array_append_new(bands, json_pack("{sIsI}", "from_bytes",
                                                   (json_int_t)(band ? band_end(band - 1) : 0),
                                                   "inputs", (json_int_t)tally->in_band[band]));
    return json_pack("{sIsIso}", "smallest_bytes", (json_int_t)tally->smallest, "largest_bytes",
                     (json_int_t)tally->largest, "bands", bands);
}

void finding_print_json(const Problem *problem, const Sandbox *sandbox, const Finding *finding,
                        const char *replay)
{
    const StressResult *result = &finding->result;
    const Attempt *failure = &result->failure;
    const Assessment *graded = finding->programs.items;
    json_t *object = report_header_json(problem, sandbox);

    if (result->reference_failed) {
        AUTO(Text) fault = describe_reference_fault(result);
        terminal_error(fault);
        json_put(object, "error", json_text(fault));
        json_put(object, "status", json_integer(ERROR_JUDGE));
        json_put(object, "input", json_excerpt(blob_view(&failure->item.input)));
        json_print(object);
        return;
    }
    json_put(object, "found", json_boolean(result->found));
    json_put(object, "cases",
             json_integer(result->tally.inputs + (finding->searched ? 0 : finding->effort.runs)));
    json_put(object, "seconds",
             json_seconds(result->time + (finding->searched ? 0 : finding->effort.time)));
    json_put(object, "seed", finding->searched ? json_integer(finding->seed) : json_null());
    json_put(object, "verdict", json_text(verdict_code(graded->result.verdict)));
    json_put(object, "input",
             result->found ? json_excerpt(blob_view(&failure->item.input)) : json_null());
    json_put(object, "expected",
             result->found && !failure->item.lacks_answer
                 ? json_excerpt(blob_view(&failure->item.answer))
                 : json_null());
    json_put(object, "output",
             result->found ? json_excerpt(blob_view(&failure->output)) : json_null());
    feedback_store(&graded->feedback, object);
    json_put(object, "message",
             json_bytes(result->found ? buf_view(&failure->message) : str(graded->result.message)));
    if (result->found) {
        json_put(object, "input_bytes", json_integer((json_int_t)failure->item.input.size));
        json_put(object, "original", json_excerpt(buf_view(&finding->original)));
        json_put(object, "origin", json_text(result->origin));
        json_put(object, "validated", json_boolean(problem_validates(problem)));
        json_put(object, "shrinking",
                 json_pack("{sIsosb}", "runs", (json_int_t)finding->effort.runs, "seconds",
                           json_seconds(finding->effort.time), "cut_short",
                           finding->effort.cut_short));
        json_put(object, "saved", json_text(finding->saved));
    } else if (finding->searched && !finding->is_slow) {
        json_put(object, "sizes", sizes_json(&result->tally));
    }
    insight_store(problem, finding, object);
    json_put(object, "replay", json_text(replay));
    json_print(object);
}
