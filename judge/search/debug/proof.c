/* Two workers hear a mended source side by side. The first builds it, and runs the known inputs and
 * small fresh ones. The second has the sanitizers or, in a language without any, the inputs at the
 * limits. What neither refutes is a fix if there are grounds enough and no doubt. */
#include "search/debug/proof.h"

#include "base/wire.h"
#include "run/problem/load_case.h"
#include "search/debug/check_fresh.h"
#include "search/debug/check_known.h"
#include "search/debug/check_sanitized.h"
#include "search/engine/editor.h"
#include "search/engine/undefined.h"

enum { FIRST_HEARING, SECOND_HEARING, HEARINGS };
/* Inputs that are only like the known ones miss more, so more of them must tell. */
enum { FEWEST_TELLING_IF_INFERRED = 5 };
/* A failure on so short an input may be the only one, if that many others have none. */
enum { LONGEST_LONE_FAILURE = 64, FEWEST_AROUND_LONE_FAILURE = 300 };
/* A worker stops so much sooner, to tell what it has seen. */
#define REPLY_TIME (OVERTIME / 5)

typedef struct {
    Study *study;
    const Fix *fix;
    Budget budget;
    Supply supply;
    bool sanitizes;
    Testimony found[HEARINGS];
    Evaluation counterexamples[HEARINGS];
    bool is_heard[HEARINGS];
} Proof;

static bool goes_on(const Hearing *hearing)
{
    return !hearing->found.is_refuted && !*hearing->found.doubt;
}

static bool hear_ordinary_build(Hearing *hearing, bool has_small, bool has_limits, Error *err)
{
    Roles *roles = hearing->study->roles;
    AUTO(Program) program = {0};

    if (!program_build(&program, roles->host, &hearing->fix->source, BUILD_PLAIN, err))
        return false;
    if ((hearing->found.is_refuted = !program.folder))
        return true;
    AUTO(Subject) mended = subject_of(roles, &program, roles->problem->limits);
    if (has_small && (!check_known(hearing, &mended, err) ||
                      (goes_on(hearing) && !check_small(hearing, &mended, err))))
        return false;
    if (has_limits && goes_on(hearing) && !check_limits(hearing, &mended, err))
        return false;
    /* Answers to fresh inputs that it has passed say more. */
    return !has_small || hearing->found.is_refuted || (hearing->found.fresh && goes_on(hearing)) ||
           check_dependence(hearing, &mended, err);
}

static bool hear(void *context, Str job, Buf *reply, Error *err)
{
    Proof *proof = context;
    Hearing hearing = {proof->study, proof->fix, budget_less(proof->budget, REPLY_TIME),
                       .supply = &proof->supply};
    bool is_first = pool_index(job) == FIRST_HEARING;
    bool ran = !is_first && proof->sanitizes
                   ? check_sanitized(&hearing, err)
                   : hear_ordinary_build(&hearing, is_first, is_first == proof->sanitizes, err);

    WIRE_PUT(reply, hearing.found);
    if (hearing.counterexample.standing)
        evaluation_pack(&hearing.counterexample, reply);
    evaluation_free(&hearing.counterexample);
    subject_close(&proof->study->subject);
    return ran;
}

static void take_testimony(void *context, Str job, Str reply)
{
    Proof *proof = context;
    size_t index = pool_index(job);

    proof->is_heard[index] = true;
    WIRE_GET(&reply, proof->found[index]);
    if (reply.length)
        evaluation_unpack(&proof->counterexamples[index], &reply);
}

/* The first is always waited for, since its counterexample is the smallest. */
static bool is_refuted_early(void *context)
{
    return ((const Proof *)context)->found[FIRST_HEARING].is_refuted;
}

/* With what the original does on it. */
static bool add_witness(Study *study, Evaluation *failed, const char *name, bool is_doubtful,
                        Error *err)
{
    failed->run.subject = NULL;
    if (!subject_try(&study->subject, RUN_ORDINARY, failed, err))
        return false;
    Witness witness = witness_of(failed, name, study_hides(study, name));
    witness.is_doubtful = is_doubtful;
    witnesses_add_refuting(&study->witnesses, witness);
    return true;
}

static bool add_counterexample(Proof *proof, Error *err)
{
    Study *study = proof->study;
    const StoredCase *stored = proof->found[FIRST_HEARING].failed_case;
    AUTO(Case) item = {0};
    AUTO(Evaluation) failed = {0};

    if (stored) {
        if (!case_load(study->roles, study->cases, stored, &item, err))
            return false;
        oracle_adopt(&study->oracle, &item, stored->name, &failed);
        return add_witness(study, &failed, stored->name, false, err);
    }
    for (int i = 0; i < HEARINGS; i++)
        if (proof->counterexamples[i].standing)
            return add_witness(study, &proof->counterexamples[i], NULL, proof->supply.is_doubtful,
                               err);
    return true;
}

static const char *lack_with_generator(const Study *study, const Testimony *found)
{
    if (found->fresh < (found->was_thorough ? 1 : FEWEST_FRESH))
        return "too few fresh inputs could be compared";
    if (!found->at_limits && !found->was_thorough)
        return "no input at the limits was tried";
    bool is_lone = oracle_edits(&study->oracle) &&
                   study->witnesses.items[0].item.input.size <= LONGEST_LONE_FAILURE &&
                   (found->was_thorough || found->fresh >= FEWEST_AROUND_LONE_FAILURE);
    return found->telling || found->held_back || is_lone
               ? NULL
               : "the original passes every fresh input too, so they say nothing about its fault";
}

/* Why what it has passed is too little for a fix; or NULL. */
static const char *lack_of_grounds(const Proof *proof, const Testimony *found)
{
    const Study *study = proof->study;
    const Supply *supply = &proof->supply;

    if (study->roles->problem->checker_needed)
        return "several outputs are right, and there is no checker to judge its own";
    if (study->roles->problem->comparison.any)
        return "no output is compared, so it is only known not to crash";
    if (supply->generates && study->oracle.has_answers)
        return lack_with_generator(study, found);
    if (found->held_back_answers >= FEWEST_HELD_BACK_ANSWERS ||
        (found->fresh >= FEWEST_FRESH && found->has_unlike_answers &&
         found->telling >= FEWEST_TELLING_IF_INFERRED))
        return NULL;
    if (supply->has_answers)
        return "too few inputs could be made up that the original fails";
    return study->cases ? "too few failing cases could be held back to check it, and nothing gives "
                          "the answers to fresh inputs"
                        : "nothing gives the answers to fresh inputs";
}

static void conclude(const Proof *proof, Fix *fix)
{
    Testimony all = proof->found[FIRST_HEARING];
    const Testimony *second = &proof->found[SECOND_HEARING];

    if (all.is_refuted || second->is_refuted)
        return;
    all.fresh += second->fresh;
    all.telling += second->telling;
    all.at_limits += second->at_limits;
    if (*second->doubt)
        testimony_doubt(&all, second->may_be_bettered, second->doubt);
    if (!proof->is_heard[FIRST_HEARING] || !proof->is_heard[SECOND_HEARING])
        testimony_doubt(&all, false, OUT_OF_TIME);
    const char *lack = lack_of_grounds(proof, &all);
    /* Another edit would meet the same lack. */
    if (lack) {
        testimony_doubt(&all, false, lack);
        all.may_be_bettered &= proof->supply.has_answers;
    }
    fix->standing = *all.doubt ? FIX_GUESSED : FIX_PROVED;
    fix->stored = all.stored;
    fix->held_back = all.held_back;
    fix->fresh = all.fresh;
    fix->answered_at_limits = all.answered_at_limits + second->answered_at_limits;
    fix->unanswered_at_limits = all.unanswered_at_limits + second->unanswered_at_limits;
    fix->may_be_bettered = all.may_be_bettered;
    snprintf(fix->doubt, sizeof fix->doubt, "%s", all.doubt);
}

bool fix_prove(Study *study, Fix *fix, Error *err)
{
    Proof proof = {study, fix, budget_for_wrapping_up(study->budget),
                   .sanitizes = undefined_is_findable(&study->oracle, fix->source.language)};
    /* A counterexample of an earlier proof is a witness now, so the inputs must be others. */
    int64_t seed = study->seed + (int64_t)study->witnesses.count;

    fix->standing = FIX_NONE;
    int64_t enforced = budget_enforce(proof.budget);
    bool ran = supply_open_for(&proof.supply, study, &fix->source, seed, err);
    /* Without a generator, it has nothing to do but for the sanitizers. */
    proof.is_heard[SECOND_HEARING] = !proof.sanitizes && !proof.supply.generates;
    ran = ran &&
          roles_pool(study->roles,
                     (PoolPlan){&proof, .count = HEARINGS - proof.is_heard[SECOND_HEARING],
                                .work = hear, .done = take_testimony, .enough = is_refuted_early,
                                .activity = "Checking a fix"},
                     err) &&
          add_counterexample(&proof, err);
    ran |= budget_lift(enforced);
    if (ran)
        conclude(&proof, fix);
    for (int i = 0; i < HEARINGS; i++)
        evaluation_free(&proof.counterexamples[i]);
    supply_close(&proof.supply);
    return ran;
}
