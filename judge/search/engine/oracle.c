#include "search/engine/oracle.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "description/generate/fill_plan.h"
#include "description/measure.h"
#include "description/validate.h"
#include "run/problem/load_case.h"
#include "run/trial/convention.h"
#include "run/trial/interact.h"
#include "run/trial/trial.h"
#include "search/engine/pace.h"

Oracle oracle_of(Roles *roles)
{
    const Problem *problem = roles->problem;
    bool converses = problem->programs[ROLE_INTERACTOR].is_on_trial &&
                     problem_has(problem, ROLE_REFERENCE) &&
                     !problem->programs[ROLE_REFERENCE].place;

    return (Oracle){roles,
                    problem,
                    roles_ask_validators,
                    converses ? interact_solve : roles_solve_if_quick,
                    converses ? interact_solve : roles_solve,
                    .has_answers =
                        problem_has(problem, ROLE_REFERENCE) || !problem->kind->has_output};
}

/* A checker that needs the answer would reject right outputs. One that is given on the command line
 * is meant to judge alone. A problem's own must accept a stored answer when it is not told it. */
static bool checker_judges_alone(Roles *roles, const CaseSet *cases, bool *alone, Error *err)
{
    AUTO(Case) item = {0};
    AUTO(Blob) answer = {0};
    AUTO(Ruling) ruling = {0};
    Error needs_answer;

    *alone = !roles->problem->programs[ROLE_CHECKER].place;
    if (*alone || !cases || !cases->cases.count)
        return true;
    if (!case_load(roles, cases, cases->cases.items, &item, err))
        return false;
    blob_swap(&answer, &item.answer);
    *alone = answer.size && output_judge(roles, &item, &answer, &ruling, &needs_answer) &&
             ruling.right && !checker_accepts_anything(roles, &item);
    return true;
}

bool oracle_open(Oracle *oracle, Roles *roles, const CaseSet *cases, Origin origin, Error *err)
{
    *oracle = oracle_of(roles);
    homes_find(&oracle->homes, roles->problem, cases, origin);
    if (!oracle->has_answers && problem_has(roles->problem, ROLE_CHECKER) &&
        !checker_judges_alone(roles, cases, &oracle->checks_alone, err))
        return false;
    oracle->has_answers |= oracle->checks_alone;
    return true;
}

bool oracle_knows_validity(const Oracle *oracle)
{
    return problem_validates(oracle->problem);
}

/* Leaves it with its tables. Those that a description has drawn it from need no reading. */
static bool fits_description(const Problem *problem, Evaluation *evaluation)
{
    if (!problem->described || problem->is_guessed ||
        evaluation->instance.description == problem->described->description)
        return true;
    instance_free(&evaluation->instance);
    evaluation->instance = instance_new(problem->described->description);
    if (description_validate(&evaluation->instance, blob_view(&evaluation->item.input),
                             &evaluation->said))
        return true;
    instance_free(&evaluation->instance);
    return false;
}

void oracle_adopt(const Oracle *oracle, const Case *item, const char *name, Evaluation *evaluation)
{
    evaluation_restart(evaluation);
    case_copy(&evaluation->item, item);
    evaluation->maker = name;
    evaluation->standing = INPUT_SOLVED;
    fits_description(oracle->problem, evaluation);
}

static bool rule_on_validity(Oracle *oracle, Evaluation *evaluation, Error *err)
{
    AUTO(Validation) validation = {.valid = true};

    buf_resize(&evaluation->said, 0);
    evaluation->standing = INPUT_INVALID;
    if (!fits_description(oracle->problem, evaluation) ||
        case_find_broken_group(oracle->problem, &evaluation->item, &evaluation->said))
        return true;
    if (!evaluation->is_trusted && !oracle->ask_validators(oracle->roles, &evaluation->item,
                                                           oracle->measures, &validation, err)) {
        /* A guess may be far from any input, and a validator that crashes has not accepted it. */
        buf_set(&evaluation->said, str(err->message));
        return oracle->problem->is_guessed && err->kind == ERROR_JUDGE && !interrupt_pending();
    }
    buf_set(&evaluation->said, buf_view(&validation.said));
    if (!validation.valid ||
        (oracle->screen.admits && !oracle->screen.admits(oracle->screen.context, oracle->roles,
                                                         &evaluation->item, &evaluation->said)))
        return true;
    evaluation->standing = INPUT_VALID;
    if (oracle->measures && evaluation->instance.description && !oracle->problem->is_guessed) {
        buf_push(&evaluation->said, '\n');
        instance_measure(&evaluation->instance, &evaluation->said);
    }
    return true;
}

static bool is_undecided(const Evaluation *evaluation)
{
    return evaluation->standing == INPUT_UNCHECKED || evaluation->standing == INPUT_PROMISED;
}

bool oracle_validate(Oracle *oracle, Evaluation *evaluation, Error *err)
{
    return !is_undecided(evaluation) || rule_on_validity(oracle, evaluation, err);
}

bool oracle_admit(Oracle *oracle, Evaluation *evaluation, Error *err)
{
    const CaseSettings own = evaluation->item.settings;
    bool is_promised = evaluation->standing == INPUT_PROMISED;

    if (!is_undecided(evaluation))
        return true;
    if (!rule_on_validity(oracle, evaluation, err))
        return false;
    if (evaluation_is_valid(evaluation))
        return true;
    AUTO(Text) objection = str_copy(buf_view(&evaluation->said));
    FOR_EACH (home, &oracle->homes) {
        if (case_settings_equal(&home->settings, &own))
            continue;
        evaluation->item.settings = home->settings;
        if (!rule_on_validity(oracle, evaluation, err))
            return false;
        if (evaluation_is_valid(evaluation))
            return true;
    }
    evaluation->item.settings = own;
    oracle->rejected++;
    if (evaluation->item.input.size >= oracle->largest_rejected) {
        oracle->largest_rejected = evaluation->item.input.size;
        buf_set(&oracle->objection, str(objection));
    }
    if (is_promised && own.ruled_groups) { /* A generator knows nothing of the groups' rules. */
        evaluation->item.settings.ruled_groups = 0;
        if (!rule_on_validity(oracle, evaluation, err))
            return false;
        is_promised = !evaluation_is_valid(evaluation);
        evaluation->standing = INPUT_INVALID;
        evaluation->item.settings = own;
    }
    if (!is_promised)
        return true;
    Recipe recipe = recipe_kept(&evaluation->recipe);
    AUTO(Text) made = recipe_describe(&recipe);
    AUTO(Text) generator = generator_name(oracle->problem, &recipe);
    return error_judge(err, "%s printed an invalid input for %s: %s", generator, made, objection);
}

bool oracle_insist(Oracle *oracle, Evaluation *evaluation, Error *err)
{
    AUTO(Evaluation) again = {0};

    if (!evaluation->is_trusted)
        return true;
    evaluation_derive(&again, evaluation, blob_view(&evaluation->item.input));
    again.standing = INPUT_PROMISED;
    if (!oracle_admit(oracle, &again, err)) {
        evaluation->standing = INPUT_INVALID;
        return false;
    }
    evaluation->is_trusted = false;
    evaluation->item.settings = again.item.settings;
    return true;
}

static bool solve_by(Oracle *oracle, typeof(roles_solve) *solve, Haste haste,
                     Evaluation *evaluation, Error *err)
{
    Host *host = oracle->roles->host;

    evaluation->standing = INPUT_SOLVED;
    evaluation->item.lacks_answer = !oracle->has_answers;
    evaluation->run.subject = NULL; /* It was not judged against this answer. */
    evaluation->solved = host->latest = (Provenance){0};
    if (!oracle->has_answers || oracle->checks_alone)
        return true;
    Haste usual = host_set_haste(host, haste);
    bool solved = solve(oracle->roles, &evaluation->item, err);
    host_set_haste(host, usual);
    if (solved && !evaluation->item.lacks_answer)
        evaluation->solved = host->latest;
    if (solved)
        return true;
    bool is_references_fault = err->kind == ERROR_JUDGE && !interrupt_pending();
    evaluation->standing = is_references_fault ? INPUT_BREAKS_REFERENCE : INPUT_VALID;
    evaluation->item.lacks_answer = true;
    buf_set(&evaluation->said, str(err->message));
    return false;
}

bool oracle_solve(Oracle *oracle, Evaluation *evaluation, Error *err)
{
    return evaluation->standing != INPUT_VALID ||
           solve_by(oracle, oracle->solve_if_quick, oracle->roles->host->haste, evaluation, err);
}

typedef struct {
    Oracle *oracle;
    Evaluation *evaluation;
} Solving;

static bool solve_ordinarily(void *context, RunSummary *summary, Error *err)
{
    const Solving *solving = context;
    int64_t started = clock_now();

    if (!solve_by(solving->oracle, solving->oracle->solve, HASTE_NONE, solving->evaluation, err))
        return false;
    *summary = (RunSummary){digest_add(0, blob_view(&solving->evaluation->item.answer)),
                            .time = clock_now() - started};
    return true;
}

bool oracle_confirm(Oracle *oracle, Evaluation *evaluation, Error *err)
{
    Solving solving = {oracle, evaluation};
    const void *tried = evaluation->run.subject;
    RunSummary summary;

    if (evaluation->standing == INPUT_VALID)
        return solve_by(oracle, oracle->solve_if_quick, HASTE_NONE, evaluation, err);
    if (!evaluation->solved.is_quick)
        return true;
    uint64_t quick = digest_add(0, blob_view(&evaluation->item.answer));
    CrossCheck check = {oracle->roles->host->shortcuts, evaluation->solved.in_place,
                        solve_ordinarily, .context = &solving};
    if (!(check.shortcut ? cross_check_run(check, quick, err)
                         : solve_ordinarily(&solving, &summary, err)))
        return false;
    if (digest_add(0, blob_view(&evaluation->item.answer)) == quick)
        evaluation->run.subject = tried;
    return true;
}

bool oracle_solve_patiently(Oracle *oracle, Evaluation *evaluation, Error *err)
{
    Haste haste = oracle->roles->host->haste == HASTE_NONE ? HASTE_NONE : HASTE_FORKED;

    if (evaluation->solved.in_place)
        return oracle_confirm(oracle, evaluation, err);
    return !evaluation->item.lacks_answer ||
           solve_by(oracle, oracle->solve, haste, evaluation, err);
}

void oracle_close(Oracle *oracle)
{
    homes_free(&oracle->homes);
    buf_free(&oracle->objection);
}
