#include "grade/grading/repeats.h"

#include "grade/results/result.h"

/* NULL if the case is more than two texts. One that cannot be read fails when it is run. */
static char *contents_key(Roles *roles, const CaseSet *cases, const StoredCase *item)
{
    const Cache *cache = &roles->host->cache;
    AUTO(Blob) text = {0};
    Digest input, answer;
    Error later;

    return !item->extras && !item->test && case_load_input(cases, item, &text, &later) &&
                   cache_digest(cache, &text, &input, &later) &&
                   case_load_answer(cases, item, &text, &later) &&
                   cache_digest(cache, &text, &answer, &later)
               ? text_format("%s %s", input.hex, answer.hex)
               : NULL;
}

static bool are_judged_alike(const Problem *problem, const StoredCase *a, const StoredCase *b)
{
    CaseSettings first = problem_case_settings(problem, a->name),
                 second = problem_case_settings(problem, b->name);

    return first.compares == second.compares && case_settings_judge_alike(&first, &second);
}

void repeats_find(Roles *roles, const CaseSet *cases, size_t *previous)
{
    const StoredCase *items = cases->cases.items;
    AUTO(Json) latest = json_object();

    for (size_t i = 0; i < cases->cases.count; i++) {
        AUTO(Text) key = contents_key(roles, cases, &items[i]);
        previous[i] = NO_CASE;
        if (!key)
            continue;
        const json_t *seen = json_object_get(latest, key);
        size_t earlier = (size_t)json_integer_value(seen);
        if (seen && are_judged_alike(roles->problem, &items[earlier], &items[i]))
            previous[i] = earlier;
        json_put(latest, key, json_integer((json_int_t)i));
    }
}
