/* A row of results has only the words of a failure. So the solution is run again and its output is
 * judged apart, which shows whose failure it is, and gives the whole output. */
#include "verify/checker_failures.h"

#include "base/interrupt.h"
#include "base/paths.h"
#include "run/problem/load_case.h"
#include "verify/checker_cases.h"

#include <sys/wait.h>

/* A solution may print something else each time. */
enum { MOST_RUNS = 30 };
#define BEATEN "better|[Jj]ury|[Oo]ptimal"

bool failure_is_hosts(const Error *failure)
{
    return failure->system_code || interrupt_pending();
}

bool failure_claims_beaten_jury(const RoleProgram *judge, const Error *failure)
{
    const RunFacts *facts = &judge->runner.facts;

    return !facts->stop && WIFEXITED(facts->status) && !strstr(failure->message, "Traceback") &&
           text_matches(failure->message, BEATEN);
}

typedef struct {
    const char *name;
    Case item;
    Blob output;
    Error said;
    bool claims_beaten_jury;
} Incident;

static void incident_free(Incident *self)
{
    case_free(&self->item);
    blob_free(&self->output);
}
DEFINE_AUTO(Incident, incident_free)

/* A checker that cannot judge the answer either does not work here at all. */
static bool happens_again(Roles *roles, Role role, const Program *program, Incident *self)
{
    const Case *item = &self->item;
    RoleProgram *judge;
    Error other;
    double share;

    if (!solution_output(roles, program, item, &self->output, &other) ||
        output_share(roles, item, &self->output, &share, &self->said) ||
        failure_is_hosts(&self->said) || !roles_program(roles, role, 0, &judge, &other) ||
        judge->runner.facts.stop == STOP_STARVED)
        return false;
    self->claims_beaten_jury = failure_claims_beaten_jury(judge, &self->said);
    return roles->problem->kind->converses ||
           output_share(roles, item, &item->answer, &share, &other);
}

static bool find_incident(Roles *roles, Role role, const Verification *result,
                          const Assessment *solution, Incident *self)
{
    AUTO(CaseIndices) by_size = probe_cases_by_size(result);
    AUTO(CaseIndices) failed = {0};

    FOR_EACH (index, &by_size)
        if (solution->result.outcomes[*index].verdict == VERDICT_JE)
            PUSH(&failed, *index);
    for (size_t run = 0; failed.count && run < MOST_RUNS && !interrupt_pending(); run++) {
        const StoredCase *stored = &result->cases.cases.items[failed.items[run % failed.count]];
        self->name = stored->name;
        if (!case_load(roles, &result->cases, stored, &self->item, &self->said))
            return false;
        if (happens_again(roles, role, &solution->program, self))
            return true;
    }
    return false;
}

static const char *advice(const Incident *self, Verdict expected)
{
    if (expected == VERDICT_AC)
        return "";
    if (self->claims_beaten_jury)
        return "\nIt takes the jury for beaten by a solution that is filed as wrong: either the "
               "checker is lax or the answer is wrong.";
    if (output_is_denial(blob_head(&self->item.answer)) &&
        !output_is_denial(blob_head(&self->output)))
        return "\nThe answer says that there is no solution. If it gives up because it takes this "
               "for one, either the checker is lax or the answer is wrong.";
    return "";
}

bool checker_failure_report(Roles *roles, Verification *result, const Assessment *solution,
                            Verdict expected, Error *err)
{
    const Problem *problem = roles->problem;
    const Role role = problem->kind->converses ? problem_interactor(problem) : ROLE_CHECKER;
    const char *path = solution->submission.path, *name = path_below(path, problem->submissions);
    AUTO(Incident) incident = {0};

    if (!problem_has(problem, role) || !solution->program.folder ||
        !find_incident(roles, role, result, solution, &incident))
        return error_judge(err, "%s: %s", path, solution->result.fault);
    Hole *hole = holes_add(&result->holes, HOLE_CHECKER_CRASH,
                           path_name(problem->programs[role].sources.items[0]),
                           text_format("gives no verdict on the output of %s", name));
    hole->detail = text_format("The case is %s.\n%s%s", incident.name, incident.said.message,
                               advice(&incident, expected));
    hole_set_input(hole, &incident.item.input);
    if (!problem->kind->converses)
        hole_add_side(hole, "the answer", blob_head(&incident.item.answer));
    hole_add_side(hole, path, blob_head(&incident.output));
    strings_add_all(&hole->replay, STRINGS("verify", (char *)problem->name));
    PUSH(&result->unchecked,
         text_format("%s: the %s gives no verdict on it", path, ROLE_NAMES[role]));
    return true;
}
