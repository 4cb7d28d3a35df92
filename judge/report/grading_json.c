#include "report/grading_json.h"

#include "report/json.h"

void grading_write_json(FILE *out, const Grading *grading)
{
    JsonStream stream = {.out = out};

    json_open(&stream, grading_store_header(grading), "submissions");
    FOR_EACH (graded, &grading->assessments) {
        json_open(&stream, assessment_store(graded, &grading->scheme, grading->shard.count),
                  "cases");
        for (size_t i = 0; i < grading->scheme.cases.count; i++)
            json_item(&stream, outcome_store(&graded->result.outcomes[i],
                                             json_pack("{so}", "name",
                                                       json_text(grading->scheme.cases.items[i]))));
        json_close(&stream);
    }
    json_close(&stream);
}
