/* The patient runs on the probes. Known solutions that fail where it does become suspects, and are
 * cleared as soon as they differ. More probes are grown around its failures, where near misses part
 * company. A suspect is named if it matches to the end and no other does. */
#include "feedback/diagnose.h"

#include "base/clock.h"
#include "base/wire.h"

enum { SCREENED = 12, LEAST_BOTH_WRONG = 6, FULL_GROWTH = 120, BRIEF_GROWTH = 48 };
/* With so many of the same wrong answers on the stored cases, a brief check is enough. */
enum { STRONG_BOTH_WRONG = 24 };
/* CPU time for the patient's probes, which a slow program may use up before the last of them. */
#define PATIENT_TIME (4 * SECOND)

typedef struct {
    const Probe *probe;
    Outcome outcome;
} Symptom;

typedef struct {
    size_t known;
    size_t weighed; /* How many symptoms the evidence covers. */
    Diagnosis evidence;
    bool cleared;
    bool wavers; /* Its behaviour has been seen to depend on its order of search. */
} Suspect;

typedef struct {
    Catalogue *catalogue;
    Tester tester;
    const Outcome *graded; /* On the stored cases, or NULL. */
    int64_t time_left;
    ARRAY(Symptom) symptoms;
    ARRAY(size_t) failures; /* Indexes into those. */
    Probes own;
    ARRAY(Suspect) suspects;
} Patient;

typedef struct {
    Catalogue catalogue;
    const Attempt *finding;
    Assessments *assessments;
} Clinic;

static void patient_free(Patient *patient)
{
    tester_close(&patient->tester);
    free(patient->symptoms.items);
    free(patient->failures.items);
    free(patient->suspects.items);
    probes_free(&patient->own);
}
DEFINE_AUTO(Patient, patient_free)

static bool is_telling(Verdict verdict)
{
    return verdict == VERDICT_WA || verdict == VERDICT_RE;
}

static bool needs_diagnosis(const Assessment *graded)
{
    return is_telling(graded->result.verdict) && !graded->feedback.is_recalled;
}

static bool examine(Patient *patient, const Probes *probes, Error *err)
{
    FOR_EACH (probe, probes) {
        Outcome outcome = {0};
        if (patient->graded && probe->stored != NO_CASE)
            outcome = patient->graded[probe->stored];
        if ((outcome.verdict == VERDICT_NONE || outcome.verdict == VERDICT_SK) &&
            patient->time_left > 0) {
            if (!trial_run(tester_fastest(&patient->tester), &probe->item, &outcome, err))
                return false;
            patient->time_left -= outcome.verdict == VERDICT_TLE ? PATIENT_TIME / 2 : outcome.cpu;
        }
        if (is_telling(outcome.verdict))
            PUSH(&patient->failures, patient->symptoms.count);
        if (is_telling(outcome.verdict) || outcome.verdict == VERDICT_AC)
            PUSH(&patient->symptoms, (Symptom){probe, outcome});
    }
    return true;
}

/* The i-th of `count` failures that are spread over all of them. */
static const Symptom *spread_failure(const Patient *patient, size_t i, size_t count)
{
    return &patient->symptoms.items[patient->failures.items[i * patient->failures.count / count]];
}

static bool screen(Patient *patient, Error *err)
{
    Catalogue *catalogue = patient->catalogue;
    size_t screened = MIN(patient->failures.count, SCREENED);

    for (size_t known = 0; known < catalogue->known.count && screened; known++) {
        size_t passed = 0;
        for (size_t i = 0;
             i < screened && 2 * passed <= screened && catalogue->known.items[known].program.folder;
             i++) {
            Outcome outcome;
            if (!catalogue_outcome(catalogue, known, spread_failure(patient, i, screened)->probe,
                                   &outcome, err))
                return false;
            passed += outcome.verdict == VERDICT_AC;
        }
        if (catalogue->known.items[known].program.folder && 2 * passed <= screened)
            PUSH(&patient->suspects, (Suspect){.known = known});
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
    patient->time_left = MAX(patient->time_left, PATIENT_TIME / 2);
    return catalogue_grow(patient->catalogue, parents, count,
                          brief || !tester_is_quick(&patient->tester) ? BRIEF_GROWTH : FULL_GROWTH,
                          &grown, err) &&
           examine(patient, grown, err);
}

static size_t contrary(const Diagnosis *evidence)
{
    return evidence->compared - evidence->agreed;
}

static size_t differences(const Suspect *suspect)
{
    return contrary(&suspect->evidence) + suspect->evidence.excused;
}

static bool is_in_running(const Patient *patient, const Suspect *suspect)
{
    return !suspect->cleared && suspect->weighed == patient->symptoms.count;
}

/* If it is `hasty`, it stops before the first difference. */
static bool weigh(Patient *patient, Suspect *suspect, bool hasty, Error *err)
{
    enum { HOPELESS = 6 };
    Diagnosis *evidence = &suspect->evidence;

    for (; suspect->weighed < patient->symptoms.count && !suspect->cleared; suspect->weighed++) {
        const Symptom *symptom = &patient->symptoms.items[suspect->weighed];
        Outcome outcome;
        bool steady = true;
        if (!catalogue_outcome(patient->catalogue, suspect->known, symptom->probe, &outcome, err))
            return false;
        bool alike = outcomes_alike(&outcome, &symptom->outcome);
        if (!alike && hasty)
            break;
        if (!alike &&
            !catalogue_is_steady(patient->catalogue, suspect->known, symptom->probe, &steady, err))
            return false;
        suspect->wavers |= !steady;
        evidence->excused += !steady;
        evidence->compared += steady;
        evidence->agreed += alike;
        evidence->both_wrong += alike && outcome.verdict != VERDICT_AC;
        suspect->cleared = contrary(evidence) > HOPELESS + evidence->both_wrong / 64;
    }
    return true;
}

/* Differences are costly to excuse. While one suspect has none, no other can be named, so the
 * others wait. */
static bool weigh_all(Patient *patient, bool *any_left, Error *err)
{
    *any_left = false;
    for (int pass = 0; pass < 2 && !*any_left; pass++) {
        FOR_EACH (suspect, &patient->suspects) {
            if (!weigh(patient, suspect, pass == 0, err))
                return false;
            *any_left |= is_in_running(patient, suspect) && (pass || !differences(suspect));
        }
    }
    return true;
}

/* For a suspect that differs a little, though never on an unsteady probe. */
static bool look_for_wavering(Patient *patient, Suspect *suspect, Error *err)
{
    enum { LOOKS = 96 };
    size_t count = MIN(patient->failures.count, LOOKS);

    for (size_t i = count; i-- && is_in_running(patient, suspect) && !suspect->wavers &&
                           contrary(&suspect->evidence);) {
        bool steady;
        if (!catalogue_is_steady(patient->catalogue, suspect->known,
                                 spread_failure(patient, i, count)->probe, &steady, err))
            return false;
        suspect->wavers = !steady;
    }
    return true;
}

/* The mirrors try only some orders of search, so a solution that depends on its order may differ on
 * a few steady probes as well. One that does not must match on all. */
static bool is_match(const Patient *patient, const Suspect *suspect)
{
    const Diagnosis *evidence = &suspect->evidence;

    return is_in_running(patient, suspect) && evidence->both_wrong >= LEAST_BOTH_WRONG &&
           evidence->agreed > evidence->both_wrong &&
           contrary(evidence) <= (suspect->wavers ? evidence->both_wrong / 32 : 0) &&
           evidence->excused <= 16 * evidence->both_wrong;
}

/* NULL unless one fits clearly best. */
static const Suspect *choose(const Patient *patient)
{
    const Suspect *best = NULL;

    FOR_EACH (suspect, &patient->suspects)
        if (is_match(patient, suspect) && (!best || differences(suspect) < differences(best)))
            best = suspect;
    FOR_EACH (rival, &patient->suspects)
        if (best && rival != best && is_match(patient, rival) &&
            differences(rival) <= 2 * differences(best))
            return NULL;
    return best;
}

static bool diagnose_one(Clinic *clinic, const Assessment *graded, size_t *named,
                         Diagnosis *evidence, Error *err)
{
    Catalogue *catalogue = &clinic->catalogue;
    AUTO(Patient) patient = {catalogue, .graded = graded->result.outcomes,
                             .time_left = PATIENT_TIME};
    bool any_left;

    tester_init(&patient.tester, catalogue->roles, &graded->program,
                catalogue->roles->problem->limits);
    if (clinic->finding)
        probes_keep(&patient.own, catalogue, &clinic->finding->item, NO_CASE);
    /* A graded program's stored cases cost nothing, and usually leave one suspect or none. */
    if (!examine(&patient, &patient.own, err) || !examine(&patient, &catalogue->stored, err) ||
        !screen(&patient, err) || !weigh_all(&patient, &any_left, err))
        return false;
    bool brief = patient.graded != NULL;
    FOR_EACH (left, &patient.suspects)
        brief &= !is_in_running(&patient, left) || left->evidence.both_wrong >= STRONG_BOTH_WRONG;
    if (any_left && !brief &&
        (!examine(&patient, &catalogue->generated, err) || !weigh_all(&patient, &any_left, err)))
        return false;
    if (any_left && (!grow(&patient, brief, err) || !weigh_all(&patient, &any_left, err)))
        return false;
    FOR_EACH (left, &patient.suspects)
        if (!look_for_wavering(&patient, left, err))
            return false;
    const Suspect *suspect = choose(&patient);
    if (suspect) {
        *named = suspect->known;
        *evidence = suspect->evidence;
    }
    return true;
}

static bool work(void *context, Str job, Buf *result, Error *err)
{
    Clinic *clinic = context;
    const Assessment *graded = &clinic->assessments->items[pool_index(job)];
    Diagnosis evidence = {0};
    size_t named = NO_CASE;

    if (needs_diagnosis(graded) && !diagnose_one(clinic, graded, &named, &evidence, err))
        return false;
    WIRE_PUT(result, named);
    WIRE_PUT(result, evidence);
    return true;
}

static void take_result(void *context, Str job, Str result)
{
    Clinic *clinic = context;
    Diagnosis *diagnosis = &clinic->assessments->items[pool_index(job)].feedback.diagnosis;
    size_t named;

    WIRE_GET(&result, named);
    if (named == NO_CASE)
        return;
    WIRE_GET(&result, *diagnosis);
    diagnosis->name = path_stem(clinic->catalogue.known.items[named].submission.path);
    diagnosis->hint = text_copy(clinic->catalogue.hints.items[named]);
}

static void leave(void *context)
{
    Clinic *clinic = context;

    catalogue_rest(&clinic->catalogue);
}

bool diagnose(Roles *roles, const CaseSet *cases, const Attempt *finding, Assessments *assessments,
              Error *err)
{
    Clinic clinic = {.finding = finding, .assessments = assessments};
    AUTO(CaseSet) stored = {0};
    bool needed = false;

    FOR_EACH (graded, assessments)
        needed |= needs_diagnosis(graded);
    if (!needed || !roles->problem->submissions)
        return true;
    if (!cases &&
        !cases_open(&stored, roles->problem->cases, CASES_READ, roles->host->observer, err))
        return false;
    bool done =
        catalogue_open(&clinic.catalogue, roles, cases ? cases : &stored, err) &&
        (!clinic.catalogue.known.count ||
         roles_pool(roles,
                    (PoolPlan){&clinic, .count = assessments->count, .work = work,
                               .done = take_result, .leave = leave, .activity = "Diagnosing"},
                    err));
    catalogue_close(&clinic.catalogue);
    return done;
}
