#include "run/problem/guess.h"

#include "description/infer/infer.h"
#include "description/parse.h"
#include "run/problem/load_case.h"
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

bool problem_guess(Problem *problem, Roles *roles, Arena *arena, Error *err)
{
    AUTO(Examples) examples = {0};
    AUTO(Buf) text = {0};

    if (!problem_take_stated(problem, roles, arena, err))
        return false;
    if (problem_generates(problem) || problem_has(problem, ROLE_EDITOR) ||
        !problem_has(problem, ROLE_VALIDATOR))
        return true;
    if (!examples_add_stored(&examples, roles, SIZE_MAX, err))
        return false;
    if (!description_infer(&examples, INFER_EXACT, &text, err))
        return error_wrap(err, "%s has no `input` and no generator", problem->name);
    host_note(roles->host,
              "%s has no `input`, so one is inferred from its cases, and its validators check what "
              "that makes",
              problem->name);
    memset(&problem->tests, 0, sizeof problem->tests);
    problem->is_guessed = true;
    return problem_describe(problem,
                            (DescriptionText){buf_text(&text), "the inferred description", {1, 1}},
                            NULL, arena, err);
}
