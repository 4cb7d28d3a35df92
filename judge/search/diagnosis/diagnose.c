/* The program runs on the probes. Each known solution that fails on at least half of a sample of
 * its failures becomes a candidate, and is compared with it probe by probe until they differ too
 * often. A difference is left out where the known solution's own answer changes when the probe is
 * mirrored, because that comes from its order of search. More probes are then grown around the
 * failures, where similar mistakes differ. A candidate is named if it matches to the end and no
 * other comes close.
 *
 * The thresholds were tuned on the bundled wrong solutions and on rewrites of them. */
#include "search/diagnosis/diagnose.h"

#include "base/clock.h"
#include "base/wire.h"
#include "run/problem/load_case.h"

/* Failures in the sample that picks the candidates, and parents of the grown probes. */
enum { SCREENED = 12 };
/* Fewer equal wrong answers happen by chance, where answers are small numbers. */
enum { LEAST_BOTH_WRONG = 6 };
/* Probes to grow: ten for each parent, or four where a brief check will do. */
enum { FULL_GROWTH = 10 * SCREENED, BRIEF_GROWTH = 4 * SCREENED };
/* The mirrors try only some orders of search, so a solution that depends on its order may differ
 * once in so many shared wrong answers. One that does not must match on all. */
enum { BOTH_WRONG_PER_DIFFERENCE = 32 };
/* Comparing stops after so many differences, and half of that allowance: it cannot recover. */
enum { HOPELESS = 6 };
/* With more left out for each shared wrong answer, too little is left to go by. */
enum { MOST_LEFT_OUT = 16 };
/* A rival with up to this multiple of the best one's differences makes the name a guess. */
enum { RIVAL_FACTOR = 2 };
/* Failures that are mirrored to see whether a solution depends on its order at all. */
enum { LOOKS = 96 };
/* With so many of the same wrong answers on the stored cases, a brief check is enough. */
enum { STRONG_BOTH_WRONG = 24 };
/* CPU time for the program's probes, which a slow program may use up before the last of them. */
#define PROBING_TIME (4 * SECOND)

typedef struct {
    const Probe *probe;
    Outcome outcome;
} Observation;

typedef struct {
    size_t known;
    size_t covered; /* How many observations the evidence covers. */
    Diagnosis evidence;
    bool ruled_out;
    bool depends_on_order; /* Its behaviour has been seen to depend on its order of search. */
} Candidate;

typedef struct {
    Catalogue *catalogue;
    Subject *subject;
    const Outcome *graded; /* On the stored cases, or NULL. */
    int64_t time_left;
    ARRAY(Observation) observations;
    ARRAY(size_t) failures; /* Indexes into those. */
    Probes own;
    ARRAY(Candidate) candidates;
} Patient;

typedef struct {
    Catalogue catalogue;
    const Case *finding;
    Assessments *assessments;
} Diagnosing;

static void patient_free(Patient *patient)
{
    free(patient->observations.items);
    free(patient->failures.items);
    free(patient->candidates.items);
    probes_free(&patient->own);
}
DEFINE_AUTO(Patient, patient_free)

static bool is_diagnosable(Verdict verdict)
{
    return verdict == VERDICT_WA || verdict == VERDICT_RE;
}

static bool needs_diagnosis(const Assessment *graded)
{
    return is_diagnosable(graded->result.verdict) && !graded->feedback.is_recalled;
}

static bool run_probes(Patient *patient, const Probes *probes, Error *err)
{
    FOR_EACH (probe, probes) {
        Outcome outcome = {0};
        if (patient->graded && probe->stored != NO_CASE)
            outcome = patient->graded[probe->stored];
        if ((outcome.verdict == VERDICT_NONE || outcome.verdict == VERDICT_SK) &&
            patient->time_left > 0) {
            if (!subject_outcome(patient->subject, RUN_QUICK, &probe->item, &outcome, err))
                return false;
            patient->time_left -= outcome.verdict == VERDICT_TLE ? PROBING_TIME / 2 : outcome.cpu;
        }
        if (is_diagnosable(outcome.verdict))
            PUSH(&patient->failures, patient->observations.count);
        if (is_diagnosable(outcome.verdict) || outcome.verdict == VERDICT_AC)
            PUSH(&patient->observations, (Observation){probe, outcome});
    }
    return true;
}

/* The i-th of `count` failures that are spread over all of them. */
static const Observation *spread_failure(const Patient *patient, size_t i, size_t count)
{
    return &patient->observations
                .items[patient->failures.items[i * patient->failures.count / count]];
}

static bool pick_candidates(Patient *patient, Error *err)
{
    Catalogue *catalogue = patient->catalogue;
    size_t screened = MIN(patient->failures.count, SCREENED);

    for (size_t known = 0; known < catalogue->known.count && screened; known++) {
        size_t passed = 0;
        for (size_t i = 0; i < screened && 2 * passed <= screened; i++) {
            Outcome outcome;
            if (!catalogue_outcome(catalogue, known, spread_failure(patient, i, screened)->probe,
                                   &outcome, err))
                return false;
            passed += outcome.verdict == VERDICT_AC;
        }
        if (2 * passed <= screened)
            PUSH(&patient->candidates, (Candidate){.known = known});
    }
    return true;
}

static bool grow(Patient *patient, bool brief, Error *err)
{
    const Probe *parents[SCREENED];
    size_t count = MIN(patient->failures.count, SCREENED);
    const Probes *grown;

    for (size_t i = 0; i < count; i++)
        parents[i] = spread_failure(patient, i, count)->probe;
    patient->time_left = MAX(patient->time_left, PROBING_TIME / 2);
    return catalogue_grow(patient->catalogue, parents, count,
                          brief || !patient->subject->is_cheap ? BRIEF_GROWTH : FULL_GROWTH, &grown,
                          err) &&
           run_probes(patient, grown, err);
}

static size_t disagreements(const Diagnosis *evidence)
{
    return evidence->compared - evidence->agreed;
}

static size_t differences(const Candidate *candidate)
{
    return disagreements(&candidate->evidence) + candidate->evidence.left_out;
}

static bool is_possible(const Patient *patient, const Candidate *candidate)
{
    return !candidate->ruled_out && candidate->covered == patient->observations.count;
}

/* With `only_equal`, it stops before the first difference. */
static bool compare_one(Patient *patient, Candidate *candidate, bool only_equal, Error *err)
{
    Diagnosis *evidence = &candidate->evidence;

    for (; candidate->covered < patient->observations.count && !candidate->ruled_out;
         candidate->covered++) {
        const Observation *observation = &patient->observations.items[candidate->covered];
        Outcome outcome;
        bool agree = true;
        if (!catalogue_outcome(patient->catalogue, candidate->known, observation->probe, &outcome,
                               err))
            return false;
        bool alike = outcomes_alike(&outcome, &observation->outcome);
        if (!alike && only_equal)
            break;
        if (!alike && !catalogue_mirrors_agree(patient->catalogue, candidate->known,
                                               observation->probe, &agree, err))
            return false;
        candidate->depends_on_order |= !agree;
        evidence->left_out += !agree;
        evidence->compared += agree;
        evidence->agreed += alike;
        evidence->both_wrong += alike && outcome.verdict != VERDICT_AC;
        candidate->ruled_out = disagreements(evidence) >
                               HOPELESS + evidence->both_wrong / (2 * BOTH_WRONG_PER_DIFFERENCE);
    }
    return true;
}

/* Differences are costly to check against the mirrors. While one candidate has none, no other can
 * be named, so the others wait. */
static bool compare_all(Patient *patient, bool *any_left, Error *err)
{
    *any_left = false;
    for (int pass = 0; pass < 2 && !*any_left; pass++) {
        FOR_EACH (candidate, &patient->candidates) {
            if (!compare_one(patient, candidate, pass == 0, err))
                return false;
            *any_left |= is_possible(patient, candidate) && (pass || !differences(candidate));
        }
    }
    return true;
}

/* For a candidate that differs a little, though never where its mirrors differ. */
static bool look_for_order_dependence(Patient *patient, Candidate *candidate, Error *err)
{
    size_t count = MIN(patient->failures.count, LOOKS);

    for (size_t i = count; i-- && is_possible(patient, candidate) && !candidate->depends_on_order &&
                           disagreements(&candidate->evidence);) {
        bool agree;
        if (!catalogue_mirrors_agree(patient->catalogue, candidate->known,
                                     spread_failure(patient, i, count)->probe, &agree, err))
            return false;
        candidate->depends_on_order = !agree;
    }
    return true;
}

static bool is_match(const Patient *patient, const Candidate *candidate)
{
    const Diagnosis *evidence = &candidate->evidence;

    return is_possible(patient, candidate) && evidence->both_wrong >= LEAST_BOTH_WRONG &&
           evidence->agreed > evidence->both_wrong &&
           disagreements(evidence) <= (candidate->depends_on_order
                                           ? evidence->both_wrong / BOTH_WRONG_PER_DIFFERENCE
                                           : 0) &&
           evidence->left_out <= MOST_LEFT_OUT * evidence->both_wrong;
}

/* NULL unless one fits clearly best. */
static const Candidate *choose(const Patient *patient)
{
    char **names = patient->catalogue->names.items;
    const Candidate *best = NULL;

    FOR_EACH (candidate, &patient->candidates)
        if (is_match(patient, candidate) && (!best || differences(candidate) < differences(best)))
            best = candidate;
    FOR_EACH (rival, &patient->candidates)
        if (best && strcmp(names[rival->known], names[best->known]) != 0 &&
            is_match(patient, rival) && differences(rival) <= RIVAL_FACTOR * differences(best))
            return NULL;
    return best;
}

bool diagnose_subject(Catalogue *catalogue, Subject *subject, const Outcome *graded,
                      const Case *finding, size_t *named, Diagnosis *evidence, Error *err)
{
    AUTO(Patient) patient = {catalogue, subject, graded, .time_left = PROBING_TIME};
    bool any_left;

    *named = NO_CASE;
    if (finding)
        probes_keep(&patient.own, catalogue, finding, NO_CASE);
    /* A graded program's stored cases cost nothing, and usually leave one candidate or none. */
    if (!run_probes(&patient, &patient.own, err) ||
        !run_probes(&patient, &catalogue->stored, err) || !pick_candidates(&patient, err) ||
        !compare_all(&patient, &any_left, err))
        return false;
    bool brief = patient.graded != NULL;
    FOR_EACH (left, &patient.candidates)
        brief &= !is_possible(&patient, left) || left->evidence.both_wrong >= STRONG_BOTH_WRONG;
    if (any_left && !brief &&
        (!run_probes(&patient, &catalogue->generated, err) ||
         !compare_all(&patient, &any_left, err)))
        return false;
    if (any_left && (!grow(&patient, brief, err) || !compare_all(&patient, &any_left, err)))
        return false;
    FOR_EACH (left, &patient.candidates)
        if (!look_for_order_dependence(&patient, left, err))
            return false;
    const Candidate *candidate = choose(&patient);
    if (candidate) {
        *named = candidate->known;
        *evidence = candidate->evidence;
    }
    return true;
}

static bool work(void *context, Str job, Buf *result, Error *err)
{
    Diagnosing *diagnosing = context;
    const Assessment *graded = &diagnosing->assessments->items[pool_index(job)];
    Diagnosis evidence = {0};
    size_t named = NO_CASE;

    if (needs_diagnosis(graded)) {
        Roles *roles = diagnosing->catalogue.oracle.roles;
        AUTO(Subject) subject = subject_of(roles, &graded->program, roles->problem->limits);
        if (!diagnose_subject(&diagnosing->catalogue, &subject, graded->result.outcomes,
                              diagnosing->finding, &named, &evidence, err))
            return false;
    }
    WIRE_PUT(result, named);
    WIRE_PUT(result, evidence);
    return true;
}

static void take_result(void *context, Str job, Str result)
{
    Diagnosing *diagnosing = context;
    Diagnosis *diagnosis = &diagnosing->assessments->items[pool_index(job)].feedback.diagnosis;
    size_t named;

    WIRE_GET(&result, named);
    if (named == NO_CASE)
        return;
    WIRE_GET(&result, *diagnosis);
    diagnosis->name = text_copy(diagnosing->catalogue.names.items[named]);
    diagnosis->hint = text_copy(diagnosing->catalogue.hints.items[named]);
}

static void leave(void *context)
{
    Diagnosing *diagnosing = context;

    catalogue_rest(&diagnosing->catalogue);
}

bool diagnose(Roles *roles, const CaseSet *cases, const Case *finding, Assessments *assessments,
              Error *err)
{
    Diagnosing diagnosing = {.finding = finding, .assessments = assessments};
    AUTO(CaseSet) stored = {0};
    bool needed = false;

    FOR_EACH (graded, assessments)
        needed |= needs_diagnosis(graded);
    if (!needed || !roles->problem->submissions)
        return true;
    if (!cases && !roles_open_cases(roles, &stored, err))
        return false;
    bool done =
        catalogue_open(&diagnosing.catalogue, roles, cases ? cases : &stored, err) &&
        (!diagnosing.catalogue.known.count ||
         roles_pool(roles,
                    (PoolPlan){&diagnosing, .count = assessments->count, .work = work,
                               .done = take_result, .leave = leave, .activity = "Diagnosing"},
                    err));
    catalogue_close(&diagnosing.catalogue);
    return done;
}
