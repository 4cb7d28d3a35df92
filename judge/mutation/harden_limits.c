#include "mutation/harden_limits.h"

#include "config/values.h"
#include "search/slow.h"
#include "submission/programs.h"

static bool is_aimed_at_limit(const Target *target)
{
    return target->expected == VERDICT_TLE || target->expected == VERDICT_MLE ||
           target->expected == VERDICT_RE;
}

static bool aim(Hardening *hardening, Target *target, size_t left, Error *err)
{
    const int64_t shares = MAX((int64_t)left, 1);
    const HardenOptions *given = hardening->options;
    const SlowOptions options = {given->seed,
                                 given->count ? MAX(given->count / (2 * shares), 1) : 0,
                                 given->time ? MAX((given->time / 2 - hardening->time) / shares, 1)
                                             : 0,
                                 target->expected != VERDICT_TLE,
                                 given->is_plain,
                                 false,
                                 hardening->settings};
    AUTO(SlowResult) result = {0};
    NewCase found = {.texts.item.settings = hardening->settings,
                     .target = (size_t)(target - hardening->targets.items)};
    bool ran =
        slow_search(hardening->roles, &target->program, &target->source, &options, &result, err);

    hardening->time += result.time;
    hardening->tried += result.inputs;
    if (ran && (target->caught = verdict_fails(result.worst.outcome.verdict))) {
        blob_swap(&found.texts.item.input, &result.worst.item.input);
        PUSH(&hardening->new_cases, found);
    }
    return ran;
}

bool harden_limits(Hardening *hardening, Error *err)
{
    size_t left = 0;

    FOR_EACH (target, &hardening->targets)
        left += is_aimed_at_limit(target);
    FOR_EACH (target, &hardening->targets)
        if (is_aimed_at_limit(target) && problem_generates(hardening->roles->problem) &&
            !aim(hardening, target, left--, err))
            return false;
    return true;
}

static bool note_slowed(Hardening *hardening, const Assessment *accepted, Error *err)
{
    const Problem *problem = hardening->roles->problem;
    AUTO(Trial) trial = {0};
    Outcome worst = {0}, outcome;
    const char *reason = NULL;

    trial_init(&trial, hardening->roles, &accepted->program, problem->limits);
    FOR_EACH (new_case, &hardening->new_cases) {
        if (!trial_run(&trial, &new_case->texts.item, &outcome, err))
            return false;
        reason = outcome.cpu > worst.cpu ? new_case->reasons.items[0] : reason;
        worst = outcome.cpu > worst.cpu ? outcome : worst;
    }
    AUTO(Text) time = format_duration(worst.cpu);
    if (2 * worst.cpu > trial.runner.limits.time)
        PUSH(&hardening->slowed,
             text_format("%s %s %s on the case that %s",
                         path_below(accepted->submission.path, problem->submissions),
                         worst.verdict == VERDICT_TLE ? "times out after"
                                                      : "takes over half of its limit,",
                         time, reason));
    return true;
}

bool harden_note_slowed(Hardening *hardening, Error *err)
{
    AUTO(Submissions) found = {0};
    AUTO(Assessments) accepted = {0};

    if (!hardening->new_cases.count || hardening->interrupted)
        return true;
    if (!submissions_find_filed(&found, hardening->roles, "accepted", err) ||
        !assessments_build(&accepted, &found, hardening->roles->host, err))
        return false;
    FOR_EACH (solution, &accepted)
        if (solution->program.folder && !note_slowed(hardening, solution, err))
            return false;
    return true;
}
