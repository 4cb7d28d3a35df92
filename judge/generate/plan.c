#include "generate/plan.h"

#include <inttypes.h>

uint64_t derive_number(int64_t seed, const char *purpose, int64_t index)
{
    AUTO(Text) text = text_format("%" PRId64 " %s %" PRId64, seed, purpose, index);
    Digest digest = hash_of(str(text));
    return digest_number(&digest);
}

static PlannedCase expand_entry(Plan *plan, const PlanEntry *entry, int64_t seed, int64_t index)
{
    uint64_t drawn = derive_number(seed, entry->name, index);
    PlannedCase item = {.place = entry->place, .leads = index == 0};

    item.record.name =
        arena_keep(&plan->arena, text_format("%s-%03" PRId64, entry->name, index + 1));
    if (entry->inputs.count) {
        item.record.origin = ORIGIN_LISTED;
        item.input = entry->inputs.items[index];
        return item;
    }
    item.record.origin = ORIGIN_GENERATED;
    item.record.family = entry->family;
    item.record.arguments = entry->arguments;
    item.record.seed = (int64_t)(drawn & SEED_MASK);
    item.record.size =
        entry->size.low + (int64_t)(drawn >> 32) % (entry->size.high - entry->size.low + 1);
    return item;
}

void plan_expand(Plan *plan, const Problem *problem, int64_t seed)
{
    FOR_EACH (sample, &problem->samples) {
        const char *name =
            arena_keep(&plan->arena, text_format("sample-%zu", plan->cases.count + 1));
        PUSH(&plan->cases, (PlannedCase){{.name = name, .origin = ORIGIN_SAMPLE},
                                         sample->input,
                                         sample->answer,
                                         sample->place,
                                         true});
    }
    FOR_EACH (entry, &problem->tests)
        for (int64_t i = 0; i < entry->count; i++)
            PUSH(&plan->cases, expand_entry(plan, entry, seed, i));
}

void plan_free(Plan *plan)
{
    free(plan->cases.items);
    arena_free(&plan->arena);
}

Recipe record_recipe(const Problem *problem, const Record *record)
{
    return (Recipe){record->family, record->seed, record->size, record->arguments,
                    problem_case_settings(problem, record->name)};
}

bool record_same_recipe(const Record *a, const Record *b)
{
    return a->origin == b->origin && str_equal(str(a->family), str(b->family)) &&
           a->seed == b->seed && a->size == b->size && strings_equal(&a->arguments, &b->arguments);
}

CaseSettings added_case_settings(const Problem *problem, Origin origin)
{
    AUTO(Text) name = text_format("%s-00000000", ORIGINS[origin]);
    return problem_case_settings(problem, name);
}
