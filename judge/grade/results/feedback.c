#include "grade/results/feedback.h"

static const char *const EVIDENCE[] = {"compared", "agreed", "both_wrong", "left_out"};
static const char *const EXAMPLE[] = {"input", "expected", "output", "message", "trace"};
static const char *const REMARKS[] = {"behaviour", "explanation", "cause", "fix", "guess"};

#define EVIDENCE_OF(it)                                                \
    {                                                                  \
        &(it).compared, &(it).agreed, &(it).both_wrong, &(it).left_out \
    }
#define REMARKS_OF(it)                                                          \
    {                                                                           \
        &(it).behaviour, &(it).explanation, &(it).cause, &(it).fix, &(it).guess \
    }
#define TEXTS_OF(it)                                                          \
    {                                                                         \
        &(it).input, &(it).expected, &(it).output, &(it).message, &(it).trace \
    }

void feedback_add_suspect(Feedback *feedback, const char *file, int line)
{
    PUSH(&feedback->suspects, (SuspectedLine){text_copy(file), line});
}

static json_t *store_suspects(const Feedback *feedback)
{
    json_t *list = json_array();

    FOR_EACH (suspect, &feedback->suspects)
        json_array_append_new(
            list, json_pack("{sosi}", "file", json_text(suspect->file), "line", suspect->line));
    return list;
}

static void load_suspects(Feedback *feedback, const json_t *list)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        if (json_text_at(item, "file"))
            feedback_add_suspect(feedback, json_text_at(item, "file"),
                                 (int)MIN(json_amount_at(item, "line"), INT32_MAX));
    }
}

json_t *feedback_store(const Feedback *feedback, json_t *object)
{
    const size_t *counts[] = EVIDENCE_OF(feedback->diagnosis);
    char *const *texts[] = TEXTS_OF(feedback->example);
    char *const *remarks[] = REMARKS_OF(*feedback);

    json_put(object, "diagnosis", json_text(feedback->diagnosis.name));
    if (feedback->diagnosis.name) {
        json_t *evidence = json_object();
        for (size_t i = 0; i < COUNT(counts); i++)
            json_put(evidence, EVIDENCE[i], json_integer((json_int_t)*counts[i]));
        json_put(object, "hint", json_text(feedback->diagnosis.hint));
        json_put(object, "evidence", evidence);
    }
    if (feedback->example.input) {
        json_t *shown = json_object();
        for (size_t i = 0; i < COUNT(texts); i++)
            json_put(shown, EXAMPLE[i], json_text(*texts[i]));
        json_put(object, "example", shown);
    }
    for (size_t i = 0; i < COUNT(remarks); i++)
        if (*remarks[i])
            json_put(object, REMARKS[i], json_text(*remarks[i]));
    if (feedback->explanation)
        json_put(object, "suspects", store_suspects(feedback));
    return object;
}

void feedback_load(Feedback *feedback, const json_t *object)
{
    size_t *counts[] = EVIDENCE_OF(feedback->diagnosis);
    char **texts[] = TEXTS_OF(feedback->example);
    char **remarks[] = REMARKS_OF(*feedback);
    const json_t *shown = json_object_get(object, "example");

    feedback->diagnosis.name = json_copy_at(object, "diagnosis");
    feedback->diagnosis.hint = str_copy(str(json_text_at(object, "hint")));
    for (size_t i = 0; i < COUNT(counts); i++)
        *counts[i] = (size_t)json_amount_at(json_object_get(object, "evidence"), EVIDENCE[i]);
    for (size_t i = 0; i < COUNT(texts) && shown; i++)
        *texts[i] = str_copy(str(json_text_at(shown, EXAMPLE[i])));
    for (size_t i = 0; i < COUNT(remarks); i++)
        *remarks[i] = json_copy_at(object, REMARKS[i]);
    load_suspects(feedback, json_object_get(object, "suspects"));
}

void feedback_free(Feedback *feedback)
{
    char **texts[] = TEXTS_OF(feedback->example);
    char **remarks[] = REMARKS_OF(*feedback);

    for (size_t i = 0; i < COUNT(texts); i++)
        free(*texts[i]);
    for (size_t i = 0; i < COUNT(remarks); i++)
        free(*remarks[i]);
    FOR_EACH (suspect, &feedback->suspects)
        free(suspect->file);
    free(feedback->suspects.items);
    free(feedback->diagnosis.name);
    free(feedback->diagnosis.hint);
}
