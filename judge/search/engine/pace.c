#include "search/engine/pace.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "run/problem/request.h"

/* A run gets a short time, which grows with its input. One that was slow or was stopped is
 * remembered, and an input that is as long and has numbers as large is expected to cost as much for
 * each byte. Such inputs are solved only while they take less than half of the search's time. */

/* Above the reference's start-up: what is slow, and what any run may take. */
#define SLOW (20 * MILLISECOND)
#define LEAST_ALLOWANCE (150 * MILLISECOND)
enum { BYTES_PER_MICROSECOND = 4 };
/* A brute force may have small arrays or recurse. Its crash on a smaller input is reported. */
enum { LEAST_EXCUSED_BYTES = 512 };

static int longest_number(Str text)
{
    enum { MOST_DIGITS = 19, LOOKED_AT = 4 * KIB };
    int longest = 0, run = 0;

    for (size_t i = 0; i < MIN(text.length, LOOKED_AT); i++) {
        run = is_digit(text.data[i]) ? run + 1 : 0;
        longest = MAX(longest, run);
    }
    return MIN(longest, MOST_DIGITS);
}

SlowInput pace_measure(const Blob *input)
{
    return (SlowInput){input->size, longest_number(blob_head(input)), 0};
}

double pace_expected_cost(const Pace *pace, SlowInput input)
{
    double cost = 0;

    for (const SlowInput *slow = pace->slow;
         slow < pace->slow + MIN(pace->count, COUNT(pace->slow)); slow++)
        if (input.bytes >= slow->bytes - slow->bytes / 8 && input.digits >= slow->digits)
            cost = MAX(cost,
                       (double)slow->cost * (double)(input.bytes + 1) / (double)(slow->bytes + 1));
    return cost;
}

int64_t pace_allowance(const Pace *pace, SlowInput input, double time_factor)
{
    int64_t base = LEAST_ALLOWANCE + (int64_t)input.bytes / BYTES_PER_MICROSECOND;

    return pace->solved ? MAX((int64_t)((double)base * time_factor) + 4 * pace->least,
                              (int64_t)pace_expected_cost(pace, input))
                        : INT64_MAX;
}

bool pace_note(Pace *pace, SlowInput input, int64_t cost, bool has_finished)
{
    pace->least = pace->solved ? MIN(pace->least, cost) : cost;
    pace->solved += has_finished;
    if (has_finished &&
        cost < SLOW + 2 * pace->least + (int64_t)input.bytes / (8 * BYTES_PER_MICROSECOND))
        return false;
    pace->spent += cost;
    if (!has_finished || (double)cost > 1.5 * pace_expected_cost(pace, input))
        pace->slow[pace->count++ % COUNT(pace->slow)] = input;
    return true;
}

/* Whether the failure only shows the reference's reach. */
static bool is_excused(Roles *roles, const RoleProgram *reference, size_t bytes, const Error *err)
{
    Pace *pace = &roles->pace;
    RunStop stop = reference->runner.facts.stop;

    if (interrupt_pending() || !pace->solved)
        return false;
    if (stop == STOP_CPU || stop == STOP_WALL || stop == STOP_MEMORY)
        return true;
    if (reference->spec->place || bytes < LEAST_EXCUSED_BYTES)
        return false;
    if (!pace->has_warned)
        host_warn(roles->host, "larger inputs are not compared, because on one of %zu bytes %.*s",
                  bytes, (int)strcspn(err->message, "\n"), err->message);
    return pace->has_warned = true;
}

static bool solve_within(Roles *roles, RoleProgram *reference, Case *item, int64_t allowance,
                         Error *err)
{
    int64_t usual = reference->runner.limits.time;

    /* In few steps, because a fork server restarts when its limits change. */
    for (reference->runner.limits.time = usual; reference->runner.limits.time / 2 >= allowance;)
        reference->runner.limits.time /= 2;
    bool solved = roles_solve(roles, item, err);
    reference->runner.limits.time = usual;
    return solved;
}

bool roles_solve_if_able(Roles *roles, Case *item, int64_t time, Error *err)
{
    RoleProgram *reference;

    if (!roles_program(roles, ROLE_REFERENCE, 0, &reference, err))
        return false;
    if (reference->source.kit)
        return roles_solve(roles, item, err);
    if (solve_within(roles, reference, item, time, err))
        return true;
    RunStop stop = reference->runner.facts.stop;
    item->lacks_answer = true;
    return !interrupt_pending() && err->kind == ERROR_JUDGE &&
           (stop == STOP_CPU || stop == STOP_WALL || stop == STOP_MEMORY ||
            (!reference->spec->place && item->input.size >= LEAST_EXCUSED_BYTES));
}

bool roles_solve_if_quick(Roles *roles, Case *item, Error *err)
{
    const Problem *problem = roles->problem;
    const RoleProgram *generator = roles_prepared(roles, ROLE_GENERATOR);
    Pace *pace = &roles->pace;
    RoleProgram *reference;

    blob_set(&item->answer, str(""));
    item->lacks_answer = true;
    if (!problem_has(problem, ROLE_REFERENCE))
        return roles_solve(roles, item, err);
    if (!roles_program(roles, ROLE_REFERENCE, 0, &reference, err))
        return false;
    /* The user's own generator makes only the sizes that the user wants. */
    if (reference->source.kit || !problem->kind->has_output ||
        (generator ? !generator->source.kit : !problem->described))
        return roles_solve(roles, item, err);
    SlowInput input = pace_measure(&item->input);
    pace->started = pace->started ? pace->started : clock_now();
    int64_t spare = (clock_now() - pace->started) / 2 - pace->spent;
    double expected = pace_expected_cost(pace, input);
    if (expected > 0 && expected > (double)MIN(spare, problem->role_time_limit))
        return true;
    int64_t allowance = pace_allowance(pace, input, reference->program.language->time_factor);
    bool solved = solve_within(roles, reference, item, allowance, err);
    if (!solved && !is_excused(roles, reference, input.bytes, err))
        return false;
    int64_t cost = reference->runner.facts.cpu;
    item->lacks_answer = !solved;
    input.cost = solved ? cost : reference->runner.facts.stop ? 3 * cost : problem->role_time_limit;
    pace_note(pace, input, cost, solved);
    if (!solved)
        blob_set(&item->answer, str(""));
    return true;
}
