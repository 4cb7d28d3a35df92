#include "generate/as_planned.h"

#include "generate/earlier.h"
#include "run/trial/compare.h"

typedef enum { AS_PLANNED, FILES_EDITED, PLAN_EDITED } Departure;

static Departure compare_listed(const CaseSet *cases, const StoredCase *stored, const char *text,
                                const Record *made)
{
    AUTO(Blob) input = {0};
    AUTO(Blob) listed = {0};
    AUTO(Buf) difference = {0};
    Error unreadable;
    Stamp stamp;
    bool same;

    blob_set(&listed, str_skip_bom(str(text)));
    if (!case_load_input(cases, stored, &input, &unreadable) ||
        !compare_texts(&(Comparison){0}, &input, &listed, &same, &difference, &unreadable) ||
        same || !stamp_blob(&input, &stamp, &unreadable))
        return AS_PLANNED;
    return stamp_equal(stamp, made->input) ? PLAN_EDITED : FILES_EDITED;
}

static Departure compare_case(const CaseSet *cases, const PlannedCase *planned, const Record *made)
{
    const StoredCase *stored = cases_find(cases, planned->record.name);

    if (!stored)
        return made ? FILES_EDITED : PLAN_EDITED;
    if (!made || !origin_is_planned(made->origin))
        return AS_PLANNED;
    if (planned->input)
        return compare_listed(cases, stored, planned->input, made);
    return record_same_recipe(made, &planned->record) ? AS_PLANNED : PLAN_EDITED;
}

static size_t count_planned(const Manifest *manifest, const CaseSet *cases)
{
    size_t count = 0;

    FOR_EACH (record, &manifest->records)
        count += origin_is_planned(record->origin) && cases_find(cases, record->name);
    return count;
}

static char *find_departure(const Problem *problem, const CaseSet *cases, const Manifest *manifest,
                            Departure least)
{
    AUTO(Plan) plan = {0};

    plan_expand_as_stored(&plan, problem, problem->seed, manifest);
    FOR_EACH (planned, &plan.cases)
        if (compare_case(cases, planned, manifest_find(manifest, planned->record.name)) >= least)
            return text_format("%s/%s.in is not as config.yaml plans it; run `gauntlet gen`",
                               cases->folder, planned->record.name);
    return count_planned(manifest, cases) > plan.cases.count
               ? text_format("%s has cases that config.yaml no longer plans; run `gauntlet gen`",
                             cases->folder)
               : NULL;
}

bool plan_compare(const Problem *problem, const CaseSet *cases, Text *difference, Error *err)
{
    if (!cases_require_manifest(cases, err))
        return false;
    *difference = find_departure(problem, cases, &cases->manifest, FILES_EDITED);
    return true;
}

/* Of the first case that `gen` made and that is gone, unless it has left the plan too. */
static char *describe_missing(const Problem *problem, const CaseSet *cases,
                              const Manifest *manifest)
{
    AUTO(Plan) plan = {0};

    FOR_EACH (record, &manifest->records) {
        bool is_planned = !problem->tests.count;
        if (!origin_is_planned(record->origin) || cases_find(cases, record->name))
            continue;
        if (!plan.cases.count)
            plan_expand_as_stored(&plan, problem, problem->seed, manifest);
        FOR_EACH (planned, &plan.cases)
            is_planned |= !strcmp(planned->record.name, record->name);
        if (is_planned)
            return text_format("%s/%s.in is in the manifest, but missing; run `gauntlet gen`",
                               cases->folder, record->name);
    }
    return NULL;
}

/* A default plan is not the user's, and a grading server's config.yaml may have neither a plan
 * nor a generator. */
bool plan_require_followed(const Problem *problem, const CaseSet *cases, Error *err)
{
    bool has_own_plan = !problem->has_default_plan &&
                        (problem->tests.count || problem->programs[ROLE_GENERATOR].place);

    if (!cases_require_manifest(cases, err))
        return false;
    AUTO(Text) difference = describe_missing(problem, cases, &cases->manifest);
    if (!difference && has_own_plan && count_planned(&cases->manifest, cases))
        difference = find_departure(problem, cases, &cases->manifest, PLAN_EDITED);
    return !difference || error_usage(err, "%s", difference);
}
