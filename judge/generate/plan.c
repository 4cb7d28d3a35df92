#include "generate/plan.h"

#include "description/arithmetic.h"
#include "description/generate/generate.h"
#include "description/key_set.h"
#include "description/write.h"

/* From the hash of the text "SEED PURPOSE INDEX". */
uint64_t derive_number(int64_t seed, const char *purpose, int64_t index)
{
    AUTO(Buf) text = {0};
    Hash hash = hash_start();

    buf_reserve(&text, 128);
    wide_print(&text, seed, 0, 0);
    buf_push(&text, ' ');
    buf_append(&text, str(purpose));
    buf_push(&text, ' ');
    wide_print(&text, index, 0, 0);
    hash_bytes(&hash, buf_view(&text));
    return hash_finish_as_number(&hash);
}

static PlannedCase expand_entry(Plan *plan, const PlanEntry *entry, int64_t seed, int64_t index)
{
    uint64_t drawn = derive_number(seed, entry->name, index);
    PlannedCase item = {.place = entry->place, .leads = index == 0, .line = entry};

    item.record.name = arena_keep(&plan->arena, entry_case_name(entry, index));
    if (entry->inputs.count) {
        item.record.origin = ORIGIN_LISTED;
        item.input = entry->inputs.items[index];
        return item;
    }
    item.record.origin = ORIGIN_GENERATED;
    item.record.family = entry->family;
    item.record.arguments = entry->arguments;
    item.record.generator =
        entry->generator.sources.count ? entry->generator.sources.items[0] : NULL;
    if (entry->is_unseeded) /* No other has the size 0. */
        return item;
    item.record.seed = (int64_t)(drawn & SEED_MASK);
    item.record.size =
        entry->size.low + (int64_t)(drawn >> 32) % (entry->size.high - entry->size.low + 1);
    return item;
}

/* Small inputs are few, so a default plan tries other seeds for one that it has already. Returns
 * whether it found a new one. */
static bool find_new_seed(const Problem *problem, Record *record, KeySet *known)
{
    enum { SMALL_REACH = 100, TRIES = 12 };
    AUTO(Instance) instance = {0};
    AUTO(Buf) text = {0};
    Error later;

    if (!problem->has_default_plan)
        return true;
    const FillPlan *described = recipe_fill_plan(
        problem, &(Recipe){.settings = problem_case_settings(problem, record->name)});
    if (record->size > size_for_reach(described, SMALL_REACH))
        return true;
    for (int i = 0; i < TRIES; i++, record->seed = (record->seed + 1) & SEED_MASK) {
        if (!description_generate(described,
                                  (Draw){record->family, record->seed, (int)record->size},
                                  &instance, NULL, &later))
            return true;
        buf_resize(&text, 0);
        instance_write(&instance, &text);
        Digest digest = hash_of(buf_view(&text));
        if (key_set_add(known, digest_number(&digest)))
            return true;
    }
    return false;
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
                                         .leads = true});
    }
    AUTO(KeySet) known = {0};
    key_set_reset(&known, KIB);
    FOR_EACH (entry, &problem->tests)
        for (int64_t i = 0; i < entry->count; i++) {
            PlannedCase item = expand_entry(plan, entry, seed, i);
            if (item.input || find_new_seed(problem, &item.record, &known))
                PUSH(&plan->cases, item);
        }
}

void plan_free(Plan *plan)
{
    free(plan->cases.items);
    arena_free(&plan->arena);
}

Recipe planned_recipe(const Problem *problem, const PlannedCase *planned)
{
    const Record *record = &planned->record;

    return (Recipe){record->family,
                    record->seed,
                    record->size,
                    record->arguments,
                    problem_case_settings(problem, record->name),
                    planned->line};
}

bool record_same_recipe(const Record *a, const Record *b)
{
    return a->origin == b->origin && str_equal(str(a->family), str(b->family)) &&
           str_equal(str(a->generator), str(b->generator)) && a->seed == b->seed &&
           a->size == b->size && strings_equal(&a->arguments, &b->arguments);
}

CaseSettings added_case_settings(const Problem *problem, Origin origin)
{
    AUTO(Text) name = text_format("%s-00000000", ORIGINS[origin]);
    CaseSettings settings = problem_case_settings(problem, name);

    settings.ruled_groups = 0;
    return settings;
}
