#include "report/grading_json.h"

#include "report/json.h"

static void write_problem(JsonStream *stream, const Grading *grading)
{
    json_open(stream, grading_store_header(grading), "submissions");
    FOR_EACH (graded, &grading->assessments) {
        json_open(stream, assessment_store(graded, &grading->scheme, grading->shard.count),
                  "cases");
        for (size_t i = 0; i < grading->scheme.cases.count; i++)
            json_item(stream, outcome_store(&graded->result.outcomes[i],
                                            json_pack("{so}", "name",
                                                      json_text(grading->scheme.cases.items[i]))));
        json_close(stream);
    }
    json_close(stream);
}

void grading_write_json(FILE *out, const ClassResults *results)
{
    JsonStream stream = {.out = out};

    if (results->problems->count > 1)
        json_open(&stream, report_header_json(NULL, NULL), "problems");
    FOR_EACH (grading, results->problems)
        write_problem(&stream, grading);
    if (results->problems->count > 1)
        json_close(&stream);
}
