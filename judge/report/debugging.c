#include "report/debugging.h"

#include "grade/grading/exhibits.h"
#include "report/cautions.h"
#include "report/evidence.h"
#include "report/json.h"
#include "report/terminal.h"
#include "report/words.h"
#include "search/debug/wording.h"
#include "search/engine/sanitizer.h"

enum { SHOWN_LINES = 20 };

static const char *const NO_FIX_WORDS[] = {
    [NO_FIX_SOUGHT] = "not_sought",   [NO_FIX_NOT_PARSED] = "not_parsed",
    [NO_FIX_NOT_BUILT] = "not_built", [NO_FIX_OUT_OF_TIME] = "out_of_time",
    [NO_FIX_FOUND] = "not_found",
};

static const Debugging UNCOMPILED = {.no_fix = {NO_FIX_SOUGHT, "The program does not compile"}};

static Style style_of_line(Str line)
{
    switch (line.data[0]) {
    case '-':
        return STYLE_RED;
    case '+':
        return STYLE_GREEN;
    case '@':
        return STYLE_DIM;
    case ' ':
        return STYLE_PLAIN;
    default:
        return STYLE_BOLD;
    }
}

static void print_fix(const Debugging *result)
{
    AUTO(Buf) fix = {0};
    AUTO(Buf) no_fix = {0};

    debugging_describe_fix(result, &fix);
    for (Str rest = buf_view(&fix), line; str_split(&rest, '\n', &line);)
        paint(style_of_line(line), "%.*s\n", STR_ARGS(line));
    debugging_describe_no_fix(result, &no_fix);
    say_block(STYLE_PLAIN, "", buf_view(&no_fix), 0);
}

/* What it has found, whichever way. */
typedef struct {
    const char *code, *title, *name;
    const Case *item;
    const char *message;
} Shown;

static Shown shown_failure(const Debugging *result)
{
    const Witness *first = result->study.witnesses.items;
    const Evaluation *undefined = &result->stress.failure;

    if (witnesses_failures(&result->study.witnesses))
        return (Shown){verdict_code(first->outcome.verdict), verdict_title(first->outcome.verdict),
                       first->name, &first->item, buf_text(&first->message)};
    return (Shown){evaluation_code(undefined), "Undefined behaviour",
                   undefined->item.stem ? undefined->maker : NULL, &undefined->item,
                   undefined->objection.what};
}

void debugging_print_text(const Problem *problem, const Assessment *built, const Debugging *result)
{
    AUTO(Buf) extras = {0};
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
    exhibit_extras(&failure.item->extras, failure.item->input.size, &extras);
    say_block(STYLE_BOLD, "    ", buf_view(&extras), 2 * SHOWN_LINES);
    say_block(STYLE_BOLD, "    ", blob_head(&failure.item->input), SHOWN_LINES);
    say("%s", failure.item->input.size || extras.length ? "\n" : "");
    say_block(STYLE_PLAIN, "    ", str(failure.message), SHOWN_LINES);
    say("\n");
    cautions_print_unread(problem, true);
    debugging_describe_causes(result, true, &causes);
    say_block(STYLE_PLAIN, "", buf_view(&causes), 0);
    say("%s", causes.length ? "\n" : "");
    print_fix(result);
}

static json_t *place_json(const Debugging *result, int file, int line)
{
    return json_pack("{soso}", "file", json_text(source_file_name(&result->source, file)), "line",
                     line ? json_integer(line) : json_null());
}

static json_t *edits_json(const Debugging *result)
{
    const Source *source = &result->source;
    AUTO(Changes) changes = changes_between(source, &result->fix.source);
    json_t *edits = json_array();

    FOR_EACH (change, &changes) {
        json_t *edit = place_json(result, change->file, change->line);
        json_put(edit, "before", json_bytes(change_as_shown(source, change->before)));
        json_put(edit, "after", json_bytes(change_as_shown(source, change->after)));
        json_array_append_new(edits, edit);
    }
    return edits;
}

static json_t *fix_json(const Debugging *result)
{
    const Fix *fix = &result->fix;
    json_t *object = json_object(), *checked = json_object();

    json_put(checked, "stored_cases", json_integer((json_int_t)fix->stored));
    json_put(checked, "held_back", json_integer((json_int_t)fix->held_back));
    json_put(checked, "fresh_inputs", json_integer((json_int_t)fix->fresh));
    json_put(checked, "unanswered_at_limits", json_integer((json_int_t)fix->unanswered_at_limits));
    json_put(checked, "answered_at_limits", json_integer((json_int_t)fix->answered_at_limits));
    json_put(object, "edits", edits_json(result));
    json_put(object, "source",
             result->source.files.count == 1
                 ? json_bytes(buf_view(&fix->source.files.items[0].text))
                 : json_null());
    json_put(object, "checked", checked);
    json_put(object, "mistake", json_text(fix->mistake));
    json_put(object, "doubt",
             json_text(fix->standing == FIX_GUESSED && *fix->doubt ? fix->doubt : NULL));
    return object;
}

static json_t *no_fix_json(const Debugging *result)
{
    const NoFix *no_fix = &result->no_fix;
    AUTO(Buf) words = {0};

    debugging_describe_no_fix(result, &words);
    if (!words.length)
        return json_null();
    return json_pack("{sssosIsI}", "reason", NO_FIX_WORDS[no_fix->reason], "detail",
                     json_bytes(str_trim(buf_view(&words))), "tried", (json_int_t)no_fix->tried,
                     "untried", (json_int_t)no_fix->untried);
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
    json_put(object, "input",
             failure.item ? json_excerpt(blob_view(&failure.item->input)) : json_null());
    json_put(object, "arguments",
             failure.item ? json_texts(&failure.item->extras.arguments) : json_null());
    json_put(object, "message", json_text(failure.message));
    json_put(object, "note", json_text(*result->no_fix.detail ? result->no_fix.detail : NULL));
    if (!is_rejected)
        json_put(object, "evidence",
                 evidence_json(&result->stress.evidence, &result->study.oracle));
    json_put(object, "causes", causes);
    json_put(object, "suspects", suspects);
    json_put(object, "fix", result->fix.standing == FIX_PROVED ? fix_json(result) : json_null());
    json_put(object, "guess", result->fix.standing == FIX_GUESSED ? fix_json(result) : json_null());
    json_put(object, "no_fix", no_fix_json(is_rejected ? &UNCOMPILED : result));
    json_put(object, "out_of_time", json_boolean(result->no_fix.reason == NO_FIX_OUT_OF_TIME));
    json_put(object, "seconds", json_seconds(result->time));
    json_print(object);
}
