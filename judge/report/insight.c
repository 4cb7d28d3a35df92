#include "report/insight.h"

#include "base/clock.h"
#include "config/values.h"
#include "report/json.h"
#include "report/terminal.h"

#include <math.h>

static void print_unreached(const Finding *finding)
{
    enum { SHOWN = 12 };
    const LineMap *lines = &finding->unreached;

    if (finding->result.found || !finding->result.insight.places.count)
        return;
    say(lines->count ? "Lines that no input with coverage reached:\n"
                     : "Every line was reached.\n");
    for (const BlockLine *line = lines->items;
         lines->count && line < lines->items + MIN(lines->count, SHOWN); line++) {
        paint(STYLE_DIM, "    %s:%d: ", source_file_name(&finding->source, line->file), line->line);
        say("%.*s\n",
            STR_ARGS(str_head(source_line(&finding->source, line->file, line->line), 100)));
    }
    if (lines->count > SHOWN)
        say("    and %zu more, which --json lists\n", lines->count - SHOWN);
    say("\n");
}

void insight_print_text(const Finding *finding)
{
    enum { SHOWN_LINES = 8, SHOWN_BYTES = 400 };

    FOR_EACH (found, &finding->result.insight.undefined) {
        AUTO(Buf) text = {0};
        objection_describe(&found->objection, &finding->source, &text);
        paint(STYLE_YELLOW, "Undefined behaviour");
        say(", which another compiler may turn into a failure:\n");
        say_block(STYLE_PLAIN, "    ", buf_view(&text), 0);
        paint(STYLE_DIM, "  on %s:\n",
              found->input.length > SHOWN_BYTES ? "an input that starts" : "the input");
        say_block(STYLE_BOLD, "    ", str_head(buf_view(&found->input), SHOWN_BYTES), SHOWN_LINES);
        say("\n");
    }
    if (*finding->result.insight.sanitizer_trouble) {
        paint(STYLE_YELLOW, "Undefined behaviour was not looked for");
        say(": %s\n\n", finding->result.insight.sanitizer_trouble);
    }
    print_unreached(finding);
}

static double share_of_limit(const Problem *problem, const Finding *finding)
{
    return (double)finding->result.failure.outcome.cpu /
           (double)limits_for(problem->limits, finding->source.language).time;
}

void slowest_print_text(const Problem *problem, const Finding *finding)
{
    const StressResult *result = &finding->result;
    AUTO(Text) time = format_duration(result->failure.outcome.cpu);
    AUTO(Text) limit = format_duration(limits_for(problem->limits, finding->source.language).time);

    if (!result->found) {
        paint(STYLE_GREEN, "No time-out");
        say(" in %s %s (%.2f s)\n\n", GROUPED(result->tally.inputs), problem->noun,
            to_seconds(result->time));
    }
    if (!result->found)
        say("The slowest takes %s, %.0f%% of the limit of %s: %s bytes, from %s.\n", time,
            100 * share_of_limit(problem, finding), limit, GROUPED(result->failure.item.input.size),
            result->origin);
    else if (result->failure.outcome.verdict == VERDICT_TLE)
        say("It was stopped at the limit of %s (--time-limit): %s bytes, from %s.\n", limit,
            GROUPED(result->failure.item.input.size), result->origin);
    if (finding->growth)
        say("On that shape, the cost grows %s.\n", finding->growth);
}

void insight_store(const Problem *problem, const Finding *finding, json_t *object)
{
    json_t *undefined = json_array(), *unreached = json_array();

    FOR_EACH (found, &finding->result.insight.undefined)
        json_array_append_new(
            undefined,
            json_pack("{sosososo}", "file",
                      json_text(source_file_name(&finding->source, found->objection.file)), "line",
                      found->objection.line ? json_integer(found->objection.line) : json_null(),
                      "message", json_text(found->objection.what), "input",
                      json_excerpt(buf_view(&found->input))));
    FOR_EACH (line, &finding->unreached)
        json_array_append_new(unreached,
                              json_pack("{sosi}", "file",
                                        json_text(source_file_name(&finding->source, line->file)),
                                        "line", line->line));
    json_put(object, "undefined_behaviour", undefined);
    if (*finding->result.insight.sanitizer_trouble)
        json_put(object, "sanitizer_trouble", json_text(finding->result.insight.sanitizer_trouble));
    json_put(object, "unreached", unreached);
    json_put(object, "guided", json_integer(finding->result.tally.guided));
    json_put(object, "uncompared", json_integer(finding->result.tally.uncompared));
    if (!finding->is_slow || !finding->result.origin)
        return;
    json_put(object, "slowest_ms", json_milliseconds(finding->result.failure.outcome.cpu));
    json_put(object, "share_of_limit",
             json_real(round(1000 * share_of_limit(problem, finding)) / 1000));
    json_put(object, "growth", json_text(finding->growth));
    json_put(object, "input", json_excerpt(blob_view(&finding->result.failure.item.input)));
    json_put(object, "input_bytes",
             json_integer((json_int_t)finding->result.failure.item.input.size));
    json_put(object, "origin", json_text(finding->result.origin));
}
