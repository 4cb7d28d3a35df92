#include "cli/gen_input.h"

#include "description/generate/generate.h"
#include "generate/draw_planned.h"
#include "generate/plan.h"
#include "grade/results/result.h"
#include "report/cautions.h"
#include "report/json.h"
#include "report/terminal.h"
#include "workspace/cases/cases.h"
#include "workspace/cases/staging.h"

#include <inttypes.h>
#include <unistd.h>

/* Without --size, sizes go so far above their least values, which fits on a screen. */
enum { READABLE_REACH = 8, FULL_SIZE = 100 };

static bool draw(Invocation *call, const Recipe *recipe, const char *name, Blob *input, Error *err)
{
    Undersize undersize;

    if (!draw_planned(&call->roles, recipe, (Stamp){0}, input, &undersize, err))
        return false;
    if (*undersize.text)
        host_warn(&call->host, "%s is smaller than planned: %s", name, undersize.text);
    return true;
}

static void print_json(const Invocation *call, json_t *result)
{
    cautions_store(&call->problem, result);
    json_print(result);
}

static bool print_one(Invocation *call, Error *err)
{
    const Options *given = &call->options;
    const FillPlan *plan = call->problem.described;
    int readable = plan->largest ? size_for_reach(plan, READABLE_REACH) : FULL_SIZE;
    bool is_first_look = !given->shape && given->seed < 0;
    const char *shape = given->shape ? given->shape : is_first_look ? "random" : "mixed";
    const Recipe recipe = {shape, seed_or_fresh(call), given->size ? given->size : readable,
                           .line = NULL};
    AUTO(Blob) input = {0};

    if (!draw(call, &recipe, "the input", &input, err))
        return false;
    if (given->seed < 0 && !given->json)
        host_note(&call->host,
                  "With --seed %" PRId64 " --size %" PRId64 " --shape %s:", recipe.seed,
                  recipe.size, shape);
    if (!given->json)
        return blob_write(&input, STDOUT_FILENO) || error_system(err, "cannot write the input");
    print_json(call, json_pack("{sisosIsIso}", "format", RESULT_FORMAT, "input",
                               json_bytes(blob_view(&input)), "seed", (json_int_t)recipe.seed,
                               "size", (json_int_t)recipe.size, "shape", json_text(shape)));
    return true;
}

/* Another input of that name may be the user's own, or have an answer beside it. */
static bool may_write(const Invocation *call, const char *name, const Blob *input, Error *err)
{
    AUTO(Text) path = text_format("%s/%s.in", call->options.out, name);
    AUTO(Blob) old = {0};

    return call->options.force || !path_exists(path) ||
           (blob_load(&old, path, err) &&
            (str_equal(blob_view(&old), blob_view(input)) ||
             error_usage(err, "%s holds another input; name a new folder, or give --force", path)));
}

static bool write_plan(Invocation *call, Error *err)
{
    const Options *given = &call->options;
    AUTO(Plan) plan = {0};
    AUTO(CaseSet) locked = {0};
    AUTO(Staging) staging = {0};

    plan_expand(&plan, &call->problem, given->seed >= 0 ? given->seed : call->problem.seed);
    if (!cases_open(&locked, given->out, CASES_WRITE, call->host.observer, err) ||
        !staging_open(&staging, given->out, err))
        return false;
    FOR_EACH (planned, &plan.cases) {
        const Recipe recipe = planned_recipe(&call->problem, planned);
        const char *name = planned->record.name;
        AUTO(Blob) input = {0};
        if (!draw(call, &recipe, name, &input, err) || !may_write(call, name, &input, err) ||
            !staging_put(&staging, name, ".in", &input, err))
            return false;
    }
    if (!staging_commit(&staging, &(Strings){0}, err))
        return false;
    if (given->json)
        print_json(call, json_pack("{sisosI}", "format", RESULT_FORMAT, "folder",
                                   json_text(given->out), "cases", (json_int_t)plan.cases.count));
    else
        say("%s input%s in %s\n", GROUPED(plan.cases.count), PLURAL(plan.cases.count), given->out);
    return true;
}

bool run_gen_input(Invocation *call, Error *err)
{
    const Options *given = &call->options;

    if (call->operands.count || given->check)
        return error_usage(err, "gen %s takes no PROBLEM and no --check",
                           given->input ? "--input" : "--statement");
    if (given->size > FULL_SIZE)
        return error_usage(err, "--size runs from 1, the smallest inputs, to 100, the limits");
    if (given->out && (given->size || given->shape))
        return error_usage(err, "--out DIR writes the default plan, which has its own sizes and "
                                "shapes; for one input, redirect the output");
    if (!open_problem(call, err))
        return false;
    warn_of_unread(call);
    return (given->out ? write_plan : print_one)(call, err);
}
