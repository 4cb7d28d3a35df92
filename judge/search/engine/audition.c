#include "search/engine/audition.h"

#include "base/interrupt.h"
#include "run/problem/named_files.h"
#include "run/trial/convention.h"
#include "run/trial/probe.h"
#include "search/engine/sources.h"

/* The same for every search, so that a replay makes the same choice. */
enum { SPECIMEN_SEED = 1 };

/* A generator's faults are for the search to report, which knows its seed. */
static void add_generated(Oracle *oracle, Specimens *specimens)
{
    Oracle own = oracle_of(oracle->roles); /* Its rejections are not the search's. */
    AUTO(Stream) stream = {0};
    Error later;

    bool goes_on = stream_open(&stream, &own, SPECIMEN_SEED, &later);
    for (int64_t i = 0; goes_on && i < 4 * MOST_SPECIMENS && specimens->count < MOST_SPECIMENS;
         i++) {
        AUTO(Evaluation) made = {0};
        goes_on = input_from_recipe(&own, stream_recipe(&stream, i), &made, &later) &&
                  oracle_validate(&own, &made, &later);
        if (goes_on && evaluation_is_valid(&made))
            case_copy(&specimens->items[specimens->count++].item, &made.item);
    }
    oracle_close(&own);
}

/* So are those of the reference and the program. Such a specimen has no output. */
static void add_output(Oracle *oracle, Subject *subject, Specimen *specimen)
{
    AUTO(Evaluation) run = {0};
    Error later;

    if (problem_has(oracle->problem, ROLE_REFERENCE)) {
        specimen->is_ready = oracle->solve_if_quick(oracle->roles, &specimen->item, &later) &&
                             !specimen->item.lacks_answer;
        blob_copy(&specimen->output, &specimen->item.answer);
        return;
    }
    case_copy(&run.item, &specimen->item);
    run.item.lacks_answer = true;
    specimen->is_ready =
        subject_try(subject, RUN_QUICK, &run, &later) && evaluation_verdict(&run) == VERDICT_AC;
    blob_swap(&specimen->output, &run.run.output);
}

static bool try_checker(Oracle *oracle, Subject *subject, bool gives_answers, Specimens *specimens,
                        Error *err)
{
    bool has_outputs = false;

    specimens->origin = gives_answers || problem_has(oracle->problem, ROLE_REFERENCE)
                            ? OUTPUTS_OF_REFERENCE
                            : OUTPUTS_OF_PROGRAM;
    FOR_EACH (specimen, specimens) {
        add_output(oracle, subject, specimen);
        if (gives_answers && specimen->is_ready)
            blob_copy(&specimen->item.answer, &specimen->output);
        if (!(has_outputs |= specimen->is_ready) && specimen == specimens->items + 1)
            break;
    }
    subject_close(subject);
    if (!has_outputs)
        specimens->origin = OUTPUTS_OF_PROGRAM;
    return convention_try_checker(oracle->roles, specimens, err);
}

/* Where there is nothing else to go by, stored answers are the outputs that are known to be right.
 */
static bool try_stored(Oracle *oracle, const CaseSet *cases, Specimens *specimens, Error *err)
{
    AUTO(Specimens) stored = {0};
    bool has_answers = false;

    if (!specimens_add_stored(&stored, oracle->roles, cases, err))
        return false;
    FOR_EACH (specimen, &stored) {
        has_answers |= specimen->is_ready;
        if (specimens->count < MOST_SPECIMENS)
            case_copy(&specimens->items[specimens->count++].item, &specimen->item);
    }
    return !has_answers || problem_has(oracle->problem, ROLE_REFERENCE) ||
           conventions_try_on_cases(oracle->roles, cases, err);
}

/* With nothing to judge its output, a program that finds no input would pass. */
static bool require_files_named(const Oracle *oracle, const Subject *subject, Error *err)
{
    AUTO(Text) advice =
        oracle->has_answers
            ? NULL
            : named_files_advice(oracle->problem, &(Runner){.program = subject->program}, false);

    return !advice || error_usage(err, "the program %s", advice);
}

static bool try_all(Oracle *oracle, Subject *subject, bool gives_answers, const CaseSet *cases,
                    const Case *given, Error *err)
{
    Roles *roles = oracle->roles;
    const RoleProgram *validator = roles_prepared(roles, ROLE_VALIDATOR);
    bool guesses_validator = validator && !role_program_stated_convention(validator);
    bool generates = problem_generates(oracle->problem);
    AUTO(Specimens) specimens = {0};
    /* A given input may be a sample, whose answer is then found. */
    bool checks_alone = oracle->problem->programs[ROLE_CHECKER].is_on_trial &&
                        !problem_has(oracle->problem, ROLE_REFERENCE) &&
                        (generates || !cases || !cases->cases.count);

    if (!require_files_named(oracle, subject, err))
        return false;
    if (!convention_is_open(roles, ROLE_CHECKER) && !convention_is_open(roles, ROLE_INTERACTOR) &&
        !guesses_validator && !checks_alone && !probe_suits_interactor(roles))
        return true;
    if (given)
        case_copy(&specimens.items[specimens.count++].item, given);
    if (generates)
        add_generated(oracle, &specimens);
    if (cases && !try_stored(oracle, cases, &specimens, err))
        return false;
    if (interrupt_pending())
        return error_interrupted(err);
    if (guesses_validator && validator->convention == CONVENTION_PLAIN)
        host_note(roles->host,
                  "The validator %s exits with 0 for a valid input (--convention plain)",
                  validator->spec->sources.items[0]);
    return !specimens.count || (convention_try_interactor(roles, &specimens.items->item, err) &&
                                probe_interactor(roles, subject->program, &specimens, err) &&
                                ((!convention_is_open(roles, ROLE_CHECKER) && !checks_alone) ||
                                 try_checker(oracle, subject, gives_answers, &specimens, err)));
}

bool audition(Oracle *oracle, Subject *subject, const CaseSet *cases, const Case *given, Error *err)
{
    return try_all(oracle, subject, false, cases, given, err);
}

bool audition_with_answers_of(Oracle *oracle, Subject *subject, const CaseSet *cases,
                              const Case *given, Error *err)
{
    return try_all(oracle, subject, true, cases, given, err);
}
