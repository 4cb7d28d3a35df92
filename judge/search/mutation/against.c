#include "search/mutation/against.h"

#include "grade/grading/matrix.h"
#include "grade/submission/class.h"
#include "grade/submission/programs.h"
#include "search/mutation/finds.h"
#include "search/mutation/harden_choose.h"
#include "workspace/archive/archive.h"

/* A common slip is made by a few. An answer is in doubt once so many programs give another, and
 * they are one in so many of those that pass. */
enum { FEWEST_AGREEING = 3, AGREEING_ONE_IN = 3 };

bool against_build(Against *against, Roles *roles, const HardenOptions *options, Error *err)
{
    const char *path = options->against;
    AUTO(Submissions) found = {0};

    return (options->is_one_students ? class_find_one_student : class_find)(&found, roles, path,
                                                                            err) &&
           submissions_set_up(&found, 0, &roles->host->config->own,
                              path_is_folder(path) || archive_extension(path), err) &&
           assessments_build(&against->all, &found, roles->host, err);
}

/* The cache builds a source once, so its folder there stands for it. */
static size_t first_like(const Assessments *all, size_t index)
{
    size_t first = 0;

    while (!all->items[first].program.folder ||
           strcmp(all->items[first].program.folder, all->items[index].program.folder) != 0)
        first++;
    return first;
}

/* The result store has what `grade` has found for the same program, case, limits and checker. */
bool against_grade(Against *against, Hardening *hardening, Error *err)
{
    Roles *roles = hardening->roles;
    bool is_scored = problem_is_scored(roles->problem);
    AUTO(Submissions) distinct = {0};

    against->suspects = allocate(against->all.count, sizeof(size_t));
    for (size_t i = 0; i < against->all.count; i++) {
        const Assessment *one = &against->all.items[i];
        size_t first = one->program.folder ? first_like(&against->all, i) : SIZE_MAX;
        against->suspects[i] = first == i          ? hardening->suspects.count + distinct.count
                               : first == SIZE_MAX ? SIZE_MAX
                                                   : against->suspects[first];
        if (first == i)
            PUSH(&distinct, submission_copy(&one->submission));
    }
    if (!matrix_run(&(Matrix){roles, hardening->cases,
                              is_scored ? SKIP_AFTER_THREE_TIMEOUTS : SKIP_AFTER_FAILURE,
                              &hardening->stakes.scheme, .journal = JOURNAL_RESUME},
                    &distinct, &against->distinct, err))
        return false;
    FOR_EACH (graded, &against->distinct)
        if (!graded->program.folder)
            return error_judge(err, "%s no longer compiles", graded->submission.path);
        else if (!hardening_add_suspect(hardening, SUSPECT_SUBMISSION, graded, err))
            return false;
    return true;
}

typedef struct {
    const Suspect *suspect; /* NULL if there is no program. */
    double score;
    Verdict verdict;
} Mark;

static Mark mark_of(const Suspect *suspect, const Scheme *scheme, const Outcome *outcomes)
{
    Mark mark = {suspect, scheme_score(scheme, outcomes), VERDICT_AC};

    for (size_t i = scheme->cases.count; i--;)
        if (verdict_fails(outcomes[i].verdict) && mark.verdict != VERDICT_JE)
            mark.verdict = outcomes[i].verdict;
    return mark;
}

/* As in `grade`: a full pass, and then the most points. */
static void keep_better(Mark *best, Mark mark)
{
    if (!best->suspect ||
        (best->verdict != VERDICT_AC && (mark.verdict == VERDICT_AC || mark.score > best->score)))
        *best = mark;
}

static void add_change(Against *against, const Hardening *hardening, const Prospect *prospect,
                       size_t first, size_t end)
{
    const Submission *who = &against->all.items[first].submission;
    Mark before = {0}, after = {0};
    bool is_withheld = false;

    for (size_t i = first; i < end; i++) {
        is_withheld |= against->all.items[i].result.fault != NULL;
        if (against->suspects[i] == SIZE_MAX)
            continue;
        const Suspect *suspect = &hardening->suspects.items[against->suspects[i]];
        keep_better(&before, mark_of(suspect, &hardening->stakes.scheme, suspect->outcomes));
        keep_better(&after, mark_of(suspect, &prospect->scheme,
                                    suspect_outcomes_after(hardening, prospect, suspect)));
    }
    if (after.verdict == VERDICT_JE || (is_withheld && after.verdict != VERDICT_AC)) {
        host_warn(hardening->roles->host,
                  "the judge fails on %s, so that mark is not known; `gauntlet grade` says why",
                  submission_title(who));
        return;
    }
    if (before.score == after.score &&
        (before.verdict == VERDICT_AC) == (after.verdict == VERDICT_AC))
        return;
    MarkChange change = {who, before.score, after.score, before.verdict,
                         .verdict_after = after.verdict};
    FOR_EACH (new_case, &hardening->new_cases) {
        const Attempt *attempt = find_attempt(hardening, new_case->find, before.suspect);
        if (attempt->is_sure && verdict_fails(attempt->outcome.verdict))
            strings_add(&change.cases, new_case->name);
    }
    PUSH(&against->changes, change);
}

static bool gives_wrong_answer(const Hardening *hardening, const Find *find, const Suspect *suspect)
{
    return suspect->kind == SUSPECT_SUBMISSION && find_takes(hardening, find, suspect) &&
           find_attempt(hardening, find, suspect)->outcome.verdict == VERDICT_WA;
}

static bool seek_consensus(Against *against, Hardening *hardening, const NewCase *new_case,
                           Error *err)
{
    const Find *find = new_case->find;
    size_t most = 0, holding = 0;
    Suspect *speaker = NULL;

    FOR_EACH (suspect, &hardening->suspects) {
        size_t agreeing = 0;
        holding += suspect->kind == SUSPECT_SUBMISSION && suspect->held & find->place->reach;
        if (!gives_wrong_answer(hardening, find, suspect))
            continue;
        FOR_EACH (other, &hardening->suspects)
            agreeing += gives_wrong_answer(hardening, find, other) &&
                        outcomes_alike(&find_attempt(hardening, find, suspect)->outcome,
                                       &find_attempt(hardening, find, other)->outcome);
        speaker = agreeing > most ? suspect : speaker;
        most = MAX(most, agreeing);
    }
    if (most < FEWEST_AGREEING || most * AGREEING_ONE_IN < holding)
        return true;
    PUSH(&against->consensuses, (Consensus){new_case, .programs = most});
    Evaluation *example = &against->consensuses.items[against->consensuses.count - 1].example;
    evaluation_copy(example, &find->input);
    return subject_try(&speaker->subject, RUN_ORDINARY, example, err);
}

bool against_conclude(Against *against, Hardening *hardening, Error *err)
{
    AUTO(Prospect) prospect = hardening_prospect(hardening);
    const Assessments *all = &against->all;

    FOR_EACH (suspect, &hardening->suspects) {
        if (suspect->kind != SUSPECT_SUBMISSION || !suspect->held)
            continue;
        against->passing++;
        against->caught += suspect_loses(hardening, suspect) != 0;
        against->untried += !suspect->is_searched && suspect->open == suspect->held;
    }
    for (size_t first = 0, end = 0; first < all->count; first = end, against->students++) {
        while (++end < all->count &&
               same_student(&all->items[first].submission, &all->items[end].submission))
            continue;
        add_change(against, hardening, &prospect, first, end);
    }
    FOR_EACH (new_case, &hardening->new_cases)
        if (!seek_consensus(against, hardening, new_case, err))
            return false;
    return true;
}

void against_free(Against *against)
{
    FOR_EACH (change, &against->changes)
        strings_free(&change->cases);
    FOR_EACH (consensus, &against->consensuses)
        evaluation_free(&consensus->example);
    free(against->changes.items);
    free(against->consensuses.items);
    free(against->suspects);
    assessments_free(&against->distinct);
    assessments_free(&against->all);
}
