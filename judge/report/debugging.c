#include "report/debugging.h"

#include "base/clock.h"
#include "debug/wording.h"
#include "report/json.h"
#include "report/terminal.h"
#include "search/sanitizer.h"

enum { SHOWN_LINES = 20 };

static void print_fix(const Debugging *result)
{
    AUTO(Buf) fix = {0};

    debugging_describe_fix(result, &fix);
    if (!fix.length)
        say("No fix found in %.1f s%s.\n", to_seconds(result->time),
            result->is_out_of_time ? ", when time ran out; --time gives it longer" : "");
    for (Str rest = buf_view(&fix), line; str_split(&rest, '\n', &line);)
        paint(line.data[0] == '-'   ? STYLE_RED
              : line.data[0] == '+' ? STYLE_GREEN
              : line.data[0] == '@' ? STYLE_DIM
                                    : STYLE_BOLD,
              "%.*s\n", STR_ARGS(line));
}

void debugging_print_text(const Problem *problem, const Assessment *built, const Debugging *result)
{
    const Witness *failure = result->study.evidence.items;
    AUTO(Buf) causes = {0};

    if (built->result.verdict == VERDICT_CE) {
        paint(verdict_style(VERDICT_CE), "%s", verdict_title(VERDICT_CE));
        say(": %s\n", built->submission.path);
        say_block(STYLE_PLAIN, "    ", str(built->result.message), 2 * SHOWN_LINES);
        return;
    }
    if (!result->is_found) {
        size_t stored = result->study.cases ? result->study.cases->cases.count : 0;
        paint(STYLE_GREEN, "No failure");
        say(" in %s stored case%s and %s fresh %s\n", GROUPED(stored), PLURAL(stored),
            GROUPED(result->searched), problem->noun);
        return;
    }
    paint(verdict_style(failure->outcome.verdict), "%s", verdict_title(failure->outcome.verdict));
    say(" on %s:\n\n", failure->name ? failure->name : "this input");
    say_block(STYLE_BOLD, "    ", blob_head(&failure->item.input), SHOWN_LINES);
    say("%s", failure->item.input.size ? "\n" : "");
    say_block(STYLE_PLAIN, "    ", buf_view(&failure->message), SHOWN_LINES);
    say("\n");
    if (result->refusal) {
        say("%s.\n", result->refusal);
        return;
    }
    debugging_describe_causes(result, true, &causes);
    say_block(STYLE_PLAIN, "", buf_view(&causes), 0);
    say("\n");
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

    for (ChangedLine change = {0}; fix_next_change(result, &change);) {
        json_t *edit = place_json(result, fix->file, change.line);
        json_put(edit, "before", json_bytes(change.before));
        json_put(edit, "after", json_bytes(change.after));
        json_array_append_new(edits, edit);
    }
    return json_pack(
        "{sosos{sIsI}}", "edits", edits, "source",
        result->source.files.count == 1 ? json_bytes(buf_view(&fix->text)) : json_null(), "checked",
        "stored_cases", (json_int_t)fix->stored, "fresh_inputs", (json_int_t)fix->fresh);
}

void debugging_print_json(const Roles *roles, const Assessment *built, const Debugging *result)
{
    const Witness *failure = result->is_found ? result->study.evidence.items : NULL;
    bool is_rejected = built->result.verdict == VERDICT_CE;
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
    json_put(object, "found", json_boolean(failure || is_rejected));
    json_put(object, "verdict",
             json_text(verdict_code(failure       ? failure->outcome.verdict
                                    : is_rejected ? VERDICT_CE
                                                  : VERDICT_AC)));
    json_put(object, "case", json_text(failure ? failure->name : NULL));
    json_put(object, "input",
             failure ? json_excerpt(blob_view(&failure->item.input)) : json_null());
    json_put(object, "message",
             json_text(failure ? buf_text(&failure->message) : built->result.message));
    json_put(object, "note", json_text(failure ? result->refusal : NULL));
    json_put(object, "causes", causes);
    json_put(object, "suspects", suspects);
    json_put(object, "fix", result->fix.text.length ? fix_json(result) : json_null());
    json_put(object, "out_of_time", json_boolean(result->is_out_of_time));
    json_put(object, "seconds", json_seconds(result->time));
    json_print(object);
}
