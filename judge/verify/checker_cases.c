#include "verify/checker_cases.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "base/paths.h"
#include "base/wire.h"
#include "run/problem/load_case.h"
#include "run/problem/request.h"
#include "run/trial/interact.h"
#include "run/trial/trial.h"

#include <strings.h>

/* Of the smallest cases, for one whose answer is a denial. */
enum { MOST_SEARCHED = 100 };

typedef struct {
    Roles *roles;
    RightCases *cases;
    const Program *programs[MOST_RIGHT_OUTPUTS]; /* Accepted solutions. */
    size_t program_count;
    bool asks_reference; /* It is not among those. */
} Gathering;

bool output_is_denial(Str output)
{
    static const char *const denials[] = {"-1",   "no",  "impossible", "impossible!", "none",
                                          "nie",  "nej", "non",        "no solution", "infeasible",
                                          "nein", ":(",  "unsolvable"};
    const Str word = str_trim(output);

    for (size_t i = 0; i < COUNT(denials); i++)
        if (word.length == strlen(denials[i]) && !strncasecmp(word.data, denials[i], word.length))
            return true;
    return false;
}

static bool hear(Roles *roles, const Case *item, const Blob *said, Ruling *ruling, Error *err)
{
    const Role role = problem_interactor(roles->problem);
    AUTO(Blob) log = {0};
    RoleProgram *interactor;

    return roles_program(roles, role, 0, &interactor, err) &&
           checker_run(interactor, ROLE_INTERACTOR, item, said, err) &&
           interactor_ruling(roles, item, interactor, ruling, &log, err) &&
           (roles->problem->passes || interactor_log_judge(roles, item, &log, ruling, err));
}

bool output_share(Roles *roles, const Case *item, const Blob *output, double *share, Error *err)
{
    AUTO(Ruling) ruling = {0};

    *share = 0;
    if (!(roles->problem->kind->converses ? hear : output_judge)(roles, item, output, &ruling, err))
        return false;
    if (ruling.right && !roles->problem->passes)
        *share = ruling.is_scored ? ruling.share : 1;
    return true;
}

static void offer(Roles *roles, const Case *item, const Blob *output, Buf *result)
{
    Error told_elsewhere;
    double share;

    if (!blob_is_small(output) || !output_share(roles, item, output, &share, &told_elsewhere) ||
        (share <= 0 && !roles->problem->passes))
        return;
    WIRE_PUT(result, share);
    wire_put_str(result, blob_view(output));
}

bool solution_output(Roles *roles, const Program *program, const Case *item, Blob *output,
                     Error *err)
{
    const Problem *problem = roles->problem;
    AUTO(Runner) runner = {0};
    bool is_whole = false;

    if (problem->kind->converses)
        return interact_overhear(roles, program, item, 10 * problem->limits.time, output, &is_whole,
                                 err) &&
               is_whole;
    runner_init(&runner, roles->host, program, problem->limits);
    if (!runner_run_case(&runner, problem, NULL, item, err) || runner.facts.stop)
        return false;
    blob_swap(output, &runner.output);
    return true;
}

/* A program that fails here has been reported already, and only gives no output. */
static bool work(void *context, Str job, Buf *result, Error *err)
{
    const Gathering *self = context;
    const Problem *problem = self->roles->problem;
    const Case *item = &self->cases->items[pool_index(job)].item;
    AUTO(Blob) output = {0};
    AUTO(Case) solved = {0};
    Error told_elsewhere;

    case_copy(&solved, item);
    if (self->asks_reference && roles_solve(self->roles, &solved, &told_elsewhere))
        offer(self->roles, item, &solved.answer, result);
    for (size_t i = 0; i < self->program_count; i++)
        if (solution_output(self->roles, self->programs[i], item, &output, &told_elsewhere))
            offer(self->roles, item, &output, result);
    if (!result->length && problem->kind->has_output)
        offer(self->roles, item, &item->answer, result);
    return !interrupt_pending() || error_interrupted(err);
}

static void take_outputs(void *context, Str job, Str result)
{
    const Gathering *self = context;
    RightCase *right = &self->cases->items[pool_index(job)];

    while (result.length) {
        Blob *output = &right->outputs[right->output_count++];
        double share;
        WIRE_GET(&result, share);
        blob_set(output, wire_get_str(&result));
        if (share > right->share ||
            (share == right->share &&
             str_count_tokens(blob_view(output)) < str_count_tokens(right_output(right)))) {
            right->share = share;
            blob_swap(output, &right->outputs[0]);
        }
    }
}

static bool is_accepted(const Verification *result, size_t index)
{
    const Assessment *solution = &result->solutions.items[index];

    return result->checks[index].checked && result->checks[index].earned &&
           solution->result.verdict == VERDICT_AC && solution->program.folder &&
           solution->result.passed == solution->result.case_count;
}

/* Whether it is no copy of one of the `taken`, which it then joins. */
static bool take_source(const char *path, Strings *taken)
{
    AUTO(Blob) text = {0};
    Error is_folder;
    Stamp stamp;
    bool is_read = blob_load(&text, path, &is_folder) && stamp_blob(&text, &stamp, &is_folder);
    AUTO(Text) key = is_read ? text_copy(stamp.hex) : path_resolve(path);

    if (strings_contain(taken, key))
        return false;
    strings_add(taken, key);
    return true;
}

/* The built-in comparison needs only the stored answers. */
static void choose_programs(Gathering *self, const Verification *result)
{
    const Problem *problem = self->roles->problem;
    const size_t most = problem->kind->has_output ? MOST_RIGHT_OUTPUTS : 1;
    const RoleProgram *reference = roles_prepared(self->roles, ROLE_REFERENCE);
    AUTO(Strings) taken = {0};

    if (!problem_has(problem, ROLE_CHECKER) && !problem->kind->converses)
        return;
    if ((self->asks_reference = reference && problem->kind->has_output)) {
        AUTO(Text) path =
            path_join(self->roles->host->config->folder, reference->spec->sources.items[0]);
        take_source(path, &taken);
    }
    for (int is_quick = 1; is_quick >= 0; is_quick--)
        for (size_t i = 0; i < result->solutions.count; i++) {
            const Assessment *solution = &result->solutions.items[i];
            if (taken.count < most && is_accepted(result, i) &&
                language_can(solution->submission.language, ABILITY_QUICK_START) == is_quick &&
                take_source(solution->submission.location, &taken))
                self->programs[self->program_count++] = &solution->program;
        }
    if (!taken.count && reference && !reference->source.kit)
        self->programs[self->program_count++] = &reference->program;
}

/* NONE if there is none. */
static int64_t find_denial(const CaseSet *cases, const CaseIndices *by_size)
{
    AUTO(Blob) answer = {0};
    Error told_elsewhere;

    for (size_t i = 0; i < MIN(by_size->count, MOST_SEARCHED); i++) {
        const StoredCase *stored = &cases->cases.items[by_size->items[i]];
        if (stored->answer && case_load_answer(cases, stored, &answer, &told_elsewhere) &&
            output_is_denial(blob_head(&answer)))
            return (int64_t)by_size->items[i];
    }
    return NONE;
}

/* A case that is worth nothing, or that an override lets any output pass, is judged by nobody. */
static bool is_judged(const Problem *problem, const char *name)
{
    const CaseSettings settings = problem_case_settings(problem, name);

    return !settings.is_worth_nothing && !(settings.compares && settings.comparison.any);
}

bool right_cases_find(Roles *roles, const Verification *result, size_t count, RightCases *cases,
                      Error *err)
{
    const StoredCase *stored = result->cases.cases.items;
    AUTO(CaseIndices) all = probe_cases_by_size(result);
    AUTO(CaseIndices) by_size = {0};
    Gathering self = {roles, .cases = cases};

    FOR_EACH (index, &all)
        if (is_judged(roles->problem, stored[*index].name))
            PUSH(&by_size, *index);
    AUTO(CaseIndices) chosen =
        probe_cases_choose(roles->problem, result, &by_size, count, case_settings_judge_alike);
    const int64_t denial = find_denial(&result->cases, &by_size);
    size_t next = 0;
    FOR_EACH (index, &by_size) {
        bool is_chosen = next < chosen.count && chosen.items[next] == *index;
        next += is_chosen;
        if (!is_chosen && (int64_t)*index != denial)
            continue;
        PUSH(cases, (RightCase){.name = stored[*index].name});
        if (!case_load(roles, &result->cases, &stored[*index], &cases->items[cases->count - 1].item,
                       err))
            return false;
    }
    choose_programs(&self, result);
    return roles_pool(
        roles, (PoolPlan){&self, .count = cases->count, .work = work, .done = take_outputs}, err);
}

static bool has_case(const RightCases *cases, const char *name)
{
    FOR_EACH (right, cases)
        if (!strcmp(right->name, name))
            return true;
    return false;
}

bool right_cases_add_answers(Roles *roles, const Verification *result, size_t count,
                             int64_t largest, RightCases *cases, Error *err)
{
    AUTO(CaseIndices) by_size = probe_cases_by_size(result);
    AUTO(CaseIndices) left = {0};
    Error told_elsewhere;

    FOR_EACH (index, &by_size) {
        const StoredCase *stored = &result->cases.cases.items[*index];
        if (stored->answer && is_judged(roles->problem, stored->name) &&
            !has_case(cases, stored->name) && probe_case_size(&result->cases, *index) <= largest)
            PUSH(&left, *index);
    }
    count = MIN(count, left.count);
    for (size_t i = 0; i < count; i++) {
        const StoredCase *stored = &result->cases.cases.items[left.items[i * left.count / count]];
        PUSH(cases, (RightCase){.name = stored->name});
        RightCase *right = &cases->items[cases->count - 1];
        if (!case_load(roles, &result->cases, stored, &right->item, err))
            return false;
        if (blob_is_small(&right->item.answer) &&
            output_share(roles, &right->item, &right->item.answer, &right->share,
                         &told_elsewhere) &&
            right->share > 0)
            blob_copy(&right->outputs[right->output_count++], &right->item.answer);
    }
    return true;
}

/* A part mark below the right output's is as good as a rejection. An unbounded score may be a cost,
 * so there a higher one is too. */
bool right_case_is_matched(const RightCase *right, double share)
{
    if (!right->output_count)
        return share >= 1;
    return share > 0 && (right->item.settings.scores == SCORES_UNBOUNDED ? share == right->share
                                                                         : share >= right->share);
}

void right_cases_free(RightCases *cases)
{
    FOR_EACH (right, cases) {
        case_free(&right->item);
        for (size_t i = 0; i < right->output_count; i++)
            blob_free(&right->outputs[i]);
    }
    free(cases->items);
}
