#include "search/engine/jury.h"

#include "run/problem/set_aside.h"
#include "search/engine/filed.h"
#include "workspace/config/values.h"

bool jury_require_possible(const Roles *roles, Error *err)
{
    const Problem *problem = roles->problem;
    AUTO(Strings) unrun = {0};

    if (problem_needs_reference(problem) && !problem_has(problem, ROLE_REFERENCE))
        return error_usage(err,
                           "no case can be added, because %s has no reference to give its answer",
                           problem->name);
    return set_aside_validators(roles, &unrun, err) &&
           (!unrun.count ||
            error_usage(
                err, "no case can be added, because a validator of the package cannot run here: %s",
                unrun.items[0]));
}

Juror *jury_include(Jury *jury, const char *name, const Program *program)
{
    FOR_EACH (juror, &jury->jurors)
        if (!strcmp(juror->subject.program->folder, program->folder))
            return juror;
    PUSH(&jury->jurors, (Juror){text_copy(name), subject_of(jury->oracle->roles, program,
                                                            jury->oracle->problem->limits)});
    return &jury->jurors.items[jury->jurors.count - 1];
}

bool jury_open(Jury *jury, Oracle *oracle, Budget budget, Error *err)
{
    Roles *roles = oracle->roles;

    jury->oracle = oracle;
    if (!oracle->homes.count)
        return error_usage(err, "no case can be added: a group lists the names of new cases, but "
                                "`overrides` gives its own cases "
                                "other settings than those would get");
    if (!filed_build(&jury->accepted, roles, FILED_AS_RIGHT, budget, err))
        return false;
    FOR_EACH (solution, &jury->accepted) {
        const char *name = path_below(solution->submission.path, roles->problem->submissions);
        if (solution->program.folder)
            jury_include(jury, name, &solution->program);
        else
            host_warn(roles->host, "%s cannot check the new cases: %s", name,
                      solution->result.fault ? solution->result.fault : "it does not compile");
    }
    return true;
}

bool juror_dissents(const Jury *jury, const Juror *juror, const Evaluation *evaluation)
{
    Verdict verdict = evaluation_verdict(evaluation);
    bool has_rule = false, is_permitted = true;

    FOR_EACH (rule, &jury->oracle->problem->expectations)
        if (name_matches(&rule->solutions, juror->name) && !rule->cases.count &&
            rule->permitted.count) {
            has_rule = true;
            is_permitted &= strings_contain(&rule->permitted, verdict_code(verdict));
        }
    return verdict_fails(verdict) && !(has_rule && is_permitted);
}

/* NULL, with the objection of the first, if it is valid in none. */
static bool find_home(Oracle *oracle, const Evaluation *input, Certificate *certificate,
                      const Home **found, Error *err)
{
    Evaluation *own = &certificate->evaluation;
    AUTO(Text) objection = NULL;

    FOR_EACH (home, &oracle->homes) {
        evaluation_derive(own, input, blob_view(&input->item.input));
        own->item.settings = home->settings;
        if (!oracle_validate(oracle, own, err))
            return false;
        if (evaluation_is_valid(own)) {
            *found = home;
            return true;
        }
        objection = objection ? objection : text_copy(buf_text(&own->said));
    }
    certificate->obstacle = text_format("it would be invalid as a new case: %s", objection);
    return true;
}

static bool ask_reference(Oracle *oracle, Certificate *certificate, Error *err)
{
    Evaluation *own = &certificate->evaluation;
    AUTO(Ruling) ruling = {.right = true};

    if (!oracle_solve_patiently(oracle, own, err)) {
        certificate->obstacle = text_copy(err->message);
        return own->standing == INPUT_BREAKS_REFERENCE;
    }
    if (oracle->problem->kind == &PROBLEM_KINDS[KIND_BATCH] &&
        problem_has(oracle->problem, ROLE_CHECKER) &&
        !output_judge(oracle->roles, &own->item, &own->item.answer, &ruling, err))
        return false;
    if (ruling_rejects(&ruling))
        certificate->obstacle = text_format("the checker rejects the reference's own output: %s",
                                            buf_text(&ruling.reason));
    return true;
}

static void note_time(const Juror *juror, Certificate *certificate)
{
    int64_t taken = certificate->evaluation.run.outcome.cpu;
    AUTO(Text) time = format_duration(taken);

    if (!certificate->near_limit && juror->subject.program &&
        2 * taken > limits_for(juror->subject.limits, juror->subject.program->language).time)
        certificate->near_limit =
            text_format("%s takes over half of its limit, %s", juror->name, time);
}

bool jury_hear(Jury *jury, Certificate *certificate, Error *err)
{
    Evaluation *own = &certificate->evaluation;

    for (size_t i = 0; i < jury->jurors.count && !certificate->obstacle; i++) {
        Juror *juror = &jury->jurors.items[i];
        if (!subject_try(&juror->subject, RUN_ORDINARY, own, err))
            return error_wrap(err, "on the output of %s for this input:\n%.*s\nwhile checking it",
                              juror->name, STR_ARGS(evaluation_excerpt(own)));
        note_time(juror, certificate);
        if (!juror_dissents(jury, juror, own))
            continue;
        certificate->dissenter = juror;
        certificate->obstacle =
            text_format("the accepted solution %s gets %s on it: %s", juror->name,
                        verdict_code(evaluation_verdict(own)), buf_text(&own->run.message));
    }
    return true;
}

bool jury_certify(Jury *jury, const Evaluation *input, Certificate *certificate, Error *err)
{
    const Home *home = NULL;

    certificate_free(certificate);
    if (!find_home(jury->oracle, input, certificate, &home, err) ||
        (home && !ask_reference(jury->oracle, certificate, err)) ||
        !jury_hear(jury, certificate, err))
        return false;
    certificate->home = certificate->obstacle ? NULL : home;
    return true;
}

void jury_rest(Jury *jury)
{
    FOR_EACH (juror, &jury->jurors)
        subject_close(&juror->subject);
}

void jury_close(Jury *jury)
{
    jury_rest(jury);
    FOR_EACH (juror, &jury->jurors)
        free(juror->name);
    free(jury->jurors.items);
    assessments_free(&jury->accepted);
}

void certificate_free(Certificate *certificate)
{
    evaluation_free(&certificate->evaluation);
    free(certificate->obstacle);
    free(certificate->near_limit);
    *certificate = (Certificate){0};
}
