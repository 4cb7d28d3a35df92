#include "report/finding.h"

#include "base/clock.h"
#include "report/cautions.h"
#include "report/evidence.h"
#include "report/insight.h"
#include "report/json.h"
#include "report/route.h"
#include "report/terminal.h"
#include "report/words.h"

enum { SHOWN_LINES = 45, BESIDE_WIDTH = 32 };

static const char UNDECIDED[] = "only a checker can tell whether that output is wrong; give "
                                "--checker FILE, or --compare tokens "
                                "if only one output is right";

static int64_t band_end(size_t band)
{
    return INT64_C(16) << 2 * band;
}

/* Only those that were run, unless a count was asked for: that takes in the repeats too. */
static void print_passed(const Problem *problem, const Finding *finding)
{
    const Evidence *evidence = &finding->stress.evidence;
    int64_t inputs = finding->count ? evidence->tally.tried : evidence->tally.ran;

    say(" in %s %s", GROUPED(inputs), noun_for(inputs, problem->noun));
    if (inputs > evidence->tally.ran)
        say(", %s of them different", GROUPED(evidence->different_inputs));
}

static void print_no_failure(const Problem *problem, const Finding *finding)
{
    const Evidence *evidence = &finding->stress.evidence;

    paint(STYLE_GREEN, "No failure");
    if (evidence->samples.are_all)
        say(" in %s sample%s (%.2f s)\n", GROUPED(evidence->samples.count),
            PLURAL(evidence->samples.count), to_seconds(evidence->time));
    else if (!finding->searched)
        say(": %s passes this input, so there is nothing to shrink\n",
            finding->programs.items[0].submission.path);
    else {
        print_passed(problem, finding);
        say(" (%.2f s, %s a second)\n", to_seconds(evidence->time),
            GROUPED(evidence->tally.ran * SECOND / (evidence->time + 1)));
    }
    if (finding->searched || !evidence->compared || evidence->sanitizer_trouble.length ||
        evidence->wanted_sanitized)
        evidence_print(evidence, &finding->oracle);
    say("\n");
    cautions_print_unread(problem, false);
}

static void print_headline(const Problem *problem, const Finding *finding)
{
    const Stress *stress = &finding->stress;
    const Evidence *evidence = &stress->evidence;
    Verdict verdict = evaluation_verdict(&stress->failure);

    if (stress_is_undefined(stress))
        paint(STYLE_RED, "Undefined behaviour");
    else if (finding_only_differs(finding))
        paint(STYLE_YELLOW, "A different output (which may be right too)");
    else
        paint(verdict_style(verdict), "%s", verdict_title(verdict));
    if (stress->failure.run.is_intermittent)
        say(" sometimes,");
    if (evidence->samples.are_all)
        say(" on %s", stress->original.maker);
    else if (finding->searched && evidence->tally.tried == 1)
        say(" at the first try (%.2f s)", to_seconds(evidence->time));
    else if (finding->searched && stress_is_undefined(stress)) {
        say(" but no wrong answer");
        print_passed(problem, finding);
        say(" (%.2f s)", to_seconds(evidence->time));
    } else if (finding->searched)
        say(" after %s %s (%.2f s)", GROUPED(evidence->tally.tried), problem->noun,
            to_seconds(evidence->time));
    if (finding->was_not_shrunk && evidence->samples.are_all)
        say(", which has %s", finding->size_after);
    else if (finding->was_not_shrunk)
        say(", on %s", finding->size_after);
    else if (!stress_is_shrunk(stress))
        say(", on %s that %s", finding->size_after,
            stress->effort.cut_short ? "there was no time to shrink" : "nothing smaller replaces");
    else if (!strcmp(finding->size_before, finding->size_after))
        say(", on %s, simplified%s", finding->size_after,
            stress->effort.cut_short ? " until time ran out" : "");
    else
        say(", shrunk from %s to %s%s", finding->size_before, finding->size_after,
            stress->effort.cut_short ? " before time ran out" : "");
    say("\n\n");
}

/* Why it is a finding. */
static void describe_failure(const Finding *finding, Buf *message)
{
    if (stress_is_undefined(&finding->stress))
        objection_describe(&finding->stress.failure.objection, &finding->source, message);
    else
        buf_append(message, buf_view(&finding->stress.failure.run.message));
}

/* A short verdict stands beside the last line of a small input. */
static void print_input(Str input, Str message)
{
    Str last = {0};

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

static void print_original(const Finding *finding)
{
    if (oracle_knows_validity(&finding->oracle) || !stress_is_shrunk(&finding->stress))
        return;
    paint(STYLE_DIM, "No validator has checked the shrunk input. Before shrinking it was:\n");
    say_block(STYLE_DIM, "    ", blob_view(&finding->stress.original.item.input), SHOWN_LINES / 3);
    say("\n");
}

static void print_failure(const Problem *problem, const Finding *finding)
{
    const Evaluation *failure = &finding->stress.failure;
    AUTO(Buf) message = {0};

    describe_failure(finding, &message);
    print_headline(problem, finding);
    print_input(blob_view(&failure->item.input), buf_view(&message));
    if (evaluation_verdict(failure) == VERDICT_WA &&
        needs_both_texts(problem->kind, problem_has(problem, ROLE_CHECKER),
                         blob_head(&failure->item.answer), blob_head(&failure->run.output))) {
        if (!finding->oracle.checks_alone) {
            paint(STYLE_DIM, "Expected:\n");
            say_block(STYLE_PLAIN, "    ", blob_head(&failure->item.answer), SHOWN_LINES / 3);
        }
        paint(STYLE_DIM, "Printed:\n");
        say_block(STYLE_PLAIN, "    ", blob_head(&failure->run.output), SHOWN_LINES / 3);
        say("\n");
    }
    if (!stress_is_undefined(&finding->stress) &&
        (finding->trace.rows.count || finding->trace.notes.count)) {
        paint(STYLE_DIM, "The right answer:\n\n");
        route_print(&finding->trace, "    ", false);
        say("\n");
    }
    print_original(finding);
    if (finding->stress.novelty)
        evidence_print_validity(finding->stress.novelty);
    cautions_print_unread(problem, true);
    if (finding->searched && stress_is_undefined(&finding->stress))
        evidence_print(&finding->stress.evidence, &finding->oracle);
    else if (finding->searched && !finding->is_slow)
        evidence_print_counts(&finding->stress.evidence, &finding->oracle);
    say_block(STYLE_PLAIN, "", str(finding->programs.items[0].feedback.explanation), 0);
    say_diagnosis("", &finding->programs.items[0].feedback.diagnosis, problem->noun);
    if (finding->saved)
        say("%s %s/%s.in%s\n", finding->was_stored_already ? "Already stored as" : "Saved as",
            problem->cases, finding->saved,
            finding->saved_original && stress_is_shrunk(&finding->stress)
                ? ": the input from before shrinking"
                : "");
}

static void print_reference_fault(const Finding *finding)
{
    Error fault;

    stress_require_reference(&finding->stress, &fault);
    paint(STYLE_RED, "The reference fails");
    say(" on this input:\n\n");
    say_block(STYLE_BOLD, "    ", blob_view(&finding->stress.failure.item.input), SHOWN_LINES);
    say("\n");
    print_original(finding);
    cautions_print_unread(finding->oracle.problem, true);
    terminal_error(fault.message);
}

void finding_print_text(const Problem *problem, const Finding *finding)
{
    const Assessment *graded = finding->programs.items;

    if (graded->result.verdict == VERDICT_CE) {
        paint(verdict_style(VERDICT_CE), "%s", verdict_title(VERDICT_CE));
        say(": %s\n", graded->submission.path);
        say_block(STYLE_PLAIN, "    ", str(graded->result.message), SHOWN_LINES);
        return;
    }
    if (stress_broke_reference(&finding->stress))
        print_reference_fault(finding);
    else if (finding->stress.found)
        print_failure(problem, finding);
    else if (!finding->is_slow)
        print_no_failure(problem, finding);
    if (finding->is_slow)
        slowest_print_text(problem, finding);
    if (finding->is_slow && !finding->stress.found && !stress_broke_reference(&finding->stress))
        cautions_print_unread(problem, true);
    insight_print_text(finding);
    if (finding_only_differs(finding))
        terminal_error(UNDECIDED);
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

static void store_failure(const Finding *finding, json_t *object)
{
    const Stress *stress = &finding->stress;
    AUTO(Text) origin = evaluation_origin(&stress->original);

    json_put(object, "input_bytes", json_integer((json_int_t)stress->failure.item.input.size));
    json_put(object, "original", json_excerpt(blob_view(&stress->original.item.input)));
    json_put(object, "sometimes", json_boolean(stress->failure.run.is_intermittent));
    json_put(object, "origin", json_text(origin));
    json_put(object, "novelty", json_text(stress->novelty));
    json_put(object, "validated", json_boolean(oracle_knows_validity(&finding->oracle)));
    json_put(object, "shrinking",
             json_pack("{sIsosb}", "runs", (json_int_t)stress->effort.runs, "seconds",
                       json_seconds(stress->effort.time), "cut_short", stress->effort.cut_short));
    json_put(object, "saved", json_text(finding->saved));
    json_put(object, "not_saved", json_text(finding->not_saved));
}

void finding_print_json(const Problem *problem, const Sandbox *sandbox, const Finding *finding,
                        const char *replay)
{
    const Stress *stress = &finding->stress;
    const Evaluation *failure = &stress->failure;
    const Assessment *graded = finding->programs.items;
    const ShrinkEffort effort = finding->searched ? (ShrinkEffort){0} : stress->effort;
    json_t *object = report_header_json(problem, sandbox);
    AUTO(Buf) message = {0};
    Error fault;

    if (!stress_require_reference(stress, &fault)) {
        terminal_error(fault.message);
        json_put(object, "error", json_text(fault.message));
        json_put(object, "status", json_integer(ERROR_JUDGE));
        json_put(object, "input", json_excerpt(blob_view(&failure->item.input)));
        json_print(object);
        return;
    }
    if (finding_only_differs(finding)) {
        terminal_error(UNDECIDED);
        json_put(object, "error", json_text(UNDECIDED));
        json_put(object, "status", json_integer(ERROR_USAGE));
    }
    json_put(object, "found", json_boolean(stress->found && !finding_only_differs(finding)));
    json_put(object, "cases", json_integer(stress->evidence.tally.tried + effort.runs));
    json_put(object, "seconds", json_seconds(stress->evidence.time + effort.time));
    json_put(object, "seed", finding->searched ? json_integer(finding->seed) : json_null());
    json_put(object, "verdict",
             json_text(finding_only_differs(finding) ? NULL
                       : stress->found               ? evaluation_code(failure)
                                                     : verdict_code(graded->result.verdict)));
    json_put(object, "input",
             stress->found ? json_excerpt(blob_view(&failure->item.input)) : json_null());
    json_put(object, "expected",
             stress->found && !failure->item.lacks_answer && !finding->oracle.checks_alone
                 ? json_excerpt(blob_view(&failure->item.answer))
                 : json_null());
    json_put(object, "output",
             stress->found && evaluation_verdict(failure)
                 ? json_excerpt(blob_view(&failure->run.output))
                 : json_null());
    feedback_store(&graded->feedback, object);
    describe_failure(finding, &message);
    json_put(object, "message",
             json_bytes(stress->found ? buf_view(&message) : str(graded->result.message)));
    if (stress->found)
        store_failure(finding, object);
    else if (finding->searched && !finding->is_slow)
        json_put(object, "sizes", sizes_json(&stress->evidence.tally));
    if (finding->oracle.roles)
        json_put(object, "evidence", evidence_json(&stress->evidence, &finding->oracle));
    insight_store(problem, finding, object);
    json_put(object, "replay", json_text(replay));
    json_print(object);
}
