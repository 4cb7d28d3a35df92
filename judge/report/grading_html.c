/* One page that needs nothing else. All results travel as JSON, and page/page.js puts them on the
 * page as text nodes, so none of a contestant's text is ever read as markup. */
#include "base/assets.h"
#include "grading/matrix.h"
#include "report/grading.h"
#include "report/route.h"

/* Inside a script element only "<" can do harm. */
static void write_value(FILE *out, json_t *value)
{
    AUTO(Json) taken = value;
    AUTO(Text) text = json_dumps(taken, JSON_COMPACT | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(12));
    AUTO(Text) safe = text_replace(text, "<", "\\u003c");

    fputs(safe, out);
}

static json_t *submission_json(const Grading *grading, const Submission *submission)
{
    json_t *object = grading_submission_json(grading, submission), *times = json_array();
    AUTO(Buf) verdicts = {0};

    for (size_t i = 0; i < grading->cases->cases.count; i++) {
        buf_push(&verdicts,
                 verdict_code(submission->outcomes[i].verdict)[0]); /* They all differ. */
        json_array_append_new(times, json_integer(submission->outcomes[i].cpu));
    }
    json_put(object, "verdicts", json_bytes(buf_view(&verdicts)));
    json_put(object, "cpu_us", times);
    json_put(object, "memory_kib",
             json_integer(submission_peak(submission, grading->cases->cases.count).memory_kib));
    if (submission->example.input) {
        AUTO(Trace) trace = {0};
        trace_parse(&trace, str(submission->example.trace));
        json_put(json_object_get(object, "example"), "trace", route_json(&trace));
    }
    return object;
}

static void write_data(FILE *out, const Grading *grading)
{
    json_t *header = grading_header_json(grading), *names = json_array();

    FOR_EACH (item, &grading->cases->cases)
        json_array_append_new(names, json_text(item->name));
    json_put(header, "cases", names);
    fputc('[', out);
    write_value(out, header);
    FOR_EACH (submission, grading->submissions) {
        fputs(",\n", out);
        write_value(out, submission_json(grading, submission));
    }
    fputc(']', out);
}

void grading_write_html(FILE *out, const Grading *grading)
{
    for (Str rest = asset("page.html"), line; str_split(&rest, '\n', &line);) {
        Str marker = str_trim(line);
        if (str_is(marker, "/* data */"))
            write_data(out, grading);
        else if (str_is(marker, "/* style */") || str_is(marker, "/* script */"))
            line = asset(str_is(marker, "/* style */") ? "page.css" : "page.js");
        fprintf(out, "%.*s\n", str_is(marker, "/* data */") ? 0 : (int)line.length, line.data);
    }
}
