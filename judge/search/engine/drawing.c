#include "search/engine/drawing.h"

#include "description/generate/fill_plan.h"
#include "description/parse.h"

Drawing *drawing_open(const char *text, const char *more, int64_t seed)
{
    Drawing *drawing = allocate(1, sizeof *drawing);
    const DescriptionText added = {more, "the further rules", {1, 1}};
    Error refused;

    drawing->problem = problem_defaults("");
    if (problem_describe(&drawing->problem, (DescriptionText){text, "the description", {1, 1}},
                         more ? &added : NULL, &drawing->arena, &refused) &&
        mix_open(&drawing->mix, &(Roles){.problem = &drawing->problem}, seed, &refused))
        return drawing;
    drawing_close(drawing);
    return NULL;
}

/* Whether it and the variable before it are bounded by one value, and are not the ends of a range
 * in an array. */
static bool may_end_edges(const FillPlan *plan, int index)
{
    const Variable *second = &plan->description->variables[index], *first = second - 1;
    int64_t shift;
    int limit = expression_shifted_variable(second->high, &shift);

    return first->kind == VARIABLE_NUMBER && second->kind == VARIABLE_NUMBER &&
           first->scope == second->scope &&
           plan->description->scopes[second->scope].kind == SCOPE_REPEAT && limit != NONE &&
           limit == expression_shifted_variable(first->high, &shift) &&
           plan->description->variables[limit].range.high <= MOST_GENERATED_ROWS &&
           (plan->variables[index].follows == NONE || !plan->variables[limit].is_size);
}

/* A directed path is a path for a program that ignores directions too. */
Drawing *drawing_open_as_graph(const FillPlan *plan, int64_t seed)
{
    const Description *description = plan->description;

    for (int i = 1; i < description->variable_count && !plan->graph; i++)
        if (may_end_edges(plan, i)) {
            AUTO(Text) rule = text_format("digraph(%s, %s)", description->variables[i - 1].name,
                                          description->variables[i].name);
            return drawing_open(description->text, rule, seed);
        }
    return NULL;
}

void drawing_close(Drawing *drawing)
{
    if (!drawing)
        return;
    mix_free(&drawing->mix);
    arena_free(&drawing->arena);
    free(drawing);
}
