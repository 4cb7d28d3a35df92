#include "search/stress/stress.h"

#include "base/interrupt.h"
#include "run/problem/load_case.h"
#include "run/problem/set_aside.h"
#include "run/trial/convention.h"
#include "search/engine/certainty.h"
#include "search/engine/grounds.h"
#include "search/engine/sometimes.h"
#include "search/stress/lanes.h"

#include <inttypes.h>

/* Of the time, once there is undefined behaviour to shrink. A wrong answer is worth the rest. */
#define UNDEFINED_RESERVE 0.15

static Instrumented sanitized_build(const Stress *stress)
{
    return instrumented_of(stress->oracle->roles, stress->source, BUILD_SANITIZED,
                           stress->oracle->problem->limits);
}

/* A wrong answer comes first. */
static void choose_finding(Stress *stress, bool has_failure)
{
    if (!has_failure && !stress_broke_reference(stress) && stress->undefined.count)
        evaluation_copy(&stress->failure, stress->undefined.items);
    stress->found = stress->failure.standing && !stress_broke_reference(stress);
    evaluation_copy(&stress->original, &stress->failure);
}

/* One that seeds itself with the time repeats its input for a second, so running it cannot tell. */
static bool reads_clock(const RoleProgram *generator)
{
    FOR_EACH (file, &generator->source.files)
        if (!generator->source.kit && strcmp(path_name(file->name), "testlib.h") != 0 &&
            text_matches(buf_text(&file->text),
                         "(^|[^[:alnum:]_])(time|now|gettimeofday|clock_gettime|currentTimeMillis|"
                         "Date) *\\("))
            return true;
    return false;
}

/* Finds out whether the seed gives the failing input again. Two small ones may agree by chance. */
static bool check_repeatable(Stress *stress, Budget budget, Error *err)
{
    enum { REPEATS_IF_SMALL = 3, SMALL = 32 };
    Oracle *oracle = stress->oracle;
    const Evaluation *found = &stress->failure;
    Recipe recipe = recipe_kept(&found->recipe);
    const ProgramSpec *spec = recipe_generator(oracle->problem, &recipe);
    AUTO(Text) origin = evaluation_origin(found);
    AUTO(Evaluation) again = {0};
    RoleProgram *generator;
    bool made = true, is_same = true;

    stress->needs_input = found->run.is_intermittent || stress->inputs;
    if (!found->position || !spec || stress->needs_input)
        return true;
    if (!roles_program_of(oracle->roles, ROLE_GENERATOR, spec, &generator, err))
        return false;
    stress->needs_input = reads_clock(generator);
    int64_t enforced = budget_enforce(budget);
    for (int left = found->item.input.size <= SMALL ? REPEATS_IF_SMALL : 1; left && made && is_same;
         left--) {
        made = input_from_recipe(oracle, recipe, &again, err);
        is_same = str_equal(blob_view(&again.item.input), blob_view(&found->item.input));
    }
    bool was_cut_off = budget_lift(enforced);
    stress->needs_input |= made && !is_same;
    if (made && !is_same)
        host_warn(oracle->roles->host,
                  "the generator %s is not deterministic: it has printed two different inputs for "
                  "%s, so no seed repeats this search",
                  spec->sources.items[0], origin);
    return made || was_cut_off;
}

/* A failure on an empty input counts only if the generator has others. */
static bool require_printed_input(Stress *stress, const Stream *stream, Budget budget, Error *err)
{
    enum { ENOUGH_TO_TELL = 16 };
    const Evaluation *found = &stress->failure;
    Recipe recipe = recipe_kept(&found->recipe);
    const ProgramSpec *spec = recipe_generator(stress->oracle->problem, &recipe);
    AUTO(Evaluation) other = {0};
    bool made = true;

    if (!found->position || !spec || found->item.input.size || stress->evidence.tally.largest)
        return true;
    int64_t enforced = budget_enforce(budget);
    for (int i = 0; i < ENOUGH_TO_TELL && made && !other.item.input.size; i++)
        made = input_from_recipe(stress->oracle, stream_recipe(stream, i), &other, err);
    if (!budget_lift(enforced) && !made)
        return false;
    return other.item.input.size || grounds_blame_silent_generator(spec, err);
}

bool stress_open_inputs(Stress *stress, NewInputs *inputs, const CaseSet *cases, int64_t seed,
                        Error *err)
{
    const Problem *problem = stress->oracle->problem;
    AUTO(Strings) unrun = {0};

    if (problem_generates(problem) && !problem->is_guessed)
        return true;
    if (!set_aside_validators(stress->oracle->roles, &unrun, err))
        return false;
    if (unrun.count)
        return error_usage(err, "nothing can tell that a new input of %s is valid: %s",
                           problem->name, unrun.items[0]);
    *inputs = (NewInputs){stress->oracle, cases, seed, .sizes = MOSTLY_SMALL};
    stress->inputs = inputs;
    return new_inputs_open(inputs, err);
}

bool stress_search(Stress *stress, const StressOptions *options, Error *err)
{
    Oracle *oracle = stress->oracle;
    Failure failure = {oracle, stress->subject, .verdicts = ANY_FAILURE,
                       .needs_certainty = stress->needs_certainty};
    Sometimes sometimes = {.failure = &failure};
    AUTO(Search) search = {oracle,
                           options->budget,
                           options->count,
                           .stop = stress->panel ? panel_objective(stress->panel)
                                                 : sometimes_objective(&sometimes),
                           .reserve = UNDEFINED_RESERVE,
                           .evidence = &stress->evidence};
    AUTO(Lanes) lanes = {0};

    sometimes.search = &search;
    bool ran = lanes_open(&lanes, stress, options, &search, err) && search_run(&search, err);
    if (!ran && interrupt_pending())
        host_note(oracle->roles->host, "Stopped after %" PRId64 " inputs, with seed %" PRId64,
                  stress->evidence.tally.tried, options->seed);
    evaluation_swap(&stress->failure, &search.finding);
    if (!ran && !stress_broke_reference(stress))
        return false;
    if (ran && !search.has_finding)
        counting_report(&lanes.counting);
    lanes_collect_undefined(&lanes, &stress->undefined);
    choose_finding(stress, search.has_finding);
    stress->evidence.wanted_sanitized =
        lanes.sanitizes && !stress->failure.standing && !budget_is_endless(options->budget)
            ? FEWEST_SANITIZED
            : 0;
    return require_printed_input(stress, &lanes.stream, options->budget, err) &&
           check_repeatable(stress, options->budget, err);
}

bool stress_load_input(Oracle *oracle, const char *operand, Case *item, Error *err)
{
    bool is_loaded = case_load_operand(oracle->roles, operand, item, err);
    AUTO(Evaluation) homed = {0};
    Error objection;

    if (item->settings.override || !case_is_stream(item) || interrupt_pending() ||
        (!is_loaded && !item->input.size))
        return is_loaded;
    FOR_EACH (home, &oracle->homes) {
        if (case_settings_equal(&home->settings, &item->settings))
            break;
        evaluation_derive(&homed, &homed, blob_view(&item->input));
        homed.item.settings = home->settings;
        if (oracle_validate(oracle, &homed, &objection) && evaluation_is_valid(&homed)) {
            item->settings = home->settings;
            return true;
        }
    }
    return is_loaded;
}

bool stress_try(Stress *stress, Evaluation *given, Budget budget, Error *err)
{
    AUTO(Instrumented) sanitized = sanitized_build(stress);
    Evidence *evidence = &stress->evidence;
    int64_t started = budget.now(), enforced = budget_enforce(budget);
    Haste usual = host_set_haste(stress->oracle->roles->host, HASTE_NONE);
    bool ran = oracle_solve_patiently(stress->oracle, given, err) &&
               subject_try(stress->subject, RUN_ORDINARY, given, err);
    bool fails = ran && verdict_fails(evaluation_verdict(given));

    host_set_haste(stress->oracle->roles->host, usual);
    if (ran) {
        evidence_note(evidence, stress->oracle, given, true);
        evidence_settle(evidence);
    }
    if (ran && !fails && undefined_is_findable(stress->oracle, stress->source->language))
        ran = undefined_look(&sanitized, given, evidence, err);
    evidence->time = budget.now() - started;
    if (budget_lift(enforced) && !ran) {
        evidence->wanted_sanitized = 1;
        return grounds_require_a_run(evidence, err);
    }
    if (given->objection.line)
        evaluations_add(&stress->undefined, given);
    if (fails || given->standing == INPUT_BREAKS_REFERENCE)
        evaluation_swap(&stress->failure, given);
    choose_finding(stress, fails);
    return ran || stress_broke_reference(stress);
}

typedef struct {
    Stress *stress;
    bool is_all;
    Instrumented *sanitized; /* Or NULL. */
} SampleTrial;

static bool fails_sample(void *context, Evaluation *sample, Score *fails, Error *err)
{
    const SampleTrial *trial = context;
    Stress *stress = trial->stress;
    SampleRecord *record = &stress->evidence.samples;

    if (!oracle_confirm(stress->oracle, sample, err) ||
        !subject_try(stress->subject, RUN_ORDINARY, sample, err))
        return false;
    *fails = verdict_fails(evaluation_verdict(sample)) &&
             !(stress->needs_certainty && evaluation_only_differs(stress->oracle->problem, sample));
    evidence_note(&stress->evidence, stress->oracle, sample, trial->is_all || *fails > 0);
    if (*fails > 0)
        return true;
    (*(sample->item.lacks_answer ? &record->unanswered : &record->passed))++;
    if (sample->item.input.size <= LARGEST_NEARBY && case_is_stream(&sample->item) &&
        stress->samples.count < MOST_EDITED_SAMPLES &&
        !strings_contain(&record->unchecked, sample->maker))
        evaluations_add(&stress->samples, sample);
    if (!trial->sanitized || stress->undefined.count)
        return true;
    if (!undefined_look(trial->sanitized, sample, &stress->evidence, err))
        return false;
    if (sample->objection.line)
        evaluations_add(&stress->undefined, sample);
    return true;
}

bool stress_try_samples(Stress *stress, const Samples *samples, const StressOptions *options,
                        bool is_all, Error *err)
{
    Oracle *oracle = stress->oracle;
    SampleRecord *record = &stress->evidence.samples;
    int64_t started = options->budget.now();
    AUTO(Instrumented) sanitized = sanitized_build(stress);
    bool sanitizes =
        is_all && !options->is_plain && undefined_is_findable(oracle, stress->source->language);
    SampleTrial trial = {stress, is_all, sanitizes ? &sanitized : NULL};
    CheckedSamples checked = {samples, oracle};
    AUTO(Search) search = {oracle, options->budget, .stop = {fails_sample, .context = &trial},
                           .is_local = true};

    PUSH(&search.lanes, samples_lane(&checked));
    bool ran = search_run(&search, err);
    evaluation_swap(&stress->failure, &search.finding);
    if (!ran && !stress_broke_reference(stress))
        return false;
    evidence_settle(&stress->evidence);
    choose_finding(stress, search.has_finding);
    record->are_all = is_all || stress->failure.standing;
    if (record->are_all)
        stress->evidence.time = options->budget.now() - started;
    if (stress->failure.standing)
        return true;
    if (record->passed + record->unanswered < record->count)
        return error_usage(err,
                           "the time ran out after %" PRId64 " of the %" PRId64
                           " samples, which it passes; give a longer --time",
                           record->passed + record->unanswered, record->count);
    if (is_all && !grounds_require_unignored(&stress->evidence, err))
        return false;
    return !is_all || record->passed ||
           error_usage(err, "no wrong answer could have been found: no sample has an expected "
                            "output, and no reference (--ref FILE) gave one");
}

/* Keeps the first input, and scores the next that is another. */
static bool differs(void *context, Evaluation *evaluation, Score *score, Error *err)
{
    Evaluation *first = context;

    (void)err;
    if (!first->standing)
        evaluation_copy(first, evaluation);
    *score = !str_equal(blob_view(&evaluation->item.input), blob_view(&first->item.input));
    return true;
}

bool stress_require_grounds(Stress *stress, int64_t seed, Error *err)
{
    enum { ENOUGH_TO_TELL = 100 };
    Oracle *oracle = stress->oracle;
    const Evidence *evidence = &stress->evidence;
    AUTO(Evaluation) first = {0};
    AUTO(Stream) stream = {0};
    AUTO(Search) search = {oracle, budget_share(budget_of(OVERTIME), 0.25), ENOUGH_TO_TELL,
                           .stop = {differs, .context = &first}, .is_local = true};

    if (evidence->different_inputs == 1 && evidence->was_cut_off)
        return error_usage(err, "the time ran out on the second input, while it was being made, "
                                "solved or run; give a longer --time");
    /* A short search may have had one input by chance, so more are made, and not run. */
    PUSH(&search.lanes, (Lane){stream_source(&stream), .share = 1});
    if (problem_generates(oracle->problem) &&
        (oracle->checks_alone ||
         (evidence->different_inputs == 1 && evidence->tally.tried < ENOUGH_TO_TELL)) &&
        (!stream_open(&stream, oracle, seed, err) || !search_run(&search, err)))
        return false;
    if (oracle->checks_alone && first.standing &&
        checker_accepts_anything(oracle->roles, &first.item))
        return error_usage(err, "no wrong answer could have been found: with no answer to go by, "
                                "the checker accepts any output; give --ref FILE");
    bool may_vary = search.has_finding ||
                    MAX(search.lanes.items[0].made, evidence->tally.tried) < ENOUGH_TO_TELL / 10;
    if ((!may_vary && !grounds_require_variety(evidence, oracle->problem, err)) ||
        !grounds_require_comparisons(evidence, oracle, stress->subject->program, err))
        return false;
    return evidence->different_inputs > 1 || !evidence->ran_out_of_time ||
           error_usage(err, "the time ran out after one input; give a longer --time");
}

bool stress_require_reference(const Stress *stress, Error *err)
{
    AUTO(Text) origin =
        stress_broke_reference(stress) ? evaluation_origin(&stress->original) : NULL;

    return !origin ||
           error_judge(err, "on the input from %s: %s", origin, buf_text(&stress->failure.said));
}

/* Two messages about a program's end, apart from the numbers in them. */
static bool faults_alike(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, "-0123456789");
        b += strspn(b, "-0123456789");
        if (!*a || *a != *b)
            return *a == *b;
    }
}

static bool breaks_reference_alike(void *context, Evaluation *evaluation, Score *score, Error *err)
{
    Stress *stress = context;
    bool solved = oracle_solve_patiently(stress->oracle, evaluation, err);

    *score = !solved && faults_alike(buf_text(&evaluation->said), buf_text(&stress->original.said));
    return solved || evaluation->standing == INPUT_BREAKS_REFERENCE;
}

/* The shrunk input may fail outright, and is then an ordinary failure. */
static bool shrink_undefined(Stress *stress, Instrumented *sanitized, Budget budget, Error *err)
{
    Evaluation *first = stress->undefined.items;
    AUTO(Evaluation) rerun = {0};

    if (!undefined_shrink(stress->oracle, sanitized, budget, first, &stress->effort, err))
        return false;
    evaluation_copy(&stress->failure, first);
    evaluation_copy(&rerun, first);
    if (!oracle_confirm(stress->oracle, &rerun, err) ||
        !subject_try(stress->subject, RUN_ORDINARY, &rerun, err))
        return false;
    if (oracle_knows_validity(stress->oracle) || !verdict_fails(evaluation_verdict(&rerun)))
        evaluation_swap(&stress->failure, &rerun);
    return true;
}

bool stress_shrink(Stress *stress, Budget budget, bool is_thorough, Error *err)
{
    AUTO(Instrumented) sanitized = sanitized_build(stress);
    size_t shrunk = stress_is_undefined(stress);

    if (stress_broke_reference(stress))
        return shrink((Shrinker){stress->oracle,
                                 {breaks_reference_alike, .context = stress},
                                 .budget = budget},
                      &stress->failure, &stress->effort, err);
    int64_t enforced = budget_enforce(budget);
    bool done = !shrunk || shrink_undefined(stress, &sanitized, budget, err);
    if (done && !stress_is_undefined(stress) && !stress->failure.run.is_intermittent)
        done = shrink_failure(stress->oracle, stress->subject, budget, is_thorough,
                              &stress->failure, &stress->effort, err);
    for (; done && shrunk < stress->undefined.count; shrunk++)
        done = undefined_shrink(stress->oracle, &sanitized, budget_part(budget, SMALL_INPUT_TIME),
                                &stress->undefined.items[shrunk], NULL, err);
    return budget_lift(enforced) || done;
}

void stress_find_novelty(Stress *stress, const CaseSet *cases, Budget budget)
{
    if (!stress->found || !stress->oracle->problem->is_guessed)
        return;
    int64_t enforced = budget_enforce(budget_after_compiling(budget_for_wrapping_up(budget)));
    stress->novelty = new_inputs_novelty(&(NewInputs){stress->oracle, .cases = cases},
                                         blob_view(&stress->failure.item.input));
    budget_lift(enforced);
}

void stress_free(Stress *stress)
{
    free(stress->novelty);
    evaluation_free(&stress->failure);
    evaluation_free(&stress->original);
    evaluations_free(&stress->undefined);
    evaluations_free(&stress->samples);
    evidence_free(&stress->evidence);
}
