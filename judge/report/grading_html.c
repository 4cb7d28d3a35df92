/* One page that needs nothing else. All results travel as JSON, and page/page.js puts them on the
 * page as text nodes, so none of a contestant's text is ever read as markup. */
#include "report/grading_html.h"

#include "base/assets.h"
#include "report/route.h"

#include <stdio.h>

/* Inside a script element only "<" can do harm. */
static void write_value(FILE *out, json_t *value)
{
    AUTO(Json) taken = value;
    AUTO(Text) text = json_dumps(taken, JSON_COMPACT | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(12));
    AUTO(Text) safe = text_replace(text, "<", "\\u003c");

    fputs(safe, out);
}

static json_t *submission_json(const Grading *grading, const Assessment *graded)
{
    json_t *object = assessment_store(graded, &grading->scheme, false), *times = json_array();
    AUTO(Buf) verdicts = {0};

    for (size_t i = 0; i < grading->scheme.cases.count; i++) {
        buf_push(&verdicts,
                 verdict_code(graded->result.outcomes[i].verdict)[0]); /* They all differ. */
        json_array_append_new(times, json_integer(graded->result.outcomes[i].cpu));
    }
    json_put(object, "verdicts", json_bytes(buf_view(&verdicts)));
    json_put(object, "cpu_us", times);
    assessment_store_details(graded, object);
    json_put(object, "memory_kib", json_integer(result_peak(&graded->result).memory_kib));
    if (graded->feedback.example.input) {
        AUTO(Trace) trace = {0};
        trace_parse(&trace, str(graded->feedback.example.trace));
        json_put(json_object_get(object, "example"), "trace", route_json(&trace));
    }
    return object;
}

static void write_data(FILE *out, const Grading *grading)
{
    json_t *header = grading_store_header(grading);

    json_put(header, "cases", json_texts(&grading->scheme.cases));
    json_put(header, "inputs", json_incref(grading->inputs));
    json_put(header, "extras", json_incref(grading->extras));
    json_put(header, "no_diagnosis", json_boolean(grading->skips_diagnosis));
    fputc('[', out);
    write_value(out, header);
    FOR_EACH (graded, &grading->assessments) {
        fputs(",\n", out);
        write_value(out, submission_json(grading, graded));
    }
    fputc(']', out);
}

void grading_write_html(FILE *out, const ClassResults *results)
{
    for (Str rest = asset("page.html"), line; str_split(&rest, '\n', &line);) {
        Str marker = str_trim(line);
        if (str_is(marker, "/* data */"))
            write_data(out, results->problems->items);
        else if (str_is(marker, "/* style */") || str_is(marker, "/* script */"))
            line = asset(str_is(marker, "/* style */") ? "page.css" : "page.js");
        fprintf(out, "%.*s\n", str_is(marker, "/* data */") ? 0 : (int)line.length, line.data);
    }
}
