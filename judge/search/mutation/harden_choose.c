/* Every find is tried on every suspect, and the fewest that catch all targets are chosen, beside
 * those that raise a feature. Each is shrunk for as long as it catches the targets that depend on
 * it, and is put to the jury. Then the suspects meet these by ordinary runs. That may undo a lead,
 * or show that a case would take points which are due, so the choice is repeated for what is left.
 */
#include "search/mutation/harden_choose.h"

#include "base/interrupt.h"
#include "search/engine/shrink.h"
#include "search/engine/tuning.h"
#include "search/mutation/finds.h"
#include "search/mutation/survivors.h"
#include "verify/cover.h"

#include <inttypes.h>

/* Of the time that is left: for building mutants, for the leads, and for shrinking. */
#define BUILDING_SHARE 0.3
#define LEADS_SHARE 0.3
#define SHRINKING_SHARE 0.5
/* Where no --time bounds them. */
#define BUILDING_TIME (30 * SECOND)
/* A case for many programs takes longer to shrink: this much more for each. */
#define SHRINK_TIME_EACH (CATCH_SHRINK_TIME / 10)

typedef struct {
    Suspect *suspect;
    uint64_t stake;
} Target;

typedef ARRAY(Target) Targets;
typedef ARRAY(Find *) Finds;

typedef struct {
    Targets targets;
    Finds chosen;
} Choice;

static void choice_free(Choice *choice)
{
    free(choice->targets.items);
    free(choice->chosen.items);
}
DEFINE_AUTO(Choice, choice_free)

static bool is_certified(const Find *find)
{
    return find->certificate.home && !find->is_barred;
}

static bool catches(const Hardening *hardening, const Find *find, const Target *target)
{
    return find_takes(hardening, find, target->suspect) & target->stake;
}

static int smallest_first(const void *a, const void *b)
{
    const Find *first = *(Find *const *)a, *second = *(Find *const *)b;
    Str one = blob_view(&first->input.item.input), other = blob_view(&second->input.item.input);

    if (one.length != other.length)
        return one.length < other.length ? -1 : 1;
    int order = one.length ? memcmp(one.data, other.data, one.length) : 0;
    return order ? order : first->place < second->place ? -1 : 1;
}

/* Among the certified finds or among the others, the fewest that catch every target which one of
 * them does. The certified ones that raise a feature are given, and for the others all are. */
static Choice choose(const Hardening *hardening, bool among_certified)
{
    AUTO(Arena) arena = {0};
    Finds columns = {arena_allocate(&arena, hardening->finds.count, sizeof(Find *)), 0, 0};
    Choice choice = {0};

    FOR_EACH (find, &hardening->finds)
        if (!(*find)->is_barred && is_certified(*find) == among_certified)
            columns.items[columns.count++] = *find;
    SORT(&columns, smallest_first);
    FOR_EACH (suspect, &hardening->suspects) {
        uint64_t left = suspect->board ? 0 : suspect->held & ~suspect->claims.due;
        FOR_EACH (find, &hardening->finds)
            if (is_certified(*find) && (!among_certified || (*find)->raises.count))
                left &= ~find_takes(hardening, *find, suspect);
        for (; left; left &= left - 1)
            PUSH(&choice.targets, (Target){suspect, left & -left});
    }
    size_t rows = choice.targets.count, count;
    bool *cells = arena_allocate(&arena, rows * columns.count, sizeof(bool));
    size_t *chosen = arena_allocate(&arena, rows, sizeof(size_t));
    for (size_t i = 0; i < rows * columns.count; i++)
        cells[i] = catches(hardening, columns.items[i % columns.count],
                           &choice.targets.items[i / columns.count]);
    cover_find(cells, rows, columns.count, chosen, &count);
    for (size_t i = 0; i < count; i++)
        PUSH(&choice.chosen, columns.items[chosen[i]]);
    return choice;
}

static char *describe_catch(const Suspect *suspect)
{
    return suspect->kind == SUSPECT_SUBMISSION ? text_copy("catches a submission")
                                               : text_format("catches %s", suspect->label);
}

static void note_obstacle(Hardening *hardening, const Certificate *certificate, const char *reason)
{
    if (certificate->dissenter)
        hardening_note_dissent(hardening, &certificate->evaluation);
    if (certificate->dissenter && evaluation_verdict(&certificate->evaluation) == VERDICT_TLE)
        PUSH(&hardening->slowed,
             text_format("%s times out on an input that %s", certificate->dissenter->name, reason));
    if (!hardening_doubts_answers(hardening))
        host_warn(hardening->roles->host, "an input that %s is not added, because %s", reason,
                  certificate->obstacle);
}

/* The shrunk input becomes a find of its own, which takes the place of this one. */
static bool certify(Hardening *hardening, Find *find, const Squad *squad, Budget shrinking,
                    Error *err)
{
    AUTO(Certificate) certificate = {0};
    AUTO(Text) reason =
        squad->count ? describe_catch(squad->items[0]) : text_copy(find->raises.items[0]);
    Find *kept = NULL;

    if (!find_certify(hardening, find, squad, shrinking, &certificate, err) ||
        (certificate.home &&
         !finds_add(hardening, find->place, &certificate.evaluation, &kept, err)))
        return false;
    find->is_barred = !kept || kept != find;
    if (!certificate.home)
        note_obstacle(hardening, &certificate, reason);
    if (!kept || kept->certificate.home)
        return true;
    FOR_EACH (suspect, squad) {
        Attempt *attempt = find_attempt(hardening, kept, *suspect);
        if (!attempt->outcome.verdict)
            attempt->outcome = FAILED_OUTCOME;
    }
    kept->certificate = certificate;
    kept->certificate.home = &find->place->home;
    certificate = (Certificate){0};
    return true;
}

static bool raises_as_far(const Evaluation *input, const Peak *peak)
{
    int64_t value;

    return peak->best != peak->stored && feature_find(buf_view(&input->said), peak->name, &value) &&
           value >= peak->best;
}

/* Another peak's input may do for this one too, and for more. */
static const Evaluation *input_for(const Hardening *hardening, const Peak *peak)
{
    const Evaluation *best = &peak->input;
    size_t most = 0;

    FOR_EACH (rival, &hardening->peaks) {
        size_t raised = 0;
        FOR_EACH (other, &hardening->peaks)
            raised += raises_as_far(&rival->input, other);
        if (raised > most && raises_as_far(&rival->input, peak)) {
            best = &rival->input;
            most = raised;
        }
    }
    return best;
}

static bool certify_peaks(Hardening *hardening, Error *err)
{
    FOR_EACH (peak, &hardening->peaks) {
        Find *find = NULL;
        if (peak->best == peak->stored || peak->find || hardening_doubts_answers(hardening))
            continue;
        if (!finds_add(hardening, hardening->stakes.places.items, input_for(hardening, peak), &find,
                       err))
            return false;
        if (!(peak->find = find))
            continue;
        PUSH(&find->raises, text_format("raises %s from %" PRId64 " to %" PRId64, peak->name,
                                        peak->stored, peak->best));
        if (!find->certificate.home && !find->is_barred &&
            !certify(hardening, find, &(Squad){0}, hardening->budget, err))
            return false;
    }
    return true;
}

/* Those with a target that no certified find catches, nor one that is chosen after this one. */
static Squad dependants(const Hardening *hardening, const Choice *choice, size_t turn)
{
    Squad squad = {0};

    FOR_EACH (target, &choice->targets) {
        bool depends = catches(hardening, choice->chosen.items[turn], target) &&
                       !(squad.count && squad.items[squad.count - 1] == target->suspect);
        for (size_t i = turn + 1; depends && i < choice->chosen.count; i++)
            depends = !catches(hardening, choice->chosen.items[i], target);
        for (size_t i = 0; depends && i < hardening->finds.count; i++)
            depends = !is_certified(hardening->finds.items[i]) ||
                      !catches(hardening, hardening->finds.items[i], target);
        if (depends)
            PUSH(&squad, target->suspect);
    }
    return squad;
}

static bool certify_chosen(Hardening *hardening, const Choice *choice, Error *err)
{
    Budget shrinking = budget_share(budget_for_wrapping_up(hardening->budget), SHRINKING_SHARE);
    bool done = true;

    for (size_t i = 0; done && i < choice->chosen.count && !hardening_doubts_answers(hardening);
         i++) {
        Squad squad = dependants(hardening, choice, i);
        Budget own = budget_part(budget_share(shrinking, 1.0 / (double)(choice->chosen.count - i)),
                                 CATCH_SHRINK_TIME + SHRINK_TIME_EACH * (int64_t)squad.count);
        hardening->roles->host->observer->progress("Choosing cases", i, choice->chosen.count);
        done = !squad.count || is_certified(choice->chosen.items[i]) ||
               certify(hardening, choice->chosen.items[i], &squad, own, err);
        free(squad.items);
    }
    hardening_rest(hardening);
    return done;
}

Prospect hardening_prospect(const Hardening *hardening)
{
    AUTO(Strings) names = {0};

    FOR_EACH (new_case, &hardening->new_cases)
        strings_add(&names, new_case->name);
    return prospect_of(hardening->roles->problem, &hardening->stakes.scheme.cases, &names);
}

const Outcome *suspect_outcomes_after(const Hardening *hardening, const Prospect *prospect,
                                      const Suspect *suspect)
{
    AUTO(Arena) arena = {0};
    Outcome *added = arena_allocate(&arena, hardening->new_cases.count, sizeof *added);

    for (size_t i = 0; i < hardening->new_cases.count; i++) {
        const Attempt *attempt =
            find_attempt(hardening, hardening->new_cases.items[i].find, suspect);
        added[i] = attempt->is_sure ? attempt->outcome : PASSED_OUTCOME;
    }
    return prospect_outcomes(prospect, suspect->outcomes, added);
}

uint64_t suspect_loses(const Hardening *hardening, const Suspect *suspect)
{
    uint64_t lost = 0;

    FOR_EACH (new_case, &hardening->new_cases)
        if (!suspect->board && find_attempt(hardening, new_case->find, suspect)->is_sure)
            lost |= find_takes(hardening, new_case->find, suspect);
    return lost;
}

/* Whether the newest case, with those before it, makes a solution break a rule that it kept. If
 * that is by a loss, those points are due from now on. */
static bool breaks_a_rule(Hardening *hardening, const Find *newest)
{
    const Stakes *stakes = &hardening->stakes;
    AUTO(Prospect) prospect = hardening_prospect(hardening);
    bool breaks = false;

    FOR_EACH (suspect, &hardening->suspects) {
        if (suspect->kind != SUSPECT_SOLUTION)
            continue;
        const char *name = suspect->label;
        const Outcome *after = suspect_outcomes_after(hardening, &prospect, suspect);
        if (claims_count_debts(stakes->problem, name, &prospect.scheme, after) >
            claims_count_debts(stakes->problem, name, &stakes->scheme, suspect->outcomes)) {
            uint64_t taken = find_takes(hardening, newest, suspect);
            suspect->claims.due |= taken;
            breaks = true;
            if (taken)
                continue;
        } else if (!claims_are_exceeded(stakes->problem, name, &prospect.scheme, after) ||
                   claims_are_exceeded(stakes->problem, name, &stakes->scheme, suspect->outcomes)) {
            continue;
        }
        breaks = true;
        host_warn(hardening->roles->host,
                  "a case is not added, because %s would then score %g, against its rules", name,
                  scheme_score(&prospect.scheme, after));
    }
    return breaks;
}

static bool add_case(Hardening *hardening, Find *find, bool *is_refused, Error *err)
{
    Stamp stamp;

    if (!stamp_blob(&find->input.item.input, &stamp, err))
        return false;
    PUSH(&hardening->new_cases,
         (NewCase){find, .name = text_format("%s%s-%.8s", find->place->home.prefix,
                                             ORIGINS[ORIGIN_HARDEN], stamp.hex)});
    if (!breaks_a_rule(hardening, find))
        return true;
    free(hardening->new_cases.items[--hardening->new_cases.count].name);
    find->is_barred = *is_refused = true;
    return true;
}

/* Whether all programs whose points it bears on have met it. */
static bool is_heard(const Hardening *hardening, const Find *find)
{
    FOR_EACH (suspect, &hardening->suspects)
        if (suspect->assessment && finds_owe_a_run(hardening, find, suspect))
            return false;
    return true;
}

/* From the certified finds, with the widest groups first: a solution that must keep some points
 * then keeps the narrowest. */
static bool list_cases(Hardening *hardening, bool *has_refused, Error *err)
{
    AUTO(Choice) choice = choose(hardening, true);

    hardening_drop_cases(hardening);
    FOR_EACH (find, &hardening->finds)
        if (is_certified(*find) && (*find)->raises.count &&
            !add_case(hardening, *find, has_refused, err))
            return false;
    FOR_EACH (place, &hardening->stakes.places)
        FOR_EACH (find, &choice.chosen)
            if ((*find)->place == place && !add_case(hardening, *find, has_refused, err))
                return false;
    return true;
}

static void bar_what_takes_dues(Hardening *hardening)
{
    FOR_EACH (find, &hardening->finds)
        FOR_EACH (suspect, &hardening->suspects)
            if (find_attempt(hardening, *find, suspect)->is_sure &&
                find_takes(hardening, *find, suspect) & suspect->claims.due)
                (*find)->is_barred = true;
}

/* Bars the certified finds that there was no time to hear, and says how many those are. */
static bool settle(Hardening *hardening, size_t *unheard, Error *err)
{
    FOR_EACH (find, &hardening->finds)
        if (is_certified(*find) && !is_heard(hardening, *find)) {
            (*find)->is_barred = true;
            ++*unheard;
        }
    for (bool has_refused = true; has_refused;) {
        has_refused = false;
        bar_what_takes_dues(hardening);
        if (!list_cases(hardening, &has_refused, err))
            return false;
    }
    return true;
}

static bool hear(Hardening *hardening, Error *err)
{
    Budget budget = hardening->budget;

    budget.end = budget.cutoff;
    return finds_try_on_all(hardening, TRY_CERTIFIED, budget, err);
}

static bool choose_all(Hardening *hardening, size_t *unheard, Error *err)
{
    Budget budget = budget_for_wrapping_up(hardening->budget);
    Budget building = budget_share(budget, BUILDING_SHARE);

    if (!certify_peaks(hardening, err) ||
        (!hardening->interrupted &&
         !survivors_build_leads(
             hardening, budget_is_endless(budget) ? budget_part(budget, BUILDING_TIME) : building,
             err)) ||
        !finds_try_on_all(hardening, TRY_ALL, budget_share(budget, LEADS_SHARE), err))
        return false;
    for (bool goes_on = true; goes_on && !hardening_doubts_answers(hardening);) {
        bar_what_takes_dues(hardening);
        AUTO(Choice) choice = choose(hardening, false);
        goes_on = choice.chosen.count;
        if (!certify_chosen(hardening, &choice, err) || !hear(hardening, err) ||
            !settle(hardening, unheard, err))
            return false;
        if (interrupt_pending())
            return error_interrupted(err);
    }
    return true;
}

static bool add_breaches(Hardening *hardening, Error *err)
{
    FOR_EACH (suspect, &hardening->suspects) {
        const Find *find = finds_best(hardening, suspect, suspect->claims.due);
        AUTO(Certificate) certificate = {0};
        if (!find || !find_attempt(hardening, find, suspect)->is_sure)
            continue;
        if (!find_certify(hardening, find, &(Squad){&suspect, 1, 0},
                          budget_part(budget_for_wrapping_up(hardening->budget), CATCH_SHRINK_TIME),
                          &certificate, err))
            return false;
        if (!certificate.home) {
            AUTO(Text) reason = describe_catch(suspect);
            note_obstacle(hardening, &certificate, reason);
            continue;
        }
        Breach breach = {suspect, .groups = stakes_names(&hardening->stakes,
                                                         find_takes(hardening, find, suspect) &
                                                             suspect->claims.due)};
        if (!subject_try(&suspect->subject, RUN_ORDINARY, &certificate.evaluation, err)) {
            strings_free(&breach.groups);
            return false;
        }
        evaluation_swap(&breach.input, &certificate.evaluation);
        PUSH(&hardening->breaches, breach);
    }
    return true;
}

static void give_reasons(Hardening *hardening)
{
    AUTO(Arena) arena = {0};
    uint64_t *named = arena_allocate(&arena, hardening->suspects.count, sizeof *named);

    FOR_EACH (new_case, &hardening->new_cases) {
        const Find *find = new_case->find;
        size_t submissions = 0;
        strings_add_all(&new_case->reasons, &find->raises);
        for (size_t i = 0; i < hardening->suspects.count; i++) {
            const Suspect *suspect = &hardening->suspects.items[i];
            uint64_t taken = find->attempts[i].is_sure && !suspect->board
                                 ? find_takes(hardening, find, suspect)
                                 : 0;
            if (suspect->kind == SUSPECT_SUBMISSION)
                submissions += taken != 0;
            else if (taken & ~named[i])
                PUSH(&new_case->reasons, describe_catch(suspect));
            named[i] |= taken;
        }
        if (submissions)
            PUSH(&new_case->reasons, text_format("catches %zu submitted program%s", submissions,
                                                 submissions == 1 ? "" : "s"));
        if (find->certificate.near_limit && new_case->reasons.count)
            PUSH(&hardening->slowed,
                 text_format("%s, on the case that %s", find->certificate.near_limit,
                             new_case->reasons.items[0]));
    }
    FOR_EACH (peak, &hardening->peaks) {
        bool is_added = false;
        FOR_EACH (new_case, &hardening->new_cases)
            is_added |= new_case->find == peak->find;
        peak->best = is_added ? peak->best : peak->stored;
    }
}

static bool breaks_reference(void *oracle, Evaluation *evaluation, Score *score, Error *err)
{
    bool solved = oracle_confirm(oracle, evaluation, err);

    *score = evaluation->standing == INPUT_BREAKS_REFERENCE;
    return solved || *score > 0;
}

static bool withdraw_all(Hardening *hardening, Error *err)
{
    Budget budget = budget_part(budget_for_wrapping_up(hardening->budget), 3 * CATCH_SHRINK_TIME);
    Oracle *oracle = &hardening->oracle;

    hardening_drop_cases(hardening);
    strings_free(&hardening->slowed);
    if (!oracle_knows_validity(oracle))
        return true;
    if (hardening->unsolved.standing)
        return shrink((Shrinker){oracle, {breaks_reference, .context = oracle}, .budget = budget},
                      &hardening->unsolved, NULL, err);
    Failure failure = {oracle, &hardening->dissenter->subject, .verdicts = FAULT_VERDICTS};
    return shrink((Shrinker){oracle, failure_objective(&failure), .budget = budget},
                  &hardening->disputed, NULL, err);
}

bool harden_choose(Hardening *hardening, Error *err)
{
    size_t unheard = 0;
    int64_t enforced = budget_enforce(hardening->budget);
    bool done = hardening_doubts_answers(hardening) ||
                (choose_all(hardening, &unheard, err) && add_breaches(hardening, err));

    if (!done && interrupt_absorb()) {
        hardening->interrupted = true;
        done = choose_all(hardening, &unheard, err);
    }
    hardening_rest(hardening);
    bool is_late = budget_lift(enforced);
    if ((!done && !is_late) || !settle(hardening, &unheard, err))
        return false;
    AUTO(Choice) left = choose(hardening, false);
    size_t missed = left.chosen.count + unheard;
    if (missed && !hardening_doubts_answers(hardening))
        host_warn(hardening->roles->host,
                  "the time ran out before all that was found had been checked, so %zu input%s not "
                  "added; give a longer --time",
                  missed, missed == 1 ? " is" : "s are");
    done = !hardening_doubts_answers(hardening) || withdraw_all(hardening, err);
    give_reasons(hardening);
    return done;
}
