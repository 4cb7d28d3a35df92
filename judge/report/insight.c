#include "report/insight.h"

#include "base/clock.h"
#include "report/evidence.h"
#include "report/json.h"
#include "report/terminal.h"
#include "report/words.h"
#include "workspace/config/values.h"

#include <math.h>

static void print_unreached(const Finding *finding)
{
    enum { SHOWN = 12 };
    const LineMap *lines = &finding->unreached;

    if (!finding->knows_unreached)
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

    /* The first may be the finding itself. */
    for (size_t i = stress_is_undefined(&finding->stress); i < finding->stress.undefined.count;
         i++) {
        const Evaluation *found = &finding->stress.undefined.items[i];
        AUTO(Buf) text = {0};
        objection_describe(&found->objection, &finding->source, &text);
        paint(STYLE_YELLOW, "Undefined behaviour");
        say(" as well:\n");
        say_block(STYLE_PLAIN, "    ", buf_view(&text), 0);
        paint(STYLE_DIM, "  on %s:\n",
              found->item.input.size > SHOWN_BYTES ? "an input that starts" : "the input");
        say_block(STYLE_BOLD, "    ", str_head(blob_head(&found->item.input), SHOWN_BYTES),
                  SHOWN_LINES);
        say("\n");
    }
    print_unreached(finding);
}

static double share_of_limit(const Problem *problem, const Finding *finding)
{
    return (double)finding->stress.failure.run.outcome.cpu /
           (double)limits_for(problem->limits, finding->source.language).time;
}

void slowest_print_text(const Problem *problem, const Finding *finding)
{
    const Stress *result = &finding->stress;
    AUTO(Text) origin = evaluation_origin(&result->failure);
    AUTO(Text) time = format_duration(result->failure.run.outcome.cpu);
    AUTO(Text) limit = format_duration(limits_for(problem->limits, finding->source.language).time);

    if (!result->found) {
        paint(STYLE_GREEN, "No time-out");
        say(" in %s %s (%.2f s)\n", GROUPED(result->evidence.tally.tried),
            noun_for(result->evidence.tally.tried, problem->noun),
            to_seconds(result->evidence.time));
        evidence_print(&result->evidence, &finding->oracle);
    }
    if (!result->found)
        say("\nThe slowest takes %s, %.0f%% of the limit of %s: %s bytes, from %s.\n", time,
            100 * share_of_limit(problem, finding), limit, GROUPED(result->failure.item.input.size),
            origin);
    else if (result->failure.run.outcome.verdict == VERDICT_TLE)
        say("It was stopped at the limit of %s (--time-limit): %s bytes, from %s.\n", limit,
            GROUPED(result->failure.item.input.size), origin);
    if (finding->growth)
        say("On that shape, the cost grows %s.\n", finding->growth);
}

void insight_store(const Problem *problem, const Finding *finding, json_t *object)
{
    json_t *undefined = json_array(), *unreached = json_array();

    FOR_EACH (found, &finding->stress.undefined)
        json_array_append_new(
            undefined,
            json_pack("{sosososo}", "file",
                      json_text(source_file_name(&finding->source, found->objection.file)), "line",
                      found->objection.line ? json_integer(found->objection.line) : json_null(),
                      "message", json_text(found->objection.what), "input",
                      json_excerpt(blob_view(&found->item.input))));
    FOR_EACH (line, &finding->unreached)
        json_array_append_new(unreached,
                              json_pack("{sosi}", "file",
                                        json_text(source_file_name(&finding->source, line->file)),
                                        "line", line->line));
    json_put(object, "undefined_behaviour", undefined);
    if (finding->stress.evidence.sanitizer_trouble.length)
        json_put(object, "sanitizer_trouble",
                 json_bytes(buf_view(&finding->stress.evidence.sanitizer_trouble)));
    json_put(object, "unreached", unreached);
    json_put(object, "guided",
             json_integer(finding->stress.evidence.tally.guided -
                          finding->stress.evidence.tally.counted));
    json_put(object, "uncompared", json_integer(finding->stress.evidence.tally.uncompared));
    if (!finding->is_slow || !finding->stress.failure.standing)
        return;
    json_put(object, "slowest_ms", json_milliseconds(finding->stress.failure.run.outcome.cpu));
    json_put(object, "share_of_limit",
             json_real(round(1000 * share_of_limit(problem, finding)) / 1000));
    json_put(object, "growth", json_text(finding->growth));
    json_put(object, "input", json_excerpt(blob_view(&finding->stress.failure.item.input)));
    json_put(object, "input_bytes",
             json_integer((json_int_t)finding->stress.failure.item.input.size));
    AUTO(Text) origin = evaluation_origin(&finding->stress.original);
    json_put(object, "origin", json_text(origin));
}
