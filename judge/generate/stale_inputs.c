/* Nothing is run unless the manifest's stamp of the generator or of the validator has changed; a
 * description counts as both. Then the inputs are made or validated again, in memory. A program
 * that was left behind, or that comes from the command line, is not asked. */
#include "generate/stale_inputs.h"

#include "generate/draw_planned.h"
#include "generate/earlier.h"
#include "generate/makers.h"
#include "run/problem/load_case.h"
#include "run/problem/validator.h"

typedef struct {
    Roles *roles;
    const CaseSet *set;
    const Manifest *manifest;
    bool validates, keeps_earlier;
    Plan plan;    /* Empty unless the generator has changed. */
    size_t first; /* The case that the flaw is about. */
    Text flaw;
} InputInquiry;

static void inquiry_free(InputInquiry *inquiry)
{
    plan_free(&inquiry->plan);
    text_free(&inquiry->flaw);
}
DEFINE_AUTO(InputInquiry, inquiry_free)

static bool can_be_asked(const Roles *roles, const ProgramSpec *spec)
{
    return !spec->sources.count || (spec->place && program_is_here(roles, spec));
}

static bool are_makers_here(const Roles *roles, Role role)
{
    const Problem *problem = roles->problem;
    const ProgramSpec *spec;
    bool are_here = true;

    for (size_t i = 0; (spec = problem_program(problem, role, i)); i++)
        are_here &= can_be_asked(roles, spec);
    FOR_EACH (line, &problem->tests)
        are_here &= role != ROLE_GENERATOR || can_be_asked(roles, &line->generator);
    return are_here;
}

/* With roles of its own, for whatever is bound gets compiled at the next occasion. */
static bool has_changed(const Roles *roles, Role role, unsigned programs, Stamp then, bool *changed,
                        Error *err)
{
    AUTO(Roles) unbuilt = {roles->host, .problem = roles->problem};

    if (!roles_bind(&unbuilt, programs, err))
        return false;
    *changed = !stamp_equal(then, input_maker_stamp(&unbuilt, role));
    return true;
}

static bool validate_again(const InputInquiry *inquiry, const StoredCase *stored, Buf *flaw,
                           Error *err)
{
    AUTO(Case) item = {0};
    AUTO(Validation) validation = {0};
    AUTO(Text) path = case_shown_path(inquiry->set, stored);

    if (!case_load(inquiry->roles, inquiry->set, stored, &item, err) ||
        !roles_validate(inquiry->roles, &item, false, &validation, err))
        return false;
    AUTO(Text) objection = objection_at(path, &validation);
    if (!validation.valid)
        buf_printf(flaw, "an input is no longer valid; run `gauntlet gen`\n%s", objection);
    return true;
}

static bool generate_again(const InputInquiry *inquiry, const PlannedCase *planned,
                           const Record *made, Buf *flaw, Error *err)
{
    Roles *roles = inquiry->roles;
    Recipe recipe = planned_recipe(roles->problem, planned);
    AUTO(Text) generator = generator_name(roles->problem, &recipe);
    AUTO(Blob) input = {0};
    Stamp stamp, answer_stamp = made->answer;

    if (!(recipe_is_drawn(roles->problem, &recipe)
              ? draw_planned(roles, &recipe, made->input, &input, &(Undersize){0}, err)
              : roles_generate(roles, &recipe, &input, err)) ||
        !stamp_blob(&input, &stamp, err))
        return false;
    const Blob *answer = roles_generated_answer(roles, &recipe);
    if (answer && !stamp_blob(answer, &answer_stamp, err))
        return false;
    if (!stamp_equal(stamp, made->input) || !stamp_equal(answer_stamp, made->answer))
        buf_printf(flaw,
                   "%s/%s%s is out of date: %s has changed since it was made; run `gauntlet gen`",
                   inquiry->set->folder, made->name,
                   stamp_equal(stamp, made->input) ? ".ans" : ".in", generator);
    return true;
}

static bool examine(void *context, Str job, Buf *flaw, Error *err)
{
    const InputInquiry *inquiry = context;
    const StoredCase *stored = &inquiry->set->cases.items[pool_index(job)];
    const Record *made = manifest_find(inquiry->manifest, stored->stem);

    if (!made || !stored->input || stored->test > 1)
        return true;
    bool is_kept = inquiry->keeps_earlier && record_is_drawn_earlier(inquiry->roles->problem, made);
    FOR_EACH (planned, &inquiry->plan.cases)
        if (made->origin == ORIGIN_GENERATED && !is_kept && !planned->input &&
            !strcmp(planned->record.name, made->name) &&
            !generate_again(inquiry, planned, made, flaw, err))
            return false;
    return flaw->length || !inquiry->validates || validate_again(inquiry, stored, flaw, err);
}

static void take_flaw(void *context, Str job, Str flaw)
{
    InputInquiry *inquiry = context;

    if (!flaw.length || pool_index(job) > inquiry->first)
        return;
    inquiry->first = pool_index(job);
    text_free(&inquiry->flaw);
    inquiry->flaw = str_copy(flaw);
}

static bool has_generated(const Manifest *manifest)
{
    FOR_EACH (record, &manifest->records)
        if (record->origin == ORIGIN_GENERATED)
            return true;
    return false;
}

bool inputs_find_stale(Roles *roles, const CaseSet *set, const Manifest *manifest, Text *flaw,
                       Error *err)
{
    const Problem *problem = roles->problem;
    const unsigned validators = ROLE_BIT(ROLE_VALIDATOR),
                   generators = ROLE_BIT(ROLE_GENERATOR) | PLAN_GENERATORS |
                                (problem->described ? validators : 0);
    AUTO(InputInquiry) inquiry = {roles, set, manifest, .first = SIZE_MAX};
    bool has_validators = are_makers_here(roles, ROLE_VALIDATOR), generates = false;

    if (problem->is_guessed || problem->is_from_statement)
        return true;
    if ((has_validators && problem_validates(problem) &&
         !has_changed(roles, ROLE_VALIDATOR, validators, manifest->validator, &inquiry.validates,
                      err)) ||
        ((has_validators || !problem->described) && problem->tests.count &&
         has_generated(manifest) && are_makers_here(roles, ROLE_GENERATOR) &&
         !has_changed(roles, ROLE_GENERATOR, generators, manifest->generator, &generates, err)))
        return false;
    if (!generates && !inquiry.validates)
        return true;
    if (generates)
        plan_expand_as_stored(&inquiry.plan, problem, problem->seed, manifest);
    inquiry.keeps_earlier = description_is_unchanged(roles, set->folder, manifest);
    if (!roles_prepare(roles, (generates ? generators : 0) | (inquiry.validates ? validators : 0),
                       err) ||
        !roles_pool(roles,
                    (PoolPlan){&inquiry, .count = set->cases.count, .work = examine,
                               .done = take_flaw, .activity = "Checking inputs"},
                    err))
        return error_wrap(err, "the inputs in %s may be out of date, and cannot be checked",
                          set->folder);
    if (inquiry.flaw)
        *flaw = text_copy(inquiry.flaw);
    else
        host_note(roles->host,
                  "The inputs in %s still hold. Run `gauntlet gen` to be spared this check.",
                  set->folder);
    return true;
}
