#include "report/debugging.h"

#include "base/clock.h"
#include "report/cautions.h"
#include "report/evidence.h"
#include "report/json.h"
#include "report/terminal.h"
#include "report/words.h"
#include "search/debug/wording.h"
#include "search/engine/sanitizer.h"

enum { SHOWN_LINES = 20 };

static Style style_of_line(Str line)
{
    if (line.data[0] == '-')
        return STYLE_RED;
    if (line.data[0] == '+')
        return STYLE_GREEN;
    return line.data[0] == '@' ? STYLE_DIM : STYLE_BOLD;
}

static void print_fix(const Debugging *result)
{
    AUTO(Buf) fix = {0};

    debugging_describe_fix(result, &fix);
    if (!fix.length)
        say("No fix found in %.1f s%s.\n", to_seconds(result->time),
            result->no_fix.reason == NO_FIX_OUT_OF_TIME
                ? ", when time ran out; --time gives it longer"
                : "");
    for (Str rest = buf_view(&fix), line; str_split(&rest, '\n', &line);)
        paint(style_of_line(line), "%.*s\n", STR_ARGS(line));
}

/* What it has found, whichever way. */
typedef struct {
    const char *code, *title, *name;
    const Blob *input;
    const char *message;
} Shown;

static Shown shown_failure(const Debugging *result)
{
    const Witness *first = result->study.witnesses.items;
    const Evaluation *undefined = &result->stress.failure;

    if (witnesses_failures(&result->study.witnesses))
        return (Shown){verdict_code(first->outcome.verdict), verdict_title(first->outcome.verdict),
                       first->name, &first->item.input, buf_text(&first->message)};
    return (Shown){evaluation_code(undefined), "Undefined behaviour",
                   undefined->item.stem ? undefined->maker : NULL, &undefined->item.input,
                   undefined->objection.what};
}

void debugging_print_text(const Problem *problem, const Assessment *built, const Debugging *result)
{
    AUTO(Buf) causes = {0};

    if (built->result.verdict == VERDICT_CE) {
        paint(verdict_style(VERDICT_CE), "%s", verdict_title(VERDICT_CE));
        say(": %s\n", built->submission.path);
        say_block(STYLE_PLAIN, "    ", str(built->result.message), 2 * SHOWN_LINES);
        return;
    }
    if (!result->is_found) {
        paint(STYLE_GREEN, "No failure");
        say(" in %s stored case%s and %s fresh %s\n", GROUPED(result->stored),
            PLURAL(result->stored), GROUPED(result->searched),
            noun_for((int64_t)result->searched, problem->noun));
        evidence_print(&result->stress.evidence, &result->study.oracle);
        cautions_print_unread(problem, false);
        return;
    }
    Shown failure = shown_failure(result);
    paint(STYLE_RED, "%s", failure.title);
    say(" on %s:\n\n", failure.name ? failure.name : "this input");
    say_block(STYLE_BOLD, "    ", blob_head(failure.input), SHOWN_LINES);
    say("%s", failure.input->size ? "\n" : "");
    say_block(STYLE_PLAIN, "    ", str(failure.message), SHOWN_LINES);
    say("\n");
    cautions_print_unread(problem, true);
    debugging_describe_causes(result, true, &causes);
    say_block(STYLE_PLAIN, "", buf_view(&causes), 0);
    say("%s", causes.length ? "\n" : "");
    if (*result->no_fix.detail)
        say("%s.\n", result->no_fix.detail);
    else
        print_fix(result);
}

static json_t *place_json(const Debugging *result, int file, int line)
{
    return json_pack("{soso}", "file", json_text(source_file_name(&result->source, file)), "line",
                     line ? json_integer(line) : json_null());
}

static json_t *fix_json(const Debugging *result)
{
    const Fix *fix = &result->fix;
    json_t *edits = json_array();

    for (ChangedLine change = {0}; fix_next_change(&result->source, fix, &change);) {
        json_t *edit = place_json(result, change.file, change.line);
        json_put(edit, "before", json_bytes(change.before));
        json_put(edit, "after", json_bytes(change.after));
        json_array_append_new(edits, edit);
    }
    return json_pack(
        "{sosos{sIsI}}", "edits", edits, "source",
        result->source.files.count == 1 ? json_bytes(buf_view(&fix->source.files.items[0].text))
                                        : json_null(),
        "checked", "stored_cases", (json_int_t)fix->stored, "fresh_inputs", (json_int_t)fix->fresh);
}

void debugging_print_json(const Roles *roles, const Assessment *built, const Debugging *result)
{
    bool is_rejected = built->result.verdict == VERDICT_CE;
    const Shown failure = result->is_found
                              ? shown_failure(result)
                              : (Shown){verdict_code(is_rejected ? VERDICT_CE : VERDICT_AC),
                                        .message = built->result.message};
    json_t *object = report_header_json(roles->problem, &roles->host->sandbox),
           *suspects = json_array(), *causes = json_array();

    FOR_EACH (suspect, &result->suspects)
        json_array_append_new(suspects, place_json(result, suspect->file, suspect->line));
    FOR_EACH (cause, &result->study.causes) {
        json_t *item = place_json(result, cause->file, cause->line);
        json_put(item, "cause", json_text(cause->kind));
        json_put(item, "detail", json_text(*cause->detail ? cause->detail : NULL));
        json_array_append_new(causes, item);
    }
    json_put(object, "found", json_boolean(result->is_found || is_rejected));
    json_put(object, "verdict", json_text(failure.code));
    json_put(object, "case", json_text(failure.name));
    json_put(object, "input", failure.input ? json_excerpt(blob_view(failure.input)) : json_null());
    json_put(object, "message", json_text(failure.message));
    json_put(object, "note", json_text(*result->no_fix.detail ? result->no_fix.detail : NULL));
    if (!is_rejected)
        json_put(object, "evidence",
                 evidence_json(&result->stress.evidence, &result->study.oracle));
    json_put(object, "causes", causes);
    json_put(object, "suspects", suspects);
    json_put(object, "fix", result->fix.standing == FIX_PROVED ? fix_json(result) : json_null());
    json_put(object, "guess", result->fix.standing == FIX_GUESSED ? fix_json(result) : json_null());
    json_put(object, "out_of_time", json_boolean(result->no_fix.reason == NO_FIX_OUT_OF_TIME));
    json_put(object, "seconds", json_seconds(result->time));
    json_print(object);
}
