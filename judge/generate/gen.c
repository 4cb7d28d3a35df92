#include "generate/gen.h"

#include "base/wire.h"
#include "generate/earlier.h"
#include "generate/makers.h"
#include "workspace/cases/names.h"

#include <unistd.h>

typedef struct {
    const PlannedCase *planned;
    const StoredCase *stored;
} Task;

typedef struct {
    GenContext shared;
    GenReport *report;
    Plan plan;
    CaseSet set;
    Staging staging;
    Manifest after;
    ARRAY(Task) tasks;
    Strings remarks, dropped;
} Gen;

static void gen_free(Gen *gen)
{
    staging_close(&gen->staging);
    cases_close(&gen->set);
    plan_free(&gen->plan);
    manifest_free(&gen->after);
    free(gen->tasks.items);
    strings_free(&gen->remarks);
    strings_free(&gen->dropped);
}
DEFINE_AUTO(Gen, gen_free)

static void list_tasks(Gen *gen)
{
    bool *in_plan = arena_allocate(&gen->plan.arena, gen->set.cases.count, sizeof(bool));

    FOR_EACH (planned, &gen->plan.cases) {
        const StoredCase *stored = cases_find(&gen->set, planned->record.name);
        if (stored)
            in_plan[stored - gen->set.cases.items] = true;
        PUSH(&gen->tasks, (Task){planned, stored});
    }
    for (size_t i = 0; i < gen->set.cases.count; i++)
        if (!in_plan[i] && !(gen->shared.options->only_missing && gen->set.cases.items[i].answer))
            PUSH(&gen->tasks, (Task){NULL, &gen->set.cases.items[i]});
}

static bool work(void *context, Str job, Buf *result, Error *err)
{
    Gen *gen = context;
    const Task *task = &gen->tasks.items[pool_index(job)];
    CaseUpdate update = {0};

    if (!update_case(&gen->shared, task->planned, task->stored, &update, err))
        return false;
    WIRE_PUT(result, update);
    return true;
}

static void take_result(void *context, Str job, Str result)
{
    Gen *gen = context;
    const Task *task = &gen->tasks.items[pool_index(job)];
    Record record = task->planned ? task->planned->record : (Record){.name = task->stored->name};
    const Record *old = manifest_find(&gen->set.manifest, record.name);
    CaseUpdate update;

    WIRE_GET(&result, update);
    gen->report->changes[update.change]++;
    if (update.remark[0])
        strings_add(&gen->remarks, update.remark);
    if (update.drops_answer)
        PUSH(&gen->dropped, text_format("%s.ans", record.name));
    if (update.change == CHANGE_REMOVED) {
        PUSH(&gen->dropped, text_format("%s.in", record.name));
        return;
    }
    record.origin = update.origin;
    record.note = old && old->origin == update.origin ? old->note : NULL;
    if (update.undersize.text[0]) {
        record.undersize = arena_keep(&gen->after.arena, text_copy(update.undersize.text));
        PUSH(&gen->report->undersized, text_format("%s/%s.in is smaller than planned: %s",
                                                   gen->set.folder, record.name, record.undersize));
    }
    record.draw = update.draw;
    record.input = update.input;
    record.answer = update.answer;
    memcpy(record.extras, update.extras.stamps, sizeof record.extras);
    if (!gen->shared.options->check)
        effects_list_dropped(&gen->set, &gen->staging, record.name, update.extras.replaced,
                             &gen->dropped);
    PUSH(&gen->after.records, record);
}

/* Cases that the manifest had and whose inputs are gone. */
static void note_lost_cases(Gen *gen)
{
    FOR_EACH (old, &gen->set.manifest.records) {
        if (manifest_find(&gen->after, old->name) || cases_find(&gen->set, old->name))
            continue;
        if (gen->shared.options->check)
            PUSH(&gen->remarks, text_format("%s/%s.in is in the manifest, but missing",
                                            gen->set.folder, old->name));
        if (origin_is_planned(old->origin))
            PUSH(&gen->dropped, text_format("%s.ans", old->name));
    }
}

static int stamp_order(const void *a, const void *b)
{
    const Record *first = *(const Record *const *)a, *second = *(const Record *const *)b;
    int order = strcmp(first->input.hex, second->input.hex);
    return order ? order : case_name_order(first->name, second->name);
}

static void warn_of_duplicates(const Gen *gen)
{
    ARRAY(const Record *) sorted = {0};
    size_t count = 0, example = 0;

    FOR_EACH (record, &gen->after.records)
        if (record_has_extras(record, &(CaseExtras){0}, EXTRA_STATUS))
            PUSH(&sorted, record);
    SORT(&sorted, stamp_order);
    for (size_t i = 1; i < sorted.count; i++)
        if (stamp_equal(sorted.items[i - 1]->input, sorted.items[i]->input) && !count++)
            example = i;
    if (count)
        host_warn(gen->shared.roles->host, "%s: %zu case%s another's input, such as %s and %s",
                  gen->set.folder, count, count == 1 ? " repeats" : "s repeat",
                  sorted.items[example - 1]->name, sorted.items[example]->name);
    free(sorted.items);
}

static void warn_of_undersized(const Gen *gen)
{
    enum { SHOWN = 5 };
    Strings *undersized = &gen->report->undersized;

    strings_sort(undersized);
    for (size_t i = 0; i < MIN(undersized->count, SHOWN); i++)
        host_warn(gen->shared.roles->host, "%s", undersized->items[i]);
    if (undersized->count > SHOWN)
        host_warn(gen->shared.roles->host, "and %zu more, which `gen --json` lists",
                  undersized->count - SHOWN);
}

static bool finish(Gen *gen, Error *err)
{
    AUTO(Text) path = case_path(&gen->set, MANIFEST_NAME, MANIFEST_EXTENSION);
    AUTO(Blob) text = {0};
    AUTO(Blob) old_text = {0};
    Stamp stamp, old_stamp = {0};

    if (!manifest_print(&gen->after, &text, err) || !stamp_blob(&text, &stamp, err) ||
        (path_exists(path) &&
         (!blob_load(&old_text, path, err) || !stamp_blob(&old_text, &old_stamp, err))))
        return false;
    note_lost_cases(gen);
    strings_sort(&gen->remarks);
    warn_of_undersized(gen);
    gen->report->total = gen->after.records.count;
    if (gen->shared.options->check) {
        strings_add_all(&gen->report->drift, &gen->remarks);
        return true;
    }
    if ((!stamp_equal(stamp, old_stamp) &&
         !staging_put(&gen->staging, MANIFEST_NAME, MANIFEST_EXTENSION, &text, err)) ||
        !staging_commit(&gen->staging, &gen->dropped, err))
        return false;
    FOR_EACH (remark, &gen->remarks)
        host_warn(gen->shared.roles->host, "%s", *remark);
    warn_of_duplicates(gen);
    return true;
}

static bool generate(Roles *roles, const GenOptions *options, GenReport *report, Error *err)
{
    AUTO(Gen) gen = {.report = report};
    AnswerMakers makers;

    gen.shared = (GenContext){roles,        options,           &gen.set,
                              &gen.staging, &gen.set.manifest, .after = &gen.after};
    gen.after.generator = input_maker_stamp(roles, ROLE_GENERATOR);
    gen.after.validator = input_maker_stamp(roles, ROLE_VALIDATOR);
    if (!answer_makers_find(roles, &makers, err))
        return false;
    gen.after.answers = makers.stamps;
    if (!cases_open(&gen.set, options->folder, options->check ? CASES_READ : CASES_WRITE,
                    roles->host->observer, err) ||
        !cases_require_manifest(&gen.set, err))
        return false;
    gen.after.description = description_stamp(roles->problem);
    gen.shared.keeps_earlier =
        !options->force && (stamp_equal(gen.after.generator, gen.set.manifest.generator) ||
                            description_is_unchanged(roles, options->folder, &gen.set.manifest));
    plan_expand_as_stored(&gen.plan, roles->problem, options->seed,
                          gen.shared.keeps_earlier ? &gen.set.manifest : &(Manifest){0});
    if (!gen.plan.cases.count && !gen.set.cases.count &&
        roles->problem->rules.with.count) /* A driver may need no input. */
        PUSH(&gen.set.cases, (StoredCase){text_copy("tests"), .stem = text_copy("tests")});
    list_tasks(&gen);
    if (!gen.tasks.count)
        return error_usage(err, "%s has no cases, and config.yaml gives %s no `samples` or `tests`",
                           options->folder, roles->problem->name);
    return (options->check || staging_open(&gen.staging, options->folder, err)) &&
           roles_pool(roles,
                      (PoolPlan){&gen, .count = gen.tasks.count, .work = work, .done = take_result,
                                 .activity = "Generating"},
                      err) &&
           finish(&gen, err);
}

void gen_report_free(GenReport *report)
{
    strings_free(&report->drift);
    strings_free(&report->undersized);
}

bool gen_run(Roles *roles, const GenOptions *options, GenReport *report, Error *err)
{
    const unsigned needed = ROLE_BIT(ROLE_GENERATOR) | PLAN_GENERATORS | ROLE_BIT(ROLE_VALIDATOR) |
                            ROLE_BIT(ROLE_REFERENCE) | ROLE_BIT(ROLE_CHECKER);
    AUTO(Text) parent = path_parent(options->folder);
    bool had_folder = path_exists(options->folder), had_parent = path_exists(parent);

    if (roles_prepare(roles, needed, err) && generate(roles, options, report, err))
        return true;
    if (!had_folder && rmdir(options->folder) == 0 && !had_parent)
        rmdir(parent);
    return false;
}
