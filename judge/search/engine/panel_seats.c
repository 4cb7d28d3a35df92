#include "search/engine/panel_seats.h"

#include "base/interrupt.h"
#include "run/problem/load_case.h"
#include "run/trial/convention.h"
#include "search/engine/audition.h"
#include "search/engine/filed.h"
#include "search/engine/same_source.h"

/* The checker is tried on so many stored cases, among the first so many, with so many members. */
enum { TRIED_CASES = 4, CASES_LOOKED_AT = 12, LARGEST_TRIED = 16 * KIB, TRIED_MEMBERS = 3 };

static Member *member_with(const Panel *panel, const Source *source)
{
    FOR_EACH (member, &panel->members)
        if (sources_are_same(&member->source, source))
            return member;
    return NULL;
}

static bool may_time_out(const Problem *problem, const char *name)
{
    bool has_rule = false, is_permitted = true;

    FOR_EACH (rule, &problem->expectations)
        if (name_matches(&rule->solutions, name) && !rule->cases.count && rule->permitted.count) {
            has_rule = true;
            is_permitted &= strings_contain(&rule->permitted, verdict_code(VERDICT_TLE));
        }
    return has_rule && is_permitted;
}

/* The language that this one is a variant of, if that starts sooner and is installed. */
static const Language *quicker_language(Host *host, const Language *language)
{
    FOR_EACH (other, &host->config->languages)
        if (str_is(str(language->variant_of), (*other)->name) &&
            !language_has_fork_server(language)) {
            const Toolchain *toolchain = host_toolchain(host, *other);
            return !toolchain->missing && language_has_fork_server(toolchain->language) ? *other
                                                                                        : NULL;
        }
    return NULL;
}

/* Without one, the member is only slower. */
static void add_stand_in(Member *member, Submission submission)
{
    Host *host = member->subject.roles->host;
    AUTO(Source) source = {0};
    Program program = {0};
    Error ignored;

    submission.language = quicker_language(host, member->subject.program->language);
    if (submission.language && submission_source(&submission, &source, &ignored) &&
        program_build(&program, host, &source, BUILD_PLAIN, &ignored) && !program.complaint)
        member_set_stand_in(member, program);
    else
        program_free(&program);
}

static bool seat(Panel *panel, const Assessment *solution, const char *name, bool is_filed,
                 Error *err)
{
    const SubmissionResult *result = &solution->result;
    AUTO(Source) source = {0};

    if (!solution->program.folder) {
        const char *reason = result->fault ? result->fault : result->message;
        PUSH(&panel->absent,
             (Absentee){text_copy(name), text_copy(reason ? reason : "it is not built"),
                        .is_rejected = !result->fault});
        return true;
    }
    if (!submission_source(&solution->submission, &source, err))
        return false;
    bool keeps_limit = is_filed && !may_time_out(panel->oracle->problem, name);
    Member *member = member_with(panel, &source);
    if (member) {
        strings_add(&member->copies, name);
        member->keeps_limit |= keeps_limit;
        return true;
    }
    member = panel_add(
        panel, name,
        subject_of(panel->oracle->roles, &solution->program, panel->oracle->problem->limits));
    member->keeps_limit = keeps_limit;
    member->source = source;
    source = (Source){0};
    if (panel->oracle->problem->kind->has_output)
        add_stand_in(member, solution->submission);
    return true;
}

bool panel_seat(Panel *panel, const Assessment *solution, Error *err)
{
    return seat(panel, solution, solution->submission.path, false, err);
}

bool panel_seat_accepted(Panel *panel, const Assessments *solutions, Error *err)
{
    const Problem *problem = panel->oracle->problem;

    FOR_EACH (solution, solutions) {
        const char *name = path_below(solution->submission.path, problem->submissions);
        if (filed_verdict(problem, name) == VERDICT_AC && !seat(panel, solution, name, true, err))
            return false;
    }
    return true;
}

bool panel_has_one_source(const Panel *panel)
{
    const Member *first = panel->members.items;
    bool has_one = true;

    FOR_EACH (member, &panel->members)
        has_one &= member == first || sources_are_same(&member->source, &first->source);
    return has_one;
}

/* Where a run has no output, the reference only makes what the interactor is told. */
static bool seat_reference(Panel *panel, Error *err)
{
    Roles *roles = panel->oracle->roles;
    RoleProgram *reference;

    if (!problem_has(roles->problem, ROLE_REFERENCE) || !roles->problem->kind->has_output)
        return true;
    if (!roles_program(roles, ROLE_REFERENCE, 0, &reference, err))
        return false;
    Member *member =
        reference->spec->arguments.count ? NULL : member_with(panel, &reference->source);
    if (!member)
        member = panel_add(panel, reference->spec->sources.items[0],
                           subject_of_reference(roles, &reference->program));
    member->is_reference = true;
    member->has_no_limit = !member->keeps_limit;
    return true;
}

/* A checker that fails has not accepted. */
static bool accepts(Roles *roles, const Case *item, const Blob *answer, const Blob *output)
{
    const Case borrowed = {item->input, *answer, .settings = item->settings};
    AUTO(Ruling) ruling = {0};
    Error failure;

    return roles_check(roles, &borrowed, output, &ruling, &failure) && !ruling_rejects(&ruling);
}

/* What the stored cases have shown. */
typedef struct {
    bool has_right_output;
    bool outputs_mislead;   /* As the answer, a right output has had a right one rejected. */
    bool reference_is_good; /* As the answer, its output has had none rejected. */
} Showing;

static bool run_on_stored(Member *member, Evaluation *stored, bool *is_right, Error *err)
{
    Roles *roles = member->subject.roles;

    member->run.subject = NULL;
    stored->item.lacks_answer = true;
    if (!member_run(member, RUN_QUICK, stored, roles->problem->limits.time, err))
        return false;
    *is_right = member_verdict(member) == VERDICT_AC &&
                accepts(roles, &stored->item, &stored->item.answer, &member->run.output);
    return true;
}

/* Outputs that the stored answer shows to be right must not split. */
static bool try_checker_on(Panel *panel, Evaluation *stored, Showing *showing, Error *err)
{
    Roles *roles = panel->oracle->roles;
    const Member *reference = NULL;
    AUTO(Split) split = {0};
    size_t tried = 0;

    FOR_EACH (member, &panel->members) {
        member->is_heard = false;
        if ((member->is_reference || tried++ < TRIED_MEMBERS) &&
            !run_on_stored(member, stored, &member->is_heard, err))
            return false;
        reference = member->is_reference ? member : reference;
    }
    if (!split_find(&split, roles, &panel->members, &stored->item, ANSWERS_ARE_OUTPUTS, err))
        return false;
    showing->has_right_output |= split.sides.count > 0;
    showing->outputs_mislead |= split.kind && split.kind != SPLIT_BEATEN;
    FOR_EACH (member, &panel->members)
        if (member->is_heard)
            showing->reference_is_good &=
                reference &&
                accepts(roles, &stored->item, &reference->run.output, &member->run.output);
    return true;
}

/* Without a reference, the interactor gets an empty answer file. */
static bool try_interactor_on(Panel *panel, Evaluation *stored, Showing *showing, Error *err)
{
    Subject *subject = &panel->members.items[0].subject;
    Outcome with, without;
    Error failure;

    if (!stored->item.answer.size || problem_has(panel->oracle->problem, ROLE_REFERENCE))
        return true;
    if (!subject_outcome(subject, RUN_QUICK, &stored->item, &with, err))
        return false;
    blob_set(&stored->item.answer, str(""));
    showing->outputs_mislead |=
        with.verdict == VERDICT_AC &&
        (!subject_outcome(subject, RUN_QUICK, &stored->item, &without, &failure) ||
         without.verdict == VERDICT_WA);
    return true;
}

static bool try_stored(Panel *panel, const CaseSet *cases, Showing *showing, Error *err)
{
    Oracle *oracle = panel->oracle;
    size_t tried = 0;

    for (size_t i = 0; cases && i < MIN(cases->cases.count, CASES_LOOKED_AT) && tried < TRIED_CASES;
         i++) {
        AUTO(Evaluation) stored = {0};
        if (!case_load(oracle->roles, cases, &cases->cases.items[i], &stored.item, err))
            return false;
        if (!case_is_stream(&stored.item) || stored.item.lacks_answer ||
            (tried && stored.item.input.size > LARGEST_TRIED))
            continue;
        tried++;
        if (!(oracle->problem->kind->has_output ? try_checker_on
                                                : try_interactor_on)(panel, &stored, showing, err))
            return false;
    }
    return !interrupt_pending() || error_interrupted(err);
}

/* Any member's outputs may be wrong, so the next is asked if the checker will not have them. */
static bool audition_members(Panel *panel, const CaseSet *cases, const Case *given, Error *err)
{
    Roles *roles = panel->oracle->roles;
    bool is_open = convention_is_open(roles, ROLE_CHECKER);
    RoleProgram *checker;
    Error later;

    FOR_EACH (member, &panel->members) {
        if (audition_with_answers_of(panel->oracle, &member->subject, cases, given,
                                     member == panel->members.items ? err : &later))
            return true;
        if (!is_open || problem_has(roles->problem, ROLE_REFERENCE) || interrupt_pending() ||
            !roles_program(roles, ROLE_CHECKER, 0, &checker, &later))
            return false;
        checker->was_tried = false;
    }
    return !panel->members.count;
}

bool panel_audition(Panel *panel, const CaseSet *cases, const Case *given, Error *err)
{
    bool works = audition_members(panel, cases, given, err);

    panel_rest(panel);
    return works;
}

bool panel_open(Panel *panel, const CaseSet *cases, Error *err)
{
    const Problem *problem = panel->oracle->problem;
    Showing showing = {.reference_is_good = true};

    if (!seat_reference(panel, err))
        return false;
    if (problem->kind->has_output && !problem_has(problem, ROLE_CHECKER)) {
        if (problem->comparison.any)
            panel->cannot_judge = text_copy("the comparison takes any output");
        return true;
    }
    bool tried = !panel->members.count || try_stored(panel, cases, &showing, err);
    panel_rest(panel);
    if (!tried)
        return false;
    if (!problem->kind->has_output)
        return !showing.outputs_mislead ||
               error_usage(err, "the interactor needs an answer file, and there is no reference to "
                                "make one for a new input");
    if (!showing.outputs_mislead) {
        panel->answers = showing.has_right_output || problem->programs[ROLE_CHECKER].is_on_trial
                             ? ANSWERS_ARE_OUTPUTS
                             : ANSWERS_UNPROVEN;
        return true;
    }
    panel->answers = ANSWERS_GIVEN;
    if (!showing.reference_is_good)
        panel->cannot_judge = text_copy("the checker's answer files are no outputs, and no "
                                        "reference makes one for a new input");
    FOR_EACH (member, &panel->members)
        member->is_excused |= member->is_reference && showing.reference_is_good;
    return true;
}
