#include "search/attempt.h"

void attempt_swap(Attempt *a, Attempt *b)
{
    Attempt first = *a;
    *a = *b;
    *b = first;
}

void attempt_free(Attempt *attempt)
{
    case_free(&attempt->item);
    blob_free(&attempt->output);
    buf_free(&attempt->message);
    buf_free(&attempt->team_message);
}

void tester_init(Tester *tester, Roles *roles, const Program *program, Limits limits)
{
    const Language *language = host_toolchain(roles->host, program->language)->language;

    tester->roles = roles;
    trial_init(&tester->quick, roles, program, limits);
    trial_init(&tester->ordinary, roles, program, limits);
    tester->quick.runner.forks_from_template = language_has_fork_server(language);
}

static bool run(Trial *trial, Attempt *attempt, Error *err)
{
    if (!trial_run(trial, &attempt->item, &attempt->outcome, err))
        return false;
    blob_swap(&attempt->output, &trial->runner.output);
    buf_set(&attempt->message, buf_view(&trial->message));
    buf_set(&attempt->team_message, buf_view(&trial->team_message));
    return true;
}

Trial *tester_fastest(Tester *tester)
{
    return tester_forks(tester) ? &tester->quick : &tester->ordinary;
}

bool tester_try(Tester *tester, Attempt *attempt, Error *err)
{
    return run(tester_fastest(tester), attempt, err);
}

bool tester_confirm(Tester *tester, Attempt *attempt, Error *err)
{
    return run(&tester->ordinary, attempt, err);
}

bool tester_is_quick(const Tester *tester)
{
    return tester_forks(tester) &&
           language_can(tester->quick.runner.program->language, ABILITY_QUICK_START);
}

void tester_close(Tester *tester)
{
    trial_close(&tester->quick);
    trial_close(&tester->ordinary);
}
