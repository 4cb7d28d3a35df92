#include "search/engine/certainty.h"

#include "run/trial/existence.h"

bool evaluation_only_differs(const Problem *problem, const Evaluation *evaluation)
{
    return problem->checker_needed && evaluation_verdict(evaluation) == VERDICT_WA &&
           !(problem->no_solution &&
             disagree_on_existence(problem->no_solution, problem->comparison.ignore_case,
                                   blob_view(&evaluation->item.answer),
                                   blob_view(&evaluation->run.output)));
}

Comparison comparison_for_certainty(const Problem *problem)
{
    return problem->checker_needed ? (Comparison){.any = true,
                                                  .ignore_case = problem->comparison.ignore_case,
                                                  .no_solution = problem->no_solution}
                                   : problem->comparison;
}
