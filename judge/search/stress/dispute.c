#include "search/stress/dispute.h"

#include "base/interrupt.h"
#include "grade/submission/programs.h"
#include "run/problem/load_case.h"
#include "search/engine/filed.h"
#include "search/engine/panel_explain.h"
#include "search/engine/panel_seats.h"
#include "search/engine/undefined.h"
#include "search/stress/dispute_grounds.h"
#include "verify/left_out.h"

/* Seating */

static bool is_listed(const Submissions *list, const Submission *submission)
{
    FOR_EACH (other, list)
        if (other < submission && !strcmp(other->location, submission->location))
            return true;
    return false;
}

static bool find_named(Submissions *found, Roles *roles, const Strings *paths, Error *err)
{
    AUTO(Submissions) all = {0};

    FOR_EACH (path, paths)
        if (!submissions_find(&all, roles, *path, err))
            return false;
    FOR_EACH (submission, &all)
        if (is_listed(&all, submission))
            host_note(roles->host, "%s is named twice, and counts once", submission->path);
        else
            PUSH(found, submission_copy(submission));
    return submissions_set_up(found, 0, &roles->host->config->own, false, err);
}

static bool seat_named(Dispute *dispute, Error *err)
{
    Panel *panel = &dispute->panel;

    FOR_EACH (solution, &dispute->programs)
        if (!panel_seat(panel, solution, err))
            return false;
    FOR_EACH (absentee, &panel->absent)
        if (!absentee->is_rejected)
            return error_judge(err, "%s: %s", absentee->name, absentee->reason);
    dispute->has_compile_error = panel->absent.count;
    return true;
}

static bool doubt_left_out(Dispute *dispute, const Roles *roles, Error *err)
{
    AUTO(Strings) paths = {0};

    if (!left_out_find(roles, &paths, err))
        return false;
    FOR_EACH (path, &paths) {
        const char *name = path_below(*path, roles->problem->submissions);
        if (filed_as(roles->problem, name, FILED_AS_RIGHT))
            PUSH(&dispute->doubts, text_format("%s took no part: " LEFT_OUT_CAUSE, name));
    }
    return true;
}

static bool seat(Dispute *dispute, Roles *roles, const Strings *paths, Error *err)
{
    AUTO(Submissions) found = {0};

    if (!(paths->count ? find_named(&found, roles, paths, err)
                       : filed_find(&found, roles, FILED_AS_RIGHT, err) &&
                             doubt_left_out(dispute, roles, err)) ||
        !roles_prepare(roles, ~0U, err) ||
        !assessments_build(&dispute->programs, &found, roles->host, err) ||
        (roles->problem->cases && !roles_open_cases(roles, &dispute->cases, err)) ||
        !oracle_open(&dispute->oracle, roles, &dispute->cases, ORIGIN_STRESS, err))
        return false;
    /* No lane is to ask the reference, which is not trusted. */
    dispute->oracle.has_answers = !roles->problem->kind->has_output;
    dispute->oracle.checks_alone = false;
    return paths->count ? seat_named(dispute, err)
                        : panel_seat_accepted(&dispute->panel, &dispute->programs, err);
}

static bool open_panel(Dispute *dispute, bool is_named, const Case *given, Error *err)
{
    Panel *panel = &dispute->panel;
    const Problem *problem = dispute->oracle.problem;
    int64_t enforced = budget_enforce(dispute->budget);
    bool opened = panel_audition(panel, &dispute->cases, given, err) &&
                  panel_open(panel, &dispute->cases, err);

    if (!budget_lift_or_fail(enforced, opened,
                             "the checker, validator or interactor was being tried", err))
        return false;
    if (!panel_count(panel))
        return panel->absent.count
                   ? error_usage(err, "no accepted solution of %s can run; %s: %s", problem->name,
                                 panel->absent.items[0].name, panel->absent.items[0].reason)
                   : error_usage(err, "%s has no accepted solution; name the files to run",
                                 problem->name);
    if (is_named && problem->kind->has_output && panel->answers != ANSWERS_GIVEN &&
        panel_has_one_source(panel))
        return error_usage(
            err,
            "no disagreement could have been found: all the solutions have the same source as %s",
            panel->members.items[0].name);
    FOR_EACH (member, &panel->members)
        FOR_EACH (copy, &member->copies)
            host_note(dispute->oracle.roles->host,
                      "%s has the same source as %s, and they count as one", *copy, member->name);
    dispute->stress.subject = &panel->members.items[0].subject;
    return true;
}

/* Inputs that are given */

/* A sample's answer says who is wrong, even if that is everybody. */
static bool judge_by_sample(Dispute *dispute, const Case *sample, Error *err)
{
    const Problem *problem = dispute->oracle.problem;
    Split *split = &dispute->split;

    if (sample->lacks_answer || !problem->kind->has_output || problem->checker_needed)
        return true;
    FOR_EACH (side, &split->sides) {
        AUTO(Ruling) ruling = {0};
        if (side->verdict != VERDICT_AC)
            continue;
        if (!output_judge(dispute->oracle.roles, sample, &side->output, &ruling, err))
            return false;
        if (!ruling_rejects(&ruling))
            continue;
        side->verdict = VERDICT_WA;
        buf_set(&side->message, buf_view(&ruling.reason));
        split->kind = split->kind == SPLIT_BEATEN ? SPLIT_BEATEN : SPLIT_OUTPUTS;
        dispute->has_expected = true;
        blob_copy(&dispute->expected, &sample->answer);
    }
    return true;
}

/* It has its answer if it is a sample. */
static bool hear_given(Dispute *dispute, Evaluation *given, bool is_counted, Error *err)
{
    AUTO(Case) sample = {0};

    case_copy(&sample, &given->item);
    given->standing = INPUT_VALID;
    given->item.lacks_answer = true;
    if (!panel_hear(&dispute->panel, given, &dispute->split, err) ||
        !judge_by_sample(dispute, &sample, err))
        return false;
    evidence_note(&dispute->stress.evidence, &dispute->oracle, given,
                  is_counted || dispute->split.kind);
    evidence_settle(&dispute->stress.evidence);
    return true;
}

static void take_finding(Stress *stress, Evaluation *found)
{
    evaluation_swap(&stress->failure, found);
    evaluation_copy(&stress->original, &stress->failure);
    stress->found = true;
}

static bool splits_on_sample(void *context, Evaluation *sample, Score *splits, Error *err)
{
    Dispute *dispute = context;
    Stress *stress = &dispute->stress;
    SampleRecord *record = &stress->evidence.samples;
    bool has_answer = !sample->item.lacks_answer;

    if (!hear_given(dispute, sample, record->are_all, err))
        return false;
    if ((*splits = dispute->split.kind != SPLIT_NONE) > 0)
        return true;
    (*(dispute->split.sides.count && (has_answer || dispute->split.is_compared)
           ? &record->passed
           : &record->unanswered))++;
    if (sample->item.input.size <= LARGEST_NEARBY && stress->samples.count < MOST_EDITED_SAMPLES &&
        !dispute->split.sat_out.count)
        evaluations_add(&stress->samples, sample);
    return true;
}

static bool try_samples(Dispute *dispute, const Samples *samples, Error *err)
{
    Stress *stress = &dispute->stress;
    SampleRecord *record = &stress->evidence.samples;
    int64_t started = dispute->budget.now();
    CheckedSamples checked = {samples, &dispute->oracle};
    AUTO(Search) search = {&dispute->oracle, dispute->budget,
                           .stop = {splits_on_sample, .context = dispute}, .is_local = true};

    record->are_all = !problem_generates(dispute->oracle.problem);
    PUSH(&search.lanes, samples_lane(&checked));
    bool ran = search_run(&search, err);
    panel_rest(&dispute->panel);
    if (!ran)
        return false;
    if (search.has_finding)
        take_finding(stress, &search.finding);
    record->are_all |= stress->found;
    if (record->are_all)
        stress->evidence.time = dispute->budget.now() - started;
    return stress->found || record->passed + record->unanswered == record->count ||
           error_usage(err, "the time ran out during the samples; give a longer --time");
}

static bool try_given(Dispute *dispute, const FindingOptions *options, Case *item, Error *err)
{
    AUTO(Evaluation) given = {0};
    int64_t started = dispute->budget.now(), enforced = budget_enforce(dispute->budget);

    item->lacks_answer = true;
    oracle_adopt(&dispute->oracle, item, path_name(options->input), &given);
    bool heard = (!options->samples || samples_answer(options->samples, &given, err)) &&
                 hear_given(dispute, &given, true, err);
    if (!budget_lift_or_fail(enforced, heard, "the solutions were running", err))
        return false;
    dispute->stress.evidence.time = dispute->budget.now() - started;
    if (dispute->split.kind)
        take_finding(&dispute->stress, &given);
    return true;
}

/* Searching */

static int64_t count_sat_out(const Panel *panel)
{
    int64_t count = 0;

    FOR_EACH (member, &panel->members)
        count += member_record(member).sat_out;
    return count;
}

static bool has_split(const Stress *stress)
{
    return stress->found && !stress_is_undefined(stress);
}

/* A box of inputs is only covered if everybody has had all of it. */
static bool search_once(Dispute *dispute, const StressOptions *options, bool *was_exhaustive,
                        Error *err)
{
    Evidence *evidence = &dispute->stress.evidence;
    int64_t sat_out = count_sat_out(&dispute->panel);

    if (!stress_search(&dispute->stress, options, err) ||
        !stress_require_reference(&dispute->stress, err))
        return false;
    *was_exhaustive = evidence->all_inputs;
    dispute->everybody_ran_all = count_sat_out(&dispute->panel) == sat_out;
    if (!dispute->everybody_ran_all) {
        strings_free(&evidence->covered);
        evidence->all_inputs = 0;
    }
    return true;
}

/* Once the quick members have had every input that there is, the others get the rest of the time.
 */
static bool search_for_split(Dispute *dispute, const StressOptions *options, Error *err)
{
    Evidence *evidence = &dispute->stress.evidence;
    bool was_exhaustive;

    if (!search_once(dispute, options, &was_exhaustive, err))
        return false;
    if (!was_exhaustive || dispute->everybody_ran_all || dispute->stress.found ||
        dispute->panel.runs_all || budget_is_spent(options->budget))
        return true;
    AUTO(Evidence) first = *evidence;
    *evidence = (Evidence){first.samples, .time = first.time};
    first.samples = (SampleRecord){0};
    dispute->panel.runs_all = true;
    if (!search_once(dispute, options, &was_exhaustive, err))
        return false;
    if (!evidence->all_inputs && !dispute->stress.found) {
        Evidence second = *evidence;
        first.samples = second.samples;
        first.time = second.time;
        second.samples = (SampleRecord){0};
        *evidence = first;
        first = second;
        dispute->everybody_ran_all = false;
    }
    return true;
}

static bool is_over_limit(const Dispute *dispute)
{
    bool is_over = false;

    FOR_EACH (side, &dispute->split.sides)
        FOR_EACH (place, &side->members)
            is_over |=
                side->verdict == VERDICT_TLE && dispute->panel.members.items[*place].keeps_limit;
    return is_over && dispute->split.kind == SPLIT_TIME_LIMIT;
}

/* A wrong answer comes first, so the search goes on past an accepted solution's time-out. */
static bool search_past_limits(Dispute *dispute, StressOptions options, Error *err)
{
    Stress *stress = &dispute->stress;
    AUTO(Evaluation) slow = {0};
    AUTO(Strings) of_first = {0};

    for (;; options.seed++) {
        if (!search_for_split(dispute, &options, err))
            return false;
        if (!has_split(stress))
            break;
        panel_recall(&stress->failure, &dispute->split);
        if (!is_over_limit(dispute))
            break;
        FOR_EACH (side, &dispute->split.sides)
            FOR_EACH (file, &side->files)
                if (side->verdict == VERDICT_TLE)
                    PUSH(slow.standing ? &dispute->doubts : &of_first,
                         text_format("%s broke the time limit on an input of %zu bytes", *file,
                                     stress->failure.item.input.size));
        if (!slow.standing)
            evaluation_copy(&slow, &stress->failure);
        stress->found = false;
        if (options.count || budget_is_spent(options.budget))
            break;
        panel_excuse(&dispute->panel, &dispute->split);
    }
    if (!has_split(stress) && slow.standing)
        take_finding(stress, &slow);
    else
        strings_add_all(&dispute->doubts, &of_first);
    split_free(&dispute->split);
    if (has_split(stress))
        panel_recall(&stress->failure, &dispute->split);
    return true;
}

static bool search(Dispute *dispute, const FindingOptions *options, Error *err)
{
    Stress *stress = &dispute->stress;
    AUTO(NewInputs) inputs = {0};

    if (options->samples && !try_samples(dispute, options->samples, err))
        return false;
    if (stress->evidence.samples.are_all)
        return true;
    bool ran =
        stress_open_inputs(stress, &inputs, &dispute->cases, options->seed, err) &&
        search_past_limits(dispute,
                           (StressOptions){options->seed, options->count,
                                           budget_part(dispute->budget, options->search_time),
                                           .is_plain = options->is_plain},
                           err);
    stress->inputs = NULL;
    return ran;
}

/* Following up */

static const char *path_of(const Dispute *dispute, const Member *member)
{
    FOR_EACH (solution, &dispute->programs)
        if (&solution->program == member->subject.program)
            return solution->submission.path;
    return member->name;
}

/* The search has not kept whose it is. The members' lanes start in their order, so none is compiled
 * here that was not before. */
static bool explain_undefined(Dispute *dispute, Budget budget, Error *err)
{
    Stress *stress = &dispute->stress;
    const Objection seen = stress->failure.objection;

    FOR_EACH (member, &dispute->panel.members) {
        if (!member->source.files.count ||
            !undefined_is_findable(&dispute->oracle, member->source.language))
            continue;
        AUTO(Instrumented) sanitized =
            instrumented_of(dispute->oracle.roles, &member->source, BUILD_SANITIZED,
                            dispute->oracle.problem->limits);
        AUTO(Evidence) unwanted = {0};
        if (!undefined_look(&sanitized, &stress->failure, &unwanted, err))
            return false;
        if (!stress->failure.objection.line)
            continue;
        dispute->undefined_in = member;
        dispute->undefined_path = path_of(dispute, member);
        return dispute->was_not_shrunk || undefined_shrink(&dispute->oracle, &sanitized, budget,
                                                           &stress->failure, &stress->effort, err);
    }
    stress->found = false;
    PUSH(&dispute->doubts,
         text_format("the sanitizers objected once, and not again: %s", seen.what));
    return true;
}

static bool follow_up(Dispute *dispute, const FindingOptions *options, Error *err)
{
    Stress *stress = &dispute->stress;
    Budget budget = budget_part(budget_for_wrapping_up(dispute->budget), options->shrink_time);

    /* A sample's answer says nothing about a smaller input. */
    dispute->was_not_shrunk = !options->shrink_time || dispute->has_expected ||
                              dispute->split.is_intermittent ||
                              dispute->split.kind == SPLIT_TIME_LIMIT;
    if (!dispute->split.kind)
        return explain_undefined(dispute, budget, err);
    /* Everybody has been heard on an input that was given. */
    if (dispute->was_not_shrunk && (!dispute->searched || stress->evidence.samples.are_all))
        return true;
    return panel_explain(&dispute->panel, budget, !dispute->was_not_shrunk, &stress->failure,
                         &dispute->split, &stress->effort, err);
}

/* The evidence is read as that of a search with answers, of which the panel has given some. */
static bool conclude(Dispute *dispute, Error *err)
{
    stress_find_novelty(&dispute->stress, &dispute->cases, dispute->budget);
    dispute->oracle.has_answers = true;
    dispute->stress.evidence.tally.uncompared = 0;
    dispute_list_doubts(dispute, &dispute->doubts);
    return dispute->stress.found || dispute_require_grounds(dispute, err);
}

bool dispute_run(Roles *roles, const Strings *paths, const FindingOptions *options,
                 Dispute *dispute, Error *err)
{
    AUTO(Case) given = {0};

    *dispute = (Dispute){.panel = {&dispute->oracle, .runs_all = options->count},
                         .searched = !options->input,
                         .seed = options->seed,
                         .count = options->count,
                         .stress = {&dispute->oracle, .panel = &dispute->panel}};
    if ((dispute->searched && !roles_require_streams(roles, false, err)) ||
        !seat(dispute, roles, paths, err))
        return false;
    if (dispute->has_compile_error)
        return true;
    dispute->budget = budget_after_compiling(options->budget);
    if (options->input && !stress_load_input(&dispute->oracle, options->input, &given, err))
        return false;
    if (!case_is_stream(&given))
        return error_usage(err, "%s has arguments or files, so only one FILE can be run on it",
                           options->input);
    if (!open_panel(dispute, paths->count, options->input ? &given : NULL, err) ||
        (options->samples && !samples_check(options->samples, &dispute->oracle, dispute->budget,
                                            &dispute->stress.evidence.samples, err)))
        return false;
    if (options->input) /* The members meet only that. */
        dispute->stress.evidence.samples.count = 0;
    return (options->input ? try_given(dispute, options, &given, err)
                           : search(dispute, options, err)) &&
           (!dispute->stress.found || follow_up(dispute, options, err)) && conclude(dispute, err);
}

void dispute_free(Dispute *dispute)
{
    stress_free(&dispute->stress);
    panel_close(&dispute->panel);
    oracle_close(&dispute->oracle);
    cases_close(&dispute->cases);
    assessments_free(&dispute->programs);
    split_free(&dispute->split);
    blob_free(&dispute->expected);
    strings_free(&dispute->doubts);
}
