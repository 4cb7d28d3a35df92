#include "run/problem/guess.h"

#include "base/interrupt.h"
#include "description/infer/infer.h"
#include "description/parse.h"
#include "run/problem/load_case.h"
#include "run/problem/sounding.h"
#include "run/problem/stated.h"
#include "workspace/cases/cases.h"

bool examples_add_stored(Examples *examples, Roles *roles, size_t largest, Error *err)
{
    AUTO(CaseSet) set = {0};
    AUTO(Blob) input = {0};

    if (!roles_open_cases(roles, &set, err))
        return false;
    FOR_EACH (item, &set.cases) {
        AUTO(Text) path = case_path(&set, item->name, ".in");
        if (!case_load_input(&set, item, &input, err))
            return false;
        if (input.size <= largest)
            examples_add(examples, path, blob_view(&input));
    }
    return set.cases.count || cases_require_gradable(&set, err);
}

const FillPlan *guess_description(const Examples *examples, InferMode mode, Arena *arena)
{
    AUTO(Buf) text = {0};
    const Description *description;
    Error misfit;

    return description_infer(examples, mode, &text, &misfit) &&
                   description_parse(
                       (DescriptionText){buf_text(&text), "the inferred description", {1, 1}}, NULL,
                       arena, &description, &misfit)
               ? fill_plan_make(description)
               : NULL;
}

/* Percentages of accepted draws. Below the first, a statement's description lacks a rule, and below
 * the second it has likely been misread. */
enum { GOOD_ACCEPTANCE = 85, POOR_ACCEPTANCE = 25 };

/* Those of the stored cases under which the validators allow the most. */
static CaseSettings widest_settings(const Sounding *sounding)
{
    AUTO(Arena) arena = {0};
    SizedCases sized = cases_by_size(sounding->roles->problem, sounding->cases, &arena);
    SettingsList choices = {0};

    for (size_t i = sized.count; i--;)
        settings_list_add(&choices, sized.items[i].settings, &arena);
    sounding_keep_widest(sounding, &choices);
    return choices.count ? choices.items[0] : (CaseSettings){0};
}

/* Takes the text as the problem's description, unless the one that it has is accepted as often.
 * `acceptance` is that of the one that it has. */
static bool take_if_better(Problem *problem, const Sounding *sounding, CaseSettings settings,
                           const Buf *text, int *acceptance, Arena *arena)
{
    Problem changed = *problem;
    Error refused;

    memset(&changed.tests, 0, sizeof changed.tests);
    if (!problem_describe(&changed,
                          (DescriptionText){buf_text(text), "the inferred description", {1, 1}},
                          NULL, arena, &refused))
        return false;
    int better =
        problem->described ? sounding_acceptance(sounding, settings, changed.described) : 1;
    if (better <= *acceptance)
        return false;
    *acceptance = better;
    *problem = changed;
    return true;
}

static void improve_guess(Problem *problem, const Sounding *sounding, Arena *arena)
{
    CaseSettings settings = widest_settings(sounding);
    const FillPlan *stated = problem->described;
    int acceptance = stated ? sounding_acceptance(sounding, settings, stated) : 0;
    AUTO(Buf) text = {0};
    Error unfit;

    if (stated && acceptance < GOOD_ACCEPTANCE &&
        sounding_tighten(sounding, settings, stated->description->text, &text, &unfit))
        take_if_better(problem, sounding, settings, &text, &acceptance, arena);
    if (acceptance >= POOR_ACCEPTANCE ||
        !sounding_describe(sounding, settings, true, &text, &unfit) ||
        !take_if_better(problem, sounding, settings, &text, &acceptance, arena))
        return;
    host_note(sounding->roles->host,
              stated ? "The validators of %s reject most of that, so it is inferred from its cases"
                     : "%s has no `input`, so one is inferred from its cases, and its validators "
                       "check what that makes",
              problem->name);
    problem->is_from_statement = false;
    problem->unread = (Strings){0};
}

/* The lines that have generators of their own follow those of the description's plan. */
static void restore_generated(Problem *problem, const Problem *before, Arena *arena)
{
    typeof(problem->tests) tests = {0};

    FOR_EACH (line, &problem->tests)
        ARENA_PUSH(arena, &tests, *line);
    FOR_EACH (line, &before->tests)
        if (line->generator.sources.count && entry_varies(line))
            ARENA_PUSH(arena, &tests, *line);
    problem->tests = problem->described ? tests : before->tests;
}

bool problem_guess(Problem *problem, Roles *roles, Arena *arena, Error *err)
{
    const Problem before = *problem;
    AUTO(CaseSet) cases = {0};

    if (problem->described || problem->is_guessed || problem_has(problem, ROLE_GENERATOR) ||
        problem_has(problem, ROLE_EDITOR) || !problem_has(problem, ROLE_VALIDATOR))
        return problem_take_stated(problem, roles, arena, err);
    if (!roles_prepare(roles, ROLE_BIT(ROLE_VALIDATOR), err) ||
        (problem->cases && !roles_open_cases(roles, &cases, err)))
        return false;
    memset(&problem->tests, 0, sizeof problem->tests);
    bool guessed = problem_take_stated(problem, roles, arena, err);
    const Sounding sounding = {roles, &cases, roles_ask_validators};
    if (guessed)
        improve_guess(problem, &sounding, arena);
    restore_generated(problem, &before, arena);
    problem->is_guessed = problem->described || sounding_strictness(&sounding) == STRICT;
    return guessed && (!interrupt_pending() || error_interrupted(err));
}
