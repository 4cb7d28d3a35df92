#include "report/json.h"

#include "grade/results/result.h"
#include "report/cautions.h"
#include "report/terminal.h"

/* ASCII alone, because C1 controls are valid UTF-8 and a terminal may act on them. */
enum { FLAGS = JSON_ENSURE_ASCII | JSON_ENCODE_ANY | JSON_REAL_PRECISION(12) };

json_t *report_header_json(const Problem *problem, const Sandbox *sandbox)
{
    json_t *result = json_pack("{si}", "format", RESULT_FORMAT);
    AUTO(Strings) layers = sandbox ? sandbox_layers(sandbox) : (Strings){0};

    if (problem)
        json_put(result, "problem", json_text(problem->name));
    if (sandbox)
        json_put(result, "sandbox", json_texts(&layers));
    if (problem)
        cautions_store(problem, result);
    return result;
}

static void write_value(FILE *out, json_t *value, int flags)
{
    AUTO(Json) taken = value;
    AUTO(Text) text = json_dumps(taken, (size_t)(FLAGS | flags));

    fputs(text, out);
}

void json_print(json_t *value)
{
    terminal_settle();
    write_value(stdout, value, 0);
    putchar('\n');
}

void json_print_problems(const Sandbox *sandbox, bool ok, json_t *reports)
{
    json_t *result = report_header_json(NULL, sandbox);

    json_put(result, "ok", json_boolean(ok));
    json_put(result, "problems", json_incref(reports));
    json_print(result);
}

json_t *json_excerpt(Str text)
{
    return json_bytes(str_head(text, MIB));
}

void json_open(JsonStream *stream, json_t *object, const char *key)
{
    fprintf(stream->out, "%s{", stream->has_items ? ",\n" : stream->depth ? "\n" : "");
    write_value(stream->out, object, JSON_EMBED);
    fprintf(stream->out, ", \"%s\": [", key);
    stream->depth++;
    stream->has_items = false;
}

void json_item(JsonStream *stream, json_t *value)
{
    fputs(stream->has_items ? ", " : "", stream->out);
    write_value(stream->out, value, 0);
    stream->has_items = true;
}

void json_close(JsonStream *stream)
{
    stream->has_items = --stream->depth > 0;
    fputs(stream->depth ? "]}" : "]}\n", stream->out);
}
