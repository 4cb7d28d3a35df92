/* The suspects come from a verification, and the search is that of `harden`. Each catch is then
 * shrunk for its own suspect, and must stand up to more than a new case would, since it is an
 * accusation: a time-out must be a clear one, and a mutant must have no undefined behaviour. */
#include "search/mutation/escapes.h"

#include "base/interrupt.h"
#include "run/syntax/parse.h"
#include "search/engine/filed.h"
#include "search/engine/undefined.h"
#include "search/mutation/finds.h"
#include "search/mutation/harden_search.h"
#include "search/mutation/survivors.h"

#include <signal.h>
#include <sys/stat.h>

/* Of the time: at most for the solutions, and of the rest for the mutants' board. */
#define SOLUTIONS_SHARE 0.6
#define MUTATING_SHARE 0.55
/* Of the time that is left, for shrinking: one mutant's input, and all the solutions'. */
#define MUTANT_SHRINKING_SHARE 0.2
#define SHRINKING_SHARE 0.5
/* On each stored case, since a mutant must pass them all. */
#define QUICK_PYTHON_TIME (50 * MILLISECOND)
/* More are mostly the same hole again, and each costs two builds. */
enum { MOST_MUTANTS = 3 };
/* A time-out is reported if the solution needs more than so many times its limit. */
enum { CLEAR_TIMEOUT = 2 };

typedef struct {
    Hardening hardening;
    SuspectKind kind;
    Escapes *escapes;
    Numbers lines; /* Of the mutants that are reported. */
} Audit;

/* Less is better where there are only seconds. C compiles at once, and Python needs no compile but
 * a fork server. Among the same, a short text has the fewest templates. */
static int64_t cost_to_mutate(Host *host, const Assessment *solution)
{
    enum { C, QUICK_PYTHON, CPP, OTHER_PYTHON };
    const Language *language = solution->submission.language;
    bool is_quick = language_has_fork_server(host_toolchain(host, language)->language) &&
                    result_peak(&solution->result).cpu < QUICK_PYTHON_TIME;
    int64_t rank = dialect_of(language) == DIALECT_C     ? C
                   : dialect_of(language) == DIALECT_CPP ? CPP
                   : is_quick                            ? QUICK_PYTHON
                                                         : OTHER_PYTHON;
    struct stat status;
    bool is_file = stat(solution->submission.location, &status) == 0 && S_ISREG(status.st_mode);

    return rank * 2 * SOURCE_MOST_BYTES + (is_file ? status.st_size : SOURCE_MOST_BYTES);
}

static bool add_solutions(Audit *audit, const Verification *verified, const Strings *distrusted,
                          const Assessment **original, Error *err)
{
    Hardening *hardening = &audit->hardening;
    const Problem *problem = hardening->roles->problem;
    Host *host = hardening->roles->host;

    FOR_EACH (solution, &verified->solutions) {
        const char *name = path_below(solution->submission.path, problem->submissions);
        const Language *language = solution->submission.language;
        if (!solution->program.folder || solution->result.fault ||
            strings_contain(distrusted, solution->submission.path))
            continue;
        if (audit->kind == SUSPECT_SOLUTION && filed_as(problem, name, FILED_AS_WRONG) &&
            !hardening_add_suspect(hardening, SUSPECT_SOLUTION, solution, err))
            return false;
        if (!filed_as(problem, name, FILED_AS_RIGHT) || solution->result.verdict != VERDICT_AC)
            continue;
        jury_include(&hardening->jury, name, &solution->program);
        if (language_can(language, ABILITY_EDITS) &&
            (!*original || cost_to_mutate(host, solution) < cost_to_mutate(host, *original)))
            *original = solution;
    }
    return true;
}

static bool times_out_clearly(Hardening *hardening, const Suspect *suspect, const Case *item,
                              bool *is_clear, Error *err)
{
    Limits limits = suspect->subject.limits;
    Outcome outcome;

    limits.time *= CLEAR_TIMEOUT;
    AUTO(Subject) patient = subject_of(hardening->roles, suspect->subject.program, limits);
    if (!subject_outcome(&patient, RUN_ORDINARY, item, &outcome, err))
        return false;
    *is_clear = verdict_fails(outcome.verdict);
    return true;
}

/* Then any compiler gives the same result. */
static bool is_well_defined(Hardening *hardening, const Suspect *mutant, Evaluation *input,
                            bool *is_defined, Error *err)
{
    const Oracle *oracle = &hardening->oracle;
    AUTO(Source) source = survivor_source(hardening, mutant);
    AUTO(Instrumented) sanitized =
        instrumented_of(oracle->roles, &source, BUILD_SANITIZED, oracle->problem->limits);
    AUTO(Evidence) notes = {0};

    *is_defined = hardening->mutating.mutants.tree.dialect == DIALECT_PYTHON;
    if (*is_defined || !undefined_is_findable(oracle, source.language))
        return true;
    if (!undefined_look(&sanitized, input, &notes, err))
        return false;
    *is_defined =
        notes.tally.sanitized && !input->objection.line && evaluation_verdict(input) == VERDICT_WA;
    return true;
}

/* Those that the input would take from it, also in other places than where it was found. */
static uint64_t stakes_lost(Hardening *hardening, const Suspect *suspect, const Find *find,
                            const Evaluation *input)
{
    uint64_t lost = suspect->held & find->place->reach;
    AUTO(Evaluation) moved = {0};
    Error ignored;

    FOR_EACH (place, &hardening->stakes.places) {
        if (!(suspect->held & place->reach & ~lost) || budget_is_spent(hardening->budget) ||
            !case_settings_judge_alike(&place->home.settings, &input->item.settings))
            continue;
        evaluation_derive(&moved, input, blob_view(&input->item.input));
        moved.item.settings = place->home.settings;
        if (oracle_validate(&hardening->oracle, &moved, &ignored) && evaluation_is_valid(&moved))
            lost |= suspect->held & place->reach;
    }
    return lost;
}

static void add_escape(Audit *audit, const Suspect *suspect, const Find *find, Evaluation *input)
{
    Hardening *hardening = &audit->hardening;
    uint64_t lost = stakes_lost(hardening, suspect, find, input);
    Escape escape = {suspect->assessment, .groups = stakes_names(&hardening->stakes, lost),
                     .is_due = lost & suspect->claims.due,
                     .case_name = text_copy(find->place->case_name)};

    if (suspect->kind == SUSPECT_MUTANT) {
        Buf text = {0};
        mutant_text(&hardening->mutating.mutants, suspect->mutant, &text);
        escape.solution = hardening->mutating.original;
        escape.change = text_copy(suspect->label);
        escape.mutated_text = buf_take(&text);
    }
    input->run.subject = NULL;
    evaluation_swap(&escape.input, input);
    PUSH(&audit->escapes->found, escape);
}

static bool accuse(Audit *audit, Suspect *suspect, const Find *find, Budget shrinking,
                   bool *is_added, Error *err)
{
    Hardening *hardening = &audit->hardening;
    Failure failure = suspect_failure(hardening, suspect);
    AUTO(Certificate) certificate = {0};
    Evaluation *input = &certificate.evaluation;
    Score fails = 0;

    if (!find_certify(hardening, find, &(Squad){&suspect, 1, 0}, shrinking, &certificate, err))
        return false;
    if (!certificate.home && !audit->escapes->obstacle)
        audit->escapes->obstacle = text_format("%s fails an input that is not reported, because %s",
                                               suspect->label, certificate.obstacle);
    if (!certificate.home)
        return true;
    Outcome found = find_attempt(hardening, find, suspect)->outcome;
    if (found.verdict == VERDICT_TLE) {
        input->run.outcome = found;
        blob_set(&input->run.output, str(""));
        buf_set(&input->run.message, str(verdict_title(VERDICT_TLE)));
        if (!times_out_clearly(hardening, suspect, &input->item, is_added, err))
            return false;
    } else {
        if (!failure_confirm(&failure, input, &fails, err))
            return false;
        *is_added = fails > 0 && evaluation_verdict(input) != VERDICT_TLE;
    }
    if (*is_added && suspect->kind == SUSPECT_MUTANT &&
        !is_well_defined(hardening, suspect, input, is_added, err))
        return false;
    if (*is_added)
        add_escape(audit, suspect, find, input);
    return true;
}

static bool repeats_a_line(const Audit *audit, const Suspect *mutant)
{
    const Edit *edits = audit->hardening.mutating.mutants.edits.items;

    FOR_EACH (known, &audit->lines)
        if (*known == edits[mutant->mutant].line)
            return true;
    return false;
}

/* A board's lead counts only if the mutant's own build passes the stored cases, and fails that
 * input. The other workers build the next ones meanwhile. */
static bool build_next(Audit *audit, Squad waiting, Error *err)
{
    Hardening *hardening = &audit->hardening;
    Squad next = {0};

    FOR_EACH (mutant, &waiting)
        if (next.count < (size_t)hardening->roles->host->jobs && (*mutant)->board &&
            !repeats_a_line(audit, *mutant))
            PUSH(&next, *mutant);
    bool built = survivors_build(hardening, &next, hardening->budget, err);
    free(next.items);
    return built;
}

/* The first of those that are waiting. */
static bool accuse_mutant(Audit *audit, Squad waiting, Error *err)
{
    Hardening *hardening = &audit->hardening;
    Suspect *mutant = waiting.items[0];
    bool is_added = false;

    if (repeats_a_line(audit, mutant))
        return true;
    if (mutant->board && !build_next(audit, waiting, err))
        return false;
    if (mutant->board || interrupt_pending())
        return error_interrupted(err);
    const Find *find = finds_best(hardening, mutant, mutant->held);
    if (find && !accuse(audit, mutant, find,
                        budget_part(budget_share(hardening->budget, MUTANT_SHRINKING_SHARE),
                                    CATCH_SHRINK_TIME / 2),
                        &is_added, err))
        return false;
    if (is_added)
        PUSH(&audit->lines, hardening->mutating.mutants.edits.items[mutant->mutant].line);
    return true;
}

static bool accuse_solution(Audit *audit, Suspect *solution, size_t left, Error *err)
{
    Hardening *hardening = &audit->hardening;
    const Find *find = finds_best(hardening, solution, solution->held);
    Budget shrinking = budget_share(hardening->budget, SHRINKING_SHARE / (double)left);
    bool is_added;

    return !find ||
           accuse(audit, solution, find, budget_part(shrinking, CATCH_SHRINK_TIME), &is_added, err);
}

static bool accuse_all(Audit *audit, Error *err)
{
    Hardening *hardening = &audit->hardening;
    Squad caught = {0};
    size_t done = 0;
    bool ran = true;

    FOR_EACH (suspect, &hardening->suspects)
        if (suspect->open != suspect->held)
            PUSH(&caught, suspect);
    squad_sort(&caught);
    for (; ran && done < caught.count && audit->lines.count < MOST_MUTANTS; done += ran)
        ran = audit->kind == SUSPECT_SOLUTION
                  ? accuse_solution(audit, caught.items[done], caught.count - done, err)
                  : accuse_mutant(audit, (Squad){caught.items + done, caught.count - done, 0}, err);
    audit->escapes->unconfirmed += audit->lines.count ? 0 : caught.count - done;
    free(caught.items);
    return ran;
}

static bool open_audit(Audit *audit, const Verification *verified, Error *err)
{
    Hardening *hardening = &audit->hardening;

    if (!cases_take_streams(&verified->cases))
        return error_usage(err, "its cases have more than an input");
    if (!jury_require_possible(hardening->roles, err) ||
        !hardening_open(hardening, &verified->cases, err))
        return false;
    FOR_EACH (home, &hardening->group_homes)
        if (home->obstacle && !audit->escapes->obstacle)
            audit->escapes->obstacle =
                text_format("the group %s is not searched: %s", home->name, home->obstacle);
    return hardening->stakes.places.count ||
           error_usage(err, "no new case could have the settings of its cases");
}

static bool add_mutants(Audit *audit, const Assessment *original, Error *err)
{
    Hardening *hardening = &audit->hardening;
    bool is_unparsed = false;

    return !original ||
           survivors_add(hardening, original, budget_share(hardening->budget, MUTATING_SHARE),
                         &is_unparsed, err) ||
           (is_unparsed && error_wrap(err, "there are no mutants"));
}

static bool fails_a_case(const Hardening *hardening, const Suspect *suspect)
{
    for (size_t i = 0; i < hardening->cases->cases.count; i++)
        if (verdict_fails(suspect->outcomes[i].verdict))
            return true;
    return false;
}

/* One that has been caught somewhere is reported anyway. */
static bool has_untried_group(const Hardening *hardening, const Suspect *suspect)
{
    FOR_EACH (place, &hardening->stakes.places)
        if (suspect->open & place->own & ~suspect->well_tried)
            return suspect->open == suspect->held;
    return false;
}

/* A mutant that does not compile, or has the code of another, is none. */
static void sum_up(const Hardening *hardening, Escapes *escapes)
{
    escapes->inputs = MAX(escapes->inputs, hardening->evidence.tally.ran);
    escapes->mutated = hardening->mutating.original;
    FOR_EACH (suspect, &hardening->suspects) {
        bool is_tried = suspect->is_searched || suspect->open != suspect->held;
        if (suspect->kind == SUSPECT_SOLUTION) {
            escapes->solutions += suspect->held != 0;
            escapes->untried_solutions +=
                suspect->held && (!is_tried || has_untried_group(hardening, suspect));
        } else if (fails_a_case(hardening, suspect)) {
            escapes->caught_mutants++;
        } else if (suspect->held) {
            escapes->searched_mutants += is_tried;
            escapes->untried_mutants += !is_tried;
        }
    }
    escapes->untried_mutants += hardening->mutating.untried;
    escapes->mutants =
        escapes->caught_mutants + escapes->searched_mutants + escapes->untried_mutants;
}

static void audit_run(Audit audit, const Verification *verified, const Strings *distrusted)
{
    Hardening *hardening = &audit.hardening;
    Escapes *escapes = audit.escapes;
    const Assessment *original = NULL;
    Error err;
    int64_t enforced = budget_enforce(hardening->budget);
    bool ran = open_audit(&audit, verified, &err) &&
               add_solutions(&audit, verified, distrusted, &original, &err) &&
               (audit.kind != SUSPECT_MUTANT || add_mutants(&audit, original, &err)) &&
               harden_search(hardening, hardening->budget, &err) && accuse_all(&audit, &err);

    hardening_rest(hardening);
    bool is_late = budget_lift(enforced) || !budget_left(hardening->budget);
    if (!ran && !is_late && !escapes->obstacle)
        escapes->obstacle = text_copy(err.message);
    if (hardening->unsolved.standing && !escapes->obstacle)
        escapes->obstacle = text_copy("the reference fails a valid input");
    sum_up(hardening, escapes);
    hardening_free(hardening);
    free(audit.lines.items);
}

/* The solutions are done with before the mutants are made, which may take long. */
bool escapes_find(Roles *roles, const Verification *verified, const Strings *distrusted,
                  Screen screen, int64_t seed, int64_t count, Budget budget, Escapes *escapes,
                  Error *err)
{
    const HardenOptions options = {
        .seed = seed, .count = count, .is_plain = true, .is_audit = true, .screen = screen};
    Budget for_solutions = {budget.now, budget_share(budget, SOLUTIONS_SHARE).end, budget.cutoff};

    audit_run(
        (Audit){{roles, &options, .budget = for_solutions}, SUSPECT_SOLUTION, .escapes = escapes},
        verified, distrusted);
    if (!interrupt_pending())
        audit_run((Audit){{roles, &options, .budget = budget}, SUSPECT_MUTANT, .escapes = escapes},
                  verified, distrusted);
    return !interrupt_pending() || interrupt_pending() == SIGALRM || error_interrupted(err);
}

void escapes_free(Escapes *escapes)
{
    FOR_EACH (escape, &escapes->found) {
        free(escape->change);
        free(escape->mutated_text);
        free(escape->case_name);
        strings_free(&escape->groups);
        evaluation_free(&escape->input);
    }
    free(escapes->found.items);
    free(escapes->obstacle);
    *escapes = (Escapes){0};
}
