/* Every stored case before the validator and the reference. */
#include "base/wire.h"
#include "verify/verify.h"

typedef struct {
    Roles *roles;
    const CaseSet *cases;
    bool answers;
    Arena *arena;
    CaseAudit *audits;
} Audit;

static bool check_answer(const Audit *audit, const Case *item, const Blob *input, Text *flaw,
                         Error *err)
{
    AUTO(Blob) stored = {0};
    AUTO(Blob) solved = {0};
    AUTO(Buf) reason = {0};
    bool right;

    if (!case_load_answer(audit->cases, item, &stored, err) ||
        !roles_solve(audit->roles, input, &solved, err))
        return false;
    /* Others' checkers may keep anything in an answer file; the kit's keep an output there. */
    const Actor *checker = audit->roles->actors[ROLE_CHECKER];
    right = true;
    if (((!checker || checker->source.kit) &&
         !output_is_right(audit->roles, input, &solved, &stored, &right, &reason, err)) ||
        (right && !output_is_right(audit->roles, input, &stored, &solved, &right, &reason, err)))
        return false;
    AUTO(Text) path = case_path(audit->cases, item->name, item->answer_extension);
    if (!right)
        *flaw = text_format("%s: the reference disagrees with this answer: %s", path,
                            buf_text(&reason));
    return true;
}

static bool work(void *context, Str job, Buf *result, Error *err)
{
    const Audit *audit = context;
    const Case *item = &audit->cases->cases.items[pool_index(job)];
    AUTO(Text) path = case_path(audit->cases, item->name, ".in");
    AUTO(Text) flaw = NULL;
    AUTO(Blob) input = {0};
    AUTO(Buf) said = {0};
    Stamp stamp;
    bool valid;

    roles_focus(audit->roles, item->name);
    if (!case_load_input(audit->cases, item, &input, err))
        return error_wrap(err, "%s", path);
    size_t stored_size = input.size;
    if (!roles_tidy(audit->roles, &input, err) || !stamp_blob(&input, &stamp, err) ||
        !roles_validate(audit->roles, &input, true, &valid, &said, err) ||
        (valid && audit->answers && !check_answer(audit, item, &input, &flaw, err)))
        return error_wrap(err, "%s", path);
    if (!valid)
        flaw = objection_at(path, buf_text(&said));
    bool tidied = valid && input.size != stored_size;
    WIRE_PUT(result, stamp);
    WIRE_PUT(result, tidied);
    wire_put_str(result, valid ? buf_view(&said) : str(""));
    wire_put_str(result, str(flaw));
    return true;
}

static void take_result(void *context, Str job, Str result)
{
    Audit *audit = context;
    CaseAudit *entry = &audit->audits[pool_index(job)];

    WIRE_GET(&result, entry->input);
    WIRE_GET(&result, entry->tidied);
    entry->features = arena_keep(audit->arena, str_copy(wire_get_str(&result)));
    Str flaw = wire_get_str(&result);
    entry->flaw = flaw.length ? arena_keep(audit->arena, str_copy(flaw)) : NULL;
}

bool audit_cases(Roles *roles, const CaseSet *cases, bool answers, Arena *arena, CaseAudit **audits,
                 Error *err)
{
    answers &= problem_has(roles->problem, ROLE_REFERENCE) && !roles->problem->interactive;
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
