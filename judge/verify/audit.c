#include "verify/audit.h"

#include "base/interrupt.h"
#include "base/wire.h"
#include "run/problem/request.h"
#include "run/problem/validator.h"
#include "run/trial/trial.h"
#include "workspace/cases/names.h"

typedef struct {
    Roles *roles;
    const CaseSet *cases;
    bool answers;
    Arena *arena;
    CaseAudit *audits;
} Audit;

static bool check_answer(const Audit *audit, const StoredCase *stored, Case *item, Text *flaw,
                         Error *err)
{
    /* Others' checkers may keep anything in an answer file; the kit's keep an output there. */
    const RoleProgram *checker = roles_prepared(audit->roles, ROLE_CHECKER);
    AUTO(Ruling) ruling = {.right = true};
    AUTO(Blob) other = {0};

    if (!case_load_answer(audit->cases, stored, &other, err) ||
        !roles_solve(audit->roles, item, err) ||
        ((!checker || checker->source.kit) &&
         !output_judge(audit->roles, item, &other, &ruling, err)))
        return false;
    blob_swap(&item->answer, &other);
    if (ruling.right && !reference_judge(audit->roles, item, &other, &ruling, err))
        return false;
    AUTO(Text) path = path_join(audit->cases->folder, stored->answer);
    if (!ruling.right)
        *flaw = text_format("%s: the reference disagrees with this answer: %s", path,
                            buf_text(&ruling.reason));
    return true;
}

bool case_is_valid_under(Roles *roles, const Case *item, const CaseSettings *settings)
{
    const Case moved = {item->input, .settings = *settings};
    AUTO(Validation) validation = {0};
    Error unusable;

    return roles_validate(roles, &moved, false, &validation, &unusable) && validation.valid;
}

/* Scored or not, a folder below `secret` is a group. */
static bool is_in_group(const Problem *problem, const char *name)
{
    FOR_EACH (group, &problem->groups)
        if (name_matches(&group->cases, name))
            return true;
    return !case_is_sample(name) && strchr(path_below(name, "secret"), '/');
}

/* Of a case that the validators reject with its own arguments. */
static bool is_valid_elsewhere(Roles *roles, const Case *item)
{
    const CaseSettings none = {0};

    if (case_settings_validate_alike(&item->settings, &none))
        return false;
    if (case_is_valid_under(roles, item, &none))
        return true;
    FOR_EACH (override, &roles->problem->overrides)
        if (!case_settings_validate_alike(&item->settings, &override->settings) &&
            !interrupt_pending() && case_is_valid_under(roles, item, &override->settings))
            return true;
    return false;
}

static bool work(void *context, Str job, Buf *result, Error *err)
{
    const Audit *audit = context;
    const StoredCase *stored = &audit->cases->cases.items[pool_index(job)];
    AUTO(Text) path = case_shown_path(audit->cases, stored);
    AUTO(Text) flaw = NULL;
    AUTO(Case) item = {.settings = problem_case_settings(audit->roles->problem, stored->name),
                       .test = stored->test};
    AUTO(Validation) validation = {.valid = true};
    Stamp stamp;

    if (!case_load_input(audit->cases, stored, &item.input, err) ||
        !case_load_extras(audit->cases, stored, &item.extras, err))
        return error_wrap(err, "%s", path);
    size_t stored_size = item.input.size;
    if ((stored->input && (!roles_tidy(audit->roles, &item, err) ||
                           !roles_validate(audit->roles, &item, true, &validation, err))) ||
        !stamp_given(&item, &stamp, err) ||
        (validation.valid && audit->answers && stored->test <= 1 &&
         !check_answer(audit, stored, &item, &flaw, err)))
        return error_wrap(err, "%s", path);
    if (!validation.valid)
        flaw = objection_at(path, &validation);
    bool tidied = validation.valid && item.input.size != stored_size;
    bool is_misplaced = validation.broken_group ||
                        (!validation.valid && is_in_group(audit->roles->problem, stored->name) &&
                         is_valid_elsewhere(audit->roles, &item));
    WIRE_PUT(result, stamp);
    WIRE_PUT(result, is_misplaced);
    WIRE_PUT(result, tidied);
    wire_put_str(result, validation.valid ? buf_view(&validation.said) : str(""));
    wire_put_str(result, str(flaw));
    return true;
}

static void take_result(void *context, Str job, Str result)
{
    Audit *audit = context;
    CaseAudit *entry = &audit->audits[pool_index(job)];

    WIRE_GET(&result, entry->input);
    WIRE_GET(&result, entry->is_misplaced);
    WIRE_GET(&result, entry->tidied);
    entry->features = arena_keep(audit->arena, str_copy(wire_get_str(&result)));
    Str flaw = wire_get_str(&result);
    entry->flaw = flaw.length ? arena_keep(audit->arena, str_copy(flaw)) : NULL;
}

bool audit_cases(Roles *roles, const CaseSet *cases, bool answers, Arena *arena, CaseAudit **audits,
                 Error *err)
{
    answers &= problem_has(roles->problem, ROLE_REFERENCE) && roles->problem->kind->has_output;
    *audits = arena_allocate(arena, cases->cases.count, sizeof(CaseAudit));
    Audit audit = {roles, cases, answers, arena, *audits};
    unsigned needed = ROLE_BIT(ROLE_VALIDATOR) |
                      (answers ? ROLE_BIT(ROLE_REFERENCE) | ROLE_BIT(ROLE_CHECKER) : 0);

    return roles_prepare(roles, needed, err) &&
           roles_pool(roles,
                      (PoolPlan){&audit, .count = cases->cases.count, .work = work,
                                 .done = take_result, .activity = "Checking cases"},
                      err);
}
